#include "ft-format.h"

#include "ft-anim.h"
#include "ft-atomic-file.h"
#include "ft-bvh.h"
#include "ft-csv.h"
#include "ft-fbx.h"
#include "ft-glb.h"
#include "ft-names.h"
#include "ft-path-text.h"
#include "ft-rig2d-write.h"
#include "ft-sl-body.h"
#include "ft-standing.h"
#include "ft-usda.h"

#include <glib/gi18n.h>
#include <string.h>

const char *const ft_rig2d_view_names[] = {"front", "side", NULL};

const FtFormat ft_formats[] = {
    {"bvh", ".bvh", N_("BVH motion"), ft_bvh_write, .can_upload = TRUE, .takes_root = TRUE},
    {"anim", ".anim", N_("Second Life animation"), ft_anim_write, .body = &ft_sl_body,
     .reach = FT_SL_MAX_METRES, .can_upload = TRUE, .holds_upload_settings = TRUE},
    {"csv", ".csv", N_("CSV joint positions"), ft_csv_write, .carries_body = TRUE,
     .lists_coordinates = TRUE},
    {"glb", ".glb", N_("glTF animated figure"), ft_glb_write, .carries_body = TRUE,
     .holds_several = TRUE, .takes_root = TRUE},
    {"fbx", ".fbx", N_("FBX skeleton and motion"), ft_fbx_write, .carries_body = TRUE,
     .holds_several = TRUE, .takes_root = TRUE},
    {"vrma", ".vrma", N_("VRM animation"), ft_vrma_write, .carries_body = TRUE},
    {"usda", ".usda", N_("USD animation"), ft_usda_write, .carries_body = TRUE, .takes_root = TRUE},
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

FtTransform *
ft_export_find_stance(const FtClip *clip, const FtExportOptions *options)
{
  gsize size = ft_clip_get_info(clip)->skeleton->n_joints * sizeof(FtTransform);
  FtTransform *stance = options->stance != NULL ? g_memdup2(options->stance, size) : g_malloc(size);

  if (options->stance == NULL)
    ft_standing_pose_find(clip, stance);
  return stance;
}

static char *
get_stem(GFile *file)
{
  g_autofree char *base = g_file_get_basename(file);
  g_autofree char *stem = ft_name_after_file(base);

  return ft_path_to_text(stem);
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
