#include "ft-transport.h"

#include "ft-binding.h"
#include "ft-timeline.h"

#include <glib/gi18n.h>

struct _FtTransport {
  GtkBox parent_instance;

  GtkButton *play;
  GtkMenuButton *speed;
  GtkLabel *position;
  FtTimeline *timeline;
  GtkWidget *add_cut;
  GMenuModel *timeline_menu;
  FtWorkspace *workspace;
  FtDocument *document;
};

G_DEFINE_FINAL_TYPE(FtTransport, ft_transport, GTK_TYPE_BOX)

static const FtClip *
get_clip(FtTransport *self)
{
  return ft_document_get_evaluation(self->document)->result->clip;
}

static char *
describe_playhead(FtTransport *self)
{
  FtPlayback *playback = self->workspace->playback;
  const FtClip *clip = get_clip(self);
  double frame = round(ft_playback_get_frame(playback));
  g_autofree char *text =
      g_strdup_printf(_("Frame %.0f · %.2f s"), frame,
                      (frame - ft_clip_get_first_motion_frame(clip)) / ft_clip_get_rate(clip));
  double source = round(ft_clip_frame_to_source(clip, frame));
  const FtSplice *splice = &ft_document_get_evaluation(self->document)->result->splice;
  int address = ft_splice_address(splice, (FtRun){(int)source, (int)source}).first;

  if (ft_address_get_clip(address) > 0)
    return g_strdup_printf(_("%s · joined clip %d, frame %d"), text, ft_address_get_clip(address),
                           ft_address_get_frame(address));
  return source != frame ? g_strdup_printf(_("%s · source frame %.0f"), text, source)
                         : g_steal_pointer(&text);
}

static gboolean
has_unnamed_trim(FtTransport *self)
{
  const FtProject *project = ft_document_get_project(self->document);

  return project->current == FT_WHOLE_TAKE && ft_recipe_get(project->recipe, "trim") != NULL;
}

/* Selected frames are the news while there are any. */
static void
moved_cb(FtTransport *self)
{
  FtItem item = ft_selection_get_item(self->workspace->selection);
  double rate = ft_clip_get_rate(ft_document_get_evaluation(self->document)->result->source);
  g_autofree char *text =
      item.kind != FT_ITEM_RANGE
          ? describe_playhead(self)
          : g_strdup_printf(_("%d–%d · %.2f s"), item.frames.first, item.frames.last,
                            (item.frames.last - item.frames.first) / rate);

  gtk_label_set_text(self->position, text);
  gtk_widget_set_visible(self->add_cut, item.kind == FT_ITEM_RANGE || has_unnamed_trim(self));
}

static void
playback_changed_cb(FtTransport *self, GParamSpec *spec, FtPlayback *playback)
{
  double speed = 1;

  g_object_get(playback, "speed", &speed, NULL);

  g_autofree char *speed_text = g_strdup_printf("%g×", speed);

  gtk_menu_button_set_label(self->speed, speed_text);
}

void
ft_transport_attach(FtTransport *self, FtWorkspace *workspace)
{
  FtPlayback *playback = workspace->playback;

  self->document = workspace->document;
  self->workspace = workspace;
  ft_timeline_attach(self->timeline, workspace);
  ft_timeline_set_menu(self->timeline, self->timeline_menu);
  g_signal_connect_object(workspace->selection, "picked", G_CALLBACK(moved_cb), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(playback, "moved", G_CALLBACK(moved_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(playback, "notify", G_CALLBACK(playback_changed_cb), self,
                          G_CONNECT_SWAPPED);
  ft_follow_document(self->document, G_CALLBACK(moved_cb), self, "edited", NULL);
  ft_bind_play_button(playback, self->play);
  playback_changed_cb(self, NULL, playback);
}

static void
ft_transport_class_init(FtTransportClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(FT_TYPE_TIMELINE);
  gtk_widget_class_set_template_from_resource(widget_class, "/app/footing/Footing/transport.ui");
  gtk_widget_class_bind_template_child(widget_class, FtTransport, play);
  gtk_widget_class_bind_template_child(widget_class, FtTransport, speed);
  gtk_widget_class_bind_template_child(widget_class, FtTransport, position);
  gtk_widget_class_bind_template_child(widget_class, FtTransport, timeline);
  gtk_widget_class_bind_template_child(widget_class, FtTransport, add_cut);
  gtk_widget_class_bind_template_child(widget_class, FtTransport, timeline_menu);
}

static void
ft_transport_init(FtTransport *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
