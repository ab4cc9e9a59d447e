/* Which joint an entry of "rotate" or "move" means. An edit follows its bone, so that it outlasts a
 * change of skeleton. */
#pragma once

#include "ft-step.h"
#include "ft-symmetry.h"

/* What names are looked up in. `recipe` made `clip` of `source`. */
typedef struct {
  const FtRecipe *recipe;
  const FtClip *source, *clip;
  const FtKinship *kinship;
  FtSymmetry *symmetry; /* Private; NULL until it is needed. */
} FtPosedNames;

void ft_posed_names_clear(FtPosedNames *self);

/* An entry's joint in the clip, and how its amounts are to be turned to mean the same there. */
typedef struct {
  int joint;
  FtQuat parent_axes, file_axes;
  gboolean is_mirrored; /* Then `file_axes` is a reflection; see ft-symmetry.h. */
} FtPosedJoint;

/* The counterpart of the source's joint of this name; else the clip's own; else the one that turns
 * the same bone as Second Life's; else FT_NO_JOINT. A correction to particular frames is part of
 * their motion, and so is mirrored with it. */
FtPosedJoint ft_posed_names_find(FtPosedNames *self, const char *name, gboolean is_for_whole_clip,
                                 GError **error);

/* The name that gives this joint. It is the source's if possible, to outlast another target. */
const char *ft_posed_names_choose(FtPosedNames *self, int joint, gboolean is_for_whole_clip);

/* From an entry's amount to the clip's axes or, with `goes_back`, the other way. */
FtVec3 ft_posed_joint_convert(const FtPosedJoint *self, gboolean is_move, FtVec3 amount,
                              gboolean goes_back);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FtPosedNames, ft_posed_names_clear)
