#include "ft-glb.h"

#include "ft-error.h"
#include "ft-glb-animation.h"
#include "ft-glb-parts.h"

#include <glib/gi18n.h>

/* Engines number a skin's bones in 16 bits. */
#define MAX_BONES G_MAXUINT16

gboolean
ft_glb_write(FtClip *clip, const FtExportOptions *given, GOutputStream *stream,
             GCancellable *cancellable, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  FtExportOptions options = given != NULL ? *given : (FtExportOptions){0};
  g_autoptr(FtArmature) armature = NULL;
  g_autoptr(FtGltf) gltf = NULL;
  g_autofree int *targets = NULL;

  if (info->skeleton->n_joints + info->skeleton->n_tips > MAX_BONES) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT,
                        _("the skeleton has too many End Sites for a GLB file"));
    return FALSE;
  }
  if (!ft_skin_has_surface(info->skin)) {
    g_autofree FtTransform *stance = ft_export_find_stance(clip, &options);

    armature = ft_armature_new_plain(clip, stance, 1);
    ft_glb_add_mannequin(gltf = ft_gltf_new(), armature, stance);
  } else if (info->skin->model->document == NULL) {
    armature = ft_armature_new_for_model(clip, 1);
    ft_glb_add_model(gltf = ft_gltf_new(), armature, options.warnings);
  } else {
    armature = ft_armature_new_for_document(clip);
    targets = g_new0(int, armature->n_nodes);
    gltf = ft_glb_copy_document(armature, targets, error);
  }
  return gltf != NULL &&
         ft_glb_add_animations(gltf, armature, targets, &options, cancellable, error) &&
         ft_gltf_write(gltf, stream, cancellable, error);
}
