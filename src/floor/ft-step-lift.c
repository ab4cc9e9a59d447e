#include "ft-step-lift.h"

#include "ft-leg-ease.h"
#include "ft-skating.h"
#include "ft-spline.h"

/* Of the papers' limits, so that rounding does not cross them. */
#define HEIGHT_MARGIN 1.03
#define SPEED_MARGIN 0.95
/* Metres of leg, below which a figure counts as smaller whatever its avatar's size. */
#define SHORTEST_FULL_LEG 0.6

#define LEG_SHARE 0.5
#define DAMPING 0.1
#define MAX_TIP (35 * FT_RADIANS_PER_DEGREE)
#define EASE_SECONDS 0.09
#define PLANTED_WEIGHT 3
#define NEED_WEIGHT 1e5
#define N_PASSES 4
#define N_TURNS 3
#define MAX_ROUNDS 60
/* A foot may leave this long before the other lands. */
#define HANDOVER_SECONDS 0.1
#define NEGLIGIBLE 1e-4 /* Metres. */

static double
get_size(const FtStepLift *self)
{
  return MIN(self->analysis->stage->avatar.size, self->legs->length / SHORTEST_FULL_LEG);
}

/* The frames in a step of the papers'. */
static int
get_stride(const FtStepLift *self)
{
  return (int)CLAMP(self->legs->rate / FT_PAPER_RATE, 1, MAX(self->legs->n_frames, 1));
}

static FtVec3
locate_toe(const FtStepLift *self, int k, FtTransform ankle)
{
  FtLeg leg = ft_leg_put_foot(&self->legs->frames[self->side][k], ankle);

  return ft_foot_get_toe(&self->legs->feet[self->side], &leg);
}

/* Over the ground or the belt, with its height above what the feet stand on. */
static FtVec3 *
follow_toe(const FtStepLift *self, const FtTransform *ankles)
{
  FtVec3 *path = g_new0(FtVec3, self->legs->n_frames);

  for (int k = 0; k < self->legs->n_frames; k++) {
    FtVec3 toe = locate_toe(self, k, ankles[k]);

    path[k] = ft_vec3_sub(toe, ft_analysis_get_belt(self->analysis, k));
    path[k].y = ft_foothold_get_height(self->foothold, k, toe);
  }
  return path;
}

/* Of the step that leaves frame k; 0 if the clip has none there. */
static double
get_speed(const FtStepLift *self, const FtVec3 *path, int k, int stride)
{
  if (k < 0 || k + stride >= self->legs->n_frames)
    return 0;
  return hypot(path[k + stride].x - path[k].x, path[k + stride].z - path[k].z) * self->legs->rate /
         stride;
}

static gboolean
travels(const FtStepLift *self, const FtVec3 *path, int k, int stride)
{
  double least = SPEED_MARGIN * FT_SKATING_SPEED * get_size(self), sum = 0;

  if (get_speed(self, path, k, stride) <= least)
    return FALSE;
  for (int i = -FT_SKATING_REACH; i <= FT_SKATING_REACH; i++)
    sum += get_speed(self, path, k + i * stride, stride);
  return sum / (2 * FT_SKATING_REACH + 1) > least;
}

/* How ready a foot is to bear the weight, in metres: the less, the readier. */
static double
get_unrest(const FtStepLift *self, FtSide side, int k)
{
  const FtLeg *legs = self->legs->frames[side];
  int reach = (int)ceil(HANDOVER_SECONDS * self->legs->rate);
  int from = MAX(k - reach, 0), to = MIN(k + reach, self->legs->n_frames - 1);

  return ft_foot_get_toe(&self->legs->feet[side], &legs[k]).y +
         ft_vec3_distance(legs[to].ankle.position, legs[from].ankle.position) / 4;
}

/* A jump may begin a step early or end one late. A hop would lose its arc by that. */
static gboolean
is_flying(const FtStepLift *self, int k)
{
  const FtAnalysis *analysis = self->analysis;
  gboolean flies = analysis->in_flight[k];

  for (int step = -get_stride(self); step <= get_stride(self); step += 2 * get_stride(self)) {
    int near = CLAMP(k + step, 0, analysis->n_frames - 1),
        far = CLAMP(k + 3 * step, 0, analysis->n_frames - 1);

    flies |= analysis->in_flight[near] && analysis->clearance[far] - analysis->footing[far] >
                                              2 * FT_SKATING_HEIGHT * get_size(self);
  }
  return flies;
}

/* In a spin or a glide both feet travel, and one must stay down all the same. */
static gboolean
is_needed_below(const FtStepLift *self, int k)
{
  int reach = (int)ceil(HANDOVER_SECONDS * self->legs->rate);

  for (int i = MAX(k - reach, 0); i <= MIN(k + reach, self->legs->n_frames - 1); i++) {
    if (self->analysis->on_body[i] || self->others[i].hold > 0.5)
      return FALSE;
  }
  return !is_flying(self, k) &&
         get_unrest(self, self->side, k) <= get_unrest(self, 1 - self->side, k);
}

/* How much higher the toe must be in each frame; negative where it has room to spare. A step that
 * travels needs one end up, which is the one that is nearer the middle of the swing. */
