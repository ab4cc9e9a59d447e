#include "ft-stance.h"

/* Leg lengths by which another part must be lower to take the weight over. */
#define HYSTERESIS 0.015
/* In leg lengths a second. */
#define STILL_SPEED 0.5
#define LIFTING_SPEED 0.3
#define STILL_SHARE 0.35

#define RISE_SECONDS 0.04
#define CREEP_SECONDS 0.08

FtVec3
ft_bearer_get_pace(const FtTrace *trace, FtBearer bearer, int k)
{
  const FtPath *path =
      bearer == FT_ON_BODY ? &trace->hips : ft_trace_get_low_end(trace, (FtSide)bearer, k);

  return ft_vec3_scale(ft_trace_get_velocity(trace, path, k),
                       trace->source_rate / trace->rate / trace->leg_length);
}

/* In the same unit. */
static double
get_rise(const FtTrace *trace, FtBearer bearer, int k)
{
  int reach = MAX((int)(RISE_SECONDS * trace->source_rate), 1);
  int first = MAX(k - reach, 0), last = MIN(k + reach, trace->n_frames - 1);

  return fabs(ft_trace_get_height(trace, bearer, last) -
              ft_trace_get_height(trace, bearer, first)) *
         trace->source_rate / MAX(last - first, 1) / trace->leg_length;
}

/* A foot that keeps still bears the weight while the other, below it, is drawn up or let down. */
static gboolean
is_relieved(const FtTrace *trace, FtBearer foot, int k)
{
  double rise = get_rise(trace, foot, k);

  return rise > LIFTING_SPEED && get_rise(trace, 1 - foot, k) < STILL_SHARE * rise &&
         ft_vec3_length(ft_bearer_get_pace(trace, 1 - foot, k)) <
             ft_vec3_length(ft_bearer_get_pace(trace, foot, k)) + STILL_SPEED;
}

static FtBearer
find_bearer(const FtTrace *trace, int k, FtVec3 slope, const FtStance *before)
{
  double heights[FT_N_BEARERS];
  FtBearer lowest = FT_ON_LEFT;

  for (FtBearer bearer = 0; bearer < FT_N_BEARERS; bearer++) {
    heights[bearer] = ft_trace_get_height_over(trace, bearer, k, slope);
    if (heights[bearer] < heights[lowest])
      lowest = bearer;
  }
  if (before != NULL && heights[before->bearer] < heights[lowest] + HYSTERESIS * trace->leg_length)
    lowest = before->bearer;
  return lowest != FT_ON_BODY && is_relieved(trace, lowest, k) ? 1 - lowest : lowest;
}

GArray *
ft_stances_find(const FtTrace *trace, const guint8 *in_flight, FtVec3 slope)
{
  GArray *stances = g_array_new(FALSE, FALSE, sizeof(FtStance));
  FtStance *open = NULL;

  for (int k = 0; k < trace->n_frames; k++) {
    if (in_flight[k]) {
      open = NULL;
      continue;
    }

    FtStance stance = {find_bearer(trace, k, slope, open), {k, k}};

    if (open == NULL || open->bearer != stance.bearer) {
      g_array_append_val(stances, stance);
      open = &g_array_index(stances, FtStance, stances->len - 1);
    }
    open->frames.last = k;
  }
  return stances;
}

static int
follow_stillness(const FtTrace *trace, FtBearer bearer, int k, int limit)
{
  int step = limit > k ? 1 : -1;

  while (k != limit && ft_vec3_length(ft_bearer_get_pace(trace, bearer, k + step)) < STILL_SPEED)
    k += step;
  return k;
}

/* A runner's stance is only the bottom of a dip, which is level whatever the drift. So this goes on
 * for as long as the foot keeps its place. */
double
ft_stance_get_creep(const FtTrace *trace, const FtStance *stance, FtVec3 slope)
{
  int quarter = (stance->frames.last - stance->frames.first) / 4;
  int middle = ft_run_get_middle(stance->frames);
  int reach = (int)ceil(CREEP_SECONDS * trace->source_rate);
  int first = MIN(middle - quarter,
                  follow_stillness(trace, stance->bearer, middle, MAX(middle - reach, 0)));
  int last = MAX(middle + quarter, follow_stillness(trace, stance->bearer, middle,
                                                    MIN(middle + reach, trace->n_frames - 1)));

  return (ft_trace_get_height_over(trace, stance->bearer, last, slope) -
          ft_trace_get_height_over(trace, stance->bearer, first, slope)) *
         trace->rate / MAX(last - first, 1);
}
