/* The choice of preset and folder, and what is remembered from one run to the next. */
#include "ft-preferences.h"
#include "ft-preset-file.h"
#include "ft-queue-memory.h"
#include "ft-queue-setup-private.h"
#include "ft-recipe-files.h"
#include "ft-recipe-text.h"

#include <glib/gi18n.h>

/* The choices that stand before the presets. */
enum { CHOICE_NONE, CHOICE_DOCUMENT, N_FIXED_CHOICES };

G_DEFINE_FINAL_TYPE(FtQueueSetup, ft_queue_setup, ADW_TYPE_BIN)

/* All but leave to replace files, the folder, and an open clip's edits: each was for one job. */
static void
remember(FtQueueSetup *self)
{
  guint choice = adw_combo_row_get_selected(self->preset_row);
  g_autoptr(GVariantDict) memory = g_variant_dict_new(NULL);

  if (!self->is_valid || choice == CHOICE_DOCUMENT)
    return;
  if (choice != CHOICE_NONE)
    g_variant_dict_insert(memory, "preset", "s", gtk_string_list_get_string(self->presets, choice));
  ft_queue_memory_store(memory, self->preset);
  g_variant_dict_insert(memory, "file-name", "s", gtk_editable_get_text(self->name_row));
  if (ft_queue_setup_is_dataset(self))
    ft_queue_dataset_group_store(self->dataset_group, memory);
  g_settings_set_value(ft_preferences_get(), "queue-setup", g_variant_dict_end(memory));
}

static void
field_changed_cb(FtQueueSetup *self)
{
  if (self->is_filling)
    return;
  ft_queue_setup_apply(self);
  remember(self);
}

/* The settings that have no control of their own. */
static char *
describe_unshown(const FtPreset *preset)
{
  static const char *const shown[] = {"character", "fix",      "ground", "no-floor",
                                      "format",    "priority", "joints"};
  g_autoptr(FtRecipe) rest = ft_recipe_ref(preset->recipe);

  for (size_t i = 0; i < G_N_ELEMENTS(shown); i++)
    ft_recipe_set(&rest, shown[i], NULL);
  if (g_strcmp0(ft_recipe_get_string(rest, "looped"), "yes") == 0)
    ft_recipe_set(&rest, "looped", NULL);
  return ft_recipe_describe(rest);
}

static char *
get_preset_title(GtkStringObject *choice)
{
  return g_strdup(ft_preset_get_title(gtk_string_object_get_string(choice)));
}

static void
load_choice(FtQueueSetup *self)
{
  guint choice = adw_combo_row_get_selected(self->preset_row);
  g_autoptr(GError) error = NULL;
  g_autofree char *summary = NULL;

  ft_character_row_cancel(self->character_row);
  g_clear_pointer(&self->preset, ft_preset_free);
  g_clear_pointer(&self->taken, ft_recipe_unref);
  if (choice == CHOICE_NONE) {
    self->preset = ft_preset_new();
  } else if (choice != CHOICE_DOCUMENT) {
    self->preset = ft_preset_load(gtk_string_list_get_string(self->presets, choice), &error);
  } else if (self->offered != NULL) {
    self->preset = ft_preset_new_for_recipe(self->offered);
    self->taken = ft_recipe_ref(self->offered);
  } else {
    error =
        g_error_new_literal(G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("No clip is open in the editor"));
  }
  if (self->preset != NULL) {
    summary = describe_unshown(self->preset);
    ft_queue_setup_fill_fields(self);
  }
  gtk_widget_set_visible(self->update_row, FALSE);
  ft_queue_show_note(self->preset_note, summary, error);
  ft_queue_setup_apply(self);
}

static void
character_chosen_cb(FtQueueSetup *self, const FtRecipe *choice)
{
  if (self->preset == NULL)
    return;
  ft_recipe_change_target(&self->preset->recipe, "character", choice);

  g_autofree char *summary = describe_unshown(self->preset);

  ft_queue_show_note(self->preset_note, summary, NULL);
  field_changed_cb(self);
}

