/* A ground that is handed in or contacts that are marked, and what the verdict, grounding and foot
 * lock make of them. The figure holds one pose and is carried about, so that each answer is plain
 * arithmetic. */
#include "ft-grounding.h"
#include "ft-hold-feet.h"
#include "ft-test-recipe.h"
#include "ft-verdict.h"

#define INCH 0.0254
#define RATE 30
#define LAST (4 * RATE)
#define SLOPE 0.2
#define STAIR 0.18

/* Metres from where it stands at first. */
typedef FtVec3 Course(double seconds);

static FtVec3
stand(double seconds)
{
  return ft_vec3(0, 0, 0);
}

static FtVec3
glide(double seconds)
{
  return ft_vec3(0, 0, 0.5 * seconds);
}

static FtVec3
climb(double seconds)
{
  return ft_vec3(0, SLOPE * 0.5 * seconds, 0.5 * seconds);
}

static FtVec3
creep_uphill(double seconds)
{
  return climb(seconds / 25);
}

static FtVec3
skid_at_the_end(double seconds)
{
  return ft_vec3(0, 0, 0.3 * fmax(seconds - 1, 0));
}

/* In the air from frame 51 to 69. */
static FtVec3
jump(double seconds)
{
  return ft_vec3(0, fmax(9.81 / 2 * (0.3 * 0.3 - pow(seconds - 2, 2)), 0), 0);
}

/* The samples' figure, with its knees bent so that its feet can reach, and its soles on the floor.
 */
static FtResult *
carry(Course *course, const char *settings)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  FtClipInfo info = *ft_clip_get_info(walk);
  const FtSkeleton *skeleton = info.skeleton;
  double *rows = g_new(double, (gsize)(LAST + 1) * skeleton->n_columns);
  FtQuat bend = ft_quat_from_axis_angle(ft_vec3(1, 0, 0), -0.5);

  ft_clip_read_row(walk, 0, rows);

  int ankle = ft_roles_get(info.roles, FT_BONE_FOOT, FT_LEFT);
  FtVec3 stood = ft_row_get_world(skeleton, rows, ankle).position;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtLimb leg = ft_roles_get_leg(info.roles, side);

    ft_row_set_rotation(skeleton, rows, leg.upper, bend);
    ft_row_set_rotation(skeleton, rows, leg.middle, ft_quat_invert(ft_quat_multiply(bend, bend)));
    ft_row_set_rotation(skeleton, rows, leg.end, bend);
  }

  FtVec3 hips = ft_vec3_add(ft_row_get_position(skeleton, rows, 0),
                            ft_vec3_sub(stood, ft_row_get_world(skeleton, rows, ankle).position));

  for (int frame = 0; frame <= LAST; frame++) {
    double *row = memmove(rows + (gsize)frame * skeleton->n_columns, rows,
                          skeleton->n_columns * sizeof *rows);

    ft_row_set_position(skeleton, row, 0,
                        ft_vec3_add_scaled(hips, course((double)frame / RATE), 1 / INCH));
  }
  info.n_frames = LAST + 1;
  info.frame_time = 1.0 / RATE;

  g_autoptr(FtClip) clip = ft_clip_new_stored(&info, rows);
  g_autofree char *recipe = g_strconcat("body=file reference=none", settings, NULL);

  return ft_test_try_recipe(clip, recipe, NULL);
}

static FtVerdict *
judge(Course *course, FtGround *ground)
{
  g_autoptr(FtResult) result = carry(course, "");

  return ft_verdict_new_given(result, ground, -1, NULL);
}

static FtResult *
mark(Course *course, const char *settings, const FtContactMark *marks, int n_marks)
{
  g_autoptr(FtResult) result = carry(course, settings);
  g_autoptr(GBytes) bytes = g_bytes_new(marks, n_marks * sizeof *marks);
  FtClipInfo info = *ft_clip_get_info(result->clip);

  info.contact_marks = bytes;

  g_autoptr(FtClip) marked = ft_clip_new_view(result->clip, &info, NULL, NULL, 0);

  return ft_result_new_showing(result, marked, result->avatar);
}

static FtVerdict *
judge_marked(Course *course, const FtContactMark *marks, int n_marks)
{
  g_autoptr(FtResult) result = mark(course, "", marks, n_marks);

  return ft_verdict_new(result, -1, NULL);
}

static FtVec3
get_move(const FtClip *from, int from_frame, const FtClip *to, int to_frame, const char *joint)
{
  return ft_vec3_scale(ft_vec3_sub(ft_test_get_position(to, to_frame, joint),
                                   ft_test_get_position(from, from_frame, joint)),
                       INCH);
}

