/* What Second Life sees in a clip: which bone each joint is, and whether it leaves frame 0. One
 * pass over the rows, in constant memory. */
#pragma once

#include "ft-sl-animation.h"

#include <gio/gio.h>

/* The two ways in. The BVH uploader reads the saved text by rules of its own; a .anim holds what
 * Footing means. */
typedef enum { FT_SL_VIA_BVH, FT_SL_VIA_ANIM } FtSlRoute;

typedef struct {
  char *name;     /* The uploader takes the first word. */
  int known;      /* See ft-sl-joints.h. */
  gboolean moves; /* Only a joint that moves is part of the animation. */
  gboolean is_keyed;
  gboolean keeps_axes; /* See ft_sl_name_keeps_axes(). */
  gboolean has_position;
  gboolean is_misread; /* The uploader takes other numbers for it than its labels say. */
  int column;          /* Where the uploader starts to read it. */
  int depth;           /* The longest chain of joints below it. */
} FtSlJoint;

typedef struct {
  FtClip *clip;
  FtSlRoute route;
  FtSlJoint *joints; /* As in the clip's skeleton. */
  int n_joints;
  int n_keyed; /* With those that a table holds and the skeleton lacks. */
  double frame_time;
  double duration;

  /* The pelvis's farthest reach from frame 0 on each axis, and the frames that are past the limit
   * (−1 for none). */
  FtVec3 reach;
  int first_far, last_far;

  /*< private >*/
  FtTransform origin;
} FtSlSurvey;

/* NULL only if cancelled. */
FtSlSurvey *ft_sl_survey_new(FtClip *clip, FtSlRoute route, GCancellable *cancellable,
                             GError **error);
void ft_sl_survey_free(FtSlSurvey *self);

/* With the clip's upload settings, and no keys. */
FtSlAnimation *ft_sl_survey_list_tracks(const FtSlSurvey *self);

/* A key in every played frame for each keyed joint, in the joints' order, with the clip's upload
 * settings. */
FtSlAnimation *ft_sl_survey_read_keys(const FtSlSurvey *self);

/* How long a clip lasts in Second Life, which plays from frame 1: in steps from frame to frame, and
 * in seconds. */
int ft_sl_count_steps(const FtClip *clip);
double ft_sl_get_duration(const FtClip *clip, FtSlRoute route);

/* Between the seconds of a clip's .anim and the opened file's frames. */
double ft_sl_time_to_source(const FtClip *clip, double time);
double ft_sl_time_from_source(const FtClip *clip, double source_frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtSlSurvey, ft_sl_survey_free)
