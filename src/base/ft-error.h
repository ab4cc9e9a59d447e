#pragma once

#include <glib.h>

#define FT_ERROR (ft_error_quark())

typedef enum {
  FT_ERROR_USAGE,        /* The request makes no sense as a whole. */
  FT_ERROR_VALUE,        /* A setting's value is unreadable or out of range. */
  FT_ERROR_FILE,         /* A file cannot be trusted. */
  FT_ERROR_LIMIT,        /* A file or result is past one of the limits below. */
  FT_ERROR_CANNOT_APPLY, /* The rig lacks what an edit needs. */
  FT_ERROR_NO_SOURCE,    /* A project's source is not where it says. */
} FtError;

#define FT_MAX_FILE_BYTES ((gint64)2 << 30)
#define FT_MAX_JOINTS 4096
#define FT_MAX_DEPTH 512
#define FT_MAX_VALUES 300000000
/* Squares and sums of lengths this large still fit a float, which the renderer needs. */
#define FT_MAX_MAGNITUDE 1e15

GQuark ft_error_quark(void);
