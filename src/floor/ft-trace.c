#include "ft-trace.h"

#include "ft-memory.h"
#include "ft-noise.h"
#include "ft-pinned.h"
#include "ft-spline.h"
#include "ft-sweep.h"

#include <string.h>

#define SEAM_LEGS 1e-4
#define ANKLE_LEGS 0.06
#define SPEED_SECONDS (1.0 / 30)
/* Six heights and five paths. */
#define N_CURVES (6 + 5 * 3)

typedef struct {
  int ball;
  double radius, share;
  FtBearer bearer;
} Flesh;

typedef struct {
  FtTrace *trace;
  GArray *flesh; /* The balls that bear weight. */
  int hands[2];  /* Balls, or −1. */
} Tracing;

static double *
take_curve(double **room, gsize n)
{
  *room += n;
  return *room - n;
}

static FtPath
take_path(double **room, gsize n)
{
  double *x = take_curve(room, 3 * n);

  return (FtPath){x, x + n, x + 2 * n};
}

static FtTrace *
allocate(int n_frames, gboolean has_skin)
{
  FtTrace *self = g_new0(FtTrace, 1);
  gsize n = MAX(n_frames, 1);
  double *room = ft_new_long(double, n *(N_CURVES + has_skin));

  self->n_frames = n_frames;
  self->exact_lowest = take_curve(&room, n);
  self->lowest = take_curve(&room, n);
  self->body_height = take_curve(&room, n);
  self->mass_height = take_curve(&room, n);
  self->hips = take_path(&room, n);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    self->hand_heights[side] = take_curve(&room, n);
    self->feet[side][FT_HEEL] = take_path(&room, n);
    self->feet[side][FT_TOE] = take_path(&room, n);
  }
  self->lowest_flesh = has_skin ? room : self->lowest;
  return self;
}

/* Each ball's share of the body's volume, counting half of every capsule that ends there. */
static double *
weigh_balls(const FtStage *stage)
{
  const FtShape *shape = stage->shape;
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  double *shares = g_new0(double, shape->n_balls + 1);
  double total = 0;

  ft_stage_read_pose(stage, 0, pose);
  for (int i = 0; i < shape->n_capsules; i++) {
    const int ends[] = {shape->capsules[i].from, shape->capsules[i].to};
    double length = ft_vec3_distance(ft_stage_get_ball_centre(stage, pose, ends[0]),
                                     ft_stage_get_ball_centre(stage, pose, ends[1]));

    for (size_t e = 0; e < G_N_ELEMENTS(ends); e++) {
      double radius = ft_stage_get_ball_radius(stage, ends[e]);
      double volume =
          shape->balls[ends[e]].bears_weight ? radius * radius * fmax(length, radius) : 0;

      shares[ends[e]] += volume;
      total += volume;
    }
  }
  for (int ball = 0; ball < shape->n_balls && total > 0; ball++)
    shares[ball] /= total;
  return shares;
}

static void
list_flesh(Tracing *self)
{
  const FtStage *stage = self->trace->stage;

  for (int ball = 0; ball < stage->shape->n_balls; ball++) {
    int joint = stage->shape->balls[ball].joints[0];
    Flesh flesh = {ball, ft_stage_get_ball_radius(stage, ball), self->trace->shares[ball],
                   FT_ON_BODY};

    if (!stage->shape->balls[ball].bears_weight)
      continue;
    for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
      if (self->trace->has_feet && joint == ft_roles_get(stage->rig->roles, FT_BONE_FOOT, side))
        flesh.bearer = (FtBearer)side;
      if (joint == ft_roles_get(stage->rig->roles, FT_BONE_HAND, side))
        self->hands[side] = ball;
    }
    g_array_append_val(self->flesh, flesh);
  }
}

static void
keep(double *curve, const FtSweptFrames *frames, const double *values)
{
  memcpy(curve + frames->k, values, frames->n * sizeof *values);
}

/* A point over the floor, at the height of the underside of a ball. */
static void
trace_sole(const FtTrace *self, const FtSweptFrames *frames, const FtPath *path,
           const FtVec3Bundle *point, int ball)
{
  double radius = ft_stage_get_ball_radius(self->stage, ball);

  keep(path->x, frames, point->x);
  keep(path->z, frames, point->z);
  for (int i = 0; i < frames->n; i++)
    path->y[frames->k + i] = frames->centres[ball]->y[i] - radius;
}

