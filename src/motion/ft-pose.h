/* Between a row of channel values and where the joints are. A pose is one FtTransform a joint:
 * "local" in its parent's frame, "world" in the file's own units and axes. */
#pragma once

#include "ft-skeleton.h"

typedef struct {
  FtVec3 position;
  FtQuat rotation;
} FtTransform;

static inline FtVec3
ft_transform_point(const FtTransform *transform, FtVec3 point)
{
  return ft_vec3_add(transform->position, ft_quat_rotate(transform->rotation, point));
}

/* Takes `local` out of the frame of `parent`. */
static inline FtTransform
ft_transform_multiply(const FtTransform *parent, FtTransform local)
{
  return (FtTransform){ft_transform_point(parent, local.position),
                       ft_quat_multiply(parent->rotation, local.rotation)};
}

/* Puts `world` into the frame of `parent`. */
static inline FtTransform
ft_transform_relate(const FtTransform *parent, FtTransform world)
{
  FtQuat unturn = ft_quat_invert(parent->rotation);

  return (FtTransform){ft_quat_rotate(unturn, ft_vec3_sub(world.position, parent->position)),
                       ft_quat_multiply(unturn, world.rotation)};
}

/* The same transform, for a skeleton whose every set of axes is turned by `turn`. */
static inline FtTransform
ft_transform_turn_axes(FtTransform transform, FtQuat turn)
{
  return (FtTransform){
      ft_quat_rotate(turn, transform.position),
      ft_quat_multiply(turn, ft_quat_multiply(transform.rotation, ft_quat_invert(turn)))};
}

/* The unit vector from one joint to another; zero if they coincide. */
static inline FtVec3
ft_pose_get_direction(const FtTransform *world, int from, int to)
{
  return ft_vec3_normalize(ft_vec3_sub(world[to].position, world[from].position));
}

/* In the parent's frame, with the rest transform. */
FtVec3 ft_row_get_position(const FtSkeleton *skeleton, const double *row, int joint);
FtQuat ft_row_get_rotation(const FtSkeleton *skeleton, const double *row, int joint);

/* Along the axes for which the joint has channels. */
void ft_row_set_position(const FtSkeleton *skeleton, double *row, int joint, FtVec3 position);

/* Writes the Euler angles nearest those that the row holds. */
void ft_row_set_rotation(const FtSkeleton *skeleton, double *row, int joint, FtQuat rotation);

/* One joint's world transform, at the cost of its depth. FT_NO_JOINT gives the identity. */
FtTransform ft_row_get_world(const FtSkeleton *skeleton, const double *row, int joint);

/* Moves `row` a fraction t of the way to `other`: positions in a line, rotations along the
 * shortest arc, to the angles nearest those of `row`. Joints that hold still keep their values. */
void ft_row_blend(const FtSkeleton *skeleton, double *row, const double *other, double t);

/* Keeps the pose of `row`, in the angles nearest those of `before`. */
void ft_row_run_on(const FtSkeleton *skeleton, double *row, const double *before);

/* Rounds the values of `row` that differ from `original`. Writers keep every digit, so an edit
 * rounds what it computes: to six decimals, and a length below 1 to seven digits. */
void ft_row_round_changes(const FtSkeleton *skeleton, double *row, const double *original);
double ft_round_angle(double degrees);
double ft_round_length(double length);

/* A NULL row gives the rest pose. */
void ft_pose_from_row(const FtSkeleton *skeleton, const double *row, FtTransform *local);

/* Turns a local pose into a world pose. */
void ft_pose_to_world(const FtSkeleton *skeleton, FtTransform *pose);

/* Free it with g_free(). */
FtTransform *ft_pose_new_world_at_rest(const FtSkeleton *skeleton);

/* The longest side of the box around a world pose's joints and tips. */
double ft_pose_get_span(const FtSkeleton *skeleton, const FtTransform *world);
