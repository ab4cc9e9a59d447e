#include "ft-joints-group.h"

#include "ft-keyed-row.h"
#include "ft-sl-left-out.h"

#include <glib/gi18n.h>

struct _FtJointsGroup {
  AdwPreferencesGroup parent_instance;

  AdwExpanderRow *table;
  AdwComboRow *over;
  GPtrArray *rows;

  FtWorkspace *workspace;
  gboolean is_refreshing;
};

G_DEFINE_FINAL_TYPE(FtJointsGroup, ft_joints_group, ADW_TYPE_PREFERENCES_GROUP)

static const FtEvaluation *
get_evaluation(FtJointsGroup *self)
{
  return ft_document_get_evaluation(self->workspace->document);
}

/* There may be two hundred, so they are made only for those who look. */
static void
show_lines(FtJointsGroup *self)
{
  if (!adw_expander_row_get_expanded(self->table) || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;

  const FtResult *result = get_evaluation(self)->result;
  g_autoptr(GArray) lines = ft_result_list_joints(result);

  while (self->rows->len > lines->len)
    adw_expander_row_remove(self->table, g_ptr_array_remove_index(self->rows, self->rows->len - 1));
  for (guint i = 0; i < lines->len; i++) {
    if (i == self->rows->len) {
      g_ptr_array_add(self->rows, ft_keyed_row_new(self->workspace->document));
      adw_expander_row_add_row(self->table, self->rows->pdata[i]);
    }
    ft_keyed_row_show(self->rows->pdata[i], &g_array_index(lines, FtJointLine, i),
                      result->destination.format->holds_upload_settings);
  }
}

static void
show_base(FtJointsGroup *self)
{
  if (get_evaluation(self) == NULL)
    return;
  self->is_refreshing = TRUE;
  adw_combo_row_set_selected(self->over,
                             ft_playback_get_base(self->workspace->playback, get_evaluation(self)));
  self->is_refreshing = FALSE;
}

static void
evaluated_cb(FtJointsGroup *self)
{
  const FtSlAnimation *table = ft_sl_table_of(get_evaluation(self)->result->clip);
  guint n_keyed = table != NULL ? table->tracks->len : 0;
  g_autofree char *count =
      g_strdup_printf(ngettext("%u is animated", "%u are animated", n_keyed), n_keyed);

  gtk_widget_set_visible(GTK_WIDGET(self),
                         table != NULL ||
                             ft_recipe_get(get_evaluation(self)->result->recipe, "joints") != NULL);
  adw_expander_row_set_subtitle(self->table, count);
  show_base(self);
  /* The rows would go back on the choice that was refused. */
  if (ft_document_get_problem(self->workspace->document) == NULL)
    show_lines(self);
}

static void
edited_cb(FtJointsGroup *self, FtDocument *document)
{
  int group = MAX(ft_recipe_get_choice(ft_document_get_recipe(document), "joints"), FT_SL_ALL);

  g_simple_action_set_state(ft_workspace_get_action(self->workspace, "joints"),
                            g_variant_new_string(ft_sl_group_names[group]));
}

/* It starts the table afresh, but for the priorities. */
static void
group_chosen_cb(GSimpleAction *action, GVariant *value, gpointer data)
{
  FtDocument *document = FT_JOINTS_GROUP(data)->workspace->document;
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(document));
  const char *name = g_variant_get_string(value, NULL);

  if (!g_strv_contains(ft_sl_group_names, name))
    return;
  ft_recipe_forget_joints(&recipe, FALSE);
  ft_recipe_set_string(&recipe, "joints",
                       g_str_equal(name, ft_sl_group_names[FT_SL_ALL]) ? NULL : name);
  ft_document_edit(document, recipe, FALSE);
}

static void
over_chosen_cb(FtJointsGroup *self)
{
  guint base = adw_combo_row_get_selected(self->over);

  if (self->workspace != NULL && !self->is_refreshing && base != GTK_INVALID_LIST_POSITION)
    g_object_set(self->workspace->playback, "over", ft_sl_base_names[base], NULL);
}

void
ft_joints_group_attach(FtJointsGroup *self, FtWorkspace *workspace)
{
  self->workspace = workspace;
  ft_workspace_add_clip_actions(
      workspace, &(GActionEntry){"joints", NULL, "s", "'all'", group_chosen_cb}, 1, self);
  ft_follow_document(workspace->document, G_CALLBACK(edited_cb), self, "edited", NULL);
  ft_follow_document(workspace->document, G_CALLBACK(evaluated_cb), self, "evaluated", NULL);
  g_signal_connect_object(workspace->playback, "notify::over", G_CALLBACK(show_base), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_after(self, "map", G_CALLBACK(show_lines), NULL);
}

static void
ft_joints_group_finalize(GObject *object)
{
  g_ptr_array_unref(FT_JOINTS_GROUP(object)->rows);
  G_OBJECT_CLASS(ft_joints_group_parent_class)->finalize(object);
}

static void
ft_joints_group_class_init(FtJointsGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ft_joints_group_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/joints-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtJointsGroup, table);
  gtk_widget_class_bind_template_child(widget_class, FtJointsGroup, over);
  gtk_widget_class_bind_template_callback(widget_class, show_lines);
  gtk_widget_class_bind_template_callback(widget_class, over_chosen_cb);
}

static void
ft_joints_group_init(FtJointsGroup *self)
{
  self->rows = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
}
