#include "ft-shape-builder.h"

/* A person's measures are in millimetres on a leg of this length, and scale with the rig's. */
#define MODEL_LEG_MM 960.0

static void
measure(FtShape *shape, const FtClipInfo *info, const FtTransform *world)
{
  g_autofree FtTransform *body = g_memdup2(world, sizeof *world * info->skeleton->n_joints);

  /* A dummy root stays behind at the origin, and is no part of the figure's size. */
  for (int j = 0; j < info->skeleton->n_joints; j++) {
    if (info->roles->parts[j] == FT_PART_HELPER)
      body[j] = world[info->roles->hips];
  }
  shape->span = ft_pose_get_span(info->skeleton, body);
  if (shape->span < 1e-12)
    shape->span = 1 / info->metres_per_unit;

  if (ft_roles_have_legs(info->roles))
    shape->leg_length = (ft_limb_get_length(ft_roles_get_leg(info->roles, FT_LEFT), world) +
                         ft_limb_get_length(ft_roles_get_leg(info->roles, FT_RIGHT), world)) /
                        2;
  if (shape->leg_length < 1e-12)
    shape->leg_length = shape->span / 2;
  if (info->roles->is_human)
    shape->span = 1.9 * shape->leg_length;
}

FtShape *
ft_shape_new(const FtClipInfo *info, const FtTransform *world)
{
  g_autofree gboolean *fleshed = g_new0(gboolean, info->skeleton->n_joints);
  FtShape *shape = g_new0(FtShape, 1);
  const FtRoles *roles = info->roles;

  *shape = (FtShape){.heels = {-1, -1}, .toes = {-1, -1}, .seats = {-1, -1}};
  measure(shape, info, world);

  FtShapeBuilder builder = {info,
                            info->skeleton,
                            roles,
                            world,
                            shape->leg_length / MODEL_LEG_MM,
                            g_array_new(FALSE, FALSE, sizeof(FtBall)),
                            g_array_new(FALSE, FALSE, sizeof(FtCapsule)),
                            fleshed,
                            shape};

  if (roles->is_human)
    ft_shape_add_person(&builder);
  ft_shape_add_plain_bones(&builder);

  shape->n_balls = (int)builder.balls->len;
  shape->balls = (FtBall *)g_array_free(builder.balls, FALSE);
  shape->n_capsules = (int)builder.capsules->len;
  shape->capsules = (FtCapsule *)g_array_free(builder.capsules, FALSE);
  return shape;
}

void
ft_shape_free(FtShape *self)
{
  g_free(self->balls);
  g_free(self->capsules);
  g_free(self);
}

static int
copy_ball_down(FtShape *self, int ball, FtVec3 down)
{
  self->balls = g_renew(FtBall, self->balls, self->n_balls + 1);
  self->balls[self->n_balls] = self->balls[ball];
  self->balls[self->n_balls].offset = ft_vec3_add(self->balls[ball].offset, down);
  return self->n_balls++;
}

static void
add_sole_part(FtShape *self, int from, int to, FtSide side, int twin)
{
  self->capsules = g_renew(FtCapsule, self->capsules, self->n_capsules + 1);
  self->capsules[self->n_capsules] =
      (FtCapsule){from, to, side, twin, self->balls[from].joints[0], TRUE};
  self->n_capsules++;
}

void
ft_shape_add_soles(FtShape *self, const FtClipInfo *info, double thickness)
{
  for (FtSide side = FT_LEFT; side <= FT_RIGHT && self->heels[side] >= 0; side++) {
    FtVec3 down = ft_vec3_scale(info->soles[side].down, thickness);
    int heel = copy_ball_down(self, self->heels[side], down);
    int toe = copy_ball_down(self, self->toes[side], down);

    add_sole_part(self, self->heels[side], self->toes[side], side, self->n_capsules + 1);
    add_sole_part(self, heel, toe, side, self->n_capsules - 1);
    self->heels[side] = heel;
    self->toes[side] = toe;
  }
}

FtVec3
ft_ball_get_centre(const FtBall *ball, const FtTransform *world, double scale)
{
  FtVec3 centre =
      ft_quat_rotate(world[ball->joints[0]].rotation, ft_vec3_scale(ball->offset, scale));

  for (int i = 0; i < 3; i++)
    centre = ft_vec3_add_scaled(centre, world[ball->joints[i]].position, ball->weights[i]);
  return centre;
}
