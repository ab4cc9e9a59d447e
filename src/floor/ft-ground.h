/* What an avatar stands on, in metres on the stage: a plane that is level or tilted, with any
 * number of treads on it. Immutable. */
#pragma once

#include "ft-bone.h"
#include "ft-curve.h"
#include "ft-vector.h"

/* A level rectangle that is stood on: a stair, a rung or a platform. Treads may lie above one
 * another, so each says when it counts. */
typedef struct {
  FtVec3 centre;  /* Of its top. */
  FtVec3 forward; /* Level, and of length 1. */
  double length, width;
  FtSide side;  /* The foot that is on it, or FT_CENTRE for the body. */
  FtRun frames; /* The clip's, in which it bears the weight. */
} FtTread;

typedef struct {
  double height; /* Of the plane, at the origin. */
  FtVec3 slope;  /* Its rise for each metre along X and Z; Y is 0. */
  int n_treads;  /* In order of time. The stands before and after a climb have them too. */
  FtTread treads[];
} FtGround;

FtGround *ft_ground_new_level(double height);
FtGround *ft_ground_new_tilted(double height, double along_x, double along_z);
FtGround *ft_ground_new_through(FtVec3 point, FtVec3 slope);
FtGround *ft_ground_new_stepped(double height, const FtTread *treads, int n_treads);
FtGround *ft_ground_ref(FtGround *self);
void ft_ground_unref(FtGround *self);

/* Of the plane, straight below or above a point. */
static inline double
ft_ground_get_height(const FtGround *self, FtVec3 point)
{
  return self->height + ft_vec3_dot(self->slope, point);
}

/* The plane's tilt. */
double ft_ground_get_degrees(const FtGround *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtGround, ft_ground_unref)
