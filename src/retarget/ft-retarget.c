/* Each joint of the target turns away from the shared T-pose as its counterpart does. The work is
 * done on the stage, where both rigs are in metres with Y up. */
#include "ft-retarget.h"

#include "ft-calibration.h"
#include "ft-curve.h"
#include "ft-error.h"
#include "ft-joint-links.h"
#include "ft-memory.h"
#include "ft-reference.h"
#include "ft-shift.h"
#include "ft-sl-body.h"
#include "ft-touch.h"

#include <glib/gi18n.h>
#include <string.h>

#define N_FLOOR_SAMPLES 48
#define SAME_LENGTH 0.002

typedef struct {
  const FtClipInfo *info;
  FtRoles *roles; /* As the map has them. */
  FtStage *stage;
  FtCalibration *calibration; /* NULL between two clips of one rig. */
  FtTransform *local;         /* In frame 0. */
  FtTransform *pose;          /* On the stage, in the frame at hand. */
} Rig;

typedef struct {
  Rig source, target;
  FtJointLink *links;
  FtQuat turn;  /* About Y, from the source's stage to the target's. */
  double scale; /* Of distances on the stage. */
  double floor; /* The source's. */
  gboolean joins_hands;
  gboolean is_own_rig; /* The clip was made for this very character, and stands on its soles. */
  FtFoot feet[2];      /* The target's, if it has a skin. */
  double tread;        /* The height that the source mostly stands at, over its floor. */
} Retarget;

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