static void
character_failed_cb(FtQueueSetup *self, const char *message)
{
  ft_queue_show_note(self->preset_note, NULL, &(GError){.message = (char *)message});
}

static void
choice_changed_cb(FtQueueSetup *self)
{
  if (self->is_filling)
    return;
  load_choice(self);
  remember(self);
}

void
ft_queue_setup_list_presets(FtQueueSetup *self, const char *chosen)
{
  g_auto(GStrv) names = ft_preset_list_names();
  guint choice = adw_combo_row_get_selected(self->preset_row);
  g_autofree char *kept = g_strdup(chosen != NULL || choice < N_FIXED_CHOICES
                                       ? chosen
                                       : gtk_string_list_get_string(self->presets, choice));
  guint n_old = g_list_model_get_n_items(G_LIST_MODEL(self->presets)) - N_FIXED_CHOICES;

  self->is_filling = TRUE;
  gtk_string_list_splice(self->presets, N_FIXED_CHOICES, n_old, (const char *const *)names);
  /* One that has been deleted meanwhile stays in use, so it stays in the list. */
  if (kept != NULL && !g_strv_contains((const char *const *)names, kept))
    gtk_string_list_append(self->presets, kept);
  for (guint i = N_FIXED_CHOICES; kept != NULL && gtk_string_list_get_string(self->presets, i);
       i++) {
    if (g_str_equal(gtk_string_list_get_string(self->presets, i), kept))
      choice = i;
  }
  adw_combo_row_set_selected(self->preset_row, choice);
  self->is_filling = FALSE;
  if (chosen != NULL || self->preset == NULL)
    load_choice(self);
}

void
ft_queue_setup_offer_recipe(FtQueueSetup *self, FtRecipe *recipe)
{
  g_clear_pointer(&self->offered, ft_recipe_unref);
  if (recipe == NULL)
    return;
  self->offered = ft_recipe_for_other_clips(recipe);
  if (adw_combo_row_get_selected(self->preset_row) != CHOICE_DOCUMENT)
    return;
  if (self->taken == NULL)
    load_choice(self);
  gtk_widget_set_visible(self->update_row, !ft_recipe_equal(self->taken, self->offered));
}

static void
recall(FtQueueSetup *self)
{
  g_autoptr(GVariant) stored = g_settings_get_value(ft_preferences_get(), "queue-setup");
  g_autoptr(GVariantDict) memory = g_variant_dict_new(stored);
  g_auto(GStrv) names = ft_preset_list_names();
  const char *preset = NULL, *name = NULL;
  gboolean is_gone = g_variant_dict_lookup(memory, "preset", "&s", &preset) &&
                     !g_strv_contains((const char *const *)names, preset);

  ft_queue_setup_list_presets(self, is_gone ? NULL : preset);
  if (is_gone || self->preset == NULL)
    return;
  ft_queue_memory_recall(memory, self->preset);
  ft_queue_setup_fill_fields(self);
  self->is_filling = TRUE;
  if (g_variant_dict_lookup(memory, "file-name", "&s", &name))
    gtk_editable_set_text(self->name_row, name);
  if (g_variant_dict_contains(memory, "dataset"))
    adw_combo_row_set_selected(self->format_row,
                               g_list_model_get_n_items(G_LIST_MODEL(self->formats)) - 1);
  ft_queue_dataset_group_recall(self->dataset_group, memory);
  self->is_filling = FALSE;
  ft_queue_setup_apply(self);
}

void
ft_queue_setup_set_queue(FtQueueSetup *self, FtQueue *queue)
{
  self->queue = g_object_ref(queue);
  g_signal_connect_object(queue, "changed", G_CALLBACK(ft_queue_setup_show_example), self,
                          G_CONNECT_SWAPPED);
  recall(self);
}

const FtPreset *
ft_queue_setup_get_preset(FtQueueSetup *self)
{
  return self->is_valid ? self->preset : NULL;
}

GFile *
ft_queue_setup_get_folder(FtQueueSetup *self)
{
  return self->folder;
}

