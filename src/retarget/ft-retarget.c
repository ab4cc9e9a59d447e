#include "ft-retarget.h"

#include "ft-error.h"
#include "ft-memory.h"
#include "ft-reference.h"
#include "ft-retarget-parts.h"
#include "ft-shift.h"
#include "ft-sl-body.h"
#include "ft-touch.h"

#include <glib/gi18n.h>
#include <string.h>

static void
rig_clear(Rig *self)
{
  g_clear_pointer(&self->roles, ft_roles_unref);
  g_clear_pointer(&self->stage, ft_stage_unref);
  g_clear_pointer(&self->calibration, ft_calibration_free);
  g_free(self->local);
  g_free(self->pose);
}

static void
retarget_clear(Retarget *self)
{
  rig_clear(&self->source);
  rig_clear(&self->target);
  g_free(self->links);
  ft_foot_clear(&self->feet[FT_LEFT]);
  ft_foot_clear(&self->feet[FT_RIGHT]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Retarget, retarget_clear)

static gboolean
rig_init(Rig *self, FtClip *clip, const FtJointMap *map, FtMapEnd end, GError **error)
{
  self->info = ft_clip_get_info(clip);
  self->stage = ft_stage_new_plain(clip);
  self->local = ft_stage_new_pose(self->stage);
  self->pose = ft_stage_new_pose(self->stage);
  ft_clip_read_local(clip, 0, self->local);
  ft_stage_read_pose(self->stage, 0, self->pose);
  self->roles = ft_joint_map_apply(map, end, clip, error);
  return self->roles != NULL;
}

static gboolean
link_joints(Retarget *self, FtClip *whole, GError **error)
{
  Rig *source = &self->source;
  Rig *target = &self->target;
  FtLinkEnd from = {source->info->skeleton, source->roles, source->local};
  FtLinkEnd to = {target->info->skeleton, target->roles, target->local};
  /* One file may state the bones that are only guessed in the other. Only a map is a difference. */
  gboolean is_mapped = !ft_roles_have_same_bones(source->roles, source->info->roles) ||
                       !ft_roles_have_same_bones(target->roles, target->info->roles);

  self->links = ft_joint_links_for_same_rig(
      &from, is_mapped ? &to : &(FtLinkEnd){to.skeleton, from.roles, to.local});
  if (self->links != NULL)
    return TRUE;

  source->calibration = ft_calibration_new(whole, source->roles);
  target->calibration = ft_calibration_new(target->stage->clip, target->roles);
  if (source->calibration == NULL || target->calibration == NULL) {
    g_set_error_literal(
        error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
        source->calibration == NULL
            ? _("cannot retarget: the clip needs hips, and two legs or two arms; a map can name "
                "their joints")
            : _("cannot retarget: the target needs hips, and two legs or two arms; a map can name "
                "their joints"));
    return FALSE;
  }
  self->links = ft_joint_links_by_bones(&from, &to, target->calibration->trunk);
  self->turn =
      ft_quat_multiply(target->calibration->facing, ft_quat_invert(source->calibration->facing));
  return TRUE;
}

/* Of both legs or both arms; 0 if the rig lacks them. */
static double
measure_limbs(const Rig *rig, FtBone upper)
{
  double length = 0;

  for (int i = 0; i < 4 && ft_roles_have_pair(rig->roles, upper, upper + 2); i++)
    length += ft_vec3_length(get_bone(rig, ft_bone_on_side(upper + i % 2, i / 2)));
  return length;
}

static double
find_scale(const Retarget *self)
{
  static const FtBone limbs[] = {FT_BONE_THIGH, FT_BONE_UPPER_ARM};

  for (size_t i = 0; i < G_N_ELEMENTS(limbs); i++) {
    double from = measure_limbs(&self->source, limbs[i]);
    double to = measure_limbs(&self->target, limbs[i]);

    if (from > 0 && to > 0)
      return to / from;
  }
  return ft_stage_get_height(self->target.stage) / ft_stage_get_height(self->source.stage);
}

/* Between two clips of one rig, bones that stretch go on stretching. */
static void
copy_stretch(const Retarget *self, int frame, FtTransform *local, double *row)
{
  const FtClipInfo *from = self->source.info;
  const FtClipInfo *to = self->target.info;
  double scale = self->scale * from->metres_per_unit / to->metres_per_unit;

  ft_clip_read_local(self->source.stage->clip, frame, local);
  for (int j = 0; j < to->skeleton->n_joints; j++) {
    if (ft_joint_has_position(&from->skeleton->joints[j]))
      ft_row_set_position(
          to->skeleton, row, j,
          ft_vec3_add_scaled(to->skeleton->joints[j].offset,
                             ft_vec3_sub(local[j].position, from->skeleton->joints[j].offset),
                             scale));
  }
}

static FtVec3
get_centre(const Rig *rig, gboolean between_thighs)
{
  return between_thighs ? ft_roles_get_middle(rig->roles, FT_BONE_THIGH, rig->pose)
                        : rig->pose[rig->info->roles->hips].position;
}

/* How far the target's pose must move: along the source's path, and as far off the floor, both
 * scaled. Going by the floor allows for different feet, ankles and shares of thigh and shin. */
static FtVec3
find_shift(const Retarget *self, double source_clearance, double target_clearance)
{
  const Rig *source = &self->source;
  const Rig *target = &self->target;
  gboolean have_legs = ft_roles_have_legs(source->roles) && ft_roles_have_legs(target->roles);
  FtVec3 wanted = ft_quat_rotate(self->turn, get_centre(source, have_legs));
  FtVec3 shift = ft_vec3_sub(ft_vec3_scale(wanted, self->scale), get_centre(target, have_legs));
  double rise = self->scale * (source_clearance - self->floor) - target_clearance;

  if (have_legs && isfinite(rise) && !self->is_own_rig)
    shift.y = rise;
  return shift;
}

static void
join_hands(Retarget *self, double *row)
{
  const Rig *source = &self->source, *target = &self->target;
  FtPosedRig from = {source->roles, source->calibration, source->pose};
  FtPosedRig to = {target->roles, target->calibration, target->pose};

  if (self->joins_hands && from.calibration != NULL &&
      ft_touch_hands(&from, &to, self->turn, target->info->skeleton, row))
    ft_retarget_turn_joints(self, row, FALSE);
}

static gboolean
fill_rows(Retarget *self, int first, gboolean starts_on_spot, double *rows,
          GCancellable *cancellable, GError **error)
{
  Rig *target = &self->target;
  const FtSkeleton *skeleton = target->info->skeleton;
  g_autofree double *rest = ft_clip_new_row_for_pose(
      target->stage->clip, target->calibration != NULL ? target->calibration->rest : target->local);
  gsize row_size = skeleton->n_columns * sizeof *rest;
  g_autofree double *row = g_memdup2(rest, MAX(row_size, sizeof *rest));
  FtVec3 start = ft_vec3(0, 0, 0);

  for (int frame = first; frame < self->source.info->n_frames; frame++) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return FALSE;
    if (target->calibration == NULL)
      copy_stretch(self, frame, self->source.local, row);
    ft_stage_read_pose(self->source.stage, frame, self->source.pose);
    if (frame == first && starts_on_spot && self->source.calibration != NULL)
      self->turn = ft_retarget_find_turn_to_front(&self->source);
    /* The row still holds the last frame's angles, so the curves have no jumps. */
    ft_retarget_turn_joints(self, row, TRUE);

    double *stored = memcpy(rows + (gsize)(frame - first) * skeleton->n_columns, row, row_size);

    join_hands(self, stored);

    double clearance = ft_stage_get_clearance(self->source.stage, self->source.pose);
    FtVec3 shift = find_shift(self, clearance, ft_retarget_clear_floor(self, clearance, stored));

    if (frame == first && starts_on_spot)
      start = ft_vec3_flatten(ft_vec3_add(get_centre(target, FALSE), shift), ft_vec3(0, 1, 0));
    ft_row_shift_body(target->info, stored,
                      ft_stage_shift_to_clip(target->stage, ft_vec3_sub(shift, start)));
    ft_row_round_changes(skeleton, stored, rest);
  }
  return TRUE;
}

