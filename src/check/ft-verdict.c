#include "ft-glitch.h"
#include "ft-jitter.h"
#include "ft-sl-constraints.h"
#include "ft-sl-left-out.h"
#include "ft-tilt.h"
#include "ft-verdict-parts.h"

/* Metres on an avatar of size 1. */
#define SLIGHT 0.06
#define MOST_EXCURSION 0.065
#define DOUBT_ON_JOINTS 0.03
/* A part under this share of a fault is not its cause. */
#define MINOR_SHARE 0.1

static int
compare_starts(gconstpointer a, gconstpointer b)
{
  return ((const FtStretch *)a)->first - ((const FtStretch *)b)->first;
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

static void
choose_tolerance(FtVerdict *self, double tolerance_mm)
{
  const FtStage *stage = self->analysis->stage;
  double doubt =
      ft_stage_stands_on_joints(stage) ? DOUBT_ON_JOINTS : stage->avatar.body->floor_doubt;

  /* What the user set is no guess of ours, and noise must never buy the benefit of the doubt. */
  self->is_strict = tolerance_mm >= 0 || stage->stands_on_skin || stage->avatar.seat > 0 ||
                    get_offset_rise(self->result) != 0 || ft_verdict_is_for_another_size(self) ||
                    self->jitters;
  self->tolerance = tolerance_mm >= 0 ? tolerance_mm / 1000
                    : self->is_strict ? ft_stage_get_tolerance(stage)
                                      : stage->avatar.size * doubt;
}

static gboolean
is_off_the_floor(const FtVerdict *self)
{
  double size = self->result->avatar.size;
  double worst = fmax(self->worst_float, self->worst_sink);

  if (self->is_strict)
    return worst > self->tolerance;
  /* Within the strict tolerance, a clip is right however uneven it is. */
  return worst > FT_STRICT_TOLERANCE * size &&
         (fabs(self->steadiness.offset) > self->tolerance ||
          self->steadiness.uneven > FT_MOST_UNEVEN * size ||
          self->steadiness.excursion > MOST_EXCURSION * size ||
          worst > self->tolerance + FT_MOST_UNEVEN * size);
}

/* Returns the worst. */
static const FtStretch *
find_stretches(FtVerdict *self, const FtHeights *heights)
{
  const FtStretch *worst = NULL;
  double least = self->is_strict
                     ? self->tolerance
                     : CLAMP(0.6 * fmax(self->worst_float, self->worst_sink),
                             FT_STRICT_TOLERANCE * self->result->avatar.size, self->tolerance);

  ft_heights_find_stretches(heights, FT_FLOATS, least, self->stretches);
  ft_heights_find_stretches(heights, FT_SINKS, least, self->stretches);
  g_array_sort(self->stretches, compare_starts);
  for (guint i = 0; i < self->stretches->len; i++) {
    const FtStretch *stretch = &g_array_index(self->stretches, FtStretch, i);

    self->kind |= stretch->kind;
    if (worst == NULL || stretch->worst > worst->worst)
      worst = stretch;
  }
  return worst;
}

/* The hips' rise from frame 0 is the one thing that does not scale with the avatar. */
static void
split_fault(FtVerdict *self, const FtStretch *worst)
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
  if (!ft_sl_pelvis_is_grounded(analysis->stage))
    self->from_size = sign * rise * (1 - avatar->size / ft_result_get_fitting_size(self->result));
  self->from_offset = sign * offset;
  self->from_source = worst->worst - self->from_size - self->from_offset;
}

static void
judge_floor(FtVerdict *self)
{
  const FtGround *tilt = self->analysis->tilt;
  FtHeights heights = ft_analysis_get_heights(self->analysis);
  double size = self->result->avatar.size;

  self->worst_float = fmax(ft_heights_get_worst(&heights, FT_FLOATS), 0);
  self->worst_sink = fmax(ft_heights_get_worst(&heights, FT_SINKS), 0);
  self->steadiness = ft_heights_get_steadiness(&heights);
  /* The legs that would be to blame are not its own. */
  if (self->is_overlay) {
    self->kind = is_off_the_floor(self) ? FT_NO_FLOOR : FT_GROUNDED;
    self->worst_float = self->worst_sink = 0;
    return;
  }
  self->slides = self->analysis->slides;

  const FtStretch *worst = is_off_the_floor(self) ? find_stretches(self, &heights) : NULL;

  self->is_tilted =
      tilt != NULL && (ft_ground_get_degrees(tilt) >= FT_PLAIN_TILT_DEGREES ||
                       (worst != NULL && self->steadiness.uneven > FT_MOST_UNEVEN * size));
  if (worst != NULL) {
    self->worst_frame = worst->worst_frame;
    self->is_slight = worst->worst < SLIGHT * size;
    split_fault(self, worst);
  } else {
    self->is_uncertain =
        !self->is_strict && fabs(self->steadiness.offset) > FT_STRICT_TOLERANCE * size;
  }
  /* A lift that the user set is no sign of another size. */
  if (get_offset_rise(self->result) == 0 && self->result->avatar.heels == 0 &&
      self->result->avatar.hover == 0 && self->misreading.kind == FT_MISREAD_NOTHING)
    self->made_for = ft_made_for_guess(self);
}

/* The worst frame may be in one though the whole clip is far off. */
static gboolean
is_from_glitch(const FtVerdict *self)
{
  int frame = self->worst_frame;

  if (fabs(self->steadiness.offset) > fmax(self->tolerance, self->from_source / 2))
    return FALSE;
  for (guint i = 0; i < self->glitches->len; i++) {
    FtRun run = g_array_index(self->glitches, FtRun, i);

    if (run.first <= frame && frame <= run.last)
      return TRUE;
  }
  return FALSE;
}

