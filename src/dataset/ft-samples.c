#include "ft-samples.h"

#include "ft-error.h"
#include "ft-feet.h"

#include <glib/gi18n.h>

/* Retargeting takes any two legs for a person's, and a model would learn from the outcome. A rig
 * without legs may be a person's upper body, and a map is the user's word that it is meant. */
static gboolean
check_build(const FtResult *result, FtWarnings *warnings, GError **error)
{
  const FtRoles *own = ft_clip_get_info(result->source)->roles;
  const char *message = _("it is not built like a whole person, as the set’s skeleton is");

  if (own->is_human || !ft_clip_get_info(result->clip)->roles->is_human)
    return TRUE;
  if (ft_roles_have_legs(own) && ft_recipe_get(result->recipe, "map") == NULL &&
      ft_recipe_get(result->recipe, "match") == NULL) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY, message);
    return FALSE;
  }
  ft_warn(warnings, "other-build", "%s", message);
  return TRUE;
}

static gboolean
add_sample(FtSamples *self, const FtInput *input, const FtResult *result,
           const FtDatasetOptions *options, FtWarnings *warnings, GError **error)
{
  g_autoptr(FtClip) figure = ft_result_get_output(result);
  FtDatasetClip *clip =
      ft_dataset_clip_new(figure, options->keeps_reference,
                          ft_recipe_get(result->recipe, "up") != NULL, warnings, error);

  if (clip == NULL)
    return FALSE;
  self->items[self->n_items++] = (FtSample){clip, ft_audit_entry_make(clip, input->name)};
  return TRUE;
}

FtSamples *
ft_samples_new(const FtInput *input, const FtResult *result, const FtDatasetOptions *options,
               FtWarnings *warnings, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtSamples) self = g_new0(FtSamples, 1);

  if (!check_build(result, warnings, error) ||
      !add_sample(self, input, result, options, warnings, error))
    return NULL;
  self->skeleton = ft_node_tree_hash(self->items->clip->tree);
  if (!options->adds_mirrored)
    return g_steal_pointer(&self);

  g_autoptr(FtRecipe) recipe = ft_recipe_ref(result->recipe);
  g_autoptr(FtWarnings) repeats = ft_warnings_new();

  ft_recipe_set_flag(&recipe, "mirror", !ft_recipe_get_flag(recipe, "mirror"));

  g_autoptr(FtResult) image = ft_result_new(result->source, recipe, cancellable, error);

  if (image == NULL || !add_sample(self, input, image, options, repeats, error))
    return NULL;
  return g_steal_pointer(&self);
}

void
ft_samples_free(FtSamples *self)
{
  for (FtSample *sample = self->items; sample < self->items + self->n_items; sample++) {
    g_clear_pointer(&sample->clip, ft_dataset_clip_free);
    g_clear_pointer(&sample->features, ft_features_free);
  }
  g_free(self);
}

/* Takes `difference`, which is NULL if there is none. */
static gboolean
check_fit(char *difference, const FtExemplar *exemplar, GError **error)
{
  if (difference == NULL)
    return TRUE;
  g_set_error(
      error, FT_ERROR, FT_ERROR_FILE,
      _("the skeleton differs from that of %s: %s; retargeting gives all clips the same one"),
      exemplar->source, difference);
  g_free(difference);
  return FALSE;
}

gboolean
ft_samples_extract(FtSamples *self, const FtExemplar *exemplar, const FtDatasetOptions *options,
                   GCancellable *cancellable, GError **error)
{
  for (FtSample *sample = self->items; sample < self->items + self->n_items; sample++) {
    g_autoptr(FtDatasetClip) clip = g_steal_pointer(&sample->clip);

    if (!check_fit(ft_node_tree_compare_nodes(clip->tree, exemplar->clip->tree), exemplar, error) ||
        !ft_dataset_clip_harmonise(clip, options, &sample->entry.changes, error) ||
        (ft_representation_has_order(options->representation) &&
         !check_fit(ft_node_tree_compare_orders(clip->tree, exemplar->clip->tree), exemplar,
                    error)))
      return FALSE;
    if (options->harmonises && options->retargets)
      ft_dataset_clip_take_offsets(clip, exemplar->clip->tree, options->has_floor,
                                   &sample->entry.changes);
    sample->features =
        ft_features_new(clip, options, exemplar->feet, self->items->features, cancellable, error);
    if (sample->features == NULL)
      return FALSE;
    sample->entry.has_engine_contacts = sample->features->has_engine_contacts;
  }
  for (int i = 0; options->is_float32 && i < self->n_items; i++)
    ft_features_narrow(self->items[i].features);
  return TRUE;
}

gboolean
ft_exemplar_prepare(FtExemplar *self, const FtDatasetOptions *options, GError **error)
{
  FtChanges changes = {0};

  if (!ft_dataset_clip_harmonise(self->clip, options, &changes, error))
    return FALSE;
  if (options->has_contacts)
    self->feet = ft_feet_find(self->clip, options->foot_joints, error);
  return !options->has_contacts || self->feet != NULL;
}

void
ft_exemplar_clear(FtExemplar *self)
{
  g_clear_pointer(&self->clip, ft_dataset_clip_free);
  g_clear_pointer(&self->feet, g_array_unref);
}
