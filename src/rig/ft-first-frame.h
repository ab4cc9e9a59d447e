/* Whether frame 0 is motion, or a reference pose that was put in front of it. */
#pragma once

#include "ft-clip.h"

gboolean ft_first_frame_is_at_rest(const FtClip *clip);

/* It looks at a bounded number of frames, and the clip need have no roles of its own. */
gboolean ft_first_frame_is_reference(const FtClip *clip, const FtRoles *roles,
                                     gboolean has_second_life_names);
