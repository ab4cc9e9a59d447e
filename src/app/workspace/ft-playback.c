#include "ft-playback.h"
#include "ft-sl-survey.h"

#define AUTOMATIC (-1)

struct _FtPlayback {
  GObject parent_instance;

  GtkWidget *clock;
  guint tick_id;
  gint64 last_tick; /* 0 before the first of a run. */

  FtStage *stage;
  double frame;
  /* Where the user put the playhead. It outlasts the rounding to a coarser rate's frames. */
  double source_frame;
  gboolean looping;
  int laps;
  double wrapped_seconds; /* That it played for before it last came round. */
  double speed;
  int over; /* An FtSlBase, or AUTOMATIC. */
  gboolean is_upload;
};

G_DEFINE_FINAL_TYPE(FtPlayback, ft_playback, G_TYPE_OBJECT)

enum { PROP_PLAYING = 1, PROP_LOOPING, PROP_SPEED, PROP_OVER, N_PROPERTIES };

static GParamSpec *properties[N_PROPERTIES];
static guint moved_signal;

static int
get_last_frame(FtPlayback *self)
{
  return self->stage->first_frame + MAX(self->stage->n_frames - 1, 0);
}

static void
show_frame(FtPlayback *self, double frame)
{
  self->frame = CLAMP(frame, self->stage->first_frame, get_last_frame(self));
  g_signal_emit(self, moved_signal, 0);
}

static void
move_to(FtPlayback *self, double frame)
{
  frame = CLAMP(frame, self->stage->first_frame, get_last_frame(self));
  self->source_frame = ft_clip_frame_to_source(self->stage->clip, frame);
  show_frame(self, frame);
}

/* A playhead that was put after the loop plays on to the end. */
static void
find_loop(FtPlayback *self, double *in, double *out)
{
  const FtClip *clip = self->stage->clip;
  const FtSlAnimation *animation = self->is_upload ? ft_sl_animation_of(clip) : NULL;

  *in = self->stage->first_frame;
  *out = get_last_frame(self);
  if (animation == NULL || !animation->loops)
    return;

  double start = ft_clip_frame_from_source(clip, ft_sl_time_to_source(clip, animation->loop_in));
  double end = ft_clip_frame_from_source(clip, ft_sl_time_to_source(clip, animation->loop_out));

  if (self->frame <= end + 0.5) {
    *out = CLAMP(end, *in, *out);
    *in = CLAMP(start, *in, *out);
  }
}

static double
come_round(FtPlayback *self, double frame)
{
  double in = 0, out = 0;

  find_loop(self, &in, &out);
  if (frame < out)
    return frame;

  double wrapped = out > in ? in + fmod(frame - in, out - in) : out;

  /* Only a whole clip's travel carries on. */
  if (out > in && out - in > self->stage->n_frames - 1.5)
    self->laps += (int)((frame - in) / (out - in));
  self->wrapped_seconds += (frame - wrapped) / ft_clip_get_rate(self->stage->clip);
  return wrapped;
}

static gboolean
tick_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FtPlayback *self = data;
  gint64 now = gdk_frame_clock_get_frame_time(clock);
  double seconds = self->last_tick != 0 ? (double)(now - self->last_tick) / G_USEC_PER_SEC : 0;
  double frame = self->frame + seconds * self->speed * ft_clip_get_rate(self->stage->clip);

  self->last_tick = now;
  move_to(self, self->looping ? come_round(self, frame) : frame);
  if (!self->looping && frame >= get_last_frame(self))
    ft_playback_set_playing(self, FALSE);
  return G_SOURCE_CONTINUE;
}

FtSlBase
ft_playback_get_base(FtPlayback *self, const FtEvaluation *evaluation)
{
  if (self->over != AUTOMATIC)
    return self->over;
  return evaluation->is_partial ? FT_SL_OVER_STAND : FT_SL_OVER_NOTHING;
}

FtSlMix
ft_playback_get_mix(FtPlayback *self, const FtEvaluation *evaluation)
{
  const FtSlAnimation *animation = ft_sl_animation_of(evaluation->stage->clip);
  double seconds = (self->frame - self->stage->first_frame) / ft_clip_get_rate(self->stage->clip);
  FtSlMix mix = {ft_playback_get_base(self, evaluation), self->wrapped_seconds + seconds, 1};

  if (animation != NULL && ft_playback_get_playing(self) && self->stage->n_frames > 1)
    mix.weight = ft_sl_animation_get_ease(animation, animation->loops ? mix.seconds : seconds);
  return mix;
}

gboolean
ft_playback_get_playing(FtPlayback *self)
{
  return self->tick_id != 0;
}

void
ft_playback_set_playing(FtPlayback *self, gboolean playing)
{
  if (playing == ft_playback_get_playing(self) || self->stage == NULL || self->clock == NULL)
    return;

  if (playing) {
    self->last_tick = 0;
    self->tick_id = gtk_widget_add_tick_callback(self->clock, tick_cb, self, NULL);
    if (self->frame >= get_last_frame(self))
      ft_playback_seek(self, 0);
  } else {
    gtk_widget_remove_tick_callback(self->clock, self->tick_id);
    self->tick_id = 0;
    move_to(self, round(self->frame));
  }
  g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_PLAYING]);
}

