#include "ft-curves.h"

#include <glib/gi18n.h>

FtCurves *
ft_curves_new(FtClip *clip, int joint, GCancellable *cancellable)
{
  const FtJoint *joints = ft_clip_get_info(clip)->skeleton->joints;
  g_autofree double *row = ft_clip_new_row(clip);
  FtCurves *self = g_new0(FtCurves, 1);
  int n = ft_clip_get_n_motion_frames(clip);
  const double *values = row;

  g_autofree double *all = g_new0(double, (gsize)n *joints[joint].n_channels + 1);

  *self = (FtCurves){ft_clip_ref(clip), &joints[joint]};
  for (int j = 0; j < joint; j++)
    values += joints[j].n_channels;
  for (int k = 0; k < n && !g_cancellable_is_cancelled(cancellable); k++) {
    ft_clip_read_row(clip, ft_clip_get_first_motion_frame(clip) + k, row);
    for (int i = 0; i < self->joint->n_channels; i++)
      all[(gsize)i * n + k] = values[i];
  }
  for (int i = 0; i < self->joint->n_channels; i++) {
    self->envelopes[i] = ft_envelope_new(all + (gsize)i * n, n);
    self->ranges[i] = ft_envelope_get(self->envelopes[i], 0, n);
  }
  if (g_cancellable_is_cancelled(cancellable))
    g_clear_pointer(&self, ft_curves_free);
  return self;
}

void
ft_curves_free(FtCurves *self)
{
  ft_clip_unref(self->clip);
  for (int i = 0; i < FT_MAX_JOINT_CHANNELS; i++)
    g_clear_pointer(&self->envelopes[i], ft_envelope_free);
  g_free(self);
}

gboolean
ft_curves_shows(const FtCurves *self, int i)
{
  return self->joint->channels[i].kind == FT_ROTATION || self->ranges[i].high > self->ranges[i].low;
}

char *
ft_curves_describe_channel(const FtCurves *self, int i)
{
  FtChannel channel = self->joint->channels[i];
  char axis = "XYZ"[channel.axis];

  if (channel.kind == FT_ROTATION)
    return g_strdup_printf(_("%c %.0f° to %.0f°"), axis, round(self->ranges[i].low) + 0.0,
                           round(self->ranges[i].high) + 0.0);
  return g_strdup_printf(channel.kind == FT_POSITION ? _("%c position") : _("%c scale"), axis);
}

char *
ft_curves_describe(const FtCurves *self)
{
  GString *text = g_string_new(self->joint->label);

  for (int i = 0; i < self->joint->n_channels; i++) {
    g_autofree char *channel = ft_curves_describe_channel(self, i);

    if (ft_curves_shows(self, i))
      g_string_append_printf(text, ", %s", channel);
  }
  return g_string_free(text, FALSE);
}
