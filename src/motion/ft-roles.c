#include "ft-roles.h"

gboolean
ft_roles_have_arms(const FtRoles *self)
{
  return ft_limb_is_found(&self->arms[FT_LEFT]) && ft_limb_is_found(&self->arms[FT_RIGHT]);
}

gboolean
ft_roles_have_legs(const FtRoles *self)
{
  return ft_limb_is_found(&self->legs[FT_LEFT]) && ft_limb_is_found(&self->legs[FT_RIGHT]);
}

double
ft_limb_get_length(const FtLimb *limb, const FtTransform *world)
{
  return ft_vec3_distance(world[limb->upper].position, world[limb->middle].position) +
         ft_vec3_distance(world[limb->middle].position, world[limb->end].position);
}

FtRoles *
ft_roles_with_hips(const FtRoles *self, int hips)
{
  FtRoles *copy = g_atomic_rc_box_dup(sizeof *self, (gpointer)self);

  copy->sides = g_memdup2(self->sides, sizeof(FtSide) * self->n_joints);
  copy->parts = g_memdup2(self->parts, sizeof(FtPart) * self->n_joints);
  copy->hips = hips;
  return copy;
}

FtRoles *
ft_roles_ref(FtRoles *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  FtRoles *self = data;

  g_free(self->sides);
  g_free(self->parts);
}

void
ft_roles_unref(FtRoles *self)
{
  g_atomic_rc_box_release_full(self, clear);
}
