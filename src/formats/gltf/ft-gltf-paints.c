/* Of a glTF's materials, only the base colour and its image are read. */
#include "ft-gltf-accessor.h"
#include "ft-gltf-source.h"

#define UNSEEN (-2)

/* Every one is read, since a character that is written again takes all of them along. */
static void
read_pictures(FtGltfSource *self)
{
  for (int i = 0; i < ft_json_count(self->root, "images"); i++) {
    JsonObject *image = ft_json_get_object_at(self->root, "images", i);
    const char *uri = ft_json_get_string(image, "uri");
    GBytes *bytes = uri != NULL ? ft_gltf_follow_uri(self->reading, uri)
                                : ft_gltf_get_view(self->root, self->model->buffers,
                                                   ft_json_get_index(image, "bufferView", -1));
    g_autofree char *path = bytes == NULL && uri != NULL ? g_uri_unescape_string(uri, NULL) : NULL;

    g_ptr_array_add(self->model->pictures, bytes);
    if (bytes == NULL)
      ft_build_image(self->reading, path != NULL ? path : "?", NULL);
  }
}

/* `images` holds the model's index of each picture that has one. */
static int
find_image(FtGltfSource *self, JsonObject *use, int *images)
{
  JsonObject *texture =
      ft_json_get_object_at(self->root, "textures", ft_json_get_index(use, "index", -1));
  JsonObject *webp =
      ft_json_get_object(ft_json_get_object(texture, "extensions"), "EXT_texture_webp");
  gint64 source =
      ft_json_get_index(texture, "source", ft_json_get_index(webp, "source", FT_JSON_BAD_INDEX));
  const GPtrArray *pictures = self->model->pictures;

  if (source >= pictures->len || pictures->pdata[source] == NULL)
    return FT_NO_IMAGE;

  const char *name =
      ft_json_get_string(ft_json_get_object_at(self->root, "images", source), "name");

  if (images[source] == UNSEEN)
    images[source] = ft_build_image(self->reading, name != NULL ? name : "",
                                    g_bytes_ref(pictures->pdata[source]));
  return images[source];
}

static double
get_cutoff(JsonObject *material)
{
  const char *mode = ft_json_get_string(material, "alphaMode");

  if (g_strcmp0(mode, "MASK") == 0)
    return CLAMP(ft_json_get_number(material, "alphaCutoff", 0.5), 0, 1);
  return g_strcmp0(mode, "BLEND") == 0 ? 0.35 : 0;
}

static FtGltfPaint
read_paint(FtGltfSource *self, JsonObject *object, int *images)
{
  JsonObject *glossy = ft_json_get_object(ft_json_get_object(object, "extensions"),
                                          "KHR_materials_pbrSpecularGlossiness");
  JsonObject *surface =
      glossy != NULL ? glossy : ft_json_get_object(object, "pbrMetallicRoughness");
  JsonObject *use =
      ft_json_get_object(surface, glossy != NULL ? "diffuseTexture" : "baseColorTexture");
  JsonObject *moved =
      ft_json_get_object(ft_json_get_object(use, "extensions"), "KHR_texture_transform");
  const char *name = ft_json_get_string(object, "name");
  FtMaterial material = {(char *)(name != NULL ? name : ""), .image = find_image(self, use, images),
                         .cutoff = (float)get_cutoff(object),
                         .is_two_sided = ft_json_get_flag(object, "doubleSided")};
  double colour[] = {1, 1, 1, 1};

  ft_json_get_numbers(surface, glossy != NULL ? "diffuseFactor" : "baseColorFactor", colour, 4);
  /* White would be lost against the backdrop. */
  for (int i = 0; i < 4; i++)
    material.colour[i] =
        (float)CLAMP(colour[i], 0, 1) *
        (use != NULL && material.image == FT_NO_IMAGE ? FT_PLAIN_MATERIAL.colour[i] : 1);

  FtGltfPaint paint = {
      ft_build_material(self->reading, &material),
      (int)MIN(ft_json_get_index(moved, "texCoord", ft_json_get_index(use, "texCoord", 0)), 99),
      .uv_scale = {1, 1}, .uv_turn = ft_json_get_number(moved, "rotation", 0)};

  ft_json_get_numbers(moved, "offset", paint.uv_offset, 2);
  ft_json_get_numbers(moved, "scale", paint.uv_scale, 2);
  return paint;
}

FtGltfPaint *
ft_gltf_read_paints(FtGltfSource *self)
{
  int n_materials = ft_json_count(self->root, "materials");
  FtGltfPaint *paints = g_new(FtGltfPaint, n_materials + 1);

  read_pictures(self);

  g_autofree int *images = g_new0(int, self->model->pictures->len + 1);

  for (guint i = 0; i < self->model->pictures->len; i++)
    images[i] = UNSEEN;
  for (int i = 0; i < n_materials; i++)
    paints[i] = read_paint(self, ft_json_get_object_at(self->root, "materials", i), images);
  paints[n_materials] =
      (FtGltfPaint){ft_build_material(self->reading, &FT_PLAIN_MATERIAL), .uv_scale = {1, 1}};
  return paints;
}
