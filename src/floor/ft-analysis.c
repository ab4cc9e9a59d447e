#include "ft-analysis.h"

#include "ft-flight.h"
#include "ft-footing.h"
#include "ft-recall.h"
#include "ft-slide.h"
#include "ft-stairs.h"
#include "ft-tilt.h"

static double *
measure_hip_rise(const FtStage *stage, const FtTrace *trace)
{
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  double *rise = g_new(double, trace->n_frames);

  ft_stage_read_pose(stage, 0, pose);
  for (int k = 0; k < trace->n_frames; k++)
    rise[k] = trace->hips.y[k] - pose[stage->rig->roles->hips].position.y;
  return rise;
}

static FtAnalysis *
allocate(FtStage *stage)
{
  FtAnalysis *self = g_atomic_rc_box_new0(FtAnalysis);
  gsize n = MAX(stage->n_frames, 1);

  self->stage = ft_stage_ref(stage);
  self->first_frame = stage->first_frame;
  self->n_frames = stage->n_frames;
  self->base = g_new(double, n);
  self->clearance = g_new(double, n);
  self->footing = g_new(double, n);
  self->on_body = g_new(guint8, n);
  return self;
}

/* A tilted floor is walked like a ramp, so it is ruled out first. */
static void
find_ground(FtAnalysis *self, const FtTrace *trace, GArray *stances)
{
  self->tilt = ft_tilt_find(trace, self->in_flight, stances);
  if (self->tilt == NULL || ft_ground_get_degrees(self->tilt) < FT_PLAIN_TILT_DEGREES)
    self->ground = ft_stairs_find(trace, stances);
  if (self->ground != NULL && self->ground->n_treads == 0 && self->tilt != NULL &&
      ft_ground_get_degrees(self->ground) < FT_LEAST_RAMP_DEGREES)
    g_clear_pointer(&self->ground, ft_ground_unref);
  if (self->ground != NULL)
    g_clear_pointer(&self->tilt, ft_ground_unref);
  else
    self->ground = ft_ground_new_level(0);
}

static void
measure_feet(FtAnalysis *self, FtTrace *trace)
{
  self->slips[FT_LEFT] = g_new0(FtVec3, self->n_frames);
  self->slips[FT_RIGHT] = g_new0(FtVec3, self->n_frames);
  if (!trace->has_feet || self->n_frames == 0) {
    self->contacts = ft_contacts_new(0, 0, NULL, NULL);
    return;
  }
  ft_footing_level_feet(trace, self);

  FtGait gait = ft_gait_learn(trace, self);
  g_autoptr(FtContacts) found = ft_gait_find_contacts(&gait);

  self->contacts = ft_contacts_heed_marks(found, self->stage->clip);
  ft_slide_measure(&gait, self);
}

static FtAnalysis *
analyse(FtStage *stage, FtGround *ground, gboolean with_feet, GCancellable *cancellable)
{
  g_autoptr(FtTrace) trace = ft_trace_new(stage, cancellable);

  if (trace == NULL)
    return NULL;

  FtAnalysis *self = allocate(stage);
  g_autoptr(FtContacts) said = ft_clip_get_info(stage->clip)->contact_marks != NULL
                                   ? ft_contacts_heed_marks(NULL, stage->clip)
                                   : NULL;

  self->hip_rise = measure_hip_rise(stage, trace);
  self->is_pinned = trace->is_pinned;
  self->in_flight = ft_flights_find(trace, said);

  g_autofree double *rises = ft_flights_recall(trace, self->in_flight, cancellable);
  g_autoptr(GArray) stances = ft_stances_find(trace, self->in_flight, FT_LEVEL);

  if (ground != NULL)
    self->ground = ft_ground_ref(ground);
  else
    find_ground(self, trace, stances);
  ft_footing_measure(trace, stances, rises, self);
  self->is_cycle =
      trace->is_cycle && self->n_frames > 0 &&
      fabs(self->base[self->n_frames - 1] - self->base[0]) < FT_PLANTED_HEIGHT * trace->leg_length;
  if (with_feet)
    measure_feet(self, trace);
  return self;
}

FtAnalysis *
ft_analysis_new(FtStage *stage, GCancellable *cancellable)
{
  return analyse(stage, NULL, TRUE, cancellable);
}

FtAnalysis *
ft_analysis_new_given(FtStage *stage, FtGround *ground, GCancellable *cancellable)
{
  return analyse(stage, ground, TRUE, cancellable);
}

FtAnalysis *
ft_analysis_new_heights(FtStage *stage, GCancellable *cancellable)
{
  return analyse(stage, NULL, FALSE, cancellable);
}

static void
clear(gpointer data)
{
  FtAnalysis *self = data;

  ft_stage_unref(self->stage);
  ft_ground_unref(self->ground);
  g_clear_pointer(&self->tilt, ft_ground_unref);
  g_clear_pointer(&self->contacts, ft_contacts_free);
  g_free(self->base);
  g_free(self->on_body);
  g_free(self->clearance);
  g_free(self->in_flight);
  g_free(self->footing);
  g_free(self->hip_rise);
  g_free(self->footprints);
  g_free(self->belt);
  g_free(self->slips[FT_LEFT]);
  g_free(self->slips[FT_RIGHT]);
}

void
ft_analysis_unref(FtAnalysis *self)
{
  g_atomic_rc_box_release_full(self, clear);
}
