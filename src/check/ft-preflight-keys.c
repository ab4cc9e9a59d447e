/* Findings about the keys that are left after the upload: their size, and what was lost. */
#include "ft-preflight-parts.h"
#include "ft-sl-uploader.h"
#include "ft-step.h"

#include <glib/gi18n.h>

/* The uploader costs nearly any clip a degree or two. Past either of these, people notice. */
#define LOSSY_DEGREES 5
#define LOSSY_MM 25
/* Another rate is worth a change only if it loses this share or less. */
#define WORTHWHILE 0.8
/* Within the rounding of a key. */
#define SAME_DEGREES 0.01

/* The motion as Footing means it. NULL if cancelled. */
static FtSlAnimation *
read_wanted(FtClip *clip, GCancellable *cancellable)
{
  g_autoptr(FtSlSurvey) survey = ft_sl_survey_new(clip, FT_SL_VIA_ANIM, cancellable, NULL);

  return survey != NULL ? ft_sl_survey_read_keys(survey) : NULL;
}

/* A frame time with few digits stretches the clip a little, which is no loss of shape. */
static FtSlAnimation *
optimise_over(const FtSlSurvey *survey, double duration)
{
  FtSlSurvey timed = *survey;

  timed.duration = duration;
  timed.frame_time = timed.duration / MAX(ft_sl_count_steps(survey->clip), 1);
  return ft_sl_optimise(&timed);
}

static FtSlAnimation *
optimise_in_true_time(const FtSlSurvey *survey)
{
  return optimise_over(survey, ft_sl_get_duration(survey->clip, FT_SL_VIA_ANIM));
}

/* Millimetres lost to resampling and the optimiser together; infinite if it cannot be uploaded. */
static double
try_rate(const FtResult *original, const FtSlAnimation *wanted, double rate,
         GCancellable *cancellable)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(original->recipe);

  ft_recipe_set_number(&recipe, "fps", rate);

  g_autoptr(FtClip) clip = ft_step_frame_rate(
      original->clip, &(FtEdit){.recipe = recipe, .source = original->source}, NULL);
  g_autoptr(FtSlSurvey) survey =
      clip != NULL ? ft_sl_survey_new(clip, FT_SL_VIA_BVH, cancellable, NULL) : NULL;

  if (survey == NULL || survey->duration > FT_SL_MAX_SECONDS)
    return INFINITY;

  /* A cycle is stretched to a whole number of frames, which is no loss of shape either. */
  g_autoptr(FtSlAnimation) played = ft_recipe_get_flag(recipe, "loop")
                                        ? optimise_over(survey, wanted->duration)
                                        : optimise_in_true_time(survey);

  if (ft_sl_animation_get_size(played) > FT_SL_MAX_BYTES)
    return INFINITY;
  return ft_sl_animation_compare(wanted, played, ft_sl_count_steps(original->clip),
                                 original->avatar.size)
      .mm;
}

/* Whether the error that we report would fall if the recipe had this rate. */
static gboolean
lowers_error(const FtPreflight *self, double rate, GCancellable *cancellable)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(self->result->recipe);

  ft_recipe_set_number(&recipe, "fps", rate);

  g_autoptr(FtResult) result = ft_result_new(self->result->source, recipe, cancellable, NULL);
  g_autoptr(FtSlAnimation) wanted = result != NULL ? read_wanted(result->clip, cancellable) : NULL;
  g_autoptr(FtSlSurvey) survey =
      wanted != NULL ? ft_sl_survey_new(result->clip, FT_SL_VIA_BVH, cancellable, NULL) : NULL;

  if (survey == NULL)
    return FALSE;

  g_autoptr(FtSlAnimation) played = optimise_in_true_time(survey);
  FtSlDifference loss =
      ft_sl_animation_compare(wanted, played, ft_sl_count_steps(result->clip), result->avatar.size);

  return loss.mm < self->loss.mm && loss.degrees <= self->loss.degrees + SAME_DEGREES;
}

/* Rates are ranked against the motion before resampling, or else the lowest would always win.
 * 0 if the present rate will not do and no other is better. */
static double
suggest_rate(const FtPreflight *self, GCancellable *cancellable)
{
  static const double rates[] = {FT_SL_MAX_USEFUL_RATE, 30, 24, 20, 15, 12, 10, 5};
  FtResult *result = self->result;
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(result->recipe);

  ft_recipe_set(&recipe, "fps", NULL);
  ft_recipe_set(&recipe, "max-fps", NULL);

  g_autoptr(FtResult) original = ft_recipe_equal(recipe, result->recipe)
                                     ? ft_result_ref(result)
                                     : ft_result_new(result->source, recipe, cancellable, NULL);
  g_autoptr(FtSlAnimation) wanted =
      original != NULL ? read_wanted(original->clip, cancellable) : NULL;

  if (wanted == NULL)
    return 0;

  double now = ft_clip_get_rate(result->clip);
  gboolean is_too_large = self->size > FT_SL_MAX_BYTES;
  double best = now <= FT_SL_MAX_USEFUL_RATE && !is_too_large ? now : 0;
  /* Half a millimetre is no reason to resample. */
  double least =
      best > 0 ? try_rate(original, wanted, now, cancellable) * WORTHWHILE - 0.5 : INFINITY;

  for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
    double mm = rates[i] <= ft_clip_get_rate(original->clip)
                    ? try_rate(original, wanted, rates[i], cancellable)
                    : INFINITY;

    if (mm < least && (is_too_large || lowers_error(self, rates[i], cancellable))) {
      least = mm;
      best = rates[i];
    }
  }
  return best;
}

