#include "ft-joint-paths.h"

#include "ft-error.h"
#include "ft-memory.h"
#include "ft-npy.h"
#include "ft-smpl.h"
#include "ft-stage-bundles.h"

/* A sample this many frames from a frame falls on it. */
#define ON_FRAME 1e-6
/* A day at 20 frames a second, which a file of two frames may claim to last. */
#define MAX_SAMPLES 1728000

typedef struct {
  const GArray *joints;
  FtPositions posed;
} Sweep;

static double
snap(double frame)
{
  return fabs(frame - round(frame)) < ON_FRAME ? round(frame) : frame;
}

static FtPositions
allocate(int n_frames, int n_joints)
{
  gsize size = n_joints * sizeof(FtVec3);
  FtVec3 *points =
      (double)n_frames * n_joints * 3 <= FT_MAX_VALUES ? ft_allocate(n_frames, size, NULL) : NULL;

  return points != NULL
             ? (FtPositions){n_frames, n_joints, ft_ask_for_huge_pages(points, n_frames * size)}
             : (FtPositions){0};
}

/* `frames` are those of `given`, and may be fractional. */
static FtPositions
interpolate(const FtPositions *given, const double *frames, int n)
{
  FtPositions paths = allocate(given->n_frames > 0 ? n : 0, given->n_joints);

  for (int k = 0; k < paths.n_frames; k++) {
    double at = CLAMP(frames[k], 0, given->n_frames - 1);
    const FtVec3 *before = ft_positions_get_frame(given, (int)at);
    const FtVec3 *after = ft_positions_get_frame(given, (int)ceil(at));
    FtVec3 *points = ft_positions_get_frame(&paths, k);

    for (int j = 0; j < paths.n_joints; j++)
      points[j] = ft_vec3_lerp(before[j], after[j], at - (int)at);
  }
  return paths;
}

static gboolean
shows_own_positions(const FtResult *result)
{
  return ft_npy_is_source_of(result->source) &&
         ft_recipe_get_effect(result->recipe) != FT_CHANGES_POSES && result->avatar.heels == 0 &&
         result->avatar.hover == 0;
}

static FtPositions
read_file(const FtStage *stage, const FtClip *source, double *frames, int n, int toes[2])
{
  const FtClipInfo *info = ft_clip_get_info(source);
  g_auto(FtPositions) own = {0};

  if (!ft_npy_get_positions(source, &own))
    return (FtPositions){0};
  for (FtVec3 *point = own.points; point < ft_positions_get_frame(&own, own.n_frames); point++) {
    *point = ft_vec3_scale(*point, info->metres_per_unit);
    if (info->up != FT_UP_Y)
      *point = ft_quat_rotate(ft_up_get_turn_to_y(info->up), *point);
  }
  for (int k = 0; k < n; k++)
    frames[k] = snap(ft_clip_frame_to_source(stage->clip, stage->first_frame + frames[k]));
  for (int side = FT_LEFT; side <= FT_RIGHT; side++)
    toes[side] = FT_SMPL_TOE + side;
  return interpolate(&own, frames, n);
}

/* Of a person, only the frame of the body counts, and no tail, wing or point to hang things on. */
static gboolean
counts(const FtClipInfo *rig, int joint)
{
  const FtRoles *roles = rig->roles;

  if (roles->parts[joint] == FT_PART_HELPER ||
      !ft_skeleton_is_within(rig->skeleton, joint,
                             ft_skeleton_get_root(rig->skeleton, roles->hips)))
    return joint == roles->hips;
  for (FtBone bone = 0; bone < FT_N_BONES; bone++) {
    if (roles->joints[bone] != FT_NO_JOINT &&
        ft_skeleton_is_within(rig->skeleton, roles->joints[bone], joint))
      return TRUE;
  }
  return !roles->is_human ||
         (roles->parts[joint] == FT_PART_FINGER && ft_smpl_names_match(rig->skeleton));
}

static GArray *
choose_joints(const FtStage *stage, FtNeed *needs, int toes[2])
{
  const FtRoles *roles = stage->rig->roles;
  GArray *joints = g_array_new(FALSE, FALSE, sizeof(int));

  for (int j = 0; j < roles->n_joints; j++) {
    if (!counts(stage->rig, j))
      continue;
    for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
      FtLimb leg = ft_roles_get_leg(roles, side);

      if (j == ft_limb_get_last(leg))
        toes[side] = (int)joints->len;
    }
    needs[j] = FT_NEED_PLACE;
    g_array_append_val(joints, j);
  }
  return joints;
}

/* The whole frames that `frames` fall on or between. Those then count in this list. */
static GArray *
choose_frames(double *frames, int n)
{
  GArray *chosen = g_array_new(FALSE, FALSE, sizeof(int));
  int last = -1;

  for (int k = 0; k < n; k++) {
    for (int frame = MAX((int)frames[k], last + 1); frame <= ceil(frames[k]); frame++)
      g_array_append_val(chosen, frame);
    last = (int)ceil(frames[k]);
    frames[k] += (int)chosen->len - 1 - last;
  }
  return chosen;
}

static void
keep_bundle(int k, int n, const FtTransformBundle *pose, gpointer data)
{
  const Sweep *self = data;

  for (int i = 0; i < n; i++) {
    FtVec3 *points = ft_positions_get_frame(&self->posed, k + i);

    for (guint j = 0; j < self->joints->len; j++)
      points[j] = ft_bundle_get_vec3(&pose[g_array_index(self->joints, int, j)].position, i);
  }
}

static FtPositions
read_stage(const FtStage *stage, double *frames, int n, int toes[2], GCancellable *cancellable)
{
  g_autofree FtNeed *needs = g_new0(FtNeed, stage->rig->skeleton->n_joints);
  g_autoptr(GArray) joints = choose_joints(stage, needs, toes);
  g_autoptr(GArray) chosen = choose_frames(frames, n);
  g_auto(FtPositions) posed = allocate((int)chosen->len, (int)joints->len);
  gboolean falls_on_frames = TRUE;

  if (!ft_stage_pose_chosen(stage, &g_array_index(chosen, int, 0), posed.n_frames, needs,
                            keep_bundle, &(Sweep){joints, posed}, cancellable))
    return (FtPositions){0};
  for (int k = 0; k < n; k++)
    falls_on_frames &= frames[k] == k;
  return falls_on_frames
             ? (FtPositions){posed.n_frames, posed.n_joints, g_steal_pointer(&posed.points)}
             : interpolate(&posed, frames, n);
}

FtPositions
ft_joint_paths_find(const FtVerdict *verdict, double rate, int toes[2], GCancellable *cancellable)
{
  const FtStage *stage = verdict->analysis->stage;
  double step = ft_clip_get_rate(stage->clip) / rate;
  double count = floor((stage->n_frames - 1 + ON_FRAME) / step) + 1;

  toes[FT_LEFT] = toes[FT_RIGHT] = FT_NO_JOINT;
  if (stage->n_frames == 0 || !(count <= MAX_SAMPLES))
    return (FtPositions){0};

  int n = (int)count;
  g_autofree double *frames = g_new(double, n);

  for (int k = 0; k < n; k++)
    frames[k] = fmin(snap(k * step), stage->n_frames - 1);
  return shows_own_positions(verdict->result)
             ? read_file(stage, verdict->result->source, frames, n, toes)
             : read_stage(stage, frames, n, toes, cancellable);
}
