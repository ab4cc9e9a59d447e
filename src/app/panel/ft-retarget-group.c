#include "ft-retarget-group.h"

#include "ft-binding.h"
#include "ft-lane.h"
#include "ft-map-window.h"
#include "ft-mapping.h"
#include "ft-preset-file.h"
#include "ft-recipe-files.h"

#include <glib/gi18n.h>

/* In the order of the row's choices. */
typedef enum { TARGET_NONE, TARGET_SECOND_LIFE, TARGET_FILE } Target;

struct _FtRetargetGroup {
  AdwPreferencesGroup parent_instance;

  AdwComboRow *target;
  AdwActionRow *file_row, *map_row, *reference_row;
  GtkWidget *add_reference;
  GtkWindow *table; /* Weak. */
  FtLane *loading;
  FtWorkspace *workspace;
  FtDocument *document;
};

G_DEFINE_FINAL_TYPE(FtRetargetGroup, ft_retarget_group, ADW_TYPE_PREFERENCES_GROUP)

static Target
get_target(const FtRecipe *recipe)
{
  if (ft_recipe_get(recipe, "retarget") == NULL && ft_recipe_get(recipe, "character") == NULL)
    return TARGET_NONE;
  return ft_recipe_targets_second_life(recipe) ? TARGET_SECOND_LIFE : TARGET_FILE;
}

static FtRecipe *
change_target(FtRetargetGroup *self, const char *target)
{
  g_autoptr(FtRecipe) choice = ft_recipe_new();

  ft_recipe_set_string(&choice, "retarget", target);
  return ft_document_aim(self->document, "retarget", choice);
}

/* The document's recipe with the second-life preset laid over it. */
static FtRecipe *
get_ready_recipe(FtRetargetGroup *self)
{
  g_autoptr(FtPreset) preset = ft_preset_load("second-life", NULL);
  FtRecipe *recipe = change_target(self, FT_TARGET_SECOND_LIFE);

  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    if (ft_recipe_get(preset->recipe, setting->name) != NULL)
      ft_recipe_set(&recipe, setting->name, ft_recipe_get(preset->recipe, setting->name));
  }
  if (ft_document_get_format(self->document)->can_upload)
    ft_recipe_copy_setting(&recipe, ft_document_get_recipe(self->document), "format");
  return recipe;
}

static void
refresh(FtRetargetGroup *self)
{
  const FtRecipe *recipe = ft_document_get_recipe(self->document);
  const FtClip *source = ft_document_get_evaluation(self->document)->result->source;
  gboolean has_reference = ft_clip_get_info(source)->has_reference;
  gboolean has_character = ft_recipe_get(recipe, "character") != NULL; /* It is the skeleton. */
  g_autofree char *name = ft_document_get_target_name(self->document);
  g_autoptr(FtRecipe) ready = get_ready_recipe(self);
  g_autoptr(FtMapping) mapping = ft_mapping_new(self->document);
  g_autofree char *matches = mapping != NULL ? ft_mapping_describe(mapping) : NULL;

  adw_combo_row_set_selected(self->target, get_target(recipe));
  gtk_widget_set_visible(GTK_WIDGET(self->target), !has_character);
  g_object_set(self->file_row, "visible", get_target(recipe) == TARGET_FILE && !has_character,
               "subtitle", name, NULL);
  /* A switch that is on can always be turned off. */
  g_object_set(self->reference_row, "sensitive",
               !has_reference || ft_recipe_get_flag(recipe, "add-reference"), "subtitle",
               has_reference ? _("The clip has one already") : _("A standing pose, as frame 0"),
               NULL);
  ft_workspace_enable_action(self->workspace, "make-ready", !ft_recipe_equal(ready, recipe));
  g_object_set(self->map_row, "visible", mapping != NULL, "subtitle", matches, NULL);
}

/* A character gives way to another target, which its row is not in sight to show. */
static void
apply(FtRetargetGroup *self, const char *name, FtRecipe *recipe)
{
  gboolean drops_character =
      ft_recipe_get(recipe, "character") == NULL &&
      ft_recipe_get(ft_document_get_recipe(self->document), "character") != NULL;

  ft_document_edit_as(self->document, name, recipe, FALSE);
  if (drops_character)
    ft_messages_toast_with_button(self->workspace->messages, _("Removed the character"), _("_Undo"),
                                  "win.undo");
}

