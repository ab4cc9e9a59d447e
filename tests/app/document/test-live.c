/* The picture during a drag, on a clip too long for grounding and foot lock to keep up. */
#include "documents.h"
#include "ft-test-recipe.h"

#define N_STEPS 12

/* The sample walk in slow motion: some 4,500 frames. */
static FtDocument *
open_long_walk(void)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autoptr(FtClip) slow = ft_test_apply_recipe(walk, "fps=1200 offset=0,200,0");
  g_autoptr(GFile) file = g_file_new_build_filename(ft_test_get_scratch(), "long.bvh", NULL);

  ck_assert(ft_clip_save(slow, ft_formats, NULL, file, NULL, NULL));
  return open_file(file);
}

static const FtEvaluation *
wait_for_picture(FtDocument *document)
{
  while (!ft_recipe_equal(ft_document_get_evaluation(document)->result->recipe,
                          ft_document_get_recipe(document)))
    g_main_context_iteration(NULL, TRUE);
  return ft_document_get_evaluation(document);
}

static void
wait_until_exact(FtDocument *document)
{
  while (ft_document_is_pending(document))
    g_main_context_iteration(NULL, TRUE);
}

static double
get_middle_clearance(const FtStage *stage)
{
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);

  ft_stage_read_pose(stage, stage->first_frame + stage->n_frames / 2.0, pose);
  return ft_stage_get_clearance(stage, pose);
}

START_TEST(each_step_of_a_drag_is_drafted_on_the_floor_and_the_exact_result_follows)
{
  g_autoptr(FtDocument) document = open_long_walk();

  set_text(document, "ground", "true");
  set_text(document, "lock-feet", "true");
  wait_until_exact(document);
  for (int i = 1; i <= N_STEPS; i++) {
    if (_i == 0)
      set_scale(document, 1 - 0.05 * i, TRUE);
    else if (_i == 1)
      ft_document_set(document, "fps", g_variant_new_double(1200 - 20 * i), TRUE);
    else
      ft_document_move_trim(document, FALSE, 100 * i, TRUE);

    const FtEvaluation *picture = wait_for_picture(document);

    ck_assert(picture->is_draft && ft_document_is_pending(document));
    /* Left ungrounded, it would float by a fifth of its size. */
    ft_assert_near(get_middle_clearance(picture->stage), 0, 0.02 * picture->stage->avatar.size);
  }
  wait_until_exact(document);

  const FtEvaluation *last = ft_document_get_evaluation(document);
  g_autoptr(FtResult) fresh =
      ft_result_new(last->loaded, ft_document_get_recipe(document), NULL, NULL);
  g_autofree char *shown = ft_test_clip_to_text(last->result->clip);
  g_autofree char *saved = ft_test_clip_to_text(fresh->clip);

  ck_assert(!last->is_draft);
  ck_assert(g_str_equal(shown, saved));
  ck_assert_ptr_eq(ft_document_get_verdict(document)->result, last->result);
}
END_TEST

START_TEST(a_step_that_cannot_be_drafted_leaves_the_last_picture_until_it_is_done)
{
  g_autoptr(FtDocument) document = open_long_walk();
  g_autofree char *target = ft_test_path("data/samples/ground-sit.bvh");

  set_text(document, "retarget", target);
  ck_assert(ft_document_is_pending(document));
  ck_assert(!wait_for_picture(document)->is_draft);
  ck_assert_ptr_null(ft_document_get_problem(document));

  ft_document_move_trim(document, FALSE, 500, FALSE);
  ck_assert(wait_for_picture(document)->is_draft);
  wait_until_exact(document);
}
END_TEST

START_TEST(a_failure_ends_the_wait)
{
  g_autoptr(FtDocument) document = open_long_walk();

  set_text(document, "ground", "true");
  set_text(document, "rotate", "Nowhere:0,0,15");
  wait_until_exact(document);
  ck_assert_ptr_nonnull(strstr(ft_document_get_problem(document), "Nowhere"));
}
END_TEST

/* Without the joined clip, which a draft leaves out, the loop would start after the end. */
START_TEST(a_draft_reports_no_failure_that_the_result_does_not_have)
{
  g_autoptr(FtDocument) document = open_long_walk();
  g_autofree char *sit = ft_test_path("data/samples/ground-sit.bvh");

  set_text(document, "append", sit);
  set_text(document, "loop-in", "8");
  wait_until_exact(document);
  ck_assert_ptr_null(ft_document_get_problem(document));
  ck_assert_double_gt(ft_clip_get_duration(ft_document_get_evaluation(document)->result->clip), 8);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(
      tests, each_step_of_a_drag_is_drafted_on_the_floor_and_the_exact_result_follows, 0, 3);
  tcase_add_test(tests, a_step_that_cannot_be_drafted_leaves_the_last_picture_until_it_is_done);
  tcase_add_test(tests, a_failure_ends_the_wait);
  tcase_add_test(tests, a_draft_reports_no_failure_that_the_result_does_not_have);
}
