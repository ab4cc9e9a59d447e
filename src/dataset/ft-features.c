#include "ft-features.h"

#include "ft-dataset-axes.h"
#include "ft-dataset-frame.h"
#include "ft-error.h"
#include "ft-lost-feet.h"
#include "ft-memory.h"

#include <glib/gi18n.h>

#define MIN_FRAMES_FOR_VELOCITIES 3

static const gsize widths[] = {
    [FT_EULER] = 3, [FT_QUATERNION] = 4, [FT_SIX_D] = 6, [FT_AXIS_ANGLE] = 3};

/* Where each array's next frame goes; NULL for one that is not wanted. */
typedef struct {
  FtVec3 *roots;
  double *rotations;
  double *quaternions;
  FtVec3 *positions;
  FtVec3 *joints; /* In the world, until they are turned into velocities. */
  FtVec3 *feet;
} Cursors;

static void
put_quaternion(FtQuat q, double *out)
{
  double sign = q.w < 0 ? -1 : 1;

  out[0] = sign * q.w;
  out[1] = sign * q.x;
  out[2] = sign * q.y;
  out[3] = sign * q.z;
}

/* The first two columns of the matrix. */
static void
put_six_d(FtQuat q, double *out)
{
  out[0] = 1 - 2 * (q.y * q.y + q.z * q.z);
  out[1] = 2 * (q.x * q.y + q.w * q.z);
  out[2] = 2 * (q.x * q.z - q.w * q.y);
  out[3] = 2 * (q.x * q.y - q.w * q.z);
  out[4] = 1 - 2 * (q.x * q.x + q.z * q.z);
  out[5] = 2 * (q.y * q.z + q.w * q.x);
}

static void
put_axis_angle(FtQuat q, double *out)
{
  FtVec3 axis = ft_vec3(q.x, q.y, q.z);
  double sine = ft_vec3_length(axis);
  double factor = sine > 1e-12 ? 2 * atan2(sine, fabs(q.w)) / sine : 0;

  for (int i = 0; i < 3; i++)
    out[i] = axis.at[i] * (q.w < 0 ? -factor : factor);
}

static void
put_rotations(const FtFrame *frame, const FtDatasetClip *clip, FtRepresentation kind, double **out)
{
  for (int j = 0; j < clip->tree->n_joints; j++, *out += widths[kind]) {
    if (kind == FT_SIX_D)
      put_six_d(frame->local[j], *out);
    else if (kind == FT_QUATERNION)
      put_quaternion(frame->local[j], *out);
    else if (kind == FT_AXIS_ANGLE)
      put_axis_angle(frame->local[j], *out);
    else
      ft_frame_get_euler(frame, clip, j, *out);
  }
}

static void
put_positions(const FtFrame *frame, const FtNodeTree *tree, FtPositionSpace space, FtVec3 origin,
              FtVec3 **out)
{
  for (int n = 0; n < tree->n_nodes; n++) {
    if (space == FT_SPACE_NODE || !tree->nodes[n].is_tip)
      *(*out)++ = ft_vec3_sub(frame->world[n].position, origin);
  }
}

static void
put_frames(const FtDatasetClip *clip, const FtDatasetOptions *options, const GArray *feet,
           Cursors at, GCancellable *cancellable)
{
  g_autoptr(FtFrame) frame = ft_frame_new(clip);
  FtVec3 zero = ft_vec3(0, 0, 0);

  ft_frame_read(frame, clip, 0);

  FtVec3 start = frame->world[0].position;
  FtVec3 below = ft_vec3_flatten(start, ft_up_get_vector(ft_dataset_clip_get_world_up(clip)));
  FtVec3 root_origin = !options->centres_root ? zero : options->has_floor ? below : start;
  FtVec3 origin = options->position_centring == FT_CENTRE_FIRST ? below : root_origin;

  for (int i = 0; i < clip->n_frames && !g_cancellable_is_cancelled(cancellable); i++) {
    ft_frame_read(frame, clip, i);
    *at.roots++ = ft_vec3_sub(frame->world[0].position, root_origin);
    put_rotations(frame, clip, options->representation, &at.rotations);
    if (at.quaternions != NULL)
      put_rotations(frame, clip, FT_QUATERNION, &at.quaternions);
    if (at.positions != NULL || at.joints != NULL || feet != NULL)
      ft_frame_place_nodes(frame, clip->tree);
    if (options->position_centring == FT_CENTRE_SKELETON)
      origin = frame->world[0].position;
    if (at.positions != NULL)
      put_positions(frame, clip->tree, options->position_space, origin, &at.positions);
    if (at.joints != NULL)
      put_positions(frame, clip->tree, FT_SPACE_JOINT, zero, &at.joints);
    for (guint foot = 0; feet != NULL && foot < feet->len; foot++)
      *at.feet++ = frame->world[ft_feet_get_node(feet, foot)].position;
  }
}

/* In place: central differences, and one-sided at the ends. */
static void
differentiate(const FtDatasetClip *clip, FtVec3 *joints)
{
  gsize n_joints = clip->tree->n_joints;
  g_autofree FtVec3 *before = g_memdup2(joints, n_joints * sizeof *joints);

  for (int frame = 0; frame < clip->n_frames; frame++, joints += n_joints) {
    gboolean is_last = frame == clip->n_frames - 1;
    const FtVec3 *after = is_last ? joints : joints + n_joints;
    double per_second = (frame == 0 || is_last ? 1 : 0.5) / clip->frame_time;

    for (gsize j = 0; j < n_joints; j++) {
      FtVec3 velocity = ft_vec3_scale(ft_vec3_sub(after[j], before[j]), per_second);

      before[j] = joints[j];
      joints[j] = velocity;
    }
  }
}

