#include "ft-foot-flags.h"

#include "ft-compare.h"
#include "ft-dataset-axes.h"
#include "ft-error.h"

#include <glib/gi18n.h>
#include <stdlib.h>

/* Thresholds, in leg lengths. */
#define SLOW_PER_SECOND 0.12
#define MARGIN 0.013
#define HIGHEST_REST 0.06

#define SMOOTHING_SECONDS (1.0 / 30)
#define SHORTEST_SECONDS 0.1
#define HYSTERESIS 0.25

typedef struct {
  const FtVec3 *places;
  int n_frames, n_feet;
  double frame_time;
  FtVec3 up;
  double leg_length, floor;
} Walk;

static FtVec3
get_place(const Walk *walk, int frame, int foot)
{
  return walk->places[(gsize)frame * walk->n_feet + foot];
}

/* Sorts `values`. */
static double
take_quantile(double *values, int n_values, double share)
{
  double at = share * (n_values - 1);
  int below = (int)at;

  qsort(values, n_values, sizeof *values, ft_compare_doubles);
  return values[below] + (at - below) * (values[MIN(below + 1, n_values - 1)] - values[below]);
}

static double
find_floor(const Walk *walk)
{
  g_autofree double *lowest = g_new(double, walk->n_frames);

  for (int frame = 0; frame < walk->n_frames; frame++) {
    lowest[frame] = INFINITY;
    for (int foot = 0; foot < walk->n_feet; foot++)
      lowest[frame] = fmin(lowest[frame], ft_vec3_dot(get_place(walk, frame, foot), walk->up));
  }
  return take_quantile(lowest, walk->n_frames, 0.02);
}

/* The mean step over a window, in which the first and last steps repeat beyond the clip's ends. */
static void
measure_speeds(const Walk *walk, int foot, double *speeds)
{
  int last = walk->n_frames - 1;
  int width = (int)fmin(last, fmax(1, rint(SMOOTHING_SECONDS / walk->frame_time)));

  for (int step = 0; step < last; step++) {
    int from = step - (width - 1) / 2, to = step + width / 2 + 1;
    FtVec3 sum =
        ft_vec3_sub(get_place(walk, MIN(to, last), foot), get_place(walk, MAX(from, 0), foot));

    sum = ft_vec3_add_scaled(sum, ft_vec3_sub(get_place(walk, 1, foot), get_place(walk, 0, foot)),
                             MAX(-from, 0));
    sum = ft_vec3_add_scaled(
        sum, ft_vec3_sub(get_place(walk, last, foot), get_place(walk, last - 1, foot)),
        MAX(to - last, 0));
    speeds[step + 1] = ft_vec3_length(sum) / width / walk->frame_time;
  }
  speeds[0] = last > 0 ? speeds[1] : 0;
}

/* A foot that swings is judged against the height at which it rests; any other against the floor,
 * as it may be held up. pybvh leaves it there, and so loses a foot that hardly lifts and that rests
 * at the floor's margin or a little above. */
static double
choose_height(const Walk *walk, const double *speeds, const double *clearances)
{
  g_autofree double *sorted = g_memdup2(clearances, walk->n_frames * sizeof *clearances);
  double margin = MARGIN * walk->leg_length;
  double swing = take_quantile(sorted, walk->n_frames, 0.9);
  int n_slow = 0;

  for (int frame = 0; frame < walk->n_frames; frame++) {
    if (speeds[frame] < SLOW_PER_SECOND * walk->leg_length)
      sorted[n_slow++] = clearances[frame];
  }

  double rest = n_slow > 0 ? take_quantile(sorted, n_slow, 0.5) : INFINITY;
  gboolean rests_off_margin =
      rest > (1 - HYSTERESIS) * margin && rest < HIGHEST_REST * walk->leg_length;

  return swing > rest + 2 * margin || rests_off_margin ? rest + margin : margin;
}

