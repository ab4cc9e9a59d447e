#include "ft-stairs.h"

#include "ft-flight.h"
#include "ft-survey.h"

/* Lengths are in legs. */
#define LEAST_STEP 0.035
#define LEAST_CLIMB 0.11
#define LEAST_JUMP 0.1
#define LEAST_SEAT 0.25 /* Any less, and knees and back are just lower or higher than we guess. */
#define SAME_LEVEL 0.07
#define MOST_BAND 0.05
#define STILL_SPEED 0.7
#define JOLT 1.8         /* Times gravity. */
#define STAIRS_PITCH 0.3 /* The least rise for each length of run. */
#define RAMP_MISFIT 0.025
#define TREAD_LENGTH 0.34
#define TREAD_WIDTH 0.5

#define SHORTEST_SECONDS 0.05
#define LEAST_HOLD_SECONDS 0.12
#define STANDING_SECONDS 0.25
#define NEAR_SECONDS 1.0
#define N_SAMPLES 15

/* The end of a stance that is next to a step. */
typedef struct {
  FtBearer bearer;
  FtRun frames;
  int typical; /* The frame with the median height. */
  double height;
} Hold;

typedef struct {
  Hold from, to;
  double rise;
  double proof; /* From 0 to 1: how surely it is a step. */
} Step;

static Hold
find_hold(const FtTrace *trace, const FtStance *stance, gboolean at_end)
{
  int length =
      (int)fmin(stance->frames.last - stance->frames.first, NEAR_SECONDS * trace->source_rate + 1);
  int first = at_end ? stance->frames.last - length : stance->frames.first;
  Hold self = {stance->bearer, {first, first + length}, first};
  double heights[N_SAMPLES];

  for (int i = 0; i < N_SAMPLES; i++)
    heights[i] = ft_trace_get_height(trace, self.bearer, first + i * length / (N_SAMPLES - 1));
  self.height = ft_select(heights, N_SAMPLES, 0.5);
  /* Of the frames at that height, the one nearest the middle. */
  for (int i = 0, best = N_SAMPLES; i < N_SAMPLES; i++) {
    int k = first + i * length / (N_SAMPLES - 1);

    if (ft_trace_get_height(trace, self.bearer, k) == self.height &&
        abs(i - N_SAMPLES / 2) < best) {
      best = abs(i - N_SAMPLES / 2);
      self.typical = k;
    }
  }
  return self;
}

/* The furthest frame towards `limit` up to which a hold keeps its height. */
static int
follow(const FtTrace *trace, const Hold *hold, int limit, double band)
{
  int step = limit > hold->typical ? 1 : -1;
  int k = hold->typical;

  while (k != limit &&
         fabs(ft_trace_get_height(trace, hold->bearer, k + step) - hold->height) < band)
    k += step;
  return k;
}

/* Whether there is a moment at which both are at their own heights, and still. Each is measured
 * against the other, so stairs are stairs on the spot too. */
static gboolean
stands_on_both(const FtTrace *trace, const Step *step)
{
  double band = fmin(0.3 * fabs(step->rise), MOST_BAND * trace->leg_length);
  int departure = follow(trace, &step->from, step->to.typical, band);
  int arrival = follow(trace, &step->to, step->from.typical, band);
  /* With few frames the moment may fall between two, and speeds are blurred. */
  gboolean is_coarse = trace->source_rate < 24;

  for (int k = arrival; k <= departure + is_coarse; k++) {
    if (is_coarse || ft_vec3_distance(ft_bearer_get_pace(trace, step->from.bearer, k),
                                      ft_bearer_get_pace(trace, step->to.bearer, k)) < STILL_SPEED)
      return TRUE;
  }
  return FALSE;
}

/* Metres for each frame. */
static double
get_creep(const FtTrace *trace, const Hold *hold)
{
  return ft_stance_get_creep(trace, &(FtStance){hold->bearer, hold->frames}, FT_LEVEL) /
         trace->rate;
}

