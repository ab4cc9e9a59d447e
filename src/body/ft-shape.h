/* The flesh on a skeleton: balls, and tapered capsules stretched between them. The viewport draws
 * it and the floor check measures it, so the picture agrees with the number. */
#pragma once

#include "ft-clip.h"

/* Its centre is a weighted sum of joint positions, plus an offset in the first joint's frame. */
typedef struct {
  int joints[3];
  double weights[3];
  FtVec3 offset;
  double radius;
  gboolean bears_weight; /* FALSE for fingers, face, tail and wings. */
} FtBall;

typedef struct {
  int from, to; /* Balls; the same one twice makes a sphere. */
  FtSide side;
  /* Its opposite number in the trunk, with flesh all the way between them; else itself. */
  int twin;
  int joint;        /* The one that turns it. */
  gboolean is_sole; /* Of a shoe. */
} FtCapsule;

/* Lengths are in the skeleton's units. */
typedef struct {
  FtBall *balls;
  int n_balls;
  FtCapsule *capsules;
  int n_capsules;
  /* The balls that each foot stands on, by FtSide; −1 without legs. */
  int heels[2];
  int toes[2];
  int seats[2]; /* And those that it sits on; −1 unless it is a person. */
  /* Thigh plus shin; half the rig's span without legs. Thresholds scale by it. Never 0. */
  double leg_length;
  double span; /* Head to toe, or the rig's longest side. Never 0. */
} FtShape;

/* `world` is any pose, and gives the bones' lengths. */
FtShape *ft_shape_new(const FtClipInfo *info, const FtTransform *world);
void ft_shape_free(FtShape *self);

/* Gives each foot a sole of this thickness, which it then stands on. */
void ft_shape_add_soles(FtShape *self, const FtClipInfo *info, double thickness);

/* `scale` is how much the pose's positions were scaled from the skeleton's units. */
FtVec3 ft_ball_get_centre(const FtBall *ball, const FtTransform *world, double scale);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtShape, ft_shape_free)
