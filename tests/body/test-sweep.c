#include "ft-pipeline.h"
#include "ft-sl-body.h"
#include "ft-sl-skeleton.h"
#include "ft-sweep.h"
#include "ft-test.h"

#define N_RIGS 36

/* What a sweep said of one frame. */
typedef struct {
  int n_calls;
  FtVec3 hips;
  FtVec3 toe_pivots[2];
} Seen;

typedef struct {
  int n_balls;
  Seen *frames;
  FtVec3 *centres; /* By frame, then by ball. */
} Record;

static void
note(const FtSweptFrames *frames, gpointer data)
{
  Record *self = data;

  for (int i = 0, k = frames->k; i < frames->n; i++, k++) {
    self->frames[k] = (Seen){self->frames[k].n_calls + 1,
                             ft_bundle_get_vec3(frames->hips, i),
                             {ft_bundle_get_vec3(&frames->toe_pivots[0], i),
                              ft_bundle_get_vec3(&frames->toe_pivots[1], i)}};
    for (int ball = 0; ball < self->n_balls; ball++) {
      if (frames->centres[ball] != NULL)
        self->centres[k * self->n_balls + ball] = ft_bundle_get_vec3(frames->centres[ball], i);
    }
  }
}

static Record
record(const FtStage *stage)
{
  Record self = {stage->shape->n_balls, g_new0(Seen, stage->n_frames),
                 g_new0(FtVec3, (gsize)stage->n_frames * stage->shape->n_balls)};

  ck_assert(ft_stage_sweep(stage, note, &self, NULL));
  return self;
}

static void
clear_record(Record *self)
{
  g_free(self->frames);
  g_free(self->centres);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Record, clear_record)

static void
assert_sweep_matches_poses(const FtStage *stage)
{
  g_auto(Record) swept = record(stage);
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);

  for (int k = 0; k < stage->n_frames; k++) {
    const Seen *seen = &swept.frames[k];

    ft_stage_read_pose(stage, stage->first_frame + k, pose);
    ft_assert_near(seen->n_calls, 1, 0);
    ft_assert_vec3_near(seen->hips, pose[stage->rig->roles->hips].position, 1e-9);
    for (int ball = 0; ball < swept.n_balls; ball++) {
      if (stage->shape->balls[ball].bears_weight)
        ft_assert_vec3_near(swept.centres[k * swept.n_balls + ball],
                            ft_stage_get_ball_centre(stage, pose, ball), 1e-9);
    }
    for (FtSide side = FT_LEFT; side <= FT_RIGHT && stage->shape->toes[side] >= 0; side++)
      ft_assert_vec3_near(seen->toe_pivots[side], ft_stage_get_toe_pivot(stage, pose, side), 1e-9);
  }
}

typedef struct {
  const FtStage *stage;
  int joints[4];
  int n_calls; /* Atomic. */
} Chosen;

static void
compare_joints(int k, const FtTransform *swept, gpointer data)
{
  Chosen *self = data;
  g_autofree FtTransform *pose = ft_stage_new_pose(self->stage);

  g_atomic_int_inc(&self->n_calls);
  ft_stage_read_pose(self->stage, self->stage->first_frame + k, pose);
  for (size_t i = 1; i < G_N_ELEMENTS(self->joints); i++) {
    int j = self->joints[i];

    ft_assert_vec3_near(swept[j].position, pose[j].position, 1e-9);
    ft_assert_near(ft_quat_angle_between(swept[j].rotation, pose[j].rotation), 0, 1e-9);
  }
}

static void
assert_joints_match_poses(GRand *rand, const FtStage *stage)
{
  Chosen chosen = {stage, {FT_NO_JOINT}};

  for (size_t i = 1; i < G_N_ELEMENTS(chosen.joints); i++)
    chosen.joints[i] = g_rand_int_range(rand, 0, stage->rig->skeleton->n_joints);
  ck_assert(ft_stage_sweep_joints(stage, chosen.joints, G_N_ELEMENTS(chosen.joints), compare_joints,
                                  &chosen, NULL));
  ck_assert_int_eq(chosen.n_calls, stage->n_frames);
}

