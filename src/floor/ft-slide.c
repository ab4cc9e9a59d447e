#include "ft-slide.h"

#include "ft-belt.h"

/* Lengths are in leg lengths, and speeds in leg lengths a second. */
#define STANDING_HEIGHT 0.3

/* Dancers shuffle and a running foot is never quite still, so a clip slides only if its feet creep
 * nearly all the time or skate on average, and keep a share of the hips' speed. */
#define CREEPING_SPEED 0.1
#define CREEPING_SHARE 0.67
#define SKATING_SPEED 0.18
#define RUNNING_SHARE 0.08

#define SHORTEST_SECONDS 0.08
#define LANDING_SECONDS 0.1
#define EVIDENCE_SECONDS 0.5 /* Of print, before a clip is said to slide. */

/* A foot turns about its toe once that is down, or else about its heel. While it lands or leaves it
 * has no such point, and only the clip's usual slide counts. */
static FtVec3
measure_slip(const FtGait *gait, FtSide side, int k)
{
  const FtTrace *trace = gait->trace;
  const FtPath *foot = trace->feet[side];

  for (const FtPath *pivot = &foot[FT_TOE]; pivot >= foot; pivot--) {
    if (ft_gait_is_firm(gait, pivot, k))
      return ft_vec3_add_scaled(
          ft_vec3_level(ft_vec3_sub(ft_path_get(pivot, k), ft_path_get(pivot, k - 1))),
          ft_belt_get_velocity(trace, gait->analysis->belt, k), -1 / trace->rate);
  }
  return ft_vec3_scale(ft_gait_get_usual_slide(gait, k), 1 / trace->rate);
}

static void
measure_slips(const FtGait *gait, FtSide side, FtRun run)
{
  FtVec3 *slips = gait->analysis->slips[side];

  for (int k = run.first + 1; k <= run.last; k++)
    slips[k] = ft_vec3_add(slips[k - 1], measure_slip(gait, side, k));
}

/* The end of the foot that is not rolling. */
static const FtPath *
find_still_end(const FtGait *gait, FtSide side, int k)
{
  const FtPath *foot = gait->trace->feet[side];

  return ft_gait_get_stray_speed(gait, &foot[FT_HEEL], k) <
                 ft_gait_get_stray_speed(gait, &foot[FT_TOE], k)
             ? &foot[FT_HEEL]
             : &foot[FT_TOE];
}

/* From 0 to 1: landing and leaving are not sliding. */
static double
get_firmness(const FtTrace *trace, FtRun run, int k)
{
  double length = run.last - run.first + 1;
  /* A speed is taken over the frames on either side, and they must be clear of the ends too. */
  double margin = fmin(fmin(LANDING_SECONDS * trace->rate, length / 3) + trace->rate / 30,
                       floor((length - 1) / 2));

  return CLAMP(MIN(k - run.first, run.last - k) + 1 - margin, 0, 1);
}

static gboolean
is_firm(const FtGait *gait, FtSide side, int k)
{
  return ft_gait_is_firm(gait, &gait->trace->feet[side][FT_TOE], k) ||
         ft_gait_is_firm(gait, &gait->trace->feet[side][FT_HEEL], k);
}

/* A contact without its strike and its push off. */
static FtRun
find_core(const FtGait *gait, FtSide side, FtRun run)
{
  int most = (int)round(FT_TOUCHING_SECONDS * gait->trace->rate);

  for (int i = 0; i < most && run.first < run.last && !is_firm(gait, side, run.first); i++)
    run.first++;
  for (int i = 0; i < most && run.first < run.last && !is_firm(gait, side, run.last); i++)
    run.last--;
  return run;
}

static double
measure_slide(const FtGait *gait, FtSide side, FtRun contact)
{
  FtRun run = find_core(gait, side, contact);
  double distance = 0;
  double time = 0;

  for (int k = run.first; k <= run.last; k++) {
    double weight = get_firmness(gait->trace, run, k);

    distance += weight * ft_vec3_length(ft_gait_get_slide(gait, find_still_end(gait, side, k), k));
    time += weight;
  }
  return distance / time;
}

