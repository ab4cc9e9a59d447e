/* The steps of a recipe, one to a file. Each returns a new reference: to `clip` itself when its
 * settings are absent. Steps do no I/O. */
#pragma once

#include "ft-error.h"
#include "ft-result.h"

typedef struct {
  const FtRecipe *recipe;
  FtResizeMode resize;
  FtAvatar avatar;
  FtWarnings *warnings;
  GCancellable *cancellable;
  guint8 *turned;      /* Steps flag each joint whose angles they compute, for ft_step_unwind(). */
  FtClip *source;      /* Before the first step. */
  double *source_turn; /* For the retarget step to set; see FtAvatar. */
} FtEdit;

typedef FtClip *FtStep(FtClip *clip, const FtEdit *edit, GError **error);

FtStep ft_step_override;
FtStep ft_step_trim;
FtStep ft_step_find_loop;
FtStep ft_step_join;
FtStep ft_step_speed;
FtStep ft_step_reverse;
FtStep ft_step_retarget;
FtStep ft_step_add_reference;
FtStep ft_step_mirror;
FtStep ft_step_rotate;
FtStep ft_step_move;
FtStep ft_step_smooth;
FtStep ft_step_frame_rate;
FtStep ft_step_resize;
FtStep ft_step_loop;
FtStep ft_step_ground;
FtStep ft_step_lock_feet;
FtStep ft_step_place;
FtStep ft_step_offset;
FtStep ft_step_in_place;
FtStep ft_step_output_axes;
FtStep ft_step_unwind;
FtStep ft_step_upload_settings;

/* Whether a .anim repeats when the "looped" setting is absent. */
gboolean ft_sl_settings_imply_loop(const FtRecipe *recipe, const FtClip *source);

/* Those of the recipe's settings that only a .anim can hold, between commas; NULL for none. */
char *ft_sl_settings_list(const FtRecipe *recipe);

/* The first and last frame of `source` that a recipe's trim names, before they are checked. */
void ft_trim_get_frames(const FtRecipe *recipe, const FtClip *source, double *first, double *last);

/* `recipe`, without its trim if that starts after `source` ends. */
FtRecipe *ft_recipe_fit_trim(FtRecipe *recipe, const FtClip *source);

/* Scales the hips' travel in every frame but the first. The pivot is their place in frame 0; with
 * `about_origin`, only its height counts. */
FtClip *ft_resize_hips(FtClip *clip, double fraction, gboolean about_origin);

/* A view of the reference frame, and of the motion frames from `first` to `last`. */
FtClip *ft_trim_new(FtClip *clip, int first, int last);

/* The rate that the result has when "fps" is absent. */
double ft_frame_rate_get_usual(const FtRecipe *recipe, const FtClip *source);

/* The rate at which the "speed" setting plays the frames of `clip`, before any resampling. */
double ft_speed_get_rate(const FtRecipe *recipe, const FtClip *clip);

/* Whether the "smooth" setting is too high to change a clip that plays at `rate`. */
gboolean ft_smooth_is_too_high(const FtRecipe *recipe, double rate);

/* A view at another rate. With `keeps_end`, the samples are spaced to end on the last frame. */
FtClip *ft_resample(FtClip *clip, double rate, gboolean keeps_end, GError **error);

/* Runs `step` for each entry of an FT_SETTING_JOINTS setting. */
typedef FtClip *FtJointStep(FtClip *clip, int joint, FtVec3 amount, const FtEdit *edit,
                            GError **error);
FtClip *ft_step_each_joint(FtClip *clip, const char *setting, FtJointStep *step, const FtEdit *edit,
                           GError **error);
