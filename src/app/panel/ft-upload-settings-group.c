#include "ft-upload-settings-group.h"

#include "ft-slider-row.h"
#include "ft-step.h"

#include <glib/gi18n.h>

/* The field takes the whole range, but people seldom ease for longer. */
#define EASE_REACH_SECONDS 3

enum { IN, OUT };

static const char *const loop_names[] = {"loop-in", "loop-out"};
static const char *const ease_names[] = {"ease-in", "ease-out"};

struct _FtUploadSettingsGroup {
  AdwPreferencesGroup parent_instance;

  AdwComboRow *priority, *hands;
  GtkSwitch *loops;
  FtSliderRow *loop_in, *loop_out, *ease_in, *ease_out;
  FtDocument *document;
  gboolean is_refreshing;
};

G_DEFINE_FINAL_TYPE(FtUploadSettingsGroup, ft_upload_settings_group, ADW_TYPE_PREFERENCES_GROUP)

static const FtResult *
get_result(FtUploadSettingsGroup *self)
{
  return ft_document_get_evaluation(self->document)->result;
}

static FtSlAnimation *
copy_settings(const FtClip *clip)
{
  const FtSlAnimation *own = ft_sl_animation_of(clip);

  return own != NULL ? ft_sl_animation_new_like(own)
                     : ft_sl_animation_new(ft_sl_get_duration(clip, FT_SL_VIA_ANIM));
}

/* The recipe's own value if it is in this unit, since the evaluation lags behind a drag. */
static double
get_latest(FtUploadSettingsGroup *self, const char *name, const char *unit, double evaluated)
{
  GVariant *value = ft_recipe_get(ft_document_get_recipe(self->document), name);
  const char *given_unit = NULL;
  double given = 0;

  if (value != NULL)
    g_variant_get(value, "(d&s)", &given, &given_unit);
  return g_strcmp0(given_unit, unit) == 0 ? given : evaluated;
}

static void
show_loop_point(FtUploadSettingsGroup *self, int end, const FtSlAnimation *settings)
{
  FtSliderRow *row = end == IN ? self->loop_in : self->loop_out;
  const FtClip *clip = get_result(self)->clip;
  double time = end == IN ? settings->loop_in : settings->loop_out;
  double start = ft_sl_time_to_source(clip, 0);
  double stop = ft_sl_time_to_source(clip, settings->duration);
  double first = round(fmin(start, stop));
  double last = round(fmax(start, stop));
  double frame = get_latest(self, loop_names[end], "f", round(ft_sl_time_to_source(clip, time)));
  /* Translators: the upload dialog takes the percentage. */
  g_autofree char *place = g_strdup_printf(
      _("%.2f s · %.3f%%"), time, settings->duration > 0 ? 100 * time / settings->duration : 0);

  ft_slider_set_range(ft_slider_row_get_slider(row), first, last, 1, FALSE);
  ft_slider_row_set_limits(row, first, last);
  ft_slider_row_set_value(row, CLAMP(frame, first, last), 0);
  g_object_set(row, "subtitle", place, "visible",
               settings->loops && ft_clip_get_n_motion_frames(clip) > 1, NULL);
}

static void
refresh(FtUploadSettingsGroup *self)
{
  g_autoptr(FtSlAnimation) settings = copy_settings(get_result(self)->clip);

  self->is_refreshing = TRUE;
  adw_combo_row_set_selected(self->priority, CLAMP(settings->priority, 0, FT_SL_MAX_PRIORITY));
  adw_combo_row_set_selected(self->hands,
                             ft_sl_hand_names[settings->hands] != NULL ? settings->hands : 0);
  gtk_switch_set_active(self->loops, settings->loops);
  self->is_refreshing = FALSE;
  show_loop_point(self, IN, settings);
  show_loop_point(self, OUT, settings);
  ft_slider_row_set_value(
      self->ease_in, get_latest(self, ease_names[IN], "", round(settings->ease_in * 1e4) / 1e4), 2);
  ft_slider_row_set_value(
      self->ease_out, get_latest(self, ease_names[OUT], "", round(settings->ease_out * 1e4) / 1e4),
      2);
}

/* Choosing the source's own value again gives its joints their own priorities back. */
static void
chosen_cb(FtUploadSettingsGroup *self, GParamSpec *spec, AdwComboRow *row)
{
  guint position = adw_combo_row_get_selected(row);

  if (self->document == NULL || self->is_refreshing || position == GTK_INVALID_LIST_POSITION)
    return;

  g_autoptr(FtSlAnimation) own = copy_settings(get_result(self)->source);
  const FtSetting *setting = ft_setting_find(row == self->priority ? "priority" : "hands");
  gboolean is_own = (int)position == (row == self->priority ? own->priority : own->hands);

  ft_document_set(self->document, setting->name,
                  is_own ? NULL : g_variant_new_string(setting->choices[position]), FALSE);
}

