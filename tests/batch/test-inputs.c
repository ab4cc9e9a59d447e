#include "ft-inputs.h"
#include "ft-test.h"

/* Each folder holds one clip, sit.bvh. A comma parts one arrival from the next. */
static const struct {
  const char *arrivals;
  const char *places;
} turns[] = {
    {"a,b", "sit.bvh;b/sit.bvh;"},
    {"a b,c", "a/sit.bvh;b/sit.bvh;c/sit.bvh;"},
    {"a,b,a,b", "sit.bvh;b/sit.bvh;sit.bvh;b/sit.bvh;"},
    {"a b,a", "a/sit.bvh;b/sit.bvh;a/sit.bvh;"},
    {"a/sit.bvh,b", "sit.bvh;b/sit.bvh;"},
    {"a,b/x,c/x", "sit.bvh;x/sit.bvh;x 2/sit.bvh;"},
};

static GPtrArray *
make_roots(const char *top, const char *arrival)
{
  g_auto(GStrv) names = g_strsplit(arrival, " ", -1);
  GPtrArray *roots = ft_inputs_new();

  for (char **name = names; *name != NULL; name++) {
    g_autoptr(GFile) file = g_file_new_build_filename(top, *name, NULL);
    g_autoptr(GFile) clip = g_file_get_child(file, "sit.bvh");

    if (!g_str_has_suffix(*name, ".bvh")) {
      g_file_make_directory_with_parents(file, NULL, NULL);
      ck_assert(g_file_set_contents(g_file_peek_path(clip), "", 0, NULL));
    }
    g_ptr_array_add(roots, ft_input_new(file, *name));
  }
  return roots;
}

START_TEST(folders_that_arrive_in_turns_stay_apart)
{
  const char *top = ft_test_get_scratch();
  g_auto(GStrv) arrivals = g_strsplit(turns[_i].arrivals, ",", -1);
  g_autoptr(GHashTable) places = ft_places_new();
  g_autoptr(GString) found = g_string_new(NULL);

  for (char **arrival = arrivals; *arrival != NULL; arrival++) {
    g_autoptr(GPtrArray) roots = make_roots(top, *arrival);
    g_autoptr(GPtrArray) inputs = ft_inputs_find(roots, places, NULL, NULL);

    for (guint i = 0; i < inputs->len; i++)
      g_string_append_printf(found, "%s;", ((FtInput *)inputs->pdata[i])->place);
  }
  ck_assert_str_eq(found->str, turns[_i].places);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, folders_that_arrive_in_turns_stay_apart, 0, G_N_ELEMENTS(turns));
}
