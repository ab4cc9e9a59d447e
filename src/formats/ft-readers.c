#include "ft-readers.h"

#include "ft-anim.h"
#include "ft-atomic-file.h"
#include "ft-bind-pose.h"
#include "ft-bvh.h"
#include "ft-collada.h"
#include "ft-error.h"
#include "ft-fbx.h"
#include "ft-gltf-read.h"
#include "ft-named-size.h"
#include "ft-npy.h"
#include "ft-sampling.h"
#include "ft-system.h"

#include <glib/gi18n.h>
#include <string.h>

#define ENDINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
  const char *const *endings; /* With their dots, then NULL. */
  const char *saves_as;       /* The format that keeps the most of such a file. */
  /* Whether a file's first bytes are this format's signature. NULL if it has none. */
  gboolean (*probe)(const void *start, gsize size);
  /* One or the other. */
  FtAsset *(*read)(GInputStream *stream, const char *name, FtWarnings *warnings,
                   GCancellable *cancellable, GError **error);
  FtModelReader *read_model;
} FtReader;

/* BVH comes first, and a row with no endings last. */
static const FtReader ft_readers[] = {
    {ENDINGS(".bvh"), "bvh", .read = ft_bvh_read},
    {ENDINGS(".anim", ".animatn"), "anim", ft_anim_probe, ft_anim_read},
    {ENDINGS(".fbx"), "fbx", ft_fbx_probe, .read_model = ft_fbx_read},
    {ENDINGS(".glb", ".gltf", ".vrm"), "glb", ft_gltf_probe, .read_model = ft_gltf_read},
    {ENDINGS(".vrma"), "vrma", ft_gltf_probe, .read_model = ft_gltf_read},
    {ENDINGS(".dae"), "glb", ft_collada_probe, .read_model = ft_collada_read},
    {ENDINGS(".npy"), "bvh", ft_npy_probe, ft_npy_read},
    {NULL},
};

static const FtReader *
find_by_ending(const char *path)
{
  const char *dot = strrchr(path, '.');
  g_autofree char *ending = g_ascii_strdown(dot != NULL ? dot : "", -1);

  for (const FtReader *reader = ft_readers; reader->endings != NULL; reader++) {
    if (g_strv_contains(reader->endings, ending))
      return reader;
  }
  return NULL;
}

const FtFormat *
ft_format_for_input(const char *path)
{
  const FtReader *reader = find_by_ending(path);

  return reader != NULL ? ft_format_find(reader->saves_as) : NULL;
}

GStrv
ft_format_list_input_endings(void)
{
  g_autoptr(GStrvBuilder) endings = g_strv_builder_new();

  for (const FtReader *reader = ft_readers; reader->endings != NULL; reader++) {
    for (const char *const *ending = reader->endings; *ending != NULL; ending++)
      g_strv_builder_add(endings, *ending + 1);
  }
  return g_strv_builder_end(endings);
}

static const FtReader *
choose_reader(const char *name, const void *start, gsize size)
{
  const FtReader *named = find_by_ending(name);

  if (named != NULL && named->probe != NULL && named->probe(start, size))
    return named;
  for (const FtReader *reader = ft_readers; reader->endings != NULL; reader++) {
    if (reader->probe != NULL && reader->probe(start, size))
      return reader;
  }
  return named != NULL ? named : ft_readers;
}

