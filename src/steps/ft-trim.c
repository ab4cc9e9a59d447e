#include "ft-step.h"

#include <glib/gi18n.h>

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const int *n_skipped = data;

  ft_clip_read_row(base, frame < ft_clip_get_first_motion_frame(base) ? frame : frame + *n_skipped,
                   row);
}

static double
frame_at(const FtClip *clip, FtMoment moment, double left_out)
{
  if (moment.value < 0)
    return left_out;
  return moment.in_seconds ? ft_clip_get_frame_at(clip, moment.value) : moment.value;
}

static void
find_frames(const FtClip *source, FtMoment start, FtMoment end, double *first, double *last)
{
  *first = fmax(frame_at(source, start, 0), ft_clip_get_first_motion_frame(source));
  *last = frame_at(source, end, ft_clip_get_info(source)->n_frames - 1);
}

void
ft_trim_get_frames(const FtRecipe *recipe, const char *setting, const FtClip *source, double *first,
                   double *last)
{
  FtMoment start, end;

  ft_recipe_get_trim(recipe, setting, &start, &end);
  find_frames(source, start, end, first, last);
}

FtClip *
ft_trim_new(FtClip *clip, int first, int last)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  int n_skipped = first - ft_clip_get_first_motion_frame(clip);

  info.n_frames = last + 1 - n_skipped;
  info.source_start += n_skipped * info.source_step;
  return ft_clip_new_view(clip, &info, read_row, &n_skipped, sizeof n_skipped);
}

FtRecipe *
ft_recipe_fit_trim(FtRecipe *recipe, const FtClip *source)
{
  FtRecipe *fitted = ft_recipe_ref(recipe);
  double first = 0, last = 0;

  ft_trim_get_frames(recipe, "trim", source, &first, &last);
  if (first >= ft_clip_get_info(source)->n_frames)
    ft_recipe_set(&fitted, "trim", NULL);
  return fitted;
}

FtClip *
ft_trim_between(FtClip *clip, FtMoment start, FtMoment end, FtWarnings *warnings, GError **error)
{
  int first_motion = ft_clip_get_first_motion_frame(clip);
  int final = ft_clip_get_info(clip)->n_frames - 1;
  double first = 0, last = 0;

  find_frames(clip, start, end, &first, &last);
  if (first > fmin(last, final)) {
    if (final < 0)
      g_set_error_literal(error, FT_ERROR, FT_ERROR_VALUE, _("there are no frames to trim"));
    else
      g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
                  _("the trim keeps no motion, which runs from frame %d to %d"), first_motion,
                  final);
    return NULL;
  }
  if (last > final)
    ft_warn(warnings, "trim-past-end", _("the trim ends at frame %d, which is the last"), final);
  return ft_trim_new(clip, (int)first, (int)fmin(last, final));
}

FtClip *
ft_step_trim(FtClip *clip, const FtEdit *edit, GError **error)
{
  FtMoment start, end;

  ft_recipe_get_trim(edit->recipe, "trim", &start, &end);
  return ft_trim_between(clip, start, end, edit->warnings, error);
}

FtClip *
ft_step_part(FtClip *clip, const FtEdit *edit, GError **error)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  FtMoment start, end;

  ft_recipe_get_trim(edit->recipe, "part", &start, &end);

  double a = round(ft_clip_frame_from_source(clip, frame_at(edit->source, start, 0)));
  double b = round(ft_clip_frame_from_source(clip, frame_at(edit->source, end, FT_LAST_FRAME)));
  double first = fmax(fmin(a, b), ft_clip_get_first_motion_frame(clip));
  double last = fmin(fmax(a, b), info.n_frames - 1);

  if (first > last) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_VALUE,
                        _("the part lies outside the trimmed clip"));
    return NULL;
  }
  info.is_cycle &= last - first + 1 == ft_clip_get_n_motion_frames(clip);

  g_autoptr(FtClip) opened = ft_clip_new_view(clip, &info, NULL, NULL, 0);

  return ft_trim_new(opened, (int)first, (int)last);
}
