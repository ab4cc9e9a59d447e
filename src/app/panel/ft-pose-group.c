#include "ft-pose-group.h"

#include "ft-binding.h"
#include "ft-clean-up.h"
#include "ft-explain.h"
#include "ft-joint-picker.h"
#include "ft-pose-edit.h"
#include "ft-slider-row.h"

#include <glib/gi18n.h>

enum { ROTATE, MOVE, N_KINDS };

static const struct {
  const char *setting;
  double reach; /* Of the slider, either way. */
} kinds[] = {{"rotate", 90}, {"move", 300}};

/* By FtScope. */
static const char *const scope_names[] = {"clip", "range", "key"};

struct _FtPoseGroup {
  AdwPreferencesGroup parent_instance;
  AdwActionRow *joint_row;
  GtkLabel *joint_name, *scope_note;
  GtkWidget *reset, *scope_row, *add_key, *both_row;
  FtJointPicker *picker;
  FtSliderRow *rows[N_KINDS][3], *fade;

  FtWorkspace *workspace;
  FtDocument *document;
  FtSelection *selection;
};

G_DEFINE_FINAL_TYPE(FtPoseGroup, ft_pose_group, ADW_TYPE_PREFERENCES_GROUP)

static const FtClip *
get_clip(FtPoseGroup *self)
{
  return ft_document_get_evaluation(self->document)->result->unturned;
}

static void
refresh_rows(FtPoseGroup *self, int kind)
{
  FtPosing posing = ft_workspace_get_posing(self->workspace, kinds[kind].setting);
  FtVec3 amount =
      posing.joint != FT_NO_JOINT ? ft_workspace_get_pose(self->workspace, posing) : (FtVec3){0};

  for (FtAxis axis = FT_X; axis <= FT_Z; axis++) {
    FtSliderRow *row = self->rows[kind][axis];
    g_autoptr(GError) error = NULL;

    gtk_widget_set_visible(GTK_WIDGET(row), posing.joint != FT_NO_JOINT);
    if (posing.joint == FT_NO_JOINT)
      continue;
    if (kind == ROTATE)
      ft_rotate_can_apply(get_clip(self), posing.joint, ft_vec3_along(axis, 1), &error);
    ft_row_explain(row, error, NULL);
    ft_slider_row_set_value(row, amount.at[axis], 0);
  }
}

static char *
describe_scope(FtPoseGroup *self)
{
  FtPosing posing = ft_workspace_get_posing(self->workspace, "rotate");

  if (posing.is_key)
    return g_strdup_printf(_("A change keys frame %d"), posing.frames.first);
  if (ft_selection_get_scope(self->selection) == FT_SCOPE_CLIP)
    return g_strdup(ft_document_get_project(self->document)->current != FT_WHOLE_TAKE
                        ? _("All of this cut. Shift+drag on the timeline for less")
                        : _("All of the clip. Shift+drag on the timeline for less"));
  return g_strdup_printf(_("Frames %d to %d"), posing.frames.first,
                         MIN(posing.frames.last, ft_items_get_extent(self->document).last));
}

static void
refresh_values(FtPoseGroup *self)
{
  g_autofree char *note = describe_scope(self);

  gtk_label_set_text(self->scope_note, note);
  refresh_rows(self, ROTATE);
  refresh_rows(self, MOVE);
}

/* Between keys, the sliders show what those come to. */
static void
moved_cb(FtPoseGroup *self)
{
  if (gtk_widget_get_mapped(self->scope_row) &&
      ft_selection_get_scope(self->selection) == FT_SCOPE_KEY)
    refresh_values(self);
}

/* The joints that the recipe changes, as the result names them, or NULL. */
static char *
list_changed(const FtRecipe *recipe, const FtResult *result)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);

  for (int kind = 0; kind < N_KINDS; kind++) {
    GVariant *list = ft_recipe_get(recipe, kinds[kind].setting);

    for (int i = 0; i < ft_entries_count(list); i++) {
      const char *name = ft_correction_get(list, i).joint;
      int joint = ft_posing_find_joint(result, ft_correction_get(list, i));

      if (joint != FT_NO_JOINT)
        name = ft_clip_get_info(result->unturned)->skeleton->joints[joint].label;
      if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, (gpointer)name);
    }
  }
  return names->len > 0 ? g_strjoinv(", ", (char **)names->pdata) : NULL;
}

