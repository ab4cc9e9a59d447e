#include "ft-embody.h"

/* What one joint of the figure is. Either may be FT_NO_JOINT, but not both. */
typedef struct {
  int bone;  /* In the body's rig. A joint that the body ignores hangs on as the clip has it. */
  int joint; /* In the clip. */
} Origin;

typedef struct {
  FtStage *stage;
  FtSkeleton *skeleton;
  GArray *origins;
  FtQuat axes; /* From the rig's to the clip's. */
} Figure;

/* While the skeleton is built: the joints to come, in no order, and each one's parent. */
typedef struct {
  GArray *origins;
  int *by_bone;
} Plan;

static const FtClipInfo *
get_clip_info(const Figure *self)
{
  return ft_clip_get_info(self->stage->played);
}

static FtVec3
from_rig(const Figure *self, FtVec3 length)
{
  return ft_vec3_scale(ft_quat_rotate(self->axes, length),
                       self->stage->scale / get_clip_info(self)->metres_per_unit);
}

static FtVec3
round_lengths(FtVec3 v)
{
  return ft_vec3(ft_round_length(v.x), ft_round_length(v.y), ft_round_length(v.z));
}

static gboolean
has_bone_between(const FtClipInfo *rig, const Plan *plan, FtBone upper, FtBone lower)
{
  const FtJoint *bones = rig->skeleton->joints;
  int bone = rig->roles->joints[lower];

  while (bone != FT_NO_JOINT && (bone = bones[bone].parent) != rig->roles->joints[upper]) {
    if (bone != FT_NO_JOINT && plan->by_bone[bone] != FT_NO_JOINT)
      return TRUE;
  }
  return FALSE;
}

/* Any joint of the spine serves as the waist. A foot's flesh reaches to its toes, which a tip can
 * mark unless another joint lies between. */
static gboolean
shapes_the_flesh(const FtClipInfo *rig, const Plan *plan, FtBone role)
{
  if (role == FT_BONE_SPINE)
    return !has_bone_between(rig, plan, FT_BONE_PELVIS, FT_BONE_CHEST);
  if (ft_bone_on_side(role, FT_LEFT) == FT_BONE_TOES)
    return has_bone_between(rig, plan, ft_bone_on_side(FT_BONE_FOOT, ft_bone_get_side(role)), role);
  return ft_bone_on_side(role, FT_LEFT) <= FT_BONE_FOOT;
}

/* The clip's joints keep their indices in the plan. */
static Plan
make_plan(const FtStage *stage)
{
  int n_bones = stage->rig->skeleton->n_joints;
  Plan plan = {g_array_new(FALSE, FALSE, sizeof(Origin)), g_new(int, n_bones)};

  for (int j = 0; j < ft_clip_get_info(stage->played)->skeleton->n_joints; j++)
    g_array_append_vals(plan.origins, &(Origin){FT_NO_JOINT, j}, 1);
  for (int bone = 0; bone < n_bones; bone++) {
    plan.by_bone[bone] = stage->drivers[bone].joint;
    if (plan.by_bone[bone] != FT_NO_JOINT)
      g_array_index(plan.origins, Origin, plan.by_bone[bone]).bone = bone;
  }
  for (FtBone role = 0; role < FT_N_BONES; role++) {
    int bone = stage->rig->roles->joints[role];

    if (bone != FT_NO_JOINT && plan.by_bone[bone] == FT_NO_JOINT &&
        shapes_the_flesh(stage->rig, &plan, role)) {
      plan.by_bone[bone] = (int)plan.origins->len;
      g_array_append_vals(plan.origins, &(Origin){bone, FT_NO_JOINT}, 1);
    }
  }
  return plan;
}

