/* docs/generated-motion.md has the definitions, and whose they are. */
#include "ft-measures.h"

#include "ft-joint-paths.h"
#include "ft-skating.h"

#include <glib/gi18n.h>

#define TOLERANCE 0.005 /* Metres. */
#define PRECISION 1e9

const FtMeasureName ft_measure_names[] = {
    {"penetrate_mm", N_("Penetration"), N_("mm")},
    /* Translators: how far a body hovers above the floor. */
    {"float_mm", N_("Float"), N_("mm")},
    {"skate_mm", N_("Skate"), N_("mm/frame")},
    {"skating_ratio", N_("Skating ratio")},
    /* Translators: the rate at which acceleration changes. */
    {"jerk", N_("Peak jerk"), N_("m/frame³")},
    {"mean_jerk", N_("Mean jerk"), N_("m/frame³")},
};

static double
get_mean(double sum, int n)
{
  return n > 0 ? sum / n : NAN;
}

/* Over the floor, from frame k to the next. */
static double
get_step(const FtPositions *paths, int joint, int k)
{
  FtVec3 step = ft_vec3_sub(ft_positions_get_frame(paths, k + 1)[joint],
                            ft_positions_get_frame(paths, k)[joint]);

  return sqrt(step.x * step.x + step.z * step.z);
}

static double
get_higher_end(const FtPositions *paths, int joint, int k)
{
  return MAX(ft_positions_get_frame(paths, k)[joint].y,
             ft_positions_get_frame(paths, k + 1)[joint].y);
}

static void
measure_lowest_joint(FtMeasures *self, const FtPositions *paths)
{
  double depth = 0, height = 0, skate = 0;

  for (int k = 0; k < paths->n_frames; k++) {
    const FtVec3 *points = ft_positions_get_frame(paths, k);
    double least = INFINITY;
    int lowest = 0;

    for (int j = 0; j < paths->n_joints; j++) {
      lowest = points[j].y < least ? j : lowest;
      least = MIN(points[j].y, least);
    }
    depth += MAX(-least - TOLERANCE, 0);
    height += MAX(least - TOLERANCE, 0);
    if (k + 1 < paths->n_frames && get_higher_end(paths, lowest, k) <= TOLERANCE)
      skate += get_step(paths, lowest, k);
  }
  self->at[FT_MEASURE_PENETRATE] = get_mean(1000 * depth, paths->n_frames);
  self->at[FT_MEASURE_FLOAT] = get_mean(1000 * height, paths->n_frames);
  self->at[FT_MEASURE_SKATE] = get_mean(1000 * skate, paths->n_frames - 1);
}

static gboolean
skates(const FtPositions *paths, int toe, int k)
{
  double most = FT_SKATING_SPEED / FT_PAPER_RATE, sum = 0;

  if (get_higher_end(paths, toe, k) >= FT_SKATING_HEIGHT || get_step(paths, toe, k) <= most)
    return FALSE;
  for (int i = MAX(k - FT_SKATING_REACH, 0); i <= MIN(k + FT_SKATING_REACH, paths->n_frames - 2);
       i++)
    sum += get_step(paths, toe, i);
  return sum / (2 * FT_SKATING_REACH + 1) > most;
}

static double
measure_skating_ratio(const FtPositions *paths, const int toes[2])
{
  int n_skating = 0;

  if (toes[FT_LEFT] == FT_NO_JOINT || toes[FT_RIGHT] == FT_NO_JOINT)
    return NAN;
  for (int k = 0; k + 1 < paths->n_frames; k++)
    n_skating += skates(paths, toes[FT_LEFT], k) || skates(paths, toes[FT_RIGHT], k);
  return get_mean(n_skating, paths->n_frames - 1);
}

static void
measure_jerk(FtMeasures *self, const FtPositions *paths)
{
  double peak = NAN, sum = 0;
  gsize next = paths->n_joints;

  for (int k = 0; k + 3 < paths->n_frames; k++) {
    const FtVec3 *p = ft_positions_get_frame(paths, k);
    double most = 0;

    for (const FtVec3 *end = p + next; p < end; p++) {
      FtVec3 d =
          ft_vec3_add_scaled(ft_vec3_sub(p[3 * next], p[0]), ft_vec3_sub(p[next], p[2 * next]), 3);
      double size = fabs(d.x) + fabs(d.y) + fabs(d.z);

      most = MAX(size, most);
    }
    peak = fmax(peak, most);
    sum += most;
  }
  self->at[FT_MEASURE_JERK] = peak;
  self->at[FT_MEASURE_MEAN_JERK] = get_mean(sum, paths->n_frames - 3);
}

FtMeasures
ft_measures_take(const FtVerdict *verdict, GCancellable *cancellable)
{
  FtMeasures self;
  int toes[2];
  g_auto(FtPositions) paths = ft_joint_paths_find(verdict, FT_PAPER_RATE, toes, cancellable);

  measure_lowest_joint(&self, &paths);
  self.at[FT_MEASURE_SKATING_RATIO] = measure_skating_ratio(&paths, toes);
  measure_jerk(&self, &paths);
  for (FtMeasure measure = 0; measure < FT_N_MEASURES; measure++)
    self.at[measure] = round(self.at[measure] * PRECISION) / PRECISION;
  return self;
}

char *
ft_measure_print(FtMeasure measure, double value)
{
  const char *unit = ft_measure_names[measure].unit;
  int n_decimals = measure >= FT_MEASURE_SKATING_RATIO ? 4 : 2;

  if (isnan(value))
    return g_strdup("–");
  return g_strdup_printf("%.*f%s%s", n_decimals, value, unit != NULL ? " " : "",
                         unit != NULL ? _(unit) : "");
}
