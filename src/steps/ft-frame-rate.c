#include "ft-step.h"

#include <glib/gi18n.h>

/* A sample this many frames from a source frame falls on it. */
#define ON_FRAME 1e-6
/* Measuring takes memory for each frame, however few values it has. */
#define MAX_FRAMES 10000000
/* Frames for each second of the source, below which the strides of a run no longer show. */
#define LEAST_CLEAR_RATE 20

typedef struct {
  double source_rate, rate;
} Resample;

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Resample *self = data;
  const FtClipInfo *info = ft_clip_get_info(base);
  int first = ft_clip_get_first_motion_frame(base);
  double at = frame < first ? frame
                            : fmin(first + (frame - first) * self->source_rate / self->rate,
                                   info->n_frames - 1);
  /* Starting from the nearest frame keeps its Euler angles, with no need of earlier rows. */
  int nearest = (int)ceil(at - 0.5);

  ft_clip_read_row(base, nearest, row);
  if (fabs(at - nearest) < ON_FRAME)
    return;

  g_autofree double *other = ft_clip_new_row(base);
  g_autofree double *original = g_memdup2(row, sizeof *row * info->skeleton->n_columns);

  ft_clip_read_row(base, at > nearest ? nearest + 1 : nearest - 1, other);
  ft_row_blend(info->skeleton, row, other, fabs(at - nearest));
  ft_row_round_changes(info->skeleton, row, original);
}

FtClip *
ft_resample(FtClip *clip, double rate, gboolean keeps_end, GError **error)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  Resample self = {ft_clip_get_rate(clip), rate};
  int n_given = ft_clip_get_n_motion_frames(clip) - 1;

  if (self.rate == self.source_rate)
    return ft_clip_ref(clip);

  if (n_given > 0) {
    double n_steps = fmax(round(n_given * self.rate / self.source_rate), keeps_end);
    double n_frames = ft_clip_get_first_motion_frame(clip) + n_steps + 1;

    if (n_frames * MAX(info.skeleton->n_columns, 1) > FT_MAX_VALUES) {
      g_set_error(error, FT_ERROR, FT_ERROR_LIMIT,
                  _("at %g fps the result has more values than the limit of 300 million"), rate);
      return NULL;
    }
    if (n_frames > MAX_FRAMES) {
      g_set_error(error, FT_ERROR, FT_ERROR_LIMIT,
                  _("at %g fps the result has more frames than the limit of 10 million"), rate);
      return NULL;
    }
    info.n_frames = (int)n_frames;
    if (keeps_end)
      self = (Resample){n_given, n_steps};
  }
  if (rate < ft_clip_get_rate(clip) && rate < LEAST_CLEAR_RATE * info.speed)
    info.unthinned = clip;
  info.frame_time = ft_round_length(1 / rate);
  info.source_step *= self.source_rate / self.rate;
  return ft_clip_new_view(clip, &info, read_row, &self, sizeof self);
}

double
ft_frame_rate_get_usual(const FtRecipe *recipe, const FtClip *source)
{
  double most = ft_recipe_get_number(recipe, "max-fps");

  return fmin(ft_clip_get_rate(source), most > 0 ? most : INFINITY);
}

FtClip *
ft_step_frame_rate(FtClip *clip, const FtEdit *edit, GError **error)
{
  double rate = ft_recipe_get_number(edit->recipe, "fps");

  /* The clip's own rate differs from the source's after a change of speed. */
  if (rate == 0)
    rate = ft_frame_rate_get_usual(edit->recipe, edit->source);
  return ft_resample(clip, rate, ft_recipe_get_flag(edit->recipe, "loop"), error);
}
