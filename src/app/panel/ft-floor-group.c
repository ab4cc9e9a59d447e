#include "ft-floor-group.h"

#include "ft-binding.h"
#include "ft-explain.h"
#include "ft-step.h"

#include <glib/gi18n.h>

/* Millimetres either way, for each metre of the avatar's height. */
#define HEIGHT_REACH 140

struct _FtFloorGroup {
  AdwPreferencesGroup parent_instance;

  FtSliderRow *height;
  AdwActionRow *ground_row, *lock_row, *lift_row;
  GtkSwitch *ground, *lock_feet, *lift_steps, *no_floor;
  FtDocument *document;
};

G_DEFINE_FINAL_TYPE(FtFloorGroup, ft_floor_group, ADW_TYPE_PREFERENCES_GROUP)

static FtVec3
get_up(FtFloorGroup *self)
{
  return ft_up_get_vector(
      ft_clip_get_info(ft_document_get_evaluation(self->document)->result->unturned)->up);
}

static void
refresh_height(FtFloorGroup *self, const FtEvaluation *evaluation)
{
  FtVec3 offset = ft_recipe_get_vector(ft_document_get_recipe(self->document), "offset");
  double reach = 50 * ceil(HEIGHT_REACH * ft_stage_get_height(evaluation->stage) / 50);
  g_autoptr(GError) error = NULL;

  ft_result_can_apply(evaluation->result, "offset", &error);
  ft_slider_set_range(ft_slider_row_get_slider(self->height), -reach, reach, 1, FALSE);
  ft_slider_row_set_value(self->height, ft_vec3_dot(offset, get_up(self)), 0);
  ft_row_explain(self->height, error, NULL);
}

static gboolean
lifts_steps(FtFloorGroup *self, const FtRecipe *recipe)
{
  return ft_lock_feet_lifts_steps(recipe,
                                  ft_document_get_evaluation(self->document)->result->source);
}

static void
refresh_lift(FtFloorGroup *self)
{
  const FtRecipe *recipe = ft_document_get_recipe(self->document);

  gtk_widget_set_visible(GTK_WIDGET(self->lift_row), ft_recipe_get_flag(recipe, "lock-feet") &&
                                                         !ft_recipe_get_flag(recipe, "no-floor"));
  gtk_switch_set_active(self->lift_steps, lifts_steps(self, recipe));
}

static void
lift_toggled_cb(FtFloorGroup *self)
{
  gboolean is_on = gtk_switch_get_active(self->lift_steps);
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self->document));

  if (is_on == lifts_steps(self, recipe))
    return;
  ft_recipe_set(&recipe, "lift-steps", NULL);
  if (is_on != lifts_steps(self, recipe))
    ft_recipe_set_string(&recipe, "lift-steps", is_on ? "yes" : "no");
  ft_document_edit(self->document, recipe, FALSE);
}

static void
refresh(FtFloorGroup *self)
{
  const FtEvaluation *evaluation = ft_document_get_evaluation(self->document);
  const FtVerdict *verdict = ft_document_get_verdict(self->document);
  gboolean is_seated = evaluation->result->avatar.seat > 0;
  g_autoptr(GError) cannot_ground = NULL;
  g_autoptr(GError) cannot_lock = NULL;
  g_autofree char *slide =
      verdict != NULL && verdict->analysis->n_footprints > 0
          ? g_strdup_printf(_("Planted feet slide %.0f mm/s"), 1000 * verdict->slide_speed)
          : g_strdup(_("Stops planted feet from sliding"));

  refresh_height(self, evaluation);
  refresh_lift(self);
  ft_result_can_apply(evaluation->result, "ground", &cannot_ground);
  ft_result_can_apply(evaluation->result, "lock-feet", &cannot_lock);
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->ground_row),
                                is_seated ? _("Keep on seat") : _("Keep on floor"));
  ft_row_explain(self->ground_row, cannot_ground,
                 is_seated ? _("And feet on the floor, if they reach")
                           : _("Jumps and stairs are kept"));
  ft_row_explain(self->lock_row, cannot_lock, slide);

  /* A switch that is on can always be turned off. */
  if (gtk_switch_get_active(self->lock_feet))
    gtk_widget_set_sensitive(GTK_WIDGET(self->lock_feet), TRUE);
  if (gtk_switch_get_active(self->ground) || gtk_switch_get_active(self->no_floor))
    gtk_widget_set_sensitive(GTK_WIDGET(self->ground),
                             is_seated || !gtk_switch_get_active(self->no_floor));
}

static void
height_edited_cb(FtFloorGroup *self, double millimetres, gboolean continues)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self->document));
  FtVec3 level = ft_vec3_flatten(ft_recipe_get_vector(recipe, "offset"), get_up(self));

  ft_recipe_set_vector(&recipe, "offset", ft_vec3_add_scaled(level, get_up(self), millimetres));
  ft_document_edit(self->document, recipe, continues);
}

void
ft_floor_group_attach(FtFloorGroup *self, FtWorkspace *workspace)
{
  FtDocument *document = workspace->document;
  const FtSetting *offset = ft_setting_find("offset");

  self->document = document;
  ft_slider_set_marks(ft_slider_row_get_slider(self->height), &(FtMark){0}, 1);
  ft_slider_row_set_limits(self->height, offset->minimum, offset->maximum);
  ft_slider_row_take_lengths(self->height);
  ft_bind_flag(document, "ground", self->ground);
  ft_bind_flag(document, "lock-feet", self->lock_feet);
  ft_bind_flag(document, "no-floor", self->no_floor);
  ft_follow_document(document, G_CALLBACK(refresh), self, "edited", "evaluated", "judged", NULL);
}

static void
ft_floor_group_class_init(FtFloorGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(FT_TYPE_SLIDER_ROW);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/floor-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtFloorGroup, height);
  gtk_widget_class_bind_template_child(widget_class, FtFloorGroup, ground_row);
  gtk_widget_class_bind_template_child(widget_class, FtFloorGroup, lock_row);
  gtk_widget_class_bind_template_child(widget_class, FtFloorGroup, ground);
  gtk_widget_class_bind_template_child(widget_class, FtFloorGroup, lock_feet);
  gtk_widget_class_bind_template_child(widget_class, FtFloorGroup, no_floor);
  gtk_widget_class_bind_template_child(widget_class, FtFloorGroup, lift_row);
  gtk_widget_class_bind_template_child(widget_class, FtFloorGroup, lift_steps);
  gtk_widget_class_bind_template_callback(widget_class, lift_toggled_cb);
  gtk_widget_class_bind_template_callback(widget_class, height_edited_cb);
}

static void
ft_floor_group_init(FtFloorGroup *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
