/* A curve whose lowest and highest over any stretch are known at once, so that drawing it costs the
 * same at any length and zoom. Immutable. */
#pragma once

#include "ft-analysis.h"

typedef struct {
  double low, high;
} FtRange;

typedef struct FtEnvelope FtEnvelope;

FtEnvelope *ft_envelope_new(const double *values, int n);
void ft_envelope_free(FtEnvelope *self);

/* Between two indices, which may be fractional and are clamped to the curve. Zero if it is empty.
 */
FtRange ft_envelope_get(const FtEnvelope *self, double from, double to);

/* How high a body is through a clip, ready for the timeline. */
typedef struct {
  FtStage *stage;
  FtEnvelope *envelope; /* By frame, from the stage's first. */
} FtClearance;

FtClearance *ft_clearance_new(const FtAnalysis *analysis);
FtClearance *ft_clearance_ref(FtClearance *self);
void ft_clearance_unref(FtClearance *self);
