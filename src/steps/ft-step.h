/* The steps of a recipe; ft-steps.c puts them in order. */
#pragma once

#include "ft-corrections.h"
#include "ft-destination.h"
#include "ft-error.h"
#include "ft-kinship.h"
#include "ft-stage.h"

/* What steps leave for those after them, besides a clip. A step that changes them must return a
 * new clip, or those after it may not run again. */
typedef struct {
  guint8 turned[FT_MAX_JOINTS]; /* Joints whose angles were computed, for ft_step_unwind(). */
  double source_turn;           /* By retargeting; see FtAvatar. */
  gboolean is_in_place;         /* Its drift is gone, and it has no path to remove. */
  FtSplice splice;
  FtKinship kinship;
  double facing_turn;   /* Radians about the up axis by which it was turned to face forwards. */
  double removed_speed; /* Metres a second of travel that In place took out. */
} FtNotes;

/* With its clip, all that a step may depend on. */
typedef struct {
  const FtRecipe *recipe; /* Only the settings that the step's row lists. */
  const FtDestination *destination;
  FtAvatar avatar; /* Plays the clip. It follows those of FT_AVATAR_SETTINGS that the row lists. */
  FtClip *source;  /* Before the first edit. */
  FtNotes *notes;
  FtWarnings *warnings;
  GCancellable *cancellable;
  gboolean *is_sketch; /* Unless it is NULL, the step may skip what is slow, and then sets it. */
} FtEdit;

/* Returns a new reference, perhaps to `clip` itself. Does no I/O. */
typedef FtClip *FtStepFunc(FtClip *clip, const FtEdit *edit, GError **error);

/* Answers at once, with an FT_ERROR_CANNOT_APPLY whose message names the cause. */
typedef gboolean FtCanApply(FtClip *clip, const FtEdit *edit, GError **error);

/* How a draft stands in for a step; see ft-draft.h. */
typedef enum {
  FT_DRAFT_RUNS,     /* The step is quick on any length of clip. */
  FT_DRAFT_SKIPS,    /* It changes which frames there are. */
  FT_DRAFT_REPEATS,  /* It changes values, much as it did the last time. */
  FT_DRAFT_SKETCHES, /* It is seldom slow, and then has a quick way of its own. */
  FT_DRAFT_REUSES,   /* It changes the skeleton, so no picture can do without it. */
} FtDrafting;

#define FT_MAX_REQUESTS 3
#define FT_MAX_READS 14

typedef struct {
  const char *name;
  FtStepFunc *run;
  /* The settings that ask for it, and what each needs of the clip. With none, it always runs. */
  struct {
    const char *setting;
    FtCanApply *can_apply;
  } requests[FT_MAX_REQUESTS + 1];
  const char *reads[FT_MAX_READS + 1]; /* Its other settings. */
  FtDrafting drafting;
  gboolean sets_height; /* So it passes over a clip that leaves that to other animations. */
} FtStep;

/* In the order that they run. Those before the trim only say what the source is, and the last has
 * no name. */
extern const FtStep ft_steps[];

FtStepFunc ft_step_take;
FtStepFunc ft_step_override;
FtStepFunc ft_step_trim;
FtStepFunc ft_step_find_loop;
FtStepFunc ft_step_join;
FtStepFunc ft_step_deglitch;
FtStepFunc ft_step_speed;
FtStepFunc ft_step_reverse;
FtStepFunc ft_step_retarget;
FtStepFunc ft_step_add_reference;
FtStepFunc ft_step_mirror;
FtStepFunc ft_step_contacts;
FtStepFunc ft_step_rotate;
FtStepFunc ft_step_move;
FtStepFunc ft_step_joint_table;
FtStepFunc ft_step_smooth;
FtStepFunc ft_step_level;
FtStepFunc ft_step_recover_travel;
FtStepFunc ft_step_frame_rate;
FtStepFunc ft_step_resize;
FtStepFunc ft_step_loop;
FtStepFunc ft_step_face_forward;
FtStepFunc ft_step_remove_drift;
FtStepFunc ft_step_ground;
FtStepFunc ft_step_seat;
FtStepFunc ft_step_lock_feet;
FtStepFunc ft_step_place;
FtStepFunc ft_step_offset;
FtStepFunc ft_step_remove_path;
FtStepFunc ft_step_part;
FtStepFunc ft_step_leave_out;
FtStepFunc ft_step_output_axes;
FtStepFunc ft_step_t_pose;
FtStepFunc ft_step_upload_settings;
FtStepFunc ft_step_stay_on_ground;
FtStepFunc ft_step_unwind;

