#include "ft-output-group.h"

#include "ft-binding.h"
#include "ft-recipe-text.h"

#include <glib/gi18n.h>

struct _FtOutputGroup {
  AdwPreferencesGroup parent_instance;
  AdwComboRow *format, *to_up, *euler_order;
  GtkStringList *formats;
  AdwExpanderRow *skeleton;
  GtkSwitch *root_motion, *t_pose;

  FtDocument *document;
  gboolean has_room;
};

G_DEFINE_FINAL_TYPE(FtOutputGroup, ft_output_group, ADW_TYPE_PREFERENCES_GROUP)

static void
show_format(FtOutputGroup *self)
{
  static const char *const folded[] = {"root-motion", "t-pose", "to-up", "euler-order", NULL};
  const FtFormat *format = ft_document_get_format(self->document);
  g_autoptr(FtRecipe) chosen = ft_recipe_select(ft_document_get_recipe(self->document), folded);
  g_autofree char *summary = ft_recipe_describe(chosen);

  /* Without Second Life's findings, the page has room. */
  if (self->has_room == format->can_upload) {
    self->has_room = !format->can_upload;
    adw_expander_row_set_expanded(self->skeleton, self->has_room);
  }
  adw_combo_row_set_selected(self->format, format - ft_formats);
  adw_expander_row_set_subtitle(self->skeleton, summary);
}

static void
explain(FtOutputGroup *self)
{
  const FtResult *result = ft_document_get_evaluation(self->document)->result;

  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  ft_explain_setting(self->document, self->t_pose, "t-pose", _("The motion stays as it is"));
  ft_explain_setting(self->document, self->root_motion, "root-motion",
                     result->destination.can_have_root
                         ? _("A Root joint carries the travel")
                         : _("This destination has no place for a Root joint"));
  gtk_widget_set_sensitive(GTK_WIDGET(self->root_motion),
                           result->destination.can_have_root ||
                               gtk_switch_get_active(self->root_motion));
}

static void
format_chosen_cb(FtOutputGroup *self)
{
  guint position = adw_combo_row_get_selected(self->format);

  if (self->document != NULL && position != GTK_INVALID_LIST_POSITION &&
      &ft_formats[position] != ft_document_get_format(self->document))
    ft_document_set_format(self->document, &ft_formats[position]);
}

void
ft_output_group_attach(FtOutputGroup *self, FtWorkspace *workspace)
{
  FtDocument *document = self->document = workspace->document;

  ft_bind_flag(document, "root-motion", self->root_motion);
  ft_bind_flag(document, "t-pose", self->t_pose);
  ft_bind_choice(document, "to-up", self->to_up);
  ft_bind_choice(document, "euler-order", self->euler_order);
  ft_follow_document(document, G_CALLBACK(show_format), self, "edited", "evaluated", NULL);
  ft_follow_document(document, G_CALLBACK(explain), self, "evaluated", NULL);
  g_signal_connect_after(self, "map", G_CALLBACK(explain), NULL);
}

static void
ft_output_group_class_init(FtOutputGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/output-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtOutputGroup, format);
  gtk_widget_class_bind_template_child(widget_class, FtOutputGroup, formats);
  gtk_widget_class_bind_template_child(widget_class, FtOutputGroup, skeleton);
  gtk_widget_class_bind_template_child(widget_class, FtOutputGroup, root_motion);
  gtk_widget_class_bind_template_child(widget_class, FtOutputGroup, t_pose);
  gtk_widget_class_bind_template_child(widget_class, FtOutputGroup, to_up);
  gtk_widget_class_bind_template_child(widget_class, FtOutputGroup, euler_order);
  gtk_widget_class_bind_template_callback(widget_class, format_chosen_cb);
}

static void
ft_output_group_init(FtOutputGroup *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  for (const FtFormat *format = ft_formats; format->name != NULL; format++)
    gtk_string_list_take(self->formats,
                         g_strdup_printf("%s (%s)", _(format->title), format->ending));
}
