#include "ft-loop-group.h"

#include "ft-binding.h"
#include "ft-clean-up.h"
#include "ft-document-cuts.h"
#include "ft-explain.h"
#include "ft-label.h"
#include "ft-lane.h"
#include "ft-slider-row.h"

#include <glib/gi18n.h>

struct _FtLoopGroup {
  AdwPreferencesGroup parent_instance;

  AdwActionRow *seam_row, *close_row;
  GtkButton *find;
  GtkSpinner *spinner;
  GtkSwitch *close;
  FtSliderRow *shortest, *longest;
  FtWorkspace *workspace;
  FtLane *searching;
  gboolean is_searching;
  FtRun searched, found; /* Last time, so that a second try is not confined to the first loop. */
};

G_DEFINE_FINAL_TYPE(FtLoopGroup, ft_loop_group, ADW_TYPE_PREFERENCES_GROUP)

typedef struct {
  FtClip *source;
  FtRecipe *trim;
} Job;

static char *
describe_seam(const FtResult *result)
{
  double metres =
      result->seam * result->avatar.size / ft_clip_get_info(result->clip)->skeleton_size;
  g_autofree char *length = ft_format_length(metres);

  if (metres < 0.0005)
    return g_strdup(_("The ends meet"));
  return g_strdup_printf(
      /* Translators: %s is the length of the jump where a loop starts again, such as “17 mm”. */
      ft_recipe_get_flag(result->recipe, "loop") ? _("%s, now closed") : _("Jumps %s"), length);
}

static char *
describe_closing(const FtResult *result)
{
  if (result->lost_turn == 0)
    return g_strdup(_("Blends the end into the start"));
  return g_strdup_printf(_("Takes out a turn of %.0f°, so the path goes straight"),
                         result->lost_turn);
}

static void
refresh(FtLoopGroup *self)
{
  const FtResult *result = ft_document_get_evaluation(self->workspace->document)->result;
  g_autofree char *text = describe_seam(result);
  g_autofree char *closing = describe_closing(result);
  g_autoptr(GError) cannot_search = NULL;
  g_autoptr(GError) cannot_close = NULL;
  gboolean is_searching = self->is_searching;

  ft_loop_search_can_apply(result->source, &cannot_search);
  ft_result_can_apply(result, "loop", &cannot_close);
  ft_row_explain(self->seam_row, cannot_search, is_searching ? _("Searching…") : text);
  ft_row_explain(self->close_row, cannot_close, closing);
  gtk_button_set_label(self->find, is_searching ? _("Cancel") : _("Find Loop"));
  g_object_set(self->spinner, "visible", is_searching, "spinning", is_searching, NULL);
}

static void
show_lengths(FtLoopGroup *self, FtDocument *document)
{
  FtLoopLength length = ft_recipe_get_loop_length(ft_document_get_recipe(document));

  ft_slider_row_set_value(self->shortest, length.least, 1);
  ft_slider_row_set_value(self->longest, length.most, 1);
}

/* Each pushes the other along. */
static void
length_edited_cb(FtLoopGroup *self, double seconds, gboolean continues, FtSliderRow *row)
{
  FtDocument *document = self->workspace->document;
  FtLoopLength old = ft_recipe_get_loop_length(ft_document_get_recipe(document));
  FtLoopLength length = row == self->shortest ? (FtLoopLength){seconds, fmax(seconds, old.most)}
                                              : (FtLoopLength){fmin(seconds, old.least), seconds};
  gboolean is_usual =
      length.least == FT_USUAL_LOOP_LENGTH.least && length.most == FT_USUAL_LOOP_LENGTH.most;

  ft_document_set(document, "loop-length",
                  is_usual ? NULL : g_variant_new("(dd)", length.least, length.most), continues);
}

/* Returns the first and last source frame. */
static gpointer
search(gpointer input, GCancellable *cancellable, GError **error)
{
  const Job *job = input;
  g_autoptr(FtResult) result = ft_result_new(job->source, job->trim, cancellable, error);

  if (result == NULL)
    return NULL;

  const FtClip *clip = result->clip;
  FtRun frames = {(int)round(ft_clip_frame_to_source(clip, ft_clip_get_first_motion_frame(clip))),
                  (int)round(ft_clip_frame_to_source(clip, ft_clip_get_info(clip)->n_frames - 1))};

  return g_memdup2(&frames, sizeof frames);
}

static void
keep_loop(FtLoopGroup *self, FtRun frames)
{
  FtDocument *document = self->workspace->document;
  FtRun shown = ft_document_get_kept(document, ft_document_get_recipe(document));

  /* A loop from elsewhere is the makings of another cut, and must not replace this one. */
  if (frames.first > shown.last || frames.last < shown.first)
    ft_document_choose_cut(document, FT_WHOLE_TAKE);

  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(document));

  self->found = frames;
  ft_recipe_set(&recipe, "part", NULL);
  ft_recipe_set_trim(&recipe, "trim", (FtMoment){frames.first}, (FtMoment){frames.last});
  ft_recipe_set_flag(&recipe, "find-loop", FALSE);
  ft_recipe_set_flag(&recipe, "loop", TRUE);
  ft_document_edit_as(document, _("Find Loop"), recipe, FALSE);
  ft_selection_set_item(self->workspace->selection, (FtItem){FT_ITEM_NONE});
  gtk_widget_activate_action(GTK_WIDGET(self), "win.zoom-time-to", "s", "loop");
}

