#include "ft-verdict-parts.h"

/* On an avatar of size 1. */
#define SLIGHT_METRES 0.06

static int
compare_starts(gconstpointer a, gconstpointer b)
{
  return ((const FtStretch *)a)->first - ((const FtStretch *)b)->first;
}

static FtHeights
get_heights(const FtAnalysis *analysis)
{
  return (FtHeights){analysis->clearance, analysis->footing, analysis->n_frames,
                     analysis->first_frame, ft_clip_get_rate(analysis->stage->clip)};
}

/* Returns the worst, or NULL. */
static const FtStretch *
find_stretches(FtVerdict *self)
{
  FtHeights heights = get_heights(self->analysis);
  const FtStretch *worst = NULL;

  self->worst_float = ft_stretches_find(&heights, FT_FLOATS, self->tolerance, self->stretches);
  self->worst_sink = ft_stretches_find(&heights, FT_SINKS, self->tolerance, self->stretches);
  g_array_sort(self->stretches, compare_starts);
  for (guint i = 0; i < self->stretches->len; i++) {
    const FtStretch *stretch = &g_array_index(self->stretches, FtStretch, i);

    self->kind |= stretch->kind;
    if (worst == NULL || stretch->worst > worst->worst)
      worst = stretch;
  }
  return worst;
}

double
ft_result_get_fitting_size(const FtResult *result)
{
  return ft_clip_get_info(result->clip)->made_for;
}

/* How far the recipe's offset raises the hips, in metres of the file. */
static double
get_offset_rise(const FtResult *result)
{
  FtVec3 up = ft_up_get_vector(ft_clip_get_info(result->unturned)->up);

  return ft_vec3_dot(ft_recipe_get_vector(result->recipe, "offset"), up) / 1000;
}

/* The hips' rise from frame 0 is the one thing that does not scale with the avatar. */
static void
find_causes(FtVerdict *self, const FtStretch *worst)
{
  const FtAnalysis *analysis = self->analysis;
  const FtAvatar *avatar = &self->result->avatar;
  double sign = worst->kind == FT_FLOATS ? 1 : -1;
  double rise = analysis->hip_rise[worst->worst_frame - analysis->first_frame];
  double offset = get_offset_rise(self->result);

  if (analysis->first_frame > 0)
    rise -= offset;
  else
    offset *= avatar->body->counts_from_frame_0 ? 0 : ft_stage_get_growth(analysis->stage);
  self->from_size = sign * rise * (1 - avatar->size / ft_result_get_fitting_size(self->result));
  self->from_offset = sign * offset;
  self->from_source = worst->worst - self->from_size - self->from_offset;
}

static void
judge(FtVerdict *self)
{
  const FtStage *stage = self->analysis->stage;
  const FtStretch *worst = find_stretches(self);

  if (worst == NULL)
    return;
  self->worst_frame = worst->worst_frame;
  self->is_slight = worst->worst < SLIGHT_METRES * stage->avatar.size;
  find_causes(self, worst);
  if (self->from_offset == 0)
    self->made_for = ft_made_for_guess(self);
}

static void
clear_problem(gpointer problem)
{
  g_free(((FtProblem *)problem)->message);
}

FtVerdict *
ft_verdict_new(FtResult *result, double tolerance_mm, GCancellable *cancellable)
{
  return ft_verdict_new_given(result, NULL, NULL, tolerance_mm, cancellable);
}

FtVerdict *
ft_verdict_new_given(FtResult *result, FtGround *ground, FtContacts *contacts, double tolerance_mm,
                     GCancellable *cancellable)
{
  g_return_val_if_fail(!result->is_draft, NULL);

  g_autoptr(FtStage) stage = ft_stage_new(result->clip, &result->avatar);
  FtAnalysis *analysis = ft_analysis_new_given(stage, ground, contacts, cancellable);

  if (analysis == NULL)
    return NULL;

  FtVerdict *self = g_atomic_rc_box_new0(FtVerdict);

  self->result = ft_result_ref(result);
  self->analysis = analysis;
  self->tolerance = tolerance_mm >= 0 ? tolerance_mm / 1000
                                      : result->avatar.size * result->avatar.body->floor_doubt;
  self->stretches = g_array_new(FALSE, FALSE, sizeof(FtStretch));
  self->worst_frame = -1;
  self->slide_speed = analysis->slide_speed;
  self->slides = analysis->slides && !ft_recipe_get_flag(result->recipe, "no-floor");
  self->problems = g_array_new(FALSE, FALSE, sizeof(FtProblem));
  g_array_set_clear_func(self->problems, clear_problem);

  if (ft_recipe_get_flag(result->recipe, "no-floor"))
    self->kind = FT_NO_FLOOR;
  else
    judge(self);
  ft_verdict_write_text(self);
  return self;
}

static void
clear(gpointer data)
{
  FtVerdict *self = data;

  ft_result_unref(self->result);
  ft_analysis_unref(self->analysis);
  g_array_unref(self->stretches);
  g_array_unref(self->problems);
  g_free(self->headline);
  g_free(self->explanation);
}

void
ft_verdict_unref(FtVerdict *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

gboolean
ft_verdict_is_for_another_size(const FtVerdict *self)
{
  return ft_recipe_get(self->result->recipe, "scale") != NULL &&
         fabs(self->result->avatar.size / ft_result_get_fitting_size(self->result) - 1) > 0.005;
}

gboolean
ft_verdict_has_fault(const FtVerdict *self)
{
  return self->stretches->len > 0;
}

const char *
ft_floor_kind_get_name(FtFloorKind kind)
{
  static const char *const names[] = {"grounded", "floats", "sinks", "floats-and-sinks",
                                      "no-floor"};

  return names[kind];
}
