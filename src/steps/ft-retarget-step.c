#include "ft-asset.h"
#include "ft-left-alone.h"
#include "ft-recipe-files.h"
#include "ft-retarget.h"
#include "ft-sl-joints.h"
#include "ft-step.h"

#include <glib/gi18n.h>
#include <string.h>

/* An attachment point that has joints below it is another rig's bone of the same name. */
static gboolean
is_known(const FtSkeleton *skeleton, int j)
{
  int joint = ft_sl_find_joint(skeleton->joints[j].name);
  gboolean is_leaf = j + 1 == skeleton->n_joints || skeleton->joints[j + 1].parent != j;

  return joint != FT_NO_JOINT && (joint < FT_SL_N_BONES || is_leaf);
}

/* The uploader drops a joint that it does not know, unless that joint moves. */
static gboolean
moves_unknown_joint(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  const FtSkeleton *skeleton = info->skeleton;
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(int));
  g_autofree double *first = ft_clip_new_row(clip);
  g_autofree double *row = ft_clip_new_row(clip);

  for (int j = 0, column = 0; j < skeleton->n_joints; j++) {
    for (int i = 0; i < skeleton->joints[j].n_channels; i++, column++) {
      if (!is_known(skeleton, j))
        g_array_append_val(columns, column);
    }
  }
  for (int frame = 0; frame < info->n_frames && columns->len > 0; frame++) {
    ft_clip_read_row(clip, frame, frame == 0 ? first : row);
    for (guint i = 0; i < columns->len && frame > 0; i++) {
      if (fabs(row[g_array_index(columns, int, i)] - first[g_array_index(columns, int, i)]) > 0.001)
        return TRUE;
    }
  }
  return FALSE;
}

static FtClip *
to_second_life(FtClip *clip, FtJointMap *map, const FtEdit *edit, GError **error)
{
  FtRetargetOptions options = {map, edit->source, &edit->notes->source_turn, .starts_on_spot = TRUE,
                               .body = edit->destination->body};
  g_autoptr(FtRoles) roles = ft_joint_map_apply(map, FT_MAP_SOURCE, clip, error);

  if (roles == NULL)
    return NULL;
  if (ft_sl_clip_matches(clip) && ft_clip_get_info(clip)->up == FT_UP_Y &&
      ft_roles_have_same_bones(roles, ft_clip_get_info(clip)->roles) && !moves_unknown_joint(clip))
    return ft_clip_ref(clip);

  g_autoptr(FtClip) target = ft_retarget_new_second_life(roles);

  /* Its bones are known, so a map made for another target serves too. */
  for (FtBone bone = 0; bone < FT_N_BONES; bone++)
    ft_joint_map_set(map, FT_MAP_TARGET, bone, NULL);
  return ft_retarget(clip, target, &options, edit->cancellable, error);
}

/* A mesh body and Second Life are one target, and no other two are. */
static gboolean
has_one_target(const FtRecipe *recipe, GError **error)
{
  gboolean agree = ft_recipe_get_mesh_body(recipe) != NULL && ft_recipe_get_target(recipe) == NULL;

  if (ft_recipe_get(recipe, "character") == NULL || ft_recipe_get(recipe, "retarget") == NULL ||
      agree)
    return TRUE;
  g_set_error_literal(
      error, FT_ERROR, FT_ERROR_VALUE,
      ft_recipe_get_loaded(recipe, "retarget") != NULL
          ? _("a character has its own skeleton, so it cannot be retargeted as well")
          : _("this character is no Second Life mesh body, so the clip cannot be "
              "both on it and for Second Life"));
  return FALSE;
}

FtClip *
ft_step_retarget(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtClip *character = ft_recipe_get_loaded(edit->recipe, "character");
  g_autoptr(FtJointMap) map = ft_recipe_new_joint_map(edit->recipe, error);
  FtRetargetOptions options = {map, edit->source, &edit->notes->source_turn,
                               .body = edit->destination->body, .joins_hands = character != NULL};

  if (map == NULL || !has_one_target(edit->recipe, error))
    return NULL;
  if (character != NULL)
    ft_warnings_extend(edit->warnings, ft_asset_of(character)->remarks, NULL);

  g_autoptr(FtClip) result = ft_recipe_targets_second_life(edit->recipe)
                                 ? to_second_life(clip, map, edit, error)
                                 : ft_retarget(clip, ft_recipe_get_target(edit->recipe), &options,
                                               edit->cancellable, error);

  if (result == NULL || result == clip)
    return g_steal_pointer(&result);
  ft_kinship_find(&edit->notes->kinship, clip, result, map, edit->notes->source_turn);
  if (edit->destination->is_upload && ft_sl_clip_matches(clip) &&
      ft_clip_get_info(clip)->has_reference)
    return ft_keep_left_alone(clip, result, map, edit->cancellable);
  return g_steal_pointer(&result);
}
