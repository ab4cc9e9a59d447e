#include "ft-source.h"

#include "ft-path-text.h"
#include "ft-readers.h"
#include "ft-record.h"

char *
ft_file_get_display_name(GFile *file)
{
  g_autofree char *base_name = g_file_get_basename(file);

  return ft_path_to_text(base_name);
}

FtSource *
ft_source_load(GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtSource) self = g_new0(FtSource, 1);
  g_autofree char *name = ft_file_get_display_name(file);

  self->file = g_object_ref(file);
  self->stamp = ft_file_get_stamp(file);
  self->repairs = ft_warnings_new();

  g_autoptr(FtClip) clip = ft_clip_load(file, name, self->repairs, cancellable, error);

  if (clip == NULL)
    return NULL;
  self->clip = ft_record_recall(file, clip);
  return g_steal_pointer(&self);
}

void
ft_source_apply_record(FtSource *self, GKeyFile *record)
{
  g_autoptr(FtClip) guessed = self->clip;

  self->clip = ft_record_apply(record, guessed);
}

gboolean
ft_source_evaluate(FtSource *self, FtRecipe *recipe, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = ft_file_get_display_name(self->file);
  g_autoptr(FtRecipe) empty = ft_recipe_new();

  if (!ft_recipe_is_empty(recipe))
    self->evaluation =
        ft_evaluation_new(NULL, self->clip, recipe, FT_PACE_EXACT, cancellable, NULL);
  if (self->evaluation == NULL)
    self->evaluation =
        ft_evaluation_new(NULL, self->clip, empty, FT_PACE_EXACT, cancellable, error);
  g_prefix_error(error, "%s: ", name);
  return self->evaluation != NULL;
}

void
ft_source_free(FtSource *self)
{
  g_object_unref(self->file);
  ft_warnings_unref(self->repairs);
  g_clear_pointer(&self->clip, ft_clip_unref);
  g_clear_pointer(&self->evaluation, ft_evaluation_unref);
  g_free(self);
}
