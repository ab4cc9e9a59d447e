#include "ft-passage.h"

#include <string.h>

/* A step that is shared between a joint's channels moves one of them by this much of it. */
#define CHANNEL_SHARE 0.5

struct FtScreen {
  const FtClip *clip;
  const FtBeats *beats;
  const GArray *movers;
  const FtSkeleton *skeleton;
  FtSuspicion *least; /* By column. */
};

typedef struct {
  double *before, *now, *after;
} Rows;

static const FtMover *
get_mover(const FtScreen *self, guint mover)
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
              const FtSuspicion *least)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  FtScreen *self = g_new(FtScreen, 1);

  *self = (FtScreen){clip, beats, movers, skeleton, g_new(FtSuspicion, skeleton->n_columns)};
  for (int column = 0; column < skeleton->n_columns; column++)
    self->least[column] = (FtSuspicion){INFINITY, INFINITY};
  for (guint m = 0; m < movers->len; m++) {
    const FtMover *mover = get_mover(self, m);
    double scale = CHANNEL_SHARE / mover->per_unit;

    for (int j = mover->joint; j >= mover->top; j = skeleton->joints[j].parent) {
      for (int i = 0; i < 3; i++) {
        int column = get_column(&skeleton->joints[j], mover->kind, i);

        if (column != FT_NO_COLUMN)
          self->least[column] = (FtSuspicion){scale * least[m].step, scale * least[m].change};
      }
    }
  }
  return self;
}

void
ft_screen_free(FtScreen *self)
{
  g_free(self->least);
  g_free(self);
}

static inline gboolean
is_sudden(const FtScreen *self, Rows rows, int column)
{
  double in = rows.now[column] - rows.before[column], out = rows.after[column] - rows.now[column];
  const FtSuspicion *least = &self->least[column];

  return fabs(out - in) > least->change && (fabs(in) > least->step || fabs(out) > least->step);
}

static gboolean
is_calm(const FtScreen *self, Rows rows)
{
  for (int column = 0, n = self->skeleton->n_columns; column < n; column++) {
    if (G_UNLIKELY(is_sudden(self, rows, column)))
      return FALSE;
  }
  return TRUE;
}

static gboolean
is_stirred(const FtScreen *self, const FtMover *mover, Rows rows)
{
  for (int j = mover->joint; j >= mover->top; j = self->skeleton->joints[j].parent) {
    for (int i = 0; i < 3; i++) {
      int column = get_column(&self->skeleton->joints[j], mover->kind, i);

      if (column != FT_NO_COLUMN && is_sudden(self, rows, column))
        return TRUE;
    }
  }
  return FALSE;
}

/* The steps to and from a beat. */
static void
flag_suspects(FtPassage *self, int beat, Rows rows)
{
  for (guint m = 0; m < self->screen->movers->len; m++) {
    if (!is_stirred(self->screen, get_mover(self->screen, m), rows))
      continue;
    if (self->flags[m] == NULL)
      self->flags[m] = g_new0(guint8, self->end - self->first);
    for (int from = MAX(beat - 1, self->first); from <= MIN(beat, self->end - 1); from++)
      self->flags[m][from - self->first] = TRUE;
  }
}

static void
read_beat(const FtScreen *self, int beat, double *row)
{
  ft_clip_read_pose_row(self->clip, ft_beats_get_frame(self->beats, beat), row);
}

static void
screen_steps(FtPassage *self)
{
  const FtScreen *screen = self->screen;
  gsize width = screen->skeleton->n_columns;
  g_autofree double *room = g_new(double, 3 * width);
  Rows rows = {room, room + width, room + 2 * width};
  int first = MAX(self->first, 1), last = MIN(self->end, screen->beats->n - 2);

  read_beat(screen, first - 1, rows.now);
  read_beat(screen, first, rows.after);
  for (int beat = first; beat <= last; beat++) {
    rows = (Rows){rows.now, rows.after, rows.before};
    read_beat(screen, beat + 1, rows.after);
    if (!is_calm(screen, rows))
      flag_suspects(self, beat, rows);
  }
}

FtPassage *
ft_passage_new(const FtScreen *screen, int first, int end, int margin)
{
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
  screen_steps(self);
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
