/* Where a result plays values that its files did not have. A held value stands still, so by every
 * other measure a diverged clip would be a good one. */
#include "ft-verdict-parts.h"

/* `run` counts on the timeline. One that falls between the clip's frames marks the nearest. */
static void
mark_run(const FtClip *clip, FtRun run, guint8 *is_held)
{
  int start = ft_clip_get_first_motion_frame(clip), end = ft_clip_get_info(clip)->n_frames - 1;
  double from = ft_clip_frame_to_source(clip, start), to = ft_clip_frame_to_source(clip, end);

  if (run.last < fmin(from, to) - 0.5 || run.first > fmax(from, to) + 0.5)
    return;

  double a = round(ft_clip_frame_from_source(clip, run.first));
  double b = round(ft_clip_frame_from_source(clip, run.last));

  for (int frame = (int)CLAMP(fmin(a, b), start, end); frame <= CLAMP(fmax(a, b), start, end);
       frame++)
    is_held[frame] = TRUE;
}

/* `number` is 0 for the source, and counts on through the clips that are joined to it. */
static void
mark_file(const FtResult *result, const FtClip *file, int number, guint8 *is_held)
{
  GBytes *held = ft_clip_get_info(file)->held_frames;
  gsize size = 0;
  const FtRun *runs = held != NULL ? g_bytes_get_data(held, &size) : NULL;
  double pace = ft_clip_get_rate(result->source) / ft_clip_get_rate(file);

  for (gsize i = 0; i < size / sizeof *runs; i++) {
    FtRun run = runs[i];

    if (number > 0)
      run = (FtRun){ft_address(number, (int)fmin(round(run.first * pace), FT_JOINED_FRAMES)),
                    ft_address(number, (int)fmin(round(run.last * pace), FT_JOINED_FRAMES))};
    /* No trim takes the reference frame away. */
    if (run.first == 0 && ft_clip_get_first_motion_frame(file) > 0 &&
        ft_clip_get_first_motion_frame(result->clip) > 0)
      is_held[0] = TRUE;
    if (ft_splice_place(&result->splice, &run))
      mark_run(result->clip, run, is_held);
  }
}

GArray *
ft_result_find_held_frames(const FtResult *result)
{
  const GPtrArray *joined = ft_recipe_get_loaded(result->recipe, "append");
  int n_frames = ft_clip_get_info(result->clip)->n_frames;
  g_autofree guint8 *is_held = g_new0(guint8, n_frames);
  GArray *runs = g_array_new(FALSE, FALSE, sizeof(FtRun));

  for (int i = 0; i <= result->splice.n_clips && n_frames > 0; i++)
    mark_file(result, i > 0 ? joined->pdata[i - 1] : result->source, i, is_held);
  for (FtRun run = FT_RUN_START; ft_run_next(&run, is_held, n_frames);)
    g_array_append_val(runs, run);
  return runs;
}
