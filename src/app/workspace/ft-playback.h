/* The playhead, in frames of the result, moved by a widget's frame clock.
 *
 * Properties: playing, looping and speed. The signal "moved" follows every change of frame. */
#pragma once

#include "ft-document.h"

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

/* Each goes to the nearest frame that plays. A step also pauses, and wraps when looping. */
void ft_playback_seek(FtPlayback *self, double frame);
void ft_playback_seek_source(FtPlayback *self, double source_frame);
void ft_playback_step(FtPlayback *self, int n_frames);
