#pragma once

#include "ft-renderer.h"
#include "ft-viewport.h"

struct _FtViewport {
  GtkGLArea parent_instance;

  FtDocument *document;
  FtPlayback *playback;
  FtRenderer *renderer;
  FtScene *scene; /* The one last drawn. */
  char *failure;

  FtCamera camera;
  gboolean show_ghost;
  gboolean show_flat_rig;
  FtRig2d *flat_rig;

  /* These glide to the evaluation's, so that an edit never makes the camera jump. */
  FtFraming framing, ghost_framing;
  gboolean is_framed;
  gint64 glide_time, glide_end;
  guint glide_id;

  guint settle_id; /* Pending while the picture is in motion. */
  double drag_x, drag_y, pinch;
};

/* Draws again, quickly now and with polish once things have settled. */
void ft_viewport_redraw(FtViewport *self);

/* Call after changing the camera. */
void ft_viewport_camera_moved(FtViewport *self, FtView view_before);
void ft_viewport_add_gestures(FtViewport *self);