/* Nothing but a jolt of the recording pulls a body down much harder than gravity does. */
static gboolean
is_jolted(const FtTrace *trace, FtRun run)
{
  int reach = (int)ceil(SHORTEST_SECONDS * trace->source_rate);

  return ft_curve_get_sharpest_crest(trace->mass_height, trace->n_frames, run, reach) *
             pow(trace->source_rate, 2) >
         JOLT * FT_GRAVITY * trace->leg_length;
}

/* How much of the rise comes while the lowest part keeps its place, as it does on a lift. */
static double
measure_carried(const FtTrace *trace, FtRun run)
{
  double carried = 0;

  for (int k = run.first + 1; k <= run.last; k++) {
    FtBearer lower =
        ft_trace_get_height(trace, FT_ON_RIGHT, k) < ft_trace_get_height(trace, FT_ON_LEFT, k);

    if (ft_vec3_length(ft_bearer_get_pace(trace, lower, k)) < STILL_SPEED / 2)
      carried += trace->lowest[k] - trace->lowest[k - 1];
  }
  return carried;
}

static gboolean
jumps_across(const FtTrace *trace, const Step *step)
{
  FtRun run = {step->from.typical, step->to.typical};
  FtVec3 leap =
      ft_vec3_sub(ft_path_get(&trace->hips, run.last), ft_path_get(&trace->hips, run.first));
  double drift =
      (get_creep(trace, &step->from) + get_creep(trace, &step->to)) / 2 * (run.last - run.first);

  /* A runner's feet are down too briefly to show that they are not drifting. */
  gboolean shows_drift =
      MAX(step->from.frames.last - step->from.frames.first,
          step->to.frames.last - step->to.frames.first) >= STANDING_SECONDS * trace->source_rate;

  return step->to.frames.first > step->from.frames.last + 1 &&
         (shows_drift || fabs(step->rise) > STAIRS_PITCH * hypot(leap.x, leap.z)) &&
         fabs(step->rise) > LEAST_JUMP * trace->leg_length &&
         hypot(leap.x, leap.z) > 0.25 * trace->leg_length && drift / step->rise < 0.4 &&
         measure_carried(trace, run) / step->rise < 0.4 && !is_jolted(trace, run);
}

/* Feet that are drawn up under hips that stay where they are do not climb. */
static gboolean
carries_hips(const FtTrace *trace, const Step *step)
{
  int margin = (int)(NEAR_SECONDS / 2 * trace->source_rate);
  double rise = trace->hips.y[MIN(step->to.typical + margin, trace->n_frames - 1)] -
                trace->hips.y[MAX(step->from.typical - margin, 0)];

  if (step->from.bearer == FT_ON_BODY || step->to.bearer == FT_ON_BODY)
    return TRUE;
  return rise / step->rise > 0.4;
}

static Step
measure_step(const FtTrace *trace, const FtStance *from, const FtStance *to)
{
  Step self = {find_hold(trace, from, TRUE), find_hold(trace, to, FALSE)};
  gboolean sits = to->bearer == FT_ON_BODY, rises = from->bearer == FT_ON_BODY;

  self.rise = self.to.height - self.from.height;
  if (sits != rises && (sits ? self.rise : -self.rise) < LEAST_SEAT * trace->leg_length)
    return self;
  if (fabs(self.rise) < LEAST_STEP * trace->leg_length || !carries_hips(trace, &self))
    return self;
  if (from->bearer != to->bearer && stands_on_both(trace, &self))
    self.proof = 1;
  else if (trace->has_feet && jumps_across(trace, &self))
    self.proof = 0.5;
  return self;
}

