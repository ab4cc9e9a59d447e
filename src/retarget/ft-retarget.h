/* Moves a clip's motion onto another clip's skeleton. */
#pragma once

#include "ft-body.h"
#include "ft-joint-map.h"

/* Zero means the default, and so does a NULL pointer to the whole. */
typedef struct {
  const FtJointMap *map;
  /* The clip before any trim, which shows more of how its rig is built. */
  FtClip *whole;
  double *turn; /* Set to the radians about the up axis by which the motion was turned. */
  /* Start at the origin, and face forwards to the nearest quarter turn. */
  gboolean starts_on_spot;
  const FtBody *body; /* That will play the result, besides the one that the target was made for. */
  gboolean joins_hands; /* Where the source's meet, the arms bend for the target's to. */
} FtRetargetOptions;

/* The result has the skeleton, unit and up axis of `target`, and the timing of `clip`; a reference
 * frame becomes the target's standing pose, and one is added for a body that counts from frame 0.
 * Two clips of one rig need not be human. */
FtClip *ft_retarget(FtClip *clip, FtClip *target, const FtRetargetOptions *options,
                    GCancellable *cancellable, GError **error);

/* Second Life's skeleton in inches, as a clip with no frames: the classic bones, the toes, and the
 * fingers that `source` has; NULL has them all. */
FtClip *ft_retarget_new_second_life(const FtRoles *source);

/* The bone that a joint of that skeleton turns, by its name or alias; else FT_NO_BONE. */
FtBone ft_retarget_find_second_life_bone(const char *name);
