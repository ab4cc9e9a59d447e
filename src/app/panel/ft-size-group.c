#include "ft-size-group.h"

#include "ft-binding.h"

#include <glib/gi18n.h>
#include <string.h>

struct _FtSizeGroup {
  AdwPreferencesGroup parent_instance;

  FtSliderRow *scale;
  FtSliderRow *avatar;
  GtkToggleButton *link;
  GtkToggleButton *hips_only;
  GtkToggleButton *whole;
  FtDocument *document;
};

G_DEFINE_FINAL_TYPE(FtSizeGroup, ft_size_group, ADW_TYPE_PREFERENCES_GROUP)

static double
get_full_height(const FtEvaluation *evaluation)
{
  return ft_stage_get_height(evaluation->stage) / evaluation->stage->avatar.size;
}

/* Said before a clip is resized a second time. NULL for one of full size. */
static char *
describe_earlier_resize(FtSizeGroup *self)
{
  double before = ft_document_get_evaluation(self->document)->result->source_avatar.size;
  double scale = ft_recipe_get_number(ft_document_get_recipe(self->document), "scale");

  if (before == 1)
    return NULL;
  if (scale == 1)
    return g_strdup_printf(_("Already resized to %.2f"), before);
  return g_strdup_printf(_("Was %.2f, so now %.2f"), before,
                         ft_document_get_fitting_size(self->document));
}

static void
refresh(FtSizeGroup *self)
{
  const FtRecipe *recipe = ft_document_get_recipe(self->document);
  const FtEvaluation *evaluation = ft_document_get_evaluation(self->document);
  gboolean is_linked = ft_recipe_get(recipe, "avatar") == NULL;
  double size = is_linked ? ft_document_get_fitting_size(self->document)
                          : ft_recipe_get_number(recipe, "avatar");
  g_autofree char *height = g_strdup_printf(_("%.2f m tall"), size * get_full_height(evaluation));
  g_autofree char *earlier = describe_earlier_resize(self);

  g_object_set(self->scale, "subtitle", earlier, NULL);
  ft_slider_row_set_value(self->avatar, size, 2);
  g_object_set(self->avatar, "subtitle", height, NULL);
  gtk_toggle_button_set_active(self->link, is_linked);
  gtk_button_set_icon_name(GTK_BUTTON(self->link),
                           is_linked ? "ft-linked-symbolic" : "ft-unlinked-symbolic");
  gtk_toggle_button_set_active(
      evaluation->result->destination.resize == FT_RESIZE_HIPS ? self->hips_only : self->whole,
      TRUE);
}

static void
avatar_edited_cb(FtSizeGroup *self, double size, gboolean continues)
{
  ft_document_set(self->document, "avatar", g_variant_new_double(size), continues);
}

static gboolean
parse_height_cb(FtSizeGroup *self, const char *text, double *size)
{
  double metres = 0;

  if (!ft_parse_length(text, &metres))
    return FALSE;
  *size = round(1000 * metres / get_full_height(ft_document_get_evaluation(self->document))) / 1000;
  return TRUE;
}

static void
link_clicked_cb(FtSizeGroup *self)
{
  const FtRecipe *recipe = ft_document_get_recipe(self->document);
  gboolean is_linked = ft_recipe_get(recipe, "avatar") == NULL;

  ft_document_set(
      self->document, "avatar",
      is_linked ? g_variant_new_double(ft_document_get_fitting_size(self->document)) : NULL, FALSE);
}

static void
mode_clicked_cb(FtSizeGroup *self, GtkToggleButton *button)
{
  const FtResult *result = ft_document_get_evaluation(self->document)->result;
  FtResizeMode mode = button == self->hips_only ? FT_RESIZE_HIPS : FT_RESIZE_WHOLE;

  ft_document_set(self->document, "resize",
                  mode != result->destination.usual_resize
                      ? g_variant_new_string(ft_setting_find("resize")->choices[mode])
                      : NULL,
                  FALSE);
}

void
ft_size_group_attach(FtSizeGroup *self, FtWorkspace *workspace)
{
  FtDocument *document = workspace->document;
  const FtSetting *avatar = ft_setting_find("avatar");

  self->document = document;
  ft_slider_set_up_for_size(ft_slider_row_get_slider(self->scale));
  ft_slider_set_up_for_size(ft_slider_row_get_slider(self->avatar));
  ft_bind_number(document, "scale", self->scale, 2);
  ft_slider_row_set_limits(self->avatar, avatar->minimum, avatar->maximum);
  ft_follow_document(document, G_CALLBACK(refresh), self, "edited", "evaluated", NULL);
}

static void
ft_size_group_class_init(FtSizeGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(FT_TYPE_SLIDER_ROW);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/size-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtSizeGroup, scale);
  gtk_widget_class_bind_template_child(widget_class, FtSizeGroup, avatar);
  gtk_widget_class_bind_template_child(widget_class, FtSizeGroup, link);
  gtk_widget_class_bind_template_child(widget_class, FtSizeGroup, hips_only);
  gtk_widget_class_bind_template_child(widget_class, FtSizeGroup, whole);
  gtk_widget_class_bind_template_callback(widget_class, avatar_edited_cb);
  gtk_widget_class_bind_template_callback(widget_class, parse_height_cb);
  gtk_widget_class_bind_template_callback(widget_class, link_clicked_cb);
  gtk_widget_class_bind_template_callback(widget_class, mode_clicked_cb);
}

static void
ft_size_group_init(FtSizeGroup *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
