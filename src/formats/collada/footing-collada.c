/* Reads COLLADA from standard input, and writes as much of a GLB as ft-gltf-read.h needs. It opens
 * no file: an image keeps its path. See ft-collada.c. */
#include "ft-gltf.h"
#include "ft-reading.h"
#include "ft-system.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdio.h>
#include <unistd.h>

/* Of the processor's time: this, and a second for each MiB. A few lines can ask for a billion
 * nodes. */
#define FREE_SECONDS 5

typedef struct {
  FtGltf *gltf;
  const struct aiScene *scene;
  GHashTable *nodes;  /* By name: the first one's index, plus 1. */
  GPtrArray *sources; /* By index. */
} Converter;

static void
set_text(JsonObject *object, const char *key, const struct aiString *text)
{
  g_autofree char *valid = g_utf8_make_valid(text->data, -1);

  json_object_set_string_member(object, key, valid);
}

/* glTF's are by columns. */
static void
copy_matrix(const struct aiMatrix4x4 *given, float matrix[16])
{
  float rows[16];

  memcpy(rows, given, sizeof rows);
  for (int i = 0; i < 16; i++)
    matrix[i] = rows[i % 4 * 4 + i / 4];
}

static JsonObject *
get_item(const Converter *self, const char *list, guint index)
{
  return json_array_get_object_element(json_object_get_array_member(self->gltf->root, list), index);
}

/* `source` may be NULL. */
static int
add_named_node(Converter *self, const struct aiString *name, const struct aiNode *source)
{
  int index = 0;

  set_text(ft_json_append_object(self->gltf->root, "nodes", &index), "name", name);
  g_ptr_array_add(self->sources, (gpointer)source);
  /* A mesh may be named after its bone. */
  if (!g_hash_table_contains(self->nodes, name->data) ||
      (source != NULL && source->mNumChildren > 0))
    g_hash_table_insert(self->nodes, (gpointer)name->data, GINT_TO_POINTER(index + 1));
  return index;
}

/* A skin may name joints that the file has no node for. */
static int
find_node(Converter *self, const struct aiString *name)
{
  int found = GPOINTER_TO_INT(g_hash_table_lookup(self->nodes, name->data));

  return found > 0 ? found - 1 : add_named_node(self, name, NULL);
}

static int
add_branch(Converter *self, const struct aiNode *source)
{
  int index = add_named_node(self, &source->mName, source);
  float given[16];
  double matrix[16];

  copy_matrix(&source->mTransformation, given);
  for (int i = 0; i < 16; i++)
    matrix[i] = given[i];
  ft_json_set_numbers(get_item(self, "nodes", index), "matrix", matrix, 16);
  for (guint i = 0; i < source->mNumChildren && self->sources->len <= FT_MAX_NODES; i++)
    ft_json_append_int(get_item(self, "nodes", index), "children",
                       add_branch(self, source->mChildren[i]));
  return index;
}

static void
add_material(Converter *self, const struct aiMaterial *source)
{
  JsonObject *root = self->gltf->root;
  JsonObject *material = ft_json_append_object(root, "materials", NULL);
  JsonObject *surface = ft_json_add_object(material, "pbrMetallicRoughness");
  struct aiColor4D colour = {0.6F, 0.6F, 0.6F, 1};
  struct aiString name = {0}, path = {0};
  int index = 0;

  aiGetMaterialString(source, AI_MATKEY_NAME, &name);
  set_text(material, "name", &name);
  json_object_set_boolean_member(material, "doubleSided", TRUE);
  if (aiGetMaterialString(source, AI_MATKEY_TEXTURE_DIFFUSE(0), &path) != aiReturn_SUCCESS) {
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &colour);
    ft_json_set_numbers(surface, "baseColorFactor", (double[]){colour.r, colour.g, colour.b, 1}, 4);
    return;
  }

  g_autofree char *uri = g_uri_escape_string(path.data, "/", FALSE);

  json_object_set_string_member(ft_json_append_object(root, "images", &index), "uri", uri);
  json_object_set_int_member(ft_json_append_object(root, "textures", NULL), "source", index);
  json_object_set_int_member(ft_json_add_object(surface, "baseColorTexture"), "index", index);
}

