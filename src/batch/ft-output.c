#include "ft-output.h"

#include "ft-asset.h"
#include "ft-atomic-file.h"
#include "ft-couple-files.h"
#include "ft-fix.h"
#include "ft-inputs.h"
#include "ft-named-size.h"
#include "ft-preflight.h"
#include "ft-recipe-files.h"
#include "ft-sl-skeleton.h"
#include "ft-step.h"

#include <glib/gi18n.h>

static void
warn_of_lost_settings(const FtResult *result, FtWarnings *warnings)
{
  const FtFormat *format = result->destination.format;
  /* A source's own are missed only in a file that will be uploaded. */
  g_autofree char *settings =
      ft_sl_settings_list(result->recipe, format->can_upload ? result->source : NULL);

  if (settings != NULL && !format->holds_upload_settings)
    ft_warn(warnings, "settings-lost",
            _("only a .anim holds upload settings, so these are not saved: %s"), settings);
}

/* An FBX that went in with a skin is expected to come out with it. */
static void
warn_of_lost_skin(const FtResult *result, FtWarnings *warnings)
{
  const FtAsset *asset = ft_asset_of(result->source);
  const FtSkin *skin = ft_clip_get_info(result->clip)->skin;

  if (asset != NULL && ft_skin_has_surface(skin) && skin->model == asset->model &&
      result->destination.format == ft_format_find("fbx"))
    ft_warn(warnings, "skin-left-out",
            _("an FBX from Footing holds the skeleton and its motion; a GLB keeps the mesh too"));
}

/* Measuring takes longer than writing, so it is for those who asked for the floor. */
static void
warn_if_not_grounded(FtResult *result, FtWarnings *warnings, GCancellable *cancellable)
{
  g_autoptr(FtVerdict) verdict =
      ft_recipe_get_flag(result->recipe, "ground") ? ft_verdict_new(result, -1, cancellable) : NULL;

  if (verdict != NULL && ft_verdict_has_fault(verdict) && !verdict->is_slight &&
      verdict->from_offset == 0)
    ft_warn(warnings, ft_floor_kind_get_name(verdict->kind),
            verdict->has_seat ? _("it could not be kept on the seat. %s")
                              : _("it could not be kept on the floor. %s"),
            verdict->headline);
}

/* A BVH states neither of these, and an edit can cut away the frames that showed them. Whoever had
 * to set one for the source knows to do so again. */
static void
warn_if_misread_later(const FtResult *result, FtWarnings *warnings)
{
  const FtFormat *format = result->destination.format;
  const FtClipInfo *meant = ft_clip_get_info(result->clip);

  if (format->carries_body || format->body != NULL || meant->n_frames == 0 ||
      ft_recipe_get_effect(result->recipe) == FT_ONLY_DESCRIBES)
    return;

  g_autoptr(FtClip) reopened = ft_clip_detect(result->clip, &(FtStated){meant->metres_per_unit},
                                              ft_sl_names_match(meant->skeleton));
  const FtClipInfo *found = ft_clip_get_info(reopened);

  if (found->up != meant->up && ft_recipe_get(result->recipe, "up") == NULL)
    ft_warn(warnings, "up-unclear",
            _("its frames do not show which way is up; on opening it, set the up axis to %s"),
            ft_up_names[meant->up]);
  if (found->has_reference != meant->has_reference &&
      ft_recipe_get(result->recipe, "reference") == NULL)
    ft_warn(warnings, "reference-unclear", "%s",
            meant->has_reference
                ? _("its reference frame looks like motion; on opening it, set frame 0 to be a "
                    "reference")
                : _("its frame 0 looks like a reference pose; on opening it, set it to have none"));
}

static void
warn_if_misnamed(const FtResult *result, GFile *file, FtWarnings *warnings)
{
  g_autofree char *name = g_file_get_basename(file);
  double size = ft_recipe_get_saved_size(result->recipe, ft_clip_get_info(result->clip)->made_for);

  if (!result->destination.format->carries_body && ft_name_belies_size(name, size))
    ft_warn(warnings, "misnamed", _("its name says size %.3g, but it is made for size %.3g"),
            ft_name_get_size(name), size);
}

void
ft_output_judge(FtResult *result, FtWarnings *warnings, GCancellable *cancellable)
{
  warn_of_lost_settings(result, warnings);
  warn_of_lost_skin(result, warnings);
  warn_if_misread_later(result, warnings);
  warn_if_not_grounded(result, warnings, cancellable);
  /* A plain copy of a BVH may have Second Life's names and never be meant for it. */
  if (ft_preflight_applies(result) && (ft_recipe_get_effect(result->recipe) != FT_ONLY_DESCRIBES ||
                                       result->destination.format->body != NULL))
    ft_preflight_warn(result, warnings, cancellable);
}

