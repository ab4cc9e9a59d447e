#include "ft-reacher.h"

#include "ft-error.h"
#include "ft-ik.h"
#include "ft-standing.h"

#include <glib/gi18n.h>

#define N_SAMPLES 32
/* How much the way that people bend counts against the clip's own bends, each of which is a sine.
 */
#define ANATOMY_WEIGHT 0.5
/* Each leg pulls the hips in turn, until both can reach. */
#define N_PULLS 12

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

FtReacher
ft_reacher_find(const FtClip *clip, FtLimb limb)
{
  return (FtReacher){limb, find_hinge(clip, limb)};
}

gboolean
ft_limb_can_reach(const FtClip *clip, FtLimb limb, GError **error)
{
  const FtJoint *joints = ft_clip_get_info(clip)->skeleton->joints;
  const FtJoint *stiff = &joints[joints[limb.upper].order.n_axes == 0 ? limb.upper : limb.middle];

  if (stiff->order.n_axes > 0)
    return TRUE;
  g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
              _("“%s” has no rotation channels to bend the limb by"), stiff->label);
  return FALSE;
}

static FtIkLimb
read_limb(const FtReacher *self, const FtSkeleton *skeleton, const double *row)
{
  FtIkLimb posed = {ft_row_get_world(skeleton, row, self->limb.upper),
                    ft_row_get_world(skeleton, row, self->limb.middle),
                    ft_row_get_world(skeleton, row, self->limb.end)};

  posed.hinge = ft_quat_rotate(posed.upper.rotation, self->hinge);
  return posed;
}

void
ft_reacher_reach(const FtReacher *self, const FtSkeleton *skeleton, FtTransform goal, double *row)
{
  FtIkLimb posed = read_limb(self, skeleton, row);

  ft_ik_reach(skeleton, self->limb, &posed, goal, row);
}

/* The least shift of the hips that puts both goals within easy reach, in the measure of the holds.
 */
static FtVec3
find_give(const FtIkLimb posed[2], const FtTransform goals[2], const double holds[2])
{
  FtVec3 give = ft_vec3(0, 0, 0);
  double reaches[2];

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    double easy = ft_ik_get_easy_reach(&posed[side]);
    double wanted = ft_vec3_distance(goals[side].position, posed[side].upper.position);

    reaches[side] = easy + (1 - holds[side]) * fmax(wanted - easy, 0);
  }
  for (int pull = 0; pull < 2 * N_PULLS; pull++) {
    FtVec3 gap =
        ft_vec3_sub(goals[pull % 2].position, ft_vec3_add(posed[pull % 2].upper.position, give));

    if (holds[pull % 2] > 0)
      give = ft_vec3_add_scaled(give, ft_vec3_normalize(gap),
                                fmax(ft_vec3_length(gap) - reaches[pull % 2], 0));
  }
  return give;
}

void
ft_plant_feet(const FtReacher legs[2], const FtFigure *figure, const FtClipInfo *info,
              const FtTransform goals[2], const double holds[2], double *row)
{
  const FtSkeleton *skeleton = info->skeleton;
  const FtIkLimb before[] = {read_limb(&legs[FT_LEFT], skeleton, row),
                             read_limb(&legs[FT_RIGHT], skeleton, row)};

  ft_figure_move(figure, info, (FtTransform){find_give(before, goals, holds), FT_QUAT_IDENTITY},
                 row, NULL);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    FtIkLimb posed = read_limb(&legs[side], skeleton, row);
    FtVec3 wanted = ft_vec3_sub(goals[side].position, posed.upper.position);
    FtTransform goal = {ft_vec3_add_scaled(posed.upper.position, ft_vec3_normalize(wanted),
                                           ft_ik_soften(&posed, ft_vec3_length(wanted))),
                        goals[side].rotation};

    ft_ik_reach(skeleton, legs[side].limb, &posed, goal, row);
  }
}

void
ft_reacher_mark_turned(const FtReacher *self, guint8 *turned)
{
  turned[self->limb.upper] = turned[self->limb.middle] = turned[self->limb.end] = TRUE;
}
