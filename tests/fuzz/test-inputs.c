/* The seeds, and inputs on which a fuzzer once found a fault. */
#include "ft-fuzz.h"
#include "ft-test.h"

#include <string.h>

static const struct {
  const char *folder;
  FtFuzzTarget *run;
} targets[] = {
    {FUZZ_FOLDER "/inputs/bvh", ft_fuzz_bvh},           {FUZZ_FOLDER "/inputs/anim", ft_fuzz_anim},
    {FUZZ_FOLDER "/inputs/fbx", ft_fuzz_fbx},           {FUZZ_FOLDER "/inputs/gltf", ft_fuzz_gltf},
    {FUZZ_FOLDER "/inputs/collada", ft_fuzz_collada},   {FUZZ_FOLDER "/inputs/npy", ft_fuzz_npy},
    {FUZZ_FOLDER "/inputs/settings", ft_fuzz_settings},
};

START_TEST(only_inputs_so_named_are_refused)
{
  g_autoptr(GPtrArray) paths = ft_test_list_files(targets[_i].folder, "");

  ck_assert_uint_gt(paths->len, 0);
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *name = g_path_get_basename(paths->pdata[i]);
    g_autofree char *data = NULL;
    gsize size = 0;

    /* So that an abort comes with the input's name. */
    g_printerr("%s\n", name);
    ck_assert(g_file_get_contents(paths->pdata[i], &data, &size, NULL));
    ck_assert_msg(targets[_i].run(data, size) != g_str_has_prefix(name, "refused-"), "%s", name);
  }
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, only_inputs_so_named_are_refused, 0, G_N_ELEMENTS(targets));
}
