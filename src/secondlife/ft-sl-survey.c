#include "ft-sl-survey.h"

#include "ft-aligned.h"
#include "ft-sl-joints.h"
#include "ft-sl-keys.h"
#include "ft-sl-left-out.h"

#include <string.h>

static const FtSkeleton *
get_skeleton(const FtSlSurvey *self)
{
  return ft_clip_get_info(self->clip)->skeleton;
}

int
ft_sl_count_steps(const FtClip *clip)
{
  return MAX(ft_clip_get_info(clip)->n_frames - 2, 0);
}

double
ft_sl_get_duration(const FtClip *clip, FtSlRoute route)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  const FtSlAnimation *kept = ft_sl_animation_of(clip);
  int n_steps = ft_sl_count_steps(clip);

  /* In single precision, which decides a clip of exactly the longest length. */
  if (route == FT_SL_VIA_BVH)
    return (float)MAX(n_steps, 1) * (float)info->frame_time;

  double rate = ft_clip_get_rate(clip);

  /* A file's own duration survives the rounding of its frame time. */
  if (kept != NULL && fabs(n_steps / rate - kept->duration) <= 3e-4 * kept->duration)
    return kept->duration;
  return MAX(n_steps, 1) / rate;
}

static double
get_frame_time(const FtClip *clip)
{
  double duration = ft_sl_get_duration(clip, FT_SL_VIA_ANIM);

  return duration > 0 ? duration / MAX(ft_sl_count_steps(clip), 1) : 1;
}

double
ft_sl_time_to_source(const FtClip *clip, double time)
{
  return ft_clip_frame_to_source(clip, 1 + time / get_frame_time(clip));
}

double
ft_sl_time_from_source(const FtClip *clip, double source_frame)
{
  return (ft_clip_frame_from_source(clip, source_frame) - 1) * get_frame_time(clip);
}

/* The one that decides what a .anim keys; else NULL. */
static const FtSlAnimation *
get_table(const FtSlSurvey *self)
{
  return self->route == FT_SL_VIA_ANIM ? ft_sl_table_of(self->clip) : NULL;
}

/* Six channels are three positions and then three rotations; any other count is three rotations. */
static gboolean
is_misread(const FtJoint *joint, int column)
{
  for (int i = 0; i < 3 && joint->n_channels == 6; i++) {
    if (joint->position_columns[i] != column++)
      return TRUE;
  }
  for (int i = 0; i < 3; i++) {
    if (i >= joint->order.n_axes || joint->rotation_columns[i] != column++)
      return TRUE;
  }
  return FALSE;
}

static void
describe_joints(FtSlSurvey *self)
{
  const FtSkeleton *skeleton = get_skeleton(self);
  gboolean via_bvh = self->route == FT_SL_VIA_BVH;
  int column = 0;

  for (int j = 0; j < self->n_joints; j++) {
    const FtJoint *source = &skeleton->joints[j];
    FtSlJoint *joint = &self->joints[j];

    joint->name = g_strndup(source->name, strcspn(source->name, " \t"));
    joint->known = ft_sl_find_joint(joint->name);
    joint->keeps_axes = ft_sl_name_keeps_axes(joint->name);
    joint->moves = ft_clip_get_info(self->clip)->n_frames == 1;
    joint->has_position = via_bvh ? source->n_channels == 6 : ft_joint_has_position(source);
    joint->is_misread = via_bvh && is_misread(source, column);
    joint->column = column;
    column += joint->has_position ? 6 : 3;
  }
  for (int j = self->n_joints - 1; j > 0; j--) {
    int parent = skeleton->joints[j].parent;

    if (parent != FT_NO_JOINT)
      self->joints[parent].depth = MAX(self->joints[parent].depth, self->joints[j].depth + 1);
  }
}

