#include "ft-join-row.h"

#include "ft-entries.h"
#include "ft-slider-row.h"
#include "ft-step.h"

#include <glib/gi18n.h>

struct _FtJoinRow {
  AdwExpanderRow parent_instance;
  GtkActionable *remove, *earlier;
  FtSliderRow *first, *last;

  FtDocument *document;
  int index;
  FtRun whole, kept;
};

G_DEFINE_FINAL_TYPE(FtJoinRow, ft_join_row, ADW_TYPE_EXPANDER_ROW)

GtkWidget *
ft_join_row_new(FtDocument *document, int index)
{
  FtJoinRow *self = g_object_new(FT_TYPE_JOIN_ROW, NULL);

  self->document = document;
  self->index = index;
  gtk_actionable_set_action_target(self->remove, "i", index);
  gtk_actionable_set_action_target(self->earlier, "i", index);
  gtk_widget_set_visible(GTK_WIDGET(self->earlier), index > 0);
  return GTK_WIDGET(self);
}

/* NULL until it has been read. */
static const FtClip *
get_clip(FtJoinRow *self)
{
  const FtRecipe *evaluated = ft_document_get_evaluation(self->document)->result->recipe;
  const char *path =
      ft_joined_clip_get(ft_recipe_get(ft_document_get_recipe(self->document), "append"),
                         self->index)
          .path;
  const GPtrArray *clips = ft_recipe_get_loaded(evaluated, "append");

  for (guint i = 0; clips != NULL && i < clips->len; i++) {
    if (g_str_equal(ft_joined_clip_get(ft_recipe_get(evaluated, "append"), (int)i).path, path))
      return clips->pdata[i];
  }
  return NULL;
}

static void
show_end(FtJoinRow *self, FtSliderRow *row, int frame)
{
  ft_slider_set_range(ft_slider_row_get_slider(row), self->whole.first, self->whole.last, 1, FALSE);
  ft_slider_row_set_limits(row, self->whole.first, self->whole.last);
  ft_slider_row_set_value(row, frame, 0);
}

static void
show_trim(FtJoinRow *self, FtJoinedClip entry, const FtClip *clip)
{
  g_autoptr(FtRecipe) trim = ft_recipe_new();
  int final = MAX(ft_clip_get_info(clip)->n_frames - 1, 0);
  double first = 0, last = 0;

  ft_recipe_set_trim(&trim, "trim", entry.start, entry.end);
  ft_trim_get_frames(trim, "trim", clip, &first, &last);
  self->whole = (FtRun){MIN(ft_clip_get_first_motion_frame(clip), final), final};
  self->kept = (FtRun){(int)fmin(first, final), (int)fmin(last, final)};
  show_end(self, self->first, self->kept.first);
  show_end(self, self->last, self->kept.last);

  g_autofree char *frames =
      g_strdup_printf(_("Frames %d to %d"), self->kept.first, self->kept.last);

  adw_expander_row_set_subtitle(ADW_EXPANDER_ROW(self), frames);
}

void
ft_join_row_refresh(FtJoinRow *self)
{
  FtJoinedClip entry = ft_joined_clip_get(
      ft_recipe_get(ft_document_get_recipe(self->document), "append"), self->index);
  const FtClip *clip = get_clip(self);
  g_autofree char *name = g_path_get_basename(entry.path);
  g_autofree char *title = g_markup_escape_text(name, -1);

  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self), title);
  gtk_widget_set_sensitive(GTK_WIDGET(self->first), clip != NULL);
  gtk_widget_set_sensitive(GTK_WIDGET(self->last), clip != NULL);
  if (clip != NULL)
    show_trim(self, entry, clip);
}

static void
trim_edited_cb(FtJoinRow *self, double frame, gboolean continues, FtSliderRow *row)
{
  const FtRecipe *old = ft_document_get_recipe(self->document);
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self->document));
  GVariant *list = ft_recipe_get(old, "append");
  FtJoinedClip entry = ft_joined_clip_get(list, self->index);
  int first = row == self->first ? (int)round(frame) : self->kept.first;
  int last = row == self->last ? (int)round(frame) : self->kept.last;

  /* Passing the other end sets that free, as for the clip's own trim. */
  entry.start =
      (FtMoment){first > self->whole.first && (first <= last || row == self->first) ? first : -1};
  entry.end =
      (FtMoment){last < self->whole.last && (first <= last || row == self->last) ? last : -1};
  ft_recipe_set(&recipe, "append",
                ft_entries_replace(list, self->index, ft_joined_clip_pack(entry)));
  ft_recipe_copy_loaded(&recipe, old, "append");
  ft_document_edit_as(self->document, _("Trim Joined Clip"), recipe, continues);
}

static void
ft_join_row_class_init(FtJoinRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(FT_TYPE_SLIDER_ROW);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/join-row.ui");
  gtk_widget_class_bind_template_child(widget_class, FtJoinRow, remove);
  gtk_widget_class_bind_template_child(widget_class, FtJoinRow, earlier);
  gtk_widget_class_bind_template_child(widget_class, FtJoinRow, first);
  gtk_widget_class_bind_template_child(widget_class, FtJoinRow, last);
  gtk_widget_class_bind_template_callback(widget_class, trim_edited_cb);
}

static void
ft_join_row_init(FtJoinRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  ft_slider_rows_align(self->first, self->last, NULL);
}