/* Such a file has meshes, other takes, cameras and more, of which we write only a part. */
static gboolean
spares_source(const FtResult *result, GFile *file, GError **error)
{
  const FtAsset *asset = ft_asset_of(result->source);

  if (asset == NULL || asset->file == NULL || file == NULL || !ft_files_are_one(asset->file, file))
    return TRUE;
  g_set_error_literal(error, FT_ERROR, FT_ERROR_FILE,
                      _("it is the source, and may hold more than Footing writes; choose another "
                        "name"));
  return FALSE;
}

/* A lone take's name is seldom more than "Take 001", so then the file's is better. */
static const char *
name_take(const FtClip *source)
{
  const FtAsset *asset = ft_asset_of(source);
  const char *name = asset != NULL && asset->takes->len > 1
                         ? ft_asset_get_take(asset, ft_clip_get_info(source)->take)->name
                         : "";

  return *name != '\0' ? name : NULL;
}

static void
warn_of_other_takes(const FtResult *result, FtWarnings *warnings)
{
  const FtAsset *asset = ft_asset_of(result->source);

  if (asset == NULL || asset->takes->len < 2 || ft_recipe_get(result->recipe, "take") != NULL)
    return;

  g_autofree char *take = ft_asset_spell_take(asset, ft_clip_get_info(result->source)->take);

  ft_warn(warnings, "takes-left-out", _("of the file’s takes, only “%s” was written"), take);
}

gboolean
ft_output_write_result(const FtOutput *self, FtResult *result, FtWarnings *warnings,
                       GCancellable *cancellable, GError **error)
{
  const FtFormat *format = result->destination.format;
  g_autoptr(FtClip) clip = ft_result_get_output(result);
  g_autofree FtTransform *stance = format->carries_body ? ft_result_find_stance(result) : NULL;
  const char *take = self->title == NULL ? name_take(result->source) : NULL;
  FtExportOptions options = {self->view,
                             take != NULL ? take : self->title,
                             warnings,
                             stance,
                             .height_matters = ft_recipe_asks_for_ground(result->recipe) ||
                                               ft_recipe_get(result->recipe, "offset") != NULL,
                             .others = self->others,
                             .n_others = self->n_others};

  if (!spares_source(result, self->file, error))
    return FALSE;
  warn_of_other_takes(result, warnings);
  if (self->file != NULL)
    return ft_clip_save(clip, format, &options, self->file, cancellable, error);
  return format->write(clip, &options, self->stream, cancellable, error);
}

static gboolean
write_all(const FtOutput *self, FtResult *result, gboolean fixes, FtWarnings *warnings,
          GCancellable *cancellable, GError **error)
{
  g_autoptr(FtWarnings) found = ft_warnings_new();
  g_autoptr(FtWarnings) partners = ft_warnings_new();
  g_autoptr(FtCoupleFiles) couple = NULL;
  gboolean has_partner = ft_recipe_get(result->recipe, "partner") != NULL;

  if (has_partner && (self->file == NULL || self->claims == NULL)) {
    ft_warn(found, "partner-left-out", _("a partner needs a file of its own, and so is left out"));
  } else if (has_partner) {
    couple = ft_couple_files_new(self, result, fixes, partners, cancellable, error);
    if (couple == NULL)
      return FALSE;
  }
  if (!ft_output_write_result(self, result, found, cancellable, error)) {
    ft_file_error_reword(error, self->name);
    return FALSE;
  }
  if (couple != NULL && !ft_couple_files_commit(couple, error))
    return FALSE;
  if (self->file != NULL)
    warn_if_misnamed(result, self->file, found);
  ft_output_judge(result, found, cancellable);
  ft_warnings_extend(warnings, found, self->source_name != NULL ? self->name : NULL);
  ft_warnings_extend(warnings, partners, NULL);
  return TRUE;
}

FtResult *
ft_output_write(FtOutput *self, FtClip *source, FtRecipe *recipe, FtWarnings *warnings,
                GCancellable *cancellable, GError **error)
{
  g_autoptr(FtRecipe) loaded = ft_recipe_ref(recipe);
  g_autoptr(FtWarnings) fixes = ft_warnings_new();
  g_autoptr(FtResult) result = ft_recipe_load_files(&loaded, cancellable, error)
                                   ? ft_result_new_fixed(source, loaded, fixes, cancellable, error)
                                   : NULL;

  if (result == NULL) {
    g_prefix_error(error, "%s: ", self->source_name != NULL ? self->source_name : self->name);
    return NULL;
  }
  ft_warnings_extend(warnings, result->warnings, self->source_name);
  ft_warnings_extend(warnings, fixes, self->source_name);
  if (self->approve != NULL && !self->approve(self, result, cancellable, error))
    return NULL;
  if ((self->file != NULL || self->stream != NULL) &&
      !write_all(self, result, ft_recipe_get_flag(recipe, "fix"), warnings, cancellable, error))
    return NULL;
  return g_steal_pointer(&result);
}
