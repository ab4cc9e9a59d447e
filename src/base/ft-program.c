#include "ft-program.h"

#include "config.h"

#include <libintl.h>
#include <locale.h>

char *
ft_program_find_folder(const char *installed, const char *built)
{
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);

  if (program == NULL)
    return g_strdup(installed);

  /* Programs are built as BUILD/src/FOLDER/NAME. */
  g_autofree char *build = g_canonicalize_filename("../../..", program);
  g_autofree char *mark = g_build_filename(build, "meson-info", NULL);

  return g_file_test(mark, G_FILE_TEST_IS_DIR) ? g_build_filename(build, built, NULL)
                                               : g_strdup(installed);
}

void
ft_program_set_up_language(void)
{
  g_autofree char *catalogues = ft_program_find_folder(LOCALEDIR, "po");

  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, catalogues);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
