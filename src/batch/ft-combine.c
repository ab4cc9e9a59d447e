#include "ft-combine.h"

#include "ft-asset.h"
#include "ft-error.h"
#include "ft-names.h"
#include "ft-recipe-files.h"

#include <glib/gi18n.h>

typedef struct {
  FtPreset *preset;
  const FtFormat *format;
  FtRecipe *aim; /* The first input as a target for the others; NULL until that is read. */
  FtWarnings *warnings;
  GCancellable *cancellable;

  FtClip *first; /* It is evaluated last, as it is written. */
  FtRecipe *first_recipe;
  GPtrArray *names;
  GPtrArray *others; /* Clips as the writer gets them. */
} Combining;

static void
clear_combining(Combining *self)
{
  ft_preset_free(self->preset);
  g_clear_pointer(&self->aim, ft_recipe_unref);
  g_clear_pointer(&self->first, ft_clip_unref);
  g_clear_pointer(&self->first_recipe, ft_recipe_unref);
  g_ptr_array_unref(self->names);
  g_ptr_array_unref(self->others);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Combining, clear_combining)

static gboolean
add_take(Combining *self, const FtInput *input, FtClip *source, FtRecipe *recipe, GError **error)
{
  if (self->first == NULL) {
    self->first = ft_clip_ref(source);
    self->first_recipe = ft_recipe_ref(recipe);
    return TRUE;
  }

  g_autoptr(FtResult) result = ft_output_write(&(FtOutput){.source_name = input->name}, source,
                                               recipe, self->warnings, self->cancellable, error);

  if (result != NULL)
    g_ptr_array_add(self->others, ft_result_get_output(result));
  return result != NULL;
}

static FtRecipe *
get_recipe(const Combining *self, const FtInput *input, const FtClip *source)
{
  FtRecipe *recipe = ft_preset_lay_over(self->preset, 0, input->recipe);

  ft_input_choose_take(input, &recipe);
  ft_recipe_set_format(&recipe, self->format);
  /* A project's cuts have one skeleton already. */
  if (self->aim != NULL && (input->clip == NULL || source != self->first) &&
      ft_recipe_get(recipe, "retarget") == NULL && ft_recipe_get(recipe, "character") == NULL)
    ft_recipe_copy_setting(&recipe, self->aim, "retarget");
  return recipe;
}

static gboolean
add_input(Combining *self, const FtInput *input, GError **error)
{
  g_autoptr(FtClip) source = ft_input_load(input, self->warnings, self->cancellable, error);

  if (source == NULL)
    return FALSE;

  g_autoptr(FtRecipe) recipe = get_recipe(self, input, source);
  const FtAsset *asset = ft_asset_of(source);
  gboolean gives_several = asset != NULL && asset->takes->len > 1 && input->recipe == NULL &&
                           ft_recipe_get(recipe, "take") == NULL;

  for (int take = 0; take < (gives_several ? (int)asset->takes->len : 1); take++) {
    const char *own = gives_several        ? ft_asset_get_take(asset, take)->name
                      : input->cut != NULL ? input->cut
                                           : "";
    g_autofree char *choice = gives_several ? ft_asset_spell_take(asset, take) : NULL;

    if (gives_several)
      ft_recipe_set_string(&recipe, "take", choice);
    g_ptr_array_add(self->names, *own != '\0' ? g_strdup(own) : ft_name_after_file(input->name));
    if (!add_take(self, input, source, recipe, error))
      return FALSE;
  }
  return TRUE;
}

/* Has the later inputs retargeted to the first, as its recipe reads that. */
static gboolean
aim_at_first(Combining *self, const char *name, GError **error)
{
  static const char *const reading[] = {"take", "reference", "unit",          "source-fps",
                                        "up",   "hips",      "root-position", NULL};
  g_autoptr(FtRecipe) plain = ft_recipe_select(self->first_recipe, reading);
  g_autoptr(FtResult) read = ft_result_new(self->first, plain, self->cancellable, error);

  if (read == NULL) {
    g_prefix_error(error, "%s: ", name);
    return FALSE;
  }
  self->aim = ft_recipe_new();
  ft_recipe_set_string(&self->aim, "retarget", name);
  ft_recipe_set_loaded(&self->aim, "retarget", ft_clip_ref(read->source),
                       (GDestroyNotify)ft_clip_unref);
  return TRUE;
}

static gboolean
write_all(Combining *self, const FtInput *first, FtOutput output, GError **error)
{
  g_autofree FtNamedClip *others = g_new(FtNamedClip, self->others->len + 1);

  ft_names_make_unique((char **)self->names->pdata);
  for (guint i = 0; i < self->others->len; i++)
    others[i] = (FtNamedClip){self->others->pdata[i], self->names->pdata[i + 1]};
  output.source_name = first->name;
  output.title = self->names->pdata[0];
  output.others = others;
  output.n_others = (int)self->others->len;

  g_autoptr(FtResult) result = ft_output_write(&output, self->first, self->first_recipe,
                                               self->warnings, self->cancellable, error);

  return result != NULL;
}

gboolean
ft_combine(const GPtrArray *inputs, const FtPreset *preset, const FtFormat *format,
           FtOutput *output, FtWarnings *warnings, GCancellable *cancellable, GError **error)
{
  g_auto(Combining) self = {ft_preset_copy(preset),
                            format,
                            NULL,
                            warnings,
                            cancellable,
                            .names = g_ptr_array_new_null_terminated(0, g_free, TRUE),
                            .others =
                                g_ptr_array_new_with_free_func((GDestroyNotify)ft_clip_unref)};

  g_return_val_if_fail(inputs->len > 0, FALSE);
  if (format == NULL || !format->holds_several) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_VALUE,
                        _("only a .glb or a .fbx can hold several animations"));
    return FALSE;
  }
  if (!ft_recipe_load_files(&self.preset->recipe, cancellable, error))
    return FALSE;
  for (guint i = 0; i < inputs->len; i++) {
    const FtInput *input = inputs->pdata[i];

    if (!add_input(&self, input, error) || (i == 0 && !aim_at_first(&self, input->name, error)))
      return FALSE;
  }
  return write_all(&self, inputs->pdata[0], *output, error);
}
