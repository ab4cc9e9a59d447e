/* One joint's channels through a whole result. Immutable. */
#pragma once

#include "ft-clip.h"
#include "ft-envelope.h"

#include <gio/gio.h>

typedef struct {
  FtClip *clip;
  const FtJoint *joint;
  FtEnvelope *envelopes[FT_MAX_JOINT_CHANNELS]; /* By motion frame. */
  FtRange ranges[FT_MAX_JOINT_CHANNELS];
} FtCurves;

/* Reads every frame, so keep it off the main thread. NULL only when cancelled. */
FtCurves *ft_curves_new(FtClip *clip, int joint, GCancellable *cancellable);
void ft_curves_free(FtCurves *self);

/* Whether to show channel `i`: a rotation always, and another only if it moves. */
gboolean ft_curves_shows(const FtCurves *self, int i);

/* What the legend says of one channel, and of all, for those who cannot see it. */
char *ft_curves_describe_channel(const FtCurves *self, int i);
char *ft_curves_describe(const FtCurves *self);
