/* How a foot lies when it is planted. A zero pose is often drawn with the foot 10° or 15° off flat,
 * which on another body would be a walk on tiptoe or on the heels. */
#pragma once

#include "ft-clip.h"

typedef struct {
  FtVec3 down; /* In the ankle's frame. */
  FtQuat toes; /* The toes' own rotation. */
} FtFlatFoot;

/* FALSE for a foot that never steps: it may stand in a high heel, or hang from a chair. */
gboolean ft_flat_foot_observe(const FtClip *clip, const FtRoles *roles, FtSide side,
                              FtFlatFoot *flat);
