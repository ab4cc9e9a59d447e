#include "ft-partner.h"

#include "ft-partner-recipe.h"
#include "ft-sl-survey.h"
#include "ft-step.h"

#include <glib/gi18n.h>

/* Lengths that differ by less than this were meant to be the same. */
#define SAME_SECONDS 0.1

#define USUAL_SPACING_MM 400

/* Frames past its last go round these. */
static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const FtRun *loop = data;

  if (frame >= ft_clip_get_info(base)->n_frames)
    frame = loop->first + (frame - loop->first) % MAX(loop->last - loop->first, 1);
  ft_clip_read_row(base, frame, row);
}

static FtRun
find_loop(const FtClip *clip, const FtSlAnimation *animation)
{
  int last = ft_clip_get_info(clip)->n_frames - 1;
  double rate = ft_clip_get_rate(clip);

  if (animation == NULL || !animation->loops)
    return (FtRun){last, last};

  int first = (int)CLAMP(round(1 + animation->loop_in * rate), MIN(1, last), last);

  return (FtRun){first, (int)CLAMP(round(1 + animation->loop_out * rate), first, last)};
}

/* At the rate of `lead`, with `n_frames`. */
static FtClip *
fit(FtClip *clip, const FtClip *lead, int n_frames, const FtSlAnimation *looping, GError **error)
{
  g_autoptr(FtClip) even = ft_resample(clip, ft_clip_get_rate(lead), FALSE, error);

  if (even == NULL)
    return NULL;

  FtClipInfo info = *ft_clip_get_info(even);
  FtRun loop = find_loop(even, looping);

  info.is_cycle &= n_frames == info.n_frames;
  info.n_frames = n_frames;
  info.frame_time = ft_clip_get_info(lead)->frame_time;
  info.unthinned = NULL;
  return ft_clip_new_view(even, &info, read_row, &loop, sizeof loop);
}

static void
warn_of_length(const FtClip *own, const FtClip *lead, FtWarnings *warnings)
{
  double seconds = ft_clip_get_duration(own), wanted = ft_clip_get_duration(lead);

  if (fabs(seconds - wanted) > SAME_SECONDS && seconds > SAME_SECONDS)
    ft_warn(warnings, "partner-length",
            seconds > wanted ? _("the partner’s %.2f s are cut to the first clip’s %.2f s")
                             : _("the partner’s %.2f s are drawn out to the first clip’s %.2f s"),
            seconds, wanted);
}

FtClip *
ft_partner_new_source(const FtResult *lead, FtWarnings *warnings, GError **error)
{
  FtClip *own = ft_recipe_get_loaded(lead->recipe, "partner");
  const FtSlAnimation *given = ft_sl_animation_of(own);
  int first = ft_clip_get_first_motion_frame(own);

  if (ft_clip_get_n_motion_frames(own) == 0 || ft_clip_get_n_motion_frames(lead->source) == 0) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                        _("both clips of a couple need frames"));
    return NULL;
  }

  g_autoptr(FtClip) fitted =
      fit(own, lead->source, first + ft_clip_get_n_motion_frames(lead->source), given, error);

  if (fitted == NULL)
    return NULL;

  FtClipInfo info = *ft_clip_get_info(fitted);
  g_autoptr(FtSlAnimation) timed = given != NULL ? ft_sl_animation_new_outline(given) : NULL;

  warn_of_length(own, lead->source, warnings);
  info.source_start = first;
  info.source_step = 1;

  g_autoptr(FtClip) source = ft_clip_new_view(fitted, &info, NULL, NULL, 0);

  if (timed == NULL)
    return g_steal_pointer(&source);
  timed->source_rate = ft_clip_get_rate(source);
  return ft_sl_animation_attach(timed, source);
}