FtCanApply ft_mirror_can_apply;
FtCanApply ft_level_can_apply;
FtCanApply ft_recover_travel_can_apply;
FtCanApply ft_loop_can_apply;
FtCanApply ft_grounding_can_apply;
FtCanApply ft_lock_feet_can_apply;
FtCanApply ft_travel_can_apply;
FtCanApply ft_turn_can_apply;
FtCanApply ft_offset_can_apply;
FtCanApply ft_t_pose_can_apply;
FtCanApply ft_stay_on_ground_can_apply;

/* Whether `recipe` asks for the step. */
gboolean ft_step_is_asked(const FtStep *self, const FtRecipe *recipe);

/* The part of `recipe` that the step may read. */
FtRecipe *ft_step_select_settings(const FtStep *self, const FtRecipe *recipe);

/* Whether each setting that `edit` asks for can apply. */
gboolean ft_step_can_apply(const FtStep *self, FtClip *clip, const FtEdit *edit, GError **error);

/* Whether a .anim repeats when the "looped" setting is absent. */
gboolean ft_sl_settings_imply_loop(const FtRecipe *recipe, const FtClip *source);

/* What the "lift-steps" setting comes to. */
gboolean ft_lock_feet_lifts_steps(const FtRecipe *recipe, const FtClip *source);

/* What only a .anim can hold of the recipe and, unless it is NULL, of the source: names between
 * commas, or NULL for nothing. */
char *ft_sl_settings_list(const FtRecipe *recipe, const FtClip *source);

/* The first and last frame of `source` that "trim" or "part" names, before they are checked. */
void ft_trim_get_frames(const FtRecipe *recipe, const char *setting, const FtClip *source,
                        double *first, double *last);

/* A view of a whole file's clip between two moments. It fails if that would keep no motion. */
FtClip *ft_trim_between(FtClip *clip, FtMoment start, FtMoment end, FtWarnings *warnings,
                        GError **error);

/* `recipe`, without its trim if that starts after `source` ends. */
FtRecipe *ft_recipe_fit_trim(FtRecipe *recipe, const FtClip *source);

/* Scales the hips' travel in every frame but the first. The pivot is their place in frame 0; with
 * `about_origin`, only its height counts. */
FtClip *ft_resize_hips(FtClip *clip, double fraction, gboolean about_origin);

/* A view of the reference frame, and of the motion frames from `first` to `last`. */
FtClip *ft_trim_new(FtClip *clip, int first, int last);

/* Puts the "source-fps" setting in place of a rate that was guessed. */
FtClip *ft_settle_rate(FtClip *clip, const FtRecipe *recipe);

/* The rate that the result has when "fps" is absent. */
double ft_frame_rate_get_usual(const FtRecipe *recipe, const FtClip *source);

/* The rate at which the "speed" setting plays the frames of `clip`, before any resampling. */
double ft_speed_get_rate(const FtRecipe *recipe, const FtClip *clip);

/* Whether the "smooth" setting is too high to change a clip that plays at `rate`. */
gboolean ft_smooth_is_too_high(const FtRecipe *recipe, double rate);

/* A view at another rate. With `keeps_end`, the samples are spaced to end on the last frame. */
FtClip *ft_resample(FtClip *clip, double rate, gboolean keeps_end, GError **error);

/* A view in which the joints that `turned` flags have the angles nearest the frame before. */
FtClip *ft_unwind(FtClip *clip, const guint8 *turned);
