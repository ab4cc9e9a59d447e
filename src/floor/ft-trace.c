#include "ft-trace.h"

#include "ft-noise.h"
#include "ft-sweep.h"

#define SEAM_LEGS 1e-4
#define SPEED_SECONDS (1.0 / 30) /* Either side of a frame. */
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
allocate(int n_frames)
{
  FtTrace *self = g_new0(FtTrace, 1);
  gsize n = MAX(n_frames, 1);
  double *room = g_new0(double, N_CURVES *n);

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
  return self;
}

static void
set_point(FtPath *path, int k, FtVec3 point, double height)
{
  path->x[k] = point.x;
  path->y[k] = height;
  path->z[k] = point.z;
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
trace_foot(FtTrace *self, const FtSweptFrame *frame, FtSide side)
{
  const FtStage *stage = self->stage;
  int heel = stage->shape->heels[side];
  int toe = stage->shape->toes[side];

  set_point(&self->feet[side][FT_HEEL], frame->k, frame->centres[heel],
            frame->centres[heel].y - ft_stage_get_ball_radius(stage, heel));
  set_point(&self->feet[side][FT_TOE], frame->k, frame->toe_pivots[side],
            frame->centres[toe].y - ft_stage_get_ball_radius(stage, toe));
}

static void
trace_frame(const FtSweptFrame *frame, gpointer data)
{
  const Tracing *self = data;
  FtTrace *trace = self->trace;
  double body = INFINITY, lowest = INFINITY, mass = 0;
  int k = frame->k;

  for (guint i = 0; i < self->flesh->len; i++) {
    const Flesh *flesh = &g_array_index(self->flesh, Flesh, i);
    double height = frame->centres[flesh->ball].y;

    mass += flesh->share * height;
    lowest = MIN(lowest, height - flesh->radius);
    if (flesh->bearer == FT_ON_BODY)
      body = MIN(body, height - flesh->radius);
  }
  trace->body_height[k] = isinf(body) ? frame->hips.y : body;
  trace->exact_lowest[k] = isinf(lowest) ? frame->hips.y : lowest;
  trace->mass_height[k] = mass;
  set_point(&trace->hips, k, frame->hips, frame->hips.y);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    trace->hand_heights[side][k] =
        self->hands[side] >= 0 ? frame->centres[self->hands[side]].y : frame->hips.y;
    if (trace->has_feet)
      trace_foot(trace, frame, side);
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
                                     n, self->rate, self->leg_length);

  for (int i = 2; i < N_CURVES && blur > 0; i++)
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
  g_autoptr(FtTrace) self = allocate(stage->n_frames);
  g_autoptr(GArray) flesh = g_array_new(FALSE, FALSE, sizeof(Flesh));
  Tracing tracing = {self, flesh, {-1, -1}};

  self->stage = stage;
  self->rate = ft_clip_get_rate(stage->clip);
  self->source_rate = self->rate / ft_clip_get_info(stage->clip)->speed;
  self->leg_length = ft_stage_get_leg_length(stage);
  self->has_feet = stage->shape->heels[FT_LEFT] >= 0 && stage->shape->heels[FT_RIGHT] >= 0;
  self->shares = weigh_balls(stage);
  list_flesh(&tracing);
  if (!ft_stage_sweep(stage, trace_frame, &tracing, cancellable))
    return NULL;
  self->is_cycle = ft_clip_get_info(stage->clip)->is_cycle &&
                   stage->first_frame == ft_clip_get_first_motion_frame(stage->clip);
  self->is_cycle |= self->n_frames > 2 && ends_as_it_began(self);
  steady(self);
  return g_steal_pointer(&self);
}

FtVec3
ft_trace_get_velocity(const FtTrace *self, const FtPath *path, int k)
{
  int reach = MAX((int)(SPEED_SECONDS * self->rate + 0.5), 1);
  int from = MAX(k - reach, 0);
  int to = MIN(k + reach, self->n_frames - 1);
  double per_second = self->rate / MAX(to - from, 1);

  return ft_vec3((path->x[to] - path->x[from]) * per_second, 0,
                 (path->z[to] - path->z[from]) * per_second);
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