/* The flesh tells how a foot is tilted, and the skin how low it is. */
static void
lower_to_skin(const FtSweptFrames *frames, const FtPath foot[2], const double *skin)
{
  for (int i = 0, k = frames->k; i < frames->n; i++, k++) {
    double excess = isinf(skin[i]) ? 0 : MIN(foot[FT_HEEL].y[k], foot[FT_TOE].y[k]) - skin[i];

    foot[FT_HEEL].y[k] -= excess;
    foot[FT_TOE].y[k] -= excess;
  }
}

/* A shin's skin runs down to the ankle, and a coat's further. They say nothing of whether the body
 * is down, unless they are about to be the lowest. */
static void
put_skin_for_flesh(const FtTrace *self, const FtSweptFrames *frames,
                   double lowest[FT_N_BEARERS][FT_BUNDLE_SIZE])
{
  for (int i = 0; i < frames->n; i++) {
    double skin = frames->skin[FT_ON_BODY][i], flesh = lowest[FT_ON_BODY][i];
    double feet = MIN(frames->skin[FT_ON_LEFT][i], frames->skin[FT_ON_RIGHT][i]);

    self->lowest_flesh[frames->k + i] = fmin(fmin(lowest[FT_ON_LEFT][i], lowest[FT_ON_RIGHT][i]),
                                             isinf(flesh) ? frames->hips->y[i] : flesh);
    lowest[FT_ON_LEFT][i] = frames->skin[FT_ON_LEFT][i];
    lowest[FT_ON_RIGHT][i] = frames->skin[FT_ON_RIGHT][i];
    if (isinf(skin))
      lowest[FT_ON_BODY][i] = fmax(flesh, feet);
    else if (skin > feet && flesh > skin && isfinite(flesh))
      lowest[FT_ON_BODY][i] =
          skin + (flesh - skin) * ft_ramp(skin - feet, 0, ANKLE_LEGS * self->leg_length);
    else
      lowest[FT_ON_BODY][i] = skin;
  }
}

static void
trace_flesh(const Tracing *self, const FtSweptFrames *frames)
{
  double lowest[FT_N_BEARERS][FT_BUNDLE_SIZE], mass[FT_BUNDLE_SIZE] = {0};

  for (int i = 0; i < FT_N_BEARERS * FT_BUNDLE_SIZE; i++)
    lowest[i / FT_BUNDLE_SIZE][i % FT_BUNDLE_SIZE] = INFINITY;
  for (guint n = 0; n < self->flesh->len; n++) {
    Flesh flesh = g_array_index(self->flesh, Flesh, n);
    const double *heights = frames->centres[flesh.ball]->y;

    for (int i = 0; i < FT_BUNDLE_SIZE; i++) {
      mass[i] += flesh.share * heights[i];
      lowest[flesh.bearer][i] = MIN(lowest[flesh.bearer][i], heights[i] - flesh.radius);
    }
  }
  keep(self->trace->mass_height, frames, mass);
  if (self->trace->stage->stands_on_skin)
    put_skin_for_flesh(self->trace, frames, lowest);
  for (int i = 0; i < frames->n; i++) {
    double body = lowest[FT_ON_BODY][i];
    double feet = MIN(lowest[FT_ON_LEFT][i], lowest[FT_ON_RIGHT][i]);
    double least = MIN(body, feet);

    self->trace->body_height[frames->k + i] = isinf(body) ? frames->hips->y[i] : body;
    self->trace->exact_lowest[frames->k + i] = isinf(least) ? frames->hips->y[i] : least;
  }
}

static void
trace_frames(const FtSweptFrames *frames, gpointer data)
{
  const Tracing *self = data;
  const FtTrace *trace = self->trace;
  const FtShape *shape = trace->stage->shape;

  trace_flesh(self, frames);
  keep(trace->hips.x, frames, frames->hips->x);
  keep(trace->hips.y, frames, frames->hips->y);
  keep(trace->hips.z, frames, frames->hips->z);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    const FtPath *foot = trace->feet[side];
    int hand = self->hands[side], heel = shape->heels[side];

    keep(trace->hand_heights[side], frames, (hand >= 0 ? frames->centres[hand] : frames->hips)->y);
    if (trace->has_feet) {
      trace_sole(trace, frames, &foot[FT_HEEL], frames->centres[heel], heel);
      trace_sole(trace, frames, &foot[FT_TOE], &frames->toe_pivots[side], shape->toes[side]);
    }
    if (trace->has_feet && trace->stage->stands_on_skin)
      lower_to_skin(frames, foot, frames->skin[side]);
  }
}