/* Counts a vote for each frame of a stretch that is near the threshold and goes well below it. */
static void
vote(const double *values, int n_frames, double threshold, int *votes)
{
  for (int start = 0, end = 0; start < n_frames; start = end + 1) {
    gboolean is_sure = FALSE;

    for (end = start; end < n_frames && values[end] < (1 + HYSTERESIS) * threshold; end++)
      is_sure |= values[end] < (1 - HYSTERESIS) * threshold;
    if (!is_sure)
      continue;

    int first = start, last = end - 1;

    while (start == 0 && values[first] >= threshold)
      first++;
    while (end == n_frames && values[last] >= threshold)
      last--;
    for (int frame = first; frame <= last; frame++)
      votes[frame]++;
  }
}

/* Flips each short run of `value` that touches neither end. */
static void
remove_blips(int *is_down, int n_frames, int value, double shortest)
{
  for (int start = 0, end = 0; start < n_frames; start = end + 1) {
    for (end = start; end < n_frames && is_down[end] == value;)
      end++;
    for (int frame = start; start > 0 && end < n_frames && end - start < shortest && frame < end;)
      is_down[frame++] = !value;
  }
}

static void
flag_foot(const Walk *walk, int foot, double *flags)
{
  int n_frames = walk->n_frames;
  g_autofree double *speeds = g_new0(double, n_frames);
  g_autofree double *clearances = g_new0(double, n_frames);
  g_autofree int *is_down = g_new0(int, n_frames);
  double shortest = rint(SHORTEST_SECONDS / walk->frame_time);

  measure_speeds(walk, foot, speeds);
  for (int frame = 0; frame < n_frames; frame++)
    clearances[frame] = ft_vec3_dot(get_place(walk, frame, foot), walk->up) - walk->floor;
  vote(speeds, n_frames, SLOW_PER_SECOND * walk->leg_length, is_down);
  vote(clearances, n_frames, choose_height(walk, speeds, clearances), is_down);
  for (int frame = 0; frame < n_frames; frame++)
    is_down[frame] = is_down[frame] == 2;
  remove_blips(is_down, n_frames, TRUE, shortest);
  remove_blips(is_down, n_frames, FALSE, shortest);
  for (int frame = 0; frame < n_frames; frame++)
    flags[(gsize)frame * walk->n_feet + foot] = is_down[frame];
}

static FtVec3
get_rest(const FtFootPaths *self, guint foot)
{
  return self->clip->tree->nodes[ft_feet_get_node(self->feet, foot)].rest;
}

double
ft_foot_paths_get_leg_length(const FtFootPaths *self)
{
  double length = 0;

  for (guint foot = 0; foot < self->feet->len; foot++)
    length += ft_vec3_length(get_rest(self, foot)) / self->feet->len;
  return length > 0 ? length : 1;
}

gboolean
ft_foot_paths_flag_contacts(const FtFootPaths *self, double *flags, GError **error)
{
  const FtDatasetClip *clip = self->clip;
  FtDirection up = ft_dataset_clip_get_world_up(clip);
  Walk walk = {self->places,     clip->n_frames,       (int)self->feet->len,
               clip->frame_time, ft_up_get_vector(up), ft_foot_paths_get_leg_length(self)};
  double height = 0;

  for (int foot = 0; foot < walk.n_feet; foot++)
    height += ft_vec3_dot(get_rest(self, foot), walk.up);
  /* A rest pose that lies along another axis says nothing about which end is up. */
  if (height > 0 && ft_directions_are_parallel(ft_dataset_clip_get_rest_up(clip), up)) {
    g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                _("with %s up, the rest pose has its feet above its root; check --up, or turn the "
                  "rest pose with --target-rest-up"),
                ft_direction_names[up]);
    return FALSE;
  }
  walk.floor = find_floor(&walk);
  for (int foot = 0; foot < walk.n_feet; foot++)
    flag_foot(&walk, foot, flags);
  return TRUE;
}
