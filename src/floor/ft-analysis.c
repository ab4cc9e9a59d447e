#include "ft-analysis.h"

#include "ft-flight.h"
#include "ft-gait.h"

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

FtAnalysis *
ft_analysis_new(FtStage *stage, GCancellable *cancellable)
{
  return ft_analysis_new_given(stage, NULL, NULL, cancellable);
}

FtAnalysis *
ft_analysis_new_given(FtStage *stage, FtGround *ground, FtContacts *contacts,
                      GCancellable *cancellable)
{
  g_autoptr(FtGround) under = ground != NULL ? ft_ground_ref(ground) : ft_ground_find(stage);
  g_autoptr(FtTrace) trace = ft_trace_new(stage, under, contacts, cancellable);

  if (trace == NULL)
    return NULL;

  FtAnalysis *self = g_atomic_rc_box_new0(FtAnalysis);
  int n = stage->n_frames;

  self->stage = ft_stage_ref(stage);
  self->ground = g_steal_pointer(&under);
  self->first_frame = stage->first_frame;
  self->n_frames = n;
  self->clearance = g_memdup2(trace->clearance, n * sizeof(double));
  self->in_flight = g_new(guint8, n);
  self->footing = g_new(double, n);
  self->hip_rise = measure_hip_rise(stage, trace);
  self->slips[FT_LEFT] = g_new0(FtVec3, n);
  self->slips[FT_RIGHT] = g_new0(FtVec3, n);
  ft_flights_find(trace, self->in_flight, self->footing);
  if (trace->has_feet && n > 0)
    ft_gait_measure(trace, contacts, self);
  else
    self->contacts = ft_contacts_new(0, 0, NULL, NULL);
  return self;
}

FtAnalysis *
ft_analysis_ref(FtAnalysis *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  FtAnalysis *self = data;

  ft_stage_unref(self->stage);
  ft_ground_unref(self->ground);
  ft_contacts_unref(self->contacts);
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
