#include "ft-pose-group.h"

#include "ft-clean-up.h"
#include "ft-explain.h"
#include "ft-joint-picker.h"
#include "ft-posed-joints.h"
#include "ft-slider-row.h"

#include <glib/gi18n.h>

enum { ROTATE, MOVE, N_KINDS };

static const struct {
  const char *setting;
  double reach; /* Of the slider, either way. */
} kinds[] = {{"rotate", 90}, {"move", 300}};

struct _FtPoseGroup {
  AdwPreferencesGroup parent_instance;

  AdwActionRow *joint_row;
  GtkLabel *joint_name;
  GtkWidget *reset;
  FtJointPicker *picker;
  FtSliderRow *rows[N_KINDS][3];
  FtDocument *document;
  FtSelection *selection;
};

G_DEFINE_FINAL_TYPE(FtPoseGroup, ft_pose_group, ADW_TYPE_PREFERENCES_GROUP)

static const FtClip *
get_clip(FtPoseGroup *self)
{
  return ft_document_get_evaluation(self->document)->result->unturned;
}

/* The entry that a kind of row edits, or NULL. A finger or toe moves with its hand or foot. */
static const char *
get_target(FtPoseGroup *self, int kind)
{
  int joint = ft_selection_get_joint(self->selection);

  if (joint == FT_NO_JOINT || (kind == MOVE && !ft_move_can_apply(get_clip(self), joint, NULL)))
    return NULL;
  if (kind == MOVE)
    joint = ft_move_find_limb(get_clip(self), joint).end;
  return ft_posed_joint_get_entry(ft_document_get_evaluation(self->document)->result,
                                  ft_document_get_recipe(self->document), kinds[kind].setting,
                                  joint);
}

static void
refresh_rows(FtPoseGroup *self, int kind)
{
  const char *name = get_target(self, kind);

  for (FtAxis axis = FT_X; axis <= FT_Z; axis++) {
    FtSliderRow *row = self->rows[kind][axis];
    g_autoptr(GError) error = NULL;

    gtk_widget_set_visible(GTK_WIDGET(row), name != NULL);
    if (name == NULL)
      continue;
    if (kind == ROTATE)
      ft_rotate_can_apply(get_clip(self), ft_selection_get_joint(self->selection),
                          ft_vec3_along(axis, 1), &error);
    ft_row_explain(row, error, NULL);
    ft_slider_row_set_value(
        row,
        ft_recipe_get_joint(ft_document_get_recipe(self->document), kinds[kind].setting, name)
            .at[axis],
        0);
  }
}

/* The joints that the recipe changes, as the result names them, or NULL. */
static char *
list_changed(const FtRecipe *recipe, const FtResult *result)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);

  for (int kind = 0; kind < N_KINDS; kind++) {
    GVariant *list = ft_recipe_get(recipe, kinds[kind].setting);

    for (gsize i = 0; list != NULL && i < g_variant_n_children(list); i++) {
      const char *name = NULL;

      g_variant_get_child(list, i, "(&s@(ddd))", &name, NULL);

      int joint = ft_posed_joint_find(result->recipe, result->source, result->unturned, name, NULL);

      if (joint != FT_NO_JOINT)
        name = ft_clip_get_info(result->unturned)->skeleton->joints[joint].label;
      if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, (gpointer)name);
    }
  }
  return names->len > 0 ? g_strjoinv(", ", (char **)names->pdata) : NULL;
}

static void
refresh(FtPoseGroup *self)
{
  const char *name = ft_selection_get_name(self->selection);
  g_autofree char *changed = list_changed(ft_document_get_recipe(self->document),
                                          ft_document_get_evaluation(self->document)->result);
  g_autofree char *hint = changed != NULL ? g_strdup_printf(_("Changed: %s"), changed)
                          : name == NULL  ? g_strdup(_("Click one, or drag a hand or foot"))
                                          : g_strdup(_("Changes last the whole clip"));

  gtk_label_set_text(self->joint_name, name != NULL ? name : C_("joint", "None"));
  ft_row_explain(self->joint_row, NULL, hint);
  gtk_widget_set_sensitive(self->reset, changed != NULL);
  refresh_rows(self, ROTATE);
  refresh_rows(self, MOVE);
}

static void
edited_cb(FtPoseGroup *self, double value, gboolean continues, FtSliderRow *row)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self->document));

  for (int i = 0; i < 3 * N_KINDS; i++) {
    const char *name = get_target(self, i / 3);

    if (self->rows[i / 3][i % 3] != row || name == NULL)
      continue;

    FtVec3 amount = ft_recipe_get_joint(recipe, kinds[i / 3].setting, name);

    amount.at[i % 3] = value;
    ft_recipe_set_joint(&recipe, kinds[i / 3].setting, name, amount);
  }
  ft_document_edit(self->document, recipe, continues);
}

static void
select_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ft_selection_set(FT_POSE_GROUP(self)->selection, g_variant_get_string(parameter, NULL));
}

static void
reset_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  FtDocument *document = FT_POSE_GROUP(self)->document;
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(document));

  for (int kind = 0; kind < N_KINDS; kind++)
    ft_recipe_set(&recipe, kinds[kind].setting, NULL);
  if (!ft_recipe_equal(recipe, ft_document_get_recipe(document)))
    ft_document_edit(document, recipe, FALSE);
}

void
ft_pose_group_attach(FtPoseGroup *self, FtWorkspace *workspace)
{
  static const GActionEntry entries[] = {{"select-joint", select_cb, "s"},
                                         {"reset-pose", reset_cb}};

  self->document = workspace->document;
  self->selection = workspace->selection;
  ft_workspace_add_actions(workspace, entries, G_N_ELEMENTS(entries), self);
  ft_joint_picker_attach(self->picker, workspace);
  ft_follow_document(self->document, G_CALLBACK(refresh), self, "edited", "evaluated", NULL);
  g_signal_connect_object(self->selection, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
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
      ft_slider_row_align(self->rows[0][0], self->rows[i / 3][i % 3]);
  }
}