static void
refresh_actions(FtPoseGroup *self)
{
  g_simple_action_set_state(
      ft_workspace_get_action(self->workspace, "scope"),
      g_variant_new_string(scope_names[ft_selection_get_scope(self->selection)]));
  g_simple_action_set_state(ft_workspace_get_action(self->workspace, "both-sides"),
                            g_variant_new_boolean(ft_selection_get_both_sides(self->selection)));
  ft_workspace_enable_action(self->workspace, "add-key",
                             ft_selection_get_name(self->selection) != NULL);
}

static void
refresh(FtPoseGroup *self)
{
  const char *name = ft_selection_get_name(self->selection);
  FtScope scope = ft_selection_get_scope(self->selection);
  g_autofree char *changed = list_changed(ft_document_get_recipe(self->document),
                                          ft_document_get_evaluation(self->document)->result);
  g_autofree char *hint = changed != NULL ? g_strdup_printf(_("Changed: %s"), changed)
                          : name == NULL  ? g_strdup(_("Click one, or drag a hand or foot"))
                                          : g_strdup(_("Drag its rings, or the sliders"));

  gtk_label_set_text(self->joint_name, name != NULL ? name : C_("joint", "None"));
  ft_row_explain(self->joint_row, NULL, hint);
  gtk_widget_set_sensitive(self->reset, changed != NULL);
  gtk_widget_set_visible(self->scope_row, name != NULL);
  gtk_widget_set_visible(self->both_row, name != NULL);
  gtk_widget_set_visible(self->add_key, scope == FT_SCOPE_KEY);
  gtk_widget_set_visible(GTK_WIDGET(self->fade), name != NULL && scope != FT_SCOPE_CLIP);
  refresh_actions(self);
  refresh_values(self);
}

static void
edited_cb(FtPoseGroup *self, double value, gboolean continues, FtSliderRow *row)
{
  ft_workspace_begin_posing(self->workspace);
  for (int i = 0; i < 3 * N_KINDS; i++) {
    FtPosing posing = ft_workspace_get_posing(self->workspace, kinds[i / 3].setting);

    if (self->rows[i / 3][i % 3] != row || posing.joint == FT_NO_JOINT)
      continue;

    FtVec3 amount = ft_workspace_get_pose(self->workspace, posing);

    amount.at[i % 3] = value;
    ft_workspace_pose(self->workspace, posing, amount, continues);
  }
}

static void
scope_cb(GSimpleAction *action, GVariant *value, gpointer data)
{
  FtPoseGroup *self = data;
  const char *name = g_variant_get_string(value, NULL);

  if (g_str_equal(name, scope_names[ft_selection_get_scope(self->selection)]))
    return;
  ft_selection_set_keying(self->selection, g_str_equal(name, scope_names[FT_SCOPE_KEY]));
  if (g_str_equal(name, scope_names[FT_SCOPE_RANGE]))
    gtk_widget_activate_action(GTK_WIDGET(self), "win.select-here", "s", "start");
  ft_workspace_begin_posing(self->workspace);
}

static void
both_sides_cb(GSimpleAction *action, GVariant *value, gpointer self)
{
  ft_selection_set_both_sides(FT_POSE_GROUP(self)->selection, g_variant_get_boolean(value));
}

static void
add_key_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_workspace_add_key(FT_POSE_GROUP(self)->workspace);
}

static void
select_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_selection_set(FT_POSE_GROUP(self)->selection, g_variant_get_string(parameter, NULL));
}

/* A popover can only point at what has been laid out, and scrolled into sight. */
static gboolean
pop_up_cb(GtkWidget *button, GdkFrameClock *clock, gpointer data)
{
  GtkWidget *viewport = gtk_widget_get_ancestor(button, GTK_TYPE_VIEWPORT);
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport));
  double before = gtk_adjustment_get_value(scroll);
  graphene_rect_t box;

  if (!gtk_widget_get_mapped(button))
    return G_SOURCE_REMOVE;
  if (gtk_widget_get_width(button) == 0 ||
      !gtk_widget_compute_bounds(button, gtk_viewport_get_child(GTK_VIEWPORT(viewport)), &box))
    return G_SOURCE_CONTINUE;
  gtk_adjustment_clamp_page(scroll, box.origin.y - 20, box.origin.y + box.size.height + 20);
  if (fabs(gtk_adjustment_get_value(scroll) - before) > 1)
    return G_SOURCE_CONTINUE;
  gtk_widget_grab_focus(button);
  gtk_menu_button_popup(GTK_MENU_BUTTON(button));
  return G_SOURCE_REMOVE;
}

static void
choose_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_activate_action(self, "win.panel", "s", "clean-up");
  gtk_widget_add_tick_callback(
      adw_action_row_get_activatable_widget(FT_POSE_GROUP(self)->joint_row), pop_up_cb, NULL, NULL);
}