/* Returns the parent's place in the plan. Bones that are left out only add to the offset. */
static int
find_parent(const Figure *self, const Plan *plan, Origin origin, FtVec3 *offset)
{
  const FtJoint *bones = self->stage->rig->skeleton->joints;

  if (origin.bone == FT_NO_JOINT) {
    const FtJoint *joint = &get_clip_info(self)->skeleton->joints[origin.joint];

    *offset = ft_vec3_scale(joint->offset, ft_stage_get_growth(self->stage));
    return joint->parent;
  }

  int bone = origin.bone;

  *offset = ft_vec3(0, 0, 0);
  do {
    *offset = ft_vec3_add(*offset, from_rig(self, bones[bone].offset));
    bone = bones[bone].parent;
  } while (bone != FT_NO_JOINT && plan->by_bone[bone] == FT_NO_JOINT);
  return bone != FT_NO_JOINT ? plan->by_bone[bone] : FT_NO_JOINT;
}

static void
add_joint(Figure *self, Origin origin, int parent, FtVec3 offset)
{
  static const FtEulerOrder usual_order = {3, {FT_Z, FT_X, FT_Y}};
  const FtJoint *like = origin.joint != FT_NO_JOINT
                            ? &get_clip_info(self)->skeleton->joints[origin.joint]
                            : &self->stage->rig->skeleton->joints[origin.bone];
  const FtEulerOrder *order = like->order.n_axes == 3 ? &like->order : &usual_order;
  gboolean moves = origin.bone != FT_NO_JOINT ? self->stage->drivers[origin.bone].sets_position
                                              : ft_joint_has_position(like);

  ft_skeleton_add_joint(self->skeleton, like->name, parent, round_lengths(offset));
  if (moves || parent == FT_NO_JOINT)
    ft_skeleton_add_axes(self->skeleton, FT_POSITION, FT_X);
  for (int i = 0; i < 3; i++)
    ft_skeleton_add_channel(self->skeleton, (FtChannel){FT_ROTATION, order->axes[i]});
  g_array_append_val(self->origins, origin);
}

/* A foot's is at the toes, and any other's at its first child, or else its tip. */
static FtVec3
find_bone_end(const FtClipInfo *info, int bone)
{
  const FtSkeleton *rig = info->skeleton;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtLimb leg = ft_roles_get_leg(info->roles, side);
    FtVec3 end = ft_vec3(0, 0, 0);

    if (bone != leg.end || leg.toe == FT_NO_JOINT)
      continue;
    for (int j = leg.toe; j != bone; j = rig->joints[j].parent)
      end = ft_vec3_add(end, rig->joints[j].offset);
    return end;
  }
  if (bone + 1 < rig->n_joints && rig->joints[bone + 1].parent == bone)
    return rig->joints[bone + 1].offset;
  for (int t = 0; t < rig->n_tips; t++) {
    if (rig->tips[t].joint == bone)
      return rig->tips[t].offset;
  }
  return ft_vec3(0, 0, 0);
}

/* The flesh takes a foot's sole and a head's tilt from their tips, so those are the body's. */
static void
add_tips(Figure *self, Origin origin, int joint, gboolean holds_bones)
{
  const FtSkeleton *own = get_clip_info(self)->skeleton;
  const FtClipInfo *rig = self->stage->rig;
  gboolean is_foreign = origin.bone != FT_NO_JOINT && self->stage->avatar.body->has_own_bones;
  gboolean is_foot =
      is_foreign && (ft_skeleton_is_within(rig->skeleton, origin.bone,
                                           ft_roles_get(rig->roles, FT_BONE_FOOT, FT_LEFT)) ||
                     ft_skeleton_is_within(rig->skeleton, origin.bone,
                                           ft_roles_get(rig->roles, FT_BONE_FOOT, FT_RIGHT)));
  FtVec3 end = is_foreign ? from_rig(self, find_bone_end(rig, origin.bone)) : ft_vec3(0, 0, 0);

  if ((is_foot || origin.joint == FT_NO_JOINT) && !holds_bones)
    ft_skeleton_add_tip(self->skeleton, joint, round_lengths(end));
  for (int i = 0; i < own->n_tips && !is_foot; i++) {
    const FtTip *tip = &own->tips[i];
    FtVec3 offset = ft_vec3_scale(tip->offset, ft_stage_get_growth(self->stage));

    if (is_foreign && origin.bone == rig->roles->joints[FT_BONE_HEAD])
      offset = ft_vec3_scale(ft_vec3_normalize(end), ft_vec3_length(offset));
    if (tip->joint == origin.joint)
      ft_skeleton_add_tip(self->skeleton, joint, round_lengths(offset));
  }
}

