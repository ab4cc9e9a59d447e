#include "ft-name-pattern.h"
#include "ft-named-size.h"
#include "ft-preset.h"
#include "ft-test.h"

static const struct {
  const char *typed;
  const char *read; /* NULL for a refusal. */
} scale_lists[] = {
    {"0.25, 0.30, 0.33", "0.25, 0.3, 0.33"},
    {"0.25,0.30,0.33", "0.25, 0.3, 0.33"},
    {"0,25; 0,3;", "0.25, 0.3"},
    {"0,25, 0,3", "0.25, 0.3"},
    {"0,25 0,3", "0.25, 0.3"},
    {"1 / 4  30 %", "0.25, 0.3"},
    {"25%,50%", "0.25, 0.5"},
    {"0.5 ; 1/2 ; 50%", "0.5"},
    {"0,25,0,3", NULL},
    {"0.25, small", NULL},
    {"0.25, 0", NULL},
};

START_TEST(a_list_of_scales_is_read_as_people_type_it)
{
  g_autoptr(FtPreset) preset = ft_preset_new();
  gboolean is_read = ft_preset_set(preset, "scale", scale_lists[_i].typed, NULL);
  g_autofree char *printed = ft_preset_print(preset, "scale");

  ck_assert_int_eq(is_read, scale_lists[_i].read != NULL);
  ck_assert_pstr_eq(printed, scale_lists[_i].read);
}
END_TEST

static const struct {
  const char *source, *scale, *fps, *trim, *name;
} suggestions[] = {
    {"sit.bvh", "0.3", "auto", "auto", "sit_petite-0.30.bvh"},
    {"sit.BVH", "1/3", "auto", "2:9", "sit_petite-0.33.bvh"},
    {"sit.bvh", "0.5", "auto", "auto", "sit_half-0.50.bvh"},
    {"sit.v2.bvh", "1.125", "24", "auto", "sit.v2_giant-1.125_24fps.bvh"},
    {"sit.bvh", "1", "29.97", "auto", "sit_29.97fps.bvh"},
    {"sit.bvh", "1", "auto", "2:9", "sit_trimmed.bvh"},
    {"sit.BVH", "1", "auto", "auto", "sit_edited.bvh"},
    {"{scale}", "1/300", "auto", "auto", "{scale}_petite-0.0033.bvh"},
    {"sit_petite-0.30.bvh", "0.5", "auto", "auto", "sit_petite-0.15.bvh"},
    {"sit_half-0.50.bvh", "2", "auto", "auto", "sit_edited.bvh"},
    {"sit_half-0.50.bvh", "1", "auto", "auto", "sit_half-0.50_edited.bvh"},
    {"take 1.5", "0.3", "auto", "auto", "take 1.5_petite-0.30.bvh"},
};

START_TEST(a_suggested_name_says_what_the_recipe_does)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_new();

  ck_assert(ft_recipe_set_from_text(&recipe, "scale", suggestions[_i].scale, NULL));
  ck_assert(ft_recipe_set_from_text(&recipe, "fps", suggestions[_i].fps, NULL));
  ck_assert(ft_recipe_set_from_text(&recipe, "trim", suggestions[_i].trim, NULL));

  double named = ft_name_get_size(suggestions[_i].source);
  double size = (named > 0 ? named : 1) * ft_recipe_get_number(recipe, "scale");
  g_autofree char *name = ft_preset_suggest_name(suggestions[_i].source, recipe, size, ft_formats);

  ck_assert_str_eq(name, suggestions[_i].name);
}
END_TEST

START_TEST(a_documents_recipe_loses_what_would_not_suit_other_clips)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_new();

  ft_recipe_set_number(&recipe, "scale", 0.3);
  ft_recipe_set_number(&recipe, "fps", 24);

  g_autoptr(FtRecipe) expected = ft_recipe_ref(recipe);

  ft_recipe_set_number(&recipe, "avatar", 0.3);
  ck_assert(ft_recipe_set_from_text(&recipe, "trim", "2:9", NULL));

  g_autoptr(FtPreset) preset = ft_preset_new_for_recipe(recipe);
  g_autoptr(FtRecipe) kept = ft_preset_get_recipe(preset, 0);

  ck_assert(ft_recipe_equal(kept, expected));
}
END_TEST

START_TEST(a_trimmed_loop_becomes_a_search_for_one)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_new();

  ft_recipe_set_flag(&recipe, "loop", TRUE);
  ck_assert(!_i || ft_recipe_set_from_text(&recipe, "trim", "2:9", NULL));

  g_autoptr(FtPreset) preset = ft_preset_new_for_recipe(recipe);

  ck_assert_int_eq(ft_recipe_get_flag(preset->recipe, "find-loop"), _i);
  ck_assert(ft_recipe_get_flag(preset->recipe, "loop"));
  ck_assert_ptr_null(ft_recipe_get(preset->recipe, "trim"));
}
END_TEST

static const char *const bad_patterns[] = {
    "", "{nmae}", "{name", "name}", "../{name}", "/{name}", "{name}/", "a/../../{name}",
};

START_TEST(a_pattern_cannot_be_misspelt_or_leave_the_folder)
{
  ck_assert(!ft_name_pattern_check(bad_patterns[_i], NULL));
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_trimmed_loop_becomes_a_search_for_one, 0, 2);
  tcase_add_loop_test(tests, a_list_of_scales_is_read_as_people_type_it, 0,
                      G_N_ELEMENTS(scale_lists));
  tcase_add_loop_test(tests, a_suggested_name_says_what_the_recipe_does, 0,
                      G_N_ELEMENTS(suggestions));
  tcase_add_test(tests, a_documents_recipe_loses_what_would_not_suit_other_clips);
  tcase_add_loop_test(tests, a_pattern_cannot_be_misspelt_or_leave_the_folder, 0,
                      G_N_ELEMENTS(bad_patterns));
}
