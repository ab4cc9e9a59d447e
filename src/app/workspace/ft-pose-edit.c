#include "ft-pose-edit.h"

#include "ft-clean-up.h"
#include "ft-document-cuts.h"

#include <glib/gi18n.h>

static const FtResult *
get_result(FtWorkspace *self)
{
  return ft_document_get_evaluation(self->document)->result;
}

/* With a cut shown, a change must not reach the others unseen. */
static FtRun
get_whole(FtWorkspace *self)
{
  const FtProject *project = ft_document_get_project(self->document);

  return project->current != FT_WHOLE_TAKE ? ft_document_get_shown(self->document) : FT_WHOLE_CLIP;
}

FtPosing
ft_workspace_get_posing(FtWorkspace *self, const char *setting)
{
  const FtClip *clip = get_result(self)->unturned;
  int now = (int)round(ft_playback_get_source_frame(self->playback));
  FtPosing posing = {setting, ft_selection_get_joint(self->selection), get_whole(self),
                     ft_selection_get_scope(self->selection) == FT_SCOPE_KEY};
  FtItem item = ft_selection_get_item(self->selection);

  /* At a lower frame rate, the playhead only comes near a key. */
  if (item.kind == FT_ITEM_KEY &&
      abs(item.frames.first - now) <= fabs(ft_clip_get_info(clip)->source_step) / 2)
    now = item.frames.first;
  if (posing.is_key)
    posing.frames = (FtRun){now, now};
  ft_selection_get_range(self->selection, &posing.frames);
  /* A finger or toe moves with its hand or foot. */
  if (posing.joint != FT_NO_JOINT && g_str_equal(setting, "move"))
    posing.joint = ft_move_can_apply(clip, posing.joint, NULL)
                       ? ft_move_find_target(clip, posing.joint)
                       : FT_NO_JOINT;
  return posing;
}

FtVec3
ft_workspace_get_pose(FtWorkspace *self, FtPosing posing)
{
  return ft_posing_get(posing, get_result(self), ft_document_get_recipe(self->document));
}

void
ft_workspace_begin_posing(FtWorkspace *self)
{
  FtRun range = FT_WHOLE_CLIP;

  if (ft_selection_get_scope(self->selection) != FT_SCOPE_CLIP)
    ft_playback_set_playing(self->playback, FALSE);

  double now = round(ft_playback_get_source_frame(self->playback));

  if (ft_selection_get_range(self->selection, &range) && (now < range.first || now > range.last))
    ft_playback_seek_source(self->playback, CLAMP(now, range.first, range.last));
}

static void
set_pose(FtWorkspace *self, FtPosing posing, FtVec3 amount, FtRecipe **recipe)
{
  const FtResult *result = get_result(self);
  int last = MAX(ft_clip_get_info(result->unturned)->n_frames - 1, 0);
  double frame =
      ft_clip_frame_from_source(result->unturned, ft_playback_get_source_frame(self->playback));

  ft_posing_set(posing, result, recipe, amount);
  if (ft_selection_get_both_sides(self->selection))
    ft_posing_set_twin(posing, result, recipe, amount, (int)CLAMP(round(frame), 0, last));
}

/* Picks what was made, so that it can be moved or removed at once. */
static void
finish(FtWorkspace *self, FtPosing posing, const char *format, FtRecipe *recipe, gboolean continues)
{
  g_autoptr(GString) name = g_string_new(format);

  g_string_replace(
      name, "%s",
      ft_clip_get_info(get_result(self)->unturned)->skeleton->joints[posing.joint].label, 1);
  ft_document_edit_as(self->document, name->str, recipe, continues);
  if (ft_selection_get_scope(self->selection) != FT_SCOPE_CLIP)
    ft_selection_set_item(
        self->selection, (FtItem){posing.is_key ? FT_ITEM_KEY : FT_ITEM_CORRECTION, posing.frames});
}

void
ft_workspace_pose(FtWorkspace *self, FtPosing posing, FtVec3 amount, gboolean continues)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self->document));

  set_pose(self, posing, amount, &recipe);
  finish(self, posing, g_str_equal(posing.setting, "move") ? _("Move %s") : _("Rotate %s"), recipe,
         continues);
}

void
ft_workspace_add_key(FtWorkspace *self)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self->document));

  ft_selection_set_keying(self->selection, TRUE);
  ft_workspace_begin_posing(self);
  for (const char *const *setting = ft_correction_settings; *setting != NULL; setting++) {
    FtPosing posing = ft_workspace_get_posing(self, *setting);

    if (posing.joint != FT_NO_JOINT)
      set_pose(self, posing, ft_workspace_get_pose(self, posing), &recipe);
  }
  finish(self, ft_workspace_get_posing(self, "rotate"), _("Key %s"), recipe, FALSE);
}
