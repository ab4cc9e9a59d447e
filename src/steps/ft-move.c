/* Shifts a hand or foot in every frame by bending its limb. It keeps the way that it points. */
#include "ft-clean-up.h"
#include "ft-ik.h"
#include "ft-standing.h"
#include "ft-step.h"

#include <glib/gi18n.h>

#define N_SAMPLES 32
/* How much the way that people bend counts against the clip's own bends, each of which is a sine.
 */
#define ANATOMY_WEIGHT 0.5

typedef struct {
  FtLimb limb;
  FtVec3 shift;
  FtVec3 hinge; /* In the frame of the limb's upper joint. */
} Move;

FtLimb
ft_move_find_limb(const FtClip *clip, int joint)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    if (ft_skeleton_is_within(info->skeleton, joint, ft_roles_get(info->roles, FT_BONE_HAND, side)))
      return ft_roles_get_arm(info->roles, side);
    if (ft_skeleton_is_within(info->skeleton, joint, ft_roles_get(info->roles, FT_BONE_FOOT, side)))
      return ft_roles_get_leg(info->roles, side);
  }
  return FT_NO_LIMB;
}

gboolean
ft_move_can_apply(const FtClip *clip, int joint, GError **error)
{
  const FtJoint *joints = ft_clip_get_info(clip)->skeleton->joints;
  FtLimb limb = ft_move_find_limb(clip, joint);

  if (!ft_limb_is_found(limb)) {
    g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                _("only a hand or foot can be moved, and “%s” is neither"), joints[joint].label);
    return FALSE;
  }

  const FtJoint *stiff = &joints[joints[limb.upper].order.n_axes == 0 ? limb.upper : limb.middle];

  if (stiff->order.n_axes == 0) {
    g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                _("“%s” has no rotation channels to bend the limb by"), stiff->label);
    return FALSE;
  }
  return TRUE;
}

/* The axis of the turn from the upper bone to `direction`, in the upper joint's frame. */
static FtVec3
get_bend(FtLimb limb, const FtTransform *world, FtVec3 direction)
{
  return ft_quat_rotate(
      ft_quat_invert(world[limb.upper].rotation),
      ft_vec3_cross(ft_pose_get_direction(world, limb.upper, limb.middle), direction));
}

/* A straight limb does not show which way it bends. Other frames do, and failing them, elbows bend
 * forwards and knees back. */
static FtVec3
find_hinge(const FtClip *clip, FtLimb limb)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);
  gboolean is_leg = limb.end == ft_roles_get(info->roles, FT_BONE_FOOT, FT_LEFT) ||
                    limb.end == ft_roles_get(info->roles, FT_BONE_FOOT, FT_RIGHT);
  FtVec3 usual = ft_quat_rotate(ft_quat_invert(ft_up_get_turn_to_y(info->up)),
                                ft_vec3(0, 0, is_leg ? -ANATOMY_WEIGHT : ANATOMY_WEIGHT));

  ft_standing_pose_find(clip, world);
  ft_pose_to_world(info->skeleton, world);

  FtVec3 sum = get_bend(limb, world, usual);

  for (int i = 0; i < N_SAMPLES; i++) {
    ft_clip_read_world(clip, ft_clip_get_sample_frame(clip, i, N_SAMPLES), world);

    FtVec3 bend = get_bend(limb, world, ft_pose_get_direction(world, limb.middle, limb.end));

    sum = ft_vec3_add_scaled(sum, bend, ft_vec3_length(bend));
  }
  return ft_vec3_normalize(sum);
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Move *self = data;
  const FtSkeleton *skeleton = ft_clip_get_info(base)->skeleton;

  ft_clip_read_row(base, frame, row);
  if (frame < ft_clip_get_first_motion_frame(base))
    return;

  g_autofree double *original = g_memdup2(row, skeleton->n_columns * sizeof *row);
  FtIkLimb posed = {ft_row_get_world(skeleton, row, self->limb.upper),
                    ft_row_get_world(skeleton, row, self->limb.middle),
                    ft_row_get_world(skeleton, row, self->limb.end)};
  FtTransform goal = {ft_vec3_add(posed.end.position, self->shift), posed.end.rotation};

  posed.hinge = ft_quat_rotate(posed.upper.rotation, self->hinge);
  ft_ik_reach(skeleton, self->limb, &posed, goal, row);
  ft_row_round_changes(skeleton, row, original);
}

static FtClip *
move(FtClip *clip, int joint, FtVec3 millimetres, const FtEdit *edit, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  if (!ft_move_can_apply(clip, joint, error))
    return NULL;

  FtLimb limb = ft_move_find_limb(clip, joint);
  Move self = {limb, ft_vec3_scale(millimetres, 0.001 / info->metres_per_unit),
               find_hinge(clip, limb)};

  edit->notes->turned[limb.upper] = edit->notes->turned[limb.middle] =
      edit->notes->turned[limb.end] = TRUE;
  return ft_clip_new_view(clip, info, read_row, &self, sizeof self);
}

FtClip *
ft_step_move(FtClip *clip, const FtEdit *edit, GError **error)
{
  return ft_step_each_joint(clip, "move", move, edit, error);
}
