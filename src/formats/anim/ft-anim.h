/* Second Life's own animation format, which its uploader takes as it is. */
#pragma once

#include "ft-asset.h"
#include "ft-format.h"
#include "ft-sl-animation.h"

gboolean ft_anim_probe(const void *start, gsize size);

/* The file's settings and keys as they are. Messages start with `name`. */
FtSlAnimation *ft_anim_parse(GInputStream *stream, const char *name, FtWarnings *warnings,
                             GCancellable *cancellable, GError **error);

/* An animation as one take: a reference frame, then `n_steps` + 1 frames from start to end. */
FtAsset *ft_anim_to_asset(FtSlAnimation *animation, int n_steps, double frame_time);

/* Both in turn, at the lowest usual rate that has a frame for every key. */
FtAsset *ft_anim_read(GInputStream *stream, const char *name, FtWarnings *warnings,
                      GCancellable *cancellable, GError **error);

/* Refuses a clip that Second Life could not play. */
gboolean ft_anim_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
                       GCancellable *cancellable, GError **error);
