#include "ft-passage.h"

#include <string.h>

/* A step that is shared between a joint's channels moves one of them by this much of it. */
#define CHANNEL_SHARE 0.5

struct FtScreen {
  const FtClip *clip;
  const FtBeats *beats;
  const GArray *movers;
  const FtSkeleton *skeleton;
  double *limits; /* By column. */
};

static const FtMover *
get_mover(const FtScreen *self, int mover)
{
  return &g_array_index(self->movers, FtMover, mover);
}

static int
get_column(const FtJoint *joint, FtChannelKind kind, int i)
{
  if (kind == FT_POSITION)
    return joint->position_columns[i];
  return i < joint->order.n_axes ? joint->rotation_columns[i] : FT_NO_COLUMN;
}

FtScreen *
ft_screen_new(const FtClip *clip, const FtBeats *beats, const GArray *movers,
              const double *least_steps)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  FtScreen *self = g_new(FtScreen, 1);

  *self = (FtScreen){clip, beats, movers, skeleton, ft_clip_new_row(clip)};
  for (int column = 0; column < skeleton->n_columns; column++)
    self->limits[column] = INFINITY;
  for (guint m = 0; m < movers->len; m++) {
    const FtMover *mover = get_mover(self, m);

    for (int j = mover->joint; j >= mover->top; j = skeleton->joints[j].parent) {
      for (int i = 0; i < 3; i++) {
        int column = get_column(&skeleton->joints[j], mover->kind, i);

        if (column != FT_NO_COLUMN)
          self->limits[column] =
              fmin(self->limits[column], CHANNEL_SHARE * least_steps[m] / mover->per_unit);
      }
    }
  }
  return self;
}

void
ft_screen_free(FtScreen *self)
{
  g_free(self->limits);
  g_free(self);
}

static gboolean
is_calm(const FtScreen *self, const double *before, const double *row)
{
  for (int column = 0; column < self->skeleton->n_columns; column++) {
    if (fabs(row[column] - before[column]) > self->limits[column])
      return FALSE;
  }
  return TRUE;
}

static gboolean
is_stirred(const FtScreen *self, const FtMover *mover, const double *before, const double *row)
{
  for (int j = mover->joint; j >= mover->top; j = self->skeleton->joints[j].parent) {
    for (int i = 0; i < 3; i++) {
      int column = get_column(&self->skeleton->joints[j], mover->kind, i);

      if (column != FT_NO_COLUMN && fabs(row[column] - before[column]) > self->limits[column])
        return TRUE;
    }
  }
  return FALSE;
}

static void
flag_suspects(FtPassage *self, int beat, const double *before, const double *row)
{
  for (guint m = 0; m < self->screen->movers->len; m++) {
    if (!is_stirred(self->screen, get_mover(self->screen, m), before, row))
      continue;
    if (self->flags[m] == NULL)
      self->flags[m] = g_new0(guint8, self->end - self->first);
    self->flags[m][beat - self->first] = TRUE;
  }
}

static void
read_beat(const FtScreen *self, int beat, double *row)
{
  ft_clip_read_pose_row(self->clip, ft_beats_get_frame(self->beats, beat), row);
}

FtPassage *
ft_passage_new(const FtScreen *screen, int first, int end, int margin)
{
  g_autofree double *one = ft_clip_new_row(screen->clip);
  g_autofree double *other = ft_clip_new_row(screen->clip);
  double *rows[] = {one, other};
  FtPassage *self = g_new(FtPassage, 1);
  int n = end - first + 2 * margin + 1;

  *self = (FtPassage){.first = first,
                      .end = end,
                      .screen = screen,
                      .low = first - margin,
                      .n = n,
                      .flags = g_new0(guint8 *, screen->movers->len),
                      .rows = g_new0(double *, n),
                      .states = g_new(FtMoverState, n),
                      .is_posed = g_new(guint8, n)};
  read_beat(screen, first, rows[first % 2]);
  for (int beat = first; beat < end; beat++) {
    double *before = rows[beat % 2], *row = rows[(beat + 1) % 2];

    read_beat(screen, beat + 1, row);
    if (!is_calm(screen, before, row))
      flag_suspects(self, beat, before, row);
  }
  return self;
}

void
ft_passage_free(FtPassage *self)
{
  for (guint m = 0; m < self->screen->movers->len; m++)
    g_free(self->flags[m]);
  for (int i = 0; i < self->n; i++)
    g_free(self->rows[i]);
  g_free(self->flags);
  g_free(self->rows);
  g_free(self->states);
  g_free(self->is_posed);
  g_free(self);
}

gboolean
ft_passage_follow(FtPassage *self, int mover)
{
  if (self->flags[mover] == NULL)
    return FALSE;
  self->mover = get_mover(self->screen, mover);
  self->suspects = self->flags[mover];
  memset(self->is_posed, FALSE, self->n);
  return TRUE;
}

static const FtMoverState *
get_state(FtPassage *self, int beat)
{
  int i = beat - self->low;

  if (self->rows[i] == NULL) {
    self->rows[i] = ft_clip_new_row(self->screen->clip);
    read_beat(self->screen, beat, self->rows[i]);
  }
  if (!self->is_posed[i])
    self->states[i] = ft_mover_read(self->mover, self->screen->skeleton, self->rows[i]);
  self->is_posed[i] = TRUE;
  return &self->states[i];
}

FtVec3
ft_passage_get_step(FtPassage *self, int from, int to)
{
  return ft_mover_get_step(self->mover, get_state(self, from), get_state(self, to));
}