static void
offer_rate(const FtPreflight *self, FtFinding *finding)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  double own = ft_clip_get_rate(self->result->clip);

  if (self->suggested_rate > 0 && fabs(self->suggested_rate / own - 1) > 1e-3)
    finding->remedy =
        (FtRemedy){_("Resample"), "fps",
                   g_strdup(g_ascii_formatd(digits, sizeof digits, "%.6g", self->suggested_rate))};
}

static void
report_loss(FtPreflight *self, const FtSlSurvey *survey)
{
  g_autofree char *length = ft_describe_length(self->loss.mm);
  FtFinding *finding = ft_preflight_add(
      self, "upload-lossy", _("The uploader bends the motion"),
      g_strdup_printf(_("It drops frames that matter: joints end up as much as %.1f° and %s "
                        "off. A .anim file avoids this."),
                      self->loss.degrees, length));

  finding->problem.is_advice = TRUE;
  finding->problem.first = finding->problem.last =
      1 + (int)round(self->loss.time / survey->frame_time);
  offer_rate(self, finding);
}

static void
report_loosening(FtPreflight *self, const FtSlAnimation *played)
{
  ft_preflight_add(self, "upload-lossy", _("Keys thinned to fit"),
                   g_strdup_printf(_("To stay within 250,000 bytes, joints may stray by %.2f° and "
                                     "%.1f mm."),
                                   played->key_degrees, played->key_mm))
      ->problem.is_advice = TRUE;
}

void
ft_preflight_check_keys(FtPreflight *self, const FtSlSurvey *survey, gboolean suggests_rate,
                        GCancellable *cancellable)
{
  gboolean via_bvh = survey->route == FT_SL_VIA_BVH;
  gboolean is_loosened = FALSE;
  g_autoptr(FtSlAnimation) wanted = read_wanted(survey->clip, cancellable);
  g_autoptr(FtSlAnimation) played = via_bvh ? optimise_in_true_time(survey)
                                            : ft_sl_reduce(survey, &is_loosened, cancellable, NULL);

  if (wanted == NULL || played == NULL)
    return;

  self->uploaded = ft_preflight_play(self->result, played);
  self->size = ft_sl_animation_get_size(played);
  self->loss = ft_sl_animation_compare(wanted, played, ft_sl_count_steps(survey->clip),
                                       self->result->avatar.size);
  ft_preflight_check_loop(self, wanted);

  /* Any other fault swamps what the optimiser does. */
  gboolean is_sound = survey->first_far < 0;

  for (guint i = 0; i < self->findings->len; i++)
    is_sound &=
        !g_str_equal(g_array_index(self->findings, FtFinding, i).problem.code, "upload-misread");
  if (via_bvh && suggests_rate && (is_sound || self->size > FT_SL_MAX_BYTES))
    self->suggested_rate = suggest_rate(self, cancellable);
  if (self->size > FT_SL_MAX_BYTES)
    offer_rate(self, ft_preflight_add(self, "too-large", _("Too large"),
                                      g_strdup_printf(_("It comes to %.0f kB, and the limit is "
                                                        "250 kB. A .anim file is thinned to fit."),
                                                      ceil((double)self->size / 1000))));
  if (is_loosened)
    report_loosening(self, played);
  else if (via_bvh && is_sound &&
           (self->loss.degrees > LOSSY_DEGREES ||
            self->loss.mm > LOSSY_MM * self->result->avatar.size))
    report_loss(self, survey);
}

void
ft_preflight_check_rate(FtPreflight *self)
{
  double rate = ft_clip_get_rate(self->result->clip);

  if (self->route != FT_SL_VIA_BVH || rate <= FT_SL_MAX_USEFUL_RATE)
    return;

  FtFinding *finding = ft_preflight_add(
      self, "frame-rate", _("High frame rate"),
      g_strdup_printf(_("At %.4g fps the uploader can lose slow movement. Above 45 fps there is "
                        "little to gain."),
                      rate));

  finding->problem.is_advice = TRUE;
  if (self->suggested_rate > 0)
    offer_rate(self, finding);
  else if (self->uploaded == NULL)
    finding->remedy = (FtRemedy){_("Resample"), "fps", g_strdup("30")};
}
