#include "ft-error.h"
#include "ft-test-recipe.h"

/* A setting, what is typed, and how it is printed; NULL if it is refused. */
static const char *const texts[][3] = {
    {"scale", " 0,3 ", "0.3"},
    {"scale", "30 %", "0.3"},
    {"scale", "1 / 4", "0.25"},
    {"scale", ".001", "0.001"},
    {"scale", "1/3", "0.3333333333333333"},
    {"scale", "", NULL},
    {"scale", "1/0", NULL},
    {"scale", "nan", NULL},
    {"scale", "−0.3", NULL},
    {"scale", "0.3.1", NULL},
    {"scale", "1000.1", NULL},
    {"scale", "\xff", NULL},
    {"fps", "30000/1001", "29.97002997002997"},
    {"fps", "0.5", NULL},
    {"unit", "IN", "0.0254"},
    {"unit", "furlong", NULL},
    {"up", "+Z", "z"},
    {"up", "-y", "-y"},
    {"trim", " 3 : 1,5 s", "3:1.5s"},
    {"trim", ":7", ":7"},
    {"trim", "7", NULL},
    {"trim", "1.5:3", NULL},
    {"trim", "-1:3", NULL},
    {"trim", "1:2:3", NULL},
};

START_TEST(a_value_is_read_as_people_type_it)
{
  const FtSetting *setting = ft_setting_find(texts[_i][0]);
  g_autoptr(GVariant) value = NULL;
  g_autoptr(GVariant) again = NULL;
  g_autoptr(GError) error = NULL;
  g_autofree char *printed = ft_setting_parse(setting, texts[_i][1], &value, &error)
                                 ? ft_setting_print(setting, value)
                                 : NULL;

  ck_assert_pstr_eq(printed, texts[_i][2]);
  if (printed == NULL)
    ck_assert(g_error_matches(error, FT_ERROR, FT_ERROR_VALUE));
  else
    ck_assert(ft_setting_parse(setting, printed, &again, NULL) && g_variant_equal(again, value));
}
END_TEST

START_TEST(a_change_leaves_other_holders_alone)
{
  g_autoptr(FtRecipe) old = ft_test_recipe("scale=0.3");
  g_autoptr(FtRecipe) changed = ft_recipe_ref(old);

  ft_recipe_set_number(&changed, "scale", 0.5);
  ck_assert_double_eq(ft_recipe_get_number(old, "scale"), 0.3);
  ck_assert(!ft_recipe_equal(old, changed));
  ft_recipe_set_number(&changed, "scale", 0.3);
  ck_assert(ft_recipe_equal(old, changed));
}
END_TEST

START_TEST(a_default_is_the_same_as_no_setting)
{
  g_autoptr(FtRecipe) set = ft_test_recipe("up=z");
  g_autoptr(FtRecipe) undone = ft_test_recipe("scale=2 scale=100% up=z up=auto trim=1:2 trim=:");

  ck_assert(!ft_recipe_is_empty(set));
  ck_assert(ft_recipe_is_empty(undone));
}
END_TEST

START_TEST(edits_leave_the_source_as_it_was)
{
  g_autoptr(FtClip) source = ft_test_load_sample("walk.bvh");
  g_autofree char *before = ft_test_clip_to_text(source);
  g_autoptr(FtClip) edited = ft_test_apply_recipe(source, "scale=0.3 resize=whole fps=10 trim=5:");
  g_autofree char *changed = ft_test_clip_to_text(edited);
  g_autoptr(FtClip) untouched = ft_test_apply_recipe(source, "");
  g_autofree char *after = ft_test_clip_to_text(untouched);

  ck_assert(!g_str_equal(changed, before));
  ck_assert(g_str_equal(after, before));
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_value_is_read_as_people_type_it, 0, G_N_ELEMENTS(texts));
  tcase_add_test(tests, a_change_leaves_other_holders_alone);
  tcase_add_test(tests, a_default_is_the_same_as_no_setting);
  tcase_add_test(tests, edits_leave_the_source_as_it_was);
}
