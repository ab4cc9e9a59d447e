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

  *self = (FtCurves){ft_clip_ref(clip), &joints[joint], n,
                     g_new0(float, (gsize)n *joints[joint].n_channels + 1)};
  for (int j = 0; j < joint; j++)
    values += joints[j].n_channels;
  for (int k = 0; k < n && !g_cancellable_is_cancelled(cancellable); k++) {
    ft_clip_read_row(clip, ft_clip_get_first_motion_frame(clip) + k, row);
    for (int i = 0; i < self->joint->n_channels; i++) {
      FtRange so_far = k > 0 ? self->ranges[i] : (FtRange){INFINITY, -INFINITY};

      self->values[(gsize)i * n + k] = (float)values[i];
      self->ranges[i] = (FtRange){fmin(so_far.low, values[i]), fmax(so_far.high, values[i])};
    }
  }
  if (g_cancellable_is_cancelled(cancellable))
    g_clear_pointer(&self, ft_curves_free);
  return self;
}

void
ft_curves_free(FtCurves *self)
{
  ft_clip_unref(self->clip);
  g_free(self->values);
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
