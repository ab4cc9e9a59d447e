#include "ft-verdict-parts.h"

#include <glib/gi18n.h>

/* A cause under this share of a fault is not worth a word. */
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

/* Floating with the hips well down is what a sit on a chair looks like without the chair. */
static gboolean
hovers_low(const FtVerdict *self)
{
  const FtAnalysis *analysis = self->analysis;

  return self->kind == FT_FLOATS && ft_roles_have_legs(analysis->stage->rig->roles) &&
         analysis->hip_rise[self->worst_frame - analysis->first_frame] <
             -0.1 * ft_stage_get_height(analysis->stage);
}

static char *
explain_fault(const FtVerdict *self)
{
  double minor = MINOR_SHARE * get_worst(self);

  if (self->made_for > 0)
    return g_strdup_printf(_("Was this clip made for size %.2f? Its hips move just as far as an "
                             "avatar of that size needs."),
                           self->made_for);
  if (self->from_offset > fmax(self->from_size, minor))
    return g_strdup_printf(_("The height that you set accounts for %.0f mm of it."),
                           1000 * fmin(self->from_offset, get_worst(self)));
  if (self->from_size > minor)
    return explain_size(self);
  if (self->is_slight)
    return g_strdup_printf(_("It is in the clip itself, at its worst in frame %d. Many good clips "
                             "are off by this much."),
                           self->worst_frame);
  if (hovers_low(self))
    return g_strdup(_("The figure crouches in the air. If it is meant to sit on furniture, choose "
                      "No floor instead of fixing it."));
  return g_strdup_printf(_("It is in the clip itself, at its worst in frame %d."),
                         self->worst_frame);
}

static char *
write_explanation(const FtVerdict *self)
{
  if (self->kind == FT_NO_FLOOR)
    return g_strdup(_("This clip is for furniture or flying, so its height is not judged."));
  if (self->analysis->n_frames == 0)
    return g_strdup(_("This file has a skeleton, but no frames to judge."));
  if (ft_verdict_has_fault(self))
    return explain_fault(self);
  if (ft_verdict_is_for_another_size(self))
    return g_strdup_printf(_("That is on an avatar of size %.2f, but the clip is scaled for %.2f."),
                           self->result->avatar.size, ft_result_get_fitting_size(self->result));
  if (self->slides)
    return g_strdup_printf(
        _("The body is on the floor, but its planted feet slide at %.0f mm a second."),
        1000 * self->slide_speed);
  return g_strdup_printf(_("The body stays within %.0f mm of the floor, apart from jumps and "
                           "passing moments."),
                         1000 * self->tolerance);
}

static void
add_stretch_problem(FtVerdict *self, const FtStretch *stretch)
{
  double mm = 1000 * stretch->worst;
  char *message =
      stretch->kind == FT_FLOATS
          ? g_strdup_printf(_("%.0f mm above the floor in frame %d"), mm, stretch->worst_frame)
          : g_strdup_printf(_("%.0f mm below the floor in frame %d"), mm, stretch->worst_frame);
  FtProblem problem = {ft_floor_kind_get_name(stretch->kind), message, stretch->first,
                       stretch->last};

  g_array_append_val(self->problems, problem);
}

static void
add_slide_problem(FtVerdict *self)
{
  char *message =
      g_strdup_printf(_("planted feet slide at %.0f mm a second"), 1000 * self->slide_speed);
  FtProblem problem = {"slides", message, -1, -1};

  g_array_append_val(self->problems, problem);
}

void
ft_verdict_write_text(FtVerdict *self)
{
  self->headline = write_headline(self);
  self->explanation = write_explanation(self);
  for (guint i = 0; i < self->stretches->len; i++)
    add_stretch_problem(self, &g_array_index(self->stretches, FtStretch, i));
  if (self->slides)
    add_slide_problem(self);
  if (self->analysis->n_frames == 0)
    g_array_append_vals(
        self->problems,
        &(FtProblem){"no-motion", g_strdup(_("there are no frames, only a skeleton")), -1, -1}, 1);
}
