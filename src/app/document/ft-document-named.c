/* The files that the history's recipes name. All are watched, so that an undo never brings back a
 * stale copy, and every recipe holds the same version of each. */
#include "ft-document-private.h"

static FtNamedFile *
find_file(FtDocument *self, const FtFileSetting *setting, const FtRecipe *recipe)
{
  for (guint i = 0; i < self->named_files->len; i++) {
    FtNamedFile *file = self->named_files->pdata[i];

    if (file->setting == setting && ft_named_file_is_in(file, recipe))
      return file;
  }
  return NULL;
}

static gboolean
is_in_history(FtDocument *self, const FtNamedFile *file)
{
  for (guint i = self->history->len; i-- > 0;) {
    if (ft_named_file_is_in(file, ft_document_get_step(self, i)->project->recipe))
      return TRUE;
  }
  return FALSE;
}

static void
supply_step(FtDocument *self, const FtNamedFile *file, guint step)
{
  FtProject **project = &ft_document_get_step(self, step)->project;
  g_autoptr(FtRecipe) recipe = ft_recipe_ref((*project)->recipe);

  ft_named_file_supply(file, &recipe);
  if (recipe != (*project)->recipe)
    ft_project_set_recipe(project, recipe);
}

static void
supply_written(const FtNamedFile *file, const FtRecipe *before, FtRecipe **written)
{
  if (*written != NULL && ft_named_file_is_in(file, *written) &&
      ft_recipe_get_loaded(*written, file->setting->name) == NULL)
    ft_recipe_copy_loaded(written, before, file->setting->name);
}

static void
file_changed_cb(gpointer owner, FtNamedFile *file, const FtRecipe *before)
{
  FtDocument *self = owner;
  const char *setting = file->setting->name;

  for (guint i = 0; i < self->history->len; i++)
    supply_step(self, file, i);
  /* A save that came before the first reading read the file for itself. */
  if (before != NULL) {
    g_autoptr(FtRecipe) saved = ft_recipe_ref(self->saved_project->recipe);

    supply_written(file, before, &saved);
    supply_written(file, before, &self->exported_recipe);
    ft_project_set_recipe(&self->saved_project, saved);
  }
  if (!file->is_used)
    return;
  g_signal_emit_by_name(self, "disk-changed");
  if (before == NULL)
    return;
  ft_document_evaluate(self);
  if (ft_recipe_get_loaded(before, setting) != NULL)
    g_signal_emit_by_name(self, "file-reloaded", file->name);
  g_signal_emit_by_name(self, "edited");
}

void
ft_document_follow_named_files(FtDocument *self, const FtRecipe *loaded)
{
  gboolean has_news = FALSE;

  for (const FtFileSetting *setting = ft_file_settings; setting->name != NULL; setting++) {
    const FtRecipe *recipe = ft_document_get_project(self)->recipe;
    g_auto(GStrv) paths = ft_recipe_list_paths(recipe, setting);

    if (paths != NULL && find_file(self, setting, recipe) == NULL)
      g_ptr_array_add(self->named_files, ft_named_file_new(setting, recipe, file_changed_cb, self));
  }
  for (guint i = self->named_files->len; i-- > 0;) {
    FtNamedFile *file = self->named_files->pdata[i];
    gboolean was_used = file->is_used;

    file->is_used = ft_named_file_is_in(file, ft_document_get_project(self)->recipe);
    has_news |= file->is_used != was_used && file->state != FT_DISK_IN_STEP;
    ft_named_file_adopt(file, ft_document_get_project(self)->recipe);
    if (loaded != NULL)
      ft_named_file_adopt(file, loaded);
    supply_step(self, file, self->present);
    if (!file->is_used && !is_in_history(self, file))
      g_ptr_array_remove_index(self->named_files, i);
  }
  if (has_news)
    g_signal_emit_by_name(self, "disk-changed");
}

void
ft_document_forget_named_files(FtDocument *self)
{
  gboolean has_news = FALSE;

  for (guint i = 0; i < self->named_files->len; i++)
    has_news |= ((FtNamedFile *)self->named_files->pdata[i])->state != FT_DISK_IN_STEP;
  g_ptr_array_set_size(self->named_files, 0);
  if (has_news)
    g_signal_emit_by_name(self, "disk-changed");
}

GPtrArray *
ft_document_list_named_files(FtDocument *self)
{
  GPtrArray *files = g_ptr_array_new();

  for (guint i = 0; i < self->named_files->len; i++) {
    FtNamedFile *file = self->named_files->pdata[i];

    if (file->is_used)
      g_ptr_array_add(files, file);
  }
  return files;
}
