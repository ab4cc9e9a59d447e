#include "ft-upload-settings-group.h"

#include "ft-binding.h"
#include "ft-document-couple.h"
#include "ft-joint-list.h"
#include "ft-sl-left-out.h"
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

  AdwComboRow *priority, *hands, *expression;
  GtkWidget *mixed_row, *constraints_row, *stays_row;
  GtkSwitch *loops, *constraints, *stays;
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
show_mixed_priorities(FtUploadSettingsGroup *self)
{
  const FtSlAnimation *table = ft_sl_table_of(get_result(self)->clip);
  g_autoptr(GString) list = g_string_new(NULL);
  gboolean is_used[FT_SL_MAX_PRIORITY + 1] = {FALSE};
  gboolean differs = FALSE;

  for (guint i = 0; table != NULL && i < table->tracks->len; i++)
    is_used[ft_sl_track_get_priority(ft_sl_animation_get_track(table, i), table)] = TRUE;
  for (int priority = FT_SL_MAX_PRIORITY; table != NULL && priority >= 0; priority--) {
    if (!is_used[priority])
      continue;
    g_string_append_printf(list, "%s%d", list->len > 0 ? C_("list", ", ") : "", priority);
    differs |= priority != table->priority;
  }

  /* The list goes onto a new line whole. */
  g_string_replace(list, " ", "\u00a0", 0);

  g_autofree char *text = g_strdup_printf(_("Its joints keep their own: %s"), list->str);

  g_object_set(self->mixed_row, "subtitle", text, "visible", differs, NULL);
}

static void
show_constraints(FtUploadSettingsGroup *self)
{
  const FtResult *result = get_result(self);
  const FtSlAnimation *given = ft_sl_animation_of(result->source);
  gboolean is_anim = result->destination.format->holds_upload_settings;
  guint n = given != NULL && is_anim ? given->constraints->len : 0;
  g_autofree char *count =
      g_strdup_printf(n > FT_SL_MAX_CONSTRAINTS ? _("%u, which the viewer ignores")
                                                : _("%u, shown as dots while they hold"),
                      n);

  g_object_set(self->constraints_row, "subtitle", count, "visible", n > 0, NULL);
  gtk_switch_set_active(
      self->constraints,
      !ft_recipe_get_flag(ft_document_get_recipe(self->document), "drop-constraints"));
  gtk_widget_set_visible(self->stays_row, is_anim);
  if (is_anim)
    ft_explain_setting(
        self->document, self->stays, "stay-on-ground",
        _("For avatars of every size. It follows the viewer’s source, and is untried on a grid"));
}

static void
refresh(FtUploadSettingsGroup *self)
{
  g_autoptr(FtSlAnimation) settings = copy_settings(get_result(self)->clip);

  self->is_refreshing = TRUE;
  adw_combo_row_set_selected(self->priority, CLAMP(settings->priority, 0, FT_SL_MAX_PRIORITY));
  adw_combo_row_set_selected(self->hands,
                             ft_sl_hand_names[settings->hands] != NULL ? settings->hands : 0);
  adw_combo_row_set_selected(self->expression, MAX(ft_sl_find_emote(settings->emote), 0));
  gtk_switch_set_active(self->loops, settings->loops);
  show_constraints(self);
  self->is_refreshing = FALSE;
  show_mixed_priorities(self);
  show_loop_point(self, IN, settings);
  show_loop_point(self, OUT, settings);
  ft_slider_row_set_value(
      self->ease_in, get_latest(self, ease_names[IN], "", round(settings->ease_in * 1e4) / 1e4), 2);
  ft_slider_row_set_value(
      self->ease_out, get_latest(self, ease_names[OUT], "", round(settings->ease_out * 1e4) / 1e4),
      2);
}

/* Whether the row would show the source's value if its setting were absent, and nothing else would
 * change. */
static gboolean
falls_back_on_source(FtUploadSettingsGroup *self, AdwComboRow *row)
{
  const FtSlAnimation *given = ft_sl_animation_of(get_result(self)->source);

  if (row == self->priority)
    return ft_document_get_companion(self->document) == NULL &&
           (given == NULL || !ft_sl_animation_mixes_priorities(given));
  return row != self->hands || !ft_recipe_get_flag(get_result(self)->recipe, "mirror");
}

static void
chosen_cb(FtUploadSettingsGroup *self, GParamSpec *spec, AdwComboRow *row)
{
  guint position = adw_combo_row_get_selected(row);

  if (self->document == NULL || self->is_refreshing || position == GTK_INVALID_LIST_POSITION)
    return;

  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self->document));
  g_autoptr(FtSlAnimation) own = copy_settings(get_result(self)->source);
  const FtSetting *setting = ft_setting_find(row == self->priority ? "priority"
                                             : row == self->hands  ? "hands"
                                                                   : "expression");
  int usual = row == self->priority ? own->priority
              : row == self->hands  ? own->hands
                                    : ft_sl_find_emote(own->emote);
  gboolean is_own = (int)position == usual && falls_back_on_source(self, row);

  if (row == self->priority && ft_recipe_get(recipe, "priority") == NULL)
    ft_recipe_keep_priorities(&recipe, get_result(self));
  ft_recipe_set_string(&recipe, setting->name, is_own ? NULL : setting->choices[position]);
  ft_document_edit(self->document, recipe, FALSE);
}

static void
unify_cb(FtUploadSettingsGroup *self)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self->document));

  ft_recipe_forget_joints(&recipe, TRUE);
  ft_recipe_set_string(
      &recipe, "priority",
      ft_setting_find("priority")->choices[adw_combo_row_get_selected(self->priority)]);
  ft_document_edit_as(self->document, _("Make Equal"), recipe, FALSE);
}

static void
constraints_changed_cb(FtUploadSettingsGroup *self)
{
  if (self->document != NULL && !self->is_refreshing)
    ft_document_set(self->document, "drop-constraints",
                    g_variant_new_boolean(!gtk_switch_get_active(self->constraints)), FALSE);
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
  ft_slider_rows_align(self->ease_in, self->ease_out, NULL);
  ft_bind_flag(self->document, "stay-on-ground", self->stays);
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
  gtk_widget_class_bind_template_child(widget_class, FtUploadSettingsGroup, expression);
  gtk_widget_class_bind_template_child(widget_class, FtUploadSettingsGroup, mixed_row);
  gtk_widget_class_bind_template_child(widget_class, FtUploadSettingsGroup, constraints_row);
  gtk_widget_class_bind_template_child(widget_class, FtUploadSettingsGroup, constraints);
  gtk_widget_class_bind_template_child(widget_class, FtUploadSettingsGroup, stays_row);
  gtk_widget_class_bind_template_child(widget_class, FtUploadSettingsGroup, stays);
  gtk_widget_class_bind_template_callback(widget_class, unify_cb);
  gtk_widget_class_bind_template_callback(widget_class, constraints_changed_cb);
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
