/* All that an animation can key: bones, then collision volumes, then attachment points. */
#pragma once

#include "ft-sl-skeleton.h"

#define FT_SL_N_JOINTS (FT_SL_N_BONES + FT_SL_N_VOLUMES + FT_SL_N_ATTACHMENTS)
#define FT_SL_PELVIS 0

/* The joint that the viewer takes this name for, or FT_NO_JOINT. */
int ft_sl_find_joint(const char *name);

/* The same in any case, for a name that a person typed. */
int ft_sl_guess_joint(const char *name);

const char *ft_sl_joint_get_name(int joint);

/* Where a skeleton has it, by any of its names; or FT_NO_JOINT. */
int ft_sl_skeleton_find_joint(const FtSkeleton *skeleton, int joint);

/* Its place at rest in its parent's frame: metres, in BVH's axes. */
FtVec3 ft_sl_joint_get_offset(int joint);

/* Whether a BVH must hold this joint's numbers in Second Life's own axes. The uploader converts
 * only those of bones, and of attachment points that are spelt with underscores. */
gboolean ft_sl_name_keeps_axes(const char *name);

/* With left and right swapped, in any of the ways that Second Life spells them. */
char *ft_sl_mirror_name(const char *name);

typedef enum {
  FT_SL_ALL,
  FT_SL_UPPER_BODY,
  FT_SL_LOWER_BODY,
  FT_SL_HANDS,
  FT_SL_FACE,
  FT_SL_ANKLES,
  FT_SL_HOLD_ALL,
} FtSlGroup;

/* By FtSlGroup, then NULL. */
extern const char *const ft_sl_group_names[];

/* `joint` may be FT_NO_JOINT, which only the groups of everything have. */
gboolean ft_sl_group_has(FtSlGroup group, int joint);
