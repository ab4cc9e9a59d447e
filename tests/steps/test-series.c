/* Results that take from the one before whatever has not changed. */
#include "ft-outcome.h"
#include "ft-recipe-files.h"
#include "ft-test-recipe.h"

#define BASE "trim=5:100 smooth=6 fps=24 scale=0.5 ground lock-feet offset=0,10,0"
#define TAIL "leave-out output-axes upload-settings unwind"
#define FROM_GROUND "ground lock-feet offset " TAIL

static FtResult *
follow(const FtResult *earlier, FtClip *source, FtRecipe *recipe)
{
  g_autoptr(GError) error = NULL;
  FtResult *result = ft_result_new_after(earlier, source, recipe, FT_PACE_EXACT, NULL, &error);

  ft_assert_no_error(error);
  return result;
}

static char *
list_rerun_steps(const FtResult *before, const FtResult *after)
{
  GString *names = g_string_new(NULL);

  for (guint i = 0; i < after->outcomes->len; i++) {
    if (after->outcomes->pdata[i] != NULL &&
        after->outcomes->pdata[i] != before->outcomes->pdata[i])
      g_string_append_printf(names, "%s%s", names->len > 0 ? " " : "", ft_steps[i].name);
  }
  return g_string_free(names, FALSE);
}

static const struct {
  const char *change, *rerun;
} changes[] = {
    {"", ""},
    {" offset=0,20,0", "offset " TAIL},
    {" avatar=2", FROM_GROUND},
    {" scale=0.6", "resize " FROM_GROUND},
    {" fps=20", "frame-rate resize " FROM_GROUND},
    {" trim=6:100", "trim joint-table smooth frame-rate resize " FROM_GROUND},
    {" ease-in=1", "upload-settings unwind"},
    {" blend=1", ""},
};

START_TEST(a_change_reruns_only_its_step_and_what_follows)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autofree char *text = g_strconcat(BASE, changes[_i].change, NULL);
  g_autoptr(FtRecipe) first = ft_test_recipe(BASE);
  g_autoptr(FtRecipe) second = ft_test_recipe(text);
  g_autoptr(FtResult) before = follow(NULL, walk, first);
  g_autoptr(FtResult) after = follow(before, walk, second);
  g_autofree char *rerun = list_rerun_steps(before, after);

  ck_assert_str_eq(rerun, changes[_i].rerun);
}
END_TEST

START_TEST(another_source_or_another_reading_of_a_file_reruns_its_steps)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autoptr(FtClip) sit = ft_test_load_sample("ground-sit.bvh");
  g_autoptr(FtRecipe) recipe = ft_test_recipe("trim=:50 append=next.bvh");

  ft_test_set_joined(&recipe, walk);

  g_autoptr(FtResult) before = follow(NULL, walk, recipe);
  g_autoptr(FtResult) reopened = follow(before, sit, recipe);

  ft_test_set_joined(&recipe, sit);

  g_autoptr(FtResult) rejoined = follow(before, walk, recipe);
  g_autofree char *for_source = list_rerun_steps(before, reopened);
  g_autofree char *for_file = list_rerun_steps(before, rejoined);

  ck_assert_str_eq(for_source, "take override trim join joint-table frame-rate " TAIL);
  ck_assert_str_eq(for_file, "join joint-table frame-rate " TAIL);
}
END_TEST

/* Each setting, and two values of it. NULL takes it away. */
static const char *const edits[][3] = {
    {"scale", "0.3", "2"},
    {"resize", "hips", "whole"},
    {"fps", "12", "50"},
    {"max-fps", "20"},
    {"trim", "10:70", "30:"},
    {"reference", "none"},
    {"unit", "cm"},
    {"avatar", "0.5", "1.5"},
    {"body", "file", "second-life"},
    {"made-for", "0.5"},
    {"retarget", "second-life"},
    {"add-reference", "true"},
    {"no-floor", "true"},
    {"offset", "0,50,0", "9,0,9"},
    {"ground", "true", "true"},
    {"lock-feet", "true", "true"},
    {"find-loop", "true"},
    {"loop", "true"},
    {"mirror", "true"},
    {"reverse", "true"},
    {"speed", "0.8", "1.5"},
    {"smooth", "4"},
    {"in-place", "true"},
    {"centre", "true"},
    {"turn", "90"},
    {"rotate", "chest:20,0,0"},
    {"move", "lHand:0,50,0"},
    {"format", "anim", "csv"},
    {"to-up", "z"},
    {"euler-order", "XYZ"},
    {"priority", "4"},
};

