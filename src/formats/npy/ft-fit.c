#include "ft-fit.h"

#include "ft-fit-parts.h"
#include "ft-memory.h"

#include <string.h>

#define FRAMES_BETWEEN_CHECKS 4096

typedef struct {
  FtBuild build;
  FtQuat from_y_up;
  FtSkeleton *skeleton;
  int sources[FT_SMPL_MOST_JOINTS]; /* The FtSmplIndex of each of its joints. */
} Fit;

/* The middle axis is the one that the joint turns least about, which keeps it from gimbal lock. */
static const char *
choose_order(int joint)
{
  FtVec3 bone = ft_smpl_joints[joint].offset;

  if (joint == FT_SMPL_SHOULDER || joint == FT_SMPL_SHOULDER + 1)
    return "ZXY";
  return bone.y < 0 ? "XZY" : bone.x != 0 ? "YZX" : "YXZ";
}

static FtVec3
place(const Fit *self, FtVec3 y_up)
{
  FtVec3 turned = ft_quat_rotate(self->from_y_up, y_up);

  for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
    turned.at[axis] =
        fabs(turned.at[axis]) > 1e-9 * self->build.size ? ft_round_length(turned.at[axis]) : 0;
  return turned;
}

static void
add_joint(Fit *self, int source, int parent)
{
  const FtSmplJoint *usual = &ft_smpl_joints[source];
  int joint = ft_skeleton_add_joint(self->skeleton, usual->name, parent,
                                    place(self, self->build.offsets[source]));

  self->sources[joint] = source;
  if (parent == FT_NO_JOINT)
    ft_skeleton_add_axes(self->skeleton, FT_POSITION, FT_X);
  for (const char *letter = choose_order(source); *letter != '\0'; letter++) {
    FtVec3 axis = ft_quat_rotate(self->from_y_up, ft_vec3_along(*letter - 'X', 1));

    ft_skeleton_add_channel(self->skeleton, (FtChannel){FT_ROTATION, ft_vec3_main_axis(axis)});
  }
  for (int child = source + 1; child < self->build.n_joints; child++) {
    if (ft_smpl_joints[child].parent == source)
      add_joint(self, child, joint);
  }
  if (self->skeleton->n_joints == joint + 1)
    ft_skeleton_add_tip(self->skeleton, joint,
                        place(self, ft_vec3_scale(usual->tip, self->build.size)));
}

/* `row` holds the frame before, so that the angles carry on from it. */
static void
fill_row(const Fit *self, FtVec3 pelvis, const FtQuat *turns, double *row)
{
  ft_row_set_position(self->skeleton, row, 0, place(self, pelvis));
  for (int j = 0; j < self->skeleton->n_joints; j++) {
    int source = self->sources[j], parent = ft_smpl_joints[source].parent;
    FtQuat local = parent != FT_NO_JOINT
                       ? ft_quat_multiply(ft_quat_invert(turns[parent]), turns[source])
                       : turns[source];
    FtVec3 axis = ft_quat_rotate(self->from_y_up, ft_vec3(local.x, local.y, local.z));
    const int *columns = self->skeleton->joints[j].rotation_columns;

    ft_row_set_rotation(self->skeleton, row, j, (FtQuat){axis.x, axis.y, axis.z, local.w});
    for (int i = 0; i < 3; i++)
      row[columns[i]] = ft_round_angle(row[columns[i]]);
  }
}

static FtQuat *
find_turns(const Fit *self, FtPositions *positions, GCancellable *cancellable, GError **error)
{
  int n = positions->n_frames;
  g_autofree FtTrunk *trunks = ft_allocate(n, sizeof *trunks, error);
  g_autofree FtQuat *turns =
      trunks != NULL ? ft_allocate(n, positions->n_joints * sizeof *turns, error) : NULL;

  if (turns == NULL)
    return NULL;
  ft_build_calm(&self->build, positions);
  for (int k = 0; k < n; k++) {
    if (k % FRAMES_BETWEEN_CHECKS == 0 && g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    trunks[k] = ft_build_stiffen(&self->build, ft_positions_get_frame(positions, k));
  }
  ft_build_find_turns(&self->build, positions, trunks, turns);
  return g_steal_pointer(&turns);
}

FtClip *
ft_fit_clip(FtPositions *positions, FtClipInfo *info, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtSkeleton) skeleton = ft_skeleton_new();
  Fit self = {.skeleton = skeleton};
  int n = positions->n_frames;

  if (!ft_build_measure(&self.build, positions, error))
    return NULL;
  info->up = ft_build_find_up(&self.build, positions);
  self.from_y_up = ft_quat_invert(ft_up_get_turn_to_y(info->up));
  for (gsize i = 0; info->up != FT_UP_Y && i < (gsize)n * positions->n_joints; i++)
    positions->points[i] = ft_quat_rotate(ft_up_get_turn_to_y(info->up), positions->points[i]);
  ft_build_find_offsets(&self.build, positions);
  add_joint(&self, FT_SMPL_PELVIS, FT_NO_JOINT);

  gsize width = skeleton->n_columns;
  g_autofree FtQuat *turns = find_turns(&self, positions, cancellable, error);
  double *rows = turns != NULL ? ft_allocate(n, width * sizeof *rows, error) : NULL;

  if (rows == NULL)
    return NULL;
  for (gsize k = 0; k < (gsize)n; k++) {
    if (k > 0)
      memcpy(rows + k * width, rows + (k - 1) * width, width * sizeof *rows);
    fill_row(&self, *ft_positions_get_frame(positions, (int)k), turns + k * positions->n_joints,
             rows + k * width);
  }
  info->skeleton = skeleton;
  info->n_frames = n;
  return ft_clip_new_stored(info, rows);
}
