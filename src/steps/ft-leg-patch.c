#include "ft-leg-patch.h"

#include "ft-grounding.h"
#include "ft-memory.h"
#include "ft-parallel.h"
#include "ft-shift.h"

#define GRAIN 1024
#define N_ANGLES 24     /* Two legs of four joints. */
#define NEGLIGIBLE 1e-5 /* Of a leg's length, or of a radian. */

/* The legs' new angles, laid over the clip beneath. */
typedef struct {
  int first_frame;
  int n_columns;
  int columns[N_ANGLES];
  double values[];
} Patch;

typedef struct {
  const FtStage *stage;
  const FtLegs *legs;
  const FtFootPlan *plan;
  int period; /* Frames of the plan before the stage's own. */
  Patch *patch;
  double creep[N_ANGLES]; /* How much further the angles are changed after a cycle. */
} Job;

gboolean
ft_leg_patch_can_move_hips(const FtStage *stage)
{
  return ft_shift_can_apply(stage->clip, ft_grounding_get_rise(stage), NULL);
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Patch *self = data;

  ft_clip_read_row(base, frame, row);
  if (frame < self->first_frame)
    return;

  const double *values = self->values + (gsize)(frame - self->first_frame) * self->n_columns;

  for (int i = 0; i < self->n_columns; i++)
    row[self->columns[i]] = values[i];
}

static Patch *
new_patch(const FtStage *stage, const FtLegs *legs)
{
  const FtClipInfo *info = ft_clip_get_info(stage->clip);
  Patch head = {stage->first_frame};

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtLimb leg = ft_roles_get_leg(info->roles, side);
    const int turned[] = {leg.upper, leg.middle, leg.end, leg.toe};

    for (int j = 0; j < 3 + legs->feet[side].has_toes; j++) {
      const FtJoint *joint = &info->skeleton->joints[turned[j]];

      for (int i = 0; i < joint->order.n_axes; i++)
        head.columns[head.n_columns++] = joint->rotation_columns[i];
    }
  }

  gsize size = sizeof head + sizeof(double) * head.n_columns * stage->n_frames;
  Patch *self = ft_ask_for_huge_pages(g_malloc(size), size);

  *self = head;
  return self;
}

static void
turn_leg(const Job *job, FtSide side, int k, double *row)
{
  const FtClipInfo *info = ft_clip_get_info(job->stage->clip);
  const FtLeg *leg = &job->legs->frames[side][k];
  FtLimb limb = ft_roles_get_leg(info->roles, side);
  FtIkLimb posed = ft_leg_get_limb(leg, &job->legs->feet[side]);
  FtTransform goal = job->plan->ankles[side][k];
  double toe_lift = job->plan->toe_lifts[side][k];

  goal.position.y -= job->plan->hip_lifts[k];
  if (ft_vec3_distance(goal.position, leg->ankle.position) > NEGLIGIBLE * job->legs->length)
    ft_ik_reach(info->skeleton, limb, &posed, goal, row);
  if (fabs(toe_lift) > NEGLIGIBLE)
    ft_ik_turn(info->skeleton, row, limb.toe, leg->toes.rotation,
               ft_quat_from_axis_angle(posed.hinge, -toe_lift));
}

/* A foot that is never lifted may have crept on by a cycle's end. This much of that is added to
 * frame k, so that the ends meet. */
static double
get_creep_share(const Job *job, int k)
{
  return job->period > 0 ? (double)(job->stage->n_frames - 1 - k) / job->period - 0.5 : 0;
}

static void
measure_creep(Job *job)
{
  const Patch *patch = job->patch;
  int last = job->stage->n_frames - 1;
  g_autofree double *row = ft_clip_new_row(job->stage->clip);

  for (int cycle = 0; cycle <= 1; cycle++) {
    ft_clip_read_row(job->stage->clip, patch->first_frame + last, row);
    for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
      turn_leg(job, side, cycle * job->period + last, row);
    for (int i = 0; i < patch->n_columns; i++)
      job->creep[i] = row[patch->columns[i]] - job->creep[i];
  }
}

static void
fill_patch(int first, int end, gpointer data)
{
  const Job *job = data;
  Patch *patch = job->patch;
  g_autofree double *row = ft_clip_new_row(job->stage->clip);

  for (int k = first; k < end; k++) {
    double *values = patch->values + (gsize)k * patch->n_columns;
    double share = get_creep_share(job, k);

    ft_clip_read_row(job->stage->clip, patch->first_frame + k, row);
    for (int i = 0; i < patch->n_columns; i++)
      values[i] = row[patch->columns[i]];
    for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
      turn_leg(job, side, job->period + k, row);
    for (int i = 0; i < patch->n_columns; i++) {
      double value = row[patch->columns[i]] + share * job->creep[i];

      if (value != values[i])
        values[i] = ft_round_angle(value);
    }
  }
}

static FtClip *
lift_hips(const Job *job, FtClip *clip)
{
  const FtStage *stage = job->stage;
  const double *planned = job->plan->hip_lifts;
  int last = stage->n_frames - 1;
  double creep = planned[job->period + last] - planned[last];
  g_autofree double *lifts = g_new(double, stage->n_frames);
  gboolean moves = FALSE;

  for (int k = 0; k <= last; k++) {
    lifts[k] = planned[job->period + k] + creep * get_creep_share(job, k);
    if (fabs(lifts[k]) > NEGLIGIBLE * job->legs->length)
      moves = TRUE;
    else
      lifts[k] = 0;
  }
  if (!moves)
    return ft_clip_ref(clip);

  g_autoptr(FtStage) turned = ft_stage_new(clip, &stage->avatar);

  return ft_raise_body(turned, lifts);
}

FtClip *
ft_leg_patch_new(const FtStage *stage, const FtLegs *legs, const FtFootPlan *plan,
                 GCancellable *cancellable)
{
  g_autofree Patch *patch = new_patch(stage, legs);
  Job job = {stage, legs, plan, (legs->n_frames - stage->n_frames) / 2, patch};

  if (stage->n_frames == 0)
    return ft_clip_ref(stage->clip);
  if (job.period > 0)
    measure_creep(&job);
  if (!ft_parallel_for(stage->n_frames, GRAIN, fill_patch, &job, cancellable))
    return NULL;

  g_autoptr(FtClip) turned = ft_clip_new_view_full(stage->clip, ft_clip_get_info(stage->clip),
                                                   read_row, g_steal_pointer(&patch), g_free);

  return lift_hips(&job, turned);
}
