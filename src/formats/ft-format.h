/* The table of output formats, and clips to and from files. */
#pragma once

#include "ft-clip.h"

#include <gio/gio.h>

typedef struct {
  const char *name;
  const char *ending; /* With its dot. */
  const char *title;  /* To be translated. */
  /* The format brings its own skeleton to the screen, so a resize must scale all of it. */
  gboolean carries_body;
  gboolean (*write)(FtClip *clip, GOutputStream *stream, GCancellable *cancellable, GError **error);
} FtFormat;

/* BVH comes first, and a row with no name last. */
extern const FtFormat ft_formats[];

/* NULL if there is none. Case is ignored. */
const FtFormat *ft_format_find(const char *name);
const FtFormat *ft_format_for_path(const char *path);

/* Warnings and errors start with `name`. */
FtClip *ft_clip_load(GFile *file, const char *name, GPtrArray *warnings, GCancellable *cancellable,
                     GError **error);

/* Atomic: after a failure, `file` is as it was. */
gboolean ft_clip_save(FtClip *clip, const FtFormat *format, GFile *file, GCancellable *cancellable,
                      GError **error);
