#include "ft-tilt.h"

#define MAX_SAMPLES 240
/* In legs: the standard deviation of the feet along a direction, for its slope to be known. */
#define LEAST_SPREAD 0.35
#define MOST_MISFIT 0.6 /* As a share of how much the heights vary. */
#define PLAIN_SLOPE (FT_PLAIN_TILT_DEGREES * FT_RADIANS_PER_DEGREE)
/* Soles and balance are each this far off in many good clips. */
#define DOUBTFUL_SLOPE (4 * FT_RADIANS_PER_DEGREE)
#define STEEPEST 0.7

typedef struct {
  int k;
  FtSide side;
  gboolean is_middle; /* Of its stance, when the sole is flat. */
} Sample;

/* The line along which the feet spread most, and the line across it. */
typedef struct {
  FtVec3 mean;
  FtVec3 axes[2];
  gboolean is_known[2];
  FtVec3 slope;
  double variance, misfit; /* Of the heights, before and after the slope is taken out. */
} Fit;

/* Evenly spread over the time that is spent on a foot. */
static GArray *
sample_stances(const FtTrace *trace, const GArray *stances)
{
  GArray *samples = g_array_new(FALSE, FALSE, sizeof(Sample));
  int stride = 1 + trace->n_frames / MAX_SAMPLES;

  for (guint i = 0; i < stances->len; i++) {
    const FtStance *stance = &g_array_index(stances, FtStance, i);
    FtRun run = stance->frames;
    int margin = (run.last - run.first) / 5;

    for (int k = (run.first + stride - 1) / stride * stride;
         k <= run.last && stance->bearer != FT_ON_BODY; k += stride) {
      Sample sample = {k, (FtSide)stance->bearer, k >= run.first + margin && k <= run.last - margin};

      g_array_append_val(samples, sample);
    }
  }
  return samples;
}

static Fit
fit_plane(const FtTrace *trace, const GArray *samples)
{
  g_autofree FtVec3 *points = g_new(FtVec3, samples->len + 1);
  double xx = 0, xz = 0, zz = 0;
  Fit self = {0};
  int n = 0;

  for (guint i = 0; i < samples->len; i++) {
    const Sample *sample = &g_array_index(samples, Sample, i);

    if (sample->is_middle)
      points[n++] = ft_path_get(ft_trace_get_low_end(trace, sample->side, sample->k), sample->k);
  }
  for (int i = 0; i < n; i++)
    self.mean = ft_vec3_add_scaled(self.mean, points[i], 1.0 / n);
  for (int i = 0; i < n; i++) {
    points[i] = ft_vec3_sub(points[i], self.mean);
    xx += points[i].x * points[i].x;
    xz += points[i].x * points[i].z;
    zz += points[i].z * points[i].z;
    self.variance += points[i].y * points[i].y / n;
  }

  double angle = atan2(2 * xz, xx - zz) / 2;

  self.axes[0] = ft_vec3(cos(angle), 0, sin(angle));
  self.axes[1] = ft_vec3(-sin(angle), 0, cos(angle));
  self.misfit = self.variance;
  for (int a = 0; a < 2; a++) {
    double spread = 0, rise = 0;

    for (int i = 0; i < n; i++) {
      spread += pow(ft_vec3_dot(points[i], self.axes[a]), 2) / n;
      rise += ft_vec3_dot(points[i], self.axes[a]) * points[i].y / n;
    }
    self.is_known[a] = spread > pow(LEAST_SPREAD * trace->leg_length, 2);
    if (self.is_known[a]) {
      self.slope = ft_vec3_add_scaled(self.slope, self.axes[a], rise / spread);
      self.misfit -= rise * rise / spread;
    }
  }
  return self;
}

static FtGround *
new_plane(FtVec3 point, FtVec3 slope)
{
  return ft_ground_new_tilted(point.y - ft_vec3_dot(slope, point), slope.x, slope.z);
}

FtGround *
ft_plane_fit(const FtTrace *trace, const GArray *stances, double *misfit)
{
  g_autoptr(GArray) samples = sample_stances(trace, stances);
  Fit fit = fit_plane(trace, samples);

  *misfit = sqrt(fmax(fit.misfit, 0));
  return new_plane(fit.mean, fit.slope);
}

/* Of the plane that is square to `up`. */
static FtVec3
get_slope(FtVec3 up)
{
  return up.y > 0 ? ft_vec3(-up.x / up.y, 0, -up.z / up.y) : ft_vec3(0, 0, 0);
}

