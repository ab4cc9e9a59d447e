#include "ft-queue-row.h"

#include "ft-queue-text.h"

#include <glib/gi18n.h>

struct _FtQueueRow {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkLabel *subtitle;
  GtkLabel *measure;
  GtkLabel *findings;
  GtkLabel *news;
  GtkLabel *hint;
  GtkLabel *warning;
  GtkWidget *outcome;
  GtkLabel *status;
  GtkImage *icon;
  GtkSpinner *spinner;

  FtQueueItem *item;
  const FtMeasureName *shown; /* Or NULL. */
};

G_DEFINE_FINAL_TYPE(FtQueueRow, ft_queue_row, GTK_TYPE_BOX)

static void
show_status(FtQueueRow *self, const char *text, const char *icon, const char *style)
{
  gtk_label_set_text(self->status, text);
  gtk_image_set_from_icon_name(self->icon, icon);
  gtk_widget_set_css_classes(self->outcome, (const char *[]){style, NULL});
}

static void
show_outcome(FtQueueRow *self)
{
  const FtQueueVerdict *verdict = ft_queue_item_get_verdict(self->item);
  FtJobState state = ft_queue_item_get_state(self->item);

  if (verdict != NULL)
    show_status(self, verdict->headline, verdict->mood.icon, verdict->mood.style);
  else if (g_error_matches(ft_queue_item_get_error(self->item), G_IO_ERROR, G_IO_ERROR_EXISTS))
    show_status(self, _("Skipped"), "action-unavailable-symbolic", "warning");
  else if (state == FT_JOB_FAILED)
    show_status(self, _("Failed"), "dialog-error-symbolic", "error");
  else if (state == FT_JOB_CANCELLED)
    show_status(self, _("Cancelled"), "action-unavailable-symbolic", "dim-label");
  else if (ft_queue_item_get_job(self->item) == NULL)
    show_status(self, _("Ready"), NULL, "dim-label");
  else
    show_status(self, state == FT_JOB_RUNNING ? _("Converting") : _("Waiting"),
                "content-loading-symbolic", "dim-label");
  gtk_widget_set_visible(GTK_WIDGET(self->icon),
                         state != FT_JOB_RUNNING && gtk_image_get_icon_name(self->icon) != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->spinner), state == FT_JOB_RUNNING);
  gtk_spinner_set_spinning(self->spinner, state == FT_JOB_RUNNING);
}

static void
show_line(GtkLabel *line, const char *text)
{
  gtk_label_set_text(line, text != NULL ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(line), text != NULL);
}

static void
show_findings(FtQueueRow *self)
{
  const FtQueueVerdict *verdict = ft_queue_item_get_verdict(self->item);

  show_line(self->findings, verdict != NULL ? verdict->findings : NULL);
  gtk_widget_set_css_classes(
      GTK_WIDGET(self->findings),
      (const char *[]){"caption", verdict != NULL && verdict->is_unfit ? "error" : "dim-label",
                       NULL});
}

static char *
describe_measure(FtQueueRow *self)
{
  if (self->shown == NULL || ft_queue_item_get_verdict(self->item) == NULL)
    return NULL;

  FtMeasure measure = self->shown - ft_measure_names;
  g_autofree char *value =
      ft_measure_print(measure, ft_queue_item_get_measure(self->item, measure));

  /* Translators: a measure's name and its value. */
  return g_strdup_printf(C_("measure", "%s: %s"), _(self->shown->title), value);
}

static void
refresh(FtQueueRow *self)
{
  g_autofree char *subtitle = ft_queue_describe_item(self->item);
  g_autofree char *news = ft_queue_tell_of_fix(self->item);
  g_autofree char *hint = ft_queue_hint_item(self->item);
  g_autofree char *warning = ft_queue_warn_of_item(self->item);
  g_autofree char *details = ft_queue_detail_item(self->item);
  g_autofree char *measure = describe_measure(self);
  gboolean has_failed = ft_queue_item_get_state(self->item) == FT_JOB_FAILED;

  gtk_label_set_text(self->title, ft_queue_item_get_input(self->item)->name);
  gtk_label_set_text(self->subtitle, subtitle);
  /* A cause is worth its room; a long path is not. */
  gtk_label_set_wrap(self->subtitle, has_failed);
  gtk_label_set_ellipsize(self->subtitle,
                          has_failed ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_MIDDLE);
  gtk_widget_set_visible(GTK_WIDGET(self->subtitle), *subtitle != '\0');
  show_line(self->measure, measure);
  show_findings(self);
  show_line(self->news, news);
  show_line(self->hint, hint);
  show_line(self->warning, warning);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self), details);
  show_outcome(self);

  g_autofree char *spoken =
      g_strjoin(", ", gtk_label_get_text(self->title), gtk_label_get_text(self->status),
                measure != NULL ? measure : subtitle,
                hint != NULL      ? hint
                : warning != NULL ? warning
                                  : news,
                NULL);
  GtkWidget *list_item = gtk_widget_get_parent(GTK_WIDGET(self));

  if (list_item != NULL)
    gtk_accessible_update_property(GTK_ACCESSIBLE(list_item), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken,
                                   -1);
}

static void
setup_cb(GtkListItemFactory *factory, GtkListItem *list_item, gconstpointer shown)
{
  FtQueueRow *self = g_object_new(FT_TYPE_QUEUE_ROW, NULL);

  self->shown = shown;
  gtk_list_item_set_child(list_item, GTK_WIDGET(self));
}

static void
bind_cb(GtkListItemFactory *factory, GtkListItem *list_item)
{
  FtQueueRow *self = FT_QUEUE_ROW(gtk_list_item_get_child(list_item));

  self->item = gtk_list_item_get_item(list_item);
  g_signal_connect_object(self->item, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  refresh(self);
}

static void
unbind_cb(GtkListItemFactory *factory, GtkListItem *list_item)
{
  FtQueueRow *self = FT_QUEUE_ROW(gtk_list_item_get_child(list_item));

  g_signal_handlers_disconnect_by_data(self->item, self);
  self->item = NULL;
}

GtkListItemFactory *
ft_queue_row_new_factory(const FtMeasureName *shown)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

  g_signal_connect(factory, "setup", G_CALLBACK(setup_cb), (gpointer)shown);
  g_signal_connect(factory, "bind", G_CALLBACK(bind_cb), NULL);
  g_signal_connect(factory, "unbind", G_CALLBACK(unbind_cb), NULL);
  return factory;
}

static void
ft_queue_row_class_init(FtQueueRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/queue-row.ui");
  gtk_widget_class_bind_template_child(widget_class, FtQueueRow, title);
  gtk_widget_class_bind_template_child(widget_class, FtQueueRow, subtitle);
  gtk_widget_class_bind_template_child(widget_class, FtQueueRow, measure);
  gtk_widget_class_bind_template_child(widget_class, FtQueueRow, hint);
  gtk_widget_class_bind_template_child(widget_class, FtQueueRow, findings);
  gtk_widget_class_bind_template_child(widget_class, FtQueueRow, news);
  gtk_widget_class_bind_template_child(widget_class, FtQueueRow, warning);
  gtk_widget_class_bind_template_child(widget_class, FtQueueRow, outcome);
  gtk_widget_class_bind_template_child(widget_class, FtQueueRow, status);
  gtk_widget_class_bind_template_child(widget_class, FtQueueRow, icon);
  gtk_widget_class_bind_template_child(widget_class, FtQueueRow, spinner);
}

static void
ft_queue_row_init(FtQueueRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
