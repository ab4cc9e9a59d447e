#include "ft-verdict-parts.h"

#include <glib/gi18n.h>

/* What is left of a fault under this share of it is not worth a word. */
#define MINOR_SHARE 0.02

static double
get_worst(const FtVerdict *self)
{
  return self->from_size + self->from_offset + self->from_source;
}

static char *
write_headline(const FtVerdict *self)
{
  double float_mm = 1000 * self->worst_float;
  double sink_mm = 1000 * self->worst_sink;
  guint n_glitches = self->glitches->len;

  if (self->cause == FT_CAUSE_NOT_FINITE)
    return g_strdup(_("Values are missing"));
  if (self->cause == FT_CAUSE_GLITCH)
    return n_glitches == 1 ? g_strdup(_("Tracking glitch"))
                           : g_strdup_printf(_("Tracking glitches: %u"), n_glitches);
  if (self->cause == FT_CAUSE_JITTER)
    return g_strdup(_("Jitters"));
  if (self->cause == FT_CAUSE_TILT)
    return g_strdup_printf(_("Floor tilted %.1f°"), ft_ground_get_degrees(self->analysis->tilt));
  if (self->is_overlay)
    return g_strdup(_("Overlay"));
  if (self->has_seat)
    return ft_verdict_headline_seat(self);
  switch (self->kind) {
  case FT_FLOATS:
    return g_strdup_printf(self->is_slight ? _("Floats slightly: %.0f mm") : _("Floats %.0f mm"),
                           float_mm);
  case FT_SINKS:
    return g_strdup_printf(self->is_slight ? _("Sinks slightly: %.0f mm") : _("Sinks %.0f mm"),
                           sink_mm);
  case FT_FLOATS_AND_SINKS:
    if (self->is_slight)
      return g_strdup_printf(_("Floats and sinks slightly: %.0f mm"), fmax(float_mm, sink_mm));
    return g_strdup_printf(_("Floats %.0f mm, sinks %.0f mm"), float_mm, sink_mm);
  case FT_NO_FLOOR:
    return g_strdup(_("No floor"));
  default:
    return g_strdup(self->analysis->n_frames > 0 ? _("On the floor") : _("No motion"));
  }
}

char *
ft_misreading_explain(const FtMisreading *self)
{
  g_autofree char *axis = g_ascii_strup(ft_up_names[self->up], -1);

  switch (self->kind) {
  case FT_MISREAD_UP:
    return g_strdup_printf(_("The up axis is probably wrong: the figure stands along %s."), axis);
  case FT_MISREAD_UNIT:
    return g_strdup_printf(_("The unit is probably wrong: it makes the figure %.3g m tall."),
                           self->height);
  default:
    return g_strdup(self->root_adds
                        ? _("The root’s position is probably meant to add to its offset.")
                        : _("The root’s position is probably meant to replace its offset."));
  }
}

static char *
explain_size(const FtVerdict *self)
{
  double fits = ft_result_get_fitting_size(self->result);
  double size = self->result->avatar.size;
  double rest = get_worst(self) - self->from_size;

  if (rest < MINOR_SHARE * get_worst(self))
    return g_strdup_printf(_("The hips move as far as a size %.2f avatar’s, but this one is size "
                             "%.2f. That accounts for all of it."),
                           fits, size);
  return g_strdup_printf(_("The hips move as far as a size %.2f avatar’s, but this one is size "
                           "%.2f. That accounts for %.0f mm; the other %.0f mm is in the clip "
                           "itself."),
                         fits, size, 1000 * self->from_size, 1000 * rest);
}

static gboolean
is_lifted(const FtVerdict *self)
{
  const FtAvatar *avatar = &self->result->avatar;
  gboolean is_on_soles = !self->analysis->on_body[self->worst_frame - self->analysis->first_frame];

  return self->worst_float > self->worst_sink &&
         avatar->hover + (is_on_soles ? 0 : avatar->heels) > self->worst_float / 2;
}

static char *
explain_clip(const FtVerdict *self)
{
  double size = self->result->avatar.size;
  const FtAnalysis *analysis = self->analysis;
  int k = self->worst_frame - analysis->first_frame;

  if (is_lifted(self))
    return g_strdup_printf(_("Heels and hover raise the avatar by %.0f mm, and the clip does not "
                             "allow for that."),
                           1000 * (self->result->avatar.heels + self->result->avatar.hover));
  if (analysis->on_body[k] && analysis->footing[k] - analysis->clearance[k] > get_worst(self) / 2)
    return g_strdup(_("A foot goes through the floor while the body rests on it."));
  if (ft_verdict_lacks_seat(self))
    return g_strdup(
        _("The figure crouches in the air. If it is meant to sit on furniture, give it a "
          "seat before you fix it."));
  if (self->steadiness.uneven <= FT_MOST_UNEVEN * size &&
      fabs(self->steadiness.offset) > 0.6 * get_worst(self))
    return g_strdup(self->steadiness.offset > 0 ? _("The whole clip is too high.")
                                                : _("The whole clip is too low."));
  return g_strdup_printf(_("The body’s height wanders, and is furthest off in frame %d."),
                         self->worst_frame);
}