static void
reset_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  FtDocument *document = FT_POSE_GROUP(self)->document;
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(document));

  for (int kind = 0; kind < N_KINDS; kind++)
    ft_recipe_set(&recipe, kinds[kind].setting, NULL);
  ft_document_edit_as(document, _("Reset Pose"), recipe, FALSE);
}

void
ft_pose_group_attach(FtPoseGroup *self, FtWorkspace *workspace)
{
  static const GActionEntry entries[] = {
      {"select-joint", select_cb, "s"},
      {"choose-joint", choose_cb},
      {"reset-pose", reset_cb},
      {"scope", NULL, "s", "'clip'", scope_cb},
      {"both-sides", NULL, NULL, "false", both_sides_cb},
      {"add-key", add_key_cb},
  };

  self->workspace = workspace;
  self->document = workspace->document;
  self->selection = workspace->selection;
  ft_workspace_add_clip_actions(workspace, entries, G_N_ELEMENTS(entries), self);
  ft_joint_picker_attach(self->picker, workspace);
  ft_slider_set_range(ft_slider_row_get_slider(self->fade), 0, 2, 0.05, FALSE);
  ft_bind_number(self->document, "fade", self->fade, 2);
  ft_follow_document(self->document, G_CALLBACK(refresh), self, "edited", "evaluated", NULL);
  g_signal_connect_object(self->selection, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->selection, "picked", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(workspace->playback, "moved", G_CALLBACK(moved_cb), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_data(self->scope_row, "map", G_CALLBACK(moved_cb), self, NULL,
                        G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
ft_pose_group_class_init(FtPoseGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(FT_TYPE_JOINT_PICKER);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/pose-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtPoseGroup, joint_row);
  gtk_widget_class_bind_template_child(widget_class, FtPoseGroup, joint_name);
  gtk_widget_class_bind_template_child(widget_class, FtPoseGroup, reset);
  gtk_widget_class_bind_template_child(widget_class, FtPoseGroup, picker);
  gtk_widget_class_bind_template_child(widget_class, FtPoseGroup, scope_row);
  gtk_widget_class_bind_template_child(widget_class, FtPoseGroup, scope_note);
  gtk_widget_class_bind_template_child(widget_class, FtPoseGroup, add_key);
  gtk_widget_class_bind_template_child(widget_class, FtPoseGroup, both_row);
}

static FtSliderRow *
add_row(FtPoseGroup *self, int kind, FtAxis axis)
{
  const FtSetting *setting = ft_setting_find(kinds[kind].setting);
  g_autofree char *title =
      g_strdup_printf(kind == ROTATE ? _("Rotate %c") : _("Move %c"), "XYZ"[axis]);
  FtSliderRow *row = g_object_new(FT_TYPE_SLIDER_ROW, "title", title, "compact", TRUE, "unit",
                                  kind == ROTATE ? "°" : _("mm"), NULL);

  ft_slider_set_range(ft_slider_row_get_slider(row), -kinds[kind].reach, kinds[kind].reach, 1,
                      FALSE);
  ft_slider_set_marks(ft_slider_row_get_slider(row), &(FtMark){0}, 1);
  ft_slider_row_set_limits(row, setting->minimum, setting->maximum);
  if (kind == MOVE)
    ft_slider_row_take_lengths(row);
  g_signal_connect_swapped(row, "edited", G_CALLBACK(edited_cb), self);
  adw_preferences_group_add(ADW_PREFERENCES_GROUP(self), GTK_WIDGET(row));
  return row;
}

static void
ft_pose_group_init(FtPoseGroup *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  /* Later versions of GTK would speak the visible text in place of these buttons' fuller names. */
  gtk_accessible_reset_relation(GTK_ACCESSIBLE(self->reset), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_reset_relation(
      GTK_ACCESSIBLE(adw_action_row_get_activatable_widget(ADW_ACTION_ROW(self->joint_row))),
      GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  for (int i = 0; i < 3 * N_KINDS; i++) {
    self->rows[i / 3][i % 3] = add_row(self, i / 3, i % 3);
    if (i > 0)
      ft_slider_rows_align(self->rows[0][0], self->rows[i / 3][i % 3], NULL);
  }
  self->fade = g_object_new(FT_TYPE_SLIDER_ROW, "title", _("Fade"), "compact", TRUE, "unit", _("s"),
                            "hint", _("How long every range and key takes to come and go"), NULL);
  ft_slider_rows_align(self->rows[0][0], self->fade, NULL);
  adw_preferences_group_add(ADW_PREFERENCES_GROUP(self), GTK_WIDGET(self->fade));
}
