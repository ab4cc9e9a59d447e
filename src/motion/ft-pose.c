#include "ft-pose.h"

FtVec3
ft_row_get_position(const FtSkeleton *skeleton, const double *row, int joint)
{
  const FtJoint *self = &skeleton->joints[joint];
  gboolean add = ft_skeleton_position_adds(skeleton, joint);
  FtVec3 position = self->offset;

  for (int axis = 0; axis < 3; axis++) {
    int column = self->position_columns[axis];

    if (column != FT_NO_COLUMN)
      position.at[axis] = add ? position.at[axis] + row[column] : row[column];
  }
  return position;
}

void
ft_row_set_position(const FtSkeleton *skeleton, double *row, int joint, FtVec3 position)
{
  const FtJoint *self = &skeleton->joints[joint];

  if (ft_skeleton_position_adds(skeleton, joint))
    position = ft_vec3_sub(position, self->offset);
  for (int axis = 0; axis < 3; axis++) {
    if (self->position_columns[axis] != FT_NO_COLUMN)
      row[self->position_columns[axis]] = position.at[axis];
  }
}

static void
gather_angles(const FtJoint *joint, const double *row, double degrees[3])
{
  for (int i = 0; i < joint->order.n_axes; i++)
    degrees[i] = row[joint->rotation_columns[i]];
}

FtQuat
ft_row_get_rotation(const FtSkeleton *skeleton, const double *row, int joint)
{
  const FtJoint *self = &skeleton->joints[joint];
  double degrees[3] = {0};

  gather_angles(self, row, degrees);

  FtQuat turn = ft_quat_from_euler(&self->order, degrees);

  return ft_quat_is_identity(self->rest) ? turn : ft_quat_multiply(self->rest, turn);
}

void
ft_row_set_rotation(const FtSkeleton *skeleton, double *row, int joint, FtQuat rotation)
{
  const FtJoint *self = &skeleton->joints[joint];
  double degrees[3] = {0};

  if (!ft_quat_is_identity(self->rest))
    rotation = ft_quat_multiply(ft_quat_invert(self->rest), rotation);
  gather_angles(self, row, degrees);
  ft_quat_to_euler_near(rotation, &self->order, degrees);
  for (int i = 0; i < self->order.n_axes; i++)
    row[self->rotation_columns[i]] = degrees[i];
}

FtTransform
ft_row_get_world(const FtSkeleton *skeleton, const double *row, int joint)
{
  FtTransform world = {.rotation = FT_QUAT_IDENTITY};

  for (; joint != FT_NO_JOINT; joint = skeleton->joints[joint].parent) {
    FtTransform local = {ft_row_get_position(skeleton, row, joint),
                         ft_row_get_rotation(skeleton, row, joint)};

    world = ft_transform_multiply(&local, world);
  }
  return world;
}

void
ft_row_blend(const FtSkeleton *skeleton, double *row, const double *other, double t)
{
  int column = 0;

  for (int j = 0; j < skeleton->n_joints; j++) {
    const FtJoint *joint = &skeleton->joints[j];
    gboolean turns = FALSE;

    for (int i = 0; i < joint->n_channels; i++, column++) {
      if (joint->channels[i].kind == FT_ROTATION)
        turns |= row[column] != other[column];
      else
        row[column] += t * (other[column] - row[column]);
    }
    if (turns)
      ft_row_set_rotation(skeleton, row, j,
                          ft_quat_slerp(ft_row_get_rotation(skeleton, row, j),
                                        ft_row_get_rotation(skeleton, other, j), t));
  }
}

void
ft_row_run_on(const FtSkeleton *skeleton, double *row, const double *before)
{
  for (int j = 0; j < skeleton->n_joints; j++) {
    const FtJoint *joint = &skeleton->joints[j];
    FtQuat rotation = ft_row_get_rotation(skeleton, row, j);

    for (int i = 0; i < joint->order.n_axes; i++)
      row[joint->rotation_columns[i]] = before[joint->rotation_columns[i]];
    ft_row_set_rotation(skeleton, row, j, rotation);
  }
}

double
ft_round_angle(double degrees)
{
  return rint(degrees * 1e6) / 1e6;
}

double
ft_round_length(double length)
{
  double scale = 1e6;

  while (fabs(length) * scale < 1e6 && scale < 1e12)
    scale *= 10;
  return rint(length * scale) / scale;
}

void
ft_row_round_changes(const FtSkeleton *skeleton, double *row, const double *original)
{
  int column = 0;

  for (int j = 0; j < skeleton->n_joints; j++) {
    const FtJoint *joint = &skeleton->joints[j];

    for (int i = 0; i < joint->n_channels; i++, column++) {
      if (row[column] == original[column])
        continue;
      row[column] = joint->channels[i].kind == FT_ROTATION ? ft_round_angle(row[column])
                                                           : ft_round_length(row[column]);
    }
  }
}

void
ft_pose_from_row(const FtSkeleton *skeleton, const double *row, FtTransform *local)
{
  for (int j = 0; j < skeleton->n_joints; j++) {
    if (row == NULL)
      local[j] = (FtTransform){skeleton->joints[j].offset, skeleton->joints[j].rest};
    else
      local[j] = (FtTransform){ft_row_get_position(skeleton, row, j),
                               ft_row_get_rotation(skeleton, row, j)};
  }
}

void
ft_pose_to_world(const FtSkeleton *skeleton, FtTransform *pose)
{
  for (int j = 0; j < skeleton->n_joints; j++) {
    int parent = skeleton->joints[j].parent;

    if (parent != FT_NO_JOINT)
      pose[j] = ft_transform_multiply(&pose[parent], pose[j]);
  }
}

FtTransform *
ft_pose_new_world_at_rest(const FtSkeleton *skeleton)
{
  FtTransform *pose = g_new(FtTransform, skeleton->n_joints);

  ft_pose_from_row(skeleton, NULL, pose);
  ft_pose_to_world(skeleton, pose);
  return pose;
}

double
ft_pose_get_span(const FtSkeleton *skeleton, const FtTransform *world)
{
  double span = 0;

  for (int axis = 0; axis < 3; axis++) {
    double low = INFINITY;
    double high = -INFINITY;

    for (int j = 0; j < skeleton->n_joints; j++) {
      low = MIN(low, world[j].position.at[axis]);
      high = MAX(high, world[j].position.at[axis]);
    }
    for (int t = 0; t < skeleton->n_tips; t++) {
      const FtTip *tip = &skeleton->tips[t];
      double value = ft_transform_point(&world[tip->joint], tip->offset).at[axis];

      low = MIN(low, value);
      high = MAX(high, value);
    }
    span = MAX(span, high - low);
  }
  return span;
}