/* Adds all that hangs from one place in the plan, which became joint `parent`. Returns whether any
 * child is a bone. */
static gboolean
add_children(Figure *self, const Plan *plan, int place, int parent)
{
  gboolean has_bones = FALSE;

  for (guint i = 0; i < plan->origins->len; i++) {
    Origin origin = g_array_index(plan->origins, Origin, i);
    int joint = self->skeleton->n_joints;
    FtVec3 offset;

    if (find_parent(self, plan, origin, &offset) != place)
      continue;
    add_joint(self, origin, parent, offset);
    add_tips(self, origin, joint, add_children(self, plan, (int)i, joint));
    has_bones |= origin.bone != FT_NO_JOINT;
  }
  return has_bones;
}

static int
find_joint(const Figure *self, int bone)
{
  for (guint j = 0; j < self->origins->len && bone != FT_NO_JOINT; j++) {
    if (g_array_index(self->origins, Origin, j).bone == bone)
      return (int)j;
  }
  return FT_NO_JOINT;
}

/* The rig's own, so that the figure gets the same flesh. */
static FtRoles *
carry_roles(const Figure *self)
{
  const FtRoles *given = self->stage->rig->roles;
  FtRoles *roles = ft_roles_new(self->skeleton->n_joints);

  roles->hips = find_joint(self, given->hips);
  roles->is_human = given->is_human;
  for (FtBone bone = 0; bone < FT_N_BONES; bone++)
    roles->joints[bone] = find_joint(self, given->joints[bone]);
  for (int j = 0; j < self->skeleton->n_joints; j++) {
    int bone = g_array_index(self->origins, Origin, j).bone;

    roles->parts[j] = bone != FT_NO_JOINT ? given->parts[bone] : FT_PART_HELPER;
    roles->sides[j] = bone != FT_NO_JOINT ? given->sides[bone] : FT_CENTRE;
  }
  return roles;
}

/* A bone that was left out never turns, so what hangs on it can hang on the one above. */
static FtSkin *
carry_skin(const Figure *self)
{
  const FtJoint *bones = self->stage->rig->skeleton->joints;
  FtSkin *skin = ft_skin_new_changed(
      self->stage->skin,
      ft_affine_from_turn(self->axes, self->stage->scale / get_clip_info(self)->metres_per_unit));

  for (guint i = 0; skin != NULL && i < skin->model->nodes->len; i++) {
    FtPin *pin = &skin->pins[i];

    for (; pin->joint != FT_NO_JOINT && find_joint(self, pin->joint) == FT_NO_JOINT;
         pin->joint = bones[pin->joint].parent)
      pin->frame.origin = ft_vec3_add(pin->frame.origin, from_rig(self, bones[pin->joint].offset));
    pin->joint = find_joint(self, pin->joint);
  }
  return skin;
}

/* From a pose on the stage, to the clip's unit and axes. */
static FtTransform
get_world(const Figure *self, const FtTransform *pose, int joint)
{
  const FtClipInfo *info = get_clip_info(self);
  FtTransform staged = pose[g_array_index(self->origins, Origin, joint).bone];
  FtQuat back = ft_quat_invert(ft_up_get_turn_to_y(info->up));

  return (FtTransform){
      ft_vec3_scale(ft_quat_rotate(back, staged.position), 1 / info->metres_per_unit),
      ft_quat_multiply(back, ft_quat_multiply(staged.rotation, ft_quat_invert(self->axes)))};
}

