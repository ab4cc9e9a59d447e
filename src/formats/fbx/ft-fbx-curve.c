#include "ft-fbx-curve.h"

#include "ft-player.h"

#include <string.h>

#define TIME_SLACK 1e-6

/* A key's flags. */
enum {
  CONSTANT = 0x2,
  CUBIC = 0x8,
  AUTOMATIC = 0x100,
  TAKES_NEXT = 0x100, /* On a constant key. */
  TCB = 0x200,
  BROKEN = 0x800,
  CLAMPED = 0x1000,
  TIME_INDEPENDENT = 0x2000,
  PROGRESSIVE = 0x4000,
  WEIGHTED_OUT = 0x1000000,
  WEIGHTED_IN = 0x2000000,
};

/* From a key to the next. A weight is how far a handle reaches, as a share of the time between. */
struct FtFbxBend {
  guint32 flags;
  float out_slope, in_slope; /* For a TCB key, at first its tension and continuity. */
  float out_weight, in_weight;
  float bias;
};

/* The text form holds a float's bits as an integer. */
static guint32
get_bits(double number, gboolean is_text)
{
  float real = (float)number;
  guint32 bits = 0;

  if (is_text && number == floor(number) && fabs(number) <= G_MAXUINT32)
    return (guint32)(gint64)number;
  memcpy(&bits, &real, sizeof bits);
  return bits;
}

static float
get_float(double number, gboolean is_text)
{
  guint32 bits = get_bits(number, is_text);
  float real = 0;

  memcpy(&real, &bits, sizeof real);
  return isfinite(real) ? real : 0;
}

static FtFbxBend
read_bend(double flags, const double *data, gboolean is_text)
{
  FtFbxBend bend = {get_bits(flags, TRUE),
                    get_float(data[0], is_text),
                    get_float(data[1], is_text),
                    1 / 3.0F,
                    1 / 3.0F,
                    get_float(data[2], is_text)};
  guint32 weights = get_bits(data[2], is_text);

  if (bend.flags & WEIGHTED_OUT)
    bend.out_weight = MIN((float)(weights & 0xffff) / 9999, 1);
  if (bend.flags & WEIGHTED_IN)
    bend.in_weight = MIN((float)(weights >> 16) / 9999, 1);
  return bend;
}

/* Of the straight line from key `from` to key `to`. */
static double
get_chord(const FtFbxCurve *self, int from, int to)
{
  double span = self->times[to] - self->times[from];

  return span > 0 ? (self->values[to] - self->values[from]) / span : 0;
}

/* The file often holds 0 for such a slope. */
static double
find_automatic_slope(const FtFbxCurve *self, int key)
{
  guint32 flags = self->bends[key].flags;
  int before = MAX(key - 1, 0), after = MIN(key + 1, self->n_keys - 1);
  double in = get_chord(self, before, key), out = get_chord(self, key, after);
  double slope = get_chord(self, before, after);

  if (before == key || after == key)
    return flags & PROGRESSIVE ? 0 : slope;
  if ((flags & CLAMPED) && (in == 0 || out == 0))
    return 0;
  if (!(flags & TIME_INDEPENDENT) && self->times[after] > self->times[before]) {
    double share =
        (self->times[key] - self->times[before]) / (self->times[after] - self->times[before]);

    slope = (slope + in + share * (out - in)) / 2;
  }
  if (!(flags & PROGRESSIVE))
    return slope;

  /* Neither handle may pass the neighbouring key's value. */
  double sign = copysign(1, slope);
  double most = fmin(sign * in / fmax(self->bends[before].in_weight, 1e-4),
                     sign * out / fmax(self->bends[key].out_weight, 1e-4));

  return sign * fmin(fabs(slope), fmax(most, 0));
}

/* Kochanek and Bartels's. `side` is 1 for the slope out of the key, and −1 for that into it. */
static double
find_tcb_slope(const FtFbxCurve *self, int key, const FtFbxBend *given, int side)
{
  int before = MAX(key - 1, 0), after = MIN(key + 1, self->n_keys - 1);
  double in = before < key ? get_chord(self, before, key) : 0;
  double out = after > key ? get_chord(self, key, after) : 0;
  double continuity = (double)side * given->in_slope;

  if (before == key || after == key)
    return (1 - given->out_slope) * (in + out);
  return (1 - given->out_slope) / 2 *
         ((1 + given->bias) * (1 + continuity) * in + (1 - given->bias) * (1 - continuity) * out);
}

static void
work_out_slopes(FtFbxCurve *self)
{
  for (int key = 0; key < self->n_keys; key++) {
    FtFbxBend given = self->bends[key];

    if (!(given.flags & CUBIC) || !(given.flags & (TCB | AUTOMATIC)) || (given.flags & BROKEN))
      continue;
    self->bends[key].out_slope = (float)(given.flags & TCB ? find_tcb_slope(self, key, &given, 1)
                                                           : find_automatic_slope(self, key));
    if (given.flags & TCB)
      self->bends[key].in_slope = 0;
    if (key > 0)
      self->bends[key - 1].in_slope = given.flags & TCB
                                          ? (float)find_tcb_slope(self, key, &given, -1)
                                          : self->bends[key].out_slope;
  }
}

