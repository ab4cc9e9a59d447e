#include "ft-draft.h"

typedef struct {
  FtClip *before, *after;
} Change;

/* Beyond the ends of `other`, its nearest. */
static int
match_frame(const FtClip *clip, int frame, const FtClip *other)
{
  if (frame < ft_clip_get_first_motion_frame(clip))
    return 0;

  double at = round(ft_clip_frame_from_source(other, ft_clip_frame_to_source(clip, frame)));

  return (int)CLAMP(at, ft_clip_get_first_motion_frame(other),
                    ft_clip_get_info(other)->n_frames - 1);
}

static void
read_changed_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Change *self = data;
  const FtClipInfo *info = ft_clip_get_info(base);
  double growth = info->made_for / ft_clip_get_info(self->before)->made_for;
  g_autofree double *before = ft_clip_new_row(base);
  g_autofree double *after = ft_clip_new_row(base);
  int match = match_frame(base, frame, self->before);

  ft_clip_read_row(base, frame, row);
  ft_clip_read_row(self->before, match, before);
  ft_clip_read_row(self->after, match, after);
  for (int j = 0, column = 0; j < info->skeleton->n_joints; j++) {
    const FtJoint *joint = &info->skeleton->joints[j];

    for (int i = 0; i < joint->n_channels; i++, column++)
      row[column] +=
          (after[column] - before[column]) * (joint->channels[i].kind == FT_POSITION ? growth : 1);
  }
}

static void
free_change(gpointer data)
{
  Change *self = data;

  ft_clip_unref(self->before);
  ft_clip_unref(self->after);
  g_free(self);
}

FtClip *
ft_draft_repeat_change(FtClip *clip, FtClip *before, FtClip *after)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  const FtClipInfo *old = ft_clip_get_info(before);

  if (before == after || old->n_frames == 0 || old->has_reference != info.has_reference ||
      old->skeleton->n_joints != info.skeleton->n_joints ||
      old->skeleton->n_columns != info.skeleton->n_columns)
    return ft_clip_ref(clip);

  Change change = {ft_clip_ref(before), ft_clip_ref(after)};

  info.is_cycle = ft_clip_get_info(after)->is_cycle;
  return ft_clip_new_view_full(clip, &info, read_changed_row, g_memdup2(&change, sizeof change),
                               free_change);
}

static void
read_reused_row(const FtClip *base, gconstpointer after, int frame, double *row)
{
  ft_clip_read_row(after, match_frame(base, frame, after), row);
}

FtClip *
ft_draft_reuse_poses(FtClip *clip, FtClip *after)
{
  const FtClipInfo *timing = ft_clip_get_info(clip);
  FtClipInfo info = *ft_clip_get_info(after);

  info.n_frames = timing->n_frames;
  info.has_reference = timing->has_reference;
  info.frame_time = timing->frame_time;
  info.source_start = timing->source_start;
  info.source_step = timing->source_step;
  info.speed = timing->speed;
  return ft_clip_new_view_full(clip, &info, read_reused_row, ft_clip_ref(after),
                               (GDestroyNotify)ft_clip_unref);
}

void
ft_draft_refuse(GError **error)
{
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK, "no draft");
}