static void
show_folder(FtQueueSetup *self)
{
  if (self->folder == NULL) {
    adw_action_row_set_subtitle(self->folder_row, _("Choose Output Folder"));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->folder_row), NULL);
    return;
  }

  g_autofree char *path = g_file_get_parse_name(self->folder);
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *above = g_path_get_dirname(path);
  g_autofree char *parent = g_path_get_basename(above);
  g_autofree char *shown = g_build_filename(parent, name, NULL);
  g_autofree char *markup = g_markup_escape_text(shown, -1);

  adw_action_row_set_subtitle(self->folder_row, markup);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->folder_row), path);
}

void
ft_queue_setup_set_folder(FtQueueSetup *self, GFile *folder, gboolean is_chosen)
{
  if (self->has_chosen_folder && !is_chosen)
    return;

  self->has_chosen_folder = is_chosen;
  g_set_object(&self->folder, folder);
  show_folder(self);
  ft_queue_setup_apply(self);
}

void
ft_queue_setup_allow_replacing(FtQueueSetup *self)
{
  gtk_switch_set_active(self->replace_switch, TRUE);
}

static void
update_cb(GtkWidget *self, const char *action, GVariant *parameter)
{
  load_choice(FT_QUEUE_SETUP(self));
}

static void
ft_queue_setup_finalize(GObject *object)
{
  FtQueueSetup *self = FT_QUEUE_SETUP(object);

  g_clear_object(&self->queue);
  g_clear_pointer(&self->preset, ft_preset_free);
  g_clear_pointer(&self->offered, ft_recipe_unref);
  g_clear_pointer(&self->taken, ft_recipe_unref);
  g_clear_object(&self->folder);
  G_OBJECT_CLASS(ft_queue_setup_parent_class)->finalize(object);
}

/* Rows lose their models as they go, which must not count as a choice. */
static void
ft_queue_setup_dispose(GObject *object)
{
  FT_QUEUE_SETUP(object)->is_filling = TRUE;
  G_OBJECT_CLASS(ft_queue_setup_parent_class)->dispose(object);
}

static void
ft_queue_setup_class_init(FtQueueSetupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ft_queue_setup_dispose;
  G_OBJECT_CLASS(class)->finalize = ft_queue_setup_finalize;
  gtk_widget_class_install_action(widget_class, "setup.update", NULL, update_cb);
  g_type_ensure(FT_TYPE_CHARACTER_ROW);
  g_type_ensure(FT_TYPE_QUEUE_DATASET_GROUP);
  g_type_ensure(FT_TYPE_QUEUE_UPLOAD_GROUP);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/queue-setup.ui");
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, preset_row);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, presets);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, preset_note);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, update_row);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, ground_row);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, fix_switch);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, ground_switch);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, no_floor_switch);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, upload_group);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, scales_row);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, scales_note);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, format_row);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, formats);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, view_row);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, folder_row);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, pattern_row);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, pattern_group);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, dataset_group);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, pattern_note);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, replace_switch);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, character_row);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, combine_row);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, combine_switch);
  gtk_widget_class_bind_template_child(widget_class, FtQueueSetup, name_row);
  gtk_widget_class_bind_template_callback(widget_class, character_chosen_cb);
  gtk_widget_class_bind_template_callback(widget_class, character_failed_cb);
  gtk_widget_class_bind_template_callback(widget_class, get_preset_title);
  gtk_widget_class_bind_template_callback(widget_class, choice_changed_cb);
  gtk_widget_class_bind_template_callback(widget_class, field_changed_cb);
}

static void
ft_queue_setup_init(FtQueueSetup *self)
{
  self->is_filling = TRUE;
  gtk_widget_init_template(GTK_WIDGET(self));
  for (const FtFormat *format = ft_formats; format->name != NULL; format++)
    gtk_string_list_append(self->formats, _(format->title));
  gtk_string_list_append(self->formats, _("Dataset"));
  self->is_filling = FALSE;
}