static FtCause
find_cause(const FtVerdict *self)
{
  gboolean has_fault = ft_verdict_has_fault(self);
  double minor = MINOR_SHARE * (self->from_size + self->from_offset + self->from_source);

  if (has_fault && self->misreading.kind != FT_MISREAD_NOTHING)
    return FT_CAUSE_MISREADING;
  if (self->made_for > 0)
    return FT_CAUSE_MADE_FOR;
  if (self->from_offset > fmax(self->from_size, minor))
    return FT_CAUSE_HEIGHT;
  if (self->from_size > minor)
    return FT_CAUSE_SIZE;
  if (self->held->len > 0)
    return FT_CAUSE_NOT_FINITE;
  if (self->glitches->len > 0 && (!has_fault || is_from_glitch(self)))
    return FT_CAUSE_GLITCH;
  if (self->jitters && (!has_fault || self->is_slight))
    return FT_CAUSE_JITTER;
  if (self->is_tilted)
    return FT_CAUSE_TILT;
  if (!has_fault)
    return FT_CAUSE_NONE;
  if (ft_sl_leaves_height(self->result->clip))
    return FT_CAUSE_HIPS_LEFT_OUT;
  if (self->has_seat)
    return FT_CAUSE_SEAT;
  return self->analysis->is_pinned ? FT_CAUSE_PINNED_HIPS : FT_CAUSE_CLIP;
}

FtVerdict *
ft_verdict_new(FtResult *result, double tolerance_mm, GCancellable *cancellable)
{
  return ft_verdict_new_given(result, NULL, tolerance_mm, cancellable);
}

FtVerdict *
ft_verdict_new_given(FtResult *result, FtGround *ground, double tolerance_mm,
                     GCancellable *cancellable)
{
  g_return_val_if_fail(!result->is_draft, NULL);

  g_autoptr(FtStage) stage = ft_stage_new(result->clip, &result->avatar);
  g_autoptr(FtAnalysis) analysis = ft_analysis_new_given(stage, ground, cancellable);
  g_autoptr(GArray) glitches = ft_glitches_find(result->clip, cancellable);

  if (g_cancellable_is_cancelled(cancellable))
    return NULL;

  FtVerdict *self = g_atomic_rc_box_new0(FtVerdict);

  self->result = ft_result_ref(result);
  self->analysis = g_steal_pointer(&analysis);
  self->held = ft_result_find_held_frames(result);
  self->glitches = g_steal_pointer(&glitches);
  self->jitter = ft_jitter_measure(result->clip);
  self->jitters = self->jitter > FT_JITTER_LIMIT;
  self->misreading = ft_misreading_find(result->source);
  self->stretches = g_array_new(FALSE, FALSE, sizeof(FtStretch));
  self->worst_frame = -1;
  self->slide_speed = self->analysis->slide_speed;
  self->is_overlay = ft_sl_is_overlay(result->clip);
  choose_tolerance(self, tolerance_mm);
  if (!self->is_overlay && result->avatar.seat > 0 && ft_stage_can_sit(stage))
    ft_verdict_judge_seat(self);
  else if (ft_recipe_get_flag(result->recipe, "no-floor"))
    self->kind = FT_NO_FLOOR;
  else
    judge_floor(self);
  self->cause = find_cause(self);
  ft_verdict_write_text(self);
  self->problems = ft_verdict_list_problems(self);
  return self;
}

static void
clear(gpointer data)
{
  FtVerdict *self = data;

  ft_result_unref(self->result);
  ft_analysis_unref(self->analysis);
  g_array_unref(self->stretches);
  g_array_unref(self->held);
  g_array_unref(self->glitches);
  g_array_unref(self->problems);
  g_free(self->headline);
  g_free(self->explanation);
}

void
ft_verdict_unref(FtVerdict *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

const GArray *
ft_verdict_get_blamed_frames(const FtVerdict *self)
{
  return self->cause == FT_CAUSE_NOT_FINITE ? self->held
         : self->cause == FT_CAUSE_GLITCH   ? self->glitches
                                            : NULL;
}

gboolean
ft_verdict_is_for_another_size(const FtVerdict *self)
{
  return fabs(self->result->avatar.size / ft_result_get_fitting_size(self->result) - 1) > 0.005 &&
         !ft_sl_pelvis_is_grounded(self->analysis->stage);
}

gboolean
ft_verdict_lacks_seat(const FtVerdict *self)
{
  const FtAnalysis *analysis = self->analysis;

  if (self->cause != FT_CAUSE_CLIP || self->has_seat || !ft_verdict_has_fault(self))
    return FALSE;
  if (ft_analysis_sits_on_air(analysis))
    return TRUE;
  return self->kind == FT_FLOATS && !self->is_slight && ft_stage_can_sit(analysis->stage) &&
         !analysis->on_body[self->worst_frame - analysis->first_frame] &&
         analysis->hip_rise[self->worst_frame - analysis->first_frame] <
             -0.1 * ft_stage_get_height(analysis->stage);
}

gboolean
ft_verdict_walks_pinned(const FtVerdict *self)
{
  return self->analysis->is_pinned && self->analysis->belt != NULL && self->kind != FT_NO_FLOOR &&
         !self->has_seat;
}

gboolean
ft_verdict_has_fault(const FtVerdict *self)
{
  return self->stretches->len > 0;
}

gboolean
ft_verdict_has_problem(const FtVerdict *self)
{
  for (guint i = 0; i < self->problems->len; i++) {
    if (!g_array_index(self->problems, FtProblem, i).is_advice)
      return TRUE;
  }
  return FALSE;
}

const char *
ft_floor_kind_get_name(FtFloorKind kind)
{
  static const char *const names[] = {"grounded", "floats", "sinks", "floats-and-sinks",
                                      "no-floor"};

  return names[kind];
}
