/* Tells one version of a file from the next. */
#pragma once

#include <gio/gio.h>

typedef struct {
  gint64 size;     /* −1 if there is no such file. */
  gint64 modified; /* Microseconds since 1970. */
} FtStamp;

/* Take it before reading, so that a change during the reading shows. */
FtStamp ft_file_get_stamp(GFile *file);
gboolean ft_stamp_equal(FtStamp a, FtStamp b);

/* A pipe cannot, whatever its stamp says. */
gboolean ft_file_can_be_read_again(GFile *file);
