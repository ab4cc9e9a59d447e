#include "ft-gait.h"

#include "ft-belt.h"
#include "ft-curve.h"
#include "ft-travel.h"

/* Lengths are in leg lengths, and speeds in leg lengths a second. */
#define PLANTED_SPEED 0.45
#define STANDING_HEIGHT 0.3

/* Dancers shuffle and a running foot is never quite still, so a clip slides only if its feet creep
 * nearly all the time or skate on average, and keep a share of the hips' speed. */
#define CREEPING_SPEED 0.1
#define CREEPING_SHARE 0.67
#define SKATING_SPEED 0.18
#define RUNNING_SHARE 0.08

#define FLICKER_SECONDS 0.05
#define SHORTEST_SECONDS 0.08
#define LANDING_SECONDS 0.1
#define EVIDENCE_SECONDS 0.5 /* Of print, before a clip is said to slide. */

/* How the foot that bears the weight moves, as a rule. In a sound clip it does not; but one with
 * the wrong stride, or none, has contacts too, and they are the ones worth finding. */
typedef struct {
  const FtTrace *trace;
  const FtAnalysis *analysis;
  double drag; /* The share of the hips' velocity that the foot keeps. */
} Gait;

static FtVec3
level(FtVec3 v)
{
  return ft_vec3(v.x, 0, v.z);
}

static gboolean
is_low(const Gait *gait, const FtPath *point, int k)
{
  return point->y[k] - gait->analysis->footing[k] < FT_PLANTED_HEIGHT * gait->trace->leg_length;
}

/* NULL when the weight is not on a foot. */
static const FtPath *
find_bearing_point(const Gait *gait, int k)
{
  const FtPath *lowest = &gait->trace->feet[FT_LEFT][FT_HEEL];

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    for (FtFootPoint point = FT_HEEL; point <= FT_TOE; point++) {
      if (gait->trace->feet[side][point].y[k] < lowest->y[k])
        lowest = &gait->trace->feet[side][point];
    }
  }
  return is_low(gait, lowest, k) ? lowest : NULL;
}

static double
find_drag(const FtTrace *trace, const FtPath *const *bearing)
{
  g_autoptr(GArray) drags = g_array_new(FALSE, FALSE, sizeof(double));
  /* A sample is enough for a median, and keeps sorting out of the cost. */
  int stride = 1 + trace->n_frames / 4096;

  for (int k = 0; k < trace->n_frames; k += stride) {
    FtVec3 hips = ft_trace_get_velocity(trace, &trace->hips, k);

    if (bearing[k] != NULL && ft_vec3_length(hips) > FT_TRAVELLING_SPEED * trace->leg_length) {
      double drag =
          ft_vec3_dot(ft_trace_get_velocity(trace, bearing[k], k), hips) / ft_vec3_dot(hips, hips);

      g_array_append_val(drags, drag);
    }
  }
  return ft_median(drags);
}

static void
learn_gait(Gait *gait, FtAnalysis *analysis)
{
  g_autofree const FtPath **bearing = g_new0(const FtPath *, analysis->n_frames);

  for (int k = 0; k < analysis->n_frames; k++)
    bearing[k] = find_bearing_point(gait, k);
  analysis->belt = ft_belt_find(gait->trace, bearing);
  gait->drag = analysis->belt == NULL ? find_drag(gait->trace, bearing) : 0;
}

static FtVec3
get_belt_velocity(const Gait *gait, int k)
{
  return ft_belt_get_velocity(gait->trace, gait->analysis->belt, k);
}

static FtVec3
get_slide(const Gait *gait, const FtPath *point, int k)
{
  return ft_vec3_sub(ft_trace_get_velocity(gait->trace, point, k), get_belt_velocity(gait, k));
}

/* How far a point's velocity is from that of a foot that bears weight in this clip. */
static double
get_stray_speed(const Gait *gait, const FtPath *point, int k)
{
  FtVec3 dragged =
      ft_vec3_scale(ft_trace_get_velocity(gait->trace, &gait->trace->hips, k), gait->drag);

  return ft_vec3_distance(get_slide(gait, point, k), dragged);
}

