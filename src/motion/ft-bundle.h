/* Several frames side by side. A loop over a bundle has a fixed length and plain arrays, so the
 * compiler does as many frames at once as the processor allows, with the bits that one at a time
 * gives. */
#pragma once

#include "ft-pose.h"

#define FT_BUNDLE_SIZE 16

typedef struct {
  double x[FT_BUNDLE_SIZE], y[FT_BUNDLE_SIZE], z[FT_BUNDLE_SIZE];
} FtVec3Bundle;

typedef struct {
  double x[FT_BUNDLE_SIZE], y[FT_BUNDLE_SIZE], z[FT_BUNDLE_SIZE], w[FT_BUNDLE_SIZE];
} FtQuatBundle;

typedef struct {
  FtVec3Bundle position;
  FtQuatBundle rotation;
} FtTransformBundle;

typedef struct {
  double *at[FT_BUNDLE_SIZE];
} FtRowBundle;

/* How rows place a joint on its parent. */
typedef struct {
  const FtJoint *source; /* Whose rest rotation and channels it takes, or NULL. */
  FtVec3 offset;         /* Its position while those channels are 0. */
  double position_scale; /* How far a unit of them moves it; 0 if they do not. */
  gboolean only_moves;   /* Its own turn is not wanted, and is left out. */
} FtLink;

/* For a joint that goes where its skeleton says, at a scale. */
FtLink ft_link_for_joint(const FtSkeleton *skeleton, int joint, double position_scale);

/* Poses `joint` in the space that `parent` is in. They must not be the same bundle. */
void ft_bundle_follow(const FtLink *link, const FtRowBundle *rows, const FtTransformBundle *parent,
                      FtTransformBundle *joint);

/* What that does on a processor without AVX2. */
void ft_bundle_follow_plainly(const FtLink *link, const FtRowBundle *rows,
                              const FtTransformBundle *parent, FtTransformBundle *joint);

static inline FtVec3
ft_bundle_get_vec3(const FtVec3Bundle *self, int i)
{
  return ft_vec3(self->x[i], self->y[i], self->z[i]);
}

static inline void
ft_bundle_set_vec3(FtVec3Bundle *self, int i, FtVec3 v)
{
  self->x[i] = v.x;
  self->y[i] = v.y;
  self->z[i] = v.z;
}

static inline FtQuat
ft_bundle_get_quat(const FtQuatBundle *self, int i)
{
  return (FtQuat){self->x[i], self->y[i], self->z[i], self->w[i]};
}

static inline void
ft_bundle_set_quat(FtQuatBundle *self, int i, FtQuat q)
{
  self->x[i] = q.x;
  self->y[i] = q.y;
  self->z[i] = q.z;
  self->w[i] = q.w;
}

static inline FtTransform
ft_bundle_get_transform(const FtTransformBundle *self, int i)
{
  return (FtTransform){ft_bundle_get_vec3(&self->position, i),
                       ft_bundle_get_quat(&self->rotation, i)};
}

static inline void
ft_bundle_set_transform(FtTransformBundle *self, int i, FtTransform transform)
{
  ft_bundle_set_vec3(&self->position, i, transform.position);
  ft_bundle_set_quat(&self->rotation, i, transform.rotation);
}
