#include "ft-dataset-axes.h"

#include "ft-dataset-frame.h"

#define NO_LENGTH 1e-6

static const char *const landmarks[] = {"head", "neck", "chest", "spine"};

static FtAxis
get_longest_axis(FtVec3 v)
{
  FtAxis axis = fabs(v.y) > fabs(v.x) ? FT_Y : FT_X;

  return fabs(v.z) > fabs(v.at[axis]) ? FT_Z : axis;
}

static FtDirection
get_direction(FtVec3 v)
{
  FtAxis axis = get_longest_axis(v);

  if (ft_vec3_length(v) < NO_LENGTH)
    return FT_NO_DIRECTION;
  return (int)axis + (v.at[axis] < 0 ? FT_UP_MINUS_X : FT_UP_X);
}

static int
find_node(const FtNodeTree *tree, const char *name)
{
  for (int n = 0; n < tree->n_nodes; n++) {
    if (g_ascii_strcasecmp(tree->nodes[n].name, name) == 0)
      return n;
  }
  return FT_NO_NODE;
}

static FtDirection
get_widest_direction(const FtNodeTree *tree)
{
  FtVec3 low = ft_vec3(0, 0, 0), high = low, sum = low;

  for (int n = 0; n < tree->n_nodes; n++) {
    sum = ft_vec3_add(sum, tree->nodes[n].rest);
    for (int axis = 0; axis < 3; axis++) {
      low.at[axis] = fmin(low.at[axis], tree->nodes[n].rest.at[axis]);
      high.at[axis] = fmax(high.at[axis], tree->nodes[n].rest.at[axis]);
    }
  }

  FtAxis axis = get_longest_axis(ft_vec3_sub(high, low));

  if (high.at[axis] - low.at[axis] < NO_LENGTH)
    return FT_NO_DIRECTION;
  return (int)axis + (sum.at[axis] < 0 ? FT_UP_MINUS_X : FT_UP_X);
}

FtDirection
ft_dataset_clip_get_rest_up(const FtDatasetClip *self)
{
  const FtRoles *roles = ft_clip_get_info(self->motion)->roles;
  int head = roles->joints[FT_BONE_HEAD];
  int top = (head != FT_NO_JOINT
                 ? head
                 : ft_roles_get_arm_fork(roles, ft_clip_get_info(self->motion)->skeleton)) -
            self->root;
  FtDirection up = FT_NO_DIRECTION;

  for (size_t i = 0; i < G_N_ELEMENTS(landmarks) && up == FT_NO_DIRECTION; i++) {
    int node = find_node(self->tree, landmarks[i]);

    if (node != FT_NO_NODE)
      up = get_direction(self->tree->nodes[node].rest);
  }
  if (up == FT_NO_DIRECTION && roles->is_human && top >= 0 && top < self->tree->n_joints)
    up = get_direction(ft_node_tree_get_joint(self->tree, top)->rest);
  return up != FT_NO_DIRECTION ? up : get_widest_direction(self->tree);
}

/* FT_NO_DIRECTION if the figure leans too far to tell. */
static FtDirection
get_first_frames_up(const FtDatasetClip *self, int landmark)
{
  g_autoptr(FtFrame) frame = ft_frame_new(self);

  ft_frame_read(frame, self, 0);
  ft_frame_place_nodes(frame, self->tree);

  FtVec3 trunk = ft_vec3_sub(frame->world[landmark].position, frame->world[0].position);
  FtAxis axis = get_longest_axis(trunk);
  double next = fmax(fabs(trunk.at[(axis + 1) % 3]), fabs(trunk.at[(axis + 2) % 3]));

  return fabs(trunk.at[axis]) >= fmax(2 * next, NO_LENGTH) ? get_direction(trunk) : FT_NO_DIRECTION;
}

FtDirection
ft_dataset_clip_get_world_up(const FtDatasetClip *self)
{
  int landmark = FT_NO_NODE;
  FtDirection up = self->up;

  for (size_t i = 0; i < G_N_ELEMENTS(landmarks) && landmark == FT_NO_NODE; i++)
    landmark = find_node(self->tree, landmarks[i]);
  if (up == FT_NO_DIRECTION && landmark != FT_NO_NODE)
    up = get_first_frames_up(self, landmark);
  if (up == FT_NO_DIRECTION)
    up = ft_dataset_clip_get_rest_up(self);
  return up != FT_NO_DIRECTION ? up : FT_UP_Y;
}

static FtVec3
get_mean_left(const FtNodeTree *tree)
{
  FtVec3 sum = ft_vec3(0, 0, 0);

  for (guint i = 0; i < tree->pairs->len; i++) {
    FtPair pair = g_array_index(tree->pairs, FtPair, i);

    sum = ft_vec3_add(sum, ft_vec3_sub(ft_node_tree_get_joint(tree, pair.left)->rest,
                                       ft_node_tree_get_joint(tree, pair.right)->rest));
  }
  return ft_vec3_scale(sum, 1.0 / MAX(tree->pairs->len, 1));
}

FtDirection
ft_dataset_clip_get_rest_forward(const FtDatasetClip *self)
{
  static const FtDirection usual[] = {FT_UP_Y, FT_UP_Z, FT_UP_X};
  FtDirection up = ft_dataset_clip_get_world_up(self);
  FtDirection forward =
      get_direction(ft_vec3_cross(get_mean_left(self->tree), ft_up_get_vector(up)));

  return forward != FT_NO_DIRECTION ? forward : usual[up % 3];
}
