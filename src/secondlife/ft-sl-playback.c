#include "ft-sl-playback.h"

#include "ft-detect.h"
#include "ft-sl-joints.h"
#include "ft-sl-keys.h"
#include "ft-sl-left-out.h"

#include <string.h>

/* Some of Second Life's bones as a skeleton in inches, and the track that moves each joint. */
typedef struct {
  FtSkeleton *skeleton;
  GPtrArray *tracks; /* NULL where a joint has none. */
} Rig;

static void
clear_rig(Rig *rig)
{
  ft_skeleton_unref(rig->skeleton);
  g_ptr_array_unref(rig->tracks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rig, clear_rig)

static FtVec3
to_inches(FtVec3 metres)
{
  for (int axis = 0; axis < 3; axis++)
    metres.at[axis] = ft_round_length(metres.at[axis] / FT_METRES_PER_INCH);
  return metres;
}

/* A whole body, and whatever else is keyed. A position key counts from the bone's true parent. */
static void
choose_bones(const FtSlAnimation *animation, gboolean *chosen)
{
  for (int bone = 0; bone < FT_SL_N_BONES; bone++) {
    const FtSlBone *known = &ft_sl_bones[bone];
    const FtSlTrack *track = ft_sl_animation_find_track(animation, known->name);

    chosen[bone] |= track != NULL || known->alias != NULL ||
                    g_str_has_prefix(known->name, "mFoot") || g_str_has_prefix(known->name, "mToe");
    if (bone > 0 && ft_sl_track_has(track, FT_SL_POSITIONS))
      chosen[known->parent] = TRUE;
  }
}

static int
add_joint(Rig *rig, const char *name, int parent, FtVec3 metres, const FtSlTrack *track)
{
  static const FtAxis order[] = {FT_Z, FT_X, FT_Y};
  int joint = ft_skeleton_add_joint(rig->skeleton, name, parent, to_inches(metres));

  if (joint == 0 || ft_sl_track_has(track, FT_SL_POSITIONS))
    ft_skeleton_add_axes(rig->skeleton, FT_POSITION, FT_X);
  for (int i = 0; i < 3; i++)
    ft_skeleton_add_channel(rig->skeleton, (FtChannel){FT_ROTATION, order[i]});
  g_ptr_array_add(rig->tracks, (gpointer)track);
  return joint;
}

/* Adds the chosen bones from `bone` down. `offset` is its place in the frame of `parent`. */
static void
add_branch(Rig *rig, const FtSlAnimation *animation, const gboolean *chosen, int bone, int parent,
           FtVec3 offset)
{
  const FtSlBone *known = &ft_sl_bones[bone];

  if (chosen[bone]) {
    parent = add_joint(rig, known->name, parent, offset,
                       ft_sl_animation_find_track(animation, known->name));
    offset = ft_vec3(0, 0, 0);
  }
  for (int child = bone + 1; child < FT_SL_N_BONES; child++) {
    if (ft_sl_bones[child].parent == bone)
      add_branch(rig, animation, chosen, child, parent,
                 ft_vec3_add(offset, ft_sl_to_bvh_axes(ft_sl_bones[child].position)));
  }
  if (chosen[bone] && parent == rig->skeleton->n_joints - 1)
    ft_skeleton_add_tip(rig->skeleton, parent, to_inches(ft_sl_to_bvh_axes(known->end)));
}

static Rig
make_rig(const FtSlAnimation *animation, const gboolean *chosen)
{
  Rig rig = {ft_skeleton_new(), g_ptr_array_new()};

  add_branch(&rig, animation, chosen, 0, FT_NO_JOINT, ft_vec3(0, FT_SL_PELVIS_METRES, 0));
  return rig;
}

/* Collision volumes and attachment points have no place in our skeleton, but must be saved again.
 * The BVH uploader would stop at a space in a name. */
static void
add_other_joints(Rig *rig, const FtSlAnimation *animation)
{
  for (guint i = 0; i < animation->tracks->len; i++) {
    const FtSlTrack *track = ft_sl_animation_get_track(animation, i);
    g_autofree char *joined = g_strdelimit(g_strdup(track->name), " ", '_');
    /* "L HAND" must not pass for the volume L_HAND. */
    const char *name = ft_sl_find_joint(joined) == track->joint ? joined : track->name;

    if (ft_sl_find_bone(track->name) == FT_NO_JOINT &&
        ft_sl_animation_find_track(animation, track->name) == track)
      ft_skeleton_add_tip(rig->skeleton, add_joint(rig, name, 0, ft_vec3(0, 0, 0), track),
                          ft_vec3(0, 0, 0));
  }
}

static void
keep_axes(const FtSkeleton *skeleton, const gboolean *keeps_axes, FtTransform *pose)
{
  for (int j = 0; j < skeleton->n_joints; j++) {
    FtQuat q = pose[j].rotation;

    if (keeps_axes[j])
      pose[j] = (FtTransform){ft_sl_from_bvh_axes(pose[j].position), {q.z, q.x, q.y, q.w}};
  }
}

/* A local pose in inches. */
static void
pose_rig(const Rig *rig, double time, double avatar_size, FtTransform *pose)
{
  for (int j = 0; j < rig->skeleton->n_joints; j++) {
    const FtSlTrack *track = rig->tracks->pdata[j];

    pose[j] = (FtTransform){ft_vec3_scale(rig->skeleton->joints[j].offset, avatar_size),
                            FT_QUAT_IDENTITY};
    if (track != NULL)
      pose[j].rotation =
          ft_sl_keys_sample(track->keys[FT_SL_ROTATIONS], FT_SL_ROTATIONS, time).rotation;
    if (ft_sl_track_has(track, FT_SL_POSITIONS))
      pose[j].position = ft_vec3_add_scaled(
          j == 0 ? pose[j].position : ft_vec3(0, 0, 0),
          ft_sl_keys_sample(track->keys[FT_SL_POSITIONS], FT_SL_POSITIONS, time).position,
          1 / FT_METRES_PER_INCH);
  }
}

/* `row` holds the frame before, so that the angles run on from it. */
static void
write_row(const FtSkeleton *skeleton, const FtTransform *pose, double *row)
{
  g_autofree double *before = g_memdup2(row, skeleton->n_columns * sizeof *row);

  for (int j = 0; j < skeleton->n_joints; j++) {
    const FtJoint *joint = &skeleton->joints[j];

    ft_row_set_rotation(skeleton, row, j, pose[j].rotation);
    for (int axis = 0; axis < 3 && ft_joint_has_position(joint); axis++)
      row[joint->position_columns[axis]] = pose[j].position.at[axis];
  }
  ft_row_round_changes(skeleton, row, before);
}

/* Saved as BVH, a joint that is keyed at rest would be left out for matching frame 0. */
static void
nudge_still_joints(const Rig *rig, const FtClipInfo *info, double *rows)
{
  const FtSkeleton *skeleton = rig->skeleton;

  for (int j = 0; j < skeleton->n_joints; j++) {
    gboolean is_still = rig->tracks->pdata[j] != NULL;

    for (int frame = 1; frame < MAX(info->n_frames - 1, 2) && is_still; frame++) {
      const double *row = rows + (gsize)frame * skeleton->n_columns;

      is_still =
          ft_sl_measure_turn(ft_row_get_rotation(skeleton, row, j), FT_QUAT_IDENTITY) <
              1.1 * FT_SL_STILL_TURN &&
          ft_vec3_distance(ft_row_get_position(skeleton, row, j), skeleton->joints[j].offset) *
                  FT_METRES_PER_INCH <
              2 * FT_SL_STILL_METRES;
    }
    if (is_still)
      ft_sl_nudge(info, j, rows);
  }
}

FtClip *
ft_sl_animation_sample(const FtSlAnimation *animation, int n_steps, double frame_time)
{
  gboolean chosen[FT_SL_N_BONES] = {FALSE};

  choose_bones(animation, chosen);

  g_auto(Rig) rig = make_rig(animation, chosen);

  add_other_joints(&rig, animation);

  FtClipInfo info = {rig.skeleton, n_steps + 2, frame_time, .metres_per_unit = FT_METRES_PER_INCH};
  gsize n_columns = rig.skeleton->n_columns;
  double *rows = g_new0(double, info.n_frames *n_columns);
  g_autofree FtTransform *pose = g_new(FtTransform, rig.skeleton->n_joints);
  g_autofree gboolean *keeps_axes = g_new0(gboolean, rig.skeleton->n_joints);

  for (int j = 0; j < rig.skeleton->n_joints; j++)
    keeps_axes[j] = ft_sl_name_keeps_axes(rig.skeleton->joints[j].name);
  ft_pose_from_row(rig.skeleton, NULL, pose);
  write_row(rig.skeleton, pose, rows);
  for (int step = 0; step <= n_steps; step++) {
    double *row = rows + (step + 1) * n_columns;

    memcpy(row, row - n_columns, n_columns * sizeof *row);
    pose_rig(&rig, animation->duration * step / MAX(n_steps, 1), 1, pose);
    keep_axes(rig.skeleton, keeps_axes, pose);
    write_row(rig.skeleton, pose, row);
  }
  nudge_still_joints(&rig, &info, rows);
  return ft_clip_new_stored(&info, rows);
}

static void
compare_poses(const FtSkeleton *skeleton, FtTransform *a, FtTransform *b, double time,
              FtSlDifference *worst)
{
  for (int j = 0; j < skeleton->n_joints; j++) {
    double degrees = ft_quat_angle_between(a[j].rotation, b[j].rotation) / FT_RADIANS_PER_DEGREE;

    worst->degrees = fmax(worst->degrees, degrees);
  }
  ft_pose_to_world(skeleton, a);
  ft_pose_to_world(skeleton, b);
  for (int j = 0; j < skeleton->n_joints; j++) {
    double mm = 1000 * FT_METRES_PER_INCH * ft_vec3_distance(a[j].position, b[j].position);

    /* Of times that are equally bad but for rounding, the first counts. */
    if (mm > worst->mm + 1e-6) {
      worst->mm = mm;
      worst->time = time;
    }
  }
}

FtSlDifference
ft_sl_animation_compare(const FtSlAnimation *wanted, const FtSlAnimation *played, int n_steps,
                        double avatar_size)
{
  gboolean chosen[FT_SL_N_BONES] = {FALSE};
  FtTransform poses[2][FT_SL_N_BONES];
  FtSlDifference worst = {0};

  choose_bones(wanted, chosen);
  choose_bones(played, chosen);

  g_auto(Rig) wanted_rig = make_rig(wanted, chosen);
  g_auto(Rig) played_rig = make_rig(played, chosen);

  for (int step = 0; step <= n_steps; step++) {
    double time = wanted->duration * step / MAX(n_steps, 1);

    pose_rig(&wanted_rig, time, avatar_size, poses[0]);
    pose_rig(&played_rig, time, avatar_size, poses[1]);
    compare_poses(wanted_rig.skeleton, poses[0], poses[1], time, &worst);
  }
  return worst;
}