double
ft_playback_get_frame(FtPlayback *self)
{
  return self->frame;
}

int
ft_playback_get_laps(FtPlayback *self)
{
  return self->laps;
}

double
ft_playback_get_source_frame(FtPlayback *self)
{
  return self->stage != NULL ? ft_clip_frame_to_source(self->stage->clip, self->frame) : 0;
}

void
ft_playback_seek(FtPlayback *self, double frame)
{
  self->wrapped_seconds = 0;
  if (self->stage != NULL && !isnan(frame))
    move_to(self, round(frame));
}

void
ft_playback_seek_source(FtPlayback *self, double source_frame)
{
  if (self->stage == NULL)
    return;
  ft_playback_seek(self, ft_clip_frame_from_source(self->stage->clip, source_frame));
  self->source_frame = source_frame;
}

void
ft_playback_step(FtPlayback *self, int n_frames)
{
  if (self->stage == NULL)
    return;
  ft_playback_set_playing(self, FALSE);

  int first = self->stage->first_frame;
  int last = get_last_frame(self);

  if (self->looping && self->frame == (n_frames > 0 ? last : first))
    move_to(self, n_frames > 0 ? first : last);
  else
    move_to(self, self->frame + n_frames);
}

static void
opened_cb(FtPlayback *self)
{
  ft_playback_set_playing(self, FALSE);
  self->source_frame = 0;
  self->laps = 0;
  self->wrapped_seconds = 0;
  g_object_set(self, "over", "auto", NULL);
}

static void
evaluated_cb(FtPlayback *self, FtDocument *document)
{
  g_clear_pointer(&self->stage, ft_stage_unref);
  self->stage = ft_stage_ref(ft_document_get_evaluation(document)->stage);
  self->is_upload = ft_document_get_evaluation(document)->result->destination.is_upload;

  double frame = ft_clip_frame_from_source(self->stage->clip, self->source_frame);

  show_frame(self, ft_playback_get_playing(self) ? frame : round(frame));
}

FtPlayback *
ft_playback_new(FtDocument *document, GtkWidget *clock)
{
  FtPlayback *self = g_object_new(FT_TYPE_PLAYBACK, NULL);

  g_set_weak_pointer(&self->clock, clock);
  g_signal_connect_object(document, "opened", G_CALLBACK(opened_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "evaluated", G_CALLBACK(evaluated_cb), self, G_CONNECT_SWAPPED);
  return self;
}

static void
ft_playback_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  FtPlayback *self = FT_PLAYBACK(object);

  if (id == PROP_SPEED)
    g_value_set_double(value, self->speed);
  else if (id == PROP_OVER)
    g_value_set_string(value, self->over != AUTOMATIC ? ft_sl_base_names[self->over] : "auto");
  else
    g_value_set_boolean(value, id == PROP_LOOPING ? self->looping : ft_playback_get_playing(self));
}

static void
ft_playback_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  FtPlayback *self = FT_PLAYBACK(object);

  if (id == PROP_SPEED)
    self->speed = g_value_get_double(value);
  else if (id == PROP_OVER)
    self->over = ft_sl_find_base(g_value_get_string(value));
  else if (id == PROP_LOOPING)
    self->looping = g_value_get_boolean(value);
  else
    ft_playback_set_playing(self, g_value_get_boolean(value));
}

static void
ft_playback_finalize(GObject *object)
{
  FtPlayback *self = FT_PLAYBACK(object);

  if (self->clock != NULL && self->tick_id != 0)
    gtk_widget_remove_tick_callback(self->clock, self->tick_id);
  g_clear_weak_pointer(&self->clock);
  g_clear_pointer(&self->stage, ft_stage_unref);
  G_OBJECT_CLASS(ft_playback_parent_class)->finalize(object);
}

static void
ft_playback_class_init(FtPlaybackClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = ft_playback_get_property;
  object_class->set_property = ft_playback_set_property;
  object_class->finalize = ft_playback_finalize;
  properties[PROP_PLAYING] =
      g_param_spec_boolean("playing", NULL, NULL, FALSE, flags | G_PARAM_EXPLICIT_NOTIFY);
  properties[PROP_LOOPING] =
      g_param_spec_boolean("looping", NULL, NULL, TRUE, flags | G_PARAM_CONSTRUCT);
  properties[PROP_SPEED] =
      g_param_spec_double("speed", NULL, NULL, 0.01, 100, 1, flags | G_PARAM_CONSTRUCT);
  properties[PROP_OVER] =
      g_param_spec_string("over", NULL, NULL, "auto", flags | G_PARAM_CONSTRUCT);
  g_object_class_install_properties(object_class, N_PROPERTIES, properties);
  moved_signal = g_signal_new("moved", FT_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
}

static void
ft_playback_init(FtPlayback *self)
{
}