/* Runs of keys share their attributes. */
static void
read_bends(FtFbxCurve *self, const FtFbxTree *tree, FtReading *reading, const FtFbxRecord *record)
{
  g_auto(FtFbxNumbers) flags =
      ft_fbx_read_numbers(tree, reading, ft_fbx_find(record, "KeyAttrFlags"));
  gboolean is_straight = TRUE;

  for (gsize i = 0; i < flags.n; i++)
    is_straight &= !(get_bits(flags.at[i], TRUE) & (CONSTANT | CUBIC));
  if (is_straight || self->n_keys < 2)
    return;

  g_auto(FtFbxNumbers) data =
      ft_fbx_read_numbers(tree, reading, ft_fbx_find(record, "KeyAttrDataFloat"));
  g_auto(FtFbxNumbers) runs =
      ft_fbx_read_numbers(tree, reading, ft_fbx_find(record, "KeyAttrRefCount"));
  int key = 0;

  if (data.n < 4 * flags.n || runs.n < flags.n) {
    ft_reading_fail_at(reading, "KeyAttrFlags");
    return;
  }
  self->bends = g_new0(FtFbxBend, self->n_keys);
  for (gsize i = 0; i < flags.n; i++) {
    FtFbxBend bend = read_bend(flags.at[i], &data.at[4 * i], tree->is_text);

    for (int n = 0; n < runs.at[i] && key < self->n_keys; n++)
      self->bends[key++] = bend;
  }
  work_out_slopes(self);
}

gboolean
ft_fbx_curve_read(FtFbxCurve *self, const FtFbxScene *scene, FtReading *reading,
                  const FtFbxObject *object, double start, const FtFbxCurve *neighbour)
{
  const FtFbxTree *tree = scene->tree;
  g_auto(FtFbxNumbers) times =
      ft_fbx_read_numbers(tree, reading, ft_fbx_find(object->record, "KeyTime"));
  g_auto(FtFbxNumbers) values =
      ft_fbx_read_numbers(tree, reading, ft_fbx_find(object->record, "KeyValueFloat"));

  if (times.n == 0 || times.n != values.n || times.n > G_MAXINT)
    return times.n == values.n ? reading->error == NULL : ft_reading_fail_at(reading, "KeyTime");
  self->values = g_new(float, times.n);
  for (gsize i = 0; i < times.n; i++) {
    times.at[i] = times.at[i] / scene->ticks_per_second - start;
    self->values[i] = (float)values.at[i];
    if (!isfinite(times.at[i]) || (i > 0 && times.at[i] < times.at[i - 1]))
      return ft_reading_fail_at(reading, "KeyTime");
  }
  self->n_keys = (int)times.n;
  self->times = neighbour != NULL && neighbour->n_keys == self->n_keys &&
                        memcmp(neighbour->times, times.at, times.n * sizeof(double)) == 0
                    ? g_rc_box_acquire(neighbour->times)
                    : g_rc_box_dup(times.n * sizeof(double), times.at);
  read_bends(self, tree, reading, object->record);
  return reading->error == NULL;
}

void
ft_fbx_curve_clear(FtFbxCurve *self)
{
  g_clear_pointer(&self->times, g_rc_box_release);
  g_clear_pointer(&self->values, g_free);
  g_clear_pointer(&self->bends, g_free);
  self->n_keys = 0;
}

static double
bezier(double a, double b, double c, double d, double t)
{
  double u = 1 - t;

  return u * u * (u * a + 3 * t * b) + t * t * (3 * u * c + t * d);
}

/* Where along a Bézier curve a share of its time has passed. */
static double
unwarp(const FtFbxBend *bend, double share)
{
  double low = 0, high = 1;

  if (!(bend->flags & (WEIGHTED_OUT | WEIGHTED_IN)))
    return share;
  for (int i = 0; i < 30; i++) {
    double middle = (low + high) / 2;

    *(bezier(0, bend->out_weight, 1 - bend->in_weight, 1, middle) < share ? &low : &high) = middle;
  }
  return low;
}

double
ft_fbx_curve_sample(const FtFbxCurve *self, double seconds)
{
  int key = ft_find_key(self->times, self->n_keys, seconds + TIME_SLACK);
  double passed = seconds - self->times[key], from = self->values[key];

  if (key == self->n_keys - 1 || passed < TIME_SLACK)
    return from;

  const FtFbxBend *bend = self->bends != NULL ? &self->bends[key] : &(FtFbxBend){0};
  double span = self->times[key + 1] - self->times[key], to = self->values[key + 1];

  if (bend->flags & CONSTANT)
    return bend->flags & TAKES_NEXT ? to : from;
  if (!(bend->flags & CUBIC))
    return from + (to - from) * passed / span;
  return bezier(from, from + span * bend->out_weight * bend->out_slope,
                to - span * bend->in_weight * bend->in_slope, to, unwarp(bend, passed / span));
}
