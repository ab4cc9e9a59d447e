#include "ft-document-private.h"
#include "ft-project-file.h"

G_DEFINE_FINAL_TYPE(FtDocument, ft_document, G_TYPE_OBJECT)

void
ft_document_set_source(FtDocument *self, const FtSource *source)
{
  g_set_object(&self->file, source->file);
  g_free(self->name);
  self->name = ft_file_get_display_name(source->file);
  g_clear_pointer(&self->warnings, ft_warnings_unref);
  self->warnings = ft_warnings_ref(source->repairs);
  self->stamp = source->stamp;
  ft_document_set_evaluation(self, source->evaluation);
  ft_document_watch(self, source->stamp);
}

static void
start_history(FtDocument *self, FtProject *project)
{
  FtHistoryStep first = {ft_project_ref(project)};

  g_array_set_size(self->history, 0);
  g_array_append_val(self->history, first);
  self->present = 0;
  self->step_is_open = FALSE;
}

void
ft_document_replace(FtDocument *self, const FtSource *source, FtProject *project,
                    FtRecipe *unedited_recipe)
{
  self->is_on_partner = FALSE;
  ft_recipe_unref(self->unedited_recipe);
  self->unedited_recipe = ft_recipe_ref(unedited_recipe);
  g_clear_pointer(&self->exported_recipe, ft_recipe_unref);
  start_history(self, project);
  ft_document_set_source(self, source);
  ft_document_forget_named_files(self);
  ft_document_follow_named_files(self, source->evaluation->result->recipe);
  g_signal_emit_by_name(self, "opened");
  ft_document_mark_saved(self, NULL, ft_document_get_project(self));
  g_signal_emit_by_name(self, "evaluated");
  g_signal_emit_by_name(self, "judged");
}

void
ft_document_mark_saved(FtDocument *self, GFile *file, FtProject *project)
{
  g_autoptr(FtProject) old = self->saved_project;

  g_set_object(&self->saved_file, file);
  if (file != NULL)
    self->saved_stamp = ft_file_get_stamp(file);
  self->saves_project = file != NULL && ft_file_is_project(file);
  self->saved_project = ft_project_ref(project);
  self->is_only_copy = self->saved_is_outdated = FALSE;
  g_signal_emit_by_name(self, "edited");
}

gboolean
ft_document_is_project(FtDocument *self)
{
  const FtProject *project = ft_document_get_project(self);

  return self->saves_project || project->n_cuts > 0 ||
         ft_recipe_get(project->recipe, "partner") != NULL;
}

gboolean
ft_document_has_other_source(FtDocument *self)
{
  return self->has_other_source;
}

gboolean
ft_document_saved_file_has_changed(FtDocument *self)
{
  FtStamp stamp = ft_file_get_stamp(self->saved_file);

  return g_queue_is_empty(&self->saves) && stamp.size >= 0 &&
         !ft_stamp_equal(stamp, self->saved_stamp);
}

FtRecipe *
ft_document_get_unedited_recipe(FtDocument *self)
{
  return self->unedited_recipe;
}

FtProject *
ft_document_get_project(FtDocument *self)
{
  return ft_document_get_step(self, self->present)->project;
}

GFile *
ft_document_get_file(FtDocument *self)
{
  return self->file;
}

GFile *
ft_document_get_saved_file(FtDocument *self)
{
  return self->saves_project == ft_document_is_project(self) ? self->saved_file : NULL;
}

FtStamp
ft_document_get_stamp(FtDocument *self)
{
  return self->stamp;
}

const char *
ft_document_get_name(FtDocument *self)
{
  return self->name;
}

const FtWarnings *
ft_document_get_warnings(FtDocument *self)
{
  return self->warnings;
}

const char *
ft_document_get_problem(FtDocument *self)
{
  return self->problem;
}

FtVerdict *
ft_document_get_verdict(FtDocument *self)
{
  return self->verdict;
}

const FtClearance *
ft_document_get_clearance(FtDocument *self)
{
  return self->clearance;
}

const FtClearance *
ft_document_get_source_clearance(FtDocument *self)
{
  return self->source_clearance;
}

FtDocument *
ft_document_new(void)
{
  return g_object_new(FT_TYPE_DOCUMENT, NULL);
}

void
ft_follow_document(FtDocument *document, GCallback refresh, gpointer self, ...)
{
  va_list signals;

  va_start(signals, self);
  for (const char *signal; (signal = va_arg(signals, const char *)) != NULL;)
    g_signal_connect_object(document, signal, refresh, self, G_CONNECT_SWAPPED);
  va_end(signals);
}

void
ft_document_close(FtDocument *self)
{
  ft_document_cancel_lanes(self);
  ft_document_stop_watching(self);
  g_ptr_array_set_size(self->named_files, 0);
  g_signal_emit_by_name(self, "closed");
  /* This disconnects everyone. */
  g_object_run_dispose(G_OBJECT(self));
}

static void
ft_document_finalize(GObject *object)
{
  FtDocument *self = FT_DOCUMENT(object);

  ft_document_clear_lanes(self);
  ft_document_clear_watch(self);
  ft_document_clear_couple(self);
  g_clear_pointer(&self->warnings, ft_warnings_unref);
  g_clear_object(&self->file);
  g_clear_object(&self->saved_file);
  g_free(self->name);
  ft_project_unref(self->saved_project);
  g_clear_pointer(&self->exported_recipe, ft_recipe_unref);
  ft_recipe_unref(self->unedited_recipe);
  g_array_unref(self->history);
  G_OBJECT_CLASS(ft_document_parent_class)->finalize(object);
}

static void
ft_document_class_init(FtDocumentClass *class)
{
  static const char *const names[] = {"opened",    "reloaded", "switched",     "edited",
                                      "evaluated", "judged",   "disk-changed", "closed"};

  G_OBJECT_CLASS(class)->finalize = ft_document_finalize;
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    g_signal_new(names[i], FT_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
  g_signal_new("file-reloaded", FT_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new("fixed", FT_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_STRING);
}

static void
clear_step(gpointer data)
{
  FtHistoryStep *step = data;

  ft_project_unref(step->project);
  g_free(step->name);
}

static void
ft_document_init(FtDocument *self)
{
  ft_document_init_lanes(self);
  ft_document_init_watch(self);
  self->unedited_recipe = ft_recipe_new();
  self->saved_project = ft_project_new(self->unedited_recipe);
  self->history = g_array_new(FALSE, FALSE, sizeof(FtHistoryStep));
  g_array_set_clear_func(self->history, clear_step);
  start_history(self, self->saved_project);
}
