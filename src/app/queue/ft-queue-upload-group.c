#include "ft-queue-upload-group.h"

#include "ft-destination.h"

struct _FtQueueUploadGroup {
  AdwPreferencesGroup parent_instance;

  GtkWidget *looped_row;
  GtkSwitch *looped;
  AdwComboRow *priority, *joints;
};

G_DEFINE_FINAL_TYPE(FtQueueUploadGroup, ft_queue_upload_group, ADW_TYPE_PREFERENCES_GROUP)

static guint changed_signal;

static gboolean
is_looped(const FtRecipe *recipe)
{
  return g_strcmp0(ft_recipe_get_string(recipe, "looped"), "yes") == 0;
}

void
ft_queue_upload_group_fill(FtQueueUploadGroup *self, const FtRecipe *recipe)
{
  gtk_switch_set_active(self->looped, is_looped(recipe));
  adw_combo_row_set_selected(self->priority, 1 + ft_recipe_get_choice(recipe, "priority"));
  adw_combo_row_set_selected(self->joints, MAX(ft_recipe_get_choice(recipe, "joints"), 0));
}

void
ft_queue_upload_group_read(FtQueueUploadGroup *self, FtRecipe **recipe)
{
  const FtFormat *format = ft_recipe_get_format(*recipe);
  gboolean loops = gtk_switch_get_active(self->looped);
  guint priority = adw_combo_row_get_selected(self->priority);
  guint joints = adw_combo_row_get_selected(self->joints);
  /* A row that is set stays in sight, whatever the format. */
  gboolean shows_settings =
      (format != NULL && format->holds_upload_settings) || loops || priority > 0;

  if (loops != is_looped(*recipe))
    ft_recipe_set_string(recipe, "looped", loops ? "yes" : NULL);
  ft_recipe_set_string(recipe, "priority",
                       priority > 0 ? ft_setting_find("priority")->choices[priority - 1] : NULL);
  ft_recipe_set_string(recipe, "joints",
                       joints > 0 ? ft_setting_find("joints")->choices[joints] : NULL);
  gtk_widget_set_visible(self->looped_row, shows_settings);
  gtk_widget_set_visible(GTK_WIDGET(self->priority), shows_settings);
  gtk_widget_set_visible(GTK_WIDGET(self),
                         shows_settings || joints > 0 || (format != NULL && format->can_upload));
}

static void
changed_cb(FtQueueUploadGroup *self)
{
  g_signal_emit(self, changed_signal, 0);
}

static void
ft_queue_upload_group_class_init(FtQueueUploadGroupClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  changed_signal = g_signal_new("changed", FT_TYPE_QUEUE_UPLOAD_GROUP, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/app/footing/Footing/queue-upload-group.ui");
  gtk_widget_class_bind_template_child(widget_class, FtQueueUploadGroup, looped_row);
  gtk_widget_class_bind_template_child(widget_class, FtQueueUploadGroup, looped);
  gtk_widget_class_bind_template_child(widget_class, FtQueueUploadGroup, priority);
  gtk_widget_class_bind_template_child(widget_class, FtQueueUploadGroup, joints);
  gtk_widget_class_bind_template_callback(widget_class, changed_cb);
}

static void
ft_queue_upload_group_init(FtQueueUploadGroup *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
