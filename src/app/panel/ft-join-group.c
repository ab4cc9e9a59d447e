#include "ft-join-group.h"

#include "ft-binding.h"
#include "ft-document-couple.h"
#include "ft-join-row.h"
#include "ft-lane.h"
#include "ft-named-file.h"
#include "ft-splice.h"

#include <glib/gi18n.h>

struct _FtJoinGroup {
  AdwPreferencesGroup parent_instance;

  GtkWidget *next_row;
  FtSliderRow *blend;
  GPtrArray *rows;

  FtWorkspace *workspace;
  FtLane *loading;
  GPtrArray *coming; /* The paths that are being read. */
  GVariant *before;  /* The list that they were to follow. */
};

G_DEFINE_FINAL_TYPE(FtJoinGroup, ft_join_group, ADW_TYPE_PREFERENCES_GROUP)

static GVariant *
get_list(FtJoinGroup *self)
{
  return ft_recipe_get(ft_document_get_project(self->workspace->document)->recipe, "append");
}

static void
move_to_end(FtJoinGroup *self, gpointer row)
{
  g_autoptr(GtkWidget) held = g_object_ref(row);

  adw_preferences_group_remove(ADW_PREFERENCES_GROUP(self), held);
  adw_preferences_group_add(ADW_PREFERENCES_GROUP(self), held);
}

static void
refresh(FtJoinGroup *self, FtDocument *document)
{
  /* A partner has none. */
  guint n_clips = ft_entries_count(ft_recipe_get(ft_document_get_recipe(document), "append"));

  while (self->rows->len > n_clips)
    adw_preferences_group_remove(ADW_PREFERENCES_GROUP(self),
                                 g_ptr_array_remove_index(self->rows, self->rows->len - 1));
  while (self->rows->len < n_clips) {
    GtkWidget *row = ft_join_row_new(document, (int)self->rows->len);

    g_ptr_array_add(self->rows, row);
    adw_preferences_group_add(ADW_PREFERENCES_GROUP(self), row);
    move_to_end(self, self->next_row);
    move_to_end(self, self->blend);
  }
  for (guint i = 0; i < n_clips; i++)
    ft_join_row_refresh(self->rows->pdata[i]);
  gtk_widget_set_visible(GTK_WIDGET(self->blend), n_clips > 0);
  gtk_widget_set_visible(GTK_WIDGET(self), !ft_document_is_on_partner(document));
}

/* A clip is read before it is joined, so that one that cannot be leaves no edit behind. */
static void
load(FtJoinGroup *self)
{
  GPtrArray *entries = ft_entries_unpack(get_list(self));
  FtRecipe *recipe = ft_recipe_new();

  for (guint i = 0; i < self->coming->len; i++)
    ft_entries_add(entries,
                   ft_joined_clip_pack((FtJoinedClip){self->coming->pdata[i], {-1}, {-1}}));
  ft_recipe_set(&recipe, "append", ft_entries_pack(entries));
  g_clear_pointer(&self->before, g_variant_unref);
  self->before = get_list(self) != NULL ? g_variant_ref(get_list(self)) : NULL;
  ft_lane_cancel(self->loading);
  ft_lane_submit(self->loading, recipe);
}

static void
take_clips(gpointer owner, gpointer output, const GError *error)
{
  FtJoinGroup *self = owner;
  g_autoptr(FtRecipe) loaded = output;
  g_autoptr(FtRecipe) recipe =
      ft_recipe_ref(ft_document_get_project(self->workspace->document)->recipe);

  if (self->before != get_list(self)) {
    load(self);
    return;
  }
  g_ptr_array_set_size(self->coming, 0);
  ft_messages_show_error(self->workspace->messages, error != NULL ? error->message : NULL);
  if (loaded == NULL)
    return;
  ft_recipe_copy_setting(&recipe, loaded, "append");
  ft_document_edit_couple(self->workspace->document, _("Join a Clip"), recipe, FALSE);
}

static void
cancel(FtJoinGroup *self)
{
  ft_lane_cancel(self->loading);
  g_ptr_array_set_size(self->coming, 0);
}