/* Between the feet, and nearer to the one that keeps still. */
static FtVec3
find_support(const FtTrace *trace, const Sample *sample)
{
  FtVec3 sum = ft_vec3(0, 0, 0);
  double total = 0;
  int k = sample->k;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtVec3 velocity = ft_trace_get_velocity(trace, ft_trace_get_low_end(trace, side, k), k);
    double raised = ft_trace_get_height(trace, (FtBearer)side, k) - trace->lowest[k];
    double weight = 1 / (pow(0.2 * trace->leg_length, 2) + ft_vec3_dot(velocity, velocity));

    if (side == sample->side || raised < 0.2 * trace->leg_length) {
      sum = ft_vec3_add_scaled(sum, ft_trace_get_place(trace, (FtBearer)side, k), weight);
      total += weight;
    }
  }
  return ft_vec3_scale(sum, 1 / total);
}

typedef struct {
  FtVec3 balance; /* The slope that would have the centre of mass straight over the feet. */
  FtVec3 soles;
} Lean;

static Lean
measure_lean(const FtTrace *trace, const GArray *samples)
{
  const FtStage *stage = trace->stage;
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  FtVec3 up = ft_vec3(0, 0, 0);
  FtVec3 soles[2] = {{{{0}}}};

  for (guint i = 0; i < samples->len; i++) {
    const Sample *sample = &g_array_index(samples, Sample, i);

    ft_stage_read_pose(stage, stage->first_frame + sample->k, pose);
    up = ft_vec3_sub(up, find_support(trace, sample));
    for (int ball = 0; ball < stage->shape->n_balls; ball++)
      up = ft_vec3_add_scaled(up, ft_stage_get_ball_centre(stage, pose, ball), trace->shares[ball]);
    if (sample->is_middle)
      soles[sample->side] = ft_vec3_sub(
          soles[sample->side],
          ft_quat_rotate(pose[ft_roles_get(stage->rig->roles, FT_BONE_FOOT, sample->side)].rotation,
                         stage->rig->soles[sample->side].down));
  }
  return (Lean){get_slope(up),
                get_slope(ft_vec3_add(ft_vec3_normalize(soles[0]), ft_vec3_normalize(soles[1])))};
}

FtVec3
ft_soles_get_slope(const FtTrace *trace, const GArray *stances)
{
  g_autoptr(GArray) samples = sample_stances(trace, stances);

  return measure_lean(trace, samples).soles;
}

/* Where the feet go nowhere, the soles and the balance must tell the same story. */
static double
guess_slope(const Lean *lean, FtVec3 axis, double least)
{
  double balance = ft_vec3_dot(lean->balance, axis);
  double soles = ft_vec3_dot(lean->soles, axis);

  if (balance * soles <= 0 || fmin(fabs(balance), fabs(soles)) < least ||
      fabs(balance - soles) > DOUBTFUL_SLOPE)
    return 0;
  return (balance + soles) / 2;
}

FtGround *
ft_tilt_find(const FtTrace *trace, const GArray *stances)
{
  g_autoptr(GArray) samples = sample_stances(trace, stances);
  Fit fit = fit_plane(trace, samples);
  Lean lean = measure_lean(trace, samples);
  double steepness = ft_vec3_length(fit.slope);
  gboolean is_plain = steepness > PLAIN_SLOPE;
  FtVec3 slope = fit.misfit < MOST_MISFIT * MOST_MISFIT * fit.variance ? fit.slope : ft_vec3(0, 0, 0);

  if (g_getenv("FT_DEBUG")) g_printerr("slope %.1f %.1f (%d%d misfit %.2f) balance %.1f %.1f soles %.1f %.1f\n", 57.3*ft_vec3_dot(fit.slope,fit.axes[0]),57.3*ft_vec3_dot(fit.slope,fit.axes[1]),fit.is_known[0],fit.is_known[1],sqrt(fit.misfit/fit.variance),57.3*ft_vec3_dot(lean.balance,fit.axes[0]),57.3*ft_vec3_dot(lean.balance,fit.axes[1]),57.3*ft_vec3_dot(lean.soles,fit.axes[0]),57.3*ft_vec3_dot(lean.soles,fit.axes[1]));
  if (is_plain && ft_vec3_dot(lean.balance, slope) <= 0.5 * steepness * steepness)
    return NULL;
  for (int a = 0; a < 2 && trace->stage->rig->roles->is_human; a++) {
    if (!fit.is_known[a])
      slope = ft_vec3_add_scaled(
          slope, fit.axes[a],
          guess_slope(&lean, fit.axes[a], is_plain ? DOUBTFUL_SLOPE / 3 : DOUBTFUL_SLOPE));
  }
  if (ft_vec3_length(slope) < 1e-3 || ft_vec3_length(slope) > STEEPEST)
    return NULL;
  return new_plane(fit.mean, slope);
}