/* The clip's timing on the target's rig. */
static FtClipInfo
describe_result(const FtClipInfo *clip, const FtClipInfo *target, gboolean drops_reference)
{
  FtClipInfo info = *clip;

  info.skeleton = target->skeleton;
  info.skin = target->skin;
  info.metres_per_unit = target->metres_per_unit;
  info.up = target->up;
  info.roles = target->roles;
  info.made_for *= target->skeleton_size / clip->skeleton_size;
  info.skeleton_size = target->skeleton_size;
  info.second_life = NULL;
  memcpy(info.soles, target->soles, sizeof info.soles);
  info.n_frames -= drops_reference;
  info.has_reference &= !drops_reference;
  return info;
}

FtClip *
ft_retarget(FtClip *clip, FtClip *target, const FtRetargetOptions *options,
            GCancellable *cancellable, GError **error)
{
  FtRetargetOptions chosen = options != NULL ? *options : (FtRetargetOptions){0};
  g_auto(Retarget) self = {.turn = FT_QUAT_IDENTITY, .joins_hands = chosen.joins_hands};
  FtClip *whole = chosen.whole != NULL ? chosen.whole : clip;

  if (!rig_init(&self.source, clip, chosen.map, FT_MAP_SOURCE, error) ||
      !rig_init(&self.target, target, chosen.map, FT_MAP_TARGET, error) ||
      !link_joints(&self, whole, error))
    return NULL;

  int first = self.target.calibration != NULL ? ft_clip_get_first_motion_frame(clip) : 0;
  FtClipInfo info = describe_result(self.source.info, self.target.info, first > 0);

  if ((double)info.n_frames * info.skeleton->n_columns > FT_MAX_VALUES) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT,
                        _("on that skeleton the result has more values than the limit of 300 "
                          "million"));
    return NULL;
  }
  self.scale = find_scale(&self);
  /* In a Second Life clip, the floor is wherever the reference frame stands. */
  if (first > 0 && ft_body_for_clip(clip)->counts_from_frame_0)
    self.floor = ft_stage_get_clearance(self.source.stage, self.source.pose);
  ft_retarget_study_feet(&self, whole);

  g_autofree double *rows =
      ft_allocate((gsize)info.n_frames * info.skeleton->n_columns, sizeof *rows, error);

  if (rows == NULL || !fill_rows(&self, first, chosen.starts_on_spot, rows, cancellable, error))
    return NULL;
  if (chosen.turn != NULL)
    *chosen.turn = 2 * atan2(self.turn.y, self.turn.w);

  g_autoptr(FtClip) motion = ft_clip_new_stored(&info, g_steal_pointer(&rows));

  const FtBody *body = chosen.body != NULL && chosen.body->counts_from_frame_0
                           ? chosen.body
                           : ft_body_for_clip(target);

  /* Such a body would take the lean of the first motion frame out of the whole clip. */
  if (first > 0 || (body->counts_from_frame_0 && !info.has_reference && info.n_frames > 0))
    return ft_add_reference(motion, target, body);
  return g_steal_pointer(&motion);
}