static FtFootprint
describe_print(const FtGait *gait, FtSide side, FtRun run)
{
  const FtVec3 *slips = gait->analysis->slips[side];
  int middle = ft_run_get_middle(run);
  FtVec3 heel = ft_vec3_level(ft_path_get(&gait->trace->feet[side][FT_HEEL], middle));
  FtVec3 toe = ft_vec3_level(ft_path_get(&gait->trace->feet[side][FT_TOE], middle));
  FtVec3 moved = ft_vec3_add(slips[middle], ft_analysis_get_belt(gait->analysis, middle));
  FtVec3 start = ft_vec3_sub(ft_vec3_lerp(heel, toe, 0.5), moved);

  start.y = ft_vec3_length(gait->analysis->ground->slope) > 0
                ? ft_ground_get_height(gait->analysis->ground, start)
                : gait->analysis->base[middle];
  return (FtFootprint){side,
                       gait->analysis->first_frame + run.first,
                       gait->analysis->first_frame + run.last,
                       start,
                       ft_vec3_add(start, slips[run.last]),
                       ft_vec3_normalize(ft_vec3_sub(toe, heel)),
                       measure_slide(gait, side, run)};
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
refit_belt(const FtGait *gait, GArray *const runs[2])
{
  g_autofree const FtPath **planted = g_new0(const FtPath *, gait->trace->n_frames);

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    for (guint i = 0; i < runs[side]->len; i++) {
      FtRun run = find_core(gait, side, g_array_index(runs[side], FtRun, i));

      for (int k = run.first; k <= run.last; k++) {
        const FtPath *end = find_still_end(gait, side, k);

        if (get_firmness(gait->trace, run, k) > 0 &&
            (planted[k] == NULL ||
             ft_gait_get_stray_speed(gait, end, k) < ft_gait_get_stray_speed(gait, planted[k], k)))
          planted[k] = end;
      }
    }
  }
  ft_belt_refit(gait->trace, gait->analysis->belt, planted);
}

static void
add_prints(const FtGait *gait, FtSide side, const GArray *runs, GArray *prints)
{
  for (guint i = 0; i < runs->len; i++) {
    measure_slips(gait, side, g_array_index(runs, FtRun, i));

    FtFootprint print = describe_print(gait, side, g_array_index(runs, FtRun, i));

    g_array_append_val(prints, print);
  }
}

static void
sum_up(const FtGait *gait, FtAnalysis *analysis)
{
  const FtTrace *trace = gait->trace;
  double slide = 0, travel = 0, time = 0, creeping = 0;

  for (int i = 0; i < analysis->n_footprints; i++) {
    const FtFootprint *print = &analysis->footprints[i];
    FtRun core = find_core(
        gait, print->side,
        (FtRun){print->first - analysis->first_frame, print->last - analysis->first_frame});

    /* A foot that only bounces never comes to rest. */
    if (core.last - core.first + 1 < fmin(SHORTEST_SECONDS * trace->rate, trace->n_frames))
      continue;
    for (int k = core.first; k <= core.last; k++) {
      /* The feet of someone who sits or lies on the floor are free to move. */
      if (trace->hips.y[k] - trace->lowest[k] < STANDING_HEIGHT * trace->leg_length)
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
ft_slide_measure(const FtGait *gait, FtAnalysis *analysis)
{
  GArray *prints = g_array_new(FALSE, FALSE, sizeof(FtFootprint));
  g_autoptr(GArray) left = list_runs(analysis, FT_LEFT);
  g_autoptr(GArray) right = list_runs(analysis, FT_RIGHT);

  if (analysis->belt != NULL)
    refit_belt(gait, (GArray *[]){left, right});
  add_prints(gait, FT_LEFT, left, prints);
  add_prints(gait, FT_RIGHT, right, prints);
  analysis->n_footprints = (int)prints->len;
  analysis->footprints = (FtFootprint *)g_array_free(prints, FALSE);
  sum_up(gait, analysis);
}