static char *
explain_glitches(const FtVerdict *self)
{
  int frame = g_array_index(self->glitches, FtRun, 0).first;

  return g_strdup_printf(self->glitches->len == 1
                             ? _("The body jumps as no body can, in frame %d.")
                             : _("The body jumps as no body can, first in frame %d."),
                         frame);
}

static char *
explain_cause(const FtVerdict *self)
{
  switch (self->cause) {
  case FT_CAUSE_MISREADING:
    return ft_misreading_explain(&self->misreading);
  case FT_CAUSE_MADE_FOR:
    return g_strdup_printf(_("Was this clip made for size %.2f? Its hips move just as far as an "
                             "avatar of that size needs."),
                           self->made_for);
  case FT_CAUSE_HEIGHT:
    return g_strdup_printf(_("The height that you set accounts for %.0f mm of it."),
                           1000 * fmin(self->from_offset, get_worst(self)));
  case FT_CAUSE_SIZE:
    return explain_size(self);
  case FT_CAUSE_NOT_FINITE:
    return g_strdup_printf(_("The file has NaN or infinity, first in frame %d. Earlier values are "
                             "held in their place, and that is not motion."),
                           g_array_index(self->held, FtRun, 0).first);
  case FT_CAUSE_GLITCH:
    return explain_glitches(self);
  case FT_CAUSE_JITTER:
    return g_strdup_printf(_("Its joints tremble by %.1f° from frame to frame."), self->jitter);
  case FT_CAUSE_TILT:
    return g_strdup(_("The floor was recorded askew, and the whole motion leans with it."));
  case FT_CAUSE_HIPS_LEFT_OUT:
    return g_strdup(_("It leaves the hips to other animations, so it cannot set its own height."));
  case FT_CAUSE_SEAT:
    return ft_verdict_explain_seat(self);
  case FT_CAUSE_PINNED_HIPS:
    return g_strdup(_("The hips are pinned to one place, and the body hangs from them."));
  default:
    return explain_clip(self);
  }
}

static char *
write_explanation(const FtVerdict *self)
{
  if (self->cause != FT_CAUSE_NONE)
    return explain_cause(self);
  if (self->is_overlay)
    return g_strdup(
        _("This overlay leaves the legs to other animations, so its height is not judged."));
  if (self->has_seat)
    return ft_verdict_explain_seat(self);
  if (self->kind == FT_NO_FLOOR)
    return g_strdup(_("This clip has no floor, so its height is not judged."));
  if (self->analysis->n_frames == 0)
    return g_strdup(_("This file has a skeleton, but no frames to judge."));
  if (ft_verdict_is_for_another_size(self))
    return g_strdup_printf(_("That is on an avatar of size %.2f, but the clip is scaled for %.2f."),
                           self->result->avatar.size, ft_result_get_fitting_size(self->result));
  if (self->misreading.kind != FT_MISREAD_NOTHING)
    return ft_misreading_explain(&self->misreading);
  if (self->slides)
    return g_strdup_printf(
        _("The body is on the floor, but its planted feet slide at %.0f mm a second."),
        1000 * self->slide_speed);
  if (ft_verdict_walks_pinned(self))
    return g_strdup(_("It walks on the spot, with its hips pinned."));
  if (ft_analysis_climbs(self->analysis))
    return g_strdup_printf(_("It stands on steps or a slope, %.0f mm high."),
                           1000 * ft_verdict_get_climb(self));
  if (self->is_uncertain)
    return g_strdup_printf(
        _("It is a steady %.0f mm off, which may be only the guess at its soles."),
        1000 * fabs(self->steadiness.offset));
  return g_strdup_printf(_("The body stays within %.0f mm of the floor, apart from jumps and "
                           "passing moments."),
                         ceil(1000 * fmax(fmax(self->worst_float, self->worst_sink), 0.001)));
}

void
ft_verdict_write_text(FtVerdict *self)
{
  self->headline = write_headline(self);
  self->explanation = write_explanation(self);
}
