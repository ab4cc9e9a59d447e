/* The table of formats that are read, and clips from files. Warnings and errors start with `name`.
 */
#pragma once

#include "ft-format.h"
#include "ft-reading.h"

typedef struct {
  const char *const *endings; /* With their dots, then NULL. */
  const char *saves_as;       /* The format that keeps the most of such a file. */
  /* Whether a file's first bytes are this format's signature. NULL if it has none. */
  gboolean (*probe)(const void *start, gsize size);
  /* One or the other. */
  FtAsset *(*read)(GInputStream *stream, const char *name, FtWarnings *warnings,
                   GCancellable *cancellable, GError **error);
  FtModelReader *read_model;
} FtReader;

/* BVH comes first, and a row with no endings last. */
extern const FtReader ft_readers[];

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
