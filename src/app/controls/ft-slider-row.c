#include "ft-slider-row.h"

#include "ft-setting.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MAX_DECIMALS 4

struct _FtSliderRow {
  AdwPreferencesRow parent_instance;

  GtkGrid *grid;
  GtkWidget *titles;
  GtkLabel *subtitle;
  GtkLabel *unit;
  GtkLabel *complaint;
  GtkLabel *obstacle;
  AdwBin *suffix;
  GtkEditable *field;
  FtSlider *slider;

  double minimum, maximum;
  char *text; /* Of the value. */
};

G_DEFINE_FINAL_TYPE(FtSliderRow, ft_slider_row, ADW_TYPE_PREFERENCES_ROW)

enum { PROP_SUBTITLE = 1, PROP_UNIT, PROP_HINT, PROP_SUFFIX, PROP_COMPACT };
enum { EDITED, PARSE, N_SIGNALS };

static guint signals[N_SIGNALS];

static void
set_optional_text(GtkLabel *label, const char *text)
{
  gtk_label_set_text(label, text != NULL ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(label), text != NULL);
}

static void
complain(FtSliderRow *self, const char *complaint)
{
  set_optional_text(self->complaint, complaint);
  if (complaint != NULL)
    gtk_widget_add_css_class(GTK_WIDGET(self->field), "error");
  else
    gtk_widget_remove_css_class(GTK_WIDGET(self->field), "error");
}

static void
restore_field(FtSliderRow *self)
{
  complain(self, NULL);
  if (!g_str_equal(gtk_editable_get_text(self->field), self->text))
    gtk_editable_set_text(self->field, self->text);
}

/* People type the unit that they see, as in "30 fps". */
static gboolean
parse(FtSliderRow *self, const char *typed, double *value)
{
  g_autofree char *text = g_strstrip(g_strdup(typed));
  const char *unit = gtk_label_get_text(self->unit);
  gboolean understood = FALSE;

  g_signal_emit(self, signals[PARSE], 0, text, value, &understood);
  if (g_str_has_suffix(text, unit))
    text[strlen(text) - strlen(unit)] = '\0';
  return understood || ft_parse_fraction(text, value);
}

static gboolean
commit(FtSliderRow *self)
{
  const char *typed = gtk_editable_get_text(self->field);
  double value = 0;

  /* The shown text may be rounded, so leaving it alone must not change the value. */
  if (g_str_equal(typed, self->text))
    return TRUE;
  if (!parse(self, typed, &value) || value < self->minimum || value > self->maximum)
    return FALSE;
  g_signal_emit(self, signals[EDITED], 0, value, FALSE);
  return TRUE;
}

static void
field_activated_cb(FtSliderRow *self)
{
  g_autofree char *range =
      g_strdup_printf(_("Enter a number from %.10g to %.10g"), self->minimum, self->maximum);
  g_autofree char *complaint =
      g_strjoin("\n", range, gtk_widget_get_tooltip_text(GTK_WIDGET(self->field)), NULL);

  if (!commit(self)) {
    complain(self, complaint);
    return;
  }
  restore_field(self);
  /* The row has no keys of its own, so the window's work again, and Tab goes on from here. */
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void
focus_changed_cb(GtkWidget *self)
{
  if (!gtk_widget_is_focus(self))
    gtk_widget_set_focusable(self, FALSE);
}

static void
field_left_cb(FtSliderRow *self)
{
  commit(self);
  restore_field(self);
}

static gboolean
field_key_cb(FtSliderRow *self, guint key)
{
  if (key == GDK_KEY_Escape)
    restore_field(self);
  return key == GDK_KEY_Escape;
}

static void
slider_edited_cb(FtSliderRow *self, double value, gboolean continues)
{
  g_signal_emit(self, signals[EDITED], 0, value, continues);
}

static void
title_changed_cb(FtSliderRow *self)
{
  const char *title = adw_preferences_row_get_title(ADW_PREFERENCES_ROW(self));
  g_autofree char *field_name = g_strdup_printf(_("%s value"), title);

  ft_slider_set_name(self->slider, title);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->field), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 field_name, -1);
}

FtSlider *
ft_slider_row_get_slider(FtSliderRow *self)
{
  return self->slider;
}

void
ft_slider_rows_align(FtSliderRow *first, ...)
{
  g_autoptr(GtkSizeGroup) group = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  va_list rows;

  va_start(rows, first);
  for (FtSliderRow *row = first; row != NULL; row = va_arg(rows, FtSliderRow *))
    gtk_size_group_add_widget(group, row->titles);
  va_end(rows);
}

void
ft_slider_row_set_obstacle(FtSliderRow *self, const char *reason)
{
  set_optional_text(self->obstacle, reason);
  gtk_widget_set_sensitive(GTK_WIDGET(self->slider), reason == NULL);
  gtk_widget_set_sensitive(GTK_WIDGET(self->field), reason == NULL);
}

static gboolean
parse_length_cb(FtSliderRow *self, const char *text, double *millimetres)
{
  double metres = 0;

  if (!ft_parse_length(text, &metres))
    return FALSE;
  *millimetres = round(metres * 1e9) / 1e6;
  return TRUE;
}

