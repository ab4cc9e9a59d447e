/* A glitch is what lies between a leap and the leap that undoes it, or between a leap and a nearby
 * end of the clip. A leap by itself may be a snap that an animator keyed, so it must be larger. */
#include "ft-glitch.h"

#include "ft-lead-in.h"
#include "ft-leap.h"

/* The strength of a leap that needs no other evidence, and of two together. */
#define STRONG 2.2
#define TUMBLE 2.8
/* In seconds: how long a glitch can last, and one whose leaps are the least there are. */
#define LONGEST 0.5
#define LONGEST_WEAK 0.21
/* Leaps undo each other if they leave less than this of the largest. */
#define UNDONE 0.5
/* A leap that stays takes the frames that a body would need for it: radians or legs a second. */
static const double easy_paces[] = {[FT_POSITION] = 3, [FT_ROTATION] = 10};
/* Fewer are a set of poses, with no motion to judge them by. */
#define LEAST_BEATS 5

typedef struct {
  FtBeats beats;
  const FtMover *mover;
  const FtLeap *leaps; /* The mover's. */
  int n_leaps;
  GArray *glitches;
} Track;

static double
get_seconds(const Track *self, int from, int to)
{
  return (to - from) * self->beats.seconds;
}

/* Whether the wrong beats from `first` to `last` are few enough for a leap of this strength. */
static gboolean
is_brief(const Track *self, int first, int last, double strength)
{
  return first == last ||
         get_seconds(self, first, last + 1) <= fmin(LONGEST_WEAK * strength * strength, LONGEST);
}

/* The frames between two beats, either of which may lie beyond the clip. */
static FtGlitch *
add_glitch(Track *self, int before, int after)
{
  const FtBeats *beats = &self->beats;
  FtGlitch glitch = {*self->mover,
                     {before < 0 ? beats->first : ft_beats_get_frame(beats, before) + 1,
                      after >= beats->n ? beats->last : ft_beats_get_frame(beats, after) - 1}};

  g_array_append_val(self->glitches, glitch);
  return &g_array_index(self->glitches, FtGlitch, self->glitches->len - 1);
}

static gboolean
are_alike(const FtLeap *one, const FtLeap *other)
{
  double a = ft_vec3_length(one->jump), b = ft_vec3_length(other->jump);

  return fmin(one->strength, other->strength) >= STRONG && fabs(a - b) < UNDONE * fmax(a, b);
}

/* One leap too weak to count may be keyed, but not with a second close behind it. */
static gboolean
are_tumble(const Track *self, const FtLeap *one, const FtLeap *other)
{
  return fmax(one->strength, other->strength) < STRONG &&
         one->strength + other->strength >= TUMBLE && is_brief(self, one->to, other->from, 1);
}

/* The leap that brings the mover back from the one at `start`, or -1. */
static int
find_return(const Track *self, int start)
{
  const FtLeap *out = &self->leaps[start];
  FtVec3 net = out->jump;
  double largest = ft_vec3_length(net);

  for (int i = start + 1; i < self->n_leaps; i++) {
    const FtLeap *back = &self->leaps[i];

    if (!is_brief(self, out->to, back->from, out->strength))
      break;
    net = ft_mover_add_steps(self->mover, net, back->jump);
    largest = fmax(largest, ft_vec3_length(back->jump));
    /* A flipped limb goes on turning, and with it the axis of the flip. */
    if (ft_vec3_length(net) < UNDONE * largest ||
        (self->mover->kind == FT_ROTATION && (are_alike(out, back) || are_tumble(self, out, back))))
      return i;
  }
  return -1;
}

static void
add_teleport(Track *self, const FtLeap *leap)
{
  FtGlitch *glitch = add_glitch(self, leap->from, leap->to);

  glitch->frames.last++;
  glitch->teleport = ft_vec3_length(leap->jump) / self->mover->per_unit;
}

static double
get_time_needed(const Track *self, const FtLeap *leap)
{
  return ft_vec3_length(leap->jump) / easy_paces[self->mover->kind];
}

