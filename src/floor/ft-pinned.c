#include "ft-pinned.h"

#include "ft-stance.h"

#include <string.h>

/* In legs, and legs a second. */
#define STILL_LEGS 0.001
#define MOVING_LEGS 0.01
#define ORIGIN_LEGS 0.02
#define SAME_PACE 1.0
#define RUNNING_PACE 2.0

#define N_SAMPLES 32

static gboolean
has_same_place(const FtClipInfo *info, const double *row, const double *other, double near)
{
  for (int j = info->roles->hips; j != FT_NO_JOINT; j = info->skeleton->joints[j].parent) {
    if (ft_vec3_distance(ft_row_get_position(info->skeleton, row, j),
                         ft_row_get_position(info->skeleton, other, j)) > near)
      return FALSE;
  }
  return TRUE;
}

gboolean
ft_hips_are_pinned(const FtTrace *trace)
{
  const FtClip *clip = trace->stage->clip;
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree double *first = ft_clip_new_row(clip);
  g_autofree double *row = ft_clip_new_row(clip);
  double leg = trace->leg_length / info->metres_per_unit;
  FtRun all = {0, trace->n_frames - 1};

  if (trace->n_frames < 2 || !trace->has_feet)
    return FALSE;
  ft_clip_read_row(clip, ft_clip_get_first_motion_frame(clip), first);
  for (int i = 0; i < N_SAMPLES; i++) {
    ft_clip_read_row(clip, ft_clip_get_sample_frame(clip, i, N_SAMPLES), row);
    if (!has_same_place(info, row, first, STILL_LEGS * leg))
      return FALSE;
  }
  if (ft_vec3_length(ft_row_get_world(info->skeleton, first, info->roles->hips).position) <
      ORIGIN_LEGS * leg)
    return TRUE;
  ft_clip_read_row(clip, 0, row);
  return has_same_place(info, row, first, STILL_LEGS * leg) &&
         ft_curve_get_range(trace->lowest, all) > MOVING_LEGS * trace->leg_length;
}

/* Follows the lowest point down from `k`, but not beyond `limit`. */
static int
descend(const FtTrace *trace, int k, int limit)
{
  int step = limit > k ? 1 : -1;

  while (k != limit && trace->lowest[k + step] <= trace->lowest[k])
    k += step;
  return k;
}

/* A walker has both feet down for a moment, when they move alike. */
static gboolean
is_stride(const FtTrace *trace, const FtStance *from, FtRun run)
{
  if (ft_vec3_length(ft_bearer_get_pace(trace, from->bearer, ft_run_get_middle(from->frames))) <
      RUNNING_PACE)
    return FALSE;
  for (int k = run.first; k <= run.last; k++) {
    if (ft_vec3_distance(ft_bearer_get_pace(trace, FT_ON_LEFT, k),
                         ft_bearer_get_pace(trace, FT_ON_RIGHT, k)) < SAME_PACE)
      return FALSE;
  }
  return TRUE;
}

void
ft_pinned_mark_strides(const FtTrace *trace, guint8 *in_flight)
{
  g_autoptr(GArray) stances = ft_stances_find(trace, in_flight, FT_LEVEL);

  for (guint i = 1; i < stances->len; i++) {
    const FtStance *to = &g_array_index(stances, FtStance, i), *from = to - 1;
    int top = to->frames.first;

    while (top > ft_run_get_middle(from->frames) && trace->lowest[top - 1] > trace->lowest[top])
      top--;

    FtRun run = {descend(trace, top, ft_run_get_middle(from->frames)) + 1,
                 descend(trace, top, ft_run_get_middle(to->frames)) - 1};

    if (from->bearer + to->bearer == FT_ON_LEFT + FT_ON_RIGHT && run.first <= run.last &&
        is_stride(trace, from, run))
      memset(in_flight + run.first, TRUE, run.last - run.first + 1);
  }
}
