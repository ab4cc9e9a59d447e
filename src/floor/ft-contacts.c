#include "ft-contacts.h"

#include <string.h>

struct FtContacts {
  int n_frames;
  guint8 planted[]; /* The left foot's frames from 0, then the right's. */
};

static FtContacts *
allocate(int n_frames)
{
  FtContacts *self = g_atomic_rc_box_alloc0(sizeof(FtContacts) + 2 * (gsize)n_frames);

  self->n_frames = n_frames;
  return self;
}

static gsize
locate(const FtContacts *self, FtSide side, int frame)
{
  return (gsize)side * self->n_frames + frame;
}

FtContacts *
ft_contacts_new(int first_frame, int n, const guint8 *left, const guint8 *right)
{
  FtContacts *self = allocate(first_frame + n);

  for (int k = 0; k < n; k++) {
    self->planted[locate(self, FT_LEFT, first_frame + k)] = left[k];
    self->planted[locate(self, FT_RIGHT, first_frame + k)] = right[k];
  }
  return self;
}

FtContacts *
ft_contacts_ref(FtContacts *self)
{
  return g_atomic_rc_box_acquire(self);
}

void
ft_contacts_unref(FtContacts *self)
{
  g_atomic_rc_box_release(self);
}

FtContacts *
ft_contacts_correct(const FtContacts *self, FtSide side, FtRun frames, gboolean is_planted)
{
  FtContacts *corrected = allocate(self->n_frames);

  memcpy(corrected->planted, self->planted, 2 * (gsize)self->n_frames);
  for (int frame = MAX(frames.first, 0); frame <= MIN(frames.last, self->n_frames - 1); frame++)
    corrected->planted[locate(self, side, frame)] = is_planted != FALSE;
  return corrected;
}

FtContacts *
ft_contacts_repeat(const FtContacts *self, int period, int n_cycles)
{
  g_return_val_if_fail(period > 0 && period < self->n_frames, NULL);

  FtContacts *repeated = allocate(self->n_frames + (n_cycles - 1) * period);

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    guint8 *flags = repeated->planted + locate(repeated, side, 0);

    for (int frame = 0; frame < repeated->n_frames; frame++)
      flags[frame] =
          frame < self->n_frames ? self->planted[locate(self, side, frame)] : flags[frame - period];
  }
  return repeated;
}

gboolean
ft_contacts_is_planted(const FtContacts *self, FtSide side, int frame)
{
  return frame >= 0 && frame < self->n_frames && self->planted[locate(self, side, frame)];
}

gboolean
ft_contacts_next(const FtContacts *self, FtSide side, FtRun *frames)
{
  return ft_run_next(frames, self->planted + locate(self, side, 0), self->n_frames);
}