static void
add_snap(Track *self, const FtLeap *leap)
{
  double seconds = fmin(get_time_needed(self, leap), LONGEST);
  double missing = seconds / self->beats.seconds - (leap->to - leap->from);
  int reach = (int)CLAMP(ceil(missing / 2), 1, self->beats.n);

  add_glitch(self, CLAMP(leap->from - reach, 0, leap->before),
             CLAMP(leap->to + reach, leap->after, self->beats.n - 1));
}

static void
add_lone_leap(Track *self, const FtLeap *leap)
{
  int last = self->beats.n - 1;
  gboolean is_early = leap->from <= last - leap->to;
  /* An end of the clip is poorer evidence than a leap back. */
  double strength = fmin(leap->strength / STRONG, 1);

  if (is_early && is_brief(self, 0, leap->from, strength))
    add_glitch(self, -1, leap->after);
  else if (!is_early && is_brief(self, leap->to, last, strength))
    add_glitch(self, leap->before, last + 1);
  else if (leap->strength >= STRONG && self->mover->travels &&
           get_time_needed(self, leap) > LONGEST)
    add_teleport(self, leap);
  else if (leap->strength >= STRONG)
    add_snap(self, leap);
}

static void
read_track(Track *self)
{
  for (int i = 0; i < self->n_leaps; i++) {
    int back = find_return(self, i);

    if (back < 0) {
      add_lone_leap(self, &self->leaps[i]);
    } else {
      add_glitch(self, self->leaps[i].before, self->leaps[back].after);
      i = back;
    }
  }
}

/* These are put down to an arm; whatever else moves with it is found in mending. */
static void
add_lead_ins(Track *self, const FtClip *clip)
{
  int arm = ft_roles_get(ft_clip_get_info(clip)->roles, FT_BONE_UPPER_ARM, FT_LEFT);
  int n_early = ft_lead_in_count_beats(clip, &self->beats, FALSE);
  int n_late = ft_lead_in_count_beats(clip, &self->beats, TRUE);

  self->mover = &(FtMover){arm, arm, FT_ROTATION, FT_RADIANS_PER_DEGREE};
  if (n_early > 0)
    add_glitch(self, -1, n_early);
  if (n_late > 0)
    add_glitch(self, self->beats.n - 1 - n_late, self->beats.n);
  self->mover = NULL;
}

static int
compare_glitches(gconstpointer a, gconstpointer b)
{
  return ((const FtGlitch *)a)->frames.first - ((const FtGlitch *)b)->frames.first;
}

GArray *
ft_glitches_find_each(const FtClip *clip, GCancellable *cancellable)
{
  Track track = {ft_beats_find(clip), .glitches = g_array_new(FALSE, FALSE, sizeof(FtGlitch))};

  if (track.beats.n < LEAST_BEATS)
    return track.glitches;

  g_autoptr(GArray) movers = ft_movers_find(clip);
  g_autoptr(GArray) leaps = ft_leaps_find(clip, &track.beats, movers, cancellable);

  for (guint i = 0; i < leaps->len; i += track.n_leaps) {
    track.leaps = &g_array_index(leaps, FtLeap, i);
    track.mover = &g_array_index(movers, FtMover, track.leaps->mover);
    track.n_leaps = 1;
    while (i + track.n_leaps < leaps->len && track.leaps[track.n_leaps].mover == track.leaps->mover)
      track.n_leaps++;
    read_track(&track);
  }
  add_lead_ins(&track, clip);
  g_array_sort(track.glitches, compare_glitches);
  return track.glitches;
}

GArray *
ft_glitches_find(const FtClip *clip, GCancellable *cancellable)
{
  g_autoptr(GArray) glitches = ft_glitches_find_each(clip, cancellable);
  GArray *runs = g_array_new(FALSE, FALSE, sizeof(FtRun));

  for (guint i = 0; i < glitches->len; i++) {
    FtRun run = g_array_index(glitches, FtGlitch, i).frames;
    FtRun *before = runs->len > 0 ? &g_array_index(runs, FtRun, runs->len - 1) : NULL;

    if (before != NULL && run.first <= before->last + 1)
      before->last = MAX(before->last, run.last);
    else
      g_array_append_val(runs, run);
  }
  return runs;
}
