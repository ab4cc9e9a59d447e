/* Between the fields and the preset that they edit. */
#include "ft-error.h"
#include "ft-explain.h"
#include "ft-name-pattern.h"
#include "ft-path-text.h"
#include "ft-queue-setup-private.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_EXAMPLES 3

static const FtFormat *
get_format(FtQueueSetup *self)
{
  return ft_recipe_get_format(self->preset->recipe);
}

void
ft_queue_show_note(GtkLabel *note, const char *text, const GError *error)
{
  g_autofree char *complaint = error != NULL ? ft_make_sentence(error->message) : NULL;

  gtk_label_set_text(note, error != NULL ? complaint : text);
  gtk_widget_set_css_classes(
      GTK_WIDGET(note), (const char *[]){"caption", error != NULL ? "error" : "dim-label", NULL});
  gtk_widget_set_visible(GTK_WIDGET(note), *gtk_label_get_text(note) != '\0');
}

static gboolean
read_field(FtQueueSetup *self, GtkEditable *row, const char *key, GError **error)
{
  gboolean is_read = ft_preset_set(self->preset, key, gtk_editable_get_text(row), error);

  (is_read ? gtk_widget_remove_css_class : gtk_widget_add_css_class)(GTK_WIDGET(row), "error");
  return is_read;
}

void
ft_queue_setup_show_example(FtQueueSetup *self)
{
  if (!self->is_valid)
    return;

  g_autoptr(FtQueueItem) first = g_list_model_get_item(ft_queue_get_items(self->queue), 0);
  const FtInput *input = first != NULL ? ft_queue_item_get_input(first) : NULL;
  g_autofree char *source =
      g_filename_display_basename(input != NULL && input->error == NULL ? input->place : "sit.bvh");
  const GArray *scales = self->preset->scales;
  g_autofree char *pattern = ft_name_pattern_complete(self->preset->pattern, scales->len);
  double fps = ft_recipe_get_number(self->preset->recipe, "fps");
  const FtFormat *format = ft_recipe_get_format_for_input(self->preset->recipe, source);
  g_autoptr(GString) text = g_string_new(NULL);

  g_string_printf(text, _("For example, %s becomes"), source);
  for (guint i = 0; i < MIN(scales->len, MAX_EXAMPLES); i++) {
    FtNameParts parts = {source, g_array_index(scales, double, i), fps > 0 ? fps : 30, format};
    g_autofree char *name = ft_name_pattern_expand(pattern, &parts);

    g_string_append_printf(text, "\n%s", name);
  }
  if (scales->len > MAX_EXAMPLES)
    g_string_append(text, " …");
  ft_queue_show_note(self->pattern_note, text->str, NULL);
}

/* It is the last of the formats. */
gboolean
ft_queue_setup_is_dataset(FtQueueSetup *self)
{
  return adw_combo_row_get_selected(self->format_row) + 1 ==
         g_list_model_get_n_items(G_LIST_MODEL(self->formats));
}

/* NULL for a name that is empty, or that would lead out of the folder. */
static char *
name_combined_file(FtQueueSetup *self)
{
  g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->name_row)));
  gboolean is_sound = *name != '\0' && strpbrk(name, FT_SLASHES) == NULL;

  (is_sound ? gtk_widget_remove_css_class : gtk_widget_add_css_class)(GTK_WIDGET(self->name_row),
                                                                      "error");
  if (!is_sound)
    return NULL;
  return g_strconcat(
      name, ft_format_for_path(name) != get_format(self) ? get_format(self)->ending : "", NULL);
}

