#include "ft-source-page.h"

#include "ft-asset.h"
#include "ft-binding.h"
#include "ft-character-group.h"
#include "ft-explain.h"
#include "ft-partner-group.h"
#include "ft-retarget-group.h"
#include "ft-seat-group.h"
#include "ft-sit-group.h"

#include <glib/gi18n.h>
#include <string.h>

struct _FtSourcePage {
  GtkBox parent_instance;

  FtCharacterGroup *character_group;
  FtRetargetGroup *retarget_group;
  FtSeatGroup *seat_group;
  FtPartnerGroup *partner_group;
  FtSitGroup *sit_group;
  AdwPreferencesGroup *facts;
  GtkWidget *repairs_group;
  GtkListBox *repairs;
  AdwComboRow *reference, *unit, *up, *hips, *root_position, *body;
  FtSliderRow *made_for;
  FtDocument *document;
  gboolean is_refreshing;
  char *listed; /* The messages that have rows. */
};

G_DEFINE_FINAL_TYPE(FtSourcePage, ft_source_page, GTK_TYPE_BOX)

static const FtClipInfo *
get_detected(FtSourcePage *self)
{
  return ft_clip_get_info(ft_document_get_evaluation(self->document)->loaded);
}

/* A row lists "Automatic" first; 0 also stands for a unit that has no name. */
static guint
find_unit_row(double metres)
{
  for (guint i = 0; ft_units[i].name != NULL; i++) {
    if (ft_units[i].metres == metres)
      return i + 1;
  }
  return 0;
}

static void
show_detected(AdwComboRow *row, guint position)
{
  const char *name =
      gtk_string_list_get_string(GTK_STRING_LIST(adw_combo_row_get_model(row)), position);
  g_autofree char *subtitle = g_strdup_printf(_("Detected: %s"), name);

  ft_row_explain(row, NULL, subtitle);
}

/* "walk.bvh:34: cause" becomes a row with the cause, and the line beneath. */
static GtkWidget *
new_repair_row(const char *warning, const char *name)
{
  const char *rest = warning + (g_str_has_prefix(warning, name) ? strlen(name) : 0);
  char *cause = NULL;
  int line = (int)g_ascii_strtoll(rest + (*rest == ':'), &cause, 10);
  g_autofree char *title = ft_make_sentence(cause + strspn(cause, ": "));
  g_autofree char *where = line > 0 ? g_strdup_printf(_("Line %d"), line) : NULL;
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

  g_object_set(row, "title", title, "subtitle", where, NULL);
  return row;
}

static void
list_repairs(FtSourcePage *self)
{
  const FtEvaluation *evaluation = ft_document_get_evaluation(self->document);
  gboolean is_model = ft_asset_of(evaluation->loaded) != NULL;
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(GString) messages = g_string_new(NULL);

  ft_warnings_extend(warnings, ft_document_get_warnings(self->document), NULL);
  ft_warnings_extend(warnings, evaluation->remarks, NULL);
  for (guint i = 0; i < warnings->len; i++)
    g_string_append(messages, warnings->at[i].message);
  if (g_strcmp0(messages->str, self->listed) == 0)
    return;
  g_free(self->listed);
  self->listed = g_strdup(messages->str);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->repairs, 0)) != NULL;)
    gtk_list_box_remove(self->repairs, GTK_WIDGET(row));
  for (guint i = 0; i < warnings->len; i++)
    gtk_list_box_append(self->repairs, new_repair_row(warnings->at[i].message,
                                                      ft_document_get_name(self->document)));
  g_object_set(self->repairs_group, "visible", warnings->len > 0, "title",
               is_model ? _("Warnings") : _("Repairs"), "description",
               is_model ? NULL : _("Made while opening. The file itself is unchanged."), NULL);
}

static void
opened_cb(FtSourcePage *self)
{
  const FtClip *clip = ft_document_get_evaluation(self->document)->loaded;
  const FtClipInfo *info = ft_clip_get_info(clip);
  int n_joints = info->skeleton->n_joints;
  g_autoptr(GtkStringList) joints = gtk_string_list_new((const char *[]){_("Automatic"), NULL});
  g_autofree char *facts = g_strdup_printf(
      ngettext("A BVH file does not state these, so they are worked out from its %d joint.",
               "A BVH file does not state these, so they are worked out from its %d joints.",
               n_joints),
      n_joints);

  for (int j = 0; j < n_joints; j++)
    gtk_string_list_append(joints, info->skeleton->joints[j].label);
  self->is_refreshing = TRUE;
  adw_combo_row_set_model(self->hips, G_LIST_MODEL(joints));
  self->is_refreshing = FALSE;

  adw_preferences_group_set_description(
      self->facts, ft_asset_of(clip) == NULL && ft_sl_animation_of(clip) == NULL ? facts : NULL);
  show_detected(self->reference, info->has_reference ? 1 : 2);
  show_detected(self->unit, find_unit_row(info->metres_per_unit));
  show_detected(self->up, 1 + info->up);
  show_detected(self->hips, 1 + info->roles->hips);
  show_detected(self->root_position, info->skeleton->root_adds ? 2 : 1);
}

