/* The playhead, in frames of the result, moved by a widget's frame clock.
 *
 * Properties: playing, looping, speed, and over, which is "auto" or one of ft_sl_base_names. The
 * signal "moved" follows every change of frame. An upload loops between its own loop points. */
#pragma once

#include "ft-document.h"
#include "ft-sl-world.h"

#include <gtk/gtk.h>

#define FT_TYPE_PLAYBACK (ft_playback_get_type())
G_DECLARE_FINAL_TYPE(FtPlayback, ft_playback, FT, PLAYBACK, GObject)

/* Make it before the views, which then find the playhead in place when the document changes. */
FtPlayback *ft_playback_new(FtDocument *document, GtkWidget *clock);

gboolean ft_playback_get_playing(FtPlayback *self);
void ft_playback_set_playing(FtPlayback *self, gboolean playing);

/* Between two frames while playing. */
double ft_playback_get_frame(FtPlayback *self);
double ft_playback_get_source_frame(FtPlayback *self);

/* How many times playing has come round to the start again. */
int ft_playback_get_laps(FtPlayback *self);

FtSlBase ft_playback_get_base(FtPlayback *self, const FtEvaluation *evaluation);

/* How a clip now blends with that. A paused one is shown in full. */
FtSlMix ft_playback_get_mix(FtPlayback *self, const FtEvaluation *evaluation);

/* Each goes to the nearest frame that plays. A step also pauses, and wraps when looping. */
void ft_playback_seek(FtPlayback *self, double frame);
void ft_playback_seek_source(FtPlayback *self, double source_frame);
void ft_playback_step(FtPlayback *self, int n_frames);