static void
read_choices(FtQueueSetup *self)
{
  guint choice = ft_queue_setup_is_dataset(self) ? 0 : adw_combo_row_get_selected(self->format_row);
  /* The first choice is the source's own. */
  const FtFormat *format = choice > 0 ? &ft_formats[choice - 1] : NULL;
  gboolean can_combine = format != NULL && format->holds_several;

  ft_recipe_set_format(&self->preset->recipe, format);
  ft_recipe_set_flag(&self->preset->recipe, "ground", gtk_switch_get_active(self->ground_switch));
  ft_recipe_set_flag(&self->preset->recipe, "fix", gtk_switch_get_active(self->fix_switch));
  ft_recipe_set_flag(&self->preset->recipe, "no-floor",
                     gtk_switch_get_active(self->no_floor_switch));
  ft_queue_upload_group_read(self->upload_group, &self->preset->recipe);
  gtk_widget_set_sensitive(self->ground_row, !gtk_switch_get_active(self->no_floor_switch));
  self->preset->view = adw_combo_row_get_selected(self->view_row);
  self->preset->combines = can_combine && gtk_switch_get_active(self->combine_switch);
  gtk_widget_set_visible(GTK_WIDGET(self->view_row), format == ft_format_find("rig2d"));
  gtk_widget_set_visible(self->combine_row, can_combine);
  ft_character_row_show(self->character_row,
                        ft_recipe_get_string(self->preset->recipe, "character"));
}

void
ft_queue_setup_apply(FtQueueSetup *self)
{
  g_autoptr(GError) scales_error = NULL;
  g_autoptr(GError) pattern_error = NULL;

  if (self->preset != NULL)
    read_choices(self);

  gboolean combines = self->preset != NULL && self->preset->combines;
  gboolean is_one_file = combines || ft_queue_setup_is_dataset(self);
  g_autofree char *name = combines ? name_combined_file(self) : NULL;
  const FtQueueTarget combined = {.name = name, .combines = TRUE};
  const FtQueueTarget *target = ft_queue_setup_is_dataset(self)
                                    ? ft_queue_dataset_group_read(self->dataset_group)
                                : name != NULL ? &combined
                                               : NULL;

  gtk_widget_set_visible(GTK_WIDGET(self->dataset_group), ft_queue_setup_is_dataset(self));
  gtk_widget_set_visible(GTK_WIDGET(self->name_row), combines);
  gtk_widget_set_visible(self->pattern_group, !is_one_file);
  if (self->preset != NULL) {
    read_field(self, self->scales_row, "scale", &scales_error);
    if (!is_one_file)
      read_field(self, self->pattern_row, "name", &pattern_error);
    else if (scales_error == NULL && self->preset->scales->len > 1)
      scales_error = g_error_new_literal(FT_ERROR, FT_ERROR_USAGE,
                                         combines ? _("one file takes one scale")
                                                  : _("a dataset takes one scale"));
  }
  ft_queue_show_note(self->scales_note,
                     is_one_file ? "" : _("Several, as in “0.25, 0.3”, give a file each"),
                     scales_error);
  ft_queue_show_note(self->pattern_note, "", pattern_error);
  self->is_valid = self->preset != NULL && scales_error == NULL && pattern_error == NULL &&
                   (target != NULL || !is_one_file);
  ft_queue_set_up(self->queue, ft_queue_setup_get_preset(self), target, self->folder,
                  gtk_switch_get_active(self->replace_switch));
}

void
ft_queue_setup_fill_fields(FtQueueSetup *self)
{
  g_autofree char *scales = ft_preset_print(self->preset, "scale");
  const char *character = ft_recipe_get_string(self->preset->recipe, "character");

  self->is_filling = TRUE;
  gtk_switch_set_active(self->fix_switch, ft_recipe_get_flag(self->preset->recipe, "fix"));
  gtk_switch_set_active(self->ground_switch, ft_recipe_get_flag(self->preset->recipe, "ground"));
  gtk_switch_set_active(self->combine_switch, self->preset->combines);
  gtk_switch_set_active(self->no_floor_switch,
                        ft_recipe_get_flag(self->preset->recipe, "no-floor"));
  ft_queue_upload_group_fill(self->upload_group, self->preset->recipe);
  gtk_editable_set_text(self->scales_row, scales != NULL ? scales : "1");
  gtk_editable_set_text(self->pattern_row,
                        self->preset->pattern != NULL ? self->preset->pattern : "{name}");
  if (get_format(self) != NULL) {
    adw_combo_row_set_selected(self->format_row, get_format(self) - ft_formats + 1);
    adw_combo_row_set_selected(self->view_row, self->preset->view);
  }
  self->is_filling = FALSE;
  /* What it is decides the usual format. */
  if (character != NULL && ft_recipe_get_loaded(self->preset->recipe, "character") == NULL)
    ft_character_row_load(self->character_row, character);
}
