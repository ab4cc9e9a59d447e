#include "ft-contacts.h"

#include <string.h>

struct FtContacts {
  int n_frames;
  guint8 planted[]; /* The left foot's frames from 0, then the right's. */
};

static FtContacts *
allocate(int n_frames)
{
  FtContacts *self = g_malloc0(sizeof(FtContacts) + 2 * (gsize)n_frames);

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

void
ft_contacts_free(FtContacts *self)
{
  g_free(self);
}

static FtContacts *
copy(const FtContacts *self)
{
  return g_memdup2(self, sizeof *self + 2 * (gsize)self->n_frames);
}

static void
set_frames(FtContacts *self, FtSide side, FtRun frames, gboolean is_planted)
{
  for (int frame = MAX(frames.first, 0); frame <= MIN(frames.last, self->n_frames - 1); frame++)
    self->planted[locate(self, side, frame)] = is_planted != FALSE;
}

FtContacts *
ft_contacts_heed_marks(const FtContacts *self, const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  FtContacts *heeded = self != NULL ? copy(self) : allocate(info->n_frames);
  int start = ft_clip_get_first_motion_frame(clip);
  int length = info->period > 0 ? info->period : info->n_frames;
  gsize size = 0;
  const FtContactMark *marks =
      info->contact_marks != NULL ? g_bytes_get_data(info->contact_marks, &size) : NULL;

  for (gsize i = 0; i < size / sizeof *marks; i++) {
    double a = ft_clip_frame_from_source(clip, marks[i].frames.first - 0.501);
    double b = ft_clip_frame_from_source(clip, marks[i].frames.last + 0.499);
    int first = (int)CLAMP(ceil(fmin(a, b)), start, start + length);
    int last = (int)CLAMP(floor(fmax(a, b)), start - 1, start + length - 1);

    for (int lap = 0; lap < info->n_frames; lap += length)
      set_frames(heeded, marks[i].side, (FtRun){first + lap, last + lap}, marks[i].is_planted);
  }
  return heeded;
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