/* Any few of the channels, in any order. */
static void
add_random_channels(GRand *rand, FtSkeleton *skeleton)
{
  for (int n = g_rand_int_range(rand, 0, 9); n > 0; n--) {
    FtChannelKind kind = g_rand_int_range(rand, 0, 4) == 0 ? FT_POSITION : FT_ROTATION;

    ft_skeleton_add_channel(skeleton, (FtChannel){kind, g_rand_int_range(rand, 0, 3)});
  }
}

static FtSkeleton *
rebuild_skeleton(GRand *rand, const FtSkeleton *old)
{
  FtSkeleton *skeleton = ft_skeleton_new();
  gboolean has_rests = g_rand_boolean(rand);

  skeleton->positions_add = g_rand_boolean(rand);
  skeleton->root_adds = g_rand_boolean(rand);
  for (int j = 0; j < old->n_joints; j++) {
    ft_skeleton_add_joint(skeleton, old->joints[j].name, old->joints[j].parent,
                          ft_vec3_add(old->joints[j].offset, ft_test_random_vec3(rand, 0.1)));
    add_random_channels(rand, skeleton);
    if (has_rests)
      skeleton->joints[j].rest = ft_test_random_quat(rand);
  }
  for (int t = 0; t < old->n_tips; t++)
    ft_skeleton_add_tip(skeleton, old->tips[t].joint, old->tips[t].offset);
  return skeleton;
}

/* The joints and roles of `model`, with all else drawn by lot. */
static FtClip *
scramble(GRand *rand, const FtClip *model, FtUp up, int n_frames)
{
  FtClipInfo info = *ft_clip_get_info(model);
  g_autoptr(FtSkeleton) skeleton = rebuild_skeleton(rand, info.skeleton);
  gsize n_values = (gsize)n_frames * skeleton->n_columns;
  double *rows = g_new(double, n_values);

  for (gsize i = 0; i < n_values; i++)
    rows[i] = g_rand_double_range(rand, -400, 400);
  info.skeleton = skeleton;
  info.n_frames = n_frames;
  info.has_reference = g_rand_boolean(rand);
  info.up = up;
  info.skeleton_size = g_rand_double_range(rand, 0.5, 2);
  return ft_clip_new_stored(&info, rows);
}

static FtStage *
new_random_stage(GRand *rand, FtClip *clip, const FtBody *body)
{
  FtAvatar avatar = {body, g_rand_double_range(rand, 0.2, 3)};

  avatar.turn = g_rand_boolean(rand) ? g_rand_double_range(rand, -3, 3) : 0;
  avatar.reach = g_rand_boolean(rand) ? 5 : 0;
  return ft_stage_new(clip, &avatar);
}

/* Hips under two dummy joints, and a second root. */
static FtClip *
new_hung_figure(void)
{
  return ft_test_clip_from_text(
      "HIERARCHY ROOT Scene { OFFSET 1 2 3 CHANNELS 0 JOINT Reference { OFFSET 0 0 0 CHANNELS 0\n"
      "JOINT Hips { OFFSET 0 90 0 CHANNELS 3 Xposition Yposition Zposition\n"
      "JOINT Spine { OFFSET 0 30 0 CHANNELS 0 End Site { OFFSET 0 40 0 } }\n"
      "JOINT LeftUpLeg { OFFSET 9 0 0 CHANNELS 0 JOINT LeftLeg { OFFSET 0 -42 0 CHANNELS 0\n"
      "JOINT LeftFoot { OFFSET 0 -42 0 CHANNELS 0 End Site { OFFSET 0 -6 15 } } } }\n"
      "JOINT RightUpLeg { OFFSET -9 0 0 CHANNELS 0 JOINT RightLeg { OFFSET 0 -42 0 CHANNELS 0\n"
      "JOINT RightFoot { OFFSET 0 -42 0 CHANNELS 0 End Site { OFFSET 0 -6 15 } } } } } } }\n"
      "ROOT Prop { OFFSET 50 0 0 CHANNELS 0 End Site { OFFSET 0 10 0 } }\n"
      "MOTION\nFrames: 1\nFrame Time: 0.1\n0 90 0\n");
}

