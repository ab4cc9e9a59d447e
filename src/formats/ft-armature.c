#include "ft-armature.h"

#include "ft-export-space.h"
#include "ft-names.h"

/* As a share of a length or in radians. Less is the rounding of a file's floats. */
#define NOISE 2e-5

static FtArmature *
allocate(FtClip *clip, int most_nodes, double unit)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  FtArmature *self = g_new0(FtArmature, 1);

  self->clip = ft_clip_ref(clip);
  self->nodes = g_new0(FtArmatureNode, most_nodes);
  self->scale = info->metres_per_unit / unit;
  self->from_clip = ft_affine_from_turn(ft_up_get_turn_to_y(info->up), self->scale);
  return self;
}

void
ft_armature_free(FtArmature *self)
{
  for (int i = 0; i < self->n_nodes; i++)
    g_free(self->nodes[i].name);
  ft_clip_unref(self->clip);
  g_free(self->nodes);
  g_free(self->by_model_node);
  g_free(self);
}

static void
change_axes(const FtArmature *self, FtTransform *local)
{
  const FtClipInfo *info = ft_clip_get_info(self->clip);

  ft_pose_change_axes(info->skeleton, local, ft_up_get_turn_to_y(info->up), self->scale);
}

static void
read_pinned(const FtArmature *self, const FtTransform *joints, FtPlacing *local)
{
  g_autofree FtAffine *world = g_new0(FtAffine, self->n_nodes);
  FtAffine shrink = ft_affine_from_scale(1 / self->growth);

  for (int i = 0; i < self->n_nodes; i++) {
    const FtArmatureNode *node = &self->nodes[i];
    FtAffine parent = node->parent != FT_NO_NODE ? world[node->parent] : FT_AFFINE_IDENTITY;

    local[i] = node->rest;
    if (node->pin.joint == FT_NO_JOINT) {
      world[i] = ft_affine_multiply(parent, ft_affine_from_placing(node->rest));
      continue;
    }
    world[i] = ft_affine_multiply(
        ft_affine_multiply(self->from_clip, ft_affine_from_transform(joints[node->pin.joint])),
        ft_affine_multiply(node->pin.frame, shrink));

    FtAffine own = ft_affine_multiply(ft_affine_invert(parent), world[i]);

    /* Under a node that is scaled to nothing, there is nothing to go by. */
    if (fabs(ft_affine_get_volume(&parent)) > 1e-30)
      local[i] = ft_affine_get_placing(&own);
    /* No format holds a shear, so the children count from what is left without it. */
    world[i] = ft_affine_multiply(parent, ft_affine_from_placing(local[i]));
  }
}

void
ft_armature_read(const FtArmature *self, int k, FtPlacing *local)
{
  const FtSkeleton *skeleton = ft_clip_get_info(self->clip)->skeleton;
  g_autofree FtTransform *pose = g_new(FtTransform, skeleton->n_joints);

  ft_clip_read_local(self->clip, ft_clip_get_first_motion_frame(self->clip) + k, pose);
  if (self->by_model_node != NULL) {
    ft_pose_to_world(skeleton, pose);
    read_pinned(self, pose, local);
    return;
  }
  change_axes(self, pose);
  for (int i = 0; i < self->n_nodes; i++) {
    local[i] = self->nodes[i].rest;
    if (self->nodes[i].pin.joint != FT_NO_JOINT)
      local[i].rigid = pose[self->nodes[i].pin.joint];
  }
}

static gboolean
differ(FtVec3 a, FtVec3 b)
{
  return ft_vec3_distance(a, b) > NOISE * (ft_vec3_length(a) + ft_vec3_length(b));
}

/* Whether a node above it is scaled unevenly, which changes its own scale and place as it turns. */
static gboolean
is_sheared(const FtArmature *self, const FtPlacing *local, int node)
{
  while ((node = self->nodes[node].parent) != FT_NO_NODE) {
    FtVec3 scale = local[node].scale;

    if (differ(ft_vec3(fabs(scale.x), fabs(scale.y), fabs(scale.z)),
               ft_vec3(fabs(scale.y), fabs(scale.z), fabs(scale.x))))
      return TRUE;
  }
  return FALSE;
}

/* A root always has keys, since an animation may not be empty. */
static FtArmature *
choose_keys(FtArmature *self)
{
  const FtSkeleton *skeleton = ft_clip_get_info(self->clip)->skeleton;
  g_autofree FtPlacing *first = g_new0(FtPlacing, self->n_nodes);

  ft_armature_read(self, 0, first);
  for (int i = 0; i < self->n_nodes; i++) {
    FtArmatureNode *node = &self->nodes[i];
    int above = node->parent != FT_NO_NODE ? self->nodes[node->parent].pin.joint : FT_NO_JOINT;
    const FtJoint *joint = node->pin.joint != FT_NO_JOINT && node->pin.joint != above
                               ? &skeleton->joints[node->pin.joint]
                               : NULL;
    gboolean is_loose = joint != NULL && joint->parent != above;

    node->is_keyed[FT_POSITION] = is_loose || (joint != NULL && ft_joint_has_position(joint)) ||
                                  differ(first[i].rigid.position, node->rest.rigid.position);
    node->is_keyed[FT_ROTATION] =
        (joint != NULL && (is_loose || joint->order.n_axes > 0 || above == FT_NO_JOINT)) ||
        ft_quat_angle_between(first[i].rigid.rotation, node->rest.rigid.rotation) > NOISE;
    node->is_keyed[FT_SCALE] = differ(first[i].scale, node->rest.scale);
    if (joint != NULL && is_sheared(self, first, i))
      node->is_keyed[FT_POSITION] = node->is_keyed[FT_SCALE] = TRUE;
  }
  return self;
}

