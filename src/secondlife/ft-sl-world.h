/* A clip among the animations that an avatar is already playing. Those are our own, with priorities
 * like the built-in ones. */
#pragma once

#include "ft-sl-animation.h"
#include "ft-stage.h"

typedef enum { FT_SL_OVER_NOTHING, FT_SL_OVER_STAND, FT_SL_OVER_WALK, FT_SL_OVER_SIT } FtSlBase;

/* By FtSlBase, then NULL. */
extern const char *const ft_sl_base_names[];

/* In any case; −1 for another name. */
int ft_sl_find_base(const char *name);

/* Zeroed, the clip plays alone. */
typedef struct {
  FtSlBase base;
  double seconds; /* For which the base has played. */
  double weight;  /* Of the clip, as it eases in and out. */
} FtSlMix;

/* Gives each bone of a pose to the clip or the base, by priority. The clip started last, and so
 * wins a tie. A stage whose clip has no table is left alone. */
void ft_sl_mix_pose(const FtSlMix *self, const FtStage *stage, FtTransform *pose);

/* The base's own pose. */
void ft_sl_base_read_pose(FtSlBase base, double seconds, const FtStage *stage, FtTransform *pose);

/* The clip's weight when it has played for so long. */
double ft_sl_animation_get_ease(const FtSlAnimation *self, double seconds);
