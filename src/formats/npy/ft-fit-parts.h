/* The stages of a fit, private to this folder. All have Y up, and count joints by FtSmplIndex. */
#pragma once

#include "ft-clip.h"
#include "ft-positions.h"
#include "ft-smpl.h"

#define FT_FORK_PRONGS 3

/* A joint with three children, whose places show how it is turned. */
typedef struct {
  int joint;
  int prongs[FT_FORK_PRONGS]; /* Left, right and above. */
} FtFork;

extern const FtFork ft_fit_pelvis, ft_fit_chest;

static inline gboolean
ft_fit_is_prong(int joint)
{
  int parent = ft_smpl_joints[joint].parent;

  return parent == ft_fit_pelvis.joint || parent == ft_fit_chest.joint;
}

/* The person whom the positions show, in a T-pose. */
typedef struct {
  int n_joints;
  FtVec3 offsets[FT_SMPL_MOST_JOINTS];
  double lengths[FT_SMPL_MOST_JOINTS];
  double size;  /* Units to a metre of the usual adult. */
  double floor; /* How high the lowest joint usually is. */
  double waver; /* How far a bone usually is from its length. */
} FtBuild;

/* Finds the lengths, or else fails with the reason why these are not a person's joints. It needs
 * no up axis. */
gboolean ft_build_measure(FtBuild *self, const FtPositions *positions, GError **error);
FtUp ft_build_find_up(const FtBuild *self, const FtPositions *positions);
void ft_build_find_offsets(FtBuild *self, const FtPositions *positions);

/* The turn that takes a fork's prongs from their `offsets` to their `points`, if they are rigid. */
FtQuat ft_fork_get_turn(const FtFork *self, const FtVec3 *offsets, const FtVec3 *points);

/* How the two forks are turned in one frame. */
typedef struct {
  FtQuat pelvis, chest;
} FtTrunk;

/* Takes out the tremble from one frame to the next, as far as the bones show it to be noise. */
void ft_build_calm(const FtBuild *self, FtPositions *positions);

/* Moves one frame's points as little as will give every bone its length and each fork its shape. */
FtTrunk ft_build_stiffen(const FtBuild *self, FtVec3 *points);

/* Sets every joint's world rotation in every frame of stiffened positions, which is `turns[frame ·
 * n_joints + joint]`. */
void ft_build_find_turns(const FtBuild *self, const FtPositions *positions, const FtTrunk *trunks,
                         FtQuat *turns);
