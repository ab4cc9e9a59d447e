/* A clip played by an avatar. Whatever the file's unit and axes, the stage is in metres with Y up
 * and the floor at height 0. Immutable, and cheap to make for any length of clip.
 *
 * The body is scaled to the avatar's size s, and its hips go to s·p₀ + (p − p₀): animations move an
 * avatar by distances that do not shrink with it. */
#pragma once

#include "ft-body.h"
#include "ft-cover.h"

/* In metres at size 1: how near the floor flesh can be said to be, and a skin. */
#define FT_STRICT_TOLERANCE 0.02
#define FT_SKIN_TOLERANCE 0.01

/* How the clip moves one joint of the body. */
typedef struct {
  int joint; /* The clip's, or FT_NO_JOINT. */
  gboolean sets_position;
  gboolean is_left_out; /* In the world, other animations will turn it. */
  FtVec3 offset; /* Its position otherwise: metres, along the clip's axes. The stage fills it in. */
} FtDriver;

struct FtStage {
  FtClip *clip;
  FtClip *played; /* The same as the body plays it: without bone axes, if that has its own. */
  FtAvatar avatar;
  int first_frame; /* The frames that play. */
  int n_frames;
  FtTransform origin; /* The clip's hips in frame 0, in its own world. */

  /* From the body. */
  const FtClipInfo *rig; /* Its skeleton and roles. Poses follow these joints. */
  FtDriver *drivers;     /* By those joints. */
  FtShape *shape;
  FtSkin *skin;            /* On the rig, or NULL. */
  FtCover *cover;          /* NULL unless that has a surface. */
  gboolean stands_on_skin; /* And not on its flesh, as it does if the skin has no feet. */
  double scale;            /* Metres on stage to one unit of the rig and shape. */
  double position_scale;   /* And to one unit of a position that the clip sets. */
  FtVec3 start; /* Where its hips are when the clip's are at `origin`, before the avatar's turn. */

  /* Joints are posed along the clip's axes, which need not be the rig's. */
  FtQuat from_clip; /* From the clip's world to the stage, before the avatar's turn. */
  FtQuat rig_axes;  /* From a joint of the rig to the clip's joint that drives it. */
  FtQuat turn;      /* The avatar's. */
};

FtStage *ft_stage_new(FtClip *clip, const FtAvatar *avatar);

/* The clip as its file has it: on its own skeleton, at that skeleton's size. */
FtStage *ft_stage_new_plain(FtClip *clip);
FtStage *ft_stage_ref(FtStage *self);
void ft_stage_unref(FtStage *self);

/* Room for a pose; free it with g_free(). */
FtTransform *ft_stage_new_pose(const FtStage *self);

/* `frame` is one of the clip's, clamped to them, and may lie between two. */
void ft_stage_read_pose(const FtStage *self, double frame, FtTransform *pose);

/* The same for a row of `played`. */
void ft_stage_pose_row(const FtStage *self, const double *row, FtTransform *pose);

/* What a pose hangs from, along the clip's axes: the body's hips, and the frame of any other root.
 * `hips` is the clip's, in its own world. */
typedef struct {
  FtTransform hips;
  FtTransform world;
} FtAnchors;

FtAnchors ft_stage_get_anchors(const FtStage *self, FtTransform hips);

/* A joint of a pose, with the axes of the clip's joint that drives it. */
static inline FtTransform
ft_stage_get_driver_frame(const FtStage *self, const FtTransform *pose, int joint)
{
  return (FtTransform){pose[joint].position,
                       ft_quat_multiply(pose[joint].rotation, ft_quat_invert(self->rig_axes))};
}

FtVec3 ft_stage_get_ball_centre(const FtStage *self, const FtTransform *pose, int ball);
double ft_stage_get_ball_radius(const FtStage *self, int ball);

/* The lowest point of the skin, or else of the flesh that bears weight; and its height. */
FtVec3 ft_stage_find_lowest(const FtStage *self, const FtTransform *pose);
double ft_stage_get_clearance(const FtStage *self, const FtTransform *pose);

/* Whether its toe joints mark the floor, so that there is no flesh below them to guess at. */
gboolean ft_stage_stands_on_joints(const FtStage *self);

/* How far off the floor the body may be and still be right, in metres. */
double ft_stage_get_tolerance(const FtStage *self);

/* The point that a foot turns about as its heel lifts. The body must have legs. */
FtVec3 ft_stage_get_toe_pivot(const FtStage *self, const FtTransform *pose, FtSide side);

/* The same from the toe's ball, and from the joint that this names, if it names one. */
int ft_stage_get_toe_joint(const FtStage *self, FtSide side);
FtVec3 ft_stage_choose_toe_pivot(const FtStage *self, FtVec3 ball, FtVec3 joint);

/* How many times the size of the clip's skeleton the avatar is. */
double ft_stage_get_growth(const FtStage *self);

/* The avatar's standing height, or an animal's longest side. */
double ft_stage_get_height(const FtStage *self);

/* The shape's leg_length, in metres. */
double ft_stage_get_leg_length(const FtStage *self);

/* The move of the clip's hips, in its own world, that moves them by `shift` on the stage. */
FtVec3 ft_stage_shift_to_clip(const FtStage *self, FtVec3 shift);
FtVec3 ft_stage_shift_from_clip(const FtStage *self, FtVec3 shift);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtStage, ft_stage_unref)
