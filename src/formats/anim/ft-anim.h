/* Second Life's own animation format, which its uploader takes as it is. */
#pragma once

#include "ft-format.h"
#include "ft-sl-animation.h"

/* Whether a file is to be read as a .anim: by its ending, or else by its first bytes. */
gboolean ft_anim_has_ending(const char *name);
gboolean ft_anim_has_signature(const void *bytes, gsize size);

/* The file's settings and keys as they are. Messages start with `name`. */
FtSlAnimation *ft_anim_parse(GInputStream *stream, const char *name, FtWarnings *warnings,
                             GCancellable *cancellable, GError **error);

/* The same as a clip, at the lowest usual rate that has a frame for every key. */
FtClip *ft_anim_read(GInputStream *stream, const char *name, FtWarnings *warnings,
                     GCancellable *cancellable, GError **error);

/* Refuses a clip that Second Life could not play. */
gboolean ft_anim_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
                       GCancellable *cancellable, GError **error);
