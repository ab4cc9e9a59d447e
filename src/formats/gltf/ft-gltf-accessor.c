#include "ft-gltf-accessor.h"

#include "ft-gltf.h"
#include "ft-json-read.h"

#include <string.h>

GBytes *
ft_gltf_get_view(JsonObject *root, const GPtrArray *buffers, gint64 index)
{
  JsonObject *view = ft_json_get_object_at(root, "bufferViews", index);
  gint64 buffer = ft_json_get_index(view, "buffer", FT_JSON_BAD_INDEX);
  gint64 start = ft_json_get_index(view, "byteOffset", 0);
  gint64 length = ft_json_get_index(view, "byteLength", FT_JSON_BAD_INDEX);

  if (buffer >= buffers->len || start + length > (gint64)g_bytes_get_size(buffers->pdata[buffer]))
    return NULL;
  return g_bytes_new_from_bytes(buffers->pdata[buffer], start, length);
}

static int
get_width(const char *type)
{
  for (int width = 1; width <= FT_GLTF_WIDEST; width++) {
    if (ft_gltf_types[width] != NULL && g_strcmp0(ft_gltf_types[width], type) == 0)
      return width;
  }
  return 0;
}

/* Completes `numbers` from an object that names a view. */
static gboolean
locate(FtNumbers *numbers, const GPtrArray *buffers, JsonObject *root, JsonObject *place)
{
  gint64 index = ft_json_get_index(place, "bufferView", FT_JSON_BAD_INDEX);
  g_autoptr(GBytes) view = ft_gltf_get_view(root, buffers, index);
  gint64 item = (gint64)numbers->width * ft_gltf_get_component_size(numbers->component);
  gint64 stride =
      ft_json_get_index(ft_json_get_object_at(root, "bufferViews", index), "byteStride", 0);
  gint64 start = ft_json_get_index(place, "byteOffset", 0);

  stride = stride > 0 ? stride : item;
  if (view == NULL || item == 0 || stride < item || stride > 256 ||
      start + stride * ((gint64)numbers->count - 1) + item > (gint64)g_bytes_get_size(view))
    return FALSE;
  numbers->data = (const guint8 *)g_bytes_get_data(view, NULL) + start;
  numbers->stride = stride;
  return TRUE;
}

static int
get_component(JsonObject *object)
{
  return (int)MIN(ft_json_get_index(object, "componentType", 0), G_MAXINT);
}

gboolean
ft_accessor_find(FtReading *reading, JsonObject *root, gint64 index, FtAccessor *accessor)
{
  const GPtrArray *buffers = reading->asset->model->buffers;
  JsonObject *object = ft_json_get_object_at(root, "accessors", index);
  JsonObject *sparse = ft_json_get_object(object, "sparse");
  JsonObject *places = ft_json_get_object(sparse, "indices");
  gint64 count = ft_json_get_index(object, "count", 0);
  gint64 n_sparse = ft_json_get_index(sparse, "count", 0);
  FtNumbers dense = {NULL,
                     count,
                     0,
                     get_component(object),
                     get_width(ft_json_get_string(object, "type")),
                     ft_json_get_flag(object, "normalized")};

  *accessor = (FtAccessor){dense, {NULL, n_sparse, 0, get_component(places), 1}, dense};
  accessor->sparse_values.count = n_sparse;
  if (count == 0 || count > G_MAXINT / FT_GLTF_WIDEST || n_sparse > count || dense.width == 0 ||
      (json_object_has_member(object, "bufferView") &&
       !locate(&accessor->dense, buffers, root, object)) ||
      (n_sparse > 0 &&
       (!locate(&accessor->sparse_places, buffers, root, places) ||
        !locate(&accessor->sparse_values, buffers, root, ft_json_get_object(sparse, "values")))))
    return ft_reading_fail_at(reading, "accessors");
  return TRUE;
}

static double
read_number(const FtNumbers *self, gsize item, gsize part)
{
  const guint8 *at = self->data + item * self->stride;
  union {
    gint16 i16;
    guint16 u16;
    guint32 u32;
    float real;
  } bits;

  switch (self->component) {
  case FT_GLTF_INT8:
    return self->is_normalised ? fmax((gint8)at[part] / 127.0, -1) : (gint8)at[part];
  case FT_GLTF_UINT8:
    return self->is_normalised ? at[part] / 255.0 : at[part];
  case FT_GLTF_INT16:
    memcpy(&bits, at + 2 * part, 2);
    return self->is_normalised ? fmax(bits.i16 / 32767.0, -1) : bits.i16;
  case FT_GLTF_UINT16:
    memcpy(&bits, at + 2 * part, 2);
    return self->is_normalised ? bits.u16 / 65535.0 : bits.u16;
  default:
    memcpy(&bits, at + 4 * part, 4);
    return self->component == FT_GLTF_FLOAT ? (double)bits.real : (double)bits.u32;
  }
}

static void
read_item(const FtNumbers *self, gsize item, float *out, int width)
{
  for (int part = 0; part < width; part++)
    out[part] = part >= self->width  ? 1
                : self->data != NULL ? (float)read_number(self, item, part)
                                     : 0;
}

float *
ft_accessor_read(FtReading *reading, const FtAccessor *self, int width)
{
  gsize count = self->dense.count;

  if (!ft_reading_allow(reading, (double)(count * width * sizeof(float))))
    return NULL;

  g_autofree float *values = g_new(float, count *width);

  for (gsize i = 0; i < count; i++)
    read_item(&self->dense, i, values + i * width, width);
  for (gsize i = 0; i < self->sparse_places.count; i++) {
    double place = read_number(&self->sparse_places, i, 0);

    if (!(place >= 0 && place < (double)count)) {
      ft_reading_fail_at(reading, "sparse");
      return NULL;
    }
    read_item(&self->sparse_values, i, values + (gsize)place * width, width);
  }
  return g_steal_pointer(&values);
}
