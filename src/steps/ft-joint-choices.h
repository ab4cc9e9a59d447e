/* What "joints" and "joint" say of each of Second Life's joints. */
#pragma once

#include "ft-sl-animation.h"
#include "ft-sl-joints.h"
#include "ft-step.h"

#define FT_NO_PRIORITY (-1)

typedef struct {
  FtJointState states[FT_SL_N_CURVES];
  int priority; /* Or FT_NO_PRIORITY. */
} FtJointWish;

/* What the "joints" setting alone says. `joint` may be FT_NO_JOINT. */
FtJointState ft_recipe_get_group_state(const FtRecipe *recipe, int joint);

/* From joints to FtJointWishes, for those that "joint" has entries for. An entry may name a joint
 * as the source, the clip or Second Life does. */
GHashTable *ft_joint_wishes_new(const FtRecipe *recipe, const FtClip *clip, const FtClip *source,
                                const FtKinship *kinship, GError **error);

/* `name` is a joint's in the clip, or Second Life's. */
FtJointWish ft_joint_wishes_get(GHashTable *wishes, const FtRecipe *recipe, const char *name);