START_TEST(a_sweep_matches_the_poses_of_any_rig)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(_i);
  g_autoptr(FtClip) creature = ft_test_random_clip(rand, 1 + _i, 1);
  g_autoptr(FtClip) person =
      ft_test_person(&(FtTestPerson){.metres_per_unit = 0.01, .up = FT_UP_Y});
  g_autoptr(FtClip) hung = new_hung_figure();
  const FtClip *models[] = {creature, person, hung};

  ck_assert_int_eq(ft_clip_get_info(hung)->roles->hips, 2);
  for (size_t m = 0; m < G_N_ELEMENTS(models); m++) {
    g_autoptr(FtClip) clip = scramble(rand, models[m], _i % 6, _i);
    g_autoptr(FtStage) stage = new_random_stage(rand, clip, &ft_file_body);

    assert_sweep_matches_poses(stage);
    assert_joints_match_poses(rand, stage);
  }
}
END_TEST

START_TEST(a_sweep_matches_the_poses_of_second_lifes_body)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(_i);
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  const FtClip *models[] = {walk, ft_sl_get_rig()};

  for (size_t m = 0; m < G_N_ELEMENTS(models); m++) {
    g_autoptr(FtClip) clip = scramble(rand, models[m], _i % 6, _i);
    g_autoptr(FtStage) stage = new_random_stage(rand, clip, &ft_sl_body);

    assert_sweep_matches_poses(stage);
    assert_joints_match_poses(rand, stage);
  }
}
END_TEST

START_TEST(a_sweep_matches_the_poses_of_a_walk)
{
  g_autoptr(FtClip) walk = ft_test_load_sample("walk.bvh");
  g_autoptr(FtClip) person =
      ft_test_person(&(FtTestPerson){.metres_per_unit = 0.01, .up = FT_UP_Z});
  g_autoptr(FtStage) walking = ft_stage_new_plain(walk);
  g_autoptr(FtStage) on_toe_joints = ft_stage_new_plain(person);

  assert_sweep_matches_poses(walking);
  assert_sweep_matches_poses(on_toe_joints);
}
END_TEST

START_TEST(a_long_sweep_gives_the_same_bits_on_any_number_of_cores)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  g_autoptr(FtClip) clip = ft_test_random_clip(rand, 6, 9001);
  g_autoptr(FtStage) stage = ft_stage_new_plain(clip);

  ft_pipeline_configure(1, 0);
  g_auto(Record) alone = record(stage);
  ft_pipeline_configure(5, 0);
  g_auto(Record) shared = record(stage);
  assert_sweep_matches_poses(stage);
  ft_pipeline_configure(0, 0);

  for (int i = 0; i < stage->n_frames * alone.n_balls; i++)
    ft_assert_vec3_near(shared.centres[i], alone.centres[i], 0);
}
END_TEST

static void
cancel_early(const FtSweptFrames *frames, gpointer cancellable)
{
  g_cancellable_cancel(cancellable);
  ft_assert_near(frames->k, 0, 4000);
}

START_TEST(a_cancelled_sweep_stops_and_says_so)
{
  g_autoptr(FtClip) clip = ft_test_counting_clip(9001, "0.1");
  g_autoptr(FtStage) stage = ft_stage_new_plain(clip);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();

  ck_assert(!ft_stage_sweep(stage, cancel_early, cancellable, cancellable));
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_sweep_matches_the_poses_of_any_rig, 0, N_RIGS);
  tcase_add_loop_test(tests, a_sweep_matches_the_poses_of_second_lifes_body, 0, N_RIGS);
  tcase_add_test(tests, a_sweep_matches_the_poses_of_a_walk);
  tcase_add_test(tests, a_long_sweep_gives_the_same_bits_on_any_number_of_cores);
  tcase_add_test(tests, a_cancelled_sweep_stops_and_says_so);
}
