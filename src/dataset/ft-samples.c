#include "ft-samples.h"

#include "ft-clip-names.h"
#include "ft-error.h"
#include "ft-foot-flags.h"

#include <glib/gi18n.h>

#define MIRRORED_ENDING "_mirrored"

static gboolean
add_sample(FtSamples *self, const FtInput *input, const FtResult *result,
           const FtDatasetOptions *options, FtWarnings *warnings, GError **error)
{
  g_autoptr(FtClip) figure = ft_result_get_output(result);
  FtDatasetClip *clip =
      ft_dataset_clip_new(figure, options->drops_reference,
                          ft_recipe_get(result->recipe, "up") != NULL, warnings, error);

  if (clip == NULL)
    return FALSE;

  g_autofree char *stem = ft_input_get_clip_name(input);
  char *name = g_strconcat(stem, self->n_items > 0 ? MIRRORED_ENDING : "", NULL);

  self->items[self->n_items++] = (FtSample){clip, ft_audit_entry_make(clip, name, input->name)};
  return TRUE;
}

FtSamples *
ft_samples_new(const FtInput *input, const FtResult *result, const FtDatasetOptions *options,
               FtWarnings *warnings, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtSamples) self = g_new0(FtSamples, 1);

  if (!add_sample(self, input, result, options, warnings, error))
    return NULL;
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
    g_free(sample->entry.name);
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
        !ft_dataset_clip_harmonise(clip, options, exemplar->offsets, &sample->entry.changes,
                                   error) ||
        (ft_representation_has_order(options->representation) &&
         !check_fit(ft_node_tree_compare_orders(clip->tree, exemplar->clip->tree), exemplar,
                    error)))
      return FALSE;
    sample->features = ft_features_new(clip, options, exemplar->feet, cancellable, error);
    if (sample->features == NULL)
      return FALSE;
  }
  return TRUE;
}

gboolean
ft_exemplar_prepare(FtExemplar *self, const FtDatasetOptions *options, GError **error)
{
  const FtNodeTree *tree = self->clip->tree;
  FtChanges changes = {0};

  if (options->harmonises && options->retargets) {
    self->offsets = g_new(FtVec3, tree->n_nodes);
    for (int n = 0; n < tree->n_nodes; n++)
      self->offsets[n] = tree->nodes[n].offset;
  }
  if (!ft_dataset_clip_harmonise(self->clip, options, NULL, &changes, error))
    return FALSE;
  if (options->has_contacts)
    self->feet = ft_feet_find(self->clip, options->foot_joints, error);
  return !options->has_contacts || self->feet != NULL;
}

void
ft_exemplar_clear(FtExemplar *self)
{
  g_clear_pointer(&self->clip, ft_dataset_clip_free);
  g_clear_pointer(&self->offsets, g_free);
  g_clear_pointer(&self->feet, g_array_unref);
}
