#include "ft-root-motion.h"

#include "ft-figure.h"
#include "ft-step.h"

/* The hips swing with each step, which is no change of heading. */
#define HEADING_SECONDS 0.3

typedef struct {
  int root;        /* In the new skeleton. */
  gboolean is_new; /* Then the old joints from there on come one later. */
  const FtSkeleton *skeleton;
  double headings[]; /* Radians, by frame. */
} Rooted;

static Rooted
find_root(const FtClipInfo *info)
{
  int top = ft_skeleton_get_root(info->skeleton, info->roles->hips);
  g_autofree char *name = g_ascii_strdown(info->skeleton->joints[top].label, -1);

  return (Rooted){top, info->roles->parts[top] != FT_PART_HELPER || strstr(name, "root") == NULL};
}

static int
renumber(const Rooted *self, int joint)
{
  return joint + (self->is_new && joint >= self->root);
}

static void
add_joint(const Rooted *self, FtSkeleton *skeleton, const FtSkeleton *old, int j)
{
  const FtJoint *joint = &old->joints[j];
  int parent = self->is_new && j == self->root ? self->root : renumber(self, joint->parent);
  int added = ft_skeleton_add_joint(skeleton, joint->name, parent, joint->offset);

  skeleton->joints[added].rest = joint->rest;
  if ((added == self->root || parent == self->root) && !ft_joint_has_position(joint))
    ft_skeleton_add_axes(skeleton, FT_POSITION, FT_X);
  for (int i = 0; i < joint->n_channels; i++)
    ft_skeleton_add_channel(skeleton, joint->channels[i]);
  if (added == self->root || parent == self->root) {
    ft_skeleton_add_axes(skeleton, FT_POSITION, FT_X);
    ft_skeleton_add_axes(skeleton, FT_ROTATION, FT_Z);
  }
}

static FtSkeleton *
build_skeleton(const Rooted *self, const FtClipInfo *info)
{
  const FtSkeleton *old = info->skeleton;
  FtSkeleton *skeleton = ft_skeleton_new_like(old);

  for (int j = 0, t = 0; j < old->n_joints; j++) {
    if (self->is_new && j == self->root) {
      gboolean is_taken = ft_skeleton_find_joint(old, "Root") != FT_NO_JOINT;

      ft_skeleton_add_joint(skeleton, is_taken ? "RootMotion" : "Root", FT_NO_JOINT,
                            ft_vec3(0, 0, 0));
      ft_skeleton_add_axes(skeleton, FT_POSITION, FT_X);
      ft_skeleton_add_axes(skeleton, FT_ROTATION, info->up % 3);
    }
    add_joint(self, skeleton, old, j);
    for (; t < old->n_tips && old->tips[t].next_joint <= j + 1; t++)
      ft_skeleton_add_tip(skeleton, renumber(self, old->tips[t].joint), old->tips[t].offset);
  }
  return skeleton;
}

static FtRoles *
carry_roles(const Rooted *self, const FtRoles *old)
{
  FtRoles *roles = ft_roles_new(self->skeleton->n_joints);

  roles->hips = renumber(self, old->hips);
  roles->is_human = old->is_human;
  roles->parts[self->root] = FT_PART_HELPER;
  roles->sides[self->root] = FT_CENTRE;
  for (FtBone bone = 0; bone < FT_N_BONES; bone++)
    roles->joints[bone] = renumber(self, old->joints[bone]);
  for (int j = 0; j < old->n_joints; j++) {
    roles->parts[renumber(self, j)] = old->parts[j];
    roles->sides[renumber(self, j)] = old->sides[j];
  }
  return roles;
}

/* A model may be built facing along any axis, and its root is at rest when it does. */
static double
find_rest_heading(const FtClipInfo *info)
{
  g_autofree FtTransform *rest = ft_pose_new_world_at_rest(info->skeleton);

  FtVec3 facing =
      ft_quat_rotate(ft_up_get_turn_to_y(info->up),
                     ft_roles_get_facing(info->roles, rest, ft_up_get_vector(info->up)));

  return info->skin != NULL ? G_PI_2 * round(atan2(facing.x, facing.z) / G_PI_2) : 0;
}