FtArmature *
ft_armature_new_plain(FtClip *clip, const FtTransform *stance, double unit)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  int n_nodes = skeleton->n_joints + skeleton->n_tips;
  FtArmature *self = allocate(clip, n_nodes, unit);
  g_autofree FtTransform *rest = g_memdup2(stance, skeleton->n_joints * sizeof *rest);
  g_autofree char **names = g_new0(char *, n_nodes + 1);

  change_axes(self, rest);
  for (int j = 0; j < skeleton->n_joints; j++) {
    names[j] = ft_name_make_printable(skeleton->joints[j].label);
    self->nodes[j] = (FtArmatureNode){NULL, skeleton->joints[j].parent, {rest[j]}, .pin = {j}};
  }
  for (int i = skeleton->n_joints; i < n_nodes; i++) {
    const FtTip *tip = &skeleton->tips[i - skeleton->n_joints];

    names[i] = g_strconcat(names[tip->joint], "_end", NULL);
    self->nodes[i] = (FtArmatureNode){NULL,
                                      tip->joint,
                                      {{ft_vec3_scale(tip->offset, self->scale), FT_QUAT_IDENTITY}},
                                      .pin = {FT_NO_JOINT}};
  }
  ft_names_make_unique(names);
  for (self->n_nodes = 0; self->n_nodes < n_nodes; self->n_nodes++) {
    FtArmatureNode *node = &self->nodes[self->n_nodes];

    node->name = names[self->n_nodes];
    node->rest.scale = ft_vec3(1, 1, 1);
    node->is_bone = TRUE;
  }
  return choose_keys(self);
}

static void
add_model_node(FtArmature *self, const FtSkin *skin, int index, FtAffine local)
{
  const FtNode *node = ft_model_get_node(skin->model, index);
  FtAffine above =
      node->parent != FT_NO_NODE ? ft_affine_from_scale(self->growth) : self->from_model;

  local =
      ft_affine_multiply(ft_affine_multiply(above, local), ft_affine_from_scale(1 / self->growth));
  self->by_model_node[index] = self->n_nodes;
  self->nodes[self->n_nodes++] = (FtArmatureNode){
      *node->name != '\0' ? ft_name_make_printable(node->name) : g_strdup_printf("Node%d", index),
      node->parent != FT_NO_NODE ? self->by_model_node[node->parent] : FT_NO_NODE,
      ft_affine_get_placing(&local), node->is_joint != 0, .pin = skin->pins[index]};
}

static FtArmature *
allocate_for_model(FtClip *clip, double unit)
{
  const FtSkin *skin = ft_clip_get_info(clip)->skin;
  FtArmature *self = allocate(clip, (int)skin->model->nodes->len, unit);

  self->by_model_node = g_new0(int, skin->model->nodes->len);
  self->from_model = ft_affine_multiply(self->from_clip, skin->space);
  self->growth = 1;
  return self;
}

FtArmature *
ft_armature_new_for_model(FtClip *clip, double unit)
{
  const FtSkin *skin = ft_clip_get_info(clip)->skin;
  int n_nodes = (int)skin->model->nodes->len;
  FtArmature *self = allocate_for_model(clip, unit);
  g_autofree guint8 *is_needed = g_new0(guint8, n_nodes);

  self->growth = ft_vec3_length(self->from_model.axes[0]);
  for (int i = n_nodes - 1; i >= 0; i--) {
    const FtNode *node = ft_model_get_node(skin->model, i);

    is_needed[i] |= node->is_joint;
    if (node->parent != FT_NO_NODE)
      is_needed[node->parent] |= is_needed[i];
  }
  for (int i = 0; i < n_nodes; i++) {
    self->by_model_node[i] = FT_NO_NODE;
    if (is_needed[i])
      add_model_node(self, skin, i, ft_model_get_node(skin->model, i)->rest);
  }
  return choose_keys(self);
}

FtArmature *
ft_armature_new_for_document(FtClip *clip)
{
  const FtSkin *skin = ft_clip_get_info(clip)->skin;
  FtArmature *self = allocate_for_model(clip, 1);

  for (int i = 0; i < (int)skin->model->nodes->len; i++)
    add_model_node(self, skin, i, ft_model_get_node(skin->model, i)->stored);
  return choose_keys(self);
}

FtArmature *
ft_armature_new_like(const FtArmature *other, FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip), *first = ft_clip_get_info(other->clip);
  FtArmature *self = allocate(clip, other->n_nodes, first->metres_per_unit / other->scale);

  for (; self->n_nodes < other->n_nodes; self->n_nodes++) {
    FtArmatureNode *node = &self->nodes[self->n_nodes];

    *node = other->nodes[self->n_nodes];
    node->name = g_strdup(node->name);
    if (node->pin.joint != FT_NO_JOINT &&
        (node->pin.joint >= info->skeleton->n_joints ||
         !g_str_equal(info->skeleton->joints[node->pin.joint].label,
                      first->skeleton->joints[node->pin.joint].label)))
      node->pin.joint =
          ft_skeleton_find_joint(info->skeleton, first->skeleton->joints[node->pin.joint].label);
  }
  if (other->by_model_node == NULL)
    return choose_keys(self);

  const FtModel *model = first->skin->model;

  self->by_model_node = g_memdup2(other->by_model_node, model->nodes->len * sizeof(int));
  self->growth = other->growth;
  for (guint i = 0; i < model->nodes->len && info->skin != NULL && info->skin->model == model;
       i++) {
    if (self->by_model_node[i] != FT_NO_NODE)
      self->nodes[self->by_model_node[i]].pin = info->skin->pins[i];
  }
  return choose_keys(self);
}
