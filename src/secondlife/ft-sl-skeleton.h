/* Second Life's own skeleton, which it uses whatever offsets a file has. */
#pragma once

#include "ft-clip.h"

#define FT_SL_N_BONES 133
/* How far the foot joints hang below the pelvis at rest, which is where we put the floor. */
#define FT_SL_PELVIS_METRES 1.061

typedef struct {
  const char *name;
  const char *alias; /* The Poser name that the uploader also takes, or NULL. */
  int parent;
  double position[3]; /* From the parent, in Second Life's axes. */
  double end[3];
} FtSlBone;

extern const FtSlBone ft_sl_bones[FT_SL_N_BONES];

#define FT_SL_N_VOLUMES 26

/* It rides on a bone, and a mesh body may hang on it as on one. */
typedef struct {
  const char *name;
  const char *bone;
  double position[3], degrees[3], scale[3];
} FtSlVolume;

extern const FtSlVolume ft_sl_volumes[FT_SL_N_VOLUMES];

#define FT_SL_N_ATTACHMENTS 55

/* Where things are worn. Those on the screen or the root name no bone of the skeleton. */
typedef struct {
  const char *name;
  const char *bone;
  double position[3];
} FtSlAttachment;

extern const FtSlAttachment ft_sl_attachments[FT_SL_N_ATTACHMENTS];

/* In its bone's frame, without its scale. */
FtAffine ft_sl_volume_get_frame(const FtSlVolume *self);

/* From X forward, Y left and Z up. */
static inline FtVec3
ft_sl_to_bvh_axes(const double v[3])
{
  return ft_vec3(v[1], v[2], v[0]);
}

static inline FtVec3
ft_sl_from_bvh_axes(FtVec3 v)
{
  return ft_vec3(v.z, v.x, v.y);
}

/* The bone that the uploader takes this name for, or FT_NO_JOINT. */
int ft_sl_find_bone(const char *name);

/* Whether the root is the pelvis and most joints are bones that the uploader knows. */
gboolean ft_sl_names_match(const FtSkeleton *skeleton);

/* Whether a clip is made for Second Life: its names, in inches. */
gboolean ft_sl_clip_matches(const FtClip *clip);

/* The skeleton standing on the floor, as a clip with no frames: metres, in BVH's axes. Joint i is
 * bone i. Owned by this function. */
FtClip *ft_sl_get_rig(void);
