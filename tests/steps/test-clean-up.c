/* What every clean-up recipe promises, over random rigs and recipes. */
#include "ft-clean-up.h"
#include "ft-corrections.h"
#include "ft-entries.h"
#include "ft-error.h"
#include "ft-test-recipe.h"

#define N_SEEDS 150

static gboolean
one_in(GRand *rand, int n)
{
  return g_rand_int_range(rand, 0, n) == 0;
}

/* The joints of `model` with random channels. If limited, some lack channels or length. */
static FtSkeleton *
new_awkward_skeleton(GRand *rand, const FtSkeleton *model, gboolean is_limited)
{
  FtSkeleton *skeleton = ft_skeleton_new();

  for (int j = 0, t = 0; j < model->n_joints; j++) {
    const FtJoint *joint = &model->joints[j];
    int first = g_rand_int_range(rand, 0, 3), step = g_rand_int_range(rand, 1, 3);
    int n_axes = is_limited && one_in(rand, 4) ? g_rand_int_range(rand, 0, 3) : 3;

    ft_skeleton_add_joint(skeleton, joint->name, joint->parent,
                          ft_vec3_scale(joint->offset, !(is_limited && one_in(rand, 12))));
    for (int i = 0; i < n_axes; i++)
      ft_skeleton_add_channel(skeleton, (FtChannel){FT_ROTATION, (first + i * step) % 3});
    for (FtAxis axis = FT_X; axis <= FT_Z && ft_joint_has_position(joint); axis++)
      ft_skeleton_add_channel(skeleton, (FtChannel){FT_POSITION, axis});
    for (; t < model->n_tips && model->tips[t].joint == j; t++)
      ft_skeleton_add_tip(skeleton, j, model->tips[t].offset);
  }
  return skeleton;
}

/* Waves without wraps, a few degrees a frame. Some joints sit in gimbal lock, and some spin. */
static void
fill_joint(GRand *rand, const FtClipInfo *info, int j, int column, double *rows)
{
  const FtJoint *joint = &info->skeleton->joints[j];

  for (int i = 0; i < joint->n_channels; i++) {
    gboolean turns = joint->channels[i].kind == FT_ROTATION;
    gboolean is_locked = i == 1 && one_in(rand, 5);
    double middle =
        turns ? g_rand_double_range(rand, -180, 180) : joint->offset.at[joint->channels[i].axis];
    double reach = g_rand_double_range(rand, 0, turns ? 50 : 1);
    double pace = (turns || j == 0) && one_in(rand, 5) ? 8 : 0;

    for (int k = 0; k < info->n_frames; k++)
      rows[k * info->skeleton->n_columns + column + i] =
          is_locked ? 90 : round(1e3 * (middle + pace * k + reach * sin(0.15 * k + middle))) / 1e3;
  }
}

static FtClip *
new_awkward_clip(GRand *rand, gboolean is_limited)
{
  static const int lengths[] = {1, 2, 3, 6, 40, 70};
  g_autoptr(FtClip) model = one_in(rand, 3)
                                ? ft_test_random_clip(rand, g_rand_int_range(rand, 1, 12), 1)
                                : ft_test_load_sample("walk.bvh");
  FtClipInfo info = *ft_clip_get_info(model);
  g_autoptr(FtSkeleton) skeleton = new_awkward_skeleton(rand, info.skeleton, is_limited);

  info.skeleton = skeleton;
  info.n_frames = lengths[g_rand_int_range(rand, 0, G_N_ELEMENTS(lengths))];
  info.has_reference = info.n_frames > 1 && one_in(rand, 2);
  info.source_start = info.has_reference;
  info.up = g_rand_int_range(rand, 0, 6);

  double *rows = g_new0(double, info.n_frames * skeleton->n_columns + 1);

  for (int j = 0, column = 0; j < skeleton->n_joints; column += skeleton->joints[j++].n_channels)
    fill_joint(rand, &info, j, column, rows);
  return ft_clip_new_stored(&info, rows);
}

static void
correct(FtRecipe **recipe, const char *setting, const char *joint, FtVec3 amount)
{
  ft_recipe_set_correction(recipe, setting, (FtCorrection){joint, amount, FT_WHOLE_CLIP}, NULL);
}

static FtRecipe *
new_random_recipe(GRand *rand, FtClip *clip)
{
  static const char *const edits[] = {
      "loop",   "mirror",   "reverse", "speed=0.4", "speed=1.7", "smooth=0.3", "smooth=6",
      "centre", "in-place", "turn=77", "turn=-180", "fps=24",    "find-loop",  "scale=0.5",
  };
  const FtClipInfo *info = ft_clip_get_info(clip);
  const FtJoint *joints = info->skeleton->joints;
  g_autoptr(GString) words = g_string_new("body=file resize=hips");

  for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
    if (one_in(rand, 4))
      g_string_append_printf(words, " %s", edits[i]);
  }

  FtRecipe *recipe = ft_test_recipe(words->str);
  int hand = ft_roles_get(info->roles, FT_BONE_HAND, FT_LEFT);

  if (one_in(rand, 3))
    correct(&recipe, "rotate", joints[g_rand_int_range(rand, 0, info->skeleton->n_joints)].label,
            ft_test_random_vec3(rand, 180));
  if (one_in(rand, 3) && hand != FT_NO_JOINT)
    correct(&recipe, "move", joints[hand].label, ft_test_random_vec3(rand, 300));
  if (one_in(rand, 4)) {
    ck_assert(ft_recipe_set_from_text(&recipe, "append", "itself", NULL));
    ft_test_set_joined(&recipe, clip);
  }
  return recipe;
}

