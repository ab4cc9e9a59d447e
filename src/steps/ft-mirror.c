/* Each joint plays the reflection of what its twin did. */
#include "ft-figure.h"
#include "ft-sl-joints.h"
#include "ft-sl-twins.h"
#include "ft-step.h"
#include "ft-symmetry.h"

#include <glib/gi18n.h>

/* A rig without twins can still be mirrored if it is this near to flat, as a chain is. */
#define MOST_MISFIT (10 * FT_RADIANS_PER_DEGREE)

typedef struct {
  int twin;
  FtQuat parents_flip, flip;
  gboolean is_plain; /* Its angles are its twin's, some of them negated. */
  gboolean travels;  /* Its position is a place in the world, rather than a bone. */
} Swap;

typedef struct {
  FtTransform to_plane; /* Makes up for a mirror that is not at the origin. */
  FtFigure figure;
  gboolean swaps_reference; /* But for its root. Which joints are keyed depends on it. */
  Swap swaps[];
} Mirror;

static gboolean
check(const FtClipInfo *info, const FtSymmetry *symmetry, GError **error)
{
  const FtJoint *joints = info->skeleton->joints;

  if (!symmetry->has_twins && symmetry->misfit > MOST_MISFIT) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                        _("the skeleton has no matching left and right sides to swap"));
    return FALSE;
  }
  for (int j = 0; j < info->skeleton->n_joints; j++) {
    int twin = symmetry->images[j].twin;

    if (twin > j && joints[j].order.n_axes != joints[twin].order.n_axes) {
      g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                  _("“%s” and “%s” cannot swap, as their rotation channels differ"),
                  joints[j].label, joints[twin].label);
      return FALSE;
    }
  }
  return TRUE;
}

/* A retargeted skeleton stays as it is, since its joints are known by number. */
static FtClip *
add_twins(FtClip *clip, const FtEdit *edit)
{
  gboolean is_retargeted = edit->notes != NULL && edit->notes->kinship.n > 0;

  return edit->avatar.body->has_own_bones && !is_retargeted ? ft_sl_add_twins(clip)
                                                            : ft_clip_ref(clip);
}

gboolean
ft_mirror_can_apply(FtClip *given, const FtEdit *edit, GError **error)
{
  g_autoptr(FtClip) clip = add_twins(given, edit);
  g_autofree FtSymmetry *symmetry = ft_symmetry_new(clip, !edit->avatar.body->has_own_bones);

  return check(ft_clip_get_info(clip), symmetry, error);
}

static void
swap_rotation(const FtSkeleton *skeleton, int j, const Swap *swap, const double *given, double *row)
{
  const FtJoint *joint = &skeleton->joints[j];
  const FtJoint *twin = &skeleton->joints[swap->twin];

  for (int i = 0; i < joint->order.n_axes; i++) {
    FtAxis axis = joint->order.axes[i];
    double sign = ft_quat_rotate(swap->flip, ft_vec3_along(axis, 1)).at[axis] < 0 ? -1 : 1;

    row[joint->rotation_columns[i]] = sign * given[twin->rotation_columns[i]];
  }
  if (!swap->is_plain)
    ft_row_set_rotation(
        skeleton, row, j,
        ft_quat_multiply(
            ft_quat_invert(swap->parents_flip),
            ft_quat_multiply(ft_row_get_rotation(skeleton, given, swap->twin), swap->flip)));
}

/* A bone keeps its own length, and swaps only what its channels add to that. */
static void
swap_position(const FtSkeleton *skeleton, int j, const Swap *swap, const double *given, double *row)
{
  FtVec3 position = ft_row_get_position(skeleton, given, swap->twin);
  double kept = swap->travels ? 0 : 1;
  FtVec3 image =
      ft_flip_apply(ft_quat_invert(swap->parents_flip),
                    ft_vec3_add_scaled(position, skeleton->joints[swap->twin].offset, -kept));

  ft_row_set_position(skeleton, row, j,
                      ft_vec3_add_scaled(image, skeleton->joints[j].offset, kept));
}

