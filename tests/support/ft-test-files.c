#include "ft-test.h"

char *
ft_test_path(const char *relative)
{
  return g_build_filename(SOURCE_ROOT, relative, NULL);
}

char *
ft_test_shared_path(const char *relative)
{
  return g_build_filename(SOURCE_ROOT, "..", "shared", relative, NULL);
}

gboolean
ft_test_have_shared(const char *relative)
{
  g_autofree char *path = ft_test_shared_path(relative);
  g_autofree char *reason = g_strdup_printf("../shared/%s is absent", relative);

  if (g_file_test(path, G_FILE_TEST_EXISTS))
    return TRUE;
  ft_test_skip(reason);
  return FALSE;
}

static int
compare_paths(gconstpointer a, gconstpointer b)
{
  return g_strcmp0(*(char *const *)a, *(char *const *)b);
}

GPtrArray *
ft_test_list_files(const char *folder, const char *ending)
{
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

  g_assert(dir != NULL);
  for (const char *name = g_dir_read_name(dir); name != NULL; name = g_dir_read_name(dir)) {
    if (g_str_has_suffix(name, ending))
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  }
  g_ptr_array_sort(paths, compare_paths);
  return paths;
}

FtClip *
ft_test_load(const char *path)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(GError) error = NULL;
  FtClip *clip = ft_clip_load(file, path, warnings, NULL, &error);

  ft_assert_no_error(error);
  return clip;
}

static FtClip *
load_from(const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename(SOURCE_ROOT, folder, name, NULL);

  return ft_test_load(path);
}

FtClip *
ft_test_load_sample(const char *name)
{
  return load_from("data/samples", name);
}

FtClip *
ft_test_load_case(const char *name)
{
  return load_from("tests/data/cases", name);
}

FtClip *
ft_test_load_shared(const char *relative)
{
  return load_from("../shared", relative);
}
