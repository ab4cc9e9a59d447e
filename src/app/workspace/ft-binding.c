#include "ft-binding.h"
#include "ft-explain.h"

#include <glib/gi18n.h>

typedef struct {
  FtDocument *document;
  const char *name;
  int n_decimals;
} Binding;

static const Binding *
get_binding(gpointer control)
{
  return g_object_get_data(control, "ft-binding");
}

static void
free_binding(gpointer data)
{
  Binding *binding = data;

  g_clear_weak_pointer(&binding->document);
  g_free(binding);
}

static void
bind(FtDocument *document, const char *name, gpointer control, int n_decimals, GCallback refresh)
{
  Binding *binding = g_new0(Binding, 1);

  g_set_weak_pointer(&binding->document, document);
  binding->name = ft_setting_find(name)->name;
  binding->n_decimals = n_decimals;
  g_object_set_data_full(control, "ft-binding", binding, free_binding);
  ft_follow_document(document, refresh, control, "edited", NULL);
}

/* A refresh that comes back this way changes nothing, and must not end the drag that caused it. */
static void
edit(gpointer control, GVariant *value)
{
  const Binding *binding = get_binding(control);
  g_autoptr(GVariant) held = value != NULL ? g_variant_ref_sink(value) : NULL;

  if (binding->document == NULL)
    return;

  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(binding->document));

  ft_recipe_set(&recipe, binding->name, held);
  if (!ft_recipe_equal(recipe, ft_document_get_recipe(binding->document)))
    ft_document_edit(binding->document, recipe, FALSE);
}

static void
show_flag(gpointer control, FtDocument *document)
{
  g_object_set(control, "active",
               ft_recipe_get_flag(ft_document_get_recipe(document), get_binding(control)->name),
               NULL);
}

static void
flag_changed_cb(gpointer control)
{
  gboolean active = FALSE;

  g_object_get(control, "active", &active, NULL);
  edit(control, g_variant_new_boolean(active));
}

void
ft_bind_flag(FtDocument *document, const char *name, gpointer control)
{
  bind(document, name, control, 0, G_CALLBACK(show_flag));
  g_signal_connect(control, "notify::active", G_CALLBACK(flag_changed_cb), NULL);
}

static void
show_choice(AdwComboRow *row, FtDocument *document)
{
  adw_combo_row_set_selected(
      row, 1 + ft_recipe_get_choice(ft_document_get_recipe(document), get_binding(row)->name));
}

static void
choice_changed_cb(AdwComboRow *row)
{
  const char *const *choices = ft_setting_find(get_binding(row)->name)->choices;
  guint selected = adw_combo_row_get_selected(row);

  if (selected != GTK_INVALID_LIST_POSITION)
    edit(row, selected > 0 ? g_variant_new_string(choices[selected - 1]) : NULL);
}

void
ft_bind_choice(FtDocument *document, const char *name, AdwComboRow *row)
{
  bind(document, name, row, 0, G_CALLBACK(show_choice));
  g_signal_connect(row, "notify::selected", G_CALLBACK(choice_changed_cb), NULL);
}

static void
show_number(FtSliderRow *row, FtDocument *document)
{
  const Binding *binding = get_binding(row);
  double value = ft_recipe_get_number(ft_document_get_recipe(document), binding->name);

  if (!isnan(value))
    ft_slider_row_set_value(row, value, binding->n_decimals);
}

static void
number_edited_cb(FtSliderRow *row, double value, gboolean continues)
{
  const Binding *binding = get_binding(row);

  if (binding->document != NULL)
    ft_document_set(binding->document, binding->name, g_variant_new_double(value), continues);
}

void
ft_bind_number(FtDocument *document, const char *name, FtSliderRow *row, int n_decimals)
{
  const FtSetting *setting = ft_setting_find(name);

  ft_slider_row_set_limits(row, setting->minimum, setting->maximum);
  bind(document, name, row, n_decimals, G_CALLBACK(show_number));
  g_signal_connect(row, "edited", G_CALLBACK(number_edited_cb), NULL);
}

void
ft_bind_millimetres(FtDocument *document, const char *name, FtSliderRow *row, double least,
                    double most)
{
  ft_slider_set_range(ft_slider_row_get_slider(row), least, most, 5, FALSE);
  ft_slider_row_take_lengths(row);
  ft_bind_number(document, name, row, 0);
}

static void
show_playing(GtkButton *button, GParamSpec *spec, FtPlayback *playback)
{
  gboolean playing = ft_playback_get_playing(playback);
  const char *name = playing ? _("Pause") : _("Play");

  gtk_button_set_icon_name(button, playing ? "media-playback-pause-symbolic"
                                           : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text(GTK_WIDGET(button), name);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
ft_bind_play_button(FtPlayback *playback, GtkButton *button)
{
  g_signal_connect_object(playback, "notify::playing", G_CALLBACK(show_playing), button,
                          G_CONNECT_SWAPPED);
  show_playing(button, NULL, playback);
}

void
ft_explain_setting(FtDocument *document, gpointer control, const char *setting,
                   const char *subtitle)
{
  GtkWidget *row = gtk_widget_get_ancestor(control, ADW_TYPE_PREFERENCES_ROW);
  g_autoptr(GError) error = NULL;

  ft_result_can_apply(ft_document_get_evaluation(document)->result, setting, &error);
  ft_row_explain(row, error, subtitle);
  if (ft_recipe_get(ft_document_get_recipe(document), setting) != NULL)
    gtk_widget_set_sensitive(control, TRUE);
}
