#include "ft-rig2d.h"

#include "ft-error.h"
#include "ft-export-space.h"
#include "ft-rig2d-bones.h"
#include "ft-standing.h"

#include <glib/gi18n.h>

#define N_SAMPLES 64
#define UP ft_vec3(0, 1, 0)
#define STANDING (-1)

/* A world pose in metres with Y up. */
static FtTransform *
read_pose(const FtClip *clip, int frame)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  FtTransform *pose = g_new(FtTransform, info->skeleton->n_joints);

  if (frame == STANDING || info->n_frames == 0)
    ft_standing_pose_find(clip, pose);
  else
    ft_clip_read_local(clip, MIN(frame, info->n_frames - 1), pose);
  ft_clip_pose_to_y_up_metres(clip, pose);
  ft_pose_to_world(info->skeleton, pose);
  return pose;
}

/* From the right hip to the left, on the level: of unit length unless the hips tilt. */
static FtVec3
read_hip_line(const FtClip *clip, int frame)
{
  const FtRoles *roles = ft_clip_get_info(clip)->roles;
  g_autofree FtTransform *world = read_pose(clip, frame);
  FtVec3 line = ft_pose_get_direction(world, ft_roles_get(roles, FT_BONE_THIGH, FT_RIGHT),
                                      ft_roles_get(roles, FT_BONE_THIGH, FT_LEFT));

  return ft_vec3_flatten(line, UP);
}

/* The figure's left over the whole clip; at its start, if it turns too much to have one. */
static FtVec3
find_left(const FtClip *clip)
{
  FtVec3 left = ft_vec3(0, 0, 0);
  int n_samples = CLAMP(ft_clip_get_n_motion_frames(clip), 1, N_SAMPLES);

  if (!ft_roles_have_legs(ft_clip_get_info(clip)->roles))
    return ft_vec3(1, 0, 0);
  for (int i = 0; i < n_samples; i++)
    left = ft_vec3_add_scaled(
        left, read_hip_line(clip, ft_clip_get_sample_frame(clip, i, n_samples)), 1.0 / n_samples);
  if (ft_vec3_length(left) < 0.5)
    left = read_hip_line(clip, ft_clip_get_first_motion_frame(clip));
  return ft_vec3_length(left) > 0.01 ? ft_vec3_normalize(left) : ft_vec3(1, 0, 0);
}

FtRig2d *
ft_rig2d_new(FtClip *clip, FtRig2dView view, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree FtTransform *standing = read_pose(clip, STANDING);
  g_autoptr(GArray) bones = ft_rig2d_choose_bones(info, standing);

  if (bones->len == 0) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                        _("a 2D rig needs a bone, and this skeleton has none with any length"));
    return NULL;
  }

  g_autofree FtTransform *start = read_pose(clip, ft_clip_get_first_motion_frame(clip));
  FtVec3 left = find_left(clip);
  FtRig2d *self = g_new0(FtRig2d, 1);

  self->clip = ft_clip_ref(clip);
  self->n_bones = (int)bones->len;
  self->bones = g_array_steal(bones, NULL);
  self->origin = ft_vec3_flatten(start[info->roles->joints[FT_BONE_PELVIS]].position, UP);
  self->right = view == FT_RIG2D_FRONT ? left : ft_vec3_cross(left, UP);
  return self;
}

void
ft_rig2d_free(FtRig2d *self)
{
  for (int i = 0; i < self->n_bones; i++)
    g_free(self->bones[i].name);
  g_free(self->bones);
  ft_clip_unref(self->clip);
  g_free(self);
}

static FtVec2
flatten(const FtRig2d *self, FtVec3 point)
{
  return (FtVec2){ft_vec3_dot(ft_vec3_sub(point, self->origin), self->right), point.y};
}

/* Bones at one depth keep the order of the list, whatever the rounding. */
static int
compare_depths(const void *a, const void *b)
{
  const FtRig2dSegment *first = *(FtRig2dSegment *const *)a;
  const FtRig2dSegment *second = *(FtRig2dSegment *const *)b;

  if (first->depth != second->depth)
    return first->depth < second->depth ? -1 : 1;
  return (first > second) - (first < second);
}

FtVec2
ft_rig2d_project(const FtRig2d *self, int frame, FtRig2dSegment *segments)
{
  g_autofree FtTransform *world = read_pose(self->clip, MAX(frame, 0));
  g_autofree FtRig2dSegment **sorted = g_new(FtRig2dSegment *, self->n_bones);
  FtVec3 root = world[ft_clip_get_info(self->clip)->roles->joints[FT_BONE_PELVIS]].position;
  FtVec3 towards = ft_vec3_cross(self->right, UP);

  for (int i = 0; i < self->n_bones; i++) {
    const FtRig2dBone *bone = &self->bones[i];
    FtVec3 start = world[bone->joint].position;
    FtVec3 end = ft_transform_point(&world[bone->end_joint], bone->end_offset);
    double depth = ft_vec3_dot(ft_vec3_sub(ft_vec3_lerp(start, end, 0.5), root), towards);

    segments[i] =
        (FtRig2dSegment){flatten(self, start), flatten(self, end), rint(depth * 1e6) / 1e6};
    sorted[i] = &segments[i];
  }
  qsort(sorted, self->n_bones, sizeof(FtRig2dSegment *), compare_depths);
  for (int i = 0; i < self->n_bones; i++)
    sorted[i]->order = i;
  return flatten(self, root);
}