static double
get_lift(const FtVerdict *verdict, int frame)
{
  const FtAnalysis *analysis = verdict->analysis;
  g_autoptr(FtClip) grounded = ft_keep_on_ground(analysis);

  return get_move(analysis->stage->clip, frame, grounded, frame, "hip").y;
}

/* It meets the stage's floor under the toes, which are the first to touch it. */
static FtGround *
new_ramp(void)
{
  g_autoptr(FtVerdict) verdict = judge(stand, NULL);
  const FtStage *stage = verdict->analysis->stage;
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);

  ft_stage_read_pose(stage, 0, pose);
  return ft_ground_new_tilted(
      -SLOPE * ft_stage_get_ball_centre(stage, pose, stage->shape->toes[FT_LEFT]).z, 0, SLOPE);
}

START_TEST(what_was_measured_gives_the_same_when_it_is_handed_back)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autoptr(FtResult) result =
      ft_test_try_recipe(walk, _i == 0 ? "scale=1.2 avatar=1" : "in-place", NULL);
  g_autoptr(FtVerdict) found = ft_verdict_new(result, -1, NULL);
  const FtAnalysis *analysis = found->analysis;
  g_autoptr(FtVerdict) given = ft_verdict_new_given(result, analysis->ground, -1, NULL);

  ck_assert(ft_ground_get_height(analysis->ground, ft_vec3(3, 1, -7)) == 0);
  ck_assert_int_ge(analysis->n_footprints, 6);
  ck_assert_int_eq(given->analysis->n_footprints, analysis->n_footprints);
  ck_assert(found->slide_speed > 0 && given->slide_speed == found->slide_speed);
}
END_TEST

START_TEST(a_level_path_runs_into_a_tilted_ground_and_is_lifted_up_it)
{
  g_autoptr(FtGround) ramp = new_ramp();
  g_autoptr(FtVerdict) verdict = judge(glide, ramp);

  for (int frame = 0; frame <= LAST; frame += RATE) {
    ft_assert_near(verdict->analysis->clearance[frame], -SLOPE * 0.5 * frame / RATE, 0.003);
    ft_assert_near(get_lift(verdict, frame), SLOPE * 0.5 * frame / RATE, 0.003);
  }
  ck_assert_int_eq(verdict->kind, FT_SINKS);
  ft_assert_near(verdict->worst_sink, climb(4 - 0.1).y, 0.003);
}
END_TEST

START_TEST(a_climb_floats_over_a_level_ground_but_not_over_its_own)
{
  g_autoptr(FtGround) ramp = new_ramp();
  g_autoptr(FtVerdict) over_level = judge(climb, NULL);
  g_autoptr(FtVerdict) over_ramp = judge(climb, ramp);

  ck_assert_int_eq(over_level->kind, FT_FLOATS);
  ft_assert_near(get_lift(over_level, LAST), -SLOPE * 2, 0.003);
  ck_assert_int_eq(over_ramp->kind, FT_GROUNDED);
  ft_assert_near(get_lift(over_ramp, LAST), 0, 0.003);
}
END_TEST

START_TEST(a_foot_is_locked_along_the_slope)
{
  g_autoptr(FtGround) ramp = new_ramp();
  g_autoptr(FtVerdict) verdict = judge(creep_uphill, ramp);
  g_autoptr(FtClip) on_level = ft_hold_feet(verdict->analysis->stage, NULL, NULL, NULL);
  g_autoptr(FtClip) on_ramp = ft_hold_feet(verdict->analysis->stage, ramp, NULL, NULL);

  ft_assert_vec3_near(get_move(on_level, 0, on_level, LAST, "lFoot"), ft_vec3(0, SLOPE * 0.08, 0),
                      0.001);
  ft_assert_vec3_near(get_move(on_ramp, 0, on_ramp, LAST, "lFoot"), ft_vec3(0, 0, 0), 0.001);
}
END_TEST

