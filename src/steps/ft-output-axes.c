/* Writes the same poses in other axes, or with another order of rotations. */
#include "ft-step.h"

#include <glib/gi18n.h>

typedef struct {
  FtQuat turn;
  FtAxis images[3];           /* The axis that each becomes, */
  double signs[3];            /* and which way along it. */
  const FtSkeleton *skeleton; /* The view's own. */
} Axes;

static FtVec3
turn_vector(FtVec3 v, gconstpointer data)
{
  const Axes *self = data;
  FtVec3 turned = v;

  for (int axis = 0; axis < 3; axis++)
    turned.at[self->images[axis]] = self->signs[axis] * v.at[axis];
  return turned;
}

static int
find_channel(const FtJoint *joint, FtChannelKind kind, FtAxis axis)
{
  for (int i = 0; i < joint->n_channels; i++) {
    if (joint->channels[i].kind == kind && joint->channels[i].axis == axis)
      return i;
  }
  return -1;
}

static gboolean
has_all(const FtJoint *joint, FtChannelKind kind)
{
  return find_channel(joint, kind, FT_X) >= 0 && find_channel(joint, kind, FT_Y) >= 0 &&
         find_channel(joint, kind, FT_Z) >= 0;
}

/* A joint keeps its channels, except that those of a part set follow their axes. */
static void
add_joint(FtSkeleton *skeleton, const Axes *self, const FtJoint *joint, const char *order)
{
  int added =
      ft_skeleton_add_joint(skeleton, joint->name, joint->parent, turn_vector(joint->offset, self));
  FtVec3 axis = turn_vector(ft_vec3(joint->rest.x, joint->rest.y, joint->rest.z), self);

  skeleton->joints[added].rest = (FtQuat){axis.x, axis.y, axis.z, joint->rest.w};
  for (int i = 0; i < joint->n_channels; i++) {
    FtChannel channel = joint->channels[i];

    if (!has_all(joint, channel.kind))
      channel.axis = self->images[channel.axis];
    else if (channel.kind == FT_ROTATION && order != NULL)
      channel.axis = *order++ - 'X';
    ft_skeleton_add_channel(skeleton, channel);
  }
}

static FtSkeleton *
turn_skeleton(const Axes *self, const FtSkeleton *old, const char *order)
{
  FtSkeleton *skeleton = ft_skeleton_new_like(old);

  for (int j = 0, t = 0; j < old->n_joints; j++) {
    add_joint(skeleton, self, &old->joints[j], order);
    for (; t < old->n_tips && old->tips[t].next_joint <= j + 1; t++)
      ft_skeleton_add_tip(skeleton, old->tips[t].joint, turn_vector(old->tips[t].offset, self));
  }
  return skeleton;
}

/* Whether each angle can simply follow its axis. */
static gboolean
keeps_angles(const Axes *self, const FtJoint *old, const FtJoint *joint)
{
  for (int i = 0; i < old->order.n_axes; i++) {
    if (self->images[old->order.axes[i]] != joint->order.axes[i])
      return FALSE;
  }
  return TRUE;
}

static void
respell(const Axes *self, const FtJoint *joint, FtQuat rotation, double *row)
{
  double degrees[3] = {0};

  ft_quat_to_euler_near(
      ft_quat_multiply(self->turn, ft_quat_multiply(rotation, ft_quat_invert(self->turn))),
      &joint->order, degrees);
  for (int i = 0; i < 3; i++)
    row[joint->rotation_columns[i]] = ft_round_angle(degrees[i]);
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Axes *self = data;
  const FtSkeleton *skeleton = ft_clip_get_info(base)->skeleton;
  g_autofree double *given = ft_clip_new_row(base);

  ft_clip_read_row(base, frame, given);
  for (int j = 0, start = 0; j < skeleton->n_joints; start += skeleton->joints[j++].n_channels) {
    const FtJoint *old = &skeleton->joints[j];
    const FtJoint *joint = &self->skeleton->joints[j];

    for (int i = 0; i < old->n_channels; i++) {
      FtChannel channel = old->channels[i];

      row[start + find_channel(joint, channel.kind, self->images[channel.axis])] =
          given[start + i] * (channel.kind == FT_SCALE ? 1 : self->signs[channel.axis]);
    }
    if (!keeps_angles(self, old, joint))
      respell(self, joint,
              ft_quat_multiply(ft_quat_invert(old->rest), ft_row_get_rotation(skeleton, given, j)),
              row);
  }
}

static Axes
plan_turn(FtUp from, FtUp to)
{
  Axes self = {ft_up_get_turn(from, to)};

  for (FtAxis axis = FT_X; axis <= FT_Z; axis++) {
    FtVec3 image = ft_quat_rotate(self.turn, ft_vec3_along(axis, 1));

    self.images[axis] = ft_vec3_main_axis(image);
    self.signs[axis] = copysign(1, image.at[self.images[axis]]);
  }
  return self;
}

static FtUp
choose_up(const FtClipInfo *info, const FtEdit *edit)
{
  int choice = ft_recipe_get_choice(edit->recipe, "to-up");
  FtUp chosen = choice >= 0 ? (FtUp)(FT_UP_Y + choice) : info->up;

  if (edit->destination->format->body == NULL)
    return chosen;
  if (choice >= 0 && chosen != FT_UP_Y)
    ft_warn(edit->warnings, "up-ignored",
            _("Second Life’s axes are fixed, so the output’s up axis is ignored for a .anim"));
  return FT_UP_Y;
}

FtClip *
ft_step_output_axes(FtClip *clip, const FtEdit *edit, GError **error)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  const char *order = ft_recipe_get_string(edit->recipe, "euler-order");
  FtUp up = choose_up(&info, edit);

  if (up == info.up && order == NULL)
    return ft_clip_ref(clip);

  Axes self = plan_turn(info.up, up);
  g_autoptr(FtSkeleton) skeleton = turn_skeleton(&self, info.skeleton, order);
  g_autoptr(FtSkin) skin = ft_skin_new_changed(info.skin, ft_affine_from_turn(self.turn, 1));

  for (int j = 0; j < skeleton->n_joints; j++)
    edit->notes->turned[j] |= !keeps_angles(&self, &info.skeleton->joints[j], &skeleton->joints[j]);
  for (FtSole *sole = info.soles; sole < info.soles + 2; sole++) {
    sole->down = turn_vector(sole->down, &self);
    sole->forward = turn_vector(sole->forward, &self);
  }
  self.skeleton = info.skeleton = skeleton;
  info.skin = skin;
  info.up = up;
  return ft_clip_new_view(clip, &info, read_row, &self, sizeof self);
}
