/* Findings about the motion: its reference frame, length and reach. */
#include "ft-preflight-parts.h"
#include "ft-sl-keys.h"
#include "ft-step.h"

#include <glib/gi18n.h>

/* On a full-size avatar. Less than this is sway and not travel. */
#define LOOP_TRAVEL_METRES 0.05

static double
get_degrees_from_rest(FtQuat rotation)
{
  return ft_quat_angle_between(rotation, FT_QUAT_IDENTITY) / FT_RADIANS_PER_DEGREE;
}

static void
offer_flag(const FtPreflight *self, FtFinding *finding, const char *label, const char *setting)
{
  if (!ft_recipe_get_flag(self->result->recipe, setting))
    finding->remedy = (FtRemedy){label, setting};
}

/* A lone frame is its own reference, which harms nothing but the hips' pose. */
static gboolean
lacks_reference(const FtClip *clip, const FtTransform *first)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  gboolean is_posed = FALSE;

  for (int j = 0; j < info->skeleton->n_joints; j++)
    is_posed |= get_degrees_from_rest(first[j].rotation) > FT_SL_UPRIGHT_DEGREES;
  return info->n_frames == 1 ? is_posed : !info->has_reference;
}

static void
check_reference(FtPreflight *self, const FtSlSurvey *survey)
{
  g_autofree FtTransform *first = g_new(FtTransform, survey->n_joints);

  ft_clip_read_local(survey->clip, 0, first);

  double turn = get_degrees_from_rest(first[0].rotation);

  if (lacks_reference(survey->clip, first))
    offer_flag(self,
               ft_preflight_add(self, "no-reference", _("No reference frame"),
                                g_strdup(_("Second Life takes frame 0 as the standing pose, and "
                                           "measures the hips and all movement from it."))),
               _("Add"), "add-reference");
  else if (turn > FT_SL_UPRIGHT_DEGREES && survey->joints[0].known == 0)
    offer_flag(self,
               ft_preflight_add(self, "no-reference", _("Hips turned in the reference frame"),
                                g_strdup_printf(_("They are %.0f° from upright and facing front, "
                                                  "so the whole clip turns the other way."),
                                                turn)),
               _("Straighten"), "add-reference");
}

/* The recipe's trim, shortened at the end that plays last. NULL if a trim cannot do it. */
static char *
find_trim(const FtResult *result, const FtSlSurvey *survey)
{
  /* One frame is spare, for the rounding of a new frame rate and a reference frame still to come.
   */
  int last_frame = (int)(FT_SL_MAX_SECONDS / survey->frame_time);
  double cut = ft_clip_frame_to_source(result->clip,
                                       last_frame - !ft_clip_get_info(result->clip)->has_reference);
  double first = 0, last = 0;

  ft_trim_get_frames(result->recipe, "trim", result->source, &first, &last);
  if (cut < first || cut >= fmin(last, ft_clip_get_info(result->source)->n_frames - 1))
    return NULL;
  if (ft_clip_get_info(result->clip)->source_step < 0)
    return g_strdup_printf("%.0f:%.0f", ceil(cut), last);
  return g_strdup_printf("%.0f:%.0f", first, floor(cut));
}

static void
report_length(FtPreflight *self, const FtSlSurvey *survey)
{
  char *trim = find_trim(self->result, survey);
  FtFinding *finding = ft_preflight_add(
      self, "too-long", _("Too long"),
      g_strdup_printf(_("It lasts %.2f s. Second Life allows 60 s, and older grids 30 s."),
                      fmax(survey->duration, FT_SL_MAX_SECONDS + 0.01)));

  finding->problem.last = ft_clip_get_info(survey->clip)->n_frames - 1;
  finding->problem.first =
      MIN((int)(FT_SL_MAX_SECONDS / survey->frame_time) + 2, finding->problem.last);
  if (trim != NULL)
    finding->remedy = (FtRemedy){_("Trim"), "trim", trim};
}