/* The bones of the meshes of one node share a skin. */
typedef struct {
  JsonObject *object;
  GArray *matrices;
} Skin;

static guint16
add_bone(Converter *self, Skin *skin, const struct aiBone *bone)
{
  float matrix[16];

  copy_matrix(&bone->mOffsetMatrix, matrix);
  g_array_append_vals(skin->matrices, matrix, 1);
  ft_json_append_int(skin->object, "joints", find_node(self, &bone->mName));
  return skin->matrices->len - 1;
}

static void
add_weights(Converter *self, JsonObject *attributes, const struct aiMesh *mesh, Skin *skin)
{
  gsize n = mesh->mNumVertices;
  g_autofree guint16(*joints)[FT_MAX_INFLUENCES] = g_malloc0_n(n, sizeof *joints);
  g_autofree float(*weights)[FT_MAX_INFLUENCES] = g_malloc0_n(n, sizeof *weights);
  g_autofree guint8 *counts = g_new0(guint8, n);
  guint most = 1;

  for (guint b = 0; b < mesh->mNumBones; b++) {
    const struct aiBone *bone = mesh->mBones[b];
    guint16 joint = add_bone(self, skin, bone);

    for (guint i = 0; i < bone->mNumWeights; i++) {
      guint v = bone->mWeights[i].mVertexId;

      if (v >= n || counts[v] == FT_MAX_INFLUENCES)
        continue;
      joints[v][counts[v]] = joint;
      weights[v][counts[v]++] = bone->mWeights[i].mWeight;
      most = MAX(most, counts[v]);
    }
  }
  for (guint first = 0; first < most; first += 4) {
    g_autofree char *joints_name = g_strdup_printf("JOINTS_%u", first / 4);
    g_autofree char *weights_name = g_strdup_printf("WEIGHTS_%u", first / 4);

    ft_gltf_add_attribute(self->gltf, attributes, joints_name, &joints[0][first], sizeof *joints, n,
                          4, FT_GLTF_UINT16);
    ft_gltf_add_attribute(self->gltf, attributes, weights_name, &weights[0][first], sizeof *weights,
                          n, 4, FT_GLTF_FLOAT);
  }
}

static JsonObject *
add_primitive(Converter *self, JsonObject *object, const struct aiMesh *mesh)
{
  JsonObject *primitive = ft_json_append_object(object, "primitives", NULL);
  JsonObject *attributes = ft_json_add_object(primitive, "attributes");
  guint32 *indices = g_new0(guint32, 3 * (gsize)mesh->mNumFaces);
  gsize n = mesh->mNumVertices, stride = sizeof(struct aiVector3D), n_indices = 0;

  for (guint f = 0; f < mesh->mNumFaces; f++) {
    for (guint c = 0; c < 3 && mesh->mFaces[f].mNumIndices == 3; c++)
      indices[n_indices++] = mesh->mFaces[f].mIndices[c];
  }
  json_object_set_int_member(
      primitive, "indices",
      ft_gltf_add_accessor(self->gltf, indices, n_indices, 1, FT_GLTF_UINT32, FT_GLTF_INDICES));
  json_object_set_int_member(primitive, "material", mesh->mMaterialIndex);
  ft_gltf_add_attribute(self->gltf, attributes, "POSITION", mesh->mVertices, stride, n, 3,
                        FT_GLTF_FLOAT);
  if (mesh->mNormals != NULL)
    ft_gltf_add_attribute(self->gltf, attributes, "NORMAL", mesh->mNormals, stride, n, 3,
                          FT_GLTF_FLOAT);
  if (mesh->mTextureCoords[0] != NULL)
    ft_gltf_add_attribute(self->gltf, attributes, "TEXCOORD_0", mesh->mTextureCoords[0], stride, n,
                          2, FT_GLTF_FLOAT);
  return attributes;
}

