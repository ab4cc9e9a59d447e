#include "ft-cut-button.h"

#include "ft-document-cuts.h"
#include "ft-explain.h"

#include <glib/gi18n.h>

struct _FtCutButton {
  GtkBox parent_instance;
  GtkWidget *button;
  GtkLabel *label, *note;
  GMenu *cuts;
  GtkPopover *naming;
  GtkEditable *entry;

  FtWorkspace *workspace;
  char *listed;    /* The names in the menu. */
  gboolean is_new; /* The cut that is being named. */
};

G_DEFINE_FINAL_TYPE(FtCutButton, ft_cut_button, GTK_TYPE_BOX)

static const FtProject *
get_project(FtCutButton *self)
{
  return ft_document_get_project(self->workspace->document);
}

static void
list_cuts(FtCutButton *self, const FtProject *project)
{
  g_autoptr(GString) names = g_string_new(NULL);

  for (int i = 0; i < project->n_cuts; i++)
    g_string_append_printf(names, "%s/", project->cuts[i].name);
  if (g_strcmp0(names->str, self->listed) == 0)
    return;
  g_free(self->listed);
  self->listed = g_strdup(names->str);
  g_menu_remove_all(self->cuts);
  for (int i = 0; i < project->n_cuts; i++)
    ft_menu_append_text(self->cuts, project->cuts[i].name, "win.cut", g_variant_new_int32(i));
}

static void
refresh(FtCutButton *self, FtDocument *document)
{
  const FtProject *project = get_project(self);
  gboolean is_cut = project->current != FT_WHOLE_TAKE;
  const char *name = is_cut ? project->cuts[project->current].name : _("Whole Take");
  g_autofree char *spoken = g_strdup_printf(_("Cut: %s"), name);

  list_cuts(self, project);
  gtk_widget_set_visible(GTK_WIDGET(self), project->n_cuts > 0);
  if (!g_str_equal(name, gtk_label_get_text(self->label))) {
    gtk_label_set_text(self->label, name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   spoken, -1);
  }
  g_simple_action_set_state(ft_workspace_get_action(self->workspace, "cut"),
                            g_variant_new_int32(project->current));
  ft_workspace_enable_action(self->workspace, "rename-cut", is_cut);
  ft_workspace_enable_action(self->workspace, "name-cut", is_cut);
  ft_workspace_enable_action(self->workspace, "remove-cut", is_cut);
  ft_workspace_enable_action(self->workspace, "split", ft_document_count_parts(document) > 1);
}

/* The question was about the project as it was. */
static void
stop_naming(FtCutButton *self)
{
  self->is_new = FALSE;
  gtk_popover_popdown(self->naming);
}

static char *
get_typed(FtCutButton *self)
{
  return g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
}

static void
typed_cb(FtCutButton *self)
{
  g_autofree char *name = get_typed(self);
  g_autoptr(GError) error = NULL;
  gboolean is_sound =
      ft_project_check_name(get_project(self), get_project(self)->current, name, &error);
  g_autofree char *note =
      is_sound ? g_strdup(_("Its file will have this name")) : ft_make_sentence(error->message);

  gtk_label_set_text(self->note, note);
  gtk_widget_set_css_classes(GTK_WIDGET(self->note),
                             (const char *[]){"caption", is_sound ? "dim-label" : "error", NULL});
}

static void
entered_cb(FtCutButton *self)
{
  g_autofree char *name = get_typed(self);

  if (!ft_document_rename_cut(self->workspace->document, name, self->is_new, NULL))
    return;
  stop_naming(self);
  gtk_widget_grab_focus(self->workspace->home);
}

/* A button that has just appeared has no place yet for the popover to point to. */
static gboolean
pop_up_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FtCutButton *self = FT_CUT_BUTTON(widget);
  const FtProject *project = get_project(self);

  if (project->current == FT_WHOLE_TAKE)
    return G_SOURCE_REMOVE;
  if (gtk_widget_get_width(widget) == 0)
    return G_SOURCE_CONTINUE;
  gtk_editable_set_text(self->entry, project->cuts[project->current].name);
  typed_cb(self);
  gtk_popover_popup(self->naming);
  gtk_widget_grab_focus(GTK_WIDGET(self->entry));
  return G_SOURCE_REMOVE;
}

static void
ask_for_name(FtCutButton *self, gboolean is_new)
{
  self->is_new = is_new;
  if (pop_up_cb(GTK_WIDGET(self), NULL, NULL) == G_SOURCE_CONTINUE)
    gtk_widget_add_tick_callback(GTK_WIDGET(self), pop_up_cb, NULL, NULL);
}

