#include "ft-character-row.h"

#include "ft-chooser.h"
#include "ft-named-file.h"
#include "ft-preferences.h"

#include <glib/gi18n.h>

#define LAST_KEY "last-character"

struct _FtCharacterRow {
  AdwActionRow parent_instance;

  GtkWidget *spinner, *use_last, *choose, *add_part, *remove;
  GtkFileChooserNative *chooser;
  gboolean is_adding;
  FtLane *loading;
  char *character;
};

G_DEFINE_FINAL_TYPE(FtCharacterRow, ft_character_row, ADW_TYPE_ACTION_ROW)

enum { CHOSEN, FAILED, N_SIGNALS };

static guint signals[N_SIGNALS];

static void
refresh(FtCharacterRow *self)
{
  g_autofree char *last = g_settings_get_string(ft_preferences_get(), LAST_KEY);
  gboolean has_one = self->character != NULL, is_busy = ft_lane_is_busy(self->loading);
  g_autofree char *name = ft_paths_describe(has_one ? self->character : last);
  g_autofree char *offer = g_strdup_printf(_("None. Last used: %s"), name);

  adw_action_row_set_subtitle(ADW_ACTION_ROW(self), has_one ? name
                                                    : *last != '\0'
                                                        ? offer
                                                        : _("Drop an FBX, GLB, VRM or DAE file"));
  g_object_set(self->spinner, "visible", is_busy, "spinning", is_busy, NULL);
  gtk_widget_set_visible(self->use_last, !has_one && !is_busy && *last != '\0');
  gtk_widget_set_visible(self->add_part, has_one);
  gtk_widget_set_visible(self->remove, has_one);
}

void
ft_character_row_show(FtCharacterRow *self, const char *character)
{
  g_autofree char *old = self->character;

  self->character = g_strdup(character);
  refresh(self);
}

static void
take_loaded(gpointer owner, gpointer output, const GError *error)
{
  g_autoptr(FtRecipe) choice = output;

  if (choice != NULL) {
    g_settings_set_string(ft_preferences_get(), LAST_KEY,
                          ft_recipe_get_string(choice, "character"));
    g_signal_emit(owner, signals[CHOSEN], 0, choice);
  } else {
    g_signal_emit(owner, signals[FAILED], 0, error->message);
  }
  refresh(owner);
}

void
ft_character_row_load(FtCharacterRow *self, const char *character)
{
  FtRecipe *recipe = ft_recipe_new();

  ft_recipe_set_string(&recipe, "character", character);
  ft_lane_cancel(self->loading);
  ft_lane_submit(self->loading, recipe);
  refresh(self);
}

void
ft_character_row_cancel(FtCharacterRow *self)
{
  ft_lane_cancel(self->loading);
  refresh(self);
}

static void
take_files(FtCharacterRow *self, GListModel *files, gboolean adds)
{
  g_auto(GStrv) own = ft_paths_split(adds && self->character != NULL ? self->character : "");
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

  g_strv_builder_addv(builder, (const char **)own);
  for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
    g_autoptr(GFile) file = g_list_model_get_item(files, i);
    const char *path = g_file_peek_path(file);

    if (path == NULL || !g_utf8_validate(path, -1, NULL)) {
      g_signal_emit(self, signals[FAILED], 0,
                    _("A character must be a file on this computer, with a name in UTF-8"));
      return;
    }
    if (!g_strv_contains((const char *const *)own, path))
      g_strv_builder_add(builder, path);
  }

  g_auto(GStrv) paths = g_strv_builder_end(builder);
  g_autofree char *character = ft_paths_join((const char *const *)paths);

  g_autoptr(GFile) first = g_list_model_get_item(files, 0);

  if (first == NULL)
    return;
  ft_chooser_remember_folder_of(FT_PLACE_RIGS, first);
  ft_character_row_load(self, character);
}

void
ft_character_row_take_files(FtCharacterRow *self, GListModel *files)
{
  take_files(self, files, FALSE);
}

static void
response_cb(FtCharacterRow *self, int response, GtkFileChooser *chooser)
{
  g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);

  if (response == GTK_RESPONSE_ACCEPT)
    take_files(self, files, self->is_adding);
}

static void
choose_cb(FtCharacterRow *self, GtkWidget *button)
{
  self->is_adding = button == self->add_part;
  g_clear_object(&self->chooser);
  self->chooser = ft_chooser_new(GTK_WINDOW(gtk_widget_get_root(button)),
                                 self->is_adding ? _("Add a Part") : _("Choose a Character"),
                                 GTK_FILE_CHOOSER_ACTION_OPEN, FT_PLACE_RIGS, NULL);
  ft_chooser_offer_characters(GTK_FILE_CHOOSER(self->chooser));
  gtk_file_chooser_set_select_multiple(GTK_FILE_CHOOSER(self->chooser), TRUE);
  g_signal_connect_object(self->chooser, "response", G_CALLBACK(response_cb), self,
                          G_CONNECT_SWAPPED);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

/* Each of these buttons is about to go, and must not take the focus with it. */
static void
use_last_cb(FtCharacterRow *self)
{
  g_autofree char *last = g_settings_get_string(ft_preferences_get(), LAST_KEY);

  gtk_widget_grab_focus(self->choose);
  ft_character_row_load(self, last);
}

static void
remove_cb(FtCharacterRow *self)
{
  g_autoptr(FtRecipe) none = ft_recipe_new();

  gtk_widget_grab_focus(self->choose);
  ft_lane_cancel(self->loading);
  g_signal_emit(self, signals[CHOSEN], 0, none);
}

/* A chooser must go before the window that it belongs to, which this row may outlive. */
static void
ft_character_row_unroot(GtkWidget *widget)
{
  g_clear_object(&FT_CHARACTER_ROW(widget)->chooser);
  GTK_WIDGET_CLASS(ft_character_row_parent_class)->unroot(widget);
}

static void
ft_character_row_dispose(GObject *object)
{
  FtCharacterRow *self = FT_CHARACTER_ROW(object);

  g_signal_handlers_disconnect_by_data(ft_preferences_get(), self);
  g_clear_pointer(&self->loading, ft_lane_free);
  g_clear_pointer(&self->character, g_free);
  G_OBJECT_CLASS(ft_character_row_parent_class)->dispose(object);
}

static void
ft_character_row_class_init(FtCharacterRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ft_character_row_dispose;
  GTK_WIDGET_CLASS(class)->unroot = ft_character_row_unroot;
  signals[CHOSEN] = g_signal_new("chosen", FT_TYPE_CHARACTER_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[FAILED] = g_signal_new("failed", FT_TYPE_CHARACTER_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/app/footing/Footing/character-row.ui");
  gtk_widget_class_bind_template_child(widget_class, FtCharacterRow, spinner);
  gtk_widget_class_bind_template_child(widget_class, FtCharacterRow, use_last);
  gtk_widget_class_bind_template_child(widget_class, FtCharacterRow, choose);
  gtk_widget_class_bind_template_child(widget_class, FtCharacterRow, add_part);
  gtk_widget_class_bind_template_child(widget_class, FtCharacterRow, remove);
  gtk_widget_class_bind_template_callback(widget_class, choose_cb);
  gtk_widget_class_bind_template_callback(widget_class, use_last_cb);
  gtk_widget_class_bind_template_callback(widget_class, remove_cb);
}

static void
ft_character_row_init(FtCharacterRow *self)
{
  self->loading = ft_named_files_new_lane(take_loaded, self);
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_swapped(ft_preferences_get(), "changed::" LAST_KEY, G_CALLBACK(refresh), self);
  refresh(self);
}