FtRecipe *
ft_partner_new_recipe(const FtResult *lead)
{
  FtRecipe *recipe = ft_recipe_get_for_partner(lead->recipe);
  const FtClip *clip = lead->clip;

  ft_recipe_set_format(&recipe, lead->destination.format);
  /* Its own best loop would be another. */
  if (ft_recipe_get_flag(recipe, "find-loop")) {
    double a = ft_clip_frame_to_source(clip, ft_clip_get_first_motion_frame(clip));
    double b = ft_clip_frame_to_source(clip, ft_clip_get_info(clip)->n_frames - 1);

    ft_recipe_set(&recipe, "find-loop", NULL);
    ft_recipe_set_trim(&recipe, "trim", (FtMoment){round(fmin(a, b))},
                       (FtMoment){round(fmax(a, b))});
  }
  return recipe;
}

FtResult *
ft_partner_conform(const FtResult *partner, const FtResult *lead, GError **error)
{
  int n_played = ft_clip_get_info(lead->clip)->n_frames -
                 ft_body_get_first_frame(lead->avatar.body, lead->clip);
  int first =
      partner->avatar.body->counts_from_frame_0 && ft_clip_get_info(lead->clip)->n_frames > 1
          ? 1
          : ft_body_get_first_frame(partner->avatar.body, partner->clip);
  g_autoptr(FtClip) clip = fit(partner->clip, lead->clip, first + n_played, NULL, error);
  const FtSlAnimation *theirs = ft_sl_animation_of(lead->clip);

  if (clip == NULL)
    return NULL;
  if (theirs == NULL || ft_sl_animation_of(clip) == NULL)
    return ft_result_new_showing(partner, clip, partner->avatar);

  g_autoptr(FtSlAnimation) own = ft_sl_animation_new_outline(ft_sl_animation_of(clip));

  own->duration = ft_sl_get_duration(lead->clip, FT_SL_VIA_ANIM);
  own->loops = theirs->loops;
  own->loop_in = theirs->loop_in;
  own->loop_out = theirs->loop_out;
  own->ease_in = theirs->ease_in;
  own->ease_out = theirs->ease_out;

  g_autoptr(FtClip) timed = ft_sl_animation_attach(own, clip);

  return ft_result_new_showing(partner, timed, partner->avatar);
}

static FtQuat
get_turn(const FtResult *lead)
{
  return ft_quat_from_axis_angle(
      ft_vec3(0, 1, 0), ft_recipe_get_number(lead->recipe, "partner-turn") * FT_RADIANS_PER_DEGREE);
}

/* As it starts, in millimetres at full size. */
static FtVec3
find_hips(const FtResult *result)
{
  FtAvatar avatar = {result->avatar.body, result->avatar.size, result->avatar.turn};
  g_autoptr(FtStage) stage = ft_stage_new(result->clip, &avatar);
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);

  ft_stage_read_pose(stage, stage->first_frame, pose);
  return ft_vec3_scale(pose[stage->rig->roles->hips].position, 1000 / avatar.size);
}

double
ft_partner_get_distance(const FtResult *lead, const FtResult *partner)
{
  const FtSetting *setting = ft_setting_find("partner-distance");

  if (ft_recipe_get(lead->recipe, setting->name) != NULL)
    return ft_recipe_get_number(lead->recipe, setting->name);

  double steps = find_hips(lead).z - ft_quat_rotate(get_turn(lead), find_hips(partner)).z;

  return CLAMP(USUAL_SPACING_MM + 10 * round(steps / 10), setting->minimum, setting->maximum);
}

FtTransform
ft_partner_get_place(const FtResult *lead, const FtResult *partner)
{
  FtVec3 millimetres = ft_vec3(ft_recipe_get_number(lead->recipe, "partner-left"),
                               ft_recipe_get_number(lead->recipe, "partner-up"),
                               ft_partner_get_distance(lead, partner));

  return (FtTransform){
      ft_vec3_scale(millimetres, (lead->avatar.size + partner->avatar.size) / 2 / 1000),
      get_turn(lead)};
}
