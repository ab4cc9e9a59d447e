#include "ft-skeleton.h"

FtSkeleton *
ft_skeleton_new(void)
{
  return g_atomic_rc_box_new0(FtSkeleton);
}

FtSkeleton *
ft_skeleton_new_like(const FtSkeleton *other)
{
  FtSkeleton *self = ft_skeleton_new();

  self->positions_add = other->positions_add;
  self->root_adds = other->root_adds;
  return self;
}

FtSkeleton *
ft_skeleton_ref(FtSkeleton *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  FtSkeleton *self = data;

  for (int i = 0; i < self->n_joints; i++) {
    g_free(self->joints[i].name);
    g_free(self->joints[i].label);
  }
  g_free(self->joints);
  g_free(self->tips);
}

void
ft_skeleton_unref(FtSkeleton *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

static gboolean
has_label(const FtSkeleton *self, const char *label)
{
  for (int j = 0; j < self->n_joints; j++) {
    if (g_str_equal(self->joints[j].label, label))
      return TRUE;
  }
  return FALSE;
}

/* Names in another encoding often differ only in the bytes that are replaced. */
static char *
make_label(const FtSkeleton *self, const char *name)
{
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  char *label = g_strdup(valid);
  int n_alike = 0;

  if (g_str_equal(valid, name) || !has_label(self, valid))
    return label;
  for (int j = 0; j < self->n_joints; j++)
    n_alike += g_str_has_prefix(self->joints[j].label, valid);
  while (has_label(self, label)) {
    g_free(label);
    label = g_strdup_printf("%s_%d", valid, ++n_alike);
  }
  return label;
}

int
ft_skeleton_add_joint(FtSkeleton *self, const char *name, int parent, FtVec3 offset)
{
  g_return_val_if_fail(parent < self->n_joints, FT_NO_JOINT);

  self->joints = g_renew(FtJoint, self->joints, self->n_joints + 1);
  self->joints[self->n_joints] = (FtJoint){
      .name = g_strdup(name),
      .label = make_label(self, name),
      .parent = parent,
      .offset = offset,
      .rest = FT_QUAT_IDENTITY,
      .position_columns = {FT_NO_COLUMN, FT_NO_COLUMN, FT_NO_COLUMN},
  };
  return self->n_joints++;
}

gboolean
ft_skeleton_add_channel(FtSkeleton *self, FtChannel channel)
{
  g_return_val_if_fail(self->n_joints > 0, FALSE);

  FtJoint *joint = &self->joints[self->n_joints - 1];

  for (int i = 0; i < joint->n_channels; i++) {
    if (joint->channels[i].kind == channel.kind && joint->channels[i].axis == channel.axis)
      return FALSE;
  }

  joint->channels[joint->n_channels++] = channel;
  if (channel.kind == FT_POSITION) {
    joint->position_columns[channel.axis] = self->n_columns;
  } else if (channel.kind == FT_ROTATION) {
    joint->rotation_columns[joint->order.n_axes] = self->n_columns;
    joint->order.axes[joint->order.n_axes++] = channel.axis;
  }
  self->n_columns++;
  return TRUE;
}

void
ft_skeleton_add_axes(FtSkeleton *self, FtChannelKind kind, FtAxis first)
{
  for (int i = 0; i < 3; i++)
    ft_skeleton_add_channel(self, (FtChannel){kind, (first + i) % 3});
}

void
ft_skeleton_add_tip(FtSkeleton *self, int joint, FtVec3 offset)
{
  self->tips = g_renew(FtTip, self->tips, self->n_tips + 1);
  self->tips[self->n_tips++] = (FtTip){joint, offset, self->n_joints};
}

FtSkeleton *
ft_skeleton_copy(const FtSkeleton *self, FtVec3 (*map)(FtVec3, gconstpointer), gconstpointer data)
{
  FtSkeleton *copy = g_atomic_rc_box_dup(sizeof *self, (gpointer)self);

  copy->joints = g_memdup2(self->joints, sizeof(FtJoint) * self->n_joints);
  copy->tips = g_memdup2(self->tips, sizeof(FtTip) * self->n_tips);
  for (int i = 0; i < self->n_joints; i++) {
    copy->joints[i].name = g_strdup(self->joints[i].name);
    copy->joints[i].label = g_strdup(self->joints[i].label);
    copy->joints[i].offset = map(self->joints[i].offset, data);
  }
  for (int i = 0; i < self->n_tips; i++)
    copy->tips[i].offset = map(self->tips[i].offset, data);
  return copy;
}

int
ft_skeleton_find_joint(const FtSkeleton *self, const char *name)
{
  int similar = FT_NO_JOINT;

  for (int i = 0; i < self->n_joints; i++) {
    if (g_str_equal(self->joints[i].label, name))
      return i;
    if (similar == FT_NO_JOINT && g_ascii_strcasecmp(self->joints[i].label, name) == 0)
      similar = i;
  }
  return similar;
}

gboolean
ft_skeleton_is_within(const FtSkeleton *self, int joint, int ancestor)
{
  if (ancestor == FT_NO_JOINT)
    return FALSE;
  while (joint > ancestor)
    joint = self->joints[joint].parent;
  return joint == ancestor;
}

int
ft_skeleton_common_ancestor(const FtSkeleton *self, int a, int b)
{
  while (a != b) {
    if (a > b)
      a = self->joints[a].parent;
    else
      b = self->joints[b].parent;
  }
  return a;
}

int
ft_skeleton_widen(const FtSkeleton *self, int top, int joint)
{
  int shared = joint != FT_NO_JOINT ? ft_skeleton_common_ancestor(self, top, joint) : FT_NO_JOINT;

  return shared != FT_NO_JOINT ? shared : top;
}

int
ft_skeleton_get_root(const FtSkeleton *self, int joint)
{
  while (self->joints[joint].parent != FT_NO_JOINT)
    joint = self->joints[joint].parent;
  return joint;
}

gboolean
ft_joint_has_position(const FtJoint *joint)
{
  return joint->position_columns[FT_X] != FT_NO_COLUMN ||
         joint->position_columns[FT_Y] != FT_NO_COLUMN ||
         joint->position_columns[FT_Z] != FT_NO_COLUMN;
}

gboolean
ft_joint_has_all_positions(const FtJoint *joint)
{
  return joint->position_columns[FT_X] != FT_NO_COLUMN &&
         joint->position_columns[FT_Y] != FT_NO_COLUMN &&
         joint->position_columns[FT_Z] != FT_NO_COLUMN;
}
