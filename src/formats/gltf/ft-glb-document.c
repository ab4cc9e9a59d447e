/* A glTF character is written as its own document, so that all that Footing does not read comes
 * along: its other textures, blend shapes, VRM's settings and its licence. Only the data that is
 * still used is copied. */
#include "ft-glb-parts.h"
#include "ft-gltf-accessor.h"
#include "ft-json-read.h"

#include <string.h>

/* A PNG of one grey pixel, for an image that was not found. */
#define STAND_IN                                                                                   \
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAA"                                               \
  "CklEQVR42mM4AwAAzgDNee7qPQAAAABJRU5ErkJggg=="

typedef struct {
  FtGltf *gltf;
  const FtModel *model;
  JsonObject *old;        /* Holds the accessors and buffer views as they were. */
  int *accessors, *views; /* By their old numbers: the new, plus 1. */
} Copy;

/* Has `user` name a copy of its view. Without one, an accessor is all zeros. */
static void
copy_view(Copy *self, JsonObject *user)
{
  static const char *const kept[] = {"byteStride", "target"};
  gint64 index = ft_json_get_index(user, "bufferView", -1);
  g_autoptr(GBytes) bytes = ft_gltf_get_view(self->old, self->model->buffers, index);

  if (bytes == NULL) {
    if (user != NULL)
      json_object_remove_member(user, "bufferView");
    return;
  }
  if (self->views[index] == 0) {
    JsonObject *old = ft_json_get_object_at(self->old, "bufferViews", index);
    JsonObject *view = ft_gltf_add_view(self->gltf, bytes, &self->views[index]);

    self->views[index]++;
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++) {
      if (ft_json_get_index(old, kept[i], 0) > 0)
        json_object_set_int_member(view, kept[i], ft_json_get_index(old, kept[i], 0));
    }
  }
  json_object_set_int_member(user, "bufferView", self->views[index] - 1);
}

/* Has a member of `user` name a copy of its accessor. */
static void
copy_accessor(Copy *self, JsonObject *user, const char *key)
{
  gint64 index = ft_json_get_index(user, key, -1);
  JsonObject *accessor = ft_json_get_object_at(self->old, "accessors", index);
  JsonObject *sparse = ft_json_get_object(accessor, "sparse");

  if (accessor == NULL)
    return;
  if (self->accessors[index] == 0) {
    JsonArray *list = ft_json_ensure_array(self->gltf->root, "accessors");

    json_array_add_object_element(list, json_object_ref(accessor));
    self->accessors[index] = (int)json_array_get_length(list);
    copy_view(self, accessor);
    copy_view(self, ft_json_get_object(sparse, "indices"));
    copy_view(self, ft_json_get_object(sparse, "values"));
  }
  json_object_set_int_member(user, key, self->accessors[index] - 1);
}

static void
copy_attributes(Copy *self, JsonObject *attributes)
{
  g_autoptr(GList) keys = attributes != NULL ? json_object_get_members(attributes) : NULL;

  for (const GList *key = keys; key != NULL; key = key->next) {
    g_autofree char *name = g_strdup(key->data);

    copy_accessor(self, attributes, name);
  }
}

static void
copy_mesh(Copy *self, JsonObject *mesh)
{
  for (int i = 0; i < ft_json_count(mesh, "primitives"); i++) {
    JsonObject *primitive = ft_json_get_object_at(mesh, "primitives", i);
    JsonObject *extensions = ft_json_get_object(primitive, "extensions");

    copy_accessor(self, primitive, "indices");
    copy_attributes(self, ft_json_get_object(primitive, "attributes"));
    for (int t = 0; t < ft_json_count(primitive, "targets"); t++)
      copy_attributes(self, ft_json_get_object_at(primitive, "targets", t));
    /* It was only offered beside the plain data. */
    if (extensions != NULL)
      json_object_remove_member(extensions, "KHR_draco_mesh_compression");
  }
}

static gboolean
is_missing(const Copy *self, JsonObject *use)
{
  JsonObject *texture =
      ft_json_get_object_at(self->gltf->root, "textures", ft_json_get_index(use, "index", -1));
  gint64 source = ft_json_get_index(texture, "source", FT_JSON_BAD_INDEX);

  return source < self->model->pictures->len && self->model->pictures->pdata[source] == NULL;
}

/* Grey would do for a colour, but would bend every normal. */
static void
drop_missing_textures(const Copy *self, JsonObject *object)
{
  g_autoptr(GList) keys = object != NULL ? json_object_get_members(object) : NULL;

  for (const GList *key = keys; key != NULL; key = key->next) {
    g_autofree char *name = g_strdup(key->data);
    JsonObject *member = ft_json_get_object(object, name);

    if (!g_str_has_suffix(name, "Texture"))
      drop_missing_textures(self, member);
    else if (!g_str_equal(name, "baseColorTexture") && is_missing(self, member))
      json_object_remove_member(object, name);
  }
}

