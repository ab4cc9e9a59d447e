#include "ft-destination-bar.h"

#include "ft-sl-body.h"

#include <glib/gi18n.h>

struct _FtDestinationBar {
  GtkBox parent_instance;

  GtkMenuButton *button;
  GtkLabel *title, *refusal, *summary;
  GMenu *formats;

  FtDocument *document;
  GSimpleAction *action; /* The window's. */
};

G_DEFINE_FINAL_TYPE(FtDestinationBar, ft_destination_bar, GTK_TYPE_BOX)

static void
show_destination(FtDestinationBar *self, const FtDestination *destination)
{
  const FtFormat *format = destination->format;
  gboolean is_upload = format->can_upload && destination->body == &ft_sl_body;
  /* Translators: where a clip is going, then a file's ending. */
  g_autofree char *title = g_strdup_printf(
      _("For: %s (%s)"), is_upload ? _("Second Life") : _(format->title), format->ending);

  if (g_str_equal(title, gtk_label_get_text(self->title)))
    return;
  gtk_label_set_text(self->title, title);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->button), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                 -1);
}

static void
summarise(FtDestinationBar *self, const FtClip *clip)
{
  int n_frames = ft_clip_get_info(clip)->n_frames;
  g_autofree char *text = g_strdup_printf(
      ngettext("%d frame · %.2f s · %.5g fps", "%d frames · %.2f s · %.5g fps", n_frames), n_frames,
      ft_clip_get_duration(clip), ft_clip_get_rate(clip));

  gtk_label_set_text(self->summary, text);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->summary),
                              ft_clip_get_first_motion_frame(clip) > 0
                                  ? _("The result, counting its reference frame")
                                  : _("The result"));
}

/* A format with a body of its own takes only the clips which that can play. */
static void
show_refusal(FtDestinationBar *self, const FtResult *result)
{
  const FtBody *body = result->destination.format->body;
  g_autoptr(GError) error = NULL;

  if (body != NULL && !body->can_play(ft_clip_get_info(result->clip)->skeleton, &error)) {
    g_autofree char *text = g_strdup_printf(_("Cannot be saved: %s"), error->message);

    gtk_label_set_text(self->refusal, text);
  }
  gtk_widget_set_visible(GTK_WIDGET(self->refusal), error != NULL);
}

static void
evaluated_cb(FtDestinationBar *self)
{
  const FtResult *result = ft_document_get_evaluation(self->document)->result;

  show_destination(self, &result->destination);
  show_refusal(self, result);
  summarise(self, result->clip);
}

static void
edited_cb(FtDestinationBar *self)
{
  g_simple_action_set_enabled(self->action, TRUE);
  g_simple_action_set_state(self->action,
                            g_variant_new_string(ft_document_get_format(self->document)->name));
}

static void
chosen_cb(GSimpleAction *action, GVariant *name, gpointer data)
{
  const FtFormat *format = ft_format_find(g_variant_get_string(name, NULL));

  if (format != NULL)
    ft_document_set_format(FT_DESTINATION_BAR(data)->document, format);
}

void
ft_destination_bar_attach(FtDestinationBar *self, FtWorkspace *workspace)
{
  static const GActionEntry entry = {"destination", NULL, "s", "'bvh'", chosen_cb};

  self->document = workspace->document;
  ft_workspace_add_actions(workspace, &entry, 1, self);
  self->action = ft_workspace_get_action(workspace, entry.name);
  g_simple_action_set_enabled(self->action, FALSE);
  ft_follow_document(self->document, G_CALLBACK(edited_cb), self, "edited", NULL);
  ft_follow_document(self->document, G_CALLBACK(evaluated_cb), self, "evaluated", NULL);
}

static void
ft_destination_bar_class_init(FtDestinationBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/app/footing/Footing/destination-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, FtDestinationBar, button);
  gtk_widget_class_bind_template_child(widget_class, FtDestinationBar, title);
  gtk_widget_class_bind_template_child(widget_class, FtDestinationBar, refusal);
  gtk_widget_class_bind_template_child(widget_class, FtDestinationBar, summary);
  gtk_widget_class_bind_template_child(widget_class, FtDestinationBar, formats);
}

static void
ft_destination_bar_init(FtDestinationBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  for (const FtFormat *format = ft_formats; format->name != NULL; format++) {
    g_autofree char *label = g_strdup_printf("%s (%s)", _(format->title), format->ending);
    g_autofree char *action = g_strconcat("win.destination::", format->name, NULL);

    g_menu_append(self->formats, label, action);
  }
}
