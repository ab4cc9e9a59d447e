#include "ft-sl-left-out.h"

#include "ft-sl-joints.h"
#include "ft-sl-keys.h"

#include <string.h>

#define NUDGE_DEGREES 0.1
#define NUDGE_METRES (0.002 * 0.0254)
/* Exporters round the skeleton's offsets to about this. */
#define SAME_OFFSET_METRES 0.0015

#define N_SAMPLES 64
/* How far the hips of an overlay may dip or rise, on a full-size avatar, and lean. */
#define STANDING_METRES 0.25
#define STANDING_COSINE 0.7
/* Hips that never come this near to where they stand are setting a height, not making a gesture. */
#define RETURN_METRES 0.02

/* The turn and the shift from frame 0 that count as moving. A curve that a file leaves out must
 * get past the nudge that its joint was given on opening. */
static const double usual_least[] = {FT_SL_STILL_TURN, FT_SL_STILL_METRES};
static const double nudged_least[] = {4 * FT_SL_STILL_TURN, 2 * NUDGE_METRES};

static int
get_column(const FtJoint *joint, FtSlCurve curve, int i)
{
  if (curve == FT_SL_POSITIONS)
    return joint->position_columns[i];
  return i < joint->order.n_axes ? joint->rotation_columns[i] : FT_NO_COLUMN;
}

static gboolean
differs(const FtClipInfo *info, int j, FtSlCurve curve, const double *a, const double *b,
        const double *least)
{
  const FtSkeleton *skeleton = info->skeleton;
  gboolean is_same = TRUE;

  for (int i = 0; i < 3; i++) {
    int column = get_column(&skeleton->joints[j], curve, i);

    is_same &= column == FT_NO_COLUMN || a[column] == b[column];
  }
  if (is_same)
    return FALSE;
  if (curve == FT_SL_ROTATIONS)
    return ft_sl_measure_turn(ft_row_get_rotation(skeleton, a, j),
                              ft_row_get_rotation(skeleton, b, j)) > least[curve];
  return ft_vec3_distance(ft_row_get_position(skeleton, a, j),
                          ft_row_get_position(skeleton, b, j)) *
             info->metres_per_unit >
         least[curve];
}

/* One joint that is being watched. */
typedef struct {
  const double *least;
  gboolean has_offset;
  FtVec3 offset; /* The skeleton's, as the clip would spell it. */
} Watch;

static Watch
plan_watch(const FtClip *clip, int j)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  const FtSlAnimation *kept = ft_sl_animation_of(clip);
  const FtJoint *given = &info->skeleton->joints[j];
  int joint = ft_sl_find_joint(given->name);
  Watch self = {kept != NULL && ft_sl_animation_find_track(kept, given->name) != NULL ? nudged_least
                                                                                      : usual_least,
                joint > FT_SL_PELVIS && ft_joint_has_position(given)};

  if (self.has_offset)
    self.offset =
        ft_vec3_scale(ft_sl_joint_get_offset(joint), info->made_for / info->metres_per_unit);
  if (self.has_offset && ft_sl_name_keeps_axes(given->name))
    self.offset = ft_sl_from_bvh_axes(self.offset);
  return self;
}

/* Returns whether another row could still show more. */
static gboolean
note_row(const FtClipInfo *info, const Watch *watches, const double *first, const double *row,
         FtSlMotion *motion)
{
  gboolean is_open = FALSE;

  for (int j = 0; j < info->skeleton->n_joints; j++) {
    const FtJoint *joint = &info->skeleton->joints[j];
    gboolean can_move[] = {joint->order.n_axes > 0, ft_joint_has_position(joint)};

    for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++) {
      gboolean *moves = &motion[j].moves[curve];

      *moves =
          *moves || info->n_frames == 1 || differs(info, j, curve, first, row, watches[j].least);
      is_open |= can_move[curve] && !*moves;
    }
    if (watches[j].has_offset && !motion[j].stretches) {
      motion[j].stretches =
          ft_vec3_distance(ft_row_get_position(info->skeleton, row, j), watches[j].offset) *
              info->metres_per_unit >
          SAME_OFFSET_METRES * info->made_for;
      is_open |= !motion[j].stretches;
    }
  }
  return is_open;
}

FtSlMotion *
ft_sl_find_motion(const FtClip *clip, int most_frames, gboolean *is_sure, GCancellable *cancellable)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  int n_joints = info->skeleton->n_joints;
  FtSlMotion *motion = g_new0(FtSlMotion, n_joints);
  g_autofree Watch *watches = g_new0(Watch, n_joints);
  g_autofree double *first = ft_clip_new_row(clip);
  g_autofree double *row = ft_clip_new_row(clip);
  int start = info->n_frames > 1, n_played = info->n_frames - start;
  int n_looks = MIN(n_played, most_frames);
  gboolean is_open = n_played > 0;

  for (int j = 0; j < n_joints; j++)
    watches[j] = plan_watch(clip, j);
  if (is_open)
    ft_clip_read_row(clip, 0, first);
  for (gint64 i = 0; i < n_looks && is_open && !g_cancellable_is_cancelled(cancellable); i++) {
    ft_clip_read_pose_row(clip, start + (int)(i * n_played / n_looks), row);
    is_open = note_row(info, watches, first, row, motion);
  }
  if (is_sure != NULL)
    *is_sure = !is_open || n_looks == n_played;
  return motion;
}

