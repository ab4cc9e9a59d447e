#include "ft-survey.h"

/* In legs: the standard deviation of the feet along a direction, for its slope to be known. */
#define LEAST_SPREAD 0.35

/* Evenly spread over the time that is spent on a foot. */
static GArray *
sample_stances(const FtTrace *trace, const GArray *stances)
{
  GArray *samples = g_array_new(FALSE, FALSE, sizeof(FtSoleSample));
  int stride = 1 + trace->n_frames / FT_SURVEY_SAMPLES;

  for (guint i = 0; i < stances->len; i++) {
    const FtStance *stance = &g_array_index(stances, FtStance, i);
    FtRun run = stance->frames;
    int margin = (run.last - run.first) / 5;

    for (int k = (run.first + stride - 1) / stride * stride;
         k <= run.last && stance->bearer != FT_ON_BODY; k += stride) {
      FtSoleSample sample = {k, (FtSide)stance->bearer,
                             k >= run.first + margin && k <= run.last - margin};

      g_array_append_val(samples, sample);
    }
  }
  return samples;
}

/* On a slope, a foot that swings ahead may be lower than the one that stands. */
static FtVec3
find_sole(const FtTrace *trace, int k, FtVec3 slope)
{
  FtVec3 best = ft_path_get(&trace->feet[FT_LEFT][FT_HEEL], k);

  for (int i = 1; i < 4; i++) {
    FtVec3 point = ft_path_get(&trace->feet[i / 2][i % 2], k);

    if (point.y - ft_vec3_dot(slope, point) < best.y - ft_vec3_dot(slope, best))
      best = point;
  }
  return best;
}

/* The angle from X towards Z of the line along which the hips are spread most. The feet lie to
 * either side of it by turns, and would skew it. */
static double
find_way(const FtTrace *trace, const GArray *samples)
{
  FtVec3 mean = ft_vec3(0, 0, 0);
  double xz = 0, excess = 0;

  for (guint i = 0; i < samples->len; i++)
    mean = ft_vec3_add_scaled(mean,
                              ft_path_get(&trace->hips, g_array_index(samples, FtSoleSample, i).k),
                              1.0 / samples->len);
  for (guint i = 0; i < samples->len; i++) {
    FtVec3 at =
        ft_vec3_sub(ft_path_get(&trace->hips, g_array_index(samples, FtSoleSample, i).k), mean);

    xz += at.x * at.z;
    excess += at.x * at.x - at.z * at.z;
  }
  return atan2(2 * xz, excess) / 2;
}