static void
change(FtJoinGroup *self, const char *name, void (*function)(FtRecipe **recipe, int index),
       int index)
{
  g_autoptr(FtRecipe) recipe =
      ft_recipe_ref(ft_document_get_project(self->workspace->document)->recipe);

  function(&recipe, index);
  ft_document_edit_couple(self->workspace->document, name, recipe, FALSE);
}

static void
remove_all(FtRecipe **recipe, int index)
{
  ft_recipe_remove_all_joined(recipe);
}

static void
join_file_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtJoinGroup *self = data;
  const char *path = g_variant_get_string(parameter, NULL);

  if (*path != '\0') {
    g_ptr_array_add(self->coming, g_strdup(path));
    load(self);
  } else {
    cancel(self);
    change(self, _("Remove the Joined Clip"), remove_all, 0);
  }
}

static void
remove_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  int index = g_variant_get_int32(parameter);

  if (index >= 0 && index < ft_entries_count(get_list(self)))
    change(self, _("Remove the Joined Clip"), ft_recipe_remove_joined, index);
}

static void
raise_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  int index = g_variant_get_int32(parameter);

  if (index > 0 && index < ft_entries_count(get_list(self)))
    change(self, _("Play Earlier"), ft_recipe_raise_joined, index);
}

static void
chosen_cb(FtJoinGroup *self, int response, GtkFileChooser *chooser)
{
  g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);

  for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items(files); i++) {
    g_autoptr(GFile) file = g_list_model_get_item(files, i);

    if (g_file_peek_path(file) != NULL)
      g_action_group_activate_action(
          G_ACTION_GROUP(self->workspace->window), "join-file",
          g_variant_new_take_string(g_utf8_make_valid(g_file_peek_path(file), -1)));
  }
}

static void
join_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkFileChooser *chooser = ft_workspace_new_chooser(FT_JOIN_GROUP(self)->workspace,
                                                     _("Join a Clip"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                                     FT_PLACE_CLIPS, G_CALLBACK(chosen_cb), self);

  ft_chooser_offer_clips(chooser);
  gtk_file_chooser_set_select_multiple(chooser, TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void
ft_join_group_attach(FtJoinGroup *self, FtWorkspace *workspace)
{
  static const GActionEntry entries[] = {
      {"join", join_cb},
      {"join-file", join_file_cb, "s"},
      {"remove-joined", remove_cb, "i"},
      {"raise-joined", raise_cb, "i"},
  };

  self->workspace = workspace;
  ft_workspace_add_clip_actions(workspace, entries, G_N_ELEMENTS(entries), self);
  ft_slider_set_range(ft_slider_row_get_slider(self->blend), 0, 2, 0.05, FALSE);
  ft_bind_number(workspace->document, "blend", self->blend, 2);
  ft_follow_document(workspace->document, G_CALLBACK(cancel), self, "opened", "closed", NULL);
  ft_follow_document(workspace->document, G_CALLBACK(refresh), self, "edited", "evaluated", NULL);
}

static void
ft_join_group_dispose(GObject *object)
{
  FtJoinGroup *self = FT_JOIN_GROUP(object);

  g_clear_pointer(&self->loading, ft_lane_free);
  g_clear_pointer(&self->rows, g_ptr_array_unref);
  g_clear_pointer(&self->coming, g_ptr_array_unref);
  g_clear_pointer(&self->before, g_variant_unref);
  G_OBJECT_CLASS(ft_join_group_parent_class)->dispose(object);
}

static void
ft_join_group_class_init(FtJoinGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ft_join_group_dispose;
  g_type_ensure(FT_TYPE_SLIDER_ROW);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/join-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtJoinGroup, next_row);
  gtk_widget_class_bind_template_child(widget_class, FtJoinGroup, blend);
}

static void
ft_join_group_init(FtJoinGroup *self)
{
  self->loading = ft_named_files_new_lane(take_clips, self);
  self->rows = g_ptr_array_new();
  self->coming = g_ptr_array_new_with_free_func(g_free);
  gtk_widget_init_template(GTK_WIDGET(self));
}
