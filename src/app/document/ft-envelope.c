#include "ft-envelope.h"

typedef struct {
  float low, high;
} Node;

/* A binary tree in an array: node i covers 2i and 2i + 1, and the values are the last n. */
struct FtEnvelope {
  gsize n;
  Node nodes[];
};

static Node
merge(Node a, Node b)
{
  return (Node){MIN(a.low, b.low), MAX(a.high, b.high)};
}

FtEnvelope *
ft_envelope_new(const double *values, int n)
{
  FtEnvelope *self = g_malloc0(sizeof *self + 2 * (gsize)n * sizeof(Node));

  self->n = n;
  for (gsize i = 0; i < self->n; i++)
    self->nodes[self->n + i] = (Node){(float)values[i], (float)values[i]};
  for (gsize i = self->n; i-- > 1;)
    self->nodes[i] = merge(self->nodes[2 * i], self->nodes[2 * i + 1]);
  return self;
}

void
ft_envelope_free(FtEnvelope *self)
{
  g_free(self);
}

static Node
sample(const FtEnvelope *self, double at)
{
  const Node *before = &self->nodes[self->n + (gsize)at];
  float value = at > floor(at)
                    ? before->low + (float)(at - floor(at)) * (before[1].low - before->low)
                    : before->low;

  return (Node){value, value};
}

FtRange
ft_envelope_get(const FtEnvelope *self, double from, double to)
{
  if (self->n == 0)
    return (FtRange){0, 0};
  from = CLAMP(from, 0, (double)self->n - 1);
  to = CLAMP(to, from, (double)self->n - 1);

  Node all = merge(sample(self, from), sample(self, to));

  for (gsize a = self->n + (gsize)ceil(from), b = self->n + (gsize)to + 1; a < b; a /= 2, b /= 2) {
    if (a % 2 == 1)
      all = merge(all, self->nodes[a++]);
    if (b % 2 == 1)
      all = merge(all, self->nodes[--b]);
  }
  return (FtRange){all.low, all.high};
}

FtClearance *
ft_clearance_new(const FtAnalysis *analysis)
{
  FtClearance self = {ft_stage_ref(analysis->stage),
                      ft_envelope_new(analysis->clearance, analysis->n_frames)};

  return g_atomic_rc_box_dup(sizeof self, &self);
}

FtClearance *
ft_clearance_ref(FtClearance *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear_clearance(gpointer data)
{
  FtClearance *self = data;

  ft_stage_unref(self->stage);
  ft_envelope_free(self->envelope);
}

void
ft_clearance_unref(FtClearance *self)
{
  g_atomic_rc_box_release_full(self, clear_clearance);
}