static FtPlaneFit
refit_plane(const FtTrace *trace, const GArray *samples, FtVec3 slope)
{
  g_autofree FtVec3 *points = g_new(FtVec3, samples->len + 1);
  double xx = 0, xz = 0, zz = 0;
  FtPlaneFit self = {0};
  int n = 0;

  for (guint i = 0; i < samples->len; i++) {
    const FtSoleSample *sample = &g_array_index(samples, FtSoleSample, i);

    if (sample->is_middle)
      points[n++] = find_sole(trace, sample->k, slope);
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

  double least = pow(LEAST_SPREAD * trace->leg_length, 2);
  gboolean is_narrow = (xx + zz - hypot(2 * xz, xx - zz)) / 2 <= least * n;
  double angle = is_narrow ? find_way(trace, samples) : atan2(2 * xz, xx - zz) / 2;

  self.axes[0] = ft_vec3(cos(angle), 0, sin(angle));
  self.axes[1] = ft_vec3(-sin(angle), 0, cos(angle));
  self.misfit = self.variance;
  for (int a = 0; a < 2; a++) {
    double spread = 0, rise = 0;

    for (int i = 0; i < n; i++) {
      spread += pow(ft_vec3_dot(points[i], self.axes[a]), 2) / n;
      rise += ft_vec3_dot(points[i], self.axes[a]) * points[i].y / n;
    }
    self.is_known[a] = spread > least;
    if (self.is_known[a]) {
      self.slope = ft_vec3_add_scaled(self.slope, self.axes[a], rise / spread);
      self.misfit -= rise * rise / spread;
    }
  }
  return self;
}

static FtPlaneFit
fit_plane(const FtTrace *trace, const GArray *samples, FtVec3 guess)
{
  FtPlaneFit self = refit_plane(trace, samples, guess);

  for (int pass = 0; pass < 2 && self.is_known[0]; pass++)
    self = refit_plane(trace, samples,
                       ft_vec3_add_scaled(self.slope, self.axes[1],
                                          self.is_known[1] ? 0 : ft_vec3_dot(guess, self.axes[1])));
  return self;
}

/* Of the plane that is square to `up`. */
static FtVec3
get_slope(FtVec3 up)
{
  return up.y > 0 ? ft_vec3(-up.x / up.y, 0, -up.z / up.y) : ft_vec3(0, 0, 0);
}

/* Among the heels and toes that are low, and nearest to those that keep still. */
static FtVec3
find_support(const FtTrace *trace, int k, FtVec3 slope)
{
  FtVec3 sole = find_sole(trace, k, slope);
  FtVec3 sum = ft_vec3(0, 0, 0);
  double total = 0;

  for (int i = 0; i < 4; i++) {
    const FtPath *path = &trace->feet[i / 2][i % 2];
    FtVec3 point = ft_path_get(path, k);
    FtVec3 from_sole = ft_vec3_sub(point, sole);
    double raised = (from_sole.y - ft_vec3_dot(slope, from_sole)) / (0.08 * trace->leg_length);
    double speed = ft_vec3_length(ft_trace_get_velocity(trace, path, k)) /
                   (0.4 * trace->leg_length * trace->rate / trace->source_rate);
    double weight = (i % 2 == FT_HEEL ? 1.5 : 1) / ((1 + pow(raised, 4)) * (1 + pow(speed, 4)));

    sum = ft_vec3_add_scaled(sum, point, weight);
    total += weight;
  }
  return ft_vec3_scale(sum, 1 / total);
}

static FtLean
measure_lean(const FtTrace *trace, const GArray *samples, FtVec3 slope)
{
  const FtStage *stage = trace->stage;
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  FtVec3 up = ft_vec3(0, 0, 0);
  FtVec3 soles[2] = {ft_vec3(0, 0, 0), ft_vec3(0, 0, 0)};

  for (guint i = 0; i < samples->len; i++) {
    const FtSoleSample *sample = &g_array_index(samples, FtSoleSample, i);

    ft_stage_read_pose(stage, stage->first_frame + sample->k, pose);
    up = ft_vec3_sub(up, find_support(trace, sample->k, slope));
    for (int ball = 0; ball < stage->shape->n_balls; ball++)
      up = ft_vec3_add_scaled(up, ft_stage_get_ball_centre(stage, pose, ball), trace->shares[ball]);
    if (sample->is_middle)
      soles[sample->side] = ft_vec3_sub(
          soles[sample->side],
          ft_quat_rotate(pose[ft_roles_get(stage->rig->roles, FT_BONE_FOOT, sample->side)].rotation,
                         stage->rig->soles[sample->side].down));
  }
  return (FtLean){get_slope(up),
                  get_slope(ft_vec3_add(ft_vec3_normalize(soles[0]), ft_vec3_normalize(soles[1])))};
}

void
ft_survey_clear(FtSurvey *self)
{
  g_array_unref(self->stances);
  g_array_unref(self->samples);
}

FtSurvey
ft_survey_take(const FtTrace *trace, GArray *stances, FtVec3 slope)
{
  FtSurvey self = {stances, sample_stances(trace, stances)};

  self.fit = fit_plane(trace, self.samples, slope);
  self.lean = measure_lean(trace, self.samples, ft_vec3_length(slope) > 0 ? slope : self.fit.slope);
  return self;
}
