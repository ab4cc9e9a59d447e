/* A clip played by an avatar. Whatever the file's unit and axes, the stage is in metres with Y up
 * and the floor at height 0. Immutable, and cheap to make for any length of clip.
 *
 * The body is scaled to the avatar's size s, and its hips go to s·p₀ + (p − p₀): animations move an
 * avatar by distances that do not shrink with it. */
#pragma once

#include "ft-shape.h"

typedef enum { FT_BODY_FILE, FT_BODY_SECOND_LIFE } FtBody;

typedef struct {
  FtBody body;
  double size;
  /* The size that the clip's own skeleton has: 1, or the scale after a `whole` resize. */
  double skeleton_size;
  double turn; /* Radians about Y, for a source to face the way that its retargeted result does. */
} FtAvatar;

typedef struct {
  FtClip *clip;
  FtAvatar avatar;
  /* The body's skeleton and roles: the clip's own, or Second Life's. Poses follow its joints. */
  const FtClipInfo *rig;
  FtShape *shape;
  double scale; /* Metres on stage to one unit of the rig and shape. */
  /* The frames that play. Second Life's body never plays frame 0 of a longer clip. */
  int first_frame;
  int n_frames;

  /*< private >*/
  FtTransform origin; /* The hips in frame 0. */
  struct FtStageDriver *drivers;
} FtStage;

FtStage *ft_stage_new(FtClip *clip, const FtAvatar *avatar);
FtStage *ft_stage_ref(FtStage *self);
void ft_stage_unref(FtStage *self);

/* The first_frame that a stage with this body would have. */
int ft_body_get_first_frame(FtBody body, const FtClip *clip);

/* Room for a pose; free it with g_free(). */
FtTransform *ft_stage_new_pose(const FtStage *self);

/* `frame` is one of the clip's, clamped to them, and may lie between two. */
void ft_stage_read_pose(const FtStage *self, double frame, FtTransform *pose);

FtVec3 ft_stage_get_ball_centre(const FtStage *self, const FtTransform *pose, int ball);
double ft_stage_get_ball_radius(const FtStage *self, int ball);

/* Height of the lowest point that bears weight. `lowest_ball` may be NULL. */
double ft_stage_get_clearance(const FtStage *self, const FtTransform *pose, int *lowest_ball);

/* The point that a foot turns about as its heel lifts. The body must have legs. */
FtVec3 ft_stage_get_toe_pivot(const FtStage *self, const FtTransform *pose, FtSide side);

/* The avatar's standing height, or an animal's longest side. */
double ft_stage_get_height(const FtStage *self);

/* The shape's leg_length, in metres. */
double ft_stage_get_leg_length(const FtStage *self);

/* The move of the clip's hips, in its own world, that moves them by `shift` on the stage. */
FtVec3 ft_stage_shift_to_clip(const FtStage *self, FtVec3 shift);

/* The clip's joint that turns one of the body's, or FT_NO_JOINT. */
int ft_stage_get_clip_joint(const FtStage *self, int joint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtStage, ft_stage_unref)
