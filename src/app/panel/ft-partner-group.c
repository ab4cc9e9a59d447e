#include "ft-partner-group.h"

#include "ft-binding.h"
#include "ft-document-couple.h"
#include "ft-named-file.h"
#include "ft-partner-recipe.h"
#include "ft-partner.h"

#include <glib/gi18n.h>

struct _FtPartnerGroup {
  AdwPreferencesGroup parent_instance;

  GtkWidget *add_row, *file_row, *together_row;
  FtSliderRow *distance, *left, *up, *turn;
  GtkSwitch *together;

  FtWorkspace *workspace;
  FtLane *loading;
  FtProject *unplaced; /* The one in which a partner was just added. */
};

G_DEFINE_FINAL_TYPE(FtPartnerGroup, ft_partner_group, ADW_TYPE_PREFERENCES_GROUP)

static FtRecipe *
get_couple(FtPartnerGroup *self)
{
  return ft_document_get_project(self->workspace->document)->recipe;
}

static void
refresh(FtPartnerGroup *self, FtDocument *document)
{
  const char *path = ft_recipe_get_string(get_couple(self), "partner");
  const FtEvaluation *lead = ft_document_get_lead(document);
  gpointer rows[] = {self->file_row, self->distance, self->left,
                     self->up,       self->turn,     self->together_row};

  gtk_widget_set_visible(self->add_row, path == NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
    gtk_widget_set_visible(rows[i], path != NULL);
  gtk_switch_set_active(self->together, ft_recipe_get(get_couple(self), "partner-scale") == NULL);
  if (path == NULL)
    return;

  g_autofree char *name = g_filename_display_basename(path);
  double apart = 1000 * ft_vec3_length(lead->place.position);
  g_autofree char *spacing = g_strdup_printf(_("%.0f mm apart at this size"), apart);

  g_object_set(self->file_row, "title", name, "subtitle", lead->partner != NULL ? spacing : NULL,
               NULL);
}

/* A new partner's distance is written down, or moving either's hips would push the other along. */
static void
show_distance(FtPartnerGroup *self, FtDocument *document)
{
  const FtEvaluation *lead = ft_document_get_lead(document);

  if (lead->partner == NULL || !ft_recipe_equal(lead->result->recipe, get_couple(self)))
    return;

  g_autoptr(FtProject) unplaced = g_steal_pointer(&self->unplaced);
  g_autoptr(FtRecipe) couple = ft_recipe_ref(get_couple(self));
  double distance = ft_partner_get_distance(lead->result, lead->partner->result);

  ft_slider_row_set_value(self->distance, distance, 0);
  ft_recipe_set_number(&couple, "partner-distance", distance);
  if (unplaced != NULL && ft_project_equal(unplaced, ft_document_get_project(document)))
    ft_document_edit_couple(document, _("Add a Partner"), couple, TRUE);
}

static void
together_changed_cb(FtPartnerGroup *self)
{
  g_autoptr(FtRecipe) couple = ft_recipe_ref(get_couple(self));
  gboolean is_together = gtk_switch_get_active(self->together);

  if (is_together == (ft_recipe_get(couple, "partner-scale") == NULL))
    return;
  ft_recipe_set(&couple, "partner-scale",
                is_together ? NULL : g_variant_new_double(ft_recipe_get_number(couple, "scale")));
  ft_document_edit_couple(self->workspace->document, _("Resize both"), couple, FALSE);
}

/* A clip is read before it is added, so that one that cannot be leaves no edit behind. */
static void
take_clip(gpointer owner, gpointer output, const GError *error)
{
  FtPartnerGroup *self = owner;
  g_autoptr(FtRecipe) loaded = output;
  g_autoptr(FtRecipe) couple = ft_recipe_ref(get_couple(self));

  ft_messages_show_error(self->workspace->messages, error != NULL ? error->message : NULL);
  if (loaded == NULL)
    return;
  ft_recipe_copy_setting(&couple, loaded, "partner");
  ft_recipe_copy_setting(&couple, loaded, "partner-edits");
  ft_document_edit_couple(self->workspace->document, _("Add a Partner"), couple, FALSE);
  g_clear_pointer(&self->unplaced, ft_project_unref);
  self->unplaced = ft_project_ref(ft_document_get_project(self->workspace->document));
}

/* `edits` may be NULL. */
static void
load(FtPartnerGroup *self, const char *path, GVariant *edits)
{
  FtRecipe *recipe = ft_recipe_new();

  ft_recipe_set(&recipe, "partner", g_variant_new_take_string(g_utf8_make_valid(path, -1)));
  ft_recipe_set(&recipe, "partner-edits", edits);
  ft_lane_cancel(self->loading);
  ft_lane_submit(self->loading, recipe);
}

static void
cancel(FtPartnerGroup *self)
{
  ft_lane_cancel(self->loading);
}

/* An empty path removes the partner. */
static void
file_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtPartnerGroup *self = data;
  const char *path = g_variant_get_string(parameter, NULL);
  g_autoptr(FtRecipe) alone = ft_recipe_ref(get_couple(self));

  if (*path != '\0') {
    load(self, path, NULL);
    return;
  }
  cancel(self);
  ft_recipe_remove_partner(&alone);
  ft_document_edit_couple(self->workspace->document, _("Remove the Partner"), alone, FALSE);
}

