/* A clip seen as one turn of a cycle: how far it goes, how well it meets itself, and what follows.
 */
#include "ft-clean-up.h"
#include "ft-figure.h"

typedef struct {
  FtFigure figure;
  FtVec3 travel;
} Repeat;

/* Over the floor from the first motion frame to the last, in the file's own units and axes. */
static FtVec3
get_travel(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  if (info->n_frames == 0)
    return ft_vec3(0, 0, 0);

  FtVec3 start = ft_figure_read_place(clip, ft_clip_get_first_motion_frame(clip)).position;
  FtVec3 end = ft_figure_read_place(clip, info->n_frames - 1).position;

  return ft_figure_plan_move(info, start, end, 0).position;
}

double
ft_loop_get_seam(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree FtTransform *start = g_new(FtTransform, info->skeleton->n_joints);
  g_autofree FtTransform *end = g_new(FtTransform, info->skeleton->n_joints);
  FtVec3 travel = get_travel(clip);
  double sum = 0;
  int n = 0;

  ft_clip_read_world(clip, ft_clip_get_first_motion_frame(clip), start);
  ft_clip_read_world(clip, info->n_frames - 1, end);
  for (int j = 0; j < info->skeleton->n_joints; j++) {
    if (info->roles->parts[j] != FT_PART_BODY)
      continue;
    sum += ft_vec3_distance(ft_vec3_add(start[j].position, travel), end[j].position);
    n++;
  }
  return sum / MAX(n, 1) * info->metres_per_unit;
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Repeat *self = data;
  int first = ft_clip_get_first_motion_frame(base);
  int period = ft_clip_get_n_motion_frames(base) - 1;
  int cycle = MAX(frame - first, 0) / period;
  FtTransform travel = {ft_vec3_scale(self->travel, cycle), FT_QUAT_IDENTITY};

  ft_clip_read_row(base, frame - cycle * period, row);
  ft_figure_move(&self->figure, ft_clip_get_info(base), travel, row, NULL);
}

FtClip *
ft_loop_repeat(FtClip *clip, int n_cycles)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  Repeat self = {ft_figure_find(&info), get_travel(clip)};
  int period = ft_clip_get_n_motion_frames(clip) - 1;

  g_return_val_if_fail(period > 0, NULL);
  info.n_frames += (n_cycles - 1) * period;
  info.is_cycle = FALSE;
  info.period = period;
  info.unthinned = NULL;
  return ft_clip_new_view(clip, &info, read_row, &self, sizeof self);
}
