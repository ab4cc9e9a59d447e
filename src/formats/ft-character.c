#include "ft-character.h"

#include "ft-error.h"
#include "ft-mesh-body.h"
#include "ft-readers.h"
#include "ft-sl-body.h"
#include "ft-sl-skeleton.h"
#include "ft-stage.h"

#include <glib/gi18n.h>

static FtAsset *
load_part(const char *path, FtWarnings *warnings, GCancellable *cancellable, GError **error)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(FtAsset) asset = ft_asset_load(file, path, warnings, cancellable, error);

  if (asset == NULL || asset->model != NULL)
    return g_steal_pointer(&asset);
  g_set_error(error, FT_ERROR, FT_ERROR_FILE, "%s: %s", path,
              _("this is a clip; a character is an FBX, glTF, VRM or COLLADA file"));
  return NULL;
}

static gboolean
add_part(FtModel *model, const FtModel *part, const char *path, const char *first, GError **error)
{
  if (model->vertices->len + part->vertices->len > FT_MAX_VERTICES)
    g_set_error(error, FT_ERROR, FT_ERROR_LIMIT,
                _("its skin is past the limit of %d vertices or %d triangles"), FT_MAX_VERTICES,
                FT_MAX_TRIANGLES);
  else if (!ft_model_add_part(model, part))
    g_set_error(error, FT_ERROR, FT_ERROR_FILE, _("its joints are not those of %s"), first);
  else
    return TRUE;
  g_prefix_error(error, "%s: ", path);
  return FALSE;
}

static FtClip *
put_on_second_life(const FtClip *own, const char *path, FtWarnings *warnings)
{
  g_autoptr(FtSkin) skin = ft_mesh_body_new_skin(ft_clip_get_info(own)->skin->model);
  FtClipInfo info = *ft_clip_get_info(ft_sl_get_rig());

  info.skin = skin;
  info.asset = ft_clip_get_info(own)->asset;

  FtClip *clip = ft_clip_new_stored(&info, NULL);
  g_autoptr(FtStage) stage = ft_stage_new(clip, &(FtAvatar){&ft_sl_body, 1, .skin = skin});

  if (!stage->stands_on_skin)
    ft_warn(warnings, "no-feet", "%s: %s", path,
            _("this body has no feet, so the usual soles are measured; add the file of its feet or "
              "shoes"));
  return clip;
}

FtClip *
ft_character_load(const char *const *paths, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(FtAsset) asset = load_part(paths[0], warnings, cancellable, error);
  g_autoptr(FtWarnings) own = ft_warnings_new();

  if (asset == NULL)
    return NULL;
  for (const char *const *path = paths + 1; *path != NULL; path++) {
    g_autoptr(FtAsset) part = load_part(*path, warnings, cancellable, error);

    if (part == NULL || !add_part(asset->model, part->model, *path, paths[0], error))
      return NULL;
  }

  g_autoptr(FtClip) clip = ft_asset_new_clip(asset, FT_REST_POSE, own, cancellable, error);

  if (clip == NULL) {
    g_prefix_error(error, "%s: ", paths[0]);
    return NULL;
  }
  ft_warnings_extend(asset->remarks, warnings, NULL);
  ft_warnings_extend(asset->remarks, own, paths[0]);
  return asset->model->fits_second_life ? put_on_second_life(clip, paths[0], asset->remarks)
                                        : g_steal_pointer(&clip);
}

gboolean
ft_character_is_mesh_body(const FtClip *clip)
{
  const FtSkin *skin = clip != NULL ? ft_clip_get_info(clip)->skin : NULL;

  return skin != NULL && skin->model->fits_second_life;
}
