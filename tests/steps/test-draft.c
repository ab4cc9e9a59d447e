#include "ft-test-recipe.h"

/* The sample at 150 fps, which makes it too long for the slow steps to run at once. Its hips are
 * 150 mm too high and stride a fifth too far, so that those steps have work to do. */
static void
read_faulty_row(const FtClip *base, gconstpointer unused, int frame, double *row)
{
  ft_clip_read_row(base, frame, row);
  row[FT_Y] += frame > 0 ? 0.15 / 0.0254 : 0;
  row[FT_Z] *= 1.2;
}

static FtClip *
new_source(void)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autoptr(FtClip) dense = ft_test_apply_recipe(walk, "fps=150");
  FtClipInfo info = *ft_clip_get_info(dense);

  info.source_step = 1;
  return ft_clip_new_view(dense, &info, read_faulty_row, NULL, 0);
}

static FtResult *
evaluate(const FtResult *earlier, FtClip *source, const char *settings, FtPace pace, GError **error)
{
  g_autoptr(FtRecipe) recipe = ft_test_recipe(settings);

  ft_recipe_set_string(&recipe, "retarget", "target.bvh");
  if (earlier != NULL)
    ft_recipe_copy_setting(&recipe, earlier->recipe, "retarget");
  else
    ft_recipe_set_loaded(&recipe, "retarget", ft_test_load_sample("ground-sit.bvh"),
                         (GDestroyNotify)ft_clip_unref);
  return ft_result_new_after(earlier, source, recipe, pace, NULL, error);
}

/* The furthest that a joint of one is from the other's, in metres, away from the clip's ends. */
static double
measure_gap(const FtResult *a, const FtResult *b)
{
  const FtClipInfo *info = ft_clip_get_info(a->clip);
  g_autofree FtTransform *ours = g_new(FtTransform, info->skeleton->n_joints);
  g_autofree FtTransform *theirs = g_new(FtTransform, info->skeleton->n_joints);
  double gap = 0;

  ck_assert_int_eq(info->n_frames, ft_clip_get_info(b->clip)->n_frames);
  for (int frame = info->n_frames / 10; frame < info->n_frames * 9 / 10; frame += 3) {
    ft_clip_read_world(a->clip, frame, ours);
    ft_clip_read_world(b->clip, frame, theirs);
    for (int j = 0; j < info->skeleton->n_joints; j++)
      gap = fmax(gap, ft_vec3_distance(ours[j].position, theirs[j].position));
  }
  return gap * info->metres_per_unit;
}

#define BASE "scale=0.9 fps=140 trim=20:560"

static const char *const steps[] = {" scale=0.92", " fps=135", " trim=25:560", " trim=20:550"};

START_TEST(a_draft_of_one_step_of_a_slider_is_flagged_and_close)
{
  g_autoptr(FtClip) source = new_source();
  g_autofree char *raw_text = g_strconcat(BASE, steps[_i], NULL);
  g_autofree char *text = g_strconcat(raw_text, " ground lock-feet", NULL);
  g_autoptr(FtResult) before =
      evaluate(NULL, source, BASE " ground lock-feet", FT_PACE_EXACT, NULL);
  g_autoptr(FtResult) draft = evaluate(before, source, text, FT_PACE_DRAFT, NULL);
  g_autoptr(FtResult) exact = evaluate(before, source, text, FT_PACE_EXACT, NULL);
  g_autoptr(FtResult) raw = evaluate(before, source, raw_text, FT_PACE_EXACT, NULL);

  ck_assert(draft->is_draft);
  ck_assert(!exact->is_draft);
  ft_assert_near(ft_clip_get_rate(draft->clip), ft_clip_get_rate(exact->clip), 0);
  ft_assert_near(draft->avatar.size, exact->avatar.size, 0);
  ck_assert_double_gt(measure_gap(raw, exact), 0.1);
  ck_assert_double_lt(measure_gap(draft, exact), 0.02);
}
END_TEST

START_TEST(what_needs_no_slow_step_is_no_draft)
{
  g_autoptr(FtClip) source = new_source();
  g_autoptr(FtResult) before = evaluate(NULL, source, BASE " ground", FT_PACE_EXACT, NULL);
  g_autoptr(FtResult) later = evaluate(before, source, BASE " ground turn=9", FT_PACE_DRAFT, NULL);
  g_autoptr(FtResult) shorter = evaluate(before, source, "trim=:200 ground", FT_PACE_DRAFT, NULL);

  ck_assert(!later->is_draft);
  ck_assert(!shorter->is_draft);
}
END_TEST

START_TEST(there_is_no_draft_of_a_skeleton_that_was_never_made)
{
  g_autoptr(FtClip) source = new_source();
  g_autoptr(GError) error = NULL;

  ck_assert_ptr_null(evaluate(NULL, source, BASE, FT_PACE_DRAFT, &error));
  ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK));
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_draft_of_one_step_of_a_slider_is_flagged_and_close, 0,
                      G_N_ELEMENTS(steps));
  tcase_add_test(tests, what_needs_no_slow_step_is_no_draft);
  tcase_add_test(tests, there_is_no_draft_of_a_skeleton_that_was_never_made);
}
