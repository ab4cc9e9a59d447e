/* What plays a clip: a rig, its flesh, and its way of reading the clip's frames. Code asks a body
 * what it does, and never which one it is. */
#pragma once

#include "ft-clip.h"

typedef struct FtStage FtStage;

typedef struct {
  const char *name; /* As the "body" setting spells it. */

  /* It takes the clip's rotations, but not the lengths of its bones, and stands in the zero pose.
   * So fitting a clip to it is a matter of the hips' travel alone. */
  gboolean has_own_bones;
  /* It takes frame 0 for standing, counts its hips' travel from there, and plays the rest. */
  gboolean counts_from_frame_0;
  /* How far from its flesh the true soles may be, in metres at size 1. */
  double floor_doubt;

  /* Whether it can play clips with this skeleton; if not, the error says why. NULL plays any. */
  gboolean (*can_play)(const FtSkeleton *skeleton, GError **error);
  /* Gives a new stage the fields that it has from its body. They are all that posing needs. */
  void (*cast)(FtStage *stage);
  /* Optional: what it makes of the stage's `played` as it plays, or NULL if that is nothing. */
  FtClip *(*amend)(FtStage *stage);
} FtBody;

/* A body at a size. */
typedef struct {
  const FtBody *body;
  double size;
  double turn; /* Radians about Y, for a source to face the way that its retargeted result does. */
  /* Metres along each axis beyond which the hips stop, counted from frame 0; 0 for no limit. */
  double reach;
  /* What a body with its own bones wears, on those; or NULL. Any other wears the clip's skin. */
  const FtSkin *skin;

  /* In metres, whatever its size. */
  double heels; /* Thicken its soles, and raise it unless it is seated. */
  double hover;
  double seat; /* The height of what it sits on; 0 for none. */
} FtAvatar;

/* The clip's own skeleton, with flesh guessed from it. */
extern const FtBody ft_file_body;

/* The first frame of `clip` that it plays. */
static inline int
ft_body_get_first_frame(const FtBody *self, const FtClip *clip)
{
  return self->counts_from_frame_0 ? ft_clip_get_info(clip)->n_frames > 1
                                   : ft_clip_get_first_motion_frame(clip);
}