/* Of a foot, from the hips. */
static FtVec3
get_reach(const FtTrace *self, const FtPath *point, int k)
{
  return ft_vec3_sub(ft_path_get(point, k), ft_path_get(&self->hips, k));
}

/* No file says that it is a cycle, yet a saved loop must measure as it did before it was saved. */
static gboolean
ends_as_it_began(const FtTrace *self)
{
  int last = self->n_frames - 1;
  double gap = fmax(fabs(self->exact_lowest[last] - self->exact_lowest[0]),
                    fabs(self->mass_height[last] - self->mass_height[0]));

  for (FtSide side = FT_LEFT; side <= FT_RIGHT && self->has_feet; side++) {
    const FtPath *toe = &self->feet[side][FT_TOE];

    gap = fmax(gap, ft_vec3_distance(get_reach(self, toe, last), get_reach(self, toe, 0)));
  }
  return gap < SEAM_LEGS * self->leg_length;
}

/* The lowest of several noisy points is too low, so each is steadied before they are compared. */
static void
steady(FtTrace *self)
{
  int n = self->n_frames;
  double blur = ft_noise_choose_blur(self->has_feet ? self->feet[FT_LEFT][FT_HEEL].x : self->hips.x,
                                     n, self->source_rate, self->leg_length);

  for (int i = 2; i < N_CURVES + self->stage->stands_on_skin && blur > 0; i++)
    ft_curve_smooth(self->exact_lowest + (gsize)i * n, n, blur, FALSE);
  for (int k = 0; k < n; k++) {
    double feet =
        MIN(ft_trace_get_height(self, FT_ON_LEFT, k), ft_trace_get_height(self, FT_ON_RIGHT, k));

    self->lowest[k] = blur > 0 ? MIN(feet, self->body_height[k]) : self->exact_lowest[k];
  }
}

FtTrace *
ft_trace_new(const FtStage *stage, GCancellable *cancellable)
{
  g_autoptr(FtTrace) self = allocate(stage->n_frames, stage->stands_on_skin);
  g_autoptr(GArray) flesh = g_array_new(FALSE, FALSE, sizeof(Flesh));
  Tracing tracing = {self, flesh, {-1, -1}};

  self->stage = stage;
  self->rate = ft_clip_get_rate(stage->clip);
  self->source_rate = self->rate / ft_clip_get_info(stage->clip)->speed;
  self->speed_reach = (int)CLAMP(round(SPEED_SECONDS * self->rate), 1, MAX(self->n_frames, 1));
  self->leg_length = ft_stage_get_leg_length(stage);
  self->has_feet = stage->shape->heels[FT_LEFT] >= 0 && stage->shape->heels[FT_RIGHT] >= 0;
  self->shares = weigh_balls(stage);
  list_flesh(&tracing);
  if (!ft_stage_sweep(stage, trace_frames, &tracing, cancellable))
    return NULL;
  self->is_cycle = ft_clip_get_info(stage->clip)->is_cycle &&
                   stage->first_frame == ft_clip_get_first_motion_frame(stage->clip);
  self->is_cycle |= self->n_frames > 2 && ends_as_it_began(self);
  steady(self);
  self->is_pinned = ft_hips_are_pinned(self);
  return g_steal_pointer(&self);
}

static double
get_height_over(const FtPath *path, double height, int k, FtVec3 slope)
{
  return height - slope.x * path->x[k] - slope.z * path->z[k];
}

double
ft_trace_get_height_over(const FtTrace *self, FtBearer bearer, int k, FtVec3 slope)
{
  if (bearer == FT_ON_BODY)
    return get_height_over(&self->hips, self->body_height[k], k, slope);
  if (!self->has_feet)
    return INFINITY;

  const FtPath *heel = &self->feet[bearer][FT_HEEL], *toe = &self->feet[bearer][FT_TOE];

  return MIN(get_height_over(heel, heel->y[k], k, slope),
             get_height_over(toe, toe->y[k], k, slope));
}

FtVec3
ft_trace_get_place(const FtTrace *self, FtBearer bearer, int k)
{
  if (bearer == FT_ON_BODY)
    return ft_vec3(self->hips.x[k], self->body_height[k], self->hips.z[k]);
  return ft_vec3_lerp(ft_path_get(&self->feet[bearer][FT_HEEL], k),
                      ft_path_get(&self->feet[bearer][FT_TOE], k), 0.5);
}

void
ft_trace_free(FtTrace *self)
{
  g_free(self->exact_lowest);
  g_free(self->shares);
  g_free(self);
}
