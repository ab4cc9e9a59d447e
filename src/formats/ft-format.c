#include "ft-format.h"

#include "ft-anim.h"
#include "ft-atomic-file.h"
#include "ft-bvh.h"
#include "ft-csv.h"
#include "ft-error.h"
#include "ft-glb.h"
#include "ft-named-size.h"
#include "ft-rig2d-write.h"
#include "ft-sl-body.h"
#include "ft-usda.h"

#include <glib/gi18n.h>
#include <string.h>

const char *const ft_rig2d_view_names[] = {"front", "side", NULL};

const FtFormat ft_formats[] = {
    {"bvh", ".bvh", N_("BVH motion"), ft_bvh_write, .can_upload = TRUE,
     .input_endings = (const char *const[]){".bvh", NULL}, .read = ft_bvh_read},
    {"anim", ".anim", N_("Second Life animation"), ft_anim_write, .body = &ft_sl_body,
     .reach = FT_SL_MAX_METRES, .can_upload = TRUE, .holds_upload_settings = TRUE,
     .input_endings = (const char *const[]){".anim", ".animatn", NULL}, .probe = ft_anim_probe,
     .read = ft_anim_read},
    {"csv", ".csv", N_("CSV joint positions"), ft_csv_write, .carries_body = TRUE,
     .lists_coordinates = TRUE},
    {"glb", ".glb", N_("glTF animated figure"), ft_glb_write, .carries_body = TRUE},
    {"usda", ".usda", N_("USD animation"), ft_usda_write, .carries_body = TRUE},
    {"rig2d", ".json", N_("2D cut-out rig"), ft_rig2d_write, .carries_body = TRUE},
    {NULL},
};

const FtFormat *
ft_format_find(const char *name)
{
  for (const FtFormat *format = ft_formats; format->name != NULL; format++) {
    if (g_ascii_strcasecmp(format->name, name) == 0)
      return format;
  }
  return NULL;
}

const FtFormat *
ft_format_for_path(const char *path)
{
  const char *ending = strrchr(path, '.');

  for (const FtFormat *format = ft_formats; ending != NULL && format->name != NULL; format++) {
    if (g_ascii_strcasecmp(format->ending, ending) == 0)
      return format;
  }
  return NULL;
}

const FtFormat *
ft_format_for_input(const char *path)
{
  const char *dot = strrchr(path, '.');
  g_autofree char *ending = g_ascii_strdown(dot != NULL ? dot : "", -1);

  for (const FtFormat *format = ft_formats; format->name != NULL; format++) {
    if (format->read != NULL && g_strv_contains(format->input_endings, ending))
      return format;
  }
  return NULL;
}

GStrv
ft_format_list_input_endings(void)
{
  g_autoptr(GStrvBuilder) endings = g_strv_builder_new();

  for (const FtFormat *format = ft_formats; format->name != NULL; format++) {
    for (int i = 0; format->read != NULL && format->input_endings[i] != NULL; i++)
      g_strv_builder_add(endings, format->input_endings[i] + 1);
  }
  return g_strv_builder_end(endings);
}

static const FtFormat *
choose_reader(const char *name, const void *start, gsize size)
{
  const FtFormat *named = ft_format_for_input(name);

  for (const FtFormat *format = ft_formats; format->name != NULL; format++) {
    if (format->probe != NULL && format->probe(start, size))
      return format;
  }
  return named != NULL ? named : ft_formats;
}

FtClip *
ft_clip_read(GInputStream *stream, const char *name, FtWarnings *warnings,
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
  g_autoptr(FtAsset) asset =
      choose_reader(name, start, size)->read(input, name, warnings, cancellable, error);

  return asset != NULL ? ft_asset_new_clip(asset, 0) : NULL;
}

FtClip *
ft_clip_load(GFile *file, const char *name, FtWarnings *warnings, GCancellable *cancellable,
             GError **error)
{
  g_autoptr(GFileInputStream) stream = g_file_read(file, cancellable, error);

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

  g_autofree char *base_name = g_file_get_basename(file);
  g_autoptr(FtClip) clip = ft_clip_read(G_INPUT_STREAM(stream), name, warnings, cancellable, error);

  return clip != NULL ? ft_clip_apply_named_size(clip, base_name) : NULL;
}

static char *
get_stem(GFile *file)
{
  g_autofree char *base = g_file_get_basename(file);
  char *ending = strrchr(base, '.');

  if (ending != NULL && ending != base)
    *ending = '\0';
  return g_filename_display_name(base);
}

gboolean
ft_clip_save(FtClip *clip, const FtFormat *format, const FtExportOptions *options, GFile *file,
             GCancellable *cancellable, GError **error)
{
  g_autoptr(FtAtomicFile) output = ft_atomic_file_open(file, cancellable, error);
  g_autofree char *stem = get_stem(file);
  FtExportOptions named = options != NULL ? *options : (FtExportOptions){0};

  if (named.name == NULL)
    named.name = stem;
  return output != NULL &&
         format->write(clip, &named, ft_atomic_file_get_stream(output), cancellable, error) &&
         ft_atomic_file_commit(output, cancellable, error);
}