static gboolean
is_planted(const Gait *gait, const FtPath *point, int k)
{
  /* Legs that push a belt along do it unevenly. */
  double limit =
      PLANTED_SPEED * gait->trace->leg_length + 0.25 * ft_vec3_length(get_belt_velocity(gait, k));

  return is_low(gait, point, k) && (ft_vec3_length(get_slide(gait, point, k)) < limit ||
                                    get_stray_speed(gait, point, k) < limit);
}

/* A foot turns about its toe once that is down, unless the heel is the one that keeps still. */
static const FtPath *
find_pivot(const Gait *gait, FtSide side, int k)
{
  const FtPath *foot = gait->trace->feet[side];

  return is_planted(gait, &foot[FT_TOE], k) || !is_planted(gait, &foot[FT_HEEL], k)
             ? &foot[FT_TOE]
             : &foot[FT_HEEL];
}

static void
measure_slips(const Gait *gait, FtSide side, FtRun run)
{
  FtVec3 *slips = gait->analysis->slips[side];

  for (int k = run.first + 1; k <= run.last; k++) {
    const FtPath *pivot = find_pivot(gait, side, k);
    FtVec3 step = level(ft_vec3_sub(ft_path_get(pivot, k), ft_path_get(pivot, k - 1)));

    slips[k] = ft_vec3_add(
        slips[k - 1], ft_vec3_add_scaled(step, get_belt_velocity(gait, k), -1 / gait->trace->rate));
  }
}

/* The end of the foot that is not rolling. */
static const FtPath *
find_still_end(const Gait *gait, FtSide side, int k)
{
  const FtPath *foot = gait->trace->feet[side];

  return get_stray_speed(gait, &foot[FT_HEEL], k) < get_stray_speed(gait, &foot[FT_TOE], k)
             ? &foot[FT_HEEL]
             : &foot[FT_TOE];
}

/* From 0 to 1: landing and leaving are not sliding. */
static double
get_firmness(const FtTrace *trace, FtRun run, int k)
{
  double margin = fmin(LANDING_SECONDS * trace->rate, (run.last - run.first + 1) / 3.0);

  return CLAMP(MIN(k - run.first, run.last - k) + 1 - margin, 0, 1);
}

static double
measure_slide(const Gait *gait, FtSide side, FtRun run)
{
  double distance = 0;
  double time = 0;

  for (int k = run.first; k <= run.last; k++) {
    double weight = get_firmness(gait->trace, run, k);

    distance += weight * ft_vec3_length(get_slide(gait, find_still_end(gait, side, k), k));
    time += weight;
  }
  return distance / time;
}

static FtFootprint
describe_print(const Gait *gait, FtSide side, FtRun run)
{
  const FtVec3 *slips = gait->analysis->slips[side];
  int middle = run.first + (run.last - run.first) / 2;
  FtVec3 heel = level(ft_path_get(&gait->trace->feet[side][FT_HEEL], middle));
  FtVec3 toe = level(ft_path_get(&gait->trace->feet[side][FT_TOE], middle));
  FtVec3 moved = ft_vec3_add(slips[middle], ft_analysis_get_belt(gait->analysis, middle));
  FtVec3 start = ft_vec3_sub(ft_vec3_lerp(heel, toe, 0.5), moved);

  return (FtFootprint){side,
                       gait->analysis->first_frame + run.first,
                       gait->analysis->first_frame + run.last,
                       start,
                       ft_vec3_add(start, slips[run.last]),
                       ft_vec3_normalize(ft_vec3_sub(toe, heel)),
                       measure_slide(gait, side, run)};
}

static guint8 *
find_planted_frames(const Gait *gait, FtSide side)
{
  const FtTrace *trace = gait->trace;
  int n = trace->n_frames;
  guint8 *planted = g_new(guint8, n);

  for (int k = 0; k < n; k++)
    planted[k] = is_planted(gait, &trace->feet[side][FT_HEEL], k) ||
                 is_planted(gait, &trace->feet[side][FT_TOE], k);
  ft_runs_bridge(planted, n, FLICKER_SECONDS * trace->rate);
  for (FtRun run = FT_RUN_START; ft_run_next(&run, planted, n);) {
    if (run.last - run.first + 1 < fmin(SHORTEST_SECONDS * trace->rate, n))
      memset(planted + run.first, FALSE, run.last - run.first + 1);
  }
  return planted;
}

