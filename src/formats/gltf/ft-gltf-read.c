#include "ft-gltf-read.h"

#include "ft-gltf-source.h"
#include "ft-gltf.h"
#include "ft-vrm.h"

#include <glib/gi18n.h>
#include <string.h>

static gboolean
is_binary(const void *start, gsize size)
{
  return size >= 4 && memcmp(start, "glTF", 4) == 0;
}

/* No other format that is read is JSON. */
gboolean
ft_gltf_probe(const void *start, gsize size)
{
  return is_binary(start, size) || (size > 0 && *(const char *)start == '{');
}

/* Sets the model's document, and returns the binary chunk, which may be empty. */
static GBytes *
split_chunks(FtReading *reading, GBytes *bytes)
{
  gsize size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  g_autoptr(GBytes) binary = NULL;
  FtModel *model = reading->asset->model;
  guint32 chunk[2]; /* Its length and type. */

  if (!is_binary(data, size)) {
    model->document = g_bytes_ref(bytes);
    return g_bytes_new(NULL, 0);
  }
  if (size > 4 && data[4] == 1) {
    ft_reading_fail(reading, _("this is glTF 1; Footing reads glTF 2"));
    return NULL;
  }
  for (gsize at = 12; at + sizeof chunk <= size && binary == NULL; at += sizeof chunk + chunk[0]) {
    memcpy(chunk, data + at, sizeof chunk);
    if (chunk[0] > size - at - sizeof chunk) {
      ft_reading_fail_at(reading, "chunks");
      return NULL;
    }
    if (model->document == NULL && chunk[1] == FT_GLB_JSON_CHUNK)
      model->document = g_bytes_new_from_bytes(bytes, at + sizeof chunk, chunk[0]);
    else if (chunk[1] == FT_GLB_BINARY_CHUNK)
      binary = g_bytes_new_from_bytes(bytes, at + sizeof chunk, chunk[0]);
  }
  if (model->document == NULL) {
    ft_reading_fail_at(reading, "chunks");
    return NULL;
  }
  return binary != NULL ? g_steal_pointer(&binary) : g_bytes_new(NULL, 0);
}

/* Any that only changes how a surface is lit or painted does no harm to what we read. */
static gboolean
is_understood(const char *extension)
{
  static const char *const starts[] = {"KHR_materials_", "KHR_texture_", "EXT_texture_",
                                       "KHR_lights_",    "VRM",          "KHR_mesh_quantization"};

  for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
    if (g_str_has_prefix(extension, starts[i]))
      return TRUE;
  }
  return FALSE;
}

static gboolean
check_needs(FtGltfSource *self)
{
  const char *version = ft_json_get_string(ft_json_get_object(self->root, "asset"), "version");

  if (version == NULL)
    return ft_reading_fail(self->reading, _("this is not a glTF file"));
  if (*version == '1')
    return ft_reading_fail(self->reading, _("this is glTF 1; Footing reads glTF 2"));
  for (int i = 0; i < ft_json_count(self->root, "extensionsRequired"); i++) {
    const char *name = ft_json_get_string_at(self->root, "extensionsRequired", i);

    if (name == NULL || is_understood(name))
      continue;
    if (strstr(name, "_compression") != NULL)
      return ft_reading_fail(self->reading,
                             _("it is compressed with %s, which Footing cannot read; export it "
                               "again without compression"),
                             strstr(name, "draco") != NULL     ? "Draco"
                             : strstr(name, "meshopt") != NULL ? "meshopt"
                                                               : name);
    return ft_reading_fail(self->reading, _("it needs the extension %s, which Footing cannot read"),
                           name);
  }
  return TRUE;
}

GBytes *
ft_gltf_follow_uri(FtReading *reading, const char *uri)
{
  const char *comma = strchr(uri, ',');
  gsize size = 0;

  if (g_str_has_prefix(uri, "data:")) {
    guchar *data = comma != NULL ? g_base64_decode(comma + 1, &size) : NULL;

    return data != NULL ? g_bytes_new_take(data, size) : NULL;
  }

  g_autofree char *path = g_uri_unescape_string(uri, NULL);
  GBytes *bytes = path != NULL ? ft_reading_follow_link(reading, path) : NULL;

  /* Not every exporter escapes a per cent sign. */
  return bytes != NULL ? bytes : ft_reading_follow_link(reading, uri);
}

static gboolean
read_buffers(FtGltfSource *self, GBytes *binary)
{
  for (int i = 0; i < ft_json_count(self->root, "buffers"); i++) {
    const char *uri = ft_json_get_string(ft_json_get_object_at(self->root, "buffers", i), "uri");
    GBytes *bytes = uri != NULL ? ft_gltf_follow_uri(self->reading, uri)
                    : i == 0    ? g_bytes_ref(binary)
                                : g_bytes_new(NULL, 0);

    if (bytes == NULL) {
      g_autofree char *start = g_utf8_substring(uri, 0, MIN(g_utf8_strlen(uri, -1), 200));

      return ft_reading_fail(self->reading, _("its data, “%s”, must be in the file’s own folder"),
                             start);
    }
    g_ptr_array_add(self->model->buffers, bytes);
  }
  return TRUE;
}

FtPlacing
ft_gltf_read_placing(JsonObject *node)
{
  FtPlacing placing = {.scale = ft_vec3(1, 1, 1)};
  double q[4] = {0, 0, 0, 1};

  ft_json_get_numbers(node, "translation", placing.rigid.position.at, 3);
  ft_json_get_numbers(node, "scale", placing.scale.at, 3);
  ft_json_get_numbers(node, "rotation", q, 4);
  placing.rigid.rotation = (FtQuat){q[0], q[1], q[2], q[3]};
  placing.rigid.rotation = ft_quat_dot(placing.rigid.rotation, placing.rigid.rotation) > 0
                               ? ft_quat_normalize(placing.rigid.rotation)
                               : FT_QUAT_IDENTITY;
  return placing;
}