/* No link is left, since it would be dead, or tell of the author's own folders. */
static void
embed_image(const Copy *self, JsonObject *image, GBytes *picture)
{
  gsize size = 0;
  guchar *stand_in = picture == NULL ? g_base64_decode(STAND_IN, &size) : NULL;
  g_autoptr(GBytes) bytes =
      picture != NULL ? g_bytes_ref(picture) : g_bytes_new_take(stand_in, size);
  const char *type = ft_gltf_get_image_type(bytes);
  int view = 0;

  ft_gltf_add_view(self->gltf, bytes, &view);
  json_object_remove_member(image, "uri");
  json_object_set_int_member(image, "bufferView", view);
  if (type != NULL || !json_object_has_member(image, "mimeType"))
    json_object_set_string_member(image, "mimeType", type != NULL ? type : "image/webp");
}

static void
copy_data(Copy *self)
{
  JsonObject *root = self->gltf->root;

  for (int i = 0; i < ft_json_count(root, "meshes"); i++)
    copy_mesh(self, ft_json_get_object_at(root, "meshes", i));
  for (int i = 0; i < ft_json_count(root, "skins"); i++)
    copy_accessor(self, ft_json_get_object_at(root, "skins", i), "inverseBindMatrices");
  for (int i = 0; i < ft_json_count(root, "nodes"); i++) {
    JsonObject *extensions =
        ft_json_get_object(ft_json_get_object_at(root, "nodes", i), "extensions");

    copy_attributes(self,
                    ft_json_get_object(ft_json_get_object(extensions, "EXT_mesh_gpu_instancing"),
                                       "attributes"));
  }
  for (int i = 0; i < ft_json_count(root, "materials"); i++)
    drop_missing_textures(self, ft_json_get_object_at(root, "materials", i));
  for (int i = 0; i < ft_json_count(root, "images"); i++) {
    if (ft_json_get_object_at(root, "images", i) != NULL)
      embed_image(self, ft_json_get_object_at(root, "images", i), self->model->pictures->pdata[i]);
  }
}

static void
place_nodes(const Copy *self, const FtArmature *armature, int *targets)
{
  const FtAffine unmoved = FT_AFFINE_IDENTITY;

  for (int i = 0; i < armature->n_nodes; i++) {
    const FtArmatureNode *node = &armature->nodes[i];
    gboolean is_moved = node->parent == FT_NO_NODE &&
                        ft_affine_compare_axes(&armature->from_model, &unmoved) > 1e-9;

    targets[i] = ft_model_get_node(self->model, i)->source;
    if (targets[i] == FT_NO_NODE) {
      targets[i] = ft_glb_insert_joint(self->gltf, armature, i);
      continue;
    }

    JsonObject *object = ft_json_get_object_at(self->gltf->root, "nodes", targets[i]);
    double scale[] = {1, 1, 1};

    /* A node that is keyed may have no matrix, and must be mirrored along the axis that its keys
     * expect. */
    ft_json_get_numbers(object, "scale", scale, 3);
    if (is_moved || (node->is_bone &&
                     (json_object_has_member(object, "matrix") || scale[1] < 0 || scale[2] < 0)))
      ft_gltf_place_node(object, &node->rest);
  }
}

FtGltf *
ft_glb_copy_document(const FtArmature *armature, int *targets, GError **error)
{
  static const char *const remade[] = {"accessors", "bufferViews", "buffers", "animations", NULL};
  const FtModel *model = ft_clip_get_info(armature->clip)->skin->model;
  g_autoptr(JsonObject) old = ft_json_parse(g_bytes_get_data(model->document, NULL),
                                            g_bytes_get_size(model->document), error);

  if (old == NULL)
    return NULL;

  g_autofree int *accessors = g_new0(int, ft_json_count(old, "accessors") + 1);
  g_autofree int *views = g_new0(int, ft_json_count(old, "bufferViews") + 1);
  g_autoptr(GList) keys = json_object_get_members(old);
  Copy self = {ft_gltf_new(), model, old, accessors, views};
  JsonObject *own = ft_json_get_object(self.gltf->root, "asset");

  json_object_set_string_member(ft_json_get_object(old, "asset"), "generator",
                                ft_json_get_string(own, "generator"));
  for (const GList *key = keys; key != NULL; key = key->next) {
    if (!g_strv_contains(remade, key->data))
      json_object_set_member(self.gltf->root, key->data, json_object_dup_member(old, key->data));
  }
  copy_data(&self);
  place_nodes(&self, armature, targets);
  return self.gltf;
}
