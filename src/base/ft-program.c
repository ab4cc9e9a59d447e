#include "ft-program.h"

#include "config.h"
#include "ft-system.h"

#include <libintl.h>
#include <locale.h>

/* The folder that lies from `programs` as `installed` does from BINDIR. */
static char *
move_with_programs(const char *installed, const char *programs)
{
  g_auto(GStrv) from = g_strsplit(BINDIR, "/", -1);
  g_auto(GStrv) to = g_strsplit(installed, "/", -1);
  g_autoptr(GString) way = g_string_new(".");
  int n_shared = 0;

  while (from[n_shared] != NULL && g_strcmp0(from[n_shared], to[n_shared]) == 0)
    n_shared++;
  for (int i = n_shared; from[i] != NULL; i++)
    g_string_append(way, "/..");
  for (int i = n_shared; to[i] != NULL; i++)
    g_string_append_printf(way, "/%s", to[i]);
  return g_canonicalize_filename(way->str, programs);
}

char *
ft_program_find_folder(const char *installed, const char *built)
{
  g_autofree char *program = ft_system_find_program();

  if (program == NULL)
    return g_strdup(installed);

  g_autofree char *programs = g_path_get_dirname(program);
  /* Programs are built as BUILD/src/FOLDER/NAME, and most tests as BUILD/tests/NAME. */
  const char *const ways_up[] = {"../..", ".."};

  for (size_t i = 0; i < G_N_ELEMENTS(ways_up); i++) {
    g_autofree char *build = g_canonicalize_filename(ways_up[i], programs);
    g_autofree char *mark = g_build_filename(build, "meson-info", NULL);

    if (g_file_test(mark, G_FILE_TEST_IS_DIR))
      return g_build_filename(build, built, NULL);
  }

  /* It is not there if BINDIR is a link to somewhere else, or the program was copied alone. */
  g_autofree char *moved = move_with_programs(installed, programs);

  return g_strdup(g_file_test(moved, G_FILE_TEST_IS_DIR) ? moved : installed);
}

void
ft_program_set_up_language(void)
{
  g_autofree char *catalogues = ft_program_find_folder(LOCALEDIR, "po");

  setlocale(LC_ALL, "");
  ft_system_bind_catalogues(GETTEXT_PACKAGE, catalogues);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