static FtAsset *
read_model(const FtReader *reader, GInputStream *stream, GFile *file, const char *name,
           FtWarnings *warnings, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtAsset) asset = ft_asset_new();
  g_autoptr(FtWarnings) own = ft_warnings_new();
  g_auto(FtReading) reading = {asset, own, cancellable};
  g_autoptr(GBytes) bytes = ft_read_all(stream, cancellable, &reading.error);

  g_set_object(&asset->file, file);
  asset->sample = ft_sample_take;
  asset->model = ft_model_new();
  asset->n_bytes = bytes != NULL ? g_bytes_get_size(bytes) : 0;
  asset->stated = (FtStated){.states_up = TRUE, .states_reference = TRUE};
  if (bytes == NULL || !reader->read_model(&reading, bytes) ||
      !ft_model_find_bind_pose(asset->model)) {
    ft_reading_fail_at(&reading, "skin");
    g_propagate_prefixed_error(error, g_steal_pointer(&reading.error), "%s: ", name);
    return NULL;
  }
  ft_warnings_extend(warnings, own, name);
  return g_steal_pointer(&asset);
}

FtAsset *
ft_asset_read(GInputStream *stream, GFile *file, const char *name, FtWarnings *warnings,
              GCancellable *cancellable, GError **error)
{
  g_autoptr(GInputStream) input = g_buffered_input_stream_new(stream);
  GBufferedInputStream *buffered = G_BUFFERED_INPUT_STREAM(input);
  gsize size = 0;

  g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(input), FALSE);
  if (g_buffered_input_stream_fill(buffered, -1, cancellable, error) < 0) {
    ft_file_error_reword(error, name);
    return NULL;
  }

  const void *start = g_buffered_input_stream_peek_buffer(buffered, &size);
  const FtReader *reader = choose_reader(name, start, size);

  FtAsset *asset = reader->read != NULL
                       ? reader->read(input, name, warnings, cancellable, error)
                       : read_model(reader, input, file, name, warnings, cancellable, error);

  if (asset != NULL) {
    g_set_object(&asset->file, file);
    asset->saves_as = reader->saves_as;
  }
  return asset;
}

FtAsset *
ft_asset_load(GFile *file, const char *name, FtWarnings *warnings, GCancellable *cancellable,
              GError **error)
{
  g_autoptr(GFileInputStream) stream = ft_system_read(file, cancellable, error);

  if (stream == NULL) {
    ft_file_error_reword(error, name);
    return NULL;
  }

  g_autoptr(GFileInfo) info =
      g_file_input_stream_query_info(stream, G_FILE_ATTRIBUTE_STANDARD_SIZE, cancellable, NULL);

  if (info != NULL && g_file_info_get_size(info) > FT_MAX_FILE_BYTES) {
    g_set_error(error, FT_ERROR, FT_ERROR_LIMIT, "%s: %s", name,
                _("the file is larger than the limit of 2 GiB"));
    return NULL;
  }
  return ft_asset_read(G_INPUT_STREAM(stream), file, name, warnings, cancellable, error);
}

/* What there is to say of it waits, since the recipe may choose another. */
static FtClip *
take_first(FtAsset *asset, const char *name, GCancellable *cancellable, GError **error)
{
  FtClip *clip = ft_asset_new_clip(asset, 0, asset->remarks, cancellable, error);

  if (clip == NULL)
    g_prefix_error(error, "%s: ", name);
  return clip;
}

FtClip *
ft_clip_read(GInputStream *stream, const char *name, FtWarnings *warnings,
             GCancellable *cancellable, GError **error)
{
  g_autoptr(FtAsset) asset = ft_asset_read(stream, NULL, name, warnings, cancellable, error);

  return asset != NULL ? take_first(asset, name, cancellable, error) : NULL;
}

FtClip *
ft_clip_load(GFile *file, const char *name, FtWarnings *warnings, GCancellable *cancellable,
             GError **error)
{
  g_autoptr(FtAsset) asset = ft_asset_load(file, name, warnings, cancellable, error);
  g_autoptr(FtClip) clip = asset != NULL ? take_first(asset, name, cancellable, error) : NULL;
  g_autofree char *base_name = g_file_get_basename(file);

  /* A model or an array has the size that its numbers say, whatever it is called. */
  if (clip == NULL || asset->sample != NULL)
    return g_steal_pointer(&clip);
  return ft_clip_apply_named_size(clip, base_name);
}