static void
add_meshes(Converter *self, JsonObject *node, const struct aiNode *source)
{
  int index = 0;
  JsonObject *object = ft_json_append_object(self->gltf->root, "meshes", &index);
  g_autoptr(GArray) matrices = g_array_new(FALSE, FALSE, sizeof(float[16]));
  Skin skin = {NULL, matrices};

  json_object_set_int_member(node, "mesh", index);
  for (guint i = 0; i < source->mNumMeshes; i++) {
    const struct aiMesh *mesh = self->scene->mMeshes[source->mMeshes[i]];

    if (!(mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE))
      continue;

    JsonObject *attributes = add_primitive(self, object, mesh);

    if (mesh->mNumBones > 0 && skin.object == NULL) {
      skin.object = ft_json_append_object(self->gltf->root, "skins", &index);
      json_object_set_int_member(node, "skin", index);
    }
    if (mesh->mNumBones > 0)
      add_weights(self, attributes, mesh, &skin);
  }
  if (skin.object != NULL)
    json_object_set_int_member(
        skin.object, "inverseBindMatrices",
        ft_gltf_add_accessor(self->gltf,
                             g_memdup2(matrices->data, matrices->len * sizeof(float[16])),
                             matrices->len, 16, FT_GLTF_FLOAT, FT_GLTF_NO_TARGET));
}

/* Keys are a time in ticks, and then a vector or a quaternion with its W first. */
static void
add_channel(Converter *self, JsonObject *animation, int node, const char *path, const char *keys,
            gsize key_size, gsize n_keys, double ticks_per_second)
{
  int width = g_str_equal(path, "rotation") ? 4 : 3, index = 0;

  if (n_keys == 0)
    return;

  JsonObject *sampler = ft_json_append_object(animation, "samplers", &index);
  JsonObject *channel = ft_json_append_object(animation, "channels", NULL);
  JsonObject *target = ft_json_add_object(channel, "target");
  float *times = g_new(float, n_keys), *values = g_new(float, n_keys *width);

  for (gsize k = 0; k < n_keys; k++) {
    const double *time = (const double *)(keys + k * key_size);

    times[k] = (float)(*time / ticks_per_second);
    for (int i = 0; i < width; i++)
      values[k * width + i] = ((const float *)(time + 1))[width == 4 ? (i + 1) % 4 : i];
  }
  json_object_set_int_member(
      sampler, "input",
      ft_gltf_add_accessor(self->gltf, times, n_keys, 1, FT_GLTF_FLOAT, FT_GLTF_NO_TARGET));
  json_object_set_int_member(
      sampler, "output",
      ft_gltf_add_accessor(self->gltf, values, n_keys, width, FT_GLTF_FLOAT, FT_GLTF_NO_TARGET));
  json_object_set_int_member(channel, "sampler", index);
  json_object_set_int_member(target, "node", node);
  json_object_set_string_member(target, "path", path);
}

static void
add_animation(Converter *self, const struct aiAnimation *source)
{
  JsonObject *animation = ft_json_append_object(self->gltf->root, "animations", NULL);
  double ticks = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 1;

  /* Those are assimp's own names for the curves of a file that names none. */
  if (!g_str_has_prefix(source->mName.data, "combinedAnim_") &&
      !g_str_equal(source->mName.data, "animation"))
    set_text(animation, "name", &source->mName);
  for (guint i = 0; i < source->mNumChannels; i++) {
    const struct aiNodeAnim *track = source->mChannels[i];
    int node = find_node(self, &track->mNodeName);

    add_channel(self, animation, node, "translation", (const char *)track->mPositionKeys,
                sizeof *track->mPositionKeys, track->mNumPositionKeys, ticks);
    add_channel(self, animation, node, "rotation", (const char *)track->mRotationKeys,
                sizeof *track->mRotationKeys, track->mNumRotationKeys, ticks);
    add_channel(self, animation, node, "scale", (const char *)track->mScalingKeys,
                sizeof *track->mScalingKeys, track->mNumScalingKeys, ticks);
  }
}

