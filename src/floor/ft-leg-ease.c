#include "ft-leg-ease.h"

#include "ft-curve.h"

#include <string.h>

#define NEARBY_STEPS 4
/* Of the clip's own jerk: what is aimed at, and what is good enough. */
#define AIM 0.8
#define ENOUGH 0.95
/* In legs for a step cubed. No foot can be lifted more gently than this. */
#define LEAST_LIMIT 0.035
#define PLANTED_STIFFNESS 20
/* Four jerks push on each frame at once, and from a half on they would overshoot. */
#define RELAXATION 0.45

typedef enum { KNEE, ANKLE, TOE, N_POINTS } Point;

struct FtLegEase {
  const FtLegs *legs;
  FtSide side;
  const FtGrip *grips;
  const double *hip_lifts;
  int stride;
  double *limits; /* Of the jerk that starts in each frame. */
  FtVec3 *paths[N_POINTS];
  double *pushes[N_POINTS][3]; /* And by axis. */
};

static const double third_difference[] = {-1, 3, -3, 1};

static int
count_jerks(const FtLegEase *self)
{
  return self->legs->n_frames - 3 * self->stride;
}

static FtVec3
get_jerk(const FtLegEase *self, Point point, int k)
{
  FtVec3 jerk = {0};

  for (int i = 0; i < 4; i++)
    jerk = ft_vec3_add_scaled(jerk, self->paths[point][k + i * self->stride], third_difference[i]);
  return jerk;
}

static double
get_size(FtVec3 jerk)
{
  return fabs(jerk.x) + fabs(jerk.y) + fabs(jerk.z);
}

static void
set_points(FtLegEase *self, int k, const FtLeg *leg)
{
  self->paths[KNEE][k] = leg->knee.position;
  self->paths[ANKLE][k] = leg->ankle.position;
  self->paths[TOE][k] = ft_foot_get_toe(&self->legs->feet[self->side], leg);
}

static void
find_limits(FtLegEase *self)
{
  int n = count_jerks(self), reach = NEARBY_STEPS * self->stride;

  for (int k = 0; k < self->legs->n_frames; k++) {
    set_points(self, k, &self->legs->frames[self->side][k]);
    self->limits[k] = LEAST_LIMIT * self->legs->length;
  }
  for (int k = 0; k < n; k++) {
    double most = 0;

    for (Point point = 0; point < N_POINTS; point++)
      most = fmax(most, get_size(get_jerk(self, point, k)));
    for (int i = MAX(k - reach, 0); i <= MIN(k + reach, n - 1); i++)
      self->limits[i] = MAX(self->limits[i], most);
  }
}

FtLegEase *
ft_leg_ease_new(const FtLegs *legs, FtSide side, const FtGrip *grips, const double *hip_lifts,
                int stride)
{
  FtLegEase *self = g_new(FtLegEase, 1);

  *self = (FtLegEase){legs, side, grips, hip_lifts, stride, g_new(double, legs->n_frames)};
  for (Point point = 0; point < N_POINTS; point++) {
    self->paths[point] = g_new(FtVec3, legs->n_frames);
    for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
      self->pushes[point][axis] = g_new(double, legs->n_frames);
  }
  find_limits(self);
  return self;
}

void
ft_leg_ease_free(FtLegEase *self)
{
  for (Point point = 0; point < N_POINTS; point++) {
    g_free(self->paths[point]);
    for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
      g_free(self->pushes[point][axis]);
  }
  g_free(self->limits);
  g_free(self);
}

static FtVec3
get_hip(const FtLegEase *self, int k)
{
  return ft_vec3_add(self->legs->frames[self->side][k].hip.position,
                     ft_vec3(0, self->hip_lifts[k], 0));
}

typedef struct {
  double thigh, shin;
} Bones;

static Bones
get_bones(const FtLeg *leg)
{
  return (Bones){ft_vec3_distance(leg->hip.position, leg->knee.position),
                 ft_vec3_distance(leg->knee.position, leg->ankle.position)};
}

/* The way that the knee sticks out from a leg that points `along`. */
static FtVec3
get_knee_way(const FtLegEase *self, int k, FtVec3 along)
{
  const FtLeg *leg = &self->legs->frames[self->side][k];
  FtVec3 own = ft_vec3_normalize(ft_vec3_sub(leg->ankle.position, leg->hip.position));
  FtVec3 out = ft_vec3_flatten(ft_vec3_sub(leg->knee.position, leg->hip.position), own);
  FtVec3 forwards = ft_vec3_cross(own, ft_leg_get_limb(leg, &self->legs->feet[self->side]).hinge);

  /* One that is locked past straight bends forwards all the same. */
  double push = 0.01 * self->legs->length - 2 * MIN(ft_vec3_dot(out, forwards), 0);

  return ft_vec3_normalize(ft_vec3_flatten(ft_vec3_add_scaled(out, forwards, push), along));
}

static void
pose(FtLegEase *self, int k, FtTransform ankle)
{
  FtLeg leg = ft_leg_put_foot(&self->legs->frames[self->side][k], ankle);
  Bones bones = get_bones(&self->legs->frames[self->side][k]);
  FtVec3 hip = get_hip(self, k), along = ft_vec3_normalize(ft_vec3_sub(ankle.position, hip));
  double span = MAX(ft_vec3_distance(ankle.position, hip), DBL_MIN);
  double down = CLAMP((span + (bones.thigh - bones.shin) * (bones.thigh + bones.shin) / span) / 2,
                      -bones.thigh, bones.thigh);

  leg.knee.position =
      ft_vec3_add_scaled(ft_vec3_add_scaled(hip, along, down), get_knee_way(self, k, along),
                         sqrt(bones.thigh * bones.thigh - down * down));
  set_points(self, k, &leg);
}

