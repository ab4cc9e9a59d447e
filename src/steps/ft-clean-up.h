/* What a window needs to offer the clean-up edits, besides ft_result_can_apply(). Each
 * ft_…_can_apply() answers at once, with an FT_ERROR_CANNOT_APPLY whose message names the cause. */
#pragma once

#include "ft-recipe.h"

#include <gio/gio.h>

gboolean ft_loop_search_can_apply(const FtClip *clip, GError **error);
gboolean ft_rotate_can_apply(const FtClip *clip, int joint, FtVec3 degrees, GError **error);
gboolean ft_move_can_apply(const FtClip *clip, int joint, GError **error);

/* Between an amount of "rotate" and the turn that it adds. */
FtQuat ft_rotate_get_turn(FtVec3 degrees);
FtVec3 ft_rotate_get_degrees(FtQuat turn, FtVec3 near);

/* The joint that is shifted when `joint` is moved: a wrist, an ankle, the hips or none. */
int ft_move_find_target(const FtClip *clip, int joint);

/* In seconds. */
typedef struct {
  double least, most;
} FtLoopLength;

#define FT_USUAL_LOOP_LENGTH ((FtLoopLength){0.5, 10})

FtLoopLength ft_recipe_get_loop_length(const FtRecipe *recipe);

/* The two frames of `clip`, a fitting length apart, that are most alike in pose and
 * velocity for how much happens between them. It reads every frame, so keep it off the main
 * thread. */
gboolean ft_loop_search(const FtClip *clip, FtLoopLength length, int *first, int *last,
                        GCancellable *cancellable, GError **error);

/* The mean distance, in metres, by which the body's joints jump when the clip starts again, the
 * travel aside. */
double ft_loop_get_seam(const FtClip *clip);

/* The degrees of turn that closing the loop would take out of the path; 0 for a mere veer. */
double ft_loop_get_lost_turn(const FtClip *clip);

/* A view that plays the motion `n_cycles` times and carries the travel on. */
FtClip *ft_loop_repeat(FtClip *clip, int n_cycles);
