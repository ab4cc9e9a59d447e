/* Positions say where each bone points, and not how it is twisted. A bent knee or elbow shows that
 * for its limb. Anything else keeps its parent's twist, or the one that a body would choose. */
#include "ft-fit-parts.h"
#include "ft-spline.h"

/* Cosines of a bend. It starts to show the twist at the first, and settles it at the second. */
#define SLIGHT_BEND 0.985
#define PLAIN_BEND 0.82
/* Bent backwards, a limb is more likely locked past straight than twisted half a turn. */
#define SLIGHT_BACK_BEND 0.87
#define PLAIN_BACK_BEND 0.6

/* Against keeping the twist of the frames on either side, which has a weight of 1. */
#define BEND_WEIGHT 12
#define FOOT_WEIGHT 0.3
#define REST_WEIGHT 0.06

/* Cosines of the angles within which an ankle rolls fully, and at all, to keep a sole level. */
#define FULL_ROLL 0.87
#define LEAST_ROLL 0.5

/* Metres above the floor at which toes are bent by it fully, and not at all. */
#define PRESSED_TOES 0.03
#define FREE_TOES 0.11
#define MOST_TOE_BEND (70 * FT_RADIANS_PER_DEGREE)

typedef struct {
  const FtBuild *build;
  const FtPositions *positions;
  FtQuat *turns;
} Rig;

typedef struct {
  int upper, middle, end;
  int toe;      /* Or FT_NO_JOINT. */
  FtVec3 hinge; /* At rest. A turn about it bends the middle joint. */
} Limb;

static FtQuat *
get_turns(const Rig *self, int k)
{
  return self->turns + (gsize)k * self->build->n_joints;
}

static FtVec3
get_direction(const Rig *self, int k, int joint)
{
  const FtVec3 *points = ft_positions_get_frame(self->positions, k);

  return ft_vec3_normalize(ft_vec3_sub(points[joint], points[ft_smpl_joints[joint].parent]));
}

/* Turns the parent of `joint` as little from `start` as points it there. */
static FtQuat
aim(const Rig *self, int k, int joint, FtQuat start)
{
  return get_turns(self, k)[ft_smpl_joints[joint].parent] =
             ft_quat_aim(start, self->build->offsets[joint], get_direction(self, k, joint));
}

static FtQuat
blend(FtQuat a, FtQuat b, double t)
{
  double s = 1 - t;

  t = copysign(t, ft_quat_dot(a, b));
  return ft_quat_normalize(
      (FtQuat){s * a.x + t * b.x, s * a.y + t * b.y, s * a.z + t * b.z, s * a.w + t * b.w});
}

static void
turn_trunk(const Rig *self, int k, FtTrunk trunk)
{
  FtQuat *turns = get_turns(self, k);

  turns[FT_SMPL_PELVIS] = trunk.pelvis;
  turns[FT_SMPL_SPINE3] = trunk.chest;
  aim(self, k, FT_SMPL_SPINE2, blend(trunk.pelvis, trunk.chest, 1 / 3.0));
  aim(self, k, FT_SMPL_SPINE3, blend(trunk.pelvis, trunk.chest, 2 / 3.0));
  turns[FT_SMPL_HEAD] = aim(self, k, FT_SMPL_HEAD, trunk.chest);
  for (int side = FT_LEFT; side <= FT_RIGHT; side++)
    aim(self, k, FT_SMPL_SHOULDER + side, trunk.chest);
}

static void
add_wish(FtWish *wish, FtVec3 hinge, double weight)
{
  wish->target = ft_vec3_add_scaled(wish->target, hinge, weight);
  wish->weight += weight;
}

/* Where the hinge seems to be, as the untwisted upper bone sees it. The target is a weighted sum.
 */
static FtWish
observe_hinge(const Rig *self, const Limb *limb, int k)
{
  FtQuat swing = aim(self, k, limb->middle, get_turns(self, k)[ft_smpl_joints[limb->upper].parent]);
  FtVec3 upper = ft_vec3_normalize(self->build->offsets[limb->middle]);
  FtVec3 lower = ft_quat_rotate(ft_quat_invert(swing), get_direction(self, k, limb->end));
  FtVec3 hinge = ft_vec3_normalize(ft_vec3_cross(upper, lower));
  double astray = (1 - ft_vec3_dot(hinge, limb->hinge)) / 2;
  /* An arm twists much further than a leg does. */
  double backwards = limb->toe != FT_NO_JOINT ? astray : astray * astray;
  double shown =
      ft_ramp(ft_vec3_dot(upper, lower), SLIGHT_BEND + backwards * (SLIGHT_BACK_BEND - SLIGHT_BEND),
              PLAIN_BEND + backwards * (PLAIN_BACK_BEND - PLAIN_BEND));
  FtWish wish = {0};

  add_wish(&wish, hinge, BEND_WEIGHT * shown * shown);
  add_wish(&wish, limb->hinge, REST_WEIGHT * (1 - shown));
  if (limb->toe != FT_NO_JOINT) {
    FtVec3 foot = ft_quat_rotate(ft_quat_invert(swing), get_direction(self, k, limb->toe));

    add_wish(&wish, ft_vec3_cross(foot, lower), FOOT_WEIGHT * (1 - shown));
  }
  return wish;
}

