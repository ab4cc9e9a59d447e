/* Making corrections by hand: from what is done to a joint in the picture, to the recipe. Joints
 * are the result's. */
#pragma once

#include "ft-result.h"

/* One joint's correction in some frames. */
typedef struct {
  const char *setting; /* "rotate" or "move". */
  int joint;
  FtRun frames; /* As the timeline has them. */
  gboolean is_key;
} FtPosing;

/* Amounts count in the result's axes. `recipe` may be newer than the result's. */
FtVec3 ft_posing_get(FtPosing self, const FtResult *result, const FtRecipe *recipe);
void ft_posing_set(FtPosing self, const FtResult *result, FtRecipe **recipe, FtVec3 amount);

/* Gives the joint's twin, if it has one, the mirror image of `amount` as the figure stands in
 * `frame` of the result. */
void ft_posing_set_twin(FtPosing self, const FtResult *result, FtRecipe **recipe, FtVec3 amount,
                        int frame);

/* The joint that an entry names, or FT_NO_JOINT. */
int ft_posing_find_joint(const FtResult *result, FtCorrection entry);

/* What to add to a move to shift its joint so on the stage. */
FtVec3 ft_posing_move_from_stage(const FtResult *result, FtVec3 shift);

/* The directions on the stage about which a joint's X, Y and Z turn it in `frame`. */
void ft_posing_get_axes(const FtResult *result, int joint, int frame, FtVec3 axes[3]);