/* A foot that is the lowest for a moment on its way. Only a runner stands so briefly. */
static gboolean
is_passing(const FtTrace *trace, const GArray *stances, guint i)
{
  const FtStance *stance = &g_array_index(stances, FtStance, i);
  gboolean is_joined = (i > 0 && stance[-1].frames.last + 1 == stance->frames.first) ||
                       (i + 1 < stances->len && stance[1].frames.first == stance->frames.last + 1);

  if (i == 0 || i + 1 == stances->len)
    return FALSE;
  return stance->frames.last - stance->frames.first + 1 <
         (is_joined ? LEAST_HOLD_SECONDS : SHORTEST_SECONDS) * trace->source_rate;
}

static GArray *
list_steps(const FtTrace *trace, const GArray *stances, GPtrArray *kept)
{
  GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));

  for (guint i = 0; i < stances->len; i++) {
    FtStance *stance = &g_array_index(stances, FtStance, i);

    if (is_passing(trace, stances, i))
      continue;
    if (kept->len > 0) {
      Step step = measure_step(trace, kept->pdata[kept->len - 1], stance);

      g_array_append_val(steps, step);
    }
    g_ptr_array_add(kept, stance);
  }
  return steps;
}

/* Where flesh is guessed wrongly, a walk goes up and down by turns; a climb keeps on one way. Most
 * of the clip's large changes of height must be such climbs, or it is only lost. */
static gboolean
climbs(const GArray *steps, double leg_length)
{
  double proved = 0, unproved = 0, height = 0, proof = 0;

  for (guint i = 0; i <= steps->len; i++) {
    const Step *step = i < steps->len ? &g_array_index(steps, Step, i) : &(Step){0};

    if (step->proof == 0 || step->rise * height < 0) {
      proved += fabs(proof) > LEAST_CLIMB * leg_length ? fabs(height) : 0;
      height = proof = 0;
    }
    height += step->proof > 0 ? step->rise : 0;
    proof += step->proof * step->rise;
    unproved +=
        step->proof == 0 && fabs(step->rise) > SAME_LEVEL * leg_length ? fabs(step->rise) : 0;
  }
  return proved > unproved;
}

/* Each stance's height over the first, going by the steps alone, which leaves any drift out. */
static double *
add_up_steps(const GArray *steps, double leg_length)
{
  double *levels = g_new0(double, steps->len + 1);

  for (guint i = 0; i < steps->len; i++) {
    const Step *step = &g_array_index(steps, Step, i);
    gboolean counts = step->proof > 0 || fabs(step->rise) > SAME_LEVEL * leg_length;

    levels[i + 1] = levels[i] + (counts ? step->rise : 0);
  }
  return levels;
}

static double
get_stance_height(const GArray *steps, guint i)
{
  return i > 0 ? g_array_index(steps, Step, i - 1).to.height
               : g_array_index(steps, Step, 0).from.height;
}

/* How far off the floor the clip has the stances whose level is `floor`. */
static double
measure_error(const GArray *steps, const double *levels, double floor, double near)
{
  g_autoptr(GArray) heights = g_array_new(FALSE, FALSE, sizeof(double));

  for (guint i = 0; i <= steps->len; i++) {
    if (fabs(levels[i] - floor) < near)
      g_array_append_vals(heights, (double[]){get_stance_height(steps, i)}, 1);
  }
  return ft_median(heights);
}

/* By stance, from the floor. That is the lowest level or the first, whichever is nearer to 0,
 * unless the clip only just begins or ends on it. */
static double *
find_levels(const FtTrace *trace, const GArray *steps)
{
  double *levels = add_up_steps(steps, trace->leg_length);
  double near = SAME_LEVEL * trace->leg_length;
  guint lowest = 0;

  for (guint i = 0; i <= steps->len; i++)
    lowest = levels[i] < levels[lowest] ? i : lowest;

  double floor = fabs(get_stance_height(steps, lowest)) < fabs(get_stance_height(steps, 0))
                     ? levels[lowest]
                     : 0;
  double error = measure_error(steps, levels, floor, near);

  for (int i = 0; i < 2; i++) {
    double end = trace->lowest[i == 0 ? 0 : trace->n_frames - 1];

    if (fabs(end) < near && fabs(error) > fabs(end) + near / 2) {
      error = end;
      floor = INFINITY;
    }
  }
  for (guint i = 0; i <= steps->len; i++) {
    double height = get_stance_height(steps, i) - error;

    levels[i] = fabs(levels[i] - floor) < near / 2 || fabs(height) < near / 2 ? 0 : height;
  }
  return levels;
}

