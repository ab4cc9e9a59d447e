/* Of an FBX file's materials, only the diffuse colour and its image are read. */
#include "ft-fbx-scene.h"

#include <string.h>

#define NOT_FOUND (-2)

static char *
dup_path(const FtFbxScene *self, const FtFbxObject *object)
{
  static const char *const keys[] = {"RelativeFilename", "FileName", "Filename"};

  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
    g_autofree char *path = ft_fbx_dup_text(self->tree, ft_fbx_find(object->record, keys[i]), 0);

    if (*path != '\0')
      return g_strdelimit(g_steal_pointer(&path), "\\", '/');
  }
  return g_strdup("");
}

/* The text form has it in lines of base 64. */
static GBytes *
get_content(const FtFbxScene *self, const FtFbxObject *video)
{
  const FtFbxRecord *record = ft_fbx_find(video->record, "Content");
  g_autoptr(GString) text = g_string_new(NULL);
  const FtFbxValue *value = NULL;
  gsize size = 0;

  for (guint i = 0; (value = ft_fbx_get_value(self->tree, record, i)) != NULL; i++) {
    if (value->kind != FT_FBX_TEXT || value->size == 0)
      continue;
    if (!self->tree->is_text)
      return g_bytes_new_from_bytes(
          self->tree->bytes, value->data - (const char *)g_bytes_get_data(self->tree->bytes, NULL),
          value->size);
    g_string_append_len(text, value->data, value->size);
  }

  g_autofree guchar *bytes = g_base64_decode(text->str, &size);

  return size > 0 ? g_bytes_new_take(g_steal_pointer(&bytes), size) : NULL;
}

/* Of several videos with one path, only one holds the image. */
static GBytes *
find_embedded(const FtFbxScene *self, FtReading *reading, const char *path)
{
  GBytes *bytes = NULL;

  for (guint i = 0; i < self->objects->len && bytes == NULL && ft_reading_allow(reading, 8); i++) {
    const FtFbxObject *video = &g_array_index(self->objects, FtFbxObject, i);
    g_autofree char *own = ft_fbx_is(self, video, "Video", NULL) ? dup_path(self, video) : NULL;

    if (g_strcmp0(own, path) == 0)
      bytes = get_content(self, video);
  }
  return bytes;
}

static int
read_image(const FtFbxScene *self, FtReading *reading, FtFbxObject *texture)
{
  FtFbxObject *video = ft_fbx_find_held(self, texture, "Video", NULL);
  FtFbxObject *holder = video != NULL ? video : texture;

  if (holder->index == -1) {
    g_autofree char *path = dup_path(self, holder);
    const char *slash = strrchr(path, '/');
    GBytes *bytes = get_content(self, holder);

    if (bytes == NULL)
      bytes = find_embedded(self, reading, path);
    if (bytes == NULL)
      bytes = ft_reading_follow_link(reading, path);
    holder->index = ft_build_image(reading, slash != NULL ? slash + 1 : path, bytes);
    if (holder->index == FT_NO_IMAGE)
      holder->index = NOT_FOUND;
  }
  return holder->index != NOT_FOUND ? holder->index : FT_NO_IMAGE;
}

static FtFbxObject *
find_texture(const FtFbxScene *self, const FtFbxObject *material, const char *const *properties)
{
  for (; *properties != NULL; properties++) {
    for (const FtFbxLink *link = material->first_held; link != NULL; link = link->next_held) {
      if (!ft_fbx_link_is_to(self, link, *properties))
        continue;
      return ft_fbx_is(self, link->held, "Texture", NULL)
                 ? link->held
                 : ft_fbx_find_held(self, link->held, "Texture", NULL);
    }
  }
  return NULL;
}

int
ft_fbx_read_material(const FtFbxScene *self, FtReading *reading, FtFbxObject *object)
{
  static const char *const colours[] = {"DiffuseColor",
                                        "Maya|baseColor",
                                        "Maya|TEX_color_map",
                                        "3dsMax|Parameters|base_color_map",
                                        "3dsMax|main|base_color_map",
                                        NULL};
  static const char *const holes[] = {"TransparentColor", "TransparencyFactor", NULL};
  FtMaterial material = FT_PLAIN_MATERIAL;

  if (object == NULL)
    return ft_build_material(reading, &material);
  if (object->index >= 0)
    return object->index;

  g_autofree char *name = ft_fbx_dup_name(self, object);
  FtFbxObject *texture = find_texture(self, object, colours);
  FtVec3 colour = ft_fbx_get_vector(self, object, "DiffuseColor", material.colour[0]);

  material.name = name;
  material.image = texture != NULL ? read_image(self, reading, texture) : FT_NO_IMAGE;
  material.cutoff =
      material.image != FT_NO_IMAGE && find_texture(self, object, holes) != NULL ? 0.5F : 0;
  /* An image takes the place of the colour, which is then often black. */
  for (int i = 0; i < 3 && (texture == NULL || material.image != FT_NO_IMAGE); i++)
    material.colour[i] = texture != NULL ? 1 : (float)CLAMP(colour.at[i], 0, 1);
  return object->index = ft_build_material(reading, &material);
}
