/* The joints of a clip, as flat arrays with parents first. A skeleton is built once, by the
 * ft_skeleton_add functions, and never changes after it has been shared. */
#pragma once

#include "ft-rotation.h"

#define FT_NO_JOINT (-1)
#define FT_NO_COLUMN (-1)
#define FT_MAX_JOINT_CHANNELS 9

/* Scale channels are carried through to the output, and move nothing. */
typedef enum { FT_POSITION, FT_ROTATION, FT_SCALE } FtChannelKind;

typedef struct {
  FtChannelKind kind;
  FtAxis axis;
} FtChannel;

typedef struct {
  char *name;  /* The file's own bytes. */
  char *label; /* The name as valid UTF-8, numbered if that made it like another. */
  int parent;  /* FT_NO_JOINT for a root. */
  /* The rest transform, in the parent's frame. Rotation channels turn the joint on from `rest`,
   * about the axes that it has there. */
  FtVec3 offset;
  FtQuat rest;
  int n_channels;
  FtChannel channels[FT_MAX_JOINT_CHANNELS];
  int position_columns[3]; /* By axis; FT_NO_COLUMN where there is none. */
  FtEulerOrder order;
  int rotation_columns[3]; /* In the order of `order`. */
} FtJoint;

/* An End Site. */
typedef struct {
  int joint;
  FtVec3 offset;
  int next_joint; /* The joint declared after it, which keeps its place among its siblings. */
} FtTip;

typedef struct {
  FtJoint *joints;
  int n_joints;
  FtTip *tips;
  int n_tips;
  int n_columns;
  /* Position channels replace the offset, unless these say that they add to it. */
  gboolean positions_add; /* Below the roots. */
  gboolean root_adds;
} FtSkeleton;

static inline gboolean
ft_skeleton_position_adds(const FtSkeleton *self, int joint)
{
  return self->joints[joint].parent == FT_NO_JOINT ? self->root_adds : self->positions_add;
}

FtSkeleton *ft_skeleton_new(void);

/* It has no joints yet, and reads position channels as `other` does. */
FtSkeleton *ft_skeleton_new_like(const FtSkeleton *other);
FtSkeleton *ft_skeleton_ref(FtSkeleton *self);
void ft_skeleton_unref(FtSkeleton *self);

/* Joints come depth first, as in a file. Returns the index of the new joint, which has no rest
 * rotation yet. */
int ft_skeleton_add_joint(FtSkeleton *self, const char *name, int parent, FtVec3 offset);

/* Gives the newest joint the next column. FALSE if it has that channel already. */
gboolean ft_skeleton_add_channel(FtSkeleton *self, FtChannel channel);

/* Gives it those of the three that it lacks, going round from `first`. */
void ft_skeleton_add_axes(FtSkeleton *self, FtChannelKind kind, FtAxis first);
void ft_skeleton_add_tip(FtSkeleton *self, int joint, FtVec3 offset);

/* A copy with every offset passed through `map`. */
FtSkeleton *ft_skeleton_copy(const FtSkeleton *self, FtVec3 (*map)(FtVec3, gconstpointer),
                             gconstpointer data);

/* The first joint with this name, else the first that differs only in case, else FT_NO_JOINT. */
int ft_skeleton_find_joint(const FtSkeleton *self, const char *name);

/* A joint counts as within itself. */
gboolean ft_skeleton_is_within(const FtSkeleton *self, int joint, int ancestor);
int ft_skeleton_common_ancestor(const FtSkeleton *self, int a, int b);
int ft_skeleton_get_root(const FtSkeleton *self, int joint);

/* The lowest joint that holds both; just `top` if `joint` is missing or under another root. */
int ft_skeleton_widen(const FtSkeleton *self, int top, int joint);

gboolean ft_joint_has_position(const FtJoint *joint);
gboolean ft_joint_has_all_positions(const FtJoint *joint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtSkeleton, ft_skeleton_unref)
