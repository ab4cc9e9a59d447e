#include "ft-sit-group.h"

#include "ft-couple.h"
#include "ft-document-couple.h"
#include "ft-explain.h"
#include "ft-names.h"

#include <glib/gi18n.h>

struct _FtSitGroup {
  AdwPreferencesGroup parent_instance;

  AdwActionRow *change_row, *lines_row;
  GtkEditable *old_row;

  FtWorkspace *workspace;
  char *shown_line; /* The recipe's, as last put in the field. */
};

G_DEFINE_FINAL_TYPE(FtSitGroup, ft_sit_group, ADW_TYPE_PREFERENCES_GROUP)

static void
show_lines(FtSitGroup *self)
{
  FtDocument *document = self->workspace->document;
  const FtEvaluation *lead = ft_document_get_lead(document);
  const FtProject *project = ft_document_get_project(document);

  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || lead->is_draft)
    return;

  g_autofree char *stem = ft_name_after_file(ft_document_get_name(document));
  g_autofree char *change = ft_sit_change_describe(ft_result_get_sit_change(lead->result));
  g_auto(GStrv) lines = ft_couple_list_avpos(
      lead->result, lead->partner != NULL ? lead->partner->result : NULL,
      project->current != FT_WHOLE_TAKE ? project->cuts[project->current].name : stem);
  g_autofree char *text = g_strjoinv("\n", lines);

  adw_action_row_set_subtitle(self->change_row, change);
  adw_action_row_set_subtitle(self->lines_row, text);
}

static void
refresh(FtSitGroup *self, FtDocument *document)
{
  const char *line = ft_recipe_get_string(ft_document_get_project(document)->recipe, "avpos");

  if (g_strcmp0(line, self->shown_line) != 0) {
    g_free(self->shown_line);
    self->shown_line = g_strdup(line);
    gtk_editable_set_text(self->old_row, line != NULL ? line : "");
  }
  gtk_widget_set_visible(GTK_WIDGET(self),
                         ft_result_has_sit_position(ft_document_get_lead(document)->result));
}

static void
old_applied_cb(FtSitGroup *self)
{
  FtDocument *document = self->workspace->document;
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(document));
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(self->old_row)));
  g_autoptr(GError) error = NULL;

  if (*text == '\0')
    ft_recipe_set(&recipe, "avpos", NULL);
  else
    ft_recipe_set_from_text(&recipe, "avpos", text, &error);

  g_autofree char *complaint = error != NULL ? ft_make_sentence(error->message) : NULL;

  ft_messages_show_error(self->workspace->messages, complaint);
  ft_document_edit(document, recipe, FALSE);
}

static void
copy_cb(FtSitGroup *self)
{
  show_lines(self);
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)),
                         adw_action_row_get_subtitle(self->lines_row));
  ft_messages_toast(self->workspace->messages, _("Copied"));
}

void
ft_sit_group_attach(FtSitGroup *self, FtWorkspace *workspace)
{
  self->workspace = workspace;
  ft_follow_document(workspace->document, G_CALLBACK(refresh), self, "evaluated", NULL);
  ft_follow_document(workspace->document, G_CALLBACK(show_lines), self, "judged", NULL);
  g_signal_connect_after(self, "map", G_CALLBACK(show_lines), NULL);
}

static void
ft_sit_group_finalize(GObject *object)
{
  g_free(FT_SIT_GROUP(object)->shown_line);
  G_OBJECT_CLASS(ft_sit_group_parent_class)->finalize(object);
}

static void
ft_sit_group_class_init(FtSitGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ft_sit_group_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/sit-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtSitGroup, change_row);
  gtk_widget_class_bind_template_child(widget_class, FtSitGroup, lines_row);
  gtk_widget_class_bind_template_child(widget_class, FtSitGroup, old_row);
  gtk_widget_class_bind_template_callback(widget_class, old_applied_cb);
  gtk_widget_class_bind_template_callback(widget_class, copy_cb);
}

static void
ft_sit_group_init(FtSitGroup *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
