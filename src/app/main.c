#include "config.h"
#include "ft-application.h"

#include <glib/gi18n.h>
#include <locale.h>

int
main(int argc, char **argv)
{
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
  g_set_application_name(_("Footing"));

  g_autoptr(FtApplication) application = ft_application_new();

  return g_application_run(G_APPLICATION(application), argc, argv);
}