static FtVec3
get_bone(const Rig *rig, FtBone bone)
{
  return ft_vec3_sub(rig->pose[rig->roles->joints[bone + 1]].position,
                     rig->pose[rig->roles->joints[bone]].position);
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

/* How far a joint of the source has turned from the T-pose. */
static FtQuat
get_turn(const Rig *source, int joint)
{
  FtQuat rotation = source->pose[joint].rotation;

  return source->calibration != NULL
             ? ft_quat_multiply(rotation, ft_quat_invert(source->calibration->t_pose[joint]))
             : rotation;
}

/* The quarter turns that bring the source's pose to face +Z. A fighter's hips stand well to one
 * side, so chest and head have a say, and anything within 60° counts as forwards already. */
static FtQuat
find_turn_to_front(const Rig *source)
{
  FtVec3 left = ft_vec3(0, 0, 0);

  for (FtBone bone = FT_BONE_PELVIS; bone <= FT_BONE_HEAD; bone += 2) {
    int joint = source->roles->joints[bone];

    if (joint != FT_NO_JOINT)
      left = ft_vec3_add(left, ft_quat_rotate(get_turn(source, joint), ft_vec3(1, 0, 0)));
  }

  double angle = atan2(left.z, left.x);

  if (fabs(angle) < G_PI / 3 || hypot(left.x, left.z) < fabs(left.y))
    return FT_QUAT_IDENTITY;
  return ft_quat_from_axis_angle(ft_vec3(0, 1, 0), G_PI_2 * round(angle / G_PI_2));
}

static FtQuat
find_rotation(const Retarget *self, int joint)
{
  const FtJointLink *link = &self->links[joint];
  const FtCalibration *calibration = self->target.calibration;
  FtQuat rotation = get_turn(&self->source, link->from);

  if (link->to != link->from)
    rotation = ft_quat_slerp(rotation, get_turn(&self->source, link->to), link->t);
  if (calibration != NULL)
    rotation = ft_quat_multiply(rotation, calibration->t_pose[joint]);
  if (calibration != NULL && link->aimed != FT_NO_BONE)
    rotation = ft_quat_aim(rotation, calibration->directions[link->aimed],
                           get_bone(&self->source, link->aimed));
  return ft_quat_multiply(self->turn, rotation);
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

/* Leaves the pose of `row` in the target's. With `follows`, it first sets the row's rotations. */
static void
turn_joints(Retarget *self, double *row, gboolean follows)
{
  const FtClipInfo *info = self->target.info;
  const FtSkeleton *skeleton = info->skeleton;
  const FtTransform stage = {.rotation = ft_up_get_turn_to_y(info->up)};

  for (int j = 0; j < skeleton->n_joints; j++) {
    const FtJoint *joint = &skeleton->joints[j];
    const FtTransform *parent =
        joint->parent != FT_NO_JOINT ? &self->target.pose[joint->parent] : &stage;
    FtVec3 position = ft_vec3_scale(ft_row_get_position(skeleton, row, j), info->metres_per_unit);
    gboolean is_linked = follows && self->links[j].from != FT_NO_JOINT;
    FtQuat rotation = is_linked ? find_rotation(self, j) : FT_QUAT_IDENTITY;

    if (is_linked)
      ft_row_set_rotation(skeleton, row, j,
                          ft_quat_multiply(ft_quat_invert(parent->rotation), rotation));
    /* What a joint with too few channels cannot do, its children make up for. */
    if (!is_linked || joint->order.n_axes < 3)
      rotation = ft_quat_multiply(parent->rotation, ft_row_get_rotation(skeleton, row, j));
    self->target.pose[j] = (FtTransform){ft_transform_point(parent, position), rotation};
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

/* So it is with a clip that was saved from this character, even in a format without bone axes. */
static gboolean
have_same_limbs(const Retarget *self)
{
  static const FtBone bones[] = {FT_BONE_THIGH, FT_BONE_SHIN, FT_BONE_FOOT, FT_BONE_UPPER_ARM};
  const Rig *source = &self->source, *target = &self->target;

  for (size_t i = 0; i < G_N_ELEMENTS(bones); i++) {
    gboolean has_bone = ft_roles_have_pair(source->roles, bones[i], bones[i] + 1);

    if (has_bone != ft_roles_have_pair(target->roles, bones[i], bones[i] + 1) ||
        (has_bone && fabs(ft_vec3_length(get_bone(source, bones[i])) /
                              ft_vec3_length(get_bone(target, bones[i])) -
                          1) > SAME_LENGTH))
      return FALSE;
  }
  return TRUE;
}

/* The source's soles are then the target's, and no longer a guess. */
static void
match_feet(Retarget *self)
{
  Rig *source = &self->source, *target = &self->target;

  for (FtSide side = FT_LEFT;
       side <= FT_RIGHT && ft_roles_have_pair(source->roles, FT_BONE_FOOT, FT_BONE_TOES); side++) {
    FtBone bone = ft_bone_on_side(FT_BONE_FOOT, side);
    int ankle = source->roles->joints[bone], toes = source->roles->joints[bone + 1];
    FtQuat *t_pose = source->calibration->t_pose;
    FtVec3 wanted = ft_quat_rotate(target->calibration->t_pose[target->roles->joints[bone]],
                                   target->local[target->roles->joints[bone + 1]].position);

    t_pose[ankle] = ft_quat_aim(t_pose[ankle], source->local[toes].position, wanted);
    t_pose[toes] = ft_quat_multiply(t_pose[ankle], source->info->skeleton->joints[toes].rest);
  }
}

static void
study_feet(Retarget *self, FtClip *whole)
{
  const FtStage *target = self->target.stage;

  self->is_own_rig = target->stands_on_skin && self->floor == 0 && have_same_limbs(self);
  if (self->is_own_rig && self->source.calibration != NULL)
    match_feet(self);
  if (!target->stands_on_skin || target->shape->heels[FT_LEFT] < 0 || self->is_own_rig)
    return;

  g_autoptr(FtStage) source = ft_stage_new_plain(whole);
  g_autofree FtTransform *pose = ft_stage_new_pose(source);
  double clearances[N_FLOOR_SAMPLES];

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    self->feet[side] = ft_foot_describe(target, self->target.pose, side);
  for (int i = 0; i < N_FLOOR_SAMPLES; i++) {
    ft_stage_read_pose(source, ft_clip_get_sample_frame(whole, i, N_FLOOR_SAMPLES), pose);
    clearances[i] = ft_stage_get_clearance(source, pose) - self->floor;
  }
  self->tread = ft_curve_get_quantile(clearances, (FtRun){0, N_FLOOR_SAMPLES - 1}, 0.25);
}

/* Of what bears weight in flesh, whose toes and fingers do not. */
static double
find_lowest_bearer(const FtCover *cover, const FtGauge *gauges)
{
  FtZones zones =
      ft_cover_has(cover, FT_ALL_BUT_TOES_AND_HANDS) ? FT_ALL_BUT_TOES_AND_HANDS : FT_WHOLE_SKIN;

  return ft_cover_search(cover, gauges, zones, cover->slack, INFINITY);
}

static FtGauge *
gauge_heights(const Rig *rig)
{
  return ft_cover_gauge_pose(rig->stage->cover, rig->pose, ft_vec3(0, 1, 0));
}

static void
join_hands(Retarget *self, double *row)
{
  const Rig *source = &self->source, *target = &self->target;
  FtPosedRig from = {source->roles, source->calibration, source->pose};
  FtPosedRig to = {target->roles, target->calibration, target->pose};

  if (self->joins_hands && from.calibration != NULL &&
      ft_touch_hands(&from, &to, self->turn, target->info->skeleton, row))
    turn_joints(self, row, FALSE);
}

/* A capture's toes and fingers go through the floor as they please, and a skin's would prop the
 * body up. Returns the target's clearance afterwards. */
static double
clear_floor(Retarget *self, double source_clearance, double *row)
{
  const Rig *source = &self->source, *target = &self->target;
  const FtCover *cover = target->stage->cover;

  if (self->feet[FT_LEFT].cover == NULL)
    return ft_stage_get_clearance(target->stage, target->pose);

  g_autofree FtGauge *own = source->stage->stands_on_skin ? gauge_heights(source) : NULL;
  g_autofree FtGauge *gauges = gauge_heights(target);
  FtPosedRig to = {target->roles, target->calibration, target->pose};
  double own_height =
      (own != NULL ? find_lowest_bearer(source->stage->cover, own) : source_clearance) -
      fmin(self->floor + self->tread, source_clearance);
  double lowest = find_lowest_bearer(cover, gauges);
  double floor = lowest - self->scale * own_height;
  gboolean bends = ft_touch_toes(target->stage, self->feet, target->pose, gauges, floor, row);

  bends |= to.calibration != NULL && ft_touch_palms(target->stage, &to, gauges, floor, row);
  if (bends) {
    turn_joints(self, row, FALSE);
    g_free(gauges);
    gauges = gauge_heights(target);
  }
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    lowest = ft_cover_search(cover, gauges, (FtZones){ft_zone_of_hand(side), ft_zone_of_toes(side)},
                             cover->slack, lowest);
  return lowest;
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
      self->turn = find_turn_to_front(&self->source);
    /* The row still holds the last frame's angles, so the curves have no jumps. */
    turn_joints(self, row, TRUE);

    double *stored = memcpy(rows + (gsize)(frame - first) * skeleton->n_columns, row, row_size);

    join_hands(self, stored);

    double clearance = ft_stage_get_clearance(self->source.stage, self->source.pose);
    FtVec3 shift = find_shift(self, clearance, clear_floor(self, clearance, stored));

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
  study_feet(&self, whole);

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