static void
loops_changed_cb(FtUploadSettingsGroup *self)
{
  if (self->document == NULL || self->is_refreshing)
    return;

  const FtRecipe *recipe = ft_document_get_recipe(self->document);
  gboolean loops = gtk_switch_get_active(self->loops);
  gboolean is_implied = ft_sl_settings_imply_loop(recipe, get_result(self)->source);

  ft_document_set(self->document, "looped",
                  loops == is_implied ? NULL : g_variant_new_string(loops ? "yes" : "no"), FALSE);
}

/* As a source frame, so that the point stays on its pose through later trims. */
static void
loop_edited_cb(FtUploadSettingsGroup *self, double frame, gboolean continues, FtSliderRow *row)
{
  const FtClip *clip = get_result(self)->clip;
  g_autoptr(FtSlAnimation) settings = copy_settings(clip);
  int end = row == self->loop_in ? IN : OUT;
  double other =
      round(ft_sl_time_to_source(clip, end == IN ? settings->loop_out : settings->loop_in));
  gboolean is_lower = (end == IN) == (ft_clip_get_info(clip)->source_step > 0);

  frame = is_lower ? fmin(round(frame), other) : fmax(round(frame), other);
  ft_document_set(self->document, loop_names[end], g_variant_new("(ds)", frame, "f"), continues);
}

static void
ease_edited_cb(FtUploadSettingsGroup *self, double seconds, gboolean continues, FtSliderRow *row)
{
  g_autoptr(FtSlAnimation) own = copy_settings(get_result(self)->source);
  int end = row == self->ease_in ? IN : OUT;
  gboolean is_own = fabs(seconds - (end == IN ? own->ease_in : own->ease_out)) < 1e-4;

  ft_document_set(self->document, ease_names[end],
                  is_own ? NULL : g_variant_new("(ds)", seconds, ""), continues);
}

void
ft_upload_settings_group_set_route(FtUploadSettingsGroup *self, FtSlRoute route)
{
  adw_preferences_group_set_description(
      ADW_PREFERENCES_GROUP(self),
      route == FT_SL_VIA_ANIM ? _("The .anim file holds these.")
                              : _("A BVH file cannot hold these. Type them in as you upload."));
}

void
ft_upload_settings_group_attach(FtUploadSettingsGroup *self, FtWorkspace *workspace)
{
  FtSliderRow *eases[] = {self->ease_in, self->ease_out};

  self->document = workspace->document;
  for (int end = IN; end <= OUT; end++) {
    ft_slider_set_range(ft_slider_row_get_slider(eases[end]), 0, EASE_REACH_SECONDS, 0.05, FALSE);
    ft_slider_row_set_limits(eases[end], 0, FT_SL_MAX_EASE_SECONDS);
  }
  ft_slider_row_align(self->ease_in, self->ease_out);
  ft_upload_settings_group_set_route(self, FT_SL_VIA_BVH);
  ft_follow_document(workspace->document, G_CALLBACK(refresh), self, "evaluated", NULL);
}

static void
ft_upload_settings_group_class_init(FtUploadSettingsGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(FT_TYPE_SLIDER_ROW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/app/footing/Footing/upload-settings-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtUploadSettingsGroup, priority);
  gtk_widget_class_bind_template_child(widget_class, FtUploadSettingsGroup, hands);
  gtk_widget_class_bind_template_child(widget_class, FtUploadSettingsGroup, loops);
  gtk_widget_class_bind_template_child(widget_class, FtUploadSettingsGroup, loop_in);
  gtk_widget_class_bind_template_child(widget_class, FtUploadSettingsGroup, loop_out);
  gtk_widget_class_bind_template_child(widget_class, FtUploadSettingsGroup, ease_in);
  gtk_widget_class_bind_template_child(widget_class, FtUploadSettingsGroup, ease_out);
  gtk_widget_class_bind_template_callback(widget_class, chosen_cb);
  gtk_widget_class_bind_template_callback(widget_class, loops_changed_cb);
  gtk_widget_class_bind_template_callback(widget_class, loop_edited_cb);
  gtk_widget_class_bind_template_callback(widget_class, ease_edited_cb);
}

static void
ft_upload_settings_group_init(FtUploadSettingsGroup *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