static void
take_target(gpointer owner, gpointer output, const GError *error)
{
  FtRetargetGroup *self = owner;
  g_autoptr(FtRecipe) loaded = output;

  ft_messages_show_error(self->workspace->messages, error != NULL ? error->message : NULL);
  if (loaded != NULL) {
    g_autoptr(FtRecipe) recipe = ft_document_aim(self->document, "retarget", loaded);

    apply(self, NULL, recipe);
  }
  refresh(self);
}

static void
file_chosen_cb(FtRetargetGroup *self, int response, GtkFileChooser *chooser)
{
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
  const char *path = file != NULL ? g_file_peek_path(file) : NULL;

  if (path != NULL && g_utf8_validate(path, -1, NULL)) {
    FtRecipe *recipe = ft_recipe_new();

    ft_recipe_set_string(&recipe, "retarget", path);
    ft_lane_submit(self->loading, recipe);
    return;
  }
  if (file != NULL)
    ft_messages_show_error(self->workspace->messages,
                           _("The skeleton must be a file on this computer, with a name in UTF-8"));
  refresh(self);
}

static void
choose_file_cb(FtRetargetGroup *self)
{
  GtkFileChooser *chooser = ft_workspace_new_chooser(self->workspace, _("Choose a Skeleton"),
                                                     GTK_FILE_CHOOSER_ACTION_OPEN, FT_PLACE_RIGS,
                                                     G_CALLBACK(file_chosen_cb), self);

  ft_chooser_offer_clips(chooser);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void
target_chosen_cb(FtRetargetGroup *self)
{
  guint target = adw_combo_row_get_selected(self->target);

  if (self->document == NULL || target > TARGET_FILE ||
      target == get_target(ft_document_get_recipe(self->document)))
    return;
  if (target == TARGET_FILE) {
    choose_file_cb(self);
    return;
  }

  g_autoptr(FtRecipe) recipe =
      change_target(self, target == TARGET_SECOND_LIFE ? FT_TARGET_SECOND_LIFE : NULL);

  ft_lane_cancel(self->loading);
  apply(self, NULL, recipe);
}

static void
make_ready_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr(FtRecipe) recipe = get_ready_recipe(self);

  apply(self, _("Make Ready"), recipe);
}

static void
edit_map_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtRetargetGroup *self = data;
  g_autoptr(FtMapping) mapping = ft_mapping_new(self->document);

  if (mapping == NULL)
    return;
  if (self->table == NULL)
    g_set_weak_pointer(&self->table, ft_map_window_new(self->workspace));
  gtk_window_present(self->table);
}

static void
opened_cb(FtRetargetGroup *self)
{
  ft_lane_cancel(self->loading);
}

void
ft_retarget_group_attach(FtRetargetGroup *self, FtWorkspace *workspace)
{
  static const GActionEntry entries[] = {{"edit-map", edit_map_cb}, {"make-ready", make_ready_cb}};
  FtDocument *document = workspace->document;

  self->workspace = workspace;
  self->document = document;
  ft_workspace_add_clip_actions(workspace, entries, G_N_ELEMENTS(entries), self);
  ft_bind_flag(document, "add-reference", self->add_reference);
  ft_follow_document(document, G_CALLBACK(opened_cb), self, "opened", "closed", NULL);
  ft_follow_document(document, G_CALLBACK(refresh), self, "edited", "evaluated", NULL);
}

static void
ft_retarget_group_dispose(GObject *object)
{
  FtRetargetGroup *self = FT_RETARGET_GROUP(object);

  g_clear_weak_pointer(&self->table);
  g_clear_pointer(&self->loading, ft_lane_free);
  G_OBJECT_CLASS(ft_retarget_group_parent_class)->dispose(object);
}

static void
ft_retarget_group_class_init(FtRetargetGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ft_retarget_group_dispose;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/app/footing/Footing/retarget-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtRetargetGroup, target);
  gtk_widget_class_bind_template_child(widget_class, FtRetargetGroup, file_row);
  gtk_widget_class_bind_template_child(widget_class, FtRetargetGroup, map_row);
  gtk_widget_class_bind_template_child(widget_class, FtRetargetGroup, reference_row);
  gtk_widget_class_bind_template_child(widget_class, FtRetargetGroup, add_reference);
  gtk_widget_class_bind_template_callback(widget_class, target_chosen_cb);
  gtk_widget_class_bind_template_callback(widget_class, choose_file_cb);
}

static void
ft_retarget_group_init(FtRetargetGroup *self)
{
  self->loading = ft_named_files_new_lane(take_target, self);
  gtk_widget_init_template(GTK_WIDGET(self));
}
