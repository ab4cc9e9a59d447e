/* The steps of a recipe, one to a file. Each returns a new reference: to `clip` itself when its
 * settings are absent. Steps do no I/O. */
#pragma once

#include "ft-error.h"
#include "ft-result.h"

typedef struct {
  const FtRecipe *recipe;
  FtResizeMode resize;
  FtAvatar avatar;
  GPtrArray *warnings;
  GCancellable *cancellable;
  FtClip *source; /* Before the first step. */
} FtEdit;

typedef FtClip *FtStep(FtClip *clip, const FtEdit *edit, GError **error);

FtStep ft_step_override;
FtStep ft_step_trim;
FtStep ft_step_retarget;
FtStep ft_step_add_reference;
FtStep ft_step_frame_rate;
FtStep ft_step_resize;
FtStep ft_step_ground;
FtStep ft_step_lock_feet;
FtStep ft_step_offset;
FtStep ft_step_upload_settings;

/* The first and last frame of `source` that a recipe's trim names, before they are checked. */
void ft_trim_get_frames(const FtRecipe *recipe, const FtClip *source, double *first, double *last);

/* Scales the hips' travel in every frame but the first. The pivot is their place in frame 0; with
 * `about_origin`, only its height counts. */
FtClip *ft_resize_hips(FtClip *clip, double fraction, gboolean about_origin);
