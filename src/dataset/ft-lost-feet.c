#include "ft-lost-feet.h"

#include "ft-analysis.h"
#include "ft-dataset-axes.h"

/* The rule is the stricter of the two, and finds a third to all of a sound foot's contact. */
#define LEAST_FOUND_SHARE 0.25
/* Of the clip. A foot that stands for less is no loss that can be told from the rule's strictness.
 */
#define LEAST_STANDING_SHARE 0.15

/* In leg lengths. */
#define FASTEST_CREEP_PER_SECOND 1.0
#define SPOT_RADIUS 0.5

/* Counts of frames, by FtSide. */
typedef struct {
  int of[FT_RIGHT + 1];
} Counts;

static FtSide
get_side(const FtFootPaths *self, guint foot)
{
  return ft_dataset_clip_get_foot_side(self->clip, ft_feet_get_node(self->feet, foot));
}

/* A side with several nodes counts by its best. One with none has G_MAXINT, and is never lost. */
static Counts
count_found(const FtFootPaths *self, const double *flags)
{
  Counts found = {{G_MAXINT, G_MAXINT}};

  for (guint foot = 0; foot < self->feet->len; foot++) {
    FtSide side = get_side(self, foot);
    int count = 0;

    for (gsize frame = 0; frame < (gsize)self->clip->n_frames; frame++)
      count += flags[frame * self->feet->len + foot] != 0;
    if (side != FT_CENTRE && (found.of[side] == G_MAXINT || count > found.of[side]))
      found.of[side] = count;
  }
  return found;
}

static gboolean
is_near(FtVec3 a, FtVec3 b, FtVec3 up, double distance)
{
  FtVec3 gap = ft_vec3_flatten(ft_vec3_sub(a, b), up);

  return ft_vec3_dot(gap, gap) < distance * distance;
}

/* A quick bound on how long each foot stands, which spares most clips the analysis. */
static Counts
count_possible(const FtFootPaths *self)
{
  FtVec3 up = ft_up_get_vector(ft_dataset_clip_get_world_up(self->clip));
  double leg = ft_foot_paths_get_leg_length(self);
  double step = FASTEST_CREEP_PER_SECOND * leg * self->clip->frame_time;
  int n_frames = self->clip->n_frames, n_on_spot = 0;
  gsize n_feet = self->feet->len;
  Counts possible = {{0, 0}};

  while (n_on_spot < n_frames &&
         is_near(self->roots[n_on_spot], self->roots[0], up, SPOT_RADIUS * leg))
    n_on_spot++;
  if (n_on_spot == n_frames)
    return (Counts){{n_frames, n_frames}};
  for (guint foot = 0; foot < n_feet; foot++) {
    const FtVec3 *places = self->places + foot;
    FtSide side = get_side(self, foot);
    int count = 0;

    for (gsize frame = 1; frame < (gsize)n_frames; frame++)
      count += is_near(places[frame * n_feet], places[(frame - 1) * n_feet], up, step);
    if (side != FT_CENTRE)
      possible.of[side] = MAX(possible.of[side], count);
  }
  return possible;
}

static gboolean
is_planted(const FtDatasetClip *clip, const FtAnalysis *analysis, FtSide side, int frame)
{
  double at = clip->first_frame + frame * clip->frame_time / clip->source_frame_time;

  return ft_contacts_is_planted(
      analysis->contacts, side,
      (int)CLAMP(round(at), analysis->first_frame, analysis->first_frame + analysis->n_frames - 1));
}

static Counts
count_planted(const FtDatasetClip *clip, const FtAnalysis *analysis)
{
  Counts planted = {{0, 0}};

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    for (int frame = 0; frame < clip->n_frames; frame++)
      planted.of[side] += is_planted(clip, analysis, side, frame);
  }
  return planted;
}

static gboolean
has_lost_foot(Counts found, Counts standing, int n_frames)
{
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    if (standing.of[side] >= LEAST_STANDING_SHARE * n_frames &&
        found.of[side] < LEAST_FOUND_SHARE * standing.of[side])
      return TRUE;
  }
  return FALSE;
}

gboolean
ft_foot_paths_recover_contacts(const FtFootPaths *self, double *flags, GCancellable *cancellable)
{
  const FtDatasetClip *clip = self->clip;
  Counts found = count_found(self, flags);

  if (!has_lost_foot(found, count_possible(self), clip->n_frames))
    return FALSE;

  g_autoptr(FtStage) stage = ft_stage_new_plain(clip->motion);
  g_autoptr(FtAnalysis) analysis = ft_analysis_new(stage, cancellable);

  /* The engine calls a foot planted however fast it skates, in order to measure that. */
  if (analysis == NULL ||
      analysis->slide_speed > FASTEST_CREEP_PER_SECOND * ft_stage_get_leg_length(stage) ||
      !has_lost_foot(found, count_planted(clip, analysis), clip->n_frames))
    return FALSE;
  /* Both feet, so that one rule says when the weight passes between them. */
  for (guint foot = 0; foot < self->feet->len; foot++) {
    FtSide side = get_side(self, foot);

    for (int frame = 0; frame < clip->n_frames && side != FT_CENTRE; frame++)
      flags[(gsize)frame * self->feet->len + foot] = is_planted(clip, analysis, side, frame);
  }
  return TRUE;
}
