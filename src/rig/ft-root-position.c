#include "ft-root-position.h"

/* The share of the offset's height by which the body may miss the floor once it is added. */
#define MOST_MISS 0.3

/* Many programs copy a frame's position into the offset. Far from the origin, that shows. */
static gboolean
visits_offset(const FtGlimpse *glimpse, FtVec3 up)
{
  FtVec3 place = ft_vec3_flatten(glimpse->root_offset, up);
  FtVec3 start = ft_vec3_flatten(glimpse->poses[glimpse->info->roles->hips].position, up);

  return ft_vec3_length(place) > 0.5 * glimpse->leg &&
         ft_vec3_distance(start, place) < ft_vec3_length(start);
}

gboolean
ft_root_seems_to_add(const FtGlimpse *glimpse, FtUp axis)
{
  FtVec3 up = ft_up_get_vector(axis);
  double height = ft_vec3_dot(glimpse->root_offset, up);

  return glimpse->info->n_frames > 0 && height > FT_LEAST_STANDING_HEIGHT * glimpse->leg &&
         fabs(ft_glimpse_find_floor(glimpse, up) + height) < MOST_MISS * height &&
         !visits_offset(glimpse, up);
}

static FtVec3
keep(FtVec3 offset, gconstpointer unused)
{
  return offset;
}

FtClip *
ft_root_read_as(FtClip *clip, gboolean adds)
{
  FtClipInfo info = *ft_clip_get_info(clip);

  if (info.skeleton->root_adds == adds)
    return ft_clip_ref(clip);

  g_autoptr(FtSkeleton) skeleton = ft_skeleton_copy(info.skeleton, keep, NULL);

  skeleton->root_adds = adds;
  info.skeleton = skeleton;
  return ft_clip_new_view(clip, &info, NULL, NULL, 0);
}

/* What a root's channel counts from. */
static double
get_origin(const FtSkeleton *skeleton, int root, int axis)
{
  return skeleton->root_adds ? skeleton->joints[root].offset.at[axis] : 0;
}

static void
read_respelt_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const FtSkeleton *from = ft_clip_get_info(base)->skeleton;
  const FtSkeleton *to = *(FtSkeleton *const *)data;

  ft_clip_read_row(base, frame, row);
  for (int j = 0; j < from->n_joints; j++) {
    for (int axis = 0; axis < 3 && from->joints[j].parent == FT_NO_JOINT; axis++) {
      int column = from->joints[j].position_columns[axis];
      double change = get_origin(from, j, axis) - get_origin(to, j, axis);

      if (column != FT_NO_COLUMN && change != 0)
        row[column] = ft_round_length(row[column] + change);
    }
  }
}

FtClip *
ft_root_respell(FtClip *clip, FtSkeleton *skeleton)
{
  FtClipInfo info = *ft_clip_get_info(clip);

  info.skeleton = skeleton;
  return ft_clip_new_view(clip, &info, read_respelt_row, &skeleton, sizeof(FtSkeleton *));
}

static gboolean
is_ambiguous(const FtJoint *joint, int axis)
{
  return joint->parent == FT_NO_JOINT && joint->position_columns[axis] != FT_NO_COLUMN &&
         joint->offset.at[axis] != 0;
}

gboolean
ft_root_is_ambiguous(const FtSkeleton *skeleton)
{
  for (int j = 0; j < skeleton->n_joints; j++) {
    for (int axis = 0; axis < 3; axis++) {
      if (is_ambiguous(&skeleton->joints[j], axis))
        return TRUE;
    }
  }
  return FALSE;
}

FtClip *
ft_root_zero_offsets(FtClip *clip)
{
  g_autoptr(FtSkeleton) skeleton = ft_skeleton_copy(ft_clip_get_info(clip)->skeleton, keep, NULL);

  skeleton->root_adds = FALSE;
  for (int j = 0; j < skeleton->n_joints; j++) {
    for (int axis = 0; axis < 3; axis++) {
      if (is_ambiguous(&skeleton->joints[j], axis))
        skeleton->joints[j].offset.at[axis] = 0;
    }
  }
  return ft_root_respell(clip, skeleton);
}