static void
take_loop(gpointer owner, gpointer output, const GError *error)
{
  FtLoopGroup *self = owner;
  g_autofree FtRun *frames = output;
  g_autofree char *problem = error != NULL ? ft_make_sentence(error->message) : NULL;

  self->is_searching = FALSE;
  refresh(self);
  if (frames != NULL)
    keep_loop(self, *frames);
  else
    ft_messages_toast(self->workspace->messages, problem);
}

static void
free_job(gpointer data)
{
  Job *job = data;

  ft_clip_unref(job->source);
  ft_recipe_unref(job->trim);
  g_free(job);
}

static void
cancel(FtLoopGroup *self)
{
  ft_lane_cancel(self->searching);
  self->is_searching = FALSE;
}

static void
forget(FtLoopGroup *self)
{
  cancel(self);
  self->found = (FtRun){-1, -1};
}

static FtRun
choose_frames(FtLoopGroup *self)
{
  FtDocument *document = self->workspace->document;
  FtItem item = ft_selection_get_item(self->workspace->selection);
  FtRun kept = ft_document_get_kept(document, ft_document_get_recipe(document));

  if (item.kind == FT_ITEM_RANGE)
    return item.frames;
  return kept.first == self->found.first && kept.last == self->found.last ? self->searched : kept;
}

static void
find_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtLoopGroup *self = data;
  FtDocument *document = self->workspace->document;

  if (self->is_searching) {
    cancel(self);
  } else {
    Job job = {ft_clip_ref(ft_document_get_evaluation(document)->result->source), ft_recipe_new()};

    self->is_searching = TRUE;
    self->searched = choose_frames(self);
    ft_recipe_set_trim(&job.trim, "trim", (FtMoment){self->searched.first},
                       (FtMoment){self->searched.last});
    ft_recipe_copy_setting(&job.trim, ft_document_get_recipe(document), "loop-length");
    ft_recipe_set_flag(&job.trim, "find-loop", TRUE);
    ft_lane_submit(self->searching, g_memdup2(&job, sizeof job));
  }
  refresh(self);
}

static void
set_up_length(FtSliderRow *row)
{
  const FtSetting *setting = ft_setting_find("loop-length");

  ft_slider_set_range(ft_slider_row_get_slider(row), 0.5, 30, 0.1, TRUE);
  ft_slider_row_set_limits(row, setting->minimum, setting->maximum);
}

void
ft_loop_group_attach(FtLoopGroup *self, FtWorkspace *workspace)
{
  static const GActionEntry entry = {"find-loop", find_cb};

  self->workspace = workspace;
  ft_workspace_add_clip_actions(workspace, &entry, 1, self);
  set_up_length(self->shortest);
  set_up_length(self->longest);
  ft_slider_rows_align(self->shortest, self->longest, NULL);
  ft_follow_document(workspace->document, G_CALLBACK(show_lengths), self, "edited", NULL);
  ft_bind_flag(workspace->document, "loop", self->close);
  ft_follow_document(workspace->document, G_CALLBACK(forget), self, "opened", "reloaded",
                     "switched", "closed", NULL);
  ft_follow_document(workspace->document, G_CALLBACK(refresh), self, "evaluated", NULL);
}

static void
ft_loop_group_dispose(GObject *object)
{
  FtLoopGroup *self = FT_LOOP_GROUP(object);

  g_clear_pointer(&self->searching, ft_lane_free);
  G_OBJECT_CLASS(ft_loop_group_parent_class)->dispose(object);
}

static void
ft_loop_group_class_init(FtLoopGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ft_loop_group_dispose;
  g_type_ensure(FT_TYPE_SLIDER_ROW);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/loop-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtLoopGroup, seam_row);
  gtk_widget_class_bind_template_child(widget_class, FtLoopGroup, close_row);
  gtk_widget_class_bind_template_child(widget_class, FtLoopGroup, find);
  gtk_widget_class_bind_template_child(widget_class, FtLoopGroup, spinner);
  gtk_widget_class_bind_template_child(widget_class, FtLoopGroup, close);
  gtk_widget_class_bind_template_child(widget_class, FtLoopGroup, shortest);
  gtk_widget_class_bind_template_child(widget_class, FtLoopGroup, longest);
  gtk_widget_class_bind_template_callback(widget_class, length_edited_cb);
}

static void
ft_loop_group_init(FtLoopGroup *self)
{
  static const FtLaneWork work = {search, take_loop, free_job, g_free};

  self->searching = ft_lane_new(&work, self);
  gtk_widget_init_template(GTK_WIDGET(self));
}