const FtSlAnimation *
ft_sl_table_of(const FtClip *clip)
{
  const FtSlAnimation *animation = ft_sl_animation_of(clip);

  return animation != NULL && animation->is_table ? animation : NULL;
}

typedef struct {
  double *first;
  FtSlRestraints joints[];
} Restrainer;

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Restrainer *self = data;
  const FtClipInfo *info = ft_clip_get_info(base);

  ft_clip_read_row(base, frame, row);
  for (int j = 0; j < info->skeleton->n_joints; j++) {
    for (FtSlCurve curve = 0; curve < FT_SL_N_CURVES; curve++) {
      FtSlRestraint restraint = self->joints[j].curves[curve];

      if (restraint == FT_SL_AS_IT_IS ||
          (restraint == FT_SL_STILL && !differs(info, j, curve, self->first, row, usual_least)))
        continue;
      for (int i = 0; i < 3; i++) {
        int column = get_column(&info->skeleton->joints[j], curve, i);

        if (column != FT_NO_COLUMN)
          row[column] = self->first[column];
      }
    }
  }
}

static void
free_restrainer(gpointer data)
{
  Restrainer *self = data;

  g_free(self->first);
  g_free(self);
}

FtClip *
ft_sl_restrain(FtClip *clip, const FtSlRestraints *restraints)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  gsize size = info->skeleton->n_joints * sizeof *restraints;
  g_autofree FtSlRestraints *none = g_malloc0(size);

  if (info->n_frames == 0 || memcmp(restraints, none, size) == 0)
    return ft_clip_ref(clip);

  Restrainer *self = g_malloc(sizeof *self + size);

  memcpy(self->joints, restraints, size);
  self->first = ft_clip_new_row(clip);
  ft_clip_read_row(clip, 0, self->first);
  for (int j = 1; j < info->skeleton->n_joints; j++) {
    const FtJoint *joint = &info->skeleton->joints[j];

    for (int i = 0;
         i < joint->order.n_axes && restraints[j].curves[FT_SL_ROTATIONS] == FT_SL_AT_REST; i++)
      self->first[joint->rotation_columns[i]] = 0;
  }
  return ft_clip_new_view_full(clip, info, read_row, self, free_restrainer);
}

void
ft_sl_nudge(const FtClipInfo *info, int joint, double *first_row)
{
  const FtJoint *given = &info->skeleton->joints[joint];
  int height = given->position_columns[FT_Y];

  if (joint == 0 && height != FT_NO_COLUMN)
    first_row[height] = ft_round_length(first_row[height] + NUDGE_METRES / info->metres_per_unit);
  else if (given->order.n_axes > 0)
    first_row[given->rotation_columns[0]] =
        ft_round_angle(first_row[given->rotation_columns[0]] + NUDGE_DEGREES);
}

gboolean
ft_sl_leaves_height(const FtClip *clip)
{
  const FtSlAnimation *table = ft_sl_table_of(clip);

  return table != NULL && !ft_sl_animation_keys(table, FT_SL_PELVIS, FT_SL_POSITIONS);
}

gboolean
ft_sl_leaves_legs(const FtClip *clip)
{
  const FtSlAnimation *table = ft_sl_table_of(clip);
  const FtRoles *roles = ft_clip_get_info(ft_sl_get_rig())->roles;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT && table != NULL; side++) {
    FtLimb leg = ft_roles_get_leg(roles, side);

    if (ft_sl_animation_keys(table, leg.upper, FT_SL_ROTATIONS) ||
        ft_sl_animation_keys(table, leg.middle, FT_SL_ROTATIONS))
      return FALSE;
  }
  return table != NULL;
}

gboolean
ft_sl_is_overlay(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  const FtSlAnimation *table = ft_sl_table_of(clip);

  if (!ft_sl_leaves_legs(clip) ||
      table->tracks->len == (ft_sl_animation_find_track(table, "mPelvis") != NULL))
    return FALSE;

  g_autofree double *row = ft_clip_new_row(clip);
  FtVec3 up = ft_up_get_vector(info->up);

  ft_clip_read_row(clip, 0, row);

  FtTransform standing = ft_row_get_world(info->skeleton, row, 0);
  double nearest = INFINITY;

  for (int i = 0; i < N_SAMPLES; i++) {
    ft_clip_read_pose_row(clip, ft_clip_get_sample_frame(clip, i, N_SAMPLES), row);

    FtTransform hips = ft_transform_relate(&standing, ft_row_get_world(info->skeleton, row, 0));
    double rise = fabs(ft_vec3_dot(hips.position, up)) * info->metres_per_unit / info->made_for;

    nearest = fmin(nearest, rise);
    if (rise > STANDING_METRES ||
        ft_vec3_dot(ft_quat_rotate(hips.rotation, up), up) < STANDING_COSINE)
      return FALSE;
  }
  return nearest < RETURN_METRES;
}
