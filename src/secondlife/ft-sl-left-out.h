/* What a clip leaves to other animations. Second Life keys only the joints that leave frame 0, and
 * a table (see FtSlAnimation) settles that once, so that no later edit can add to them. */
#pragma once

#include "ft-sl-animation.h"

#include <gio/gio.h>

typedef struct {
  gboolean moves[FT_SL_N_CURVES];
  gboolean stretches; /* Its position is not always that of Second Life's skeleton. */
} FtSlMotion;

/* One for each of the clip's joints; free it with g_free(). It looks at no more than `most_frames`,
 * and says in `*is_sure` whether the others could have added anything. */
FtSlMotion *ft_sl_find_motion(const FtClip *clip, int most_frames, gboolean *is_sure,
                              GCancellable *cancellable);

/* The clip's table, or NULL. */
const FtSlAnimation *ft_sl_table_of(const FtClip *clip);

/* How a curve that is left out is kept from moving. */
typedef enum {
  FT_SL_AS_IT_IS,
  FT_SL_STILL,   /* As in frame 0, wherever it differs enough to count. */
  FT_SL_AT_REST, /* In frame 0 too, as the avatar will have it. The pelvis can only be still. */
} FtSlRestraint;

typedef struct {
  FtSlRestraint curves[FT_SL_N_CURVES];
} FtSlRestraints;

/* A view. `restraints` has one for each joint. */
FtClip *ft_sl_restrain(FtClip *clip, const FtSlRestraints *restraints);

/* Changes frame 0 by enough for the uploader to key a joint, and too little for anyone to see. */
void ft_sl_nudge(const FtClipInfo *info, int joint, double *first_row);

/* Whether its table leaves the pelvis's position to other animations; or the thighs and knees. */
gboolean ft_sl_leaves_height(const FtClip *clip);
gboolean ft_sl_leaves_legs(const FtClip *clip);

/* Whether its table keys more than the pelvis but leaves them the legs, with hips that keep coming
 * back to where they stand. It then has no say in how the avatar meets the floor. It looks at a
 * bounded number of frames. */
gboolean ft_sl_is_overlay(const FtClip *clip);
