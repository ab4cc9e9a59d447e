#include "ft-foot-plan.h"

#define EASE_SECONDS 0.25
#define COAST_SHARE 0.5
/* The furthest that a foot is held from where the clip has it, in leg lengths. */
#define MAX_HOLD 0.3

/* Undoes a contact's slide, about the place where the foot is on average. */
static void
hold(const FtAnalysis *analysis, const FtFootprint *print, const FtVec3 *slips, FtVec3 *moves)
{
  const FtStage *stage = analysis->stage;
  double most = MAX_HOLD * ft_stage_get_leg_length(stage);
  int first = print->first - analysis->first_frame;
  int last = print->last - analysis->first_frame;
  FtVec3 anchor = ft_vec3(0, 0, 0);

  for (int k = first; k <= last; k++)
    anchor = ft_vec3_add_scaled(anchor, slips[k], 1.0 / (last - first + 1));
  for (int k = first; k <= last; k++) {
    FtVec3 move = ft_vec3_sub(anchor, slips[k]);

    moves[k] = ft_vec3_scale(move, pow(1 + pow(ft_vec3_length(move) / most, 6), -1.0 / 6));
  }
}

/* Lets the move at one end of a contact die away over the next `width` frames. It sets off at the
 * pace that it had, so that the leg feels no jolt. */
static void
ease(FtVec3 *moves, int n, int edge, int step, double width, gboolean has_pace)
{
  FtVec3 pace = has_pace ? ft_vec3_sub(moves[edge], moves[edge - step]) : ft_vec3(0, 0, 0);

  for (int i = 1, k = edge + step; i < width && k >= 0 && k < n; i++, k += step) {
    double t = i / width;
    double coasting = fmax(1 - t / COAST_SHARE, 0);

    moves[k] = ft_vec3_add_scaled(moves[k], moves[edge], 1 - t * t * (3 - 2 * t));
    moves[k] = ft_vec3_add_scaled(moves[k], pace, i * coasting * coasting);
  }
}

FtVec3 *
ft_foot_plan_new(const FtAnalysis *analysis, FtSide side, const FtVec3 *slips)
{
  FtVec3 *moves = g_new0(FtVec3, analysis->n_frames);
  double width = EASE_SECONDS * ft_clip_get_rate(analysis->stage->clip);

  for (int i = 0; i < analysis->n_footprints; i++) {
    const FtFootprint *print = &analysis->footprints[i];

    if (print->side != side)
      continue;

    gboolean has_pace = print->last > print->first;
    gboolean follows = i > 0 && print[-1].side == side;
    gboolean leads = i + 1 < analysis->n_footprints && print[1].side == side;

    hold(analysis, print, slips, moves);
    ease(moves, analysis->n_frames, print->first - analysis->first_frame, -1,
         follows ? fmin(width, print->first - print[-1].last) : width, has_pace);
    ease(moves, analysis->n_frames, print->last - analysis->first_frame, 1,
         leads ? fmin(width, print[1].first - print->last) : width, has_pace);
  }
  for (int k = 0; k < analysis->n_frames; k++)
    moves[k].y += ft_vec3_dot(analysis->ground->slope, moves[k]);
  return moves;
}
