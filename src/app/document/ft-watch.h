/* Tells when a file may have changed, once whatever wrote it has gone quiet. */
#pragma once

#include "ft-clip.h"

#include <gio/gio.h>

/* Where the file is not what is shown, the last good version stays. */
typedef enum {
  FT_DISK_IN_STEP,
  FT_DISK_MISSING,
  FT_DISK_INCOMPLETE, /* It has fewer frames than it says. */
  FT_DISK_UNREADABLE,
} FtDiskState;

typedef struct {
  GFileMonitor *monitors[2]; /* Of the file, and of where it leads if it is a link. */
  guint settling;
  void (*settled)(gpointer owner);
  gpointer owner;
} FtWatch;

/* Calls `settled` soon in any case, since the file may have changed after it was read. A pipe is
 * not watched. */
void ft_watch_start(FtWatch *self, GFile *file, void (*settled)(gpointer), gpointer owner);
void ft_watch_stop(FtWatch *self);

/* Acts as if the file had changed just now. */
void ft_watch_poke(FtWatch *self);

/* Whether `clip` is a half-written successor of `before`. */
gboolean ft_clip_is_incomplete(const FtClip *clip, const FtClip *before);
