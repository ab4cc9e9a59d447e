/* The numbers in a glTF's buffers, checked against their bounds. */
#pragma once

#include "ft-reading.h"

#include <json-glib/json-glib.h>

typedef struct {
  const guint8 *data; /* NULL for zeros. */
  gsize count, stride;
  int component, width;
  gboolean is_normalised;
} FtNumbers;

/* It points into the buffers. */
typedef struct {
  FtNumbers dense;
  FtNumbers sparse_places, sparse_values; /* Of count 0 in most. */
} FtAccessor;

/* The bytes of a buffer view; NULL if it is out of bounds. */
GBytes *ft_gltf_get_view(JsonObject *root, const GPtrArray *buffers, gint64 index);

/* FALSE, with an error, unless it is there whole. */
gboolean ft_accessor_find(FtReading *reading, JsonObject *root, gint64 index, FtAccessor *accessor);

/* Each of its items as `width` floats: cut short, or filled up with ones. NULL on an error. */
float *ft_accessor_read(FtReading *reading, const FtAccessor *self, int width);