static FtTransform
get_local(const Figure *self, const FtTransform *pose, const double *given, int joint)
{
  const FtSkeleton *own = get_clip_info(self)->skeleton;
  Origin origin = g_array_index(self->origins, Origin, joint);
  int parent = self->skeleton->joints[joint].parent;

  if (origin.bone == FT_NO_JOINT)
    return (FtTransform){ft_vec3_scale(ft_row_get_position(own, given, origin.joint),
                                       ft_stage_get_growth(self->stage)),
                         ft_row_get_rotation(own, given, origin.joint)};

  FtTransform world = get_world(self, pose, joint);

  if (parent == FT_NO_JOINT)
    return world;

  FtTransform above = get_world(self, pose, parent);

  return ft_transform_relate(&above, world);
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Figure *self = data;
  g_autofree FtTransform *pose = ft_stage_new_pose(self->stage);
  g_autofree double *given = ft_clip_new_row(base);
  g_autofree double *zeros = g_new0(double, self->skeleton->n_columns);
  /* The flesh is measured on frame 0, and a body with its own bones has it from them. */
  gboolean is_at_rest = frame < self->stage->first_frame && self->stage->avatar.body->has_own_bones;

  ft_stage_read_pose(self->stage, frame, pose);
  ft_clip_read_row(base, frame, given);
  for (int j = 0; j < self->skeleton->n_joints; j++) {
    const FtJoint *joint = &self->skeleton->joints[j];
    int source = g_array_index(self->origins, Origin, j).joint;
    const FtJoint *like = &ft_clip_get_info(base)->skeleton->joints[MAX(source, 0)];
    FtTransform local = is_at_rest ? (FtTransform){joint->offset, FT_QUAT_IDENTITY}
                                   : get_local(self, pose, given, j);

    /* Starting from the clip's angles keeps their spelling. */
    for (int i = 0; i < 3; i++)
      row[joint->rotation_columns[i]] =
          source != FT_NO_JOINT && like->order.n_axes == 3 ? given[like->rotation_columns[i]] : 0;
    ft_row_set_rotation(self->skeleton, row, j, local.rotation);
    ft_row_set_position(self->skeleton, row, j, local.position);
  }
  ft_row_round_changes(self->skeleton, row, zeros);
}

static void
free_figure(gpointer data)
{
  Figure *self = data;

  ft_stage_unref(self->stage);
  ft_skeleton_unref(self->skeleton);
  g_array_unref(self->origins);
  g_free(self);
}

FtClip *
ft_stage_embody(FtStage *stage)
{
  FtClipInfo info = *ft_clip_get_info(stage->played);

  if (!stage->avatar.body->has_own_bones && fabs(ft_stage_get_growth(stage) - 1) < 1e-9)
    return ft_clip_ref(stage->played);

  Figure *self = g_new(Figure, 1);
  Plan plan = make_plan(stage);

  *self =
      (Figure){ft_stage_ref(stage), ft_skeleton_new(), g_array_new(FALSE, FALSE, sizeof(Origin)),
               ft_up_get_turn(stage->rig->up, info.up)};
  add_children(self, &plan, FT_NO_JOINT, FT_NO_JOINT);
  g_array_unref(plan.origins);
  g_free(plan.by_bone);

  g_autoptr(FtRoles) roles = carry_roles(self);
  g_autoptr(FtSkin) skin = carry_skin(self);

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    info.soles[side] = stage->rig->soles[side];
    info.soles[side].down = ft_quat_rotate(self->axes, info.soles[side].down);
    info.soles[side].forward = ft_quat_rotate(self->axes, info.soles[side].forward);
  }
  info.skeleton = self->skeleton;
  info.skin = skin;
  info.roles = roles;
  info.has_reference = stage->first_frame > 0;
  info.made_for = info.skeleton_size = stage->avatar.size;
  return ft_clip_new_view_full(stage->played, &info, read_row, self, free_figure);
}