/* Facings are smoothed as vectors, so that those of a figure on its side count for little. */
static void
measure_headings(Rooted *self, const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  int first = ft_clip_get_first_motion_frame(clip), n = ft_clip_get_n_motion_frames(clip);
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);
  g_autofree double *x = g_new0(double, n);
  g_autofree double *z = g_new0(double, n);
  FtQuat to_y = ft_up_get_turn_to_y(info->up);
  FtQuat start = n > 0 ? ft_figure_read_place(clip, first).rotation : FT_QUAT_IDENTITY;

  for (int k = 0; k < n; k++) {
    ft_clip_read_world(clip, first + k, world);

    FtVec3 facing =
        ft_quat_rotate(to_y, ft_roles_get_facing(info->roles, world, ft_up_get_vector(info->up)));

    if (!ft_roles_have_legs(info->roles)) {
      double turn =
          ft_figure_get_heading_change(info, start, ft_figure_read_place(clip, first + k).rotation);

      facing = ft_vec3(sin(turn), 0, cos(turn));
    }
    x[k] = facing.x;
    z[k] = facing.z;
  }
  if (n > 1) {
    ft_curve_smooth(x, n, HEADING_SECONDS * ft_clip_get_rate(clip), info->is_cycle);
    ft_curve_smooth(z, n, HEADING_SECONDS * ft_clip_get_rate(clip), info->is_cycle);
  }

  double at_rest = find_rest_heading(info);

  for (int k = 0; k < n; k++)
    self->headings[first + k] = atan2(x[k], z[k]) - at_rest;
}

static void
copy_channels(const FtJoint *from, const double *given, const FtJoint *to, double *values)
{
  for (int i = 0; i < to->n_channels; i++) {
    values[i] = 0;
    for (int k = 0; from != NULL && k < from->n_channels; k++) {
      if (from->channels[k].kind == to->channels[i].kind &&
          from->channels[k].axis == to->channels[i].axis)
        values[i] = given[k];
    }
  }
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Rooted *self = data;
  const FtClipInfo *info = ft_clip_get_info(base);
  const FtSkeleton *skeleton = self->skeleton;
  g_autofree double *given = ft_clip_new_row(base);
  FtVec3 up = ft_up_get_vector(info->up);

  ft_clip_read_row(base, frame, given);
  for (int j = 0, from = 0, to = 0; j < skeleton->n_joints;
       to += skeleton->joints[j++].n_channels) {
    const FtJoint *old = self->is_new && j == self->root
                             ? NULL
                             : &info->skeleton->joints[j - (self->is_new && j > self->root)];

    copy_channels(old, given + from, &skeleton->joints[j], row + to);
    from += old != NULL ? old->n_channels : 0;
  }

  g_autofree double *copied = g_memdup2(row, skeleton->n_columns * sizeof *row);
  FtTransform root = {ft_vec3_flatten(ft_figure_get_place(info, given).position, up),
                      ft_quat_multiply(ft_quat_from_axis_angle(up, self->headings[frame]),
                                       skeleton->joints[self->root].rest)};

  for (int j = self->root; j < skeleton->n_joints; j++) {
    if (j != self->root && skeleton->joints[j].parent != self->root)
      continue;

    FtTransform local =
        j == self->root
            ? root
            : ft_transform_relate(&root, ft_row_get_world(info->skeleton, given, j - self->is_new));

    ft_row_set_position(skeleton, row, j, local.position);
    ft_row_set_rotation(skeleton, row, j, local.rotation);
  }
  ft_row_round_changes(skeleton, row, copied);
}

FtClip *
ft_root_motion_new(FtClip *clip)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  Rooted *self = g_malloc0(sizeof *self + info.n_frames * sizeof(double));

  *self = find_root(&info);

  g_autoptr(FtSkeleton) skeleton = build_skeleton(self, &info);

  self->skeleton = skeleton;

  g_autoptr(FtRoles) roles = carry_roles(self, info.roles);
  g_autoptr(FtSkin) skin =
      info.skin == NULL ? NULL
      : self->is_new
          ? ft_skin_new_under_joint(info.skin, self->root, skeleton->joints[self->root].label)
          : ft_skin_ref(info.skin);
  g_autofree guint8 *turned = g_new0(guint8, skeleton->n_joints);

  measure_headings(self, clip);
  for (int j = 0; j < skeleton->n_joints; j++)
    turned[j] = j == self->root || skeleton->joints[j].parent == self->root;
  info.skeleton = skeleton;
  info.roles = roles;
  info.skin = skin;

  g_autoptr(FtClip) rooted = ft_clip_new_view_full(clip, &info, read_row, self, g_free);

  return ft_unwind(rooted, turned);
}

FtTransform *
ft_root_motion_adapt_pose(const FtClip *clip, const FtTransform *local)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  Rooted self = find_root(info);
  FtTransform *adapted = g_new(FtTransform, info->skeleton->n_joints + 1);
  FtTransform root = {.rotation =
                          self.is_new ? FT_QUAT_IDENTITY : info->skeleton->joints[self.root].rest};

  for (int j = 0; j < info->skeleton->n_joints; j++) {
    gboolean is_child = !self.is_new && info->skeleton->joints[j].parent == self.root;

    adapted[renumber(&self, j)] =
        is_child ? ft_transform_relate(&root, ft_transform_multiply(&local[self.root], local[j]))
                 : local[j];
  }
  adapted[self.root] = root;
  return adapted;
}
