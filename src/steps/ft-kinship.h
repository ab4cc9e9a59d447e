/* How the axes of a source's joints lie in those of the skeleton that it was retargeted to. */
#pragma once

#include "ft-clip.h"
#include "ft-joint-map.h"

typedef struct {
  int from, to;
  FtQuat axes; /* From the frame of the one's parent to that of the other's. */
} FtKin;

/* Zeroed, there was no retargeting. */
typedef struct {
  int n;
  FtKin joints[FT_N_BONES];
  FtQuat axes; /* From the one file's to the other's. */
} FtKinship;

/* `turn` is the radians about the up axis by which `after` was turned. */
void ft_kinship_find(FtKinship *self, const FtClip *before, const FtClip *after,
                     const FtJointMap *map, double turn);