/* What has been done to the clip suits its copy too. */
static void
same_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FtPartnerGroup *self = data;
  const char *path = g_file_peek_path(ft_document_get_file(self->workspace->document));
  g_autoptr(FtRecipe) own = ft_recipe_select(get_couple(self), ft_partner_own_settings);

  /* Without one, it follows the first's. */
  ft_recipe_set(&own, "priority", NULL);
  if (path != NULL)
    load(self, path, ft_recipe_pack(own));
  else
    ft_messages_show_error(
        self->workspace->messages,
        _("A partner’s clip must be a file on this computer. Save a copy, and choose that."));
}

static void
chosen_cb(FtPartnerGroup *self, int response, GtkFileChooser *chooser)
{
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;

  if (file != NULL && g_file_peek_path(file) != NULL)
    load(self, g_file_peek_path(file), NULL);
}

static void
choose_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkFileChooser *chooser = ft_workspace_new_chooser(
      FT_PARTNER_GROUP(self)->workspace, _("Add a Partner"), GTK_FILE_CHOOSER_ACTION_OPEN,
      FT_PLACE_CLIPS, G_CALLBACK(chosen_cb), self);

  ft_chooser_offer_clips(chooser);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void
ft_partner_group_attach(FtPartnerGroup *self, FtWorkspace *workspace)
{
  static const GActionEntry entries[] = {
      {"partner", choose_cb},
      {"partner-file", file_cb, "s"},
      {"partner-same", same_cb},
  };
  FtDocument *document = workspace->document;

  self->workspace = workspace;
  ft_workspace_add_clip_actions(workspace, entries, G_N_ELEMENTS(entries), self);
  ft_bind_millimetres(document, "partner-distance", self->distance, -1500, 1500);
  ft_bind_millimetres(document, "partner-left", self->left, -1500, 1500);
  ft_bind_millimetres(document, "partner-up", self->up, -500, 500);
  ft_slider_set_range(ft_slider_row_get_slider(self->turn), 0, 360, 5, FALSE);
  ft_bind_number(document, "partner-turn", self->turn, 0);
  ft_slider_rows_align(self->distance, self->left, self->up, self->turn, NULL);
  ft_follow_document(document, G_CALLBACK(cancel), self, "opened", "closed", NULL);
  ft_follow_document(document, G_CALLBACK(refresh), self, "edited", "evaluated", NULL);
  ft_follow_document(document, G_CALLBACK(show_distance), self, "judged", NULL);
}

static void
ft_partner_group_dispose(GObject *object)
{
  g_clear_pointer(&FT_PARTNER_GROUP(object)->loading, ft_lane_free);
  g_clear_pointer(&FT_PARTNER_GROUP(object)->unplaced, ft_project_unref);
  G_OBJECT_CLASS(ft_partner_group_parent_class)->dispose(object);
}

static void
ft_partner_group_class_init(FtPartnerGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ft_partner_group_dispose;
  g_type_ensure(FT_TYPE_SLIDER_ROW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/app/footing/Footing/partner-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtPartnerGroup, add_row);
  gtk_widget_class_bind_template_child(widget_class, FtPartnerGroup, file_row);
  gtk_widget_class_bind_template_child(widget_class, FtPartnerGroup, together_row);
  gtk_widget_class_bind_template_child(widget_class, FtPartnerGroup, distance);
  gtk_widget_class_bind_template_child(widget_class, FtPartnerGroup, left);
  gtk_widget_class_bind_template_child(widget_class, FtPartnerGroup, up);
  gtk_widget_class_bind_template_child(widget_class, FtPartnerGroup, turn);
  gtk_widget_class_bind_template_child(widget_class, FtPartnerGroup, together);
  gtk_widget_class_bind_template_callback(widget_class, together_changed_cb);
}

static void
ft_partner_group_init(FtPartnerGroup *self)
{
  self->loading = ft_named_files_new_lane(take_clip, self);
  gtk_widget_init_template(GTK_WIDGET(self));
}
