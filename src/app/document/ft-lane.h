/* Runs one kind of work off the main thread, for inputs that come faster than it can finish. Only
 * the newest input waits. */
#pragma once

#include <gio/gio.h>

typedef struct FtLane FtLane;

/* What a newer input does to the run that is under way. */
typedef enum {
  /* A young run is left to finish and is delivered; an old one is cancelled. */
  FT_LANE_GIVES_WAY,
  /* The same, and once a run has been slow the next waits for the inputs to pause. */
  FT_LANE_CAN_WAIT,
  /* Every run is delivered, however slow, so that a drag never starves the screen. */
  FT_LANE_KEEPS_UP,
} FtLaneManner;

typedef struct {
  /* On a worker. Returns NULL on failure or when cancelled. */
  gpointer (*run)(gpointer input, GCancellable *cancellable, GError **error);
  /* On the main thread, with an output that it now owns or an error. Not for a cancelled run. */
  void (*deliver)(gpointer owner, gpointer output, const GError *error);
  GDestroyNotify free_input;
  GDestroyNotify free_output;
  FtLaneManner manner;
} FtLaneWork;

FtLane *ft_lane_new(const FtLaneWork *work, gpointer owner);

/* Nothing is delivered after either of these, until the next submission. */
void ft_lane_cancel(FtLane *self);
void ft_lane_free(FtLane *self);

/* Takes `input`. */
void ft_lane_submit(FtLane *self, gpointer input);

/* For when the inputs are known to have paused. */
void ft_lane_hurry(FtLane *self);
gboolean ft_lane_is_busy(const FtLane *self);
