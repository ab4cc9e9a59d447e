/* Works out what a file does not state: roles, reference frame, unit, up axis, soles, and how the
 * root's position counts. */
#pragma once

#include "ft-clip.h"

#define FT_METRES_PER_INCH 0.0254
/* The CMU database's files count in 1/0.45 inch. */
#define FT_METRES_PER_CMU_UNIT (FT_METRES_PER_INCH / 0.45)

/* What a file says of itself. Zero says nothing. */
typedef struct {
  double metres_per_unit;
  gboolean states_up;
  FtUp up;
  gboolean states_reference;
  gboolean has_reference;
  gboolean states_bones;
  int joints[FT_N_BONES]; /* As in FtRoles: a bone without a joint is one that the rig lacks. */
} FtStated;

/* A view of `raw`, of whose info only the skeleton, frames and frame time need be set. `stated` may
 * be NULL. It looks at a bounded number of frames, however long the clip. */
FtClip *ft_clip_detect(FtClip *raw, const FtStated *stated, gboolean has_second_life_names);

/* For an edit that changes the up axis or the rig: finds `info->soles` again from `clip`. */
void ft_detect_soles(const FtClip *clip, FtClipInfo *info);

/* The usual unit that brings a figure of `info`'s roles and skeleton_size nearest a usual height.
 * Unless NULL, `misfit` gets the logarithm of the factor by which it still misses. */
double ft_detect_unit(const FtClip *clip, const FtClipInfo *info, gboolean has_second_life_names,
                      double *misfit);
