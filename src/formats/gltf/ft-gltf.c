#include "ft-gltf.h"

#include "config.h"
#include "ft-error.h"
#include "ft-json-read.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define GLB_MAGIC 0x46546C67
/* Room for the JSON, in a file that counts its length in 32 bits. */
#define MAX_BINARY_BYTES ((gint64)7 << 29)

/* Numbers go to the file as they lie in memory. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

const char *const ft_gltf_types[FT_GLTF_WIDEST + 1] = {
    [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};

int
ft_gltf_get_component_size(int component)
{
  static const int sizes[] = {1, 1, 2, 2, 0, 4, 4};

  return component >= FT_GLTF_INT8 && component <= FT_GLTF_FLOAT ? sizes[component - FT_GLTF_INT8]
                                                                 : 0;
}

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

static gsize
pad(gsize n_bytes)
{
  return (n_bytes + 3) / 4 * 4;
}

JsonObject *
ft_gltf_add_view(FtGltf *self, GBytes *bytes, int *index)
{
  JsonObject *view = ft_json_append_object(self->root, "bufferViews", index);

  json_object_set_int_member(view, "buffer", 0);
  json_object_set_int_member(view, "byteOffset", (gint64)self->n_bytes);
  json_object_set_int_member(view, "byteLength", (gint64)g_bytes_get_size(bytes));
  g_ptr_array_add(self->blocks, g_bytes_ref(bytes));
  self->n_bytes += pad(g_bytes_get_size(bytes));
  return view;
}

int
ft_gltf_add_accessor(FtGltf *self, gpointer data, gsize count, int width, FtGltfComponent component,
                     FtGltfTarget target)
{
  g_autoptr(GBytes) bytes =
      g_bytes_new_take(data, count * width * ft_gltf_get_component_size(component));
  int index = 0;
  JsonObject *view = ft_gltf_add_view(self, bytes, &index);
  int own_index = 0;
  JsonObject *accessor = ft_json_append_object(self->root, "accessors", &own_index);

  if (target != FT_GLTF_NO_TARGET)
    json_object_set_int_member(view, "target", target);
  json_object_set_int_member(accessor, "bufferView", index);
  json_object_set_int_member(accessor, "componentType", component);
  json_object_set_int_member(accessor, "count", (gint64)count);
  json_object_set_string_member(accessor, "type", ft_gltf_types[width]);
  if (component == FT_GLTF_UINT8)
    json_object_set_boolean_member(accessor, "normalized", TRUE);
  return own_index;
}

void
ft_gltf_add_bounds(FtGltf *self, int accessor)
{
  JsonObject *object = ft_json_get_object_at(self->root, "accessors", accessor);
  gsize n_bytes = 0;
  const float *values = g_bytes_get_data(
      self->blocks->pdata[json_object_get_int_member(object, "bufferView")], &n_bytes);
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

void
ft_gltf_add_attribute(FtGltf *self, JsonObject *attributes, const char *name, gconstpointer first,
                      gsize stride, gsize count, int width, FtGltfComponent component)
{
  gsize size = (gsize)width * ft_gltf_get_component_size(component);
  char *data = g_malloc_n(count, size);

  for (gsize i = 0; i < count; i++)
    memcpy(data + i * size, (const char *)first + i * stride, size);

  int accessor = ft_gltf_add_accessor(self, data, count, width, component, FT_GLTF_VERTICES);

  json_object_set_int_member(attributes, name, accessor);
  if (g_str_equal(name, "POSITION"))
    ft_gltf_add_bounds(self, accessor);
}

void
ft_gltf_place_node(JsonObject *node, const FtPlacing *placing)
{
  FtQuat q = ft_quat_normalize(placing->rigid.rotation);
  double parts[] = {q.x, q.y, q.z, q.w};

  /* The schema refuses a part that is past ±1 by even the last digit. */
  for (int i = 0; i < 4; i++)
    parts[i] = CLAMP(parts[i], -1, 1);
  json_object_remove_member(node, "matrix");
  json_object_remove_member(node, "scale");
  ft_json_set_numbers(node, "translation", placing->rigid.position.at, 3);
  ft_json_set_numbers(node, "rotation", parts, 4);
  if (ft_vec3_distance(placing->scale, ft_vec3(1, 1, 1)) > 1e-6)
    ft_json_set_numbers(node, "scale", placing->scale.at, 3);
}

const char *
ft_gltf_get_image_type(GBytes *bytes)
{
  gsize size = 0;
  const char *data = g_bytes_get_data(bytes, &size);

  if (size >= 4 && memcmp(data, "\x89PNG", 4) == 0)
    return "image/png";
  return size >= 3 && memcmp(data, "\xff\xd8\xff", 3) == 0 ? "image/jpeg" : NULL;
}

/* All that comes before the binary chunk's data. */
static GBytes *
make_head(FtGltf *self)
{
  if (self->n_bytes > 0)
    json_object_set_int_member(ft_json_append_object(self->root, "buffers", NULL), "byteLength",
                               (gint64)self->n_bytes);

  g_autofree char *json = ft_json_to_text(self->root);
  guint32 n_text = strlen(json);
  guint32 n_padded = pad(n_text);
  guint32 after[] = {self->n_bytes, FT_GLB_BINARY_CHUNK};
  guint32 before[] = {GLB_MAGIC, 2, 0, n_padded, FT_GLB_JSON_CHUNK};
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
  if ((gint64)self->n_bytes > MAX_BINARY_BYTES) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT,
                        _("the clip is too long for a GLB file; trim it or lower its frame rate"));
    return FALSE;
  }
  g_ptr_array_insert(self->blocks, 0, make_head(self));
  for (guint i = 0; i < self->blocks->len; i++) {
    gsize n_bytes = 0;
    gconstpointer data = g_bytes_get_data(self->blocks->pdata[i], &n_bytes);

    if (n_bytes > 0 &&
        (!g_output_stream_write_all(stream, data, n_bytes, NULL, cancellable, error) ||
         !g_output_stream_write_all(stream, "\0\0\0", pad(n_bytes) - n_bytes, NULL, cancellable,
                                    error)))
      return FALSE;
  }
  return TRUE;
}
