#include "ft-application.h"
#include "ft-desktop.h"
#include "ft-program.h"

#include <glib/gi18n.h>

int
main(int argc, char **argv)
{
  ft_program_set_up_language();
  g_set_application_name(_("Footing"));

  g_autoptr(FtApplication) application = ft_application_new();

  ft_desktop_set_up(G_APPLICATION(application));
  return g_application_run(G_APPLICATION(application), argc, argv);
}