static void
report_reach(FtPreflight *self, const FtSlSurvey *survey)
{
  FtFinding *finding = ft_preflight_add(
      self, "too-far", _("Travels too far"),
      g_strdup_printf(_("The hips go %.2f m from the reference frame. Second Life stops them at "
                        "5 m without a word."),
                      survey->reach.at[ft_vec3_main_axis(survey->reach)]));

  finding->problem.first = survey->first_far;
  finding->problem.last = survey->last_far;
  if (survey->reach.y <= FT_SL_MAX_METRES)
    offer_flag(self, finding, _("Keep in Place"), "in-place");
}

static gboolean
check_joint_count(FtPreflight *self, const FtSlSurvey *survey)
{
  gboolean moves = survey->n_keyed > 0;

  for (int j = 0; j < survey->n_joints; j++)
    moves |= survey->joints[j].moves;
  if (survey->n_keyed > FT_SL_MAX_JOINTS)
    ft_preflight_add(self, "upload-refused", _("Too many joints"),
                     g_strdup(_("An animation can move 216 joints at most.")));
  else if (!moves)
    ft_preflight_add(self, "upload-refused", _("Nothing moves"),
                     g_strdup(_("No joint differs from frame 0, so there is nothing to upload.")));
  return survey->n_keyed > 0 && survey->n_keyed <= FT_SL_MAX_JOINTS;
}

/* For a BVH these are typed into the upload dialog. */
static void
check_ease(FtPreflight *self, const FtSlSurvey *survey)
{
  g_autoptr(FtSlAnimation) usual = ft_sl_animation_new(survey->duration);
  const FtSlAnimation *kept = ft_sl_animation_of(survey->clip);
  const FtSlAnimation *settings = kept != NULL ? kept : usual;
  double ease = settings->ease_in + settings->ease_out;
  gboolean is_pose = ft_sl_count_steps(survey->clip) <= 1;

  if (survey->route != FT_SL_VIA_ANIM || settings->loops || ease <= survey->duration + 0.001)
    return;

  FtFinding *finding = ft_preflight_add(
      self, "too-short", is_pose ? _("The pose is not held") : _("Over before it is seen"),
      g_strdup_printf(_("Its ease in and ease out take %.2f s together, but it lasts %.2f s and "
                        "does not loop."),
                      ease, survey->duration));

  finding->problem.is_advice = finding->is_urgent = TRUE;
  if (is_pose)
    finding->remedy = (FtRemedy){_("Hold"), "looped", g_strdup("yes")};
}

gboolean
ft_preflight_check_motion(FtPreflight *self, const FtSlSurvey *survey)
{
  gboolean has_joints = check_joint_count(self, survey);

  if (survey->duration > FT_SL_MAX_SECONDS)
    report_length(self, survey);
  if (ft_clip_get_info(survey->clip)->n_frames > 0)
    check_reference(self, survey);
  /* On another skeleton the numbers are not Second Life's lengths yet. */
  if (survey->first_far >= 0 && survey->joints[0].known == 0)
    report_reach(self, survey);
  if (has_joints)
    check_ease(self, survey);
  return has_joints && survey->duration <= FT_SL_MAX_SECONDS;
}

void
ft_preflight_check_loop(FtPreflight *self, const FtSlAnimation *wanted)
{
  const FtSlTrack *pelvis = ft_sl_animation_find_track(wanted, "mPelvis");

  if (!wanted->loops || pelvis == NULL)
    return;

  const GArray *keys = pelvis->keys[FT_SL_POSITIONS];
  FtVec3 travel = ft_vec3_sub(ft_sl_keys_sample(keys, FT_SL_POSITIONS, wanted->loop_out).position,
                              ft_sl_keys_sample(keys, FT_SL_POSITIONS, wanted->loop_in).position);
  double metres = hypot(travel.x, travel.z);

  if (metres <= LOOP_TRAVEL_METRES * self->result->avatar.size)
    return;

  g_autofree char *length = ft_describe_length(1000 * metres);
  FtFinding *finding = ft_preflight_add(
      self, "loop-travels", _("The loop snaps back"),
      g_strdup_printf(_("The hips travel %s between loop in and loop out, and jump back on every "
                        "cycle."),
                      length));

  finding->problem.is_advice = TRUE;
  offer_flag(self, finding, _("Keep in Place"), "in-place");
}
