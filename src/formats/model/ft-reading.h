/* What the readers of models share: their limits, their ways to fail, and the files that one links
 * to. No message names the file that is being read. */
#pragma once

#include "ft-asset.h"

#define FT_MAX_NODES 65536
#define FT_MAX_VERTICES 2000000
#define FT_MAX_TRIANGLES 4000000
#define FT_MAX_INFLUENCES 32 /* On one vertex. */
/* What is inflated or decoded may come to this, and this many times the file besides. */
#define FT_FREE_DECODED_MIB 256
#define FT_MOST_GROWTH 20
/* No length in a model is larger, so that products of them stay finite as floats. */
#define FT_MAX_MODEL_MAGNITUDE 1e12

struct FtReading {
  FtAsset *asset;
  FtWarnings *warnings;
  GCancellable *cancellable;
  GError *error; /* The first. */
  double n_decoded;
  GHashTable *links; /* The content of each file that was linked to; NULL until one is. */
};

void ft_reading_clear(FtReading *self);

/* Fills in `reading->asset`, whose model is empty. FALSE once the reading has an error. */
typedef gboolean FtModelReader(FtReading *reading, GBytes *bytes);

/* These return FALSE. */
gboolean ft_reading_fail(FtReading *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean ft_reading_exceed(FtReading *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* `part` is the format's own word for what is missing or out of range. */
gboolean ft_reading_fail_at(FtReading *self, const char *part);

/* Ask before decoding. FALSE past the limit, or when cancelled. */
gboolean ft_reading_allow(FtReading *self, double n_bytes);

/* Once for each code. */
void ft_reading_warn(FtReading *self, const char *code, const char *message);

/* The content of a plain file in the folder of the one being read, or below it; else NULL. A path
 * from another computer is looked for by its last part. */
GBytes *ft_reading_follow_link(FtReading *self, const char *path);

/* Up to the limit for any file. */
GBytes *ft_read_all(GInputStream *stream, GCancellable *cancellable, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FtReading, ft_reading_clear)
