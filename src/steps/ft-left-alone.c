#include "ft-left-alone.h"

#include "ft-sl-left-out.h"
#include "ft-sl-rules.h"

static gboolean
is_keyed(const FtClip *clip, const FtSlMotion *motion, int joint)
{
  const FtSlAnimation *kept = ft_sl_animation_of(clip);
  const char *name = ft_clip_get_info(clip)->skeleton->joints[joint].name;

  return motion[joint].moves[FT_SL_ROTATIONS] || motion[joint].moves[FT_SL_POSITIONS] ||
         (kept != NULL && ft_sl_animation_find_track(kept, name) != NULL);
}

static gboolean
turns_a_bone(const FtRoles *roles, int joint)
{
  for (FtBone bone = 0; bone < FT_N_BONES; bone++) {
    if (roles->joints[bone] == joint)
      return TRUE;
  }
  return FALSE;
}

/* A bone takes the turns of the joints between it and the next above, even if that is mapped to
 * none. The spine and the neck take some of those below them too. */
static gboolean
uses_bone(const FtClip *clip, const FtRoles *roles, const FtSlMotion *motion, FtBone bone)
{
  const FtJoint *joints = ft_clip_get_info(clip)->skeleton->joints;
  int top = roles->joints[bone];
  gboolean is_chain =
      (bone == FT_BONE_SPINE || bone == FT_BONE_NECK) && roles->joints[bone + 1] > top;

  if (top == FT_NO_JOINT)
    return FALSE;
  for (int j = is_chain ? joints[roles->joints[bone + 1]].parent : top;
       j != FT_NO_JOINT &&
       (j >= top || !(turns_a_bone(roles, j) || turns_a_bone(ft_clip_get_info(clip)->roles, j)));
       j = joints[j].parent) {
    if (is_keyed(clip, motion, j))
      return TRUE;
  }
  return FALSE;
}

static FtSlAnimation *
keep_tracks(const FtSlAnimation *given, const FtSkeleton *skeleton,
            const FtSlRestraints *restraints)
{
  g_autoptr(FtSlAnimation) present = ft_sl_animation_new(0);
  FtSlAnimation *self = ft_sl_animation_new_outline(given);

  for (int j = 0; j < skeleton->n_joints; j++) {
    if (restraints[j].curves[FT_SL_ROTATIONS] == FT_SL_AS_IT_IS)
      ft_sl_animation_add_track(present, skeleton->joints[j].name, 0);
  }
  for (guint i = self->constraints->len;
       i-- > 0 && self->constraints->len <= FT_SL_MAX_CONSTRAINTS;) {
    if (!ft_sl_constraint_is_sound(ft_sl_animation_get_constraint(self, i), present))
      g_array_remove_index(self->constraints, i);
  }
  for (guint i = self->tracks->len; i-- > 0;) {
    if (ft_sl_animation_find_track(present, ft_sl_animation_get_track(self, i)->name) == NULL)
      g_array_remove_index(self->tracks, i);
  }
  return self;
}

FtClip *
ft_keep_left_alone(FtClip *before, FtClip *after, const FtJointMap *map, GCancellable *cancellable)
{
  const FtClipInfo *info = ft_clip_get_info(after);
  g_autoptr(FtRoles) roles = ft_joint_map_apply(map, FT_MAP_SOURCE, before, NULL);
  g_autofree FtSlMotion *motion = ft_sl_find_motion(before, G_MAXINT, NULL, cancellable);
  g_autofree FtSlRestraints *restraints = g_new0(FtSlRestraints, info->skeleton->n_joints);

  for (FtBone bone = 0; bone < FT_N_BONES; bone++) {
    if (info->roles->joints[bone] != FT_NO_JOINT && !uses_bone(before, roles, motion, bone))
      restraints[info->roles->joints[bone]] = (FtSlRestraints){{FT_SL_AT_REST, FT_SL_AT_REST}};
  }

  g_autoptr(FtClip) rested = ft_sl_restrain(after, restraints);

  if (ft_sl_animation_of(before) == NULL)
    return g_steal_pointer(&rested);

  g_autoptr(FtSlAnimation) kept =
      keep_tracks(ft_sl_animation_of(before), info->skeleton, restraints);

  return ft_sl_animation_attach(kept, rested);
}