/* In metres. */
static FtTransform
read_joint(const FtSlSurvey *self, const double *row, int j)
{
  const FtClipInfo *info = ft_clip_get_info(self->clip);
  const FtJoint *source = &info->skeleton->joints[j];
  const FtSlJoint *joint = &self->joints[j];
  int n_read = joint->has_position ? 6 : 3;

  /* The uploader refuses a file that it would run off the end of, so there the labels may stand. */
  if (self->route == FT_SL_VIA_ANIM || joint->column + n_read > info->skeleton->n_columns)
    return (FtTransform){
        ft_vec3_scale(ft_row_get_position(info->skeleton, row, j), info->metres_per_unit),
        ft_row_get_rotation(info->skeleton, row, j)};

  const double *numbers = row + joint->column;
  FtVec3 inches = joint->has_position ? ft_vec3(numbers[0], numbers[1], numbers[2]) : (FtVec3){0};

  return (FtTransform){ft_vec3_scale(inches, FT_SL_METRES_PER_INCH),
                       ft_quat_from_euler(&source->order, numbers + n_read - 3)};
}

/* Only the pelvis counts from frame 0. */
static FtTransform
read_key(const FtSlSurvey *self, const double *row, int j)
{
  FtTransform local = read_joint(self, row, j);
  FtQuat unturn = ft_quat_invert(self->origin.rotation);

  if (self->joints[j].keeps_axes) {
    FtQuat q = local.rotation;

    return (FtTransform){ft_sl_to_bvh_axes(local.position.at), {q.y, q.z, q.x, q.w}};
  }
  if (j != 0)
    return local;
  return (FtTransform){ft_quat_rotate(unturn, ft_vec3_sub(local.position, self->origin.position)),
                       ft_quat_multiply(unturn, local.rotation)};
}

/* The uploader never looks at the last frame's rotation, nor at frame 2's position. */
static gboolean
has_left(const FtSlSurvey *self, const FtTransform *first, const FtTransform *now, int frame)
{
  gboolean is_first = frame == 1 || self->route == FT_SL_VIA_ANIM;
  gboolean is_last = frame == ft_clip_get_info(self->clip)->n_frames - 1;

  return ((is_first || !is_last) &&
          ft_sl_measure_turn(first->rotation, now->rotation) > FT_SL_STILL_TURN) ||
         ((is_first || frame != 2) &&
          ft_vec3_distance(first->position, now->position) > FT_SL_STILL_METRES);
}

static void
note_reach(FtSlSurvey *self, FtVec3 position, int frame)
{
  for (int axis = 0; axis < 3; axis++) {
    self->reach.at[axis] = fmax(self->reach.at[axis], fabs(position.at[axis]));
    if (fabs(position.at[axis]) <= FT_SL_MAX_METRES + 0.001)
      continue;
    if (self->first_far < 0)
      self->first_far = frame;
    self->last_far = frame;
  }
}

static void
watch_motion(FtSlSurvey *self, GCancellable *cancellable)
{
  int n_frames = ft_clip_get_info(self->clip)->n_frames;
  g_autofree double *row = ft_clip_new_row(self->clip);
  g_autofree FtTransform *first = g_new0(FtTransform, self->n_joints);

  ft_clip_read_row(self->clip, 0, row);
  for (int j = 0; j < self->n_joints; j++)
    first[j] = read_joint(self, row, j);
  self->origin = first[0];

  for (int frame = 1; frame < n_frames && !g_cancellable_is_cancelled(cancellable); frame++) {
    ft_clip_read_row(self->clip, frame, row);
    note_reach(self, read_key(self, row, 0).position, frame);
    for (int j = 0; j < self->n_joints; j++) {
      if (self->joints[j].moves)
        continue;

      FtTransform now = read_joint(self, row, j);

      self->joints[j].moves = has_left(self, &first[j], &now, frame);
    }
  }
}

static gboolean
comes_twice(const FtSlSurvey *self, int joint)
{
  for (int j = 0; j < joint; j++) {
    if (self->joints[j].is_keyed && self->joints[j].known == self->joints[joint].known &&
        self->joints[j].known != FT_NO_JOINT)
      return TRUE;
  }
  return FALSE;
}

static void
choose_keyed(FtSlSurvey *self)
{
  const FtSlAnimation *table = get_table(self);

  for (int j = 0; j < self->n_joints; j++) {
    FtSlJoint *joint = &self->joints[j];

    joint->is_keyed = table != NULL ? ft_sl_animation_find_track(table, joint->name) != NULL
                                    : joint->moves && joint->known != FT_NO_JOINT;
    joint->is_keyed &= !comes_twice(self, j);
    self->n_keyed += joint->is_keyed;
  }
  if (table != NULL)
    self->n_keyed = (int)table->tracks->len;
}

