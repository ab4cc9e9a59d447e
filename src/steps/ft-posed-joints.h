/* Which joint an entry of "rotate" or "move" means. An edit follows its bone, so that it outlasts a
 * change of skeleton. */
#pragma once

#include "ft-result.h"

/* The joint of `clip`, which `recipe` made of `source`, that has this name; else the one that turns
 * the same bone as the source's or Second Life's joint of this name; else FT_NO_JOINT. */
int ft_posed_joint_find(const FtRecipe *recipe, const FtClip *source, const FtClip *clip,
                        const char *name, GError **error);

/* The name under which `recipe` lists a joint of the result in `setting`, else the joint's own. */
const char *ft_posed_joint_get_entry(const FtResult *result, const FtRecipe *recipe,
                                     const char *setting, int joint);

/* What to add to an entry of "move" to shift its joint so on the stage. */
FtVec3 ft_posed_joint_move_from_stage(const FtResult *result, FtVec3 shift);
