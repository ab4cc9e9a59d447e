#include "ft-embody.h"
#include "ft-test-recipe.h"

static const char *const recipes[] = {
    "avatar=1",
    "avatar=0.3",
    "scale=2 resize=whole",
    "avatar=0.5 to-up=z",
    "unit=cm body=second-life",
    "body=file avatar=2",
    "body=file scale=0.3 resize=hips to-up=z",
    "reference=none trim=40:",
};

static FtStage *
new_stage(FtClip *clip, const char *recipe)
{
  g_autoptr(FtResult) result = ft_test_try_recipe(clip, recipe, NULL);

  return ft_stage_new(result->clip, &result->avatar);
}

/* The figure needs no avatar: on its own skeleton, its flesh is where the stage had it. */
static void
assert_has_the_same_flesh(FtStage *shown)
{
  g_autoptr(FtClip) figure = ft_stage_embody(shown);
  g_autoptr(FtStage) plain = ft_stage_new_plain(figure);
  g_autofree FtTransform *expected = ft_stage_new_pose(shown);
  g_autofree FtTransform *pose = ft_stage_new_pose(plain);

  ck_assert_int_eq(plain->first_frame, shown->first_frame);
  ck_assert_int_eq(plain->n_frames, shown->n_frames);
  ck_assert_int_eq(plain->shape->n_balls, shown->shape->n_balls);
  for (int frame = shown->first_frame; frame < shown->first_frame + shown->n_frames; frame += 7) {
    ft_stage_read_pose(shown, frame, expected);
    ft_stage_read_pose(plain, frame, pose);
    for (int ball = 0; ball < shown->shape->n_balls; ball++) {
      if (!shown->shape->balls[ball].bears_weight)
        continue;
      ft_assert_vec3_near(ft_stage_get_ball_centre(plain, pose, ball),
                          ft_stage_get_ball_centre(shown, expected, ball), 1e-5);
      ft_assert_near(ft_stage_get_ball_radius(plain, ball), ft_stage_get_ball_radius(shown, ball),
                     1e-6);
    }
  }
}

START_TEST(the_figure_has_the_flesh_that_was_shown)
{
  g_autoptr(FtClip) sit = ft_test_load_sample("ground-sit.bvh");
  g_autoptr(FtStage) stage = new_stage(sit, recipes[_i]);

  assert_has_the_same_flesh(stage);
}
END_TEST

START_TEST(limbs_that_the_clip_lacks_come_from_the_body)
{
  g_autoptr(FtClip) clip = ft_test_clip_from_text(
      "HIERARCHY ROOT hip { OFFSET 0 0 0\n"
      "CHANNELS 6 Xposition Yposition Zposition Xrotation Zrotation Yrotation\n"
      "JOINT lFoot { OFFSET 9 9 9 CHANNELS 1 Xrotation\n"
      "JOINT mFootLeft { OFFSET 0 0 1 CHANNELS 1 Xrotation End Site { OFFSET 0 -50 0 } } } }\n"
      "MOTION\nFrames: 2\nFrame Time: 0.1\n5 500 0 0 0 0 0 0\n5 490 20 0 0 0 30 0\n");
  g_autoptr(FtStage) stage = new_stage(clip, "body=second-life unit=in");
  g_autoptr(FtClip) figure = ft_stage_embody(stage);

  assert_has_the_same_flesh(stage);
  /* The ankle is 61 mm up when standing, and the hips went down by ten inches. */
  ft_assert_near(ft_test_get_position(figure, 1, "lFoot").y, 0.061 / 0.0254 - 10, 0.001);
  ft_assert_near(ft_test_get_position(figure, 1, "mAnkleRight").y, 0.061 / 0.0254 - 10, 0.001);
}
END_TEST

START_TEST(a_clip_on_its_own_body_and_size_is_left_as_it_is)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autoptr(FtStage) stage = new_stage(walk, "body=file");
  g_autoptr(FtClip) figure = ft_stage_embody(stage);

  ft_test_assert_same_rows(figure, walk, 0);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, the_figure_has_the_flesh_that_was_shown, 0, G_N_ELEMENTS(recipes));
  tcase_add_test(tests, limbs_that_the_clip_lacks_come_from_the_body);
  tcase_add_test(tests, a_clip_on_its_own_body_and_size_is_left_as_it_is);
}
