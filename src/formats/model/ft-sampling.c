#include "ft-sampling.h"

#include "ft-error.h"
#include "ft-joint-tree.h"
#include "ft-memory.h"
#include "ft-parallel.h"
#include "ft-player.h"
#include "ft-role-search.h"

#include <glib/gi18n.h>

#define N_GLIMPSES 12
#define FRAMES_IN_RANGE 32
/* As a share of the figure: a joint that strays less from its offset needs no position channels. */
#define STILL 2e-5
#define MOST_STRETCH 0.02

typedef struct {
  FtModel *model;
  FtJointTree tree;
  FtPlayer *player; /* NULL for a pose. */
  double rate, duration;
  int n_frames;

  FtTransform *rest, *first; /* Local. */
  double slack;
  int *slides; /* By joint: whether it has position channels, or was found to need them. */
  int is_unsound;
  FtSkeleton *skeleton;
  double *rows;
} Sampling;

static void
clear_sampling(Sampling *self)
{
  ft_joint_tree_clear(&self->tree);
  g_clear_pointer(&self->player, ft_player_free);
  g_free(self->rest);
  g_free(self->first);
  g_free(self->slides);
  g_clear_pointer(&self->skeleton, ft_skeleton_unref);
  g_free(self->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sampling, clear_sampling)

static FtAffine *
new_world(const Sampling *self, int frame)
{
  FtAffine *world = ft_model_new_world(self->model, self->n_frames == 0);

  if (self->player != NULL)
    self->player->pose(self->player, fmin(frame / self->rate, self->duration), world);
  return world;
}

static void
find_local(Sampling *self, const FtAffine *world, FtTransform *local)
{
  const FtJointTree *tree = &self->tree;

  for (int j = 0; j < tree->n_joints; j++) {
    gboolean is_sound = ft_affine_is_within(&world[tree->nodes[j]], FT_MAX_MODEL_MAGNITUDE);

    local[j] = ft_affine_get_rigid(is_sound ? &world[tree->nodes[j]] : &(FtAffine){0});
    if (!is_sound)
      g_atomic_int_set(&self->is_unsound, TRUE);
  }
  for (int j = tree->n_joints - 1; j >= 0; j--) {
    if (tree->parents[j] != FT_NO_JOINT)
      local[j] = ft_transform_relate(&local[tree->parents[j]], local[j]);
  }
}

static void
note_slides(Sampling *self, const FtTransform *local)
{
  for (int j = 0; j < self->tree.n_joints; j++) {
    if (ft_vec3_distance(local[j].position, self->first[j].position) > self->slack &&
        !g_atomic_int_get(&self->slides[j]))
      g_atomic_int_set(&self->slides[j], TRUE);
  }
}

static FtSkeleton *
new_skeleton(const Sampling *self)
{
  static const FtAxis order[] = {FT_Z, FT_X, FT_Y};
  FtSkeleton *skeleton = ft_skeleton_new();

  for (int j = 0; j < self->tree.n_joints; j++) {
    FtVec3 offset = (self->slides[j] ? self->rest : self->first)[j].position;

    ft_skeleton_add_joint(
        skeleton, self->tree.names[j], self->tree.parents[j],
        ft_vec3(ft_round_length(offset.x), ft_round_length(offset.y), ft_round_length(offset.z)));
    skeleton->joints[j].rest = self->rest[j].rotation;
    if (self->slides[j])
      ft_skeleton_add_axes(skeleton, FT_POSITION, FT_X);
    for (int i = 0; i < 3; i++)
      ft_skeleton_add_channel(skeleton, (FtChannel){FT_ROTATION, order[i]});
  }
  return skeleton;
}

/* Edits carry the figure by its hips and its roots, whether or not this take does. */
static void
free_hips(Sampling *self, const FtStated *stated)
{
  g_autoptr(FtSkeleton) skeleton = new_skeleton(self);
  g_autofree FtTransform *world = g_memdup2(self->first, skeleton->n_joints * sizeof *world);
  g_autofree double *travel = g_new0(double, skeleton->n_joints);

  ft_pose_to_world(skeleton, world);
  self->slack = STILL * ft_pose_get_span(skeleton, world);

  g_autoptr(FtRoles) roles =
      ft_roles_find(skeleton, world, travel, stated->states_bones ? stated->joints : NULL);

  self->slides[ft_skeleton_widen(skeleton, roles->joints[FT_BONE_PELVIS],
                                 roles->joints[FT_BONE_HEAD])] = TRUE;
  for (int j = 0; j < skeleton->n_joints; j++)
    self->slides[j] |= skeleton->joints[j].parent == FT_NO_JOINT;
}

static FtAffine
find_frame(const Sampling *self, const FtAffine *world, int node)
{
  const FtAffine *joint = &world[self->tree.nodes[self->tree.joints[node]]];

  return ft_affine_multiply(ft_affine_invert(ft_affine_from_transform(ft_affine_get_rigid(joint))),
                            world[node]);
}

static FtSkin *
new_skin(const Sampling *self, const FtAffine *world)
{
  FtSkin *skin = ft_skin_new(self->model);

  for (int i = 0; i < (int)self->model->nodes->len; i++) {
    if (self->tree.joints[i] != FT_NO_JOINT)
      skin->pins[i] = (FtPin){self->tree.joints[i], find_frame(self, world, i)};
  }
  return skin;
}

/* A few frames show most of the joints that slide, and whether the skin is squashed. */
static void
glimpse(Sampling *self, const FtSkin *skin, FtReading *reading)
{
  g_autofree FtTransform *local = g_new0(FtTransform, self->tree.n_joints);

  for (gint64 i = 1; i <= N_GLIMPSES && self->n_frames > 1; i++) {
    g_autofree FtAffine *world = new_world(self, (int)(i * (self->n_frames - 1) / N_GLIMPSES));

    find_local(self, world, local);
    note_slides(self, local);
    for (guint b = 0; b < self->model->binds->len; b++) {
      int node = ft_model_get_bind(self->model, b)->node;
      FtAffine frame = find_frame(self, world, node);

      if (ft_affine_compare_axes(&frame, &skin->pins[node].frame) > MOST_STRETCH)
        ft_reading_warn(reading, "scale-keys",
                        _("this take scales some bones: the joints follow that, but the skin "
                          "keeps its first thickness"));
    }
  }
}

/* Angles depend on the frame before, so their columns hold a quaternion's vector until then. */
static void
sample_frames(int first, int end, gpointer data)
{
  Sampling *self = data;
  const FtSkeleton *skeleton = self->skeleton;
  g_autofree FtAffine *world = ft_model_new_world(self->model, FALSE);
  g_autofree FtTransform *local = g_new0(FtTransform, skeleton->n_joints);

  for (int frame = first; frame < end; frame++) {
    double *row = self->rows + (gsize)frame * skeleton->n_columns;

    if (self->player != NULL)
      self->player->pose(self->player, fmin(frame / self->rate, self->duration), world);
    find_local(self, world, local);
    note_slides(self, local);
    for (int j = 0; j < skeleton->n_joints; j++) {
      const FtJoint *joint = &skeleton->joints[j];
      FtQuat q = ft_quat_multiply(ft_quat_invert(joint->rest), local[j].rotation);
      FtVec3 vector = ft_vec3_scale(ft_vec3(q.x, q.y, q.z), copysign(1, q.w));

      for (int i = 0; i < 3; i++) {
        row[joint->rotation_columns[i]] = vector.at[i];
        if (joint->position_columns[i] != FT_NO_COLUMN)
          row[joint->position_columns[i]] = ft_round_length(local[j].position.at[i]);
      }
    }
  }
}

static void
spell_angles(int first, int end, gpointer data)
{
  const Sampling *self = data;
  g_autofree FtVec3 *angles = g_new0(FtVec3, end - first);

  for (gsize frame = 0; frame < (gsize)self->n_frames; frame++) {
    for (int j = first; j < end; j++) {
      const FtJoint *joint = &self->skeleton->joints[j];
      double *at = self->rows + frame * self->skeleton->n_columns + joint->rotation_columns[0];
      double w = sqrt(fmax(1 - at[0] * at[0] - at[1] * at[1] - at[2] * at[2], 0));

      ft_quat_to_euler_near((FtQuat){at[0], at[1], at[2], w}, &joint->order, angles[j - first].at);
      for (int i = 0; i < 3; i++)
        at[i] = ft_round_angle(angles[j - first].at[i]);
    }
  }
}

static gboolean
has_all_channels(const Sampling *self)
{
  for (int j = 0; j < self->tree.n_joints; j++) {
    if (self->slides[j] && !ft_joint_has_position(&self->skeleton->joints[j]))
      return FALSE;
  }
  return TRUE;
}

/* A second time, if a joint slides that the glimpses missed. */
static gboolean
fill_rows(Sampling *self, FtReading *reading)
{
  do {
    g_clear_pointer(&self->skeleton, ft_skeleton_unref);
    g_free(self->rows);
    self->skeleton = new_skeleton(self);
    self->rows = ft_allocate((gsize)MAX(self->n_frames, 1) * self->skeleton->n_columns,
                             sizeof *self->rows, &reading->error);
    if (self->rows == NULL)
      return FALSE;
    ft_parallel_for(self->n_frames, FRAMES_IN_RANGE, sample_frames, self, reading->cancellable);
  } while (!has_all_channels(self) && ft_reading_allow(reading, 0));

  int n_joints = self->tree.n_joints;

  ft_parallel_for(n_joints, self->n_frames > 16 * FRAMES_IN_RANGE ? 16 : n_joints, spell_angles,
                  self, reading->cancellable);
  if (self->is_unsound)
    ft_reading_fail_at(reading, self->tree.names[0]);
  return ft_reading_allow(reading, 0);
}

static gboolean
start_playing(Sampling *self, const FtTake *take, FtReading *reading)
{
  const FtAsset *asset = reading->asset;

  self->player = asset->play(asset->curves, take, reading);
  if (self->player == NULL)
    return FALSE;
  self->duration = take->duration;
  self->rate = ft_player_choose_rate(self->player, take->duration);

  double n_frames = ceil(take->duration * self->rate - 0.1) + 1;

  if (!(n_frames * self->model->nodes->len <=
        fmax(FT_FREE_SAMPLES, 2.0 * (double)asset->n_bytes)) ||
      n_frames * self->tree.n_joints * 6 > FT_MAX_VALUES)
    return ft_reading_exceed(
        reading, _("a take of %.4g s is past the limit for a file of this size"), take->duration);
  self->n_frames = (int)n_frames;
  return TRUE;
}

static FtClip *
sample(Sampling *self, FtStated *stated, FtReading *reading)
{
  int n_joints = self->tree.n_joints;
  g_autofree FtAffine *rest = ft_model_new_world(self->model, TRUE);
  g_autofree FtAffine *first = new_world(self, 0);
  g_autoptr(FtSkin) skin = new_skin(self, first);

  for (FtBone bone = 0; bone < FT_N_BONES && stated->states_bones; bone++) {
    if (stated->joints[bone] != FT_NO_NODE)
      stated->joints[bone] = self->tree.joints[stated->joints[bone]];
  }
  self->rest = g_new0(FtTransform, n_joints);
  self->first = g_new0(FtTransform, n_joints);
  self->slides = g_new0(int, n_joints);
  find_local(self, rest, self->rest);
  find_local(self, first, self->first);
  free_hips(self, stated);
  glimpse(self, skin, reading);
  if (!fill_rows(self, reading))
    return NULL;

  FtClipInfo info = {self->skeleton, self->n_frames, 1 / self->rate, skin,
                     .stated_unit = stated->metres_per_unit};

  return ft_clip_new_stored(&info, g_steal_pointer(&self->rows));
}

FtClip *
ft_sample_take(FtAsset *asset, int take, FtStated *stated, FtWarnings *warnings,
               GCancellable *cancellable, GError **error)
{
  FtReading reading = {asset, .warnings = warnings, .cancellable = cancellable};
  g_auto(Sampling) self = {asset->model, ft_joint_tree_find(asset->model), .rate = 30,
                           .n_frames = take != FT_REST_POSE};
  gboolean is_pose = take == FT_REST_POSE || asset->takes->len == 0;
  FtClip *clip = is_pose || start_playing(&self, ft_asset_get_take(asset, take), &reading)
                     ? sample(&self, stated, &reading)
                     : NULL;

  if (clip == NULL)
    g_propagate_error(error, reading.error);
  return clip;
}