static gboolean
read_branch(FtGltfSource *self, gint64 index, int parent, int depth)
{
  JsonObject *object = ft_json_get_object_at(self->root, "nodes", index);
  const char *name = ft_json_get_string(object, "name");
  double matrix[16] = {0};

  if (object == NULL || self->nodes[index] != FT_NO_NODE)
    return ft_reading_fail_at(self->reading, "nodes");

  FtAffine local = ft_json_get_numbers(object, "matrix", matrix, 16)
                       ? ft_affine_from_matrix(matrix)
                       : ft_affine_from_placing(ft_gltf_read_placing(object));
  int node = self->nodes[index] =
      ft_build_node(self->reading, name != NULL ? name : "", parent, local, depth);

  if (node == FT_NO_NODE)
    return FALSE;
  ft_model_get_node(self->model, node)->source = (int)index;
  ft_model_get_node(self->model, node)->has_mesh = json_object_has_member(object, "mesh");
  for (int i = 0; i < ft_json_count(object, "children"); i++) {
    if (!read_branch(self, ft_json_get_index_at(object, "children", i), node, depth + 1))
      return FALSE;
  }
  return TRUE;
}

/* Reads the whole tree that a node is in, unless that has been done. */
static gboolean
read_tree(FtGltfSource *self, const int *parents, gint64 index)
{
  if (index >= self->n_nodes)
    return ft_reading_fail_at(self->reading, "nodes");
  if (self->nodes[index] != FT_NO_NODE)
    return TRUE;
  for (int depth = 0; parents[index] != FT_NO_NODE && depth <= FT_MAX_NODES; depth++)
    index = parents[index];
  return read_branch(self, index, FT_NO_NODE, 0);
}

static int *
find_parents(const FtGltfSource *self)
{
  int *parents = g_new0(int, self->n_nodes + 1);

  for (int i = 0; i < self->n_nodes; i++)
    parents[i] = self->nodes[i] = FT_NO_NODE;
  for (int i = 0; i < self->n_nodes; i++) {
    JsonObject *node = ft_json_get_object_at(self->root, "nodes", i);

    for (int c = 0; c < ft_json_count(node, "children"); c++)
      parents[MIN(ft_json_get_index_at(node, "children", c), self->n_nodes)] = i;
  }
  return parents;
}

/* Those of the scene, and any joints that were left out of it. */
static gboolean
read_nodes(FtGltfSource *self)
{
  g_autofree int *parents = find_parents(self);
  JsonObject *scene =
      ft_json_get_object_at(self->root, "scenes", ft_json_get_index(self->root, "scene", 0));
  int n_roots = ft_json_count(scene, "nodes");

  for (int i = 0; i < (n_roots > 0 ? n_roots : self->n_nodes); i++) {
    if (!read_tree(self, parents, n_roots > 0 ? ft_json_get_index_at(scene, "nodes", i) : i))
      return FALSE;
  }
  for (int s = 0; s < ft_json_count(self->root, "skins"); s++) {
    JsonObject *skin = ft_json_get_object_at(self->root, "skins", s);

    for (int i = 0; i < ft_json_count(skin, "joints"); i++) {
      gint64 joint = ft_json_get_index_at(skin, "joints", i);

      if (!read_tree(self, parents, joint))
        return FALSE;
      ft_model_get_node(self->model, self->nodes[joint])->is_joint = TRUE;
    }
  }
  return TRUE;
}

static void
read_credits(FtGltfSource *self)
{
  JsonObject *asset = ft_json_get_object(self->root, "asset");
  JsonObject *extras = ft_json_get_object(asset, "extras");
  g_autoptr(GList) keys = extras != NULL ? json_object_get_members(extras) : NULL;
  JsonObject *meta = ft_json_get_object(ft_vrm_find_extension(self->root), "meta");
  g_autofree char *terms = meta != NULL ? ft_json_to_text(meta) : NULL;

  self->model->copyright = g_strdup(ft_json_get_string(asset, "copyright"));
  for (const GList *key = keys; key != NULL; key = key->next)
    ft_build_credit(self->reading, key->data, ft_json_get_string(extras, key->data));
  ft_build_credit(self->reading, "vrm", terms);
}

gboolean
ft_gltf_read(FtReading *reading, GBytes *bytes)
{
  FtModel *model = reading->asset->model;
  g_autoptr(GBytes) binary = split_chunks(reading, bytes);
  gsize size = 0;
  const char *text = binary != NULL ? g_bytes_get_data(model->document, &size) : NULL;
  g_autoptr(JsonObject) root =
      binary != NULL ? ft_json_parse(size > 0 ? text : "", size, &reading->error) : NULL;

  if (root == NULL)
    return FALSE;

  int n_nodes = ft_json_count(root, "nodes");
  g_autofree int *nodes = g_new0(int, n_nodes + 1);
  FtGltfSource self = {reading, model, root, n_nodes, nodes};

  reading->asset->stated.metres_per_unit = 1;
  reading->asset->stated.up = FT_UP_Y;
  if (!check_needs(&self) || !read_buffers(&self, binary) || !read_nodes(&self) ||
      !ft_gltf_read_takes(&self))
    return FALSE;
  read_credits(&self);
  ft_gltf_read_humanoid(&self);
  return ft_build_joints(reading) && ft_gltf_read_meshes(&self);
}