static double *
find_needs(const FtStepLift *self, const FtTransform *ankles)
{
  int n = self->legs->n_frames, stride = get_stride(self);
  const FtStage *stage = self->analysis->stage;
  /* A skin is settled on the floor afterwards, which may lower it. */
  double height = HEIGHT_MARGIN * FT_SKATING_HEIGHT * get_size(self) +
                  (stage->stands_on_skin ? ft_stage_get_tolerance(stage) / 2 : 0);
  g_autofree FtVec3 *path = follow_toe(self, ankles);
  double *needs = g_new(double, n);

  for (int k = 0; k < n; k++)
    needs[k] = -path[k].y;
  for (int k = 0; k + stride < n; k++) {
    if (!travels(self, path, k, stride) ||
        MAX(path[k].y, path[k + stride].y) >= height - NEGLIGIBLE)
      continue;

    int end = get_speed(self, path, k - stride, stride) > get_speed(self, path, k + stride, stride)
                  ? k
                  : k + stride;

    if (!is_needed_below(self, end))
      needs[end] = height - path[end].y;
  }
  return needs;
}

/* A smooth curve that meets the needs, and keeps near 0 under a planted foot. It is tied to those
 * that it misses, until it misses none. FALSE if there is no need. */
static gboolean
meet(const FtStepLift *self, double *needs)
{
  int n = self->legs->n_frames;
  g_autofree FtWish *wishes = g_new(FtWish, n);
  g_autofree FtVec3 *curve = g_new0(FtVec3, n);
  int n_passes = 0;

  for (int k = 0; k < n; k++)
    wishes[k] = (FtWish){.weight = PLANTED_WEIGHT * self->grips[k].hold};
  for (gboolean misses = TRUE; misses && n_passes < N_PASSES; n_passes += misses) {
    misses = FALSE;
    for (int k = 0; k < n; k++) {
      if (needs[k] > curve[k].y + NEGLIGIBLE) {
        wishes[k] = (FtWish){ft_vec3(0, needs[k], 0), NEED_WEIGHT};
        misses = TRUE;
      }
    }
    g_free(curve);
    curve = ft_spline_fit(wishes, n, FT_WISH_VALUES, EASE_SECONDS * self->legs->rate);
  }
  for (int k = 0; k < n; k++)
    needs[k] = curve[k].y;
  return n_passes > 0;
}

void
ft_step_lift_raise(const FtStepLift *self, FtVec3 *moves)
{
  const FtLeg *legs = self->legs->frames[self->side];
  g_autofree FtTransform *ankles = g_new(FtTransform, self->legs->n_frames);

  for (int k = 0; k < self->legs->n_frames; k++)
    ankles[k] =
        (FtTransform){ft_vec3_add(legs[k].ankle.position, moves[k]), legs[k].ankle.rotation};

  g_autofree double *lifts = find_needs(self, ankles);

  meet(self, lifts);
  for (int k = 0; k < self->legs->n_frames; k++)
    moves[k].y += LEG_SHARE * lifts[k];
}

/* Turns a foot about its ankle towards a toe that is `lift` higher, and raises it whole by the
 * rest. That is most of it for one that points down. */
static void
tip(const FtStepLift *self, int k, double lift, FtTransform *ankle, double *spent)
{
  FtVec3 toe = locate_toe(self, k, *ankle), foot = ft_vec3_sub(toe, ankle->position);
  FtVec3 across = ft_quat_rotate(ankle->rotation, self->legs->feet[self->side].across);
  /* Metres of lift for a radian, damped where that is next to none. */
  double gain = ft_vec3_cross(foot, across).y;
  double wanted = lift * gain / (gain * gain + DAMPING * ft_vec3_dot(foot, foot) + DBL_MIN);
  double angle = CLAMP(*spent + wanted, -MAX_TIP, MAX_TIP) - *spent;

  *spent += angle;
  ankle->rotation = ft_quat_multiply(ft_quat_from_axis_angle(across, -angle), ankle->rotation);
  ankle->position.y += MAX(toe.y + lift - locate_toe(self, k, *ankle).y, 0);
}

/* A turn moves the toe forwards too, which may change where it travels. */
static void
tip_all(const FtStepLift *self, FtTransform *ankles)
{
  g_autofree double *spent = g_new0(double, self->legs->n_frames);

  for (int turn = 0; turn < N_TURNS; turn++) {
    g_autofree double *lifts = find_needs(self, ankles);

    if (!meet(self, lifts))
      return;
    for (int k = 0; k < self->legs->n_frames; k++)
      tip(self, k, lifts[k], &ankles[k], &spent[k]);
  }
}

void
ft_step_lift_finish(const FtStepLift *self, const double *hip_lifts, FtTransform *ankles)
{
  g_autoptr(FtLegEase) ease =
      ft_leg_ease_new(self->legs, self->side, self->grips, hip_lifts, get_stride(self));
  gboolean is_rough = TRUE;

  tip_all(self, ankles);
  for (int round = 0; round < MAX_ROUNDS && is_rough; round++) {
    g_autofree double *needs = find_needs(self, ankles);

    is_rough = ft_leg_ease_apply(ease, needs, ankles);
  }
  tip_all(self, ankles);
}
