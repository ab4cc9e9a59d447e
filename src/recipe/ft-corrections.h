/* Reading and changing what a recipe says about particular frames: corrections and contacts. */
#pragma once

#include "ft-recipe.h"
#include "ft-splice.h"

/* "rotate" and "move", then NULL. */
extern const char *const ft_correction_settings[];

/* What one range, or all of one joint's keys, add to that joint from frame to frame. */
typedef struct {
  const char *joint;
  gboolean is_for_whole_clip;
  GArray *keys;  /* Private. */
  FtVec3 extent; /* The most along each axis, either way. */
} FtCorrectionCurve;

/* Of FtCorrectionCurve, in the list's order. They borrow from `list`, which may be NULL. */
GArray *ft_correction_curves_new(GVariant *list, const FtSplice *splice);

/* `fade` is in frames. Further than that outside its keys, it is exactly zero. */
FtVec3 ft_correction_curve_sample(const FtCorrectionCurve *self, double frame, double fade);

/* In these three, frames are as `splice` places them. */

/* The amount of the entry that has the joint and frames of `slot`. Where there is none, it is zero,
 * or for a key what the joint's other keys come to there. */
FtVec3 ft_recipe_get_correction(const FtRecipe *self, const char *setting, FtCorrection slot,
                                const FtSplice *splice, double fade);

/* In place of that entry. An amount of zero removes it, unless it is a key. */
void ft_recipe_set_correction(FtRecipe **recipe, const char *setting, FtCorrection correction,
                              const FtSplice *splice);

/* Moves all the ranges, or all the keys, that have the frames `from`. With NULL, removes them. */
void ft_recipe_move_corrections(FtRecipe **recipe, FtRun from, gboolean are_keys, const FtRun *to,
                                const FtSplice *splice);

/* By its address. It replaces what was said before about that foot in those frames. */
void ft_recipe_mark_contact(FtRecipe **recipe, FtContactMark mark);

/* Removes all that names frames of one clip, and so would be wrong for another. */
void ft_recipe_forget_frames(FtRecipe **recipe);
