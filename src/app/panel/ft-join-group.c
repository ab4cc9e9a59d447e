#include "ft-join-group.h"

#include "ft-binding.h"
#include "ft-explain.h"
#include "ft-lane.h"
#include "ft-recipe-files.h"

#include <glib/gi18n.h>

struct _FtJoinGroup {
  AdwPreferencesGroup parent_instance;

  AdwActionRow *clip_row;
  GtkWidget *choose, *remove;
  FtSliderRow *blend;
  FtWorkspace *workspace;
  FtLane *loading;
};

G_DEFINE_FINAL_TYPE(FtJoinGroup, ft_join_group, ADW_TYPE_PREFERENCES_GROUP)

static void
refresh(FtJoinGroup *self, FtDocument *document)
{
  const char *path = ft_recipe_get_string(ft_document_get_recipe(document), "append");
  g_autofree char *name = path != NULL ? g_path_get_basename(path) : NULL;

  ft_row_explain(self->clip_row, NULL, path != NULL ? name : _("Plays on from the end"));
  gtk_widget_set_visible(self->choose, path == NULL);
  gtk_widget_set_visible(self->remove, path != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->blend), path != NULL);
}

/* Returns a recipe that holds the clip, so that later edits need not read it again. */
static gpointer
load(gpointer path, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_new();

  ft_recipe_set_string(&recipe, "append", path);
  return ft_recipe_load_files(&recipe, cancellable, error) ? g_steal_pointer(&recipe) : NULL;
}

static void
take_clip(gpointer owner, gpointer output, const GError *error)
{
  FtWorkspace *workspace = FT_JOIN_GROUP(owner)->workspace;
  g_autoptr(FtRecipe) loaded = output;
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(workspace->document));

  ft_messages_show_error(workspace->messages, error != NULL ? error->message : NULL);
  if (loaded == NULL)
    return;
  ft_recipe_copy_setting(&recipe, loaded, "append");
  ft_document_edit(workspace->document, recipe, FALSE);
}

static void
cancel(FtJoinGroup *self)
{
  ft_lane_cancel(self->loading);
}

static void
join_file_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtJoinGroup *self = data;
  const char *path = g_variant_get_string(parameter, NULL);

  cancel(self);
  if (ft_document_get_evaluation(self->workspace->document) == NULL)
    return;
  if (*path != '\0')
    ft_lane_submit(self->loading, g_strdup(path));
  else
    ft_document_set(self->workspace->document, "append", NULL, FALSE);
}

static void
chosen_cb(FtJoinGroup *self, int response, GtkFileChooser *chooser)
{
  g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);

  if (response != GTK_RESPONSE_ACCEPT || file == NULL || g_file_peek_path(file) == NULL)
    return;
  g_action_group_activate_action(
      G_ACTION_GROUP(self->workspace->window), "join-file",
      g_variant_new_take_string(g_utf8_make_valid(g_file_peek_path(file), -1)));
}

static void
join_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkFileChooser *chooser = ft_workspace_new_chooser(FT_JOIN_GROUP(self)->workspace,
                                                     _("Join a Clip"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                                     FT_PLACE_CLIPS, G_CALLBACK(chosen_cb), self);

  ft_chooser_offer_clips(chooser);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void
ft_join_group_attach(FtJoinGroup *self, FtWorkspace *workspace)
{
  static const GActionEntry entries[] = {{"join", join_cb}, {"join-file", join_file_cb, "s"}};

  self->workspace = workspace;
  ft_workspace_add_actions(workspace, entries, G_N_ELEMENTS(entries), self);
  ft_slider_set_range(ft_slider_row_get_slider(self->blend), 0, 2, 0.05, FALSE);
  ft_bind_number(workspace->document, "blend", self->blend, 2);
  ft_follow_document(workspace->document, G_CALLBACK(cancel), self, "opened", "closed", NULL);
  ft_follow_document(workspace->document, G_CALLBACK(refresh), self, "edited", NULL);
}

static void
ft_join_group_dispose(GObject *object)
{
  g_clear_pointer(&FT_JOIN_GROUP(object)->loading, ft_lane_free);
  G_OBJECT_CLASS(ft_join_group_parent_class)->dispose(object);
}

static void
ft_join_group_class_init(FtJoinGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ft_join_group_dispose;
  g_type_ensure(FT_TYPE_SLIDER_ROW);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/join-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtJoinGroup, clip_row);
  gtk_widget_class_bind_template_child(widget_class, FtJoinGroup, choose);
  gtk_widget_class_bind_template_child(widget_class, FtJoinGroup, remove);
  gtk_widget_class_bind_template_child(widget_class, FtJoinGroup, blend);
}

static void
ft_join_group_init(FtJoinGroup *self)
{
  static const FtLaneWork work = {load, take_clip, g_free, (GDestroyNotify)ft_recipe_unref};

  self->loading = ft_lane_new(&work, self);
  gtk_widget_init_template(GTK_WIDGET(self));
}
