#include "ft-dataset-clip.h"

#include "ft-aligned.h"
#include "ft-error.h"

#include <glib/gi18n.h>

#define NOTICEABLE_METRES 0.001

static double
snap_frame_time(double frame_time)
{
  double rate = rint(1 / frame_time);

  return rate > 0 && fabs(1 / rate - frame_time) / frame_time < 1e-4 ? 1 / rate : frame_time;
}

/* Sets `*mean` to where a joint's position channels hold it, and returns how far it strays. */
static double
measure_bone(const FtVec3 *sum, const FtVec3 *low, const FtVec3 *high, int n_frames, FtVec3 *mean)
{
  for (int axis = 0; axis < 3; axis++)
    mean->at[axis] = low->at[axis] == high->at[axis] ? low->at[axis] : sum->at[axis] / n_frames;
  return fmax(ft_vec3_distance(*low, *mean), ft_vec3_distance(*high, *mean));
}

/* Gives each bone with position channels its mean, and warns of the one that loses most. */
static void
stiffen_bones(const FtDatasetClip *self, const GArray *loose, FtVec3 *offsets, FtWarnings *warnings)
{
  const FtClipInfo *info = ft_clip_get_info(self->motion);
  int first = ft_clip_get_first_motion_frame(self->motion);
  g_autofree double *row = ft_clip_new_row(self->motion);
  g_autofree FtVec3 *sums = g_new0(FtVec3, 3 * (gsize)loose->len);
  FtVec3 *lows = sums + loose->len, *highs = lows + loose->len;
  double worst = NOTICEABLE_METRES;
  const char *worst_name = NULL;

  for (int frame = first; frame < info->n_frames; frame++) {
    ft_clip_read_row(self->motion, frame, row);
    for (guint i = 0; i < loose->len; i++) {
      FtVec3 at = ft_row_get_position(info->skeleton, row, g_array_index(loose, int, i));

      sums[i] = ft_vec3_add(sums[i], at);
      for (int axis = 0; axis < 3; axis++) {
        lows[i].at[axis] = frame > first ? MIN(lows[i].at[axis], at.at[axis]) : at.at[axis];
        highs[i].at[axis] = frame > first ? MAX(highs[i].at[axis], at.at[axis]) : at.at[axis];
      }
    }
  }
  for (guint i = 0; i < loose->len; i++) {
    int joint = g_array_index(loose, int, i);
    double metres = info->metres_per_unit * measure_bone(&sums[i], &lows[i], &highs[i],
                                                         info->n_frames - first, &offsets[joint]);

    if (metres > worst) {
      worst = metres;
      worst_name = info->skeleton->joints[joint].label;
    }
  }
  if (worst_name != NULL)
    ft_warn(warnings, "rigid-bones",
            _("a dataset’s bones are rigid, so “%s” loses up to "
              "%.0f mm of movement along its position channels"),
            worst_name, 1000 * worst);
}

/* Only a root travels in a dataset, so the joints from there down to the hips become one point. */
static FtNodeTree *
make_tree(const FtDatasetClip *self, FtWarnings *warnings)
{
  const FtSkeleton *skeleton = ft_clip_get_info(self->motion)->skeleton;
  g_autofree FtVec3 *offsets = g_new0(FtVec3, skeleton->n_joints);
  g_autoptr(GArray) loose = g_array_new(FALSE, FALSE, sizeof(int));

  for (int j = self->root; j < skeleton->n_joints; j++) {
    if (j > self->root && ft_skeleton_is_within(skeleton, self->carrier, j))
      continue;
    offsets[j] = skeleton->joints[j].offset;
    if (j > self->root && ft_joint_has_position(&skeleton->joints[j]) &&
        ft_skeleton_is_within(skeleton, j, self->root))
      g_array_append_val(loose, j);
  }
  if (loose->len > 0)
    stiffen_bones(self, loose, offsets, warnings);

  FtNodeTree *tree = ft_node_tree_new(skeleton, self->root, offsets);

  if (tree->n_joints < skeleton->n_joints)
    ft_warn(warnings, "one-root", _("a dataset has one root, so only “%s” is kept"),
            tree->nodes->name);
  return tree;
}

/* pybvh reads no other kind of rig, so for those there is no guess of its own to match. */
static gboolean
has_usual_channels(const FtSkeleton *skeleton)
{
  for (int j = 0; j < skeleton->n_joints; j++) {
    if (skeleton->joints[j].n_channels != (j == 0 ? 6 : 3))
      return FALSE;
  }
  return TRUE;
}

FtDatasetClip *
ft_dataset_clip_new(FtClip *motion, gboolean keeps_reference, gboolean is_up_declared,
                    FtWarnings *warnings, GError **error)
{
  g_autoptr(FtClip) clip = ft_clip_store_aligned(motion, NULL, error);

  if (clip == NULL)
    return NULL;

  const FtClipInfo *info = ft_clip_get_info(clip);
  const FtJoint *joints = info->skeleton->joints;
  int hips = info->roles->hips;

  if (info->n_frames == 0) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_FILE, _("there are no frames"));
    return NULL;
  }

  FtDatasetClip *self = g_new0(FtDatasetClip, 1);

  self->motion = ft_clip_ref(clip);
  self->root = ft_skeleton_get_root(info->skeleton, hips);
  self->carrier = ft_joint_has_position(&joints[hips]) ? hips : self->root;
  self->first_frame = keeps_reference ? 0 : ft_clip_get_first_motion_frame(clip);
  self->n_frames = info->n_frames - self->first_frame;
  self->frame_time = self->source_frame_time = snap_frame_time(info->frame_time);
  /* pybvh goes by frame 0, in which a person may be lying down. */
  self->up = is_up_declared || info->roles->is_human || !has_usual_channels(info->skeleton)
                 ? (FtDirection)info->up
                 : FT_NO_DIRECTION;
  self->world_turn = self->bone_turn = FT_QUAT_IDENTITY;
  self->tree = make_tree(self, warnings);
  return self;
}

void
ft_dataset_clip_free(FtDatasetClip *self)
{
  ft_clip_unref(self->motion);
  ft_node_tree_free(self->tree);
  g_free(self->own_offsets);
  g_free(self);
}
