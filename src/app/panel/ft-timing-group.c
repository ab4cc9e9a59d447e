#include "ft-timing-group.h"

#include "ft-slider-row.h"
#include "ft-step.h"

#include <glib/gi18n.h>
#include <string.h>

struct _FtTimingGroup {
  AdwPreferencesGroup parent_instance;

  FtSliderRow *given_rate; /* Only for a file that states none. */
  FtSliderRow *rate;
  FtSliderRow *trim_start;
  FtSliderRow *trim_end;
  FtDocument *document;
  FtPlayback *playback;
  FtMessages *messages;
  double source_rate; /* The one that the slider is marked for. */
};

G_DEFINE_FINAL_TYPE(FtTimingGroup, ft_timing_group, ADW_TYPE_PREFERENCES_GROUP)

static const FtClip *
get_source(FtTimingGroup *self)
{
  return ft_document_get_evaluation(self->document)->result->source;
}

static void
show_source_rate(FtTimingGroup *self, double own)
{
  g_autofree char *own_label = g_strdup_printf("%.4g", own);
  g_autofree char *subtitle = g_strdup_printf(_("Source: %.5g fps"), own);
  const FtMark marks[] = {
      {own, own_label}, {30, "30"}, {60, "60"}, {15, "15"}, {45, "45"}, {24, "24"},
      {10, "10"},       {4, "4"},   {20, "20"}, {12, "12"}, {6, "6"},   {8, "8"},
      {5, "5"},         {9},        {18},       {36},       {40}};
  const FtSetting *fps = ft_setting_find("fps");
  FtSlider *slider = ft_slider_row_get_slider(self->rate);

  self->source_rate = own;
  ft_slider_set_range(slider, CLAMP(own, fps->minimum, 4), CLAMP(own, 60, fps->maximum), 1, TRUE);
  ft_slider_set_marks(slider, marks, G_N_ELEMENTS(marks));
  ft_slider_row_set_limits(self->rate, fps->minimum, fps->maximum);
  g_object_set(self->rate, "subtitle", subtitle, NULL);
}

static void
show_trim(FtTimingGroup *self, FtSliderRow *row, int frame)
{
  int first = ft_clip_get_first_motion_frame(get_source(self));
  int last = MAX(ft_clip_get_info(get_source(self))->n_frames - 1, 0);

  ft_slider_set_range(ft_slider_row_get_slider(row), first, last, 1, FALSE);
  ft_slider_row_set_limits(row, 0, last);
  ft_slider_row_set_value(row, frame, 0);
  gtk_widget_set_sensitive(GTK_WIDGET(row), last > first);
}

static double
get_usual_rate(FtTimingGroup *self)
{
  return ft_frame_rate_get_usual(ft_document_get_recipe(self->document), get_source(self));
}

static void
show_given_rate(FtTimingGroup *self)
{
  const FtClip *loaded = ft_document_get_evaluation(self->document)->loaded;
  double given = ft_recipe_get_number(ft_document_get_recipe(self->document), "source-fps");

  ft_slider_row_set_value(self->given_rate, given > 0 ? given : ft_clip_get_rate(loaded), 0);
  g_object_set(self->given_rate, "visible", ft_clip_get_info(loaded)->rate_is_guess, "subtitle",
               given > 0 ? _("The file states no rate") : _("A guess: the file states no rate"),
               NULL);
}

static void
given_rate_edited_cb(FtTimingGroup *self, double rate, gboolean continues)
{
  ft_document_set(self->document, "source-fps", g_variant_new_double(rate), continues);
}

static void
refresh(FtTimingGroup *self)
{
  double rate = ft_recipe_get_number(ft_document_get_recipe(self->document), "fps");
  int first = 0, last = 0;

  if (ft_clip_get_rate(get_source(self)) != self->source_rate)
    show_source_rate(self, ft_clip_get_rate(get_source(self)));
  ft_slider_row_set_value(self->rate, rate > 0 ? rate : get_usual_rate(self), 0);
  show_given_rate(self);
  ft_document_get_trim(self->document, &first, &last);
  show_trim(self, self->trim_start, first);
  show_trim(self, self->trim_end, last);
}

static void
rate_edited_cb(FtTimingGroup *self, double rate, gboolean continues)
{
  gboolean is_own = rate == get_usual_rate(self);

  ft_document_set(self->document, "fps", is_own ? NULL : g_variant_new_double(rate), continues);
}

static void
trim_edited_cb(FtTimingGroup *self, double frame, gboolean continues, FtSliderRow *row)
{
  gboolean is_end = row == self->trim_end;
  int first = 0, last = 0;

  ft_document_get_trim(self->document, &first, &last);
  ft_document_move_trim(self->document, is_end, frame, continues);
  if (!continues && (is_end ? round(frame) < first : round(frame) > last))
    ft_messages_toast_with_button(self->messages,
                                  is_end ? _("That is before Trim start, which was reset")
                                         : _("That is past Trim end, which was reset"),
                                  _("_Undo"), "win.undo");
  /* The other end may have stopped it short, leaving the recipe as it was. */
  refresh(self);
  if (!ft_playback_get_playing(self->playback))
    ft_playback_seek_source(self->playback, round(frame));
}

static gboolean
parse_time_cb(FtTimingGroup *self, const char *text, double *frame)
{
  const FtClip *source = get_source(self);
  g_autofree char *number = g_str_has_suffix(text, "s") ? g_strndup(text, strlen(text) - 1) : NULL;

  if (number == NULL || !ft_parse_fraction(number, frame))
    return FALSE;
  *frame = ft_clip_get_frame_at(source, *frame);
  return TRUE;
}

void
ft_timing_group_attach(FtTimingGroup *self, FtWorkspace *workspace)
{
  static const FtMark usual_rates[] = {{20, "20"}, {30, "30"}, {60, "60"}, {24}, {25}, {50}};
  FtDocument *document = workspace->document;
  const FtSetting *given = ft_setting_find("source-fps");
  FtSlider *slider = ft_slider_row_get_slider(self->given_rate);

  ft_slider_set_range(slider, 10, 60, 1, TRUE);
  ft_slider_set_marks(slider, usual_rates, G_N_ELEMENTS(usual_rates));
  ft_slider_row_set_limits(self->given_rate, given->minimum, given->maximum);
  self->document = document;
  self->playback = workspace->playback;
  self->messages = workspace->messages;
  ft_follow_document(document, G_CALLBACK(refresh), self, "edited", "evaluated", NULL);
}

static void
ft_timing_group_class_init(FtTimingGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(FT_TYPE_SLIDER_ROW);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/timing-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtTimingGroup, given_rate);
  gtk_widget_class_bind_template_child(widget_class, FtTimingGroup, rate);
  gtk_widget_class_bind_template_child(widget_class, FtTimingGroup, trim_start);
  gtk_widget_class_bind_template_child(widget_class, FtTimingGroup, trim_end);
  gtk_widget_class_bind_template_callback(widget_class, given_rate_edited_cb);
  gtk_widget_class_bind_template_callback(widget_class, rate_edited_cb);
  gtk_widget_class_bind_template_callback(widget_class, trim_edited_cb);
  gtk_widget_class_bind_template_callback(widget_class, parse_time_cb);
}

static void
ft_timing_group_init(FtTimingGroup *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  ft_slider_rows_align(self->trim_start, self->trim_end, NULL);
}