/* Values that only changed place or sign keep every digit. */
static void
round_computed(const FtJoint *joint, const Swap *swap, gboolean is_shifted, double *row)
{
  for (int i = 0; i < joint->order.n_axes && !swap->is_plain; i++)
    row[joint->rotation_columns[i]] = ft_round_angle(row[joint->rotation_columns[i]]);
  for (int axis = 0; axis < 3 && (is_shifted || !swap->travels); axis++) {
    if (joint->position_columns[axis] != FT_NO_COLUMN)
      row[joint->position_columns[axis]] = ft_round_length(row[joint->position_columns[axis]]);
  }
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Mirror *self = data;
  const FtClipInfo *info = ft_clip_get_info(base);
  gboolean is_shifted = ft_vec3_length(self->to_plane.position) > 0;
  gboolean is_reference = frame < ft_clip_get_first_motion_frame(base);

  ft_clip_read_row(base, frame, row);
  if (is_reference && !self->swaps_reference)
    return;
  if (is_shifted && !is_reference)
    ft_figure_move(&self->figure, info, self->to_plane, row, NULL);

  g_autofree double *given = g_memdup2(row, info->skeleton->n_columns * sizeof *row);

  for (int j = is_reference; j < info->skeleton->n_joints; j++) {
    if (self->swaps[j].twin == FT_NO_JOINT)
      continue;
    swap_rotation(info->skeleton, j, &self->swaps[j], given, row);
    if (ft_joint_has_position(&info->skeleton->joints[j]))
      swap_position(info->skeleton, j, &self->swaps[j], given, row);
    round_computed(&info->skeleton->joints[j], &self->swaps[j],
                   is_shifted || ft_skeleton_position_adds(info->skeleton, j), row);
  }
}

static gboolean
is_plain(const FtSkeleton *skeleton, int joint, const Swap *swap)
{
  const FtEulerOrder *order = &skeleton->joints[joint].order;
  FtQuat flip = swap->flip;

  return ft_quat_is_identity(skeleton->joints[joint].rest) &&
         ft_quat_is_identity(skeleton->joints[swap->twin].rest) &&
         memcmp(order->axes, skeleton->joints[swap->twin].order.axes,
                order->n_axes * sizeof *order->axes) == 0 &&
         fabs(ft_quat_dot(flip, swap->parents_flip)) == 1 &&
         fabs(flip.x) + fabs(flip.y) + fabs(flip.z) + fabs(flip.w) == 1;
}

static Swap
plan_swap(const FtClipInfo *info, const FtSymmetry *symmetry, int trunk, int j)
{
  int parent = info->skeleton->joints[j].parent;
  Swap swap = {symmetry->images[j].twin, ft_symmetry_get_flip_above(symmetry, info->skeleton, j),
               symmetry->images[j].flip};

  swap.is_plain = swap.twin == FT_NO_JOINT || is_plain(info->skeleton, j, &swap);
  swap.travels = parent == FT_NO_JOINT || (j != trunk && parent < trunk) ||
                 ft_skeleton_is_within(info->skeleton, MAX(trunk, info->roles->hips), j);
  return swap;
}

/* Across Second Life's Y, for the joints that a BVH holds in its axes. */
static void
keep_axes(Swap *swap, const FtSkeleton *skeleton, int joint)
{
  if (swap->twin == FT_NO_JOINT || !ft_sl_name_keeps_axes(skeleton->joints[joint].name))
    return;
  swap->flip = swap->parents_flip = (FtQuat){0, 1, 0, 0};
  swap->is_plain = is_plain(skeleton, joint, swap);
}

static FtClip *
mirror_upload_settings(FtClip *clip, const FtEdit *edit)
{
  const FtSlAnimation *given = ft_sl_animation_of(clip);

  if (given == NULL)
    return ft_clip_ref(clip);

  g_autoptr(FtSlAnimation) mirrored =
      ft_sl_animation_new_mirrored(given, ft_clip_get_info(clip)->skeleton);

  if (ft_sl_hands_lack_twin(given->hands) && ft_recipe_get(edit->recipe, "hands") == NULL)
    ft_warn(edit->warnings, "hands-not-mirrored",
            _("the hand pose “%s” has no left-handed form, so it stays on the right hand"),
            ft_sl_hand_names[given->hands]);
  return ft_sl_animation_attach(mirrored, clip);
}

FtClip *
ft_step_mirror(FtClip *given, const FtEdit *edit, GError **error)
{
  g_autoptr(FtClip) clip = add_twins(given, edit);
  const FtBody *body = edit->avatar.body;
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree FtSymmetry *symmetry = ft_symmetry_new(clip, !body->has_own_bones);
  gsize size = sizeof(Mirror) + info->skeleton->n_joints * sizeof(Swap);
  g_autofree Mirror *self = g_malloc(size);

  *self = (Mirror){{.rotation = FT_QUAT_IDENTITY}, ft_figure_find(info), body->counts_from_frame_0};
  if (body->counts_from_frame_0 && ft_clip_get_first_motion_frame(clip) > 0)
    self->to_plane.position.at[symmetry->across] =
        -2 * ft_figure_read_place(clip, 0).position.at[symmetry->across];
  for (int j = 0; j < info->skeleton->n_joints; j++) {
    self->swaps[j] = plan_swap(info, symmetry, self->figure.trunk, j);
    if (body->has_own_bones)
      keep_axes(&self->swaps[j], info->skeleton, j);
    edit->notes->turned[j] |= !self->swaps[j].is_plain;
  }

  g_autoptr(FtClip) mirrored = ft_clip_new_view(clip, info, read_row, self, size);

  return mirror_upload_settings(mirrored, edit);
}