/* The furthest that any of a joint's angles is from the spelling nearest the frame before. */
static double
measure_jump(const FtSkeleton *skeleton, int j, const double *before, const double *row)
{
  const FtJoint *joint = &skeleton->joints[j];
  g_autofree double *nearest = g_memdup2(before, skeleton->n_columns * sizeof *before);
  double jump = 0;

  ft_row_set_rotation(skeleton, nearest, j, ft_row_get_rotation(skeleton, row, j));
  for (int i = 0; i < joint->order.n_axes; i++) {
    int column = joint->rotation_columns[i];

    jump += fabs(row[column] - before[column]) - fabs(nearest[column] - before[column]);
  }
  return jump;
}

static void
assert_finite_without_jumps(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree double *before = ft_clip_new_row(clip);
  g_autofree double *row = ft_clip_new_row(clip);
  /* Skipping frames can skip a quick swing past the pole, but never adds a whole turn. */
  double slack = fabs(info->source_step) > 1 ? 180 : 45;

  for (int frame = ft_clip_get_first_motion_frame(clip); frame < info->n_frames; frame++) {
    ft_clip_read_row(clip, MAX(frame - 1, ft_clip_get_first_motion_frame(clip)), before);
    ft_clip_read_row(clip, frame, row);
    for (int column = 0; column < info->skeleton->n_columns; column++)
      ft_assert_near(row[column], 0, 1e6);
    for (int j = 0; j < info->skeleton->n_joints; j++)
      ft_assert_near(fmax(measure_jump(info->skeleton, j, before, row), 0), 0, slack);
  }
}

static void
assert_same_poses(const FtClip *a, const FtClip *b, FtQuat turn, double tolerance)
{
  const FtClipInfo *info = ft_clip_get_info(a);
  g_autofree FtTransform *x = g_new(FtTransform, info->skeleton->n_joints);
  g_autofree FtTransform *y = g_new(FtTransform, info->skeleton->n_joints);

  ck_assert_int_eq(ft_clip_get_info(b)->n_frames, info->n_frames);
  for (int frame = 0; frame < info->n_frames; frame++) {
    ft_clip_read_world(a, frame, x);
    ft_clip_read_world(b, frame, y);
    for (int j = 0; j < info->skeleton->n_joints; j++)
      ft_assert_vec3_near(y[j].position, ft_quat_rotate(turn, x[j].position), tolerance);
  }
}

START_TEST(any_recipe_keeps_the_rig_and_the_reference_or_says_why_not)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(_i);
  g_autoptr(FtClip) source = new_awkward_clip(rand, _i % 2 == 0);
  g_autoptr(FtRecipe) recipe = new_random_recipe(rand, source);
  g_autoptr(GError) error = NULL;
  g_autoptr(FtResult) result = ft_result_new(source, recipe, NULL, &error);
  const FtClipInfo *info = ft_clip_get_info(source);

  if (result == NULL) {
    ck_assert(g_error_matches(error, FT_ERROR, FT_ERROR_CANNOT_APPLY));
    return;
  }
  ck_assert_ptr_eq(ft_clip_get_info(result->clip)->skeleton, info->skeleton);
  ck_assert_int_eq(ft_clip_get_first_motion_frame(result->clip), info->has_reference);
  for (int column = 0; column < info->skeleton->n_columns && info->has_reference; column++)
    ft_assert_near(ft_test_get_value(result->clip, 0, column), ft_test_get_value(source, 0, column),
                   0);
  assert_finite_without_jumps(result->clip);
  if (ft_recipe_get_flag(recipe, "loop"))
    ft_assert_near(ft_loop_get_seam(result->clip), 0, 1e-5);
}
END_TEST

START_TEST(output_axes_keep_every_pose)
{
  static const char *const orders[] = {"auto", "XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"};
  g_autoptr(GRand) rand = g_rand_new_with_seed(_i);
  g_autoptr(FtClip) source = new_awkward_clip(rand, TRUE);
  g_autofree char *words = g_strdup_printf("to-up=%c euler-order=%s", "yz"[_i % 2], orders[_i % 7]);
  g_autoptr(FtClip) clip = ft_test_apply_recipe(source, words);
  g_autofree char *text = ft_test_clip_to_text(clip);
  g_autoptr(FtClip) written = ft_test_clip_from_text(text);
  FtQuat turn = ft_quat_multiply(ft_quat_from_axis_angle(ft_vec3(1, 0, 0), G_PI_2 * (_i % 2)),
                                 ft_up_get_turn_to_y(ft_clip_get_info(source)->up));

  assert_same_poses(source, written, turn, 1e-3);
  assert_finite_without_jumps(clip);
}
END_TEST

