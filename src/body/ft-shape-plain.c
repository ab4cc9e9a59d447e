/* Flesh for animals, fingers, tails and whatever else has no model. */
#include "ft-shape-builder.h"

/* Slimmer when short, and thinning towards an extremity, whose
 * joints a rigger puts on the skin. */
static double
plain_radius(const FtShapeBuilder *self, int joint, double length, double reach_below)
{
  double span = self->shape->span;

  if (self->roles->parts[joint] == FT_PART_FINGER)
    return (self->roles->parts[self->skeleton->joints[joint].parent] == FT_PART_FINGER ? 9.5 : 13) *
           self->mm;
  return fmin(0.005 * span + 0.07 * reach_below, fmin(0.012 * span + 0.2 * length, 0.04 * span));
}

void
ft_shape_add_plain_bones(FtShapeBuilder *self)
{
  const FtSkeleton *skeleton = self->skeleton;
  g_autofree double *reach = g_new0(double, skeleton->n_joints);
  g_autofree int *balls = g_new0(int, skeleton->n_joints);

  for (int t = 0; t < skeleton->n_tips; t++) {
    int joint = skeleton->tips[t].joint;

    reach[joint] = fmax(reach[joint], ft_vec3_length(skeleton->tips[t].offset));
  }
  for (int j = skeleton->n_joints - 1; j >= 0; j--) {
    int parent = skeleton->joints[j].parent;

    if (parent != FT_NO_JOINT)
      reach[parent] = fmax(reach[parent], reach[j] + distance(self, parent, j));
  }

  for (int j = 0; j < skeleton->n_joints; j++) {
    int parent = skeleton->joints[j].parent;
    gboolean is_loose = parent == FT_NO_JOINT || self->roles->parts[parent] == FT_PART_HELPER;

    if (self->fleshed[j] || self->roles->parts[j] == FT_PART_HELPER)
      continue;

    double radius =
        plain_radius(self, j, is_loose ? reach[j] : distance(self, parent, j), reach[j]);

    /* A lone joint is all there is to see. */
    if (is_loose && reach[j] == 0)
      radius = 0.04 * self->shape->span;
    balls[j] = add_ball(self, j, ft_vec3(0, 0, 0), radius);
    if (is_loose)
      join(self, balls[j], balls[j], self->roles->sides[j]);
    else if (self->fleshed[parent])
      join(self, add_ball(self, parent, ft_vec3(0, 0, 0), 1.6 * radius), balls[j],
           self->roles->sides[j]);
    else
      join(self, balls[parent], balls[j], self->roles->sides[j]);
  }

  for (int t = 0; t < skeleton->n_tips; t++) {
    const FtTip *tip = &skeleton->tips[t];

    if (self->fleshed[tip->joint] || self->roles->parts[tip->joint] == FT_PART_HELPER)
      continue;
    join(self, balls[tip->joint],
         add_ball(self, tip->joint, tip->offset, 0.85 * plain_radius(self, tip->joint, 0, 0)),
         self->roles->sides[tip->joint]);
  }

  for (FtSide side = FT_LEFT; side <= FT_RIGHT && ft_roles_have_legs(self->roles); side++) {
    FtLimb leg = ft_roles_get_leg(self->roles, side);

    if (self->fleshed[leg.end])
      continue;
    self->shape->heels[side] = balls[leg.end];
    self->shape->toes[side] = balls[ft_limb_get_last(leg)];
  }
}
