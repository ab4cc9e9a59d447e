/* The formats that are read, and clips from files. Warnings and errors start with `name`. */
#pragma once

#include "ft-format.h"
#include "ft-reading.h"

/* What a file of this name is saved as, unless told otherwise; NULL if it is not one to read. */
const FtFormat *ft_format_for_input(const char *path);

/* The endings of all files that can be read, without their dots. */
GStrv ft_format_list_input_endings(void);

/* Its format is the one whose signature it has, else that of its ending, else BVH. `file`, which
 * may be NULL, is where its links count from. */
FtAsset *ft_asset_read(GInputStream *stream, GFile *file, const char *name, FtWarnings *warnings,
                       GCancellable *cancellable, GError **error);
FtAsset *ft_asset_load(GFile *file, const char *name, FtWarnings *warnings,
                       GCancellable *cancellable, GError **error);

/* A file's first take. */
FtClip *ft_clip_read(GInputStream *stream, const char *name, FtWarnings *warnings,
                     GCancellable *cancellable, GError **error);
FtClip *ft_clip_load(GFile *file, const char *name, FtWarnings *warnings, GCancellable *cancellable,
                     GError **error);