static FtTread
make_tread(const FtTrace *trace, const FtStance *stance, double level)
{
  int k = find_hold(trace, stance, FALSE).typical;
  int end = find_hold(trace, stance, TRUE).typical;
  FtVec3 centre = ft_trace_get_place(trace, stance->bearer, k);
  FtVec3 forward = ft_vec3(0, 0, 0);
  double size = (stance->bearer == FT_ON_BODY ? 2 : 1) * trace->leg_length;
  int offset = trace->stage->first_frame;

  if (stance->bearer != FT_ON_BODY)
    forward = ft_vec3_sub(ft_path_get(&trace->feet[stance->bearer][FT_TOE], k), centre);
  forward.y = 0;
  centre.y = level;
  return (FtTread){centre,
                   ft_vec3_length(forward) > 0 ? ft_vec3_normalize(forward) : ft_vec3(0, 0, 1),
                   TREAD_LENGTH * size,
                   TREAD_WIDTH * size,
                   stance->bearer == FT_ON_BODY ? FT_CENTRE : (FtSide)stance->bearer,
                   {offset + k, offset + MAX(k, end)}};
}

/* A ramp has no level part to show where the floor is. So it is off only if it keeps clear of it.
 */
static double
measure_ramp_error(const GArray *steps, double near)
{
  double low = INFINITY, high = -INFINITY;

  for (guint i = 0; i <= steps->len; i++) {
    low = fmin(low, get_stance_height(steps, i));
    high = fmax(high, get_stance_height(steps, i));
  }

  double error = CLAMP(0, low, high);

  return fabs(error) > near ? error : 0;
}

/* Stairs lie along a plane too, but the feet stay level on them. */
static FtGround *
find_ramp(const FtTrace *trace, GArray *stances, const GArray *steps)
{
  g_auto(FtSurvey) found = ft_survey_take(trace, g_array_ref(stances), FT_LEVEL);
  FtVec3 slope = found.fit.slope;

  if (found.fit.misfit > pow(RAMP_MISFIT * trace->leg_length, 2) || steps->len < 3 ||
      ft_vec3_dot(found.lean.soles, slope) <= 0.5 * ft_vec3_dot(slope, slope))
    return NULL;

  double error = measure_ramp_error(steps, ft_vec3_length(slope) * trace->leg_length);

  return ft_ground_new_through(ft_vec3_sub(found.fit.mean, ft_vec3(0, error, 0)), slope);
}

FtGround *
ft_stairs_find(const FtTrace *trace, GArray *stances)
{
  g_autoptr(GPtrArray) kept = g_ptr_array_new();
  g_autoptr(GArray) steps = list_steps(trace, stances, kept);

  if (!climbs(steps, trace->leg_length))
    return NULL;

  FtGround *ramp = find_ramp(trace, stances, steps);

  if (ramp != NULL)
    return ramp;

  g_autofree double *levels = find_levels(trace, steps);
  g_autoptr(GArray) treads = g_array_new(FALSE, FALSE, sizeof(FtTread));

  for (guint i = 0; i < kept->len; i++) {
    if (levels[i] != 0 || (i > 0 && levels[i - 1] != 0) || (i < steps->len && levels[i + 1] != 0)) {
      FtTread tread = make_tread(trace, kept->pdata[i], levels[i]);

      g_array_append_val(treads, tread);
    }
  }

  if (treads->len == 0)
    return NULL;
  return ft_ground_new_stepped(0, &g_array_index(treads, FtTread, 0), (int)treads->len);
}
