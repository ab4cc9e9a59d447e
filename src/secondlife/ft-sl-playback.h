/* An animation played on Second Life's skeleton. */
#pragma once

#include "ft-sl-animation.h"

/* Rows in inches with Y up, of which nothing has been detected: a reference frame, then `n_steps` +
 * 1 frames from the animation's start to its end. `frame_time` is what the clip states. */
FtClip *ft_sl_animation_sample(const FtSlAnimation *animation, int n_steps, double frame_time);

/* The worst that one animation strays from another. */
typedef struct {
  double degrees; /* A joint's own rotation. */
  double mm;      /* A joint's place on the avatar, so the errors of those above it add up. */
  double time;    /* Of the worst place. */
} FtSlDifference;

/* Compares them at `n_steps` + 1 even times through `wanted`, on an avatar of this size. */
FtSlDifference ft_sl_animation_compare(const FtSlAnimation *wanted, const FtSlAnimation *played,
                                       int n_steps, double avatar_size);