static void
add_credits(Converter *self, const struct aiMetadata *about)
{
  JsonObject *asset = json_object_get_object_member(self->gltf->root, "asset");
  JsonObject *extras = ft_json_add_object(asset, "extras");

  for (guint i = 0; about != NULL && i < about->mNumProperties; i++) {
    g_autofree char *key = g_ascii_strdown(about->mKeys[i].data, -1);

    if (about->mValues[i].mType != AI_AISTRING)
      continue;
    if (g_str_has_suffix(key, "copyright"))
      set_text(asset, "copyright", about->mValues[i].mData);
    else if (g_strv_contains((const char *const[]){"author", "comments", "title", NULL}, key))
      set_text(extras, key, about->mValues[i].mData);
  }
}

static void
convert(Converter *self)
{
  const struct aiScene *scene = self->scene;

  add_credits(self, scene->mMetaData);
  ft_json_append_int(ft_json_append_object(self->gltf->root, "scenes", NULL), "nodes",
                     add_branch(self, scene->mRootNode));
  for (guint i = 0; i < scene->mNumMaterials; i++)
    add_material(self, scene->mMaterials[i]);
  for (guint i = 0; i < self->sources->len; i++) {
    const struct aiNode *source = self->sources->pdata[i];

    if (source != NULL && source->mNumMeshes > 0)
      add_meshes(self, get_item(self, "nodes", i), source);
  }
  for (guint i = 0; i < scene->mNumAnimations; i++)
    add_animation(self, scene->mAnimations[i]);
}

/* A skin may leave it out, and assimp 5.2 then takes it to be all zeros. */
static GBytes *
add_bind_shapes(GBytes *bytes)
{
  GRegex *bare = g_regex_new("<skin\\s[^>]*>(?!\\s*<bind_shape_matrix)", G_REGEX_RAW, 0, NULL);
  const char *text = g_bytes_get_data(bytes, NULL);
  gssize size = (gssize)g_bytes_get_size(bytes);
  char *whole = NULL;

  if (g_regex_match_full(bare, text, size, 0, 0, NULL, NULL))
    whole = g_regex_replace(
        bare, text, size, 0,
        "\\0<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>", 0, NULL);
  return whole != NULL ? g_bytes_new_take(whole, strlen(whole)) : bytes;
}

static const struct aiScene *
import(GBytes *bytes)
{
  struct aiPropertyStore *settings = aiCreatePropertyStore();

  ft_system_confine(FREE_SECONDS + (int)(g_bytes_get_size(bytes) >> 20));
  bytes = add_bind_shapes(bytes);
  aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
  aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
  return aiImportFileFromMemoryWithProperties(
      g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
      aiProcess_Triangulate | aiProcess_JoinIdenticalVertices | aiProcess_FlipUVs, "dae", settings);
}

/* Nothing is freed, since the program ends at once. */
int
main(void)
{
  GError *error = NULL;
  GBytes *bytes = ft_read_all(ft_system_open_standard_input(), NULL, &error);
  Converter self = {ft_gltf_new(), bytes != NULL ? import(bytes) : NULL,
                    g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new()};

  if (self.scene != NULL && self.scene->mRootNode != NULL) {
    convert(&self);
    if (ft_gltf_write(self.gltf, ft_system_open_standard_output(), NULL, &error))
      _exit(0);
  }
  fputs(error != NULL ? error->message : aiGetErrorString(), stderr);
  fflush(stderr);
  _exit(1);
}