static void
add_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtCutButton *self = data;
  FtWorkspace *workspace = self->workspace;
  FtItem item = ft_selection_get_item(workspace->selection);
  int n_before = get_project(self)->n_cuts;

  ft_workspace_commit_field(workspace);
  if (g_str_equal(g_action_get_name(G_ACTION(action)), "add-pose"))
    ft_document_add_pose(workspace->document,
                         (int)round(ft_playback_get_source_frame(workspace->playback)));
  else
    ft_document_add_cut(workspace->document, item.kind == FT_ITEM_RANGE ? &item.frames : NULL);
  ft_selection_set_item(workspace->selection, (FtItem){FT_ITEM_NONE});
  if (get_project(self)->n_cuts > n_before)
    ask_for_name(self, TRUE);
  else
    ft_messages_toast(workspace->messages, _("The project has as many cuts as it can hold"));
}

static void
rename_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ask_for_name(self, FALSE);
}

/* For scripts. */
static void
name_cb(GSimpleAction *action, GVariant *name, gpointer data)
{
  FtCutButton *self = data;
  g_autoptr(GError) error = NULL;

  if (ft_document_rename_cut(self->workspace->document, g_variant_get_string(name, NULL),
                             self->is_new, &error))
    return;

  g_autofree char *problem = ft_make_sentence(error->message);

  ft_messages_toast(self->workspace->messages, problem);
}

static void
remove_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtCutButton *self = data;
  g_autofree char *news = g_strdup_printf(_("Removed “%s”"), gtk_label_get_text(self->label));

  ft_document_remove_cut(self->workspace->document);
  ft_messages_toast_with_button(self->workspace->messages, news, _("_Undo"), "win.undo");
}

static void
split_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_document_split(FT_CUT_BUTTON(self)->workspace->document);
}

static void
chosen_cb(GSimpleAction *action, GVariant *value, gpointer data)
{
  FtCutButton *self = data;
  int cut = g_variant_get_int32(value);

  ft_workspace_commit_field(self->workspace);
  if (cut < FT_WHOLE_TAKE || cut >= get_project(self)->n_cuts)
    return;
  ft_document_choose_cut(self->workspace->document, cut);
  gtk_widget_activate_action(data, "win.zoom-time-to", "s", cut == FT_WHOLE_TAKE ? "all" : "loop");
}

static void
opened_cb(FtCutButton *self)
{
  if (get_project(self)->current != FT_WHOLE_TAKE)
    gtk_widget_activate_action(GTK_WIDGET(self), "win.zoom-time-to", "s", "loop");
}

/* The whole take comes between the last and the first. */
static void
next_cb(GSimpleAction *action, GVariant *step, gpointer self)
{
  int n_choices = get_project(self)->n_cuts + 1;
  int choice =
      (get_project(self)->current + 1 + (g_variant_get_int32(step) > 0 ? 1 : n_choices - 1)) %
      n_choices;

  gtk_widget_activate_action(self, "win.cut", "i", choice - 1);
}

void
ft_cut_button_attach(FtCutButton *self, FtWorkspace *workspace)
{
  static const GActionEntry entries[] = {
      {"cut", NULL, "i", "-1", chosen_cb},
      {"next-cut", next_cb, "i"},
      {"add-cut", add_cb},
      {"add-pose", add_cb},
      {"rename-cut", rename_cb},
      {"name-cut", name_cb, "s"},
      {"remove-cut", remove_cb},
      {"split", split_cb},
  };

  self->workspace = workspace;
  ft_workspace_add_clip_actions(workspace, entries, G_N_ELEMENTS(entries), self);
  ft_follow_document(workspace->document, G_CALLBACK(opened_cb), self, "opened", NULL);
  ft_follow_document(workspace->document, G_CALLBACK(stop_naming), self, "edited", "closed", NULL);
  ft_follow_document(workspace->document, G_CALLBACK(refresh), self, "edited", "evaluated", NULL);
}

static void
ft_cut_button_finalize(GObject *object)
{
  g_free(FT_CUT_BUTTON(object)->listed);
  G_OBJECT_CLASS(ft_cut_button_parent_class)->finalize(object);
}

static void
ft_cut_button_class_init(FtCutButtonClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ft_cut_button_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/cut-button.ui");
  gtk_widget_class_bind_template_child(widget_class, FtCutButton, button);
  gtk_widget_class_bind_template_child(widget_class, FtCutButton, label);
  gtk_widget_class_bind_template_child(widget_class, FtCutButton, note);
  gtk_widget_class_bind_template_child(widget_class, FtCutButton, cuts);
  gtk_widget_class_bind_template_child(widget_class, FtCutButton, naming);
  gtk_widget_class_bind_template_child(widget_class, FtCutButton, entry);
  gtk_widget_class_bind_template_callback(widget_class, typed_cb);
  gtk_widget_class_bind_template_callback(widget_class, entered_cb);
}

static void
ft_cut_button_init(FtCutButton *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
