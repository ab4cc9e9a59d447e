#include "ft-dataset-frame.h"

#include <string.h>

/* A sample this many frames from a source frame falls on it. */
#define ON_FRAME 1e-9
#define GIMBAL_LOCK 1e-7

FtFrame *
ft_frame_new(const FtDatasetClip *clip)
{
  FtFrame *self = g_new(FtFrame, 1);

  *self = (FtFrame){ft_clip_new_row(clip->motion), ft_clip_new_row(clip->motion),
                    g_new0(FtQuat, clip->tree->n_joints), g_new0(FtTransform, clip->tree->n_nodes)};
  return self;
}

void
ft_frame_free(FtFrame *self)
{
  g_free(self->row);
  g_free(self->next_row);
  g_free(self->local);
  g_free(self->world);
  g_free(self);
}

static void
read_row(FtFrame *self, const FtDatasetClip *clip, int index)
{
  const FtClipInfo *info = ft_clip_get_info(clip->motion);
  double step = clip->frame_time / clip->source_frame_time;
  double at = fmin(clip->first_frame + index * step, info->n_frames - 1);
  int before = (int)(at + ON_FRAME);

  ft_clip_read_row(clip->motion, before, self->row);
  if (at - before > ON_FRAME) {
    ft_clip_read_row(clip->motion, before + 1, self->next_row);
    ft_row_blend(info->skeleton, self->row, self->next_row, at - before);
  }
}

FtVec3
ft_turn_squarely(FtQuat turn, FtVec3 v)
{
  FtVec3 turned = ft_vec3(0, 0, 0);

  for (FtAxis axis = FT_X; axis <= FT_Z; axis++) {
    FtVec3 image = ft_quat_rotate(turn, ft_vec3_along(axis, 1));

    turned = ft_vec3_add_scaled(turned, ft_vec3(rint(image.x), rint(image.y), rint(image.z)),
                                v.at[axis]);
  }
  return turned;
}

/* Moves the root so that the lowest node is as high as it is on the clip's own bones. */
static void
keep_clearance(FtFrame *self, const FtDatasetClip *clip)
{
  const FtNodeTree *tree = clip->tree;
  FtVec3 up =
      ft_turn_squarely(clip->world_turn, ft_up_get_vector(ft_clip_get_info(clip->motion)->up));
  g_autofree double *own_heights = g_new(double, tree->n_nodes);
  double lowest = ft_vec3_dot(self->world[0].position, up), own_lowest = lowest;

  ft_frame_place_nodes(self, tree);
  own_heights[0] = lowest;
  for (int n = 1; n < tree->n_nodes; n++) {
    int parent = tree->nodes[n].parent;
    FtVec3 bone = ft_quat_rotate(self->world[parent].rotation, clip->own_offsets[n]);

    own_heights[n] = own_heights[parent] + ft_vec3_dot(bone, up);
    own_lowest = fmin(own_lowest, own_heights[n]);
    lowest = fmin(lowest, ft_vec3_dot(self->world[n].position, up));
  }
  self->world[0].position = ft_vec3_add_scaled(self->world[0].position, up, own_lowest - lowest);
}

void
ft_frame_read(FtFrame *self, const FtDatasetClip *clip, int index)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip->motion)->skeleton;

  read_row(self, clip, index);

  FtVec3 place = clip->carrier == clip->root
                     ? ft_row_get_position(skeleton, self->row, clip->root)
                     : ft_row_get_world(skeleton, self->row, clip->carrier).position;

  for (int j = 0; j < clip->tree->n_joints; j++) {
    FtQuat rotation = ft_row_get_rotation(skeleton, self->row, clip->root + j);

    if (clip->is_turned)
      rotation = ft_quat_multiply(j == 0 ? clip->world_turn : clip->bone_turn,
                                  ft_quat_multiply(rotation, ft_quat_invert(clip->bone_turn)));
    self->local[j] = rotation;
  }
  self->world[0] = (FtTransform){
      clip->is_turned ? ft_turn_squarely(clip->world_turn, place) : place, self->local[0]};
  if (clip->own_offsets != NULL)
    keep_clearance(self, clip);
}

void
ft_frame_place_nodes(FtFrame *self, const FtNodeTree *tree)
{
  for (int n = 1; n < tree->n_nodes; n++) {
    const FtTreeNode *node = &tree->nodes[n];
    const FtTransform *above = &self->world[node->parent];

    self->world[n].position = ft_transform_point(above, node->offset);
    if (!node->is_tip)
      self->world[n].rotation = ft_quat_multiply(above->rotation, self->local[node->joint]);
  }
}

/* The triple whose middle angle is within a quarter turn, and whose first is 0 at gimbal lock. */
static void
get_principal_angles(FtQuat q, const char *order, double radians[3])
{
  FtAxis i = order[0] - 'X', j = order[1] - 'X', k = order[2] - 'X';
  double sign = j == (i + 1) % 3 ? 1 : -1;
  FtVec3 image_i = ft_quat_rotate(q, ft_vec3_along(i, 1));
  FtVec3 image_j = ft_quat_rotate(q, ft_vec3_along(j, 1));
  FtVec3 image_k = ft_quat_rotate(q, ft_vec3_along(k, 1));
  double cosine = sqrt(image_i.at[i] * image_i.at[i] + image_j.at[i] * image_j.at[i]);
  gboolean is_locked = cosine <= GIMBAL_LOCK;

  radians[0] = is_locked ? 0 : atan2(-sign * image_k.at[j], image_k.at[k]);
  radians[1] = atan2(sign * image_k.at[i], cosine);
  radians[2] = is_locked ? atan2(sign * image_i.at[j], image_j.at[j])
                         : atan2(-sign * image_j.at[i], image_i.at[i]);
}

void
ft_frame_get_euler(const FtFrame *self, const FtDatasetClip *clip, int joint, double radians[3])
{
  const FtJoint *source = &ft_clip_get_info(clip->motion)->skeleton->joints[clip->root + joint];
  const char *order = ft_order_names[clip->tree->orders[joint]];
  gboolean is_own = !clip->is_resampled && !clip->is_turned;

  memset(radians, 0, 3 * sizeof *radians);
  for (int i = 0; i < source->order.n_axes; i++) {
    is_own = is_own && order[i] == "XYZ"[source->order.axes[i]];
    radians[i] = self->row[source->rotation_columns[i]] * FT_RADIANS_PER_DEGREE;
  }
  if (!is_own)
    get_principal_angles(self->local[joint], order, radians);
}
