/* The keys that reach other residents, by either route. */
#pragma once

#include "ft-sl-survey.h"

/* What the BVH uploader makes of a clip, given a survey by that route. Its optimiser tests only
 * the frame next to the end of a span, so the error within a span has no bound. */
FtSlAnimation *ft_sl_optimise(const FtSlSurvey *survey);

/* What Footing writes as a .anim, given a survey by that route. No frame strays further than the
 * result's `key_degrees` and `key_mm`, and `*is_loosened` says whether those had to grow for it to
 * fit the size limit. NULL only if cancelled. */
FtSlAnimation *ft_sl_reduce(const FtSlSurvey *survey, gboolean *is_loosened,
                            GCancellable *cancellable, GError **error);

/* Tells a person what `*is_loosened` meant for this animation. */
char *ft_sl_describe_loosening(const FtSlAnimation *reduced);