/* Leaves in each target the least squares between the wishes and keeping still, a tridiagonal
 * system. */
static void
steady(FtWish *wishes, int n)
{
  for (int k = 0; k < n; k++) {
    wishes[k].weight += (k > 0) + (k < n - 1);
    if (k > 0) {
      wishes[k].weight -= 1 / wishes[k - 1].weight;
      wishes[k].target = ft_vec3_add(wishes[k].target, wishes[k - 1].target);
    }
    wishes[k].target = ft_vec3_scale(wishes[k].target, 1 / wishes[k].weight);
  }
  for (int k = n - 2; k >= 0; k--)
    wishes[k].target =
        ft_vec3_add_scaled(wishes[k].target, wishes[k + 1].target, 1 / wishes[k].weight);
}

/* A sole stays level under a leg that leans sideways, as far as an ankle rolls. */
static FtQuat
turn_foot(const Rig *self, const Limb *limb, int k)
{
  FtQuat *turns = get_turns(self, k);
  FtQuat aimed = aim(self, k, limb->toe, turns[limb->middle]);
  FtVec3 foot = get_direction(self, k, limb->toe);
  FtVec3 across = ft_quat_rotate(aimed, limb->hinge);
  FtVec3 level = ft_vec3_cross(ft_vec3(0, 1, 0), foot);
  double share = ft_ramp(ft_vec3_dot(ft_vec3_normalize(level), across), LEAST_ROLL, FULL_ROLL) *
                 ft_ramp(ft_vec3_length(level), 0.1, 0.6);

  return ft_quat_roll(aimed, foot, limb->hinge,
                      ft_vec3_lerp(across, ft_vec3_normalize(level), share));
}

/* Toes on the floor stay flat as the heel rises. */
static FtQuat
bend_toes(const Rig *self, const Limb *limb, int k)
{
  FtQuat foot = get_turns(self, k)[limb->end];
  FtVec3 axes[3];
  double height = ft_positions_get_frame(self->positions, k)[limb->toe].y - self->build->floor;

  ft_quat_get_axes(foot, axes);

  /* A foot that lies on its instep, as in kneeling, has them stretched out. */
  double share = ft_ramp(height / self->build->size, FREE_TOES, PRESSED_TOES) *
                 ft_ramp(axes[FT_Y].y, -0.6, -0.1);

  if (share == 0 || axes[FT_Z].y >= 0)
    return foot;
  return ft_quat_multiply(
      foot, ft_quat_from_axis_angle(limb->hinge,
                                    -share * MIN(asin(MIN(-axes[FT_Z].y, 1)), MOST_TOE_BEND)));
}

static void
turn_limb(const Rig *self, const Limb *limb)
{
  int n = self->positions->n_frames;
  g_autofree FtWish *wishes = g_new0(FtWish, n);
  FtVec3 axis = ft_vec3_normalize(self->build->offsets[limb->middle]);

  for (int k = 0; k < n; k++)
    wishes[k] = observe_hinge(self, limb, k);
  steady(wishes, n);
  for (int k = 0; k < n; k++) {
    FtQuat *turns = get_turns(self, k);

    turns[limb->upper] = ft_quat_multiply(
        turns[limb->upper], ft_quat_roll(FT_QUAT_IDENTITY, axis, limb->hinge, wishes[k].target));
    turns[limb->end] = aim(self, k, limb->end, turns[limb->upper]);
    if (limb->toe != FT_NO_JOINT) {
      turns[limb->end] = turn_foot(self, limb, k);
      turns[limb->toe] = bend_toes(self, limb, k);
    }
  }
}

void
ft_build_find_turns(const FtBuild *self, const FtPositions *positions, const FtTrunk *trunks,
                    FtQuat *turns)
{
  Rig rig = {self, positions, turns};

  for (int k = 0; k < positions->n_frames; k++)
    turn_trunk(&rig, k, trunks[k]);
  for (int side = FT_LEFT; side <= FT_RIGHT; side++) {
    int hand = FT_SMPL_HAND + side, wrist = FT_SMPL_WRIST + side;

    turn_limb(&rig, &(Limb){FT_SMPL_HIP + side, FT_SMPL_KNEE + side, FT_SMPL_ANKLE + side,
                            FT_SMPL_TOE + side, ft_vec3(1, 0, 0)});
    turn_limb(&rig, &(Limb){FT_SMPL_SHOULDER + side, FT_SMPL_ELBOW + side, wrist, FT_NO_JOINT,
                            ft_vec3(0, side == FT_LEFT ? -1 : 1, 0)});
    for (int k = 0; k < positions->n_frames && hand < self->n_joints; k++)
      get_turns(&rig, k)[hand] = aim(&rig, k, hand, get_turns(&rig, k)[wrist]);
  }
}
