#include "ft-sl-rules.h"

#include "ft-sl-joints.h"

#include <glib/gi18n.h>
#include <string.h>

#define N_TYPES 2

int
ft_sl_constraint_get_volume(const FtSlConstraint *self, int end)
{
  const char *name = self->volumes[end];

  for (int volume = 0; volume < FT_SL_N_VOLUMES; volume++) {
    if (strncmp(name, ft_sl_volumes[volume].name, sizeof self->volumes[end]) == 0)
      return volume;
  }
  return end == FT_SL_TARGET && strncmp(name, "GROUND", sizeof self->volumes[end]) == 0
             ? FT_SL_GROUND
             : FT_SL_NO_VOLUME;
}

static FtSlRefusal
check_chain(const FtSlConstraint *self, const FtSlAnimation *animation)
{
  const FtSlVolume *volume = &ft_sl_volumes[ft_sl_constraint_get_volume(self, FT_SL_SOURCE)];
  int bone = ft_sl_find_bone(volume->bone);

  for (int i = 0; i <= self->chain_length; i++, bone = ft_sl_bones[bone].parent) {
    if (bone == FT_NO_JOINT)
      return (FtSlRefusal){g_strdup_printf(
          _("the constraint on %s has a chain that runs past the pelvis"), volume->name)};
    if (ft_sl_animation_find_track(animation, ft_sl_bones[bone].name) == NULL)
      return (FtSlRefusal){
          g_strdup_printf(_("the constraint on %s has “%s” in its chain, which is not animated"),
                          volume->name, ft_sl_bones[bone].name),
          g_strdup(ft_sl_bones[bone].name), TRUE};
  }
  return (FtSlRefusal){NULL};
}

static FtSlRefusal
check_constraint(const FtSlConstraint *self, const FtSlAnimation *animation)
{
  if (self->type >= N_TYPES)
    return (FtSlRefusal){g_strdup(_("a constraint is of no known type"))};
  for (int end = FT_SL_SOURCE; end <= FT_SL_TARGET; end++) {
    if (ft_sl_constraint_get_volume(self, end) != FT_SL_NO_VOLUME)
      continue;

    g_autofree char *bytes = g_strndup(self->volumes[end], sizeof self->volumes[end]);
    g_autofree char *name = g_utf8_make_valid(bytes, -1);

    return (FtSlRefusal){
        g_strdup_printf(_("a constraint names “%s”, which is no collision volume"), name)};
  }
  return check_chain(self, animation);
}

gboolean
ft_sl_constraint_is_sound(const FtSlConstraint *self, const FtSlAnimation *animation)
{
  g_auto(FtSlRefusal) refusal = check_constraint(self, animation);

  return refusal.cause == NULL;
}

gboolean
ft_sl_animation_is_constrained(const FtSlAnimation *self)
{
  return self != NULL && self->constraints->len > 0 &&
         self->constraints->len <= FT_SL_MAX_CONSTRAINTS;
}

FtSlRefusal
ft_sl_find_refusal(const FtSlAnimation *animation)
{
  FtSlRefusal refusal = {NULL};

  for (guint i = 0; i < animation->tracks->len; i++) {
    const FtSlTrack *track = ft_sl_animation_get_track(animation, i);

    if (track->joint == FT_NO_JOINT)
      return (FtSlRefusal){g_strdup_printf(_("Second Life has no joint called “%s”"), track->name),
                           g_strdup(track->name)};
  }
  for (guint i = 0; ft_sl_animation_is_constrained(animation) && i < animation->constraints->len &&
                    refusal.cause == NULL;
       i++)
    refusal = check_constraint(ft_sl_animation_get_constraint(animation, i), animation);
  return refusal;
}

void
ft_sl_refusal_clear(FtSlRefusal *self)
{
  g_free(self->cause);
  g_free(self->joint);
}
