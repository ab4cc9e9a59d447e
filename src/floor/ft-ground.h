/* What an avatar stands on, in metres on the stage: a plane that is level or tilted, with any
 * number of treads on it. Immutable. */
#pragma once

#include "ft-stage.h"

/* A level rectangle, such as a stair or a platform. */
typedef struct {
  FtVec3 centre;  /* Of its top. */
  FtVec3 forward; /* Level, and of length 1. */
  double length, width;
} FtTread;

typedef struct {
  double height; /* Of the plane, at the origin. */
  FtVec3 slope;  /* Its rise for each metre along X and Z; Y is 0. */
  int n_treads;  /* Where treads overlap, the last one counts. */
  FtTread treads[];
} FtGround;

FtGround *ft_ground_new_level(double height);
FtGround *ft_ground_new_tilted(double height, double along_x, double along_z);
FtGround *ft_ground_new_stepped(double height, const FtTread *treads, int n_treads);
FtGround *ft_ground_ref(FtGround *self);
void ft_ground_unref(FtGround *self);

/* The ground that a stage's clip is played on: the stage's own floor. */
FtGround *ft_ground_find(const FtStage *stage);

/* Straight below or above a point. */
double ft_ground_get_height(const FtGround *self, FtVec3 point);

/* How far one of the stage's balls could sink straight down before it touched. */
double ft_ground_get_gap(const FtGround *self, const FtStage *stage, const FtTransform *pose,
                         int ball);

/* The least gap of a ball that bears weight. */
double ft_ground_get_clearance(const FtGround *self, const FtStage *stage, const FtTransform *pose);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtGround, ft_ground_unref)