/* A `depth` of 0 makes a table of frames by `width`. */
static gpointer
add_array(FtFeatures *self, const FtDatasetClip *clip, const char *name, gsize width, gsize depth)
{
  FtArray *array = &self->arrays[self->n_arrays++];

  *array = (FtArray){name, FT_FLOAT64, NULL, depth > 0 ? 3 : 2, {clip->n_frames, width, depth}};
  array->data = g_try_new(double, ft_array_get_length(array));
  return array->data;
}

static gboolean
has_memory(const FtFeatures *self, GError **error)
{
  for (int i = 0; i < self->n_arrays; i++) {
    if (self->arrays[i].data == NULL) {
      g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT, _("there is not enough memory"));
      return FALSE;
    }
  }
  return TRUE;
}

/* Few rigs are quite symmetrical, so an image that was measured afresh could stand otherwise. */
static gboolean
fill_contacts(FtFeatures *self, const FtFootPaths *paths, const FtFeatures *original,
              GCancellable *cancellable, GError **error)
{
  const GArray *feet = paths->feet;
  double *flags = self->arrays->data;

  if (original != NULL && original->arrays->shape[0] == self->arrays->shape[0] &&
      ft_feet_have_twins(feet)) {
    const double *given = original->arrays->data;

    for (gsize row = 0; row < ft_array_get_length(self->arrays); row += feet->len) {
      for (guint foot = 0; foot < feet->len; foot++)
        flags[row + foot] = given[row + g_array_index(feet, FtDatasetFoot, foot).twin];
    }
    self->has_engine_contacts = original->has_engine_contacts;
    return TRUE;
  }
  if (!ft_foot_paths_flag_contacts(paths, flags, error))
    return FALSE;
  self->has_engine_contacts = ft_foot_paths_recover_contacts(paths, flags, cancellable);
  return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

static gboolean
fill(FtFeatures *self, const FtDatasetClip *clip, const FtDatasetOptions *options,
     const GArray *feet, const FtFeatures *original, GCancellable *cancellable, GError **error)
{
  gsize n_frames = clip->n_frames, n_joints = clip->tree->n_joints;
  gsize width = widths[options->representation];
  gboolean has_tips = options->position_space == FT_SPACE_NODE;
  gsize n_points = has_tips ? (gsize)clip->tree->n_nodes : n_joints;
  g_autofree FtVec3 *places =
      ft_allocate(feet != NULL ? n_frames * feet->len : 0, sizeof *places, error);

  if (places == NULL)
    return FALSE;

  Cursors at = {.feet = feet != NULL ? places : NULL};

  if (feet != NULL)
    add_array(self, clip, "foot_contacts", feet->len, 0);
  at.roots = add_array(self, clip, "root_pos", 3, 0);
  at.rotations = add_array(self, clip, "joint_rot", n_joints, width);
  if (options->has_quaternions && options->representation != FT_QUATERNION)
    at.quaternions = add_array(self, clip, "joint_quats", n_joints, 4);
  if (options->has_positions)
    at.positions = add_array(self, clip, has_tips ? "node_pos" : "joint_pos", n_points, 3);
  if (options->has_velocities)
    at.joints = add_array(self, clip, "velocities", n_joints, 3);
  if (!has_memory(self, error))
    return FALSE;

  put_frames(clip, options, feet, at, cancellable);
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return FALSE;
  ft_moments_add_columns(&self->motion, (double *)at.roots, n_frames, 3);
  ft_moments_add_columns(&self->motion, at.rotations, n_frames, n_joints * width);
  if (at.positions != NULL)
    ft_moments_add_columns(&self->positions, (double *)at.positions, n_frames, 3 * n_points);
  if (at.joints != NULL)
    differentiate(clip, at.joints);
  return feet == NULL || fill_contacts(self, &(FtFootPaths){clip, feet, places, at.roots}, original,
                                       cancellable, error);
}

FtFeatures *
ft_features_new(const FtDatasetClip *clip, const FtDatasetOptions *options, const GArray *feet,
                const FtFeatures *original, GCancellable *cancellable, GError **error)
{
  g_autoptr(FtFeatures) self = g_new0(FtFeatures, 1);

  if (options->has_velocities && clip->n_frames < MIN_FRAMES_FOR_VELOCITIES) {
    g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                ngettext("velocities need 3 frames, and the clip has %d",
                         "velocities need 3 frames, and the clip has %d", clip->n_frames),
                clip->n_frames);
    return NULL;
  }
  return fill(self, clip, options, feet, original, cancellable, error) ? g_steal_pointer(&self)
                                                                       : NULL;
}

void
ft_features_narrow(FtFeatures *self)
{
  for (int i = 0; i < self->n_arrays; i++)
    ft_array_narrow(&self->arrays[i]);
}

void
ft_features_free(FtFeatures *self)
{
  for (int i = 0; i < self->n_arrays; i++)
    g_free(self->arrays[i].data);
  ft_moments_clear(&self->motion);
  ft_moments_clear(&self->positions);
  g_free(self);
}
