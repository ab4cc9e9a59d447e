#pragma once

#include "ft-pose-edit.h"
#include "ft-renderer.h"
#include "ft-rings.h"
#include "ft-viewport.h"

/* A press of the primary button. */
typedef struct {
  gboolean is_held; /* It began on a ring, or on a joint that can be moved. */
  gboolean has_moved, has_edited;
  FtVec3 start;    /* The correction when it began. */
  FtRingGrip ring; /* For a rotation. */
  FtVec3 steps[2]; /* For a move: what a pixel right and a pixel down add. */
} FtGrab;

struct _FtViewport {
  GtkGLArea parent_instance;

  FtDocument *document;
  FtPlayback *playback;
  FtSelection *selection;
  FtWorkspace *workspace; /* NULL, as the selection is, in a mere preview. */
  FtRenderer *renderer;
  FtScene *scene; /* The one last drawn. */
  char *failure;
  GtkWidget *cover;

  FtCamera camera;
  gboolean show_ghost;
  gboolean show_flat_rig;
  gboolean show_onion_skin;
  gboolean show_skeleton;
  FtRig2d *flat_rig;

  /* These glide to the evaluation's, so that an edit never makes the camera jump. */
  FtFraming framing, ghost_framing;
  graphene_point_t covered; /* The far corner of `cover`. */
  gboolean is_framed;
  gint64 glide_time, glide_end;
  guint glide_id;

  guint settle_id; /* Pending while the picture is in motion. */
  double drag_x, drag_y, pinch;
  FtGrab grab;
  int lit_ring;
};

/* Draws again, quickly now and with polish once things have settled. */
void ft_viewport_redraw(FtViewport *self);

/* Call after changing the camera. */
void ft_viewport_camera_moved(FtViewport *self, FtView view_before);
void ft_viewport_add_gestures(FtViewport *self);

/* Glides to the room that the present evaluation needs. */
void ft_viewport_reframe(FtViewport *self);

/* Makes room for the present frame and the cover at once, unless a glide is on its way there. */
void ft_viewport_keep_up(FtViewport *self);

/* As they are drawn now. The companion has no stage unless there is one. */
FtActor ft_viewport_get_figure(FtViewport *self);
FtCompanion ft_viewport_get_companion(FtViewport *self);

/* Adds the selected joint and the onion skin to the scene. */
void ft_viewport_add_inspection(FtViewport *self, const FtActor *figure);
