#include "ft-recall.h"

#include "ft-flight.h"

double *
ft_flights_recall(const FtTrace *trace, guint8 *in_flight, GCancellable *cancellable)
{
  const FtStage *stage = trace->stage;
  FtClip *full = ft_clip_get_info(stage->clip)->unthinned;

  if (full == NULL)
    return NULL;

  g_autoptr(FtStage) before =
      ft_stage_new(full, &(FtAvatar){stage->avatar.body, ft_clip_get_info(full)->made_for,
                                     .heels = stage->avatar.heels});
  g_autoptr(FtTrace) traced = ft_trace_new(before, cancellable);

  if (traced == NULL || traced->n_frames == 0)
    return NULL;

  g_autofree guint8 *flags = ft_flights_find(traced, NULL);
  g_autofree double *rises = g_new0(double, traced->n_frames);
  double *found = g_new0(double, trace->n_frames + 1);
  double growth = trace->leg_length / traced->leg_length;

  for (FtRun run = FT_RUN_START; ft_run_next(&run, flags, traced->n_frames);) {
    for (int k = run.first; k <= run.last; k++)
      rises[k] =
          fmax(traced->lowest[k] - ft_curve_get_chord(traced->lowest, traced->n_frames, run, k), 0);
  }
  for (int k = 0; k < trace->n_frames; k++) {
    double at = ft_clip_frame_from_source(
                    full, ft_clip_frame_to_source(stage->clip, stage->first_frame + k)) -
                before->first_frame;

    found[k] = growth * ft_curve_sample(rises, traced->n_frames, at);
    in_flight[k] = flags[(int)CLAMP(round(at), 0, traced->n_frames - 1)];
  }
  return found;
}