static FtContacts *
find_contacts(const Gait *gait)
{
  g_autofree guint8 *left = find_planted_frames(gait, FT_LEFT);
  g_autofree guint8 *right = find_planted_frames(gait, FT_RIGHT);

  return ft_contacts_new(gait->analysis->first_frame, gait->analysis->n_frames, left, right);
}

/* A foot's contacts as indices of the trace, as far as that goes. */
static GArray *
list_runs(const FtAnalysis *analysis, FtSide side)
{
  GArray *runs = g_array_new(FALSE, FALSE, sizeof(FtRun));

  for (FtRun frames = FT_RUN_START; ft_contacts_next(analysis->contacts, side, &frames);) {
    FtRun run = {MAX(frames.first - analysis->first_frame, 0),
                 MIN(frames.last - analysis->first_frame, analysis->n_frames - 1)};

    if (run.first <= run.last)
      g_array_append_val(runs, run);
  }
  return runs;
}

/* The lowest point is often a foot that lands or leaves, which lags behind the belt. */
static void
refit_belt(const Gait *gait, GArray *const runs[2])
{
  g_autofree const FtPath **planted = g_new0(const FtPath *, gait->trace->n_frames);

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    for (guint i = 0; i < runs[side]->len; i++) {
      FtRun run = g_array_index(runs[side], FtRun, i);

      for (int k = run.first; k <= run.last; k++) {
        const FtPath *end = find_still_end(gait, side, k);

        if (get_firmness(gait->trace, run, k) > 0 &&
            (planted[k] == NULL ||
             get_stray_speed(gait, end, k) < get_stray_speed(gait, planted[k], k)))
          planted[k] = end;
      }
    }
  }
  ft_belt_refit(gait->trace, gait->analysis->belt, planted);
}

static void
add_prints(const Gait *gait, FtSide side, const GArray *runs, GArray *prints)
{
  for (guint i = 0; i < runs->len; i++) {
    measure_slips(gait, side, g_array_index(runs, FtRun, i));

    FtFootprint print = describe_print(gait, side, g_array_index(runs, FtRun, i));

    g_array_append_val(prints, print);
  }
}

static void
sum_up(const FtTrace *trace, FtAnalysis *analysis)
{
  double slide = 0, travel = 0, time = 0, creeping = 0;

  for (int i = 0; i < analysis->n_footprints; i++) {
    const FtFootprint *print = &analysis->footprints[i];

    for (int k = print->first - analysis->first_frame; k <= print->last - analysis->first_frame;
         k++) {
      double hips =
          trace->hips.y[k] - ft_ground_get_height(analysis->ground, ft_path_get(&trace->hips, k));

      /* The feet of someone who sits or lies on the floor are free to move. */
      if (hips - analysis->footing[k] < STANDING_HEIGHT * trace->leg_length)
        continue;
      slide += print->slide_speed;
      travel += ft_vec3_length(ft_trace_get_velocity(trace, &trace->hips, k));
      creeping += print->slide_speed > CREEPING_SPEED * trace->leg_length;
      time++;
    }
  }
  analysis->slide_speed = slide / fmax(time, 1);
  analysis->slides = analysis->belt == NULL && time >= EVIDENCE_SECONDS * trace->rate &&
                     slide > RUNNING_SHARE * travel &&
                     (creeping > CREEPING_SHARE * time ||
                      analysis->slide_speed > SKATING_SPEED * trace->leg_length);
}

void
ft_gait_measure(const FtTrace *trace, FtContacts *contacts, FtAnalysis *analysis)
{
  GArray *prints = g_array_new(FALSE, FALSE, sizeof(FtFootprint));
  Gait gait = {trace, analysis};

  learn_gait(&gait, analysis);
  analysis->contacts = contacts != NULL ? ft_contacts_ref(contacts) : find_contacts(&gait);

  g_autoptr(GArray) left = list_runs(analysis, FT_LEFT);
  g_autoptr(GArray) right = list_runs(analysis, FT_RIGHT);

  if (analysis->belt != NULL)
    refit_belt(&gait, (GArray *[]){left, right});
  add_prints(&gait, FT_LEFT, left, prints);
  add_prints(&gait, FT_RIGHT, right, prints);
  analysis->n_footprints = (int)prints->len;
  analysis->footprints = (FtFootprint *)g_array_free(prints, FALSE);
  sum_up(trace, analysis);
}