void
ft_slider_row_take_lengths(FtSliderRow *self)
{
  g_signal_connect(self, "parse", G_CALLBACK(parse_length_cb), NULL);
}

void
ft_slider_row_set_limits(FtSliderRow *self, double minimum, double maximum)
{
  self->minimum = minimum;
  self->maximum = maximum;
}

void
ft_slider_row_set_value(FtSliderRow *self, double value, int n_decimals)
{
  while (n_decimals < MAX_DECIMALS && fabs(remainder(value * pow(10, n_decimals), 1)) > 1e-6 &&
         fabs(value) * pow(10, n_decimals) < 1000)
    n_decimals++;

  g_autofree char *old = self->text;

  self->text = g_strdup_printf("%.*f", n_decimals, value + 0.0);
  ft_slider_set_value(self->slider, value, self->text);
  /* An unrelated refresh must not wipe what is being typed. */
  if (!g_str_equal(old, self->text))
    restore_field(self);
}

static void
make_compact(FtSliderRow *self)
{
  GtkLayoutManager *layout = gtk_widget_get_layout_manager(GTK_WIDGET(self->grid));

  g_object_set(gtk_layout_manager_get_layout_child(layout, GTK_WIDGET(self->slider)), "row", 0,
               "column", 1, "column-span", 1, NULL);
  gtk_widget_set_hexpand(self->titles, FALSE);
  gtk_widget_add_css_class(GTK_WIDGET(self), "compact");
}

static void
ft_slider_row_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  FtSliderRow *self = FT_SLIDER_ROW(object);

  if (id == PROP_SUBTITLE || id == PROP_UNIT)
    set_optional_text(id == PROP_UNIT ? self->unit : self->subtitle, g_value_get_string(value));
  else if (id == PROP_HINT)
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->field), g_value_get_string(value));
  else if (id == PROP_SUFFIX)
    g_object_set(self->suffix, "child", g_value_get_object(value), "visible", TRUE, NULL);
  else if (g_value_get_boolean(value))
    make_compact(self);
}

static void
ft_slider_row_finalize(GObject *object)
{
  g_free(FT_SLIDER_ROW(object)->text);
  G_OBJECT_CLASS(ft_slider_row_parent_class)->finalize(object);
}

static void
ft_slider_row_class_init(FtSliderRowClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;

  object_class->set_property = ft_slider_row_set_property;
  object_class->finalize = ft_slider_row_finalize;
  g_object_class_install_property(object_class, PROP_SUBTITLE,
                                  g_param_spec_string("subtitle", NULL, NULL, NULL, flags));
  g_object_class_install_property(object_class, PROP_HINT,
                                  g_param_spec_string("hint", NULL, NULL, NULL, flags));
  g_object_class_install_property(object_class, PROP_UNIT,
                                  g_param_spec_string("unit", NULL, NULL, NULL, flags));
  g_object_class_install_property(
      object_class, PROP_SUFFIX, g_param_spec_object("suffix", NULL, NULL, GTK_TYPE_WIDGET, flags));
  g_object_class_install_property(object_class, PROP_COMPACT,
                                  g_param_spec_boolean("compact", NULL, NULL, FALSE, flags));
  signals[EDITED] = g_signal_new("edited", FT_TYPE_SLIDER_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_BOOLEAN);
  signals[PARSE] = g_signal_new("parse", FT_TYPE_SLIDER_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_BOOLEAN, 2, G_TYPE_STRING, G_TYPE_POINTER);

  g_type_ensure(FT_TYPE_SLIDER);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/slider-row.ui");
  gtk_widget_class_bind_template_child(widget_class, FtSliderRow, grid);
  gtk_widget_class_bind_template_child(widget_class, FtSliderRow, titles);
  gtk_widget_class_bind_template_child(widget_class, FtSliderRow, subtitle);
  gtk_widget_class_bind_template_child(widget_class, FtSliderRow, unit);
  gtk_widget_class_bind_template_child(widget_class, FtSliderRow, complaint);
  gtk_widget_class_bind_template_child(widget_class, FtSliderRow, obstacle);
  gtk_widget_class_bind_template_child(widget_class, FtSliderRow, suffix);
  gtk_widget_class_bind_template_child(widget_class, FtSliderRow, field);
  gtk_widget_class_bind_template_child(widget_class, FtSliderRow, slider);
  gtk_widget_class_bind_template_callback(widget_class, field_activated_cb);
  gtk_widget_class_bind_template_callback(widget_class, field_left_cb);
  gtk_widget_class_bind_template_callback(widget_class, field_key_cb);
  gtk_widget_class_bind_template_callback(widget_class, slider_edited_cb);
  gtk_widget_class_bind_template_callback(widget_class, title_changed_cb);
}

static void
ft_slider_row_init(FtSliderRow *self)
{
  self->text = g_strdup("");
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect(self, "notify::has-focus", G_CALLBACK(focus_changed_cb), NULL);
}
