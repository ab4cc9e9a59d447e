#include "ft-upload-finding.h"

#include "ft-mood.h"

#include <glib/gi18n.h>

struct _FtUploadFinding {
  GtkListBoxRow parent_instance;

  GtkImage *icon;
  GtkLabel *title, *message;
  GtkButton *fix;
  FtDocument *document;
  const FtFinding *finding;
};

G_DEFINE_FINAL_TYPE(FtUploadFinding, ft_upload_finding, GTK_TYPE_LIST_BOX_ROW)

GtkWidget *
ft_upload_finding_new(FtDocument *document)
{
  FtUploadFinding *self = g_object_new(FT_TYPE_UPLOAD_FINDING, NULL);

  self->document = document;
  return GTK_WIDGET(self);
}

void
ft_upload_finding_show(FtUploadFinding *self, const FtFinding *finding)
{
  gboolean is_advice = finding->problem.is_advice;
  const FtRemedy *remedy = &finding->remedy;
  g_autofree char *label = g_strcmp0(remedy->setting, "fps") == 0
                               ? g_strdup_printf(_("Use %s fps"), remedy->value)
                               : g_strdup(remedy->label);

  self->finding = finding;
  ft_mood_show(is_advice ? FT_MOOD_NOTE : FT_MOOD_FAULT, self->icon);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->icon), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 is_advice ? _("Advice") : _("Problem"), -1);
  gtk_label_set_text(self->title, finding->title);
  gtk_label_set_text(self->message, finding->problem.message);
  gtk_widget_set_visible(GTK_WIDGET(self->fix), label != NULL);
  if (label != NULL)
    gtk_button_set_label(self->fix, label);
}

static void
fix_clicked_cb(FtUploadFinding *self)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(ft_document_get_recipe(self->document));

  ft_remedy_apply(&self->finding->remedy, &recipe);
  ft_document_edit(self->document, recipe, FALSE);
}

static void
ft_upload_finding_class_init(FtUploadFindingClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/app/footing/Footing/upload-finding.ui");
  gtk_widget_class_bind_template_child(widget_class, FtUploadFinding, icon);
  gtk_widget_class_bind_template_child(widget_class, FtUploadFinding, title);
  gtk_widget_class_bind_template_child(widget_class, FtUploadFinding, message);
  gtk_widget_class_bind_template_child(widget_class, FtUploadFinding, fix);
  gtk_widget_class_bind_template_callback(widget_class, fix_clicked_cb);
}

static void
ft_upload_finding_init(FtUploadFinding *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