FtSlSurvey *
ft_sl_survey_new(FtClip *clip, FtSlRoute route, GCancellable *cancellable, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autoptr(FtSlSurvey) self = g_new0(FtSlSurvey, 1);

  self->clip = ft_clip_new_aligned(clip);
  self->route = route;
  self->n_joints = info->skeleton->n_joints;
  self->joints = g_new0(FtSlJoint, self->n_joints);
  self->duration = ft_sl_get_duration(clip, route);
  self->frame_time = self->duration / MAX(ft_sl_count_steps(clip), 1);
  self->first_far = self->last_far = -1;
  describe_joints(self);
  if (info->n_frames > 0)
    watch_motion(self, cancellable);
  choose_keyed(self);
  return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL : g_steal_pointer(&self);
}

void
ft_sl_survey_free(FtSlSurvey *self)
{
  for (int j = 0; j < self->n_joints; j++)
    g_free(self->joints[j].name);
  g_free(self->joints);
  ft_clip_unref(self->clip);
  g_free(self);
}

FtSlAnimation *
ft_sl_survey_list_tracks(const FtSlSurvey *self)
{
  const FtSlAnimation *kept = ft_sl_animation_of(self->clip), *table = get_table(self);
  FtSlAnimation *animation =
      kept != NULL ? ft_sl_animation_new_like(kept) : ft_sl_animation_new(self->duration);

  animation->duration = self->duration;
  if (self->route == FT_SL_VIA_BVH)
    g_array_set_size(animation->constraints, 0);
  for (guint i = 0; table != NULL && i < table->tracks->len; i++) {
    const FtSlTrack *track = ft_sl_animation_get_track(table, i);

    ft_sl_animation_add_track(animation, track->name, track->priority);
  }
  for (int j = 0; table == NULL && j < self->n_joints; j++) {
    if (self->joints[j].is_keyed)
      ft_sl_animation_add_track(animation, self->joints[j].name, animation->priority);
  }
  return animation;
}

/* For each track, the joint that it is read from; FT_NO_JOINT for one that is held at rest. */
static int *
find_joints(const FtSlSurvey *self, const FtSlAnimation *animation)
{
  int *joints = g_new0(int, animation->tracks->len + 1);

  for (guint i = 0; i < animation->tracks->len; i++)
    joints[i] = FT_NO_JOINT;
  for (int j = 0; j < self->n_joints; j++) {
    if (self->joints[j].is_keyed)
      joints[ft_sl_animation_find_track(animation, self->joints[j].name) -
             ft_sl_animation_get_track(animation, 0)] = j;
  }
  return joints;
}

FtSlAnimation *
ft_sl_survey_read_keys(const FtSlSurvey *self)
{
  FtSlAnimation *animation = ft_sl_survey_list_tracks(self);
  const FtSlAnimation *table = get_table(self);
  int n_frames = ft_clip_get_info(self->clip)->n_frames;
  int first = n_frames > 1 ? 1 : 0;
  g_autofree double *row = ft_clip_new_row(self->clip);
  g_autofree int *joints = find_joints(self, animation);

  for (int frame = first; frame < n_frames; frame++) {
    double time = (frame - first) * self->frame_time;

    ft_clip_read_row(self->clip, frame, row);
    for (guint i = 0; i < animation->tracks->len; i++) {
      FtSlTrack *track = ft_sl_animation_get_track(animation, i);
      const FtSlTrack *listed = table != NULL ? ft_sl_animation_get_track(table, i) : NULL;
      FtTransform pose = joints[i] != FT_NO_JOINT ? read_key(self, row, joints[i])
                                                  : (FtTransform){.rotation = FT_QUAT_IDENTITY};

      if (listed == NULL || ft_sl_track_has(listed, FT_SL_ROTATIONS))
        g_array_append_vals(track->keys[FT_SL_ROTATIONS],
                            &(FtSlKey){time, .rotation = pose.rotation}, 1);
      if (listed != NULL ? ft_sl_track_has(listed, FT_SL_POSITIONS)
                         : self->joints[joints[i]].has_position)
        g_array_append_vals(track->keys[FT_SL_POSITIONS],
                            &(FtSlKey){time, .position = pose.position}, 1);
    }
  }
  return animation;
}
