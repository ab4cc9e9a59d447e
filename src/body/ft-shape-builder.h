/* What the files that flesh a skeleton share. */
#pragma once

#include "ft-shape.h"

typedef struct {
  const FtClipInfo *info;
  const FtSkeleton *skeleton;
  const FtRoles *roles;
  const FtTransform *world;
  double mm; /* A millimetre of the model person, in the skeleton's units. */
  GArray *balls;
  GArray *capsules;
  gboolean *fleshed; /* By joint: whether the bone that ends there has its flesh. */
  FtShape *shape;
} FtShapeBuilder;

/* Legs, and arms, trunk and head if the rig has them. */
void ft_shape_add_person(FtShapeBuilder *self);

/* Every bone that has no flesh yet. */
void ft_shape_add_plain_bones(FtShapeBuilder *self);

static inline double
distance(const FtShapeBuilder *self, int a, int b)
{
  return ft_vec3_distance(self->world[a].position, self->world[b].position);
}

static inline FtBall *
ball_at(const FtShapeBuilder *self, int index)
{
  return &g_array_index(self->balls, FtBall, index);
}

static inline int
add_ball(FtShapeBuilder *self, int joint, FtVec3 offset, double radius)
{
  FtBall ball = {
      {joint, joint, joint}, {1, 0, 0}, offset, radius, self->roles->parts[joint] == FT_PART_BODY};

  g_array_append_val(self->balls, ball);
  return (int)self->balls->len - 1;
}

/* Returns `to`, so that a chain reads from top to bottom. */
static inline int
join(FtShapeBuilder *self, int from, int to, FtSide side)
{
  FtCapsule capsule = {from, to, side, (int)self->capsules->len, ball_at(self, from)->joints[0]};

  g_array_append_val(self->capsules, capsule);
  return to;
}
