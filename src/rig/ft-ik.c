#include "ft-ik.h"

/* The sine of the bend at which a limb's own plane counts as much as the hinge that it was given.
 */
#define HINT_WEIGHT 0.3
/* The shares of its spare length that a softened limb uses freely, and that it never goes past. */
#define EASY_SLACK 0.4
#define USABLE_SLACK 0.7

static FtVec3
upper_bone(const FtIkLimb *posed)
{
  return ft_vec3_sub(posed->middle.position, posed->upper.position);
}

static FtVec3
lower_bone(const FtIkLimb *posed)
{
  return ft_vec3_sub(posed->end.position, posed->middle.position);
}

static FtVec3
find_hinge(const FtIkLimb *posed)
{
  FtVec3 upper = upper_bone(posed);
  FtVec3 lower = lower_bone(posed);
  FtVec3 normal = ft_vec3_cross(upper, lower);
  double squares = ft_vec3_dot(upper, upper) * ft_vec3_dot(lower, lower);

  if (ft_vec3_dot(normal, normal) >= HINT_WEIGHT * HINT_WEIGHT * squares)
    return ft_vec3_normalize(normal);

  FtVec3 own = ft_vec3_scale(normal, 1 / sqrt(squares));
  double bend = ft_vec3_length(own);
  /* A joint that is locked a little past straight still bends forwards. */
  double trust = ft_vec3_dot(own, posed->hinge) < 0 ? -1 : 1;
  FtVec3 hinge = ft_vec3_add_scaled(ft_vec3_scale(own, trust * bend), posed->hinge,
                                    pow(HINT_WEIGHT - bend, 2));

  return ft_vec3_normalize(ft_vec3_flatten(hinge, ft_vec3_normalize(upper)));
}

/* The turn of the lower bone that puts its end at `distance` from the top of the limb. */
static FtQuat
find_bend(const FtIkLimb *posed, double distance)
{
  FtVec3 hinge = find_hinge(posed);
  FtVec3 upper = upper_bone(posed);
  FtVec3 lower = lower_bone(posed);
  FtVec3 swung = ft_vec3_flatten(lower, hinge);
  double product = 2 * sqrt(ft_vec3_dot(upper, upper) * ft_vec3_dot(swung, swung));

  if (product == 0 || ft_vec3_dot(hinge, hinge) == 0)
    return FT_QUAT_IDENTITY;

  double cosine =
      (distance * distance - ft_vec3_dot(upper, upper) - ft_vec3_dot(lower, lower)) / product;
  double wanted = CLAMP(cosine, -1, 1);
  double now = CLAMP(2 * ft_vec3_dot(upper, swung) / product, -1, 1);
  /* Of half the difference between the angles that have those cosines. */
  double sine = (sqrt((1 - wanted) * (1 + now)) - sqrt((1 + wanted) * (1 - now))) / 2;
  /* Past straight, lengthening is a forward turn as well. */
  gboolean is_past = ft_vec3_dot(ft_vec3_cross(upper, swung), hinge) < 0;
  FtVec3 turn = ft_vec3_scale(hinge, is_past ? fabs(sine) : sine);

  return (FtQuat){turn.x, turn.y, turn.z, sqrt(1 - sine * sine)};
}

FtQuat
ft_ik_turn(const FtSkeleton *skeleton, double *row, int joint, FtQuat world, FtQuat turn)
{
  FtVec3 axis = ft_quat_rotate(ft_quat_invert(world), ft_vec3(turn.x, turn.y, turn.z));
  FtQuat before = ft_row_get_rotation(skeleton, row, joint);

  ft_row_set_rotation(skeleton, row, joint,
                      ft_quat_multiply(before, (FtQuat){axis.x, axis.y, axis.z, turn.w}));
  if (skeleton->joints[joint].order.n_axes == 3)
    return turn;

  FtQuat parent = ft_quat_multiply(world, ft_quat_invert(before));

  return ft_quat_multiply(ft_quat_multiply(parent, ft_row_get_rotation(skeleton, row, joint)),
                          ft_quat_invert(world));
}

void
ft_ik_reach(const FtSkeleton *skeleton, FtLimb limb, const FtIkLimb *posed, FtTransform goal,
            double *row)
{
  FtVec3 wanted = ft_vec3_sub(goal.position, posed->upper.position);
  FtQuat bend = ft_ik_turn(skeleton, row, limb.middle, posed->middle.rotation,
                           find_bend(posed, ft_vec3_length(wanted)));
  FtVec3 bent = ft_vec3_add(upper_bone(posed), ft_quat_rotate(bend, lower_bone(posed)));
  FtQuat swing =
      ft_ik_turn(skeleton, row, limb.upper, posed->upper.rotation, ft_quat_between(bent, wanted));
  FtQuat carried = ft_quat_multiply(ft_quat_multiply(swing, bend), posed->end.rotation);

  ft_ik_turn(skeleton, row, limb.end, carried,
             ft_quat_multiply(goal.rotation, ft_quat_invert(carried)));
}

/* Its length as it is posed, plus a share of what it has to spare. */
static double
get_reach(const FtIkLimb *posed, double share)
{
  double now = ft_vec3_distance(posed->upper.position, posed->end.position);
  double full = ft_vec3_length(upper_bone(posed)) + ft_vec3_length(lower_bone(posed));

  return now + share * (full - now);
}

double
ft_ik_get_easy_reach(const FtIkLimb *posed)
{
  return get_reach(posed, EASY_SLACK);
}

double
ft_ik_soften(const FtIkLimb *posed, double distance)
{
  double easy = ft_ik_get_easy_reach(posed);

  if (distance <= easy)
    return distance;

  double slack = get_reach(posed, USABLE_SLACK) - easy;

  return slack > 0 ? easy + slack * tanh((distance - easy) / slack) : easy;
}
