#include "ft-gltf.h"

#include "config.h"

#include <math.h>
#include <string.h>

#define GLB_MAGIC 0x46546C67
#define JSON_CHUNK 0x4E4F534A
#define BINARY_CHUNK 0x004E4942

/* Numbers go to the file as they lie in memory. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

FtGltf *
ft_gltf_new(void)
{
  FtGltf *self = g_new0(FtGltf, 1);

  self->root = json_object_new();
  self->blocks = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);

  JsonObject *asset = ft_json_add_object(self->root, "asset");

  json_object_set_string_member(asset, "version", "2.0");
  json_object_set_string_member(asset, "generator", "Footing " PACKAGE_VERSION);
  return self;
}

void
ft_gltf_free(FtGltf *self)
{
  json_object_unref(self->root);
  g_ptr_array_unref(self->blocks);
  g_free(self);
}

int
ft_gltf_add_accessor(FtGltf *self, gpointer data, gsize count, int width, FtGltfComponent component,
                     FtGltfTarget target)
{
  static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
  gsize n_bytes = count * width * (component == FT_GLTF_UINT16 ? 2 : 4);
  int index = 0;
  JsonObject *view = ft_json_append_object(self->root, "bufferViews", &index);
  JsonObject *accessor = ft_json_append_object(self->root, "accessors", NULL);

  g_assert(n_bytes % 4 == 0);
  json_object_set_int_member(view, "buffer", 0);
  json_object_set_int_member(view, "byteOffset", (gint64)self->n_bytes);
  json_object_set_int_member(view, "byteLength", (gint64)n_bytes);
  if (target != FT_GLTF_NO_TARGET)
    json_object_set_int_member(view, "target", target);

  json_object_set_int_member(accessor, "bufferView", index);
  json_object_set_int_member(accessor, "componentType", component);
  json_object_set_int_member(accessor, "count", (gint64)count);
  json_object_set_string_member(accessor, "type", types[width]);

  g_ptr_array_add(self->blocks, g_bytes_new_take(data, n_bytes));
  self->n_bytes += n_bytes;
  return index;
}

void
ft_gltf_add_bounds(FtGltf *self, int accessor)
{
  JsonObject *object = json_array_get_object_element(
      json_object_get_array_member(self->root, "accessors"), accessor);
  gsize n_bytes = 0;
  const float *values = g_bytes_get_data(self->blocks->pdata[accessor], &n_bytes);
  gsize n_values = n_bytes / sizeof *values;
  int width = (int)(n_values / json_object_get_int_member(object, "count"));
  double low[] = {INFINITY, INFINITY, INFINITY};
  double high[] = {-INFINITY, -INFINITY, -INFINITY};

  g_assert(width >= 1 && width <= 3);
  for (gsize i = 0; i < n_values; i++) {
    low[i % width] = fmin(low[i % width], values[i]);
    high[i % width] = fmax(high[i % width], values[i]);
  }
  ft_json_set_numbers(object, "min", low, width);
  ft_json_set_numbers(object, "max", high, width);
}

/* All that comes before the binary chunk's data. */
static GBytes *
make_head(FtGltf *self)
{
  json_object_set_int_member(ft_json_append_object(self->root, "buffers", NULL), "byteLength",
                             (gint64)self->n_bytes);

  g_autofree char *json = ft_json_to_text(self->root);
  guint32 n_text = strlen(json);
  guint32 n_padded = (n_text + 3) / 4 * 4;
  guint32 after[] = {self->n_bytes, BINARY_CHUNK};
  guint32 before[] = {GLB_MAGIC, 2, 0, n_padded, JSON_CHUNK};
  GByteArray *head = g_byte_array_new();

  before[2] = sizeof before + n_padded + sizeof after + self->n_bytes;
  g_byte_array_append(head, (guint8 *)before, sizeof before);
  g_byte_array_append(head, (guint8 *)json, n_text);
  g_byte_array_append(head, (guint8 *)"   ", n_padded - n_text);
  g_byte_array_append(head, (guint8 *)after, sizeof after);
  return g_byte_array_free_to_bytes(head);
}

gboolean
ft_gltf_write(FtGltf *self, GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  g_ptr_array_insert(self->blocks, 0, make_head(self));
  for (guint i = 0; i < self->blocks->len; i++) {
    gsize n_bytes = 0;
    gconstpointer data = g_bytes_get_data(self->blocks->pdata[i], &n_bytes);

    if (!g_output_stream_write_all(stream, data, n_bytes, NULL, cancellable, error))
      return FALSE;
  }
  return TRUE;
}
