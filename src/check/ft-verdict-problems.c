#include "ft-verdict-parts.h"

#include <glib/gi18n.h>

static void
clear_problem(gpointer data)
{
  FtProblem *problem = data;

  g_free(problem->message);
  g_clear_pointer(&problem->stretches, g_array_unref);
}

/* Each of these takes `message`. */
static void
add_whole(GArray *problems, const char *code, char *message, gboolean is_advice)
{
  g_array_append_vals(problems, &(FtProblem){code, message, -1, -1, is_advice}, 1);
}

static void
add_in_parts(GArray *problems, const char *code, char *message, GArray *runs)
{
  FtProblem problem = {code,
                       message,
                       g_array_index(runs, FtRun, 0).first,
                       g_array_index(runs, FtRun, runs->len - 1).last,
                       FALSE,
                       g_array_ref(runs)};

  g_array_append_val(problems, problem);
}

static void
add_stretches(GArray *problems, const FtVerdict *verdict, FtFloorKind kind)
{
  g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(FtRun));
  const FtStretch *worst = NULL;

  for (guint i = 0; i < verdict->stretches->len; i++) {
    const FtStretch *stretch = &g_array_index(verdict->stretches, FtStretch, i);

    if (stretch->kind != kind)
      continue;
    g_array_append_vals(runs, &(FtRun){stretch->first, stretch->last}, 1);
    if (worst == NULL || stretch->worst > worst->worst)
      worst = stretch;
  }
  if (worst != NULL && verdict->has_seat)
    add_in_parts(problems, ft_floor_kind_get_name(kind),
                 ft_verdict_describe_seat_fault(verdict, kind), runs);
  else if (worst != NULL)
    add_in_parts(problems, ft_floor_kind_get_name(kind),
                 g_strdup_printf(kind == FT_FLOATS ? _("%.0f mm above the floor in frame %d")
                                                   : _("%.0f mm below the floor in frame %d"),
                                 1000 * worst->worst, worst->worst_frame),
                 runs);
}

static void
add_causes(GArray *problems, const FtVerdict *verdict)
{
  gboolean has_fault = ft_verdict_has_fault(verdict);
  gboolean is_hung = has_fault && verdict->analysis->is_pinned && verdict->cause > FT_CAUSE_SIZE &&
                     verdict->cause != FT_CAUSE_HIPS_LEFT_OUT && !verdict->has_seat;

  if (verdict->misreading.kind != FT_MISREAD_NOTHING)
    add_whole(problems, "misread", ft_misreading_explain(&verdict->misreading), !has_fault);
  if (verdict->held->len > 0)
    add_in_parts(problems, "not-finite", g_strdup(_("values are NaN or infinite")), verdict->held);
  if (verdict->glitches->len > 0)
    add_in_parts(problems, "glitch", g_strdup(_("the body moves as no body can")),
                 verdict->glitches);
  if (verdict->jitters)
    add_whole(problems, "jitter",
              g_strdup_printf(_("joints tremble by %.1f° from frame to frame"), verdict->jitter),
              FALSE);
  if (verdict->is_tilted)
    add_whole(problems, "tilted",
              g_strdup_printf(_("the floor was recorded %.1f° off level"),
                              ft_ground_get_degrees(verdict->analysis->tilt)),
              FALSE);
  if (is_hung || ft_verdict_walks_pinned(verdict))
    add_whole(problems, "pinned-hips", g_strdup(_("the hips never move")), !is_hung);
}

static void
add_advice(GArray *problems, const FtVerdict *verdict)
{
  double mm = 1000 * verdict->steadiness.offset;

  if (verdict->is_overlay)
    add_whole(problems, "overlay", g_strdup(_("it leaves the legs to other animations")), TRUE);
  if (verdict->has_seat && !verdict->seating.sits)
    add_whole(problems, "never-sits", g_strdup(verdict->explanation), FALSE);
  if (verdict->has_seat && verdict->kind == FT_GROUNDED && verdict->seating.feet == FT_FEET_DANGLE)
    add_whole(problems, "dangles",
              g_strdup(_("the seat is too high for the feet to reach the floor")), TRUE);
  if (ft_analysis_climbs(verdict->analysis) && verdict->kind != FT_NO_FLOOR && !verdict->has_seat)
    add_whole(problems, "climbs",
              g_strdup_printf(_("it stands on steps or a slope, %.0f mm high"),
                              1000 * ft_verdict_get_climb(verdict)),
              TRUE);
  if (verdict->is_uncertain)
    add_whole(
        problems, "floor-uncertain",
        g_strdup_printf(
            mm > 0
                ? _("a steady %.0f mm above the floor, which may be only the guess at its soles")
                : _("a steady %.0f mm below the floor, which may be only the guess at its soles"),
            fabs(mm)),
        TRUE);
}

double
ft_verdict_get_climb(const FtVerdict *self)
{
  return ft_curve_get_range(self->analysis->base, (FtRun){0, self->analysis->n_frames - 1});
}

GArray *
ft_verdict_list_problems(const FtVerdict *self)
{
  GArray *problems = g_array_new(FALSE, FALSE, sizeof(FtProblem));

  g_array_set_clear_func(problems, clear_problem);
  add_stretches(problems, self, FT_FLOATS);
  add_stretches(problems, self, FT_SINKS);
  add_causes(problems, self);
  if (self->slides)
    add_whole(
        problems, "slides",
        g_strdup_printf(_("planted feet slide at %.0f mm a second"), 1000 * self->slide_speed),
        FALSE);
  if (self->analysis->n_frames == 0)
    add_whole(problems, "no-motion", g_strdup(_("there are no frames, only a skeleton")), FALSE);
  add_advice(problems, self);
  return problems;
}