static void
edited_cb(FtSourcePage *self)
{
  const FtRecipe *recipe = ft_document_get_recipe(self->document);
  const char *hips = ft_recipe_get_string(recipe, "hips");

  self->is_refreshing = TRUE;
  adw_combo_row_set_selected(self->unit, find_unit_row(ft_recipe_get_number(recipe, "unit")));
  adw_combo_row_set_selected(
      self->hips,
      hips != NULL ? 1 + ft_skeleton_find_joint(get_detected(self)->skeleton, hips) : 0);
  self->is_refreshing = FALSE;
}

static void
evaluated_cb(FtSourcePage *self)
{
  const FtEvaluation *evaluation = ft_document_get_evaluation(self->document);
  double made_for = ft_recipe_get_number(ft_document_get_recipe(self->document), "made-for");
  guint body = 0;

  while (ft_bodies[body] != evaluation->result->destination.usual_body)
    body++;
  show_detected(self->body, 1 + body);
  list_repairs(self);
  ft_slider_row_set_value(self->made_for, made_for > 0 ? made_for : get_detected(self)->made_for,
                          2);
}

static void
made_for_edited_cb(FtSourcePage *self, double size, gboolean continues)
{
  ft_document_set(self->document, "made-for",
                  size != get_detected(self)->made_for ? g_variant_new_double(size) : NULL,
                  continues);
}

static void
chosen_cb(FtSourcePage *self, GParamSpec *spec, AdwComboRow *row)
{
  guint position = adw_combo_row_get_selected(row);
  GVariant *value = NULL;

  if (self->document == NULL || self->is_refreshing || position == GTK_INVALID_LIST_POSITION)
    return;
  if (position > 0 && row == self->unit)
    value = g_variant_new_double(ft_units[position - 1].metres);
  else if (position > 0)
    value = g_variant_new_string(get_detected(self)->skeleton->joints[position - 1].label);
  ft_document_set(self->document, row == self->unit ? "unit" : "hips", value, FALSE);
}

void
ft_source_page_attach(FtSourcePage *self, FtWorkspace *workspace)
{
  FtDocument *document = workspace->document;
  const FtSetting *made_for = ft_setting_find("made-for");

  self->document = document;
  ft_character_group_attach(self->character_group, workspace);
  ft_retarget_group_attach(self->retarget_group, workspace);
  ft_seat_group_attach(self->seat_group, workspace);
  ft_partner_group_attach(self->partner_group, workspace);
  ft_sit_group_attach(self->sit_group, workspace);
  ft_bind_choice(document, "reference", self->reference);
  ft_bind_choice(document, "up", self->up);
  ft_bind_choice(document, "root-position", self->root_position);
  ft_bind_choice(document, "body", self->body);
  ft_slider_set_up_for_size(ft_slider_row_get_slider(self->made_for));
  ft_slider_row_set_limits(self->made_for, made_for->minimum, made_for->maximum);
  g_signal_connect_swapped(self->made_for, "edited", G_CALLBACK(made_for_edited_cb), self);
  ft_follow_document(document, G_CALLBACK(evaluated_cb), self, "edited", "evaluated", NULL);
  ft_follow_document(document, G_CALLBACK(opened_cb), self, "opened", "reloaded", "switched", NULL);
  ft_follow_document(document, G_CALLBACK(edited_cb), self, "edited", NULL);
}

static void
ft_source_page_finalize(GObject *object)
{
  g_free(FT_SOURCE_PAGE(object)->listed);
  G_OBJECT_CLASS(ft_source_page_parent_class)->finalize(object);
}

static void
ft_source_page_class_init(FtSourcePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ft_source_page_finalize;
  g_type_ensure(FT_TYPE_CHARACTER_GROUP);
  g_type_ensure(FT_TYPE_RETARGET_GROUP);
  g_type_ensure(FT_TYPE_SEAT_GROUP);
  g_type_ensure(FT_TYPE_PARTNER_GROUP);
  g_type_ensure(FT_TYPE_SIT_GROUP);
  g_type_ensure(FT_TYPE_SLIDER_ROW);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/source-page.ui");
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, character_group);
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, retarget_group);
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, seat_group);
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, partner_group);
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, sit_group);
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, facts);
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, repairs_group);
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, repairs);
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, reference);
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, unit);
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, up);
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, hips);
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, root_position);
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, body);
  gtk_widget_class_bind_template_child(widget_class, FtSourcePage, made_for);
  gtk_widget_class_bind_template_callback(widget_class, chosen_cb);
}

static void
ft_source_page_init(FtSourcePage *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
