/* Following the source's file: reloading it when it changes, and noticing when it has gone. */
#include "ft-document-private.h"
#include "ft-step.h"

typedef struct {
  GFile *file;
  FtRecipe *recipe;
  FtClip *shown;
  FtStamp accepted;
  gboolean is_forced;
} Look;

typedef struct {
  FtDiskState state;
  FtSource *source; /* If there is a new one to show. */
  char *problem;
  gboolean is_changing; /* It changed under the reading, so the rest means nothing. */
} Finding;

static void
look_free(gpointer data)
{
  Look *look = data;

  g_object_unref(look->file);
  ft_recipe_unref(look->recipe);
  ft_clip_unref(look->shown);
  g_free(look);
}

static void
finding_free(gpointer data)
{
  Finding *finding = data;

  g_clear_pointer(&finding->source, ft_source_free);
  g_free(finding->problem);
  g_free(finding);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Finding, finding_free)

static gboolean
evaluate(FtSource *source, FtRecipe *recipe, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtRecipe) fitted = ft_recipe_fit_trim(recipe, source->clip);

  return ft_source_evaluate(source, fitted, cancellable, error);
}

static void
read_again(const Look *look, Finding *finding, GCancellable *cancellable)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(FtSource) source = ft_source_load(look->file, cancellable, &error);

  if (source != NULL && !look->is_forced && ft_clip_is_incomplete(source->clip, look->shown))
    finding->state = FT_DISK_INCOMPLETE;
  else if (source != NULL && evaluate(source, look->recipe, cancellable, &error))
    finding->source = g_steal_pointer(&source);
  if (error != NULL) {
    finding->state = FT_DISK_UNREADABLE;
    finding->problem = g_strdup(error->message);
  }
}

static gpointer
look_at_disk(gpointer input, GCancellable *cancellable, GError **error)
{
  const Look *look = input;
  Finding *finding = g_new0(Finding, 1);
  FtStamp stamp = ft_file_get_stamp(look->file);

  if (stamp.size < 0)
    finding->state = FT_DISK_MISSING;
  else if (look->is_forced || !ft_stamp_equal(stamp, look->accepted))
    read_again(look, finding, cancellable);
  finding->is_changing = !ft_stamp_equal(stamp, ft_file_get_stamp(look->file));
  return finding;
}

static void
set_disk_state(FtDocument *self, FtDiskState state, const char *problem)
{
  if (state == self->disk_state && g_strcmp0(problem, self->disk_problem) == 0)
    return;
  self->disk_state = state;
  self->is_only_copy = state == FT_DISK_MISSING;
  g_free(self->disk_problem);
  self->disk_problem = g_strdup(problem);
  g_signal_emit_by_name(self, "disk-changed");
}

static void
take_source(FtDocument *self, const FtSource *source)
{
  const FtRecipe *evaluated = source->evaluation->result->recipe;

  ft_document_set_source(self, source);
  self->step_is_open = FALSE;
  self->saved_is_outdated = self->saved_file != NULL && !g_file_equal(self->saved_file, self->file);
  g_clear_pointer(&self->exported_recipe, ft_recipe_unref);
  if (self->as_uploaded || !ft_recipe_equal(evaluated, ft_document_get_project(self)->recipe) ||
      ft_recipe_files_differ(evaluated, ft_document_get_project(self)->recipe))
    ft_document_evaluate(self);
  g_signal_emit_by_name(self, "reloaded");
  g_signal_emit_by_name(self, "evaluated");
  g_signal_emit_by_name(self, "judged");
}

static void
take_finding(gpointer owner, gpointer output, const GError *error)
{
  FtDocument *self = owner;
  g_autoptr(Finding) finding = output;

  if (finding->is_changing) {
    ft_watch_poke(&self->watch);
    return;
  }
  if (finding->source == NULL && finding->state == FT_DISK_IN_STEP &&
      self->disk_state == FT_DISK_IN_STEP)
    return;
  if (finding->source != NULL)
    take_source(self, finding->source);
  else
    set_disk_state(self, finding->state, finding->problem);
  g_signal_emit_by_name(self, "edited");
}

/* A save may be what is changing the file, and asks for another look when it ends. */
static void
start_looking(FtDocument *self, gboolean is_forced)
{
  if (!g_queue_is_empty(&self->saves))
    return;

  Look look = {g_object_ref(self->file), ft_recipe_ref(ft_document_get_project(self)->recipe),
               ft_clip_ref(self->evaluation->loaded), self->accepted, is_forced};

  ft_lane_submit(self->reloading, g_memdup2(&look, sizeof look));
}

static void
settled_cb(gpointer self)
{
  start_looking(self, FALSE);
}

void
ft_document_check_disk(FtDocument *self)
{
  ft_watch_poke(&self->watch);
  for (guint i = 0; i < self->named_files->len; i++)
    ft_named_file_check(self->named_files->pdata[i]);
}

void
ft_document_reload(FtDocument *self)
{
  gboolean is_for_others = FALSE;

  for (guint i = 0; i < self->named_files->len; i++) {
    FtNamedFile *file = self->named_files->pdata[i];

    if (file->is_used && file->state == FT_DISK_INCOMPLETE) {
      ft_named_file_reload(file);
      is_for_others = TRUE;
    }
  }
  if (self->file == NULL || (is_for_others && self->disk_state != FT_DISK_INCOMPLETE))
    return;
  g_clear_handle_id(&self->watch.settling, g_source_remove);
  start_looking(self, TRUE);
}

void
ft_document_stop_watching(FtDocument *self)
{
  ft_lane_cancel(self->reloading);
  ft_watch_stop(&self->watch);
}

void
ft_document_watch(FtDocument *self, FtStamp accepted)
{
  ft_document_stop_watching(self);
  self->accepted = accepted;
  set_disk_state(self, FT_DISK_IN_STEP, NULL);
  ft_watch_start(&self->watch, self->file, settled_cb, self);
}

FtDiskState
ft_document_get_disk_state(FtDocument *self)
{
  return self->disk_state;
}

const char *
ft_document_get_disk_problem(FtDocument *self)
{
  return self->disk_problem;
}

void
ft_document_init_watch(FtDocument *self)
{
  static const FtLaneWork work = {look_at_disk, take_finding, look_free, finding_free};

  self->reloading = ft_lane_new(&work, self);
  self->named_files = g_ptr_array_new_with_free_func((GDestroyNotify)ft_named_file_free);
}

void
ft_document_clear_watch(FtDocument *self)
{
  ft_document_stop_watching(self);
  ft_lane_free(self->reloading);
  g_ptr_array_unref(self->named_files);
  g_free(self->disk_problem);
}
