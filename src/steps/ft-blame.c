#include "ft-blame.h"

#include <string.h>

/* A change of speed, in radians or legs a second, that is no fault however calm its surroundings.
 */
#define SLIGHT_JERK 1
#define OVER_SURROUNDINGS 3
/* A joint counters those above if it turns at least this far, and by under this share of that in
 * the world. */
#define LEAST_COUNTER (45 * FT_RADIANS_PER_DEGREE)
#define COUNTERED 0.6

/* The change of step at a row; 0 at either end. */
static double
get_jerk(const FtExcerpt *self, const FtMover *mover, int k)
{
  if (k < 1 || k > self->n - 2)
    return 0;
  return ft_vec3_distance(ft_excerpt_get_step(self, mover, k - 1, k),
                          ft_excerpt_get_step(self, mover, k, k + 1));
}

static gboolean
jerks_more_than_beside(const FtExcerpt *self, const FtMover *mover, FtRun run)
{
  const guint8 *is_glitched = self->is_glitched;
  int last = MIN(run.last + FT_EXCERPT_MARGIN - 1, self->n - 2);
  double excess = 0;

  for (int k = run.first - 1; k <= run.last + 1; k++)
    excess = fmax(excess, get_jerk(self, mover, k) - SLIGHT_JERK * self->seconds);
  for (int k = MAX(run.first - FT_EXCERPT_MARGIN + 1, 1); k <= last && excess > 0; k++) {
    if (!is_glitched[k - 1] && !is_glitched[k] && !is_glitched[k + 1] &&
        OVER_SURROUNDINGS * get_jerk(self, mover, k) >= excess)
      return FALSE;
  }
  return excess > 0;
}

static gboolean
is_part_of(const FtSkeleton *skeleton, const FtMover *part, const FtMover *whole)
{
  return part->kind == whole->kind && part->joint >= whole->top &&
         ft_skeleton_is_within(skeleton, whole->joint, part->joint);
}

static void
set_blame(guint8 *blames, FtRun run, FtBlame blame)
{
  memset(blames + run.first, blame, run.last - run.first + 1);
}

static void
blame_mover(const FtExcerpt *self, const FtMover *mover, guint8 *blames)
{
  FtRun tried = FT_RUN_START;

  for (int i = 0; i < self->n_glitches; i++) {
    const FtGlitch *glitch = &self->glitches[i];
    gboolean has_arrived = glitch->teleport > 0;
    FtRun run = {glitch->frames.first - self->start,
                 glitch->frames.last - self->start - has_arrived};
    gboolean is_new = run.first != tried.first || run.last != tried.last;

    if (run.first <= run.last && (is_part_of(self->skeleton, mover, &glitch->mover) ||
                                  (is_new && jerks_more_than_beside(self, mover, run))))
      set_blame(blames, run, FT_BLAME_OWN);
    tried = run;
  }
}

/* All that a joint turns, into a run and out of it, as seen from above `top`. */
static double
get_turning(const FtExcerpt *self, int joint, int top, FtRun run)
{
  FtMover mover = {joint, top, FT_ROTATION};
  double sum = 0;

  for (int k = MAX(run.first - 1, 0); k <= MIN(run.last, self->n - 2); k++)
    sum += ft_vec3_length(ft_excerpt_get_step(self, &mover, k, k + 1));
  return sum;
}

static gboolean
counters(const FtExcerpt *self, int joint, FtRun run)
{
  double own = get_turning(self, joint, joint, run);

  return own > LEAST_COUNTER &&
         get_turning(self, joint, ft_skeleton_get_root(self->skeleton, joint), run) <
             COUNTERED * own;
}

static int
find_wildest_above(const FtExcerpt *self, int joint, FtRun run)
{
  const FtJoint *joints = self->skeleton->joints;
  int wildest = joint;
  double most = 0;

  for (int j = joints[joint].parent; j != FT_NO_JOINT; j = joints[j].parent) {
    double turning = get_turning(self, j, j, run);

    if (turning > most) {
      most = turning;
      wildest = j;
    }
  }
  return wildest;
}

/* A solver that spins the pelvis keeps the legs in place by spinning them back. To mend only the
 * one or the others would fling the legs about. */
static void
blame_causes(const FtExcerpt *self, guint8 *blames)
{
  gsize n = self->n;

  for (int j = self->skeleton->n_joints - 1; j > 0; j--) {
    for (FtRun run = FT_RUN_START; ft_run_next(&run, blames + j * n, self->n);) {
      if (counters(self, j, run))
        set_blame(blames + find_wildest_above(self, j, run) * n, run, FT_BLAME_OWN);
    }
  }
}

static void
blame_counters(const FtExcerpt *self, guint8 *blames)
{
  gsize n = self->n;
  g_autofree guint8 *is_under_fault = g_new0(guint8, n * self->skeleton->n_joints);

  for (int j = 0; j < self->skeleton->n_joints; j++) {
    int parent = self->skeleton->joints[j].parent;

    for (gsize k = 0; k < n && parent != FT_NO_JOINT; k++)
      is_under_fault[j * n + k] = is_under_fault[parent * n + k] || blames[parent * n + k];
    for (FtRun run = FT_RUN_START; ft_run_next(&run, is_under_fault + j * n, self->n);) {
      if (self->skeleton->joints[j].order.n_axes == 3 && counters(self, j, run))
        set_blame(blames + j * n, run, FT_BLAME_COUNTERS);
    }
  }
}

guint8 *
ft_blame_find(const FtExcerpt *excerpt, FtChannelKind kind, double per_unit)
{
  gsize n = excerpt->n;
  guint8 *blames = g_new0(guint8, n * excerpt->skeleton->n_joints);

  for (int j = 0; j < excerpt->skeleton->n_joints; j++) {
    const FtJoint *joint = &excerpt->skeleton->joints[j];

    if (kind == FT_ROTATION ? joint->order.n_axes > 0 : ft_joint_has_position(joint))
      blame_mover(excerpt, &(FtMover){j, j, kind, per_unit}, blames + j * n);
  }
  if (kind == FT_ROTATION) {
    blame_causes(excerpt, blames);
    blame_counters(excerpt, blames);
  }
  return blames;
}
