/* The tree of an FBX file's models, and how each is placed in its parent. */
#include "ft-fbx-scene.h"

/* How a parent's scale reaches a node. */
enum { AFTER_OWN_TURN, PLAINLY, LEAVING_OUT_PARENTS };

const FtEulerOrder ft_fbx_usual_order = {3, {FT_Z, FT_Y, FT_X}};
const char *const ft_fbx_channels[] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};
const char *const ft_fbx_axes[] = {"d|X", "d|Y", "d|Z"};

FtQuat
ft_fbx_turn(const FtEulerOrder *order, FtVec3 degrees)
{
  const double ordered[] = {degrees.at[order->axes[0]], degrees.at[order->axes[1]],
                            degrees.at[order->axes[2]]};

  return ft_quat_from_euler(order, ordered);
}

static FtEulerOrder
get_order(double number)
{
  static const char *const applied[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
  const char *axes = applied[number >= 0 && number < 6 ? (int)number : 0];

  return (FtEulerOrder){3, {axes[2] - 'X', axes[1] - 'X', axes[0] - 'X'}};
}

static FtFbxNode
read_node(const FtFbxScene *self, const FtFbxObject *object)
{
  double inheritance = ft_fbx_get_property(self, object, "InheritType", AFTER_OWN_TURN);
  FtFbxNode node = {
      {ft_fbx_get_vector(self, object, "Lcl Translation", 0),
       ft_fbx_get_vector(self, object, "Lcl Rotation", 0),
       ft_fbx_get_vector(self, object, "Lcl Scaling", 1)},
      ft_fbx_get_vector(self, object, "RotationOffset", 0),
      ft_fbx_get_vector(self, object, "RotationPivot", 0),
      ft_fbx_get_vector(self, object, "ScalingOffset", 0),
      ft_fbx_get_vector(self, object, "ScalingPivot", 0),
      FT_QUAT_IDENTITY,
      FT_QUAT_IDENTITY,
      ft_fbx_usual_order,
      inheritance == AFTER_OWN_TURN || inheritance == LEAVING_OUT_PARENTS ? (int)inheritance
                                                                          : PLAINLY,
  };

  if (ft_fbx_get_property(self, object, "RotationActive", 1) != 0) {
    node.pre_rotation = ft_fbx_turn(&node.order, ft_fbx_get_vector(self, object, "PreRotation", 0));
    node.post_rotation =
        ft_fbx_turn(&node.order, ft_fbx_get_vector(self, object, "PostRotation", 0));
    node.order = get_order(ft_fbx_get_property(self, object, "RotationOrder", 0));
  }
  return node;
}

static FtVec3
multiply_parts(FtVec3 a, FtVec3 b)
{
  return ft_vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

static FtPlacing
place(const FtFbxNode *node, const FtVec3 values[3])
{
  FtQuat rotation = ft_quat_multiply(
      ft_quat_multiply(node->pre_rotation, ft_fbx_turn(&node->order, values[FT_ROTATION])),
      ft_quat_invert(node->post_rotation));
  FtVec3 scaled = ft_vec3_sub(ft_vec3_add(node->scaling_offset, node->scaling_pivot),
                              multiply_parts(values[FT_SCALE], node->scaling_pivot));
  FtVec3 pivot =
      ft_vec3_add(values[FT_POSITION], ft_vec3_add(node->rotation_offset, node->rotation_pivot));

  return (FtPlacing){
      {ft_vec3_add(pivot, ft_quat_rotate(rotation, ft_vec3_sub(scaled, node->rotation_pivot))),
       rotation},
      values[FT_SCALE]};
}

/* A node's world transform in two factors, since its children may turn between them. */
typedef struct {
  FtAffine unscaled;
  FtVec3 scale;
  FtVec3 inherited; /* The part of that which came from above. */
} Factors;

void
ft_fbx_pose(const FtFbxScene *self, const FtModel *model, FtVec3 (*values)[3], FtAffine *world)
{
  g_autofree Factors *factors = g_new(Factors, self->nodes->len);

  for (int i = 0; i < (int)self->nodes->len; i++) {
    const FtFbxNode *node = &g_array_index(self->nodes, FtFbxNode, i);
    FtPlacing local = place(node, values[i]);
    FtAffine unscaled = ft_affine_from_transform(local.rigid);
    FtVec3 inherited = ft_vec3(1, 1, 1);
    int parent = ft_model_get_node(model, i)->parent;

    if (parent != FT_NO_NODE && node->inheritance == PLAINLY) {
      unscaled = ft_affine_multiply(world[parent], unscaled);
    } else if (parent != FT_NO_NODE) {
      const Factors *above = &factors[parent];

      inherited = node->inheritance == AFTER_OWN_TURN ? above->scale : above->inherited;
      unscaled.origin = multiply_parts(unscaled.origin, above->scale);
      unscaled = ft_affine_multiply(above->unscaled, unscaled);
    }
    factors[i] = (Factors){unscaled, multiply_parts(inherited, local.scale), inherited};
    world[i] = unscaled;
    for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
      world[i].axes[axis] = ft_vec3_scale(unscaled.axes[axis], factors[i].scale.at[axis]);
  }
}

static gboolean
read_branch(FtFbxScene *self, FtReading *reading, FtFbxObject *object, int parent, int depth)
{
  g_autofree char *name = ft_fbx_dup_name(self, object);
  FtFbxNode own = read_node(self, object);

  object->index = ft_build_node(reading, name, parent, FT_AFFINE_IDENTITY, depth);
  if (object->index == FT_NO_NODE)
    return FALSE;

  FtNode *node = ft_model_get_node(reading->asset->model, object->index);

  node->has_mesh = ft_fbx_find_held(self, object, "Geometry", "Mesh") != NULL;
  node->is_joint = ft_fbx_is(self, object, "Model", "LimbNode") ||
                   ft_fbx_is(self, object, "Model", "Limb") ||
                   ft_fbx_is(self, object, "Model", "Root") ||
                   ft_fbx_find_holder(self, object, "Deformer") != NULL;
  g_array_append_val(self->nodes, own);
  g_ptr_array_add(self->holders, object);
  for (const FtFbxLink *link = object->first_held; link != NULL; link = link->next_held) {
    if (ft_fbx_is(self, link->held, "Model", NULL) && link->held->index == FT_NO_NODE &&
        ft_fbx_says(self->tree, link->record, 0, "OO") &&
        !read_branch(self, reading, link->held, object->index, depth + 1))
      return FALSE;
  }
  return TRUE;
}

/* As plain products, whatever each inherits. */
static gboolean
store_pose(const FtFbxScene *self, FtReading *reading)
{
  FtModel *model = reading->asset->model;
  g_autofree FtVec3(*values)[3] = g_malloc0_n(self->nodes->len + 1, sizeof *values);
  g_autofree FtAffine *world = g_new0(FtAffine, self->nodes->len + 1);

  for (guint i = 0; i < self->nodes->len; i++)
    memcpy(values[i], g_array_index(self->nodes, FtFbxNode, i).values, sizeof values[i]);
  ft_fbx_pose(self, model, values, world);
  for (int i = 0; i < (int)self->nodes->len; i++) {
    FtNode *node = ft_model_get_node(model, i);

    node->stored = node->parent != FT_NO_NODE
                       ? ft_affine_multiply(ft_affine_invert(world[node->parent]), world[i])
                       : world[i];
    if (!ft_affine_is_within(&world[i], FT_MAX_MODEL_MAGNITUDE))
      return ft_reading_fail_at(reading, node->name);
  }
  return TRUE;
}

gboolean
ft_fbx_read_nodes(FtFbxScene *self, FtReading *reading)
{
  for (guint i = 0; i < self->objects->len; i++) {
    FtFbxObject *object = &g_array_index(self->objects, FtFbxObject, i);

    if (ft_fbx_is(self, object, "Model", NULL) &&
        ft_fbx_find_holder(self, object, "Model") == NULL &&
        !read_branch(self, reading, object, FT_NO_NODE, 0))
      return FALSE;
  }
  return store_pose(self, reading);
}