static void
assert_same_result(const FtResult *a, const FtResult *b)
{
  ft_test_assert_same_rows(a->clip, b->clip, 0);
  ck_assert(ft_destination_equal(&a->destination, &b->destination));
  ft_assert_near(a->avatar.size, b->avatar.size, 0);
  ft_assert_near(a->source_avatar.turn, b->source_avatar.turn, 0);
  ft_assert_near(ft_clip_get_rate(a->clip), ft_clip_get_rate(b->clip), 0);
  ck_assert_int_eq(ft_clip_get_info(a->clip)->has_reference,
                   ft_clip_get_info(b->clip)->has_reference);
  ck_assert_uint_eq(a->warnings->len, b->warnings->len);
  for (guint i = 0; i < a->warnings->len; i++)
    ck_assert_str_eq(a->warnings->at[i].message, b->warnings->at[i].message);
}

START_TEST(a_series_of_random_edits_gives_what_fresh_results_do)
{
  const int n_edits = 40;
  g_autoptr(GRand) rand = g_rand_new_with_seed(_i);
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autoptr(FtRecipe) recipe = ft_recipe_new();
  g_autoptr(FtResult) latest = NULL;
  int n_compared = 0;

  for (int i = 0; i < n_edits; i++) {
    const char *const *edit = edits[g_rand_int_range(rand, 0, G_N_ELEMENTS(edits))];
    const char *value = edit[g_rand_int_range(rand, 1, 3)];
    g_autoptr(FtRecipe) next = ft_recipe_ref(recipe);

    if (value == NULL || (ft_recipe_get(next, edit[0]) != NULL && g_rand_boolean(rand)))
      ft_recipe_set(&next, edit[0], NULL);
    else
      ck_assert(ft_recipe_set_from_text(&next, edit[0], value, NULL));

    g_autoptr(FtResult) fresh = ft_result_new(walk, next, NULL, NULL);
    FtResult *result = ft_result_new_after(latest, walk, next, FT_PACE_EXACT, NULL, NULL);

    ck_assert_int_eq(result != NULL, fresh != NULL);
    if (result == NULL)
      continue;
    assert_same_result(result, fresh);
    g_clear_pointer(&latest, ft_result_unref);
    latest = result;
    ft_recipe_unref(recipe);
    recipe = g_steal_pointer(&next);
    n_compared++;
  }
  ck_assert_int_gt(n_compared, n_edits * 3 / 4);
}
END_TEST

static gboolean
is_listed(const char *setting)
{
  static const char *const outside_steps[] = {"format",      "body",  "resize", "fix",
                                              "root-motion", "avpos", NULL};

  for (const FtStep *step = ft_steps; step->name != NULL; step++) {
    for (int i = 0; step->requests[i].setting != NULL; i++) {
      if (g_str_equal(step->requests[i].setting, setting))
        return TRUE;
    }
    if (g_strv_contains(step->reads, setting))
      return TRUE;
  }
  return g_strv_contains(outside_steps, setting) || g_str_has_prefix(setting, "partner");
}

START_TEST(every_setting_is_read_and_every_one_that_is_read_exists)
{
  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++)
    ck_assert_msg(is_listed(setting->name), "nothing reads %s", setting->name);
  for (const FtStep *step = ft_steps; step->name != NULL; step++) {
    for (int i = 0; step->requests[i].setting != NULL; i++)
      ck_assert_ptr_nonnull(ft_setting_find(step->requests[i].setting));
    for (int i = 0; step->reads[i] != NULL; i++)
      ck_assert_ptr_nonnull(ft_setting_find(step->reads[i]));
  }
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_change_reruns_only_its_step_and_what_follows, 0,
                      G_N_ELEMENTS(changes));
  tcase_add_test(tests, another_source_or_another_reading_of_a_file_reruns_its_steps);
  tcase_add_loop_test(tests, a_series_of_random_edits_gives_what_fresh_results_do, 0, 4);
  tcase_add_test(tests, every_setting_is_read_and_every_one_that_is_read_exists);
}
