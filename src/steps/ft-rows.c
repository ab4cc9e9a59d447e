#include "ft-rows.h"

#include "ft-memory.h"

FtRows *
ft_rows_new(FtClip *clip, GCancellable *cancellable, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  gsize width = info->skeleton->n_columns;
  g_autoptr(FtRows) self = g_new(FtRows, 1);

  *self = (FtRows){ft_clip_ref(clip), info->skeleton, ft_clip_get_n_motion_frames(clip),
                   ft_allocate(width * info->n_frames, sizeof(double), error)};
  if (self->values == NULL)
    return NULL;
  for (int frame = 0; frame < info->n_frames; frame++) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    ft_clip_read_row(clip, frame, self->values + frame * width);
  }
  return g_steal_pointer(&self);
}

void
ft_rows_free(FtRows *self)
{
  ft_clip_unref(self->clip);
  g_free(self->values);
  g_free(self);
}

static gboolean
varies(const FtRows *self, int column)
{
  for (int k = 1; k < self->n; k++) {
    if (ft_rows_at(self, k)[column] != ft_rows_at(self, 0)[column])
      return TRUE;
  }
  return FALSE;
}

gboolean
ft_rows_turn_freely(const FtRows *self, int joint)
{
  const int *columns = self->skeleton->joints[joint].rotation_columns;

  return self->skeleton->joints[joint].order.n_axes == 3 &&
         (varies(self, columns[0]) || varies(self, columns[1]) || varies(self, columns[2]));
}

static void
read_curve(const FtRows *self, int column, gboolean is_angle, double *curve)
{
  for (int k = 0; k < self->n; k++) {
    curve[k] = ft_rows_at(self, k)[column];
    if (is_angle && k > 0)
      curve[k] += 360 * rint((curve[k - 1] - curve[k]) / 360);
  }
}

void
ft_rows_change_curves(FtRows *self, void (*change)(double *curve, int column, gpointer data),
                      gpointer data)
{
  g_autofree double *curve = g_new(double, self->n);
  int column = 0;

  for (int j = 0; j < self->skeleton->n_joints; j++) {
    const FtJoint *joint = &self->skeleton->joints[j];

    for (int i = 0; i < joint->n_channels; i++, column++) {
      gboolean is_angle = joint->channels[i].kind == FT_ROTATION;

      if ((is_angle && joint->order.n_axes == 3) || !varies(self, column))
        continue;
      read_curve(self, column, is_angle, curve);
      change(curve, column, data);
      for (int k = 0; k < self->n; k++)
        ft_rows_at(self, k)[column] = curve[k];
    }
  }
}

FtClip *
ft_rows_finish(FtRows *self, const FtClipInfo *info, const FtEdit *edit, GError **error)
{
  g_autofree double *original = ft_clip_new_row(self->clip);

  for (int k = 0; k < self->n; k++) {
    double *row = ft_rows_at(self, k);

    if (g_cancellable_set_error_if_cancelled(edit->cancellable, error))
      return NULL;
    ft_clip_read_row(self->clip, ft_clip_get_first_motion_frame(self->clip) + k, original);
    ft_row_round_changes(self->skeleton, row, original);
    for (int j = 0; j < self->skeleton->n_joints; j++) {
      const FtJoint *joint = &self->skeleton->joints[j];

      for (int i = 0; i < joint->order.n_axes; i++)
        edit->notes->turned[j] |=
            row[joint->rotation_columns[i]] != original[joint->rotation_columns[i]];
    }
  }
  return ft_clip_new_stored(info, g_steal_pointer(&self->values));
}