START_TEST(each_tread_of_a_stepped_ground_sets_the_clearance_and_the_lift)
{
  const FtTread treads[] = {
      {ft_vec3(0, 0, 0), ft_vec3(0, 0, 1), 1, 1, FT_LEFT, {0, 30}},
      {ft_vec3(0, STAIR, 1), ft_vec3(0, 0, 1), 1, 1, FT_RIGHT, {31, 90}},
      {ft_vec3(0, 2 * STAIR, 2), ft_vec3(0, 0, 1), 1, 1, FT_LEFT, {91, LAST}}};
  g_autoptr(FtGround) stairs = ft_ground_new_stepped(0, treads, G_N_ELEMENTS(treads));
  g_autoptr(FtVerdict) verdict = judge(glide, stairs);

  for (int step = 0; step <= 2; step++) {
    ft_assert_near(verdict->analysis->clearance[step * LAST / 2], -step * STAIR, 0.002);
    ft_assert_near(get_lift(verdict, step * LAST / 2), step * STAIR, 0.01);
  }
  ck_assert_int_eq(verdict->kind, FT_SINKS);
  ft_assert_near(verdict->worst_sink, 2 * STAIR, 0.002);
}
END_TEST

START_TEST(a_foot_that_is_said_to_be_lifted_does_not_slide)
{
  const FtContactMark lifts[] = {{FT_LEFT, FALSE, {RATE, LAST}}, {FT_RIGHT, FALSE, {RATE, LAST}}};
  g_autoptr(FtVerdict) found = judge(skid_at_the_end, NULL);
  g_autoptr(FtVerdict) on_one = judge_marked(skid_at_the_end, lifts, 1);
  g_autoptr(FtVerdict) on_none = judge_marked(skid_at_the_end, lifts, 2);

  /* Seconds of skidding, of the seconds that feet are planted. */
  ft_assert_near(found->slide_speed, 0.3 * 6 / 8, 0.006);
  ft_assert_near(on_one->slide_speed, 0.3 * 3 / 5, 0.006);
  ft_assert_near(on_none->slide_speed, 0, 1e-9);
  ck_assert(found->slides && !on_none->slides);
}
END_TEST

START_TEST(the_lock_holds_a_foot_for_just_its_corrected_contact)
{
  const FtContactMark marks[] = {
      {FT_LEFT, FALSE, {0, LAST}}, {FT_RIGHT, FALSE, {0, LAST}}, {FT_LEFT, TRUE, {60, 66}}};
  g_autoptr(FtResult) result = mark(glide, _i == 0 ? "" : " loop", marks, G_N_ELEMENTS(marks));
  g_autoptr(FtStage) stage = ft_stage_new(result->clip, &result->avatar);
  g_autoptr(FtClip) locked = ft_hold_feet(stage, NULL, NULL, NULL);

  ft_assert_vec3_near(get_move(locked, 60, locked, 66, "lFoot"), ft_vec3(0, 0, 0), 0.001);
  ft_assert_vec3_near(get_move(locked, 60, locked, 66, "rFoot"), ft_vec3(0, 0, 0.1), 0.001);
  ft_assert_vec3_near(get_move(locked, 90, locked, 96, "lFoot"), ft_vec3(0, 0, 0.1), 0.001);
}
END_TEST

START_TEST(a_jump_with_a_foot_said_to_be_planted_floats_and_is_brought_down)
{
  double height = 9.81 / 2 * 0.3 * 0.3;
  g_autoptr(FtVerdict) found = judge(jump, NULL);
  g_autoptr(FtVerdict) corrected =
      judge_marked(jump, &(FtContactMark){FT_RIGHT, TRUE, {0, LAST}}, 1);

  ck_assert_int_eq(found->kind, FT_GROUNDED);
  ft_assert_near(get_lift(found, 60), 0, 0.003);
  ck_assert_int_eq(corrected->kind, FT_FLOATS);
  /* It is as high as this for a tenth of a second. */
  ft_assert_near(corrected->worst_float, jump(2 + 2.0 / RATE).y, 0.003);
  ft_assert_near(get_lift(corrected, 60), -height, 0.02);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, what_was_measured_gives_the_same_when_it_is_handed_back, 0, 2);
  tcase_add_test(tests, a_level_path_runs_into_a_tilted_ground_and_is_lifted_up_it);
  tcase_add_test(tests, a_climb_floats_over_a_level_ground_but_not_over_its_own);
  tcase_add_test(tests, a_foot_is_locked_along_the_slope);
  tcase_add_test(tests, each_tread_of_a_stepped_ground_sets_the_clearance_and_the_lift);
  tcase_add_test(tests, a_foot_that_is_said_to_be_lifted_does_not_slide);
  tcase_add_loop_test(tests, the_lock_holds_a_foot_for_just_its_corrected_contact, 0, 2);
  tcase_add_test(tests, a_jump_with_a_foot_said_to_be_planted_floats_and_is_brought_down);
}