START_TEST(mirroring_or_reversing_twice_gives_the_original)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(_i);
  g_autoptr(FtClip) source = new_awkward_clip(rand, FALSE);
  g_autoptr(FtResult) plain = ft_test_try_recipe(source, "body=file", NULL);
  const char *words =
      ft_result_can_apply(plain, "mirror", NULL) ? "body=file mirror reverse" : "reverse";
  g_autoptr(FtClip) once = ft_test_apply_recipe(source, words);
  g_autoptr(FtClip) twice = ft_test_apply_recipe(once, words);

  assert_same_poses(source, twice, FT_QUAT_IDENTITY, 1e-3);
}
END_TEST

/* Of ten frames at 10 fps. */
static const struct {
  const char *recipe;
  const char *shown;
} timings[] = {
    {"reverse trim=2:5", "5 4 3 2"},
    {"reverse reference=first trim=7:", "0 9 8 7"},
    {"speed=3", "0 3 6 9"},
    {"speed=0.5 trim=1:3", "1 1.5 2 2.5 3"},
    {"speed=2 fps=5 trim=1: reverse", "9 5 1"},
};

START_TEST(results_map_back_to_the_source_frames_that_they_show)
{
  g_autoptr(FtClip) source = ft_test_counting_clip(10, "0.1");
  g_autoptr(FtClip) clip = ft_test_apply_recipe(source, timings[_i].recipe);
  g_autoptr(GString) shown = g_string_new(NULL);

  for (int frame = 0; frame < ft_clip_get_info(clip)->n_frames; frame++) {
    g_string_append_printf(shown, " %g", ft_test_get_value(clip, frame, 0));
    if (frame >= ft_clip_get_first_motion_frame(clip))
      ft_assert_near(ft_clip_frame_to_source(clip, frame), ft_test_get_value(clip, frame, 0), 1e-9);
  }
  ck_assert_str_eq(shown->str + 1, timings[_i].shown);
}
END_TEST

START_TEST(a_loop_is_resampled_over_its_whole_duration)
{
  g_autoptr(FtClip) source = ft_test_counting_clip(10, "0.1");
  g_autoptr(FtClip) clip = ft_test_apply_recipe(source, "loop fps=6");

  ck_assert_int_eq(ft_clip_get_info(clip)->n_frames, 6);
  ft_assert_near(ft_clip_frame_to_source(clip, 5), 9, 1e-12);
}
END_TEST

START_TEST(a_list_of_joints_survives_as_text_whatever_their_names)
{
  const char *text = "rig:Left Arm:0,-1.5,15;a;b,c:1,2,3";
  g_autoptr(FtRecipe) recipe = ft_recipe_new();

  ck_assert(ft_recipe_set_from_text(&recipe, "rotate", text, NULL));

  g_autofree char *printed =
      ft_setting_print(ft_setting_find("rotate"), ft_recipe_get(recipe, "rotate"));

  ck_assert_str_eq(printed, text);
  ft_assert_vec3_near(ft_recipe_get_correction(recipe, "rotate",
                                               (FtCorrection){"a;b,c", .frames = FT_WHOLE_CLIP},
                                               NULL, 0),
                      ft_vec3(1, 2, 3), 0);
  correct(&recipe, "rotate", "a;b,c", ft_vec3(0, 0, 0));
  correct(&recipe, "rotate", "rig:Left Arm", ft_vec3(0, 0, 0));
  ck_assert(ft_recipe_is_empty(recipe));
}
END_TEST

START_TEST(the_loop_search_can_be_cancelled)
{
  g_autoptr(FtClip) clip = ft_test_load_sample("walk.bvh");
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  int first = 0, last = 0;

  g_cancellable_cancel(cancellable);
  ck_assert(!ft_loop_search(clip, FT_USUAL_LOOP_LENGTH, &first, &last, cancellable, &error));
  ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, any_recipe_keeps_the_rig_and_the_reference_or_says_why_not, 0,
                      2 * N_SEEDS);
  tcase_add_loop_test(tests, output_axes_keep_every_pose, 0, N_SEEDS / 2);
  tcase_add_loop_test(tests, mirroring_or_reversing_twice_gives_the_original, 0, N_SEEDS / 2);
  tcase_add_loop_test(tests, results_map_back_to_the_source_frames_that_they_show, 0,
                      G_N_ELEMENTS(timings));
  tcase_add_test(tests, a_loop_is_resampled_over_its_whole_duration);
  tcase_add_test(tests, a_list_of_joints_survives_as_text_whatever_their_names);
  tcase_add_test(tests, the_loop_search_can_be_cancelled);
}
