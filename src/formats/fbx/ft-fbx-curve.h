/* One number of an FBX file through time. */
#pragma once

#include "ft-fbx-scene.h"

typedef struct FtFbxBend FtFbxBend;

typedef struct {
  int n_keys;    /* 0 for no curve. */
  double *times; /* In seconds, and shared with other curves: a GRcBox. */
  float *values;
  FtFbxBend *bends; /* From each key to the next; NULL if all are straight. */
} FtFbxCurve;

/* Its times count from `start`. It shares those of `neighbour`, if they are the same. */
gboolean ft_fbx_curve_read(FtFbxCurve *self, const FtFbxScene *scene, FtReading *reading,
                           const FtFbxObject *object, double start, const FtFbxCurve *neighbour);
void ft_fbx_curve_clear(FtFbxCurve *self);

double ft_fbx_curve_sample(const FtFbxCurve *self, double seconds);