static double
get_give(const FtLegEase *self, Point point, int k)
{
  double hold = MIN(self->grips[k].hold, self->grips[MIN(k + 1, self->legs->n_frames - 1)].hold);

  return point == KNEE ? 1 : 1 / (1 + PLANTED_STIFFNESS * hold);
}

/* Finds the least moves that would bring each jerk within its limit. FALSE if all nearly are. */
static gboolean
push_against_jerks(FtLegEase *self, Point point)
{
  gboolean is_rough = FALSE;

  for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
    memset(self->pushes[point][axis], 0, self->legs->n_frames * sizeof(double));
  for (int k = 0; k < count_jerks(self); k++) {
    FtVec3 jerk = get_jerk(self, point, k);
    double size = get_size(jerk), yield = 0;

    if (size <= AIM * self->limits[k])
      continue;
    is_rough |= size > ENOUGH * self->limits[k];
    for (int i = 0; i < 4; i++)
      yield +=
          get_give(self, point, k + i * self->stride) * third_difference[i] * third_difference[i];
    for (int i = 0; i < 4; i++) {
      int frame = k + i * self->stride;
      double share = RELAXATION * (1 - AIM * self->limits[k] / size) *
                     get_give(self, point, frame) * third_difference[i] / yield;

      for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
        self->pushes[point][axis][frame] -= share * jerk.at[axis];
    }
  }
  /* The frames within a stride are pushed each by itself, and must not come apart. */
  for (FtAxis axis = FT_X; axis <= FT_Z && self->stride > 1; axis++)
    ft_curve_smooth(self->pushes[point][axis], self->legs->n_frames, self->stride / 2.0, FALSE);
  return is_rough;
}

static FtVec3
get_pushed(const FtLegEase *self, Point point, int k)
{
  double *const *push = self->pushes[point];

  return ft_vec3_add(self->paths[point][k], ft_vec3(push[FT_X][k], push[FT_Y][k], push[FT_Z][k]));
}

/* Moves the ends of a bone until it has its length; `share` of that is the far end's. */
static void
keep_length(FtVec3 *near, FtVec3 *far, double length, double share)
{
  FtVec3 bone = ft_vec3_sub(*far, *near);
  FtVec3 excess = ft_vec3_add_scaled(bone, ft_vec3_normalize(bone), -length);

  *near = ft_vec3_add_scaled(*near, excess, 1 - share);
  *far = ft_vec3_add_scaled(*far, excess, -share);
}

/* From hip to ankle, once that is pushed to `ankle`. A straight leg's knee goes far for next to no
 * length, so it has the say there; in a bent leg the ankle has. */
static double
choose_span(const FtLegEase *self, int k, FtVec3 ankle)
{
  FtIkLimb limb =
      ft_leg_get_limb(&self->legs->frames[self->side][k], &self->legs->feet[self->side]);
  FtVec3 hip = get_hip(self, k), thigh = ft_vec3_sub(self->paths[KNEE][k], hip);
  FtVec3 leg = ft_vec3_sub(self->paths[ANKLE][k], hip);
  FtVec3 way = get_knee_way(self, k, ft_vec3_normalize(leg));
  double span = ft_vec3_length(leg), out = ft_vec3_dot(thigh, way);
  double wanted = MAX(ft_vec3_dot(ft_vec3_sub(get_pushed(self, KNEE, k), hip), way), 0);
  double gain =
      (out + wanted) / MAX(ft_vec3_length(ft_vec3_flatten(thigh, way)), 0.01 * self->legs->length);
  double stretch =
      (out - wanted + gain * (ft_vec3_distance(ankle, hip) - span)) * gain / (1 + gain * gain);

  return MIN(span + stretch, MAX(span, ft_ik_soften(&limb, INFINITY)));
}

static void
move_foot(const FtLegEase *self, int k, double need, FtTransform *ankle)
{
  FtVec3 foot = ft_vec3_sub(self->paths[TOE][k], self->paths[ANKLE][k]), hip = get_hip(self, k);
  FtVec3 toe = get_pushed(self, TOE, k);

  ankle->position = get_pushed(self, ANKLE, k);
  toe.y = MAX(toe.y, self->paths[TOE][k].y + need);
  keep_length(&ankle->position, &toe, ft_vec3_length(foot), 0.5);
  keep_length(&hip, &ankle->position, choose_span(self, k, ankle->position), 1);
  ankle->rotation =
      ft_quat_multiply(ft_quat_between(foot, ft_vec3_sub(toe, ankle->position)), ankle->rotation);
}

gboolean
ft_leg_ease_apply(FtLegEase *self, const double *needs, FtTransform *ankles)
{
  gboolean is_rough = FALSE;

  for (int k = 0; k < self->legs->n_frames; k++)
    pose(self, k, ankles[k]);
  for (Point point = 0; point < N_POINTS; point++)
    is_rough |= push_against_jerks(self, point);
  for (int k = 0; k < self->legs->n_frames && is_rough; k++)
    move_foot(self, k, needs[k], &ankles[k]);
  return is_rough;
}
