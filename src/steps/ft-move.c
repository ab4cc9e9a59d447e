/* Shifts a hand or foot by bending its limb, and the hips by bending both legs. A hand or foot
 * keeps the way that it points. */
#include "ft-analysis.h"
#include "ft-clean-up.h"
#include "ft-layers.h"
#include "ft-reacher.h"

#include <glib/gi18n.h>

/* How long before it lands, and after it leaves, a foot has some hold. */
#define HOLD_SECONDS 0.15

/* What can be moved. The legs come first, by FtSide. */
enum { ARMS = 2, HIPS = 4, N_TARGETS };

typedef struct {
  FtLayers *layers;
  guint8 *targets; /* By layer. */
  double units_per_mm;
  FtReacher limbs[HIPS];
  FtFigure figure;
  gboolean has_legs;
  float *holds[2]; /* By FtSide and frame; NULL holds both feet throughout. */
} Move;

static FtLimb
get_limb(const FtRoles *roles, int target)
{
  return target < ARMS ? ft_roles_get_leg(roles, target) : ft_roles_get_arm(roles, target - ARMS);
}

/* N_TARGETS if there is none. */
static int
find_target(const FtClip *clip, int joint)
{
  const FtClipInfo *info = ft_clip_get_info(clip);

  for (int target = 0; target < HIPS; target++) {
    FtLimb limb = get_limb(info->roles, target);

    if (ft_limb_is_found(limb) && ft_skeleton_is_within(info->skeleton, joint, limb.end))
      return target;
  }
  return joint == info->roles->hips || joint == info->roles->joints[FT_BONE_PELVIS] ? HIPS
                                                                                    : N_TARGETS;
}

int
ft_move_find_target(const FtClip *clip, int joint)
{
  int target = find_target(clip, joint);

  if (target < HIPS)
    return get_limb(ft_clip_get_info(clip)->roles, target).end;
  return target == HIPS ? joint : FT_NO_JOINT;
}

gboolean
ft_move_can_apply(const FtClip *clip, int joint, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  int target = find_target(clip, joint);

  if (target < HIPS)
    return ft_limb_can_reach(clip, get_limb(info->roles, target), error);
  if (target == HIPS)
    return ft_travel_can_apply((FtClip *)clip, NULL, error);
  g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
              _("only a hand, a foot or the hips can be moved, and “%s” is none of those"),
              info->skeleton->joints[joint].label);
  return FALSE;
}

/* While either foot is down both keep their own course, and in the air they go with the hips. */
static void
move_hips(const Move *self, const FtClipInfo *info, int frame, FtVec3 shift, double *row)
{
  FtTransform goals[2];
  double holds[2];

  for (FtSide side = FT_LEFT; side <= FT_RIGHT && self->has_legs; side++) {
    goals[side] = ft_row_get_world(info->skeleton, row, self->limbs[side].limb.end);
    holds[side] = self->holds[side] != NULL ? self->holds[side][frame] : 1;
  }
  ft_figure_move(&self->figure, info, (FtTransform){shift, FT_QUAT_IDENTITY}, row, NULL);
  if (!self->has_legs || holds[FT_LEFT] + holds[FT_RIGHT] == 0)
    return;
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    goals[side].position = ft_vec3_add_scaled(goals[side].position, shift,
                                              (1 - holds[FT_LEFT]) * (1 - holds[FT_RIGHT]));
  ft_plant_feet(self->limbs, &self->figure, info, goals, holds, row);
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Move *self = data;
  const FtClipInfo *info = ft_clip_get_info(base);
  FtVec3 shifts[N_TARGETS] = {0};

  ft_clip_read_row(base, frame, row);

  g_autofree double *original = g_memdup2(row, info->skeleton->n_columns * sizeof *row);

  for (int i = 0; i < self->layers->n; i++)
    shifts[self->targets[i]] =
        ft_vec3_add_scaled(shifts[self->targets[i]], ft_layers_sample(self->layers, i, base, frame),
                           self->units_per_mm);
  if (ft_vec3_length(shifts[HIPS]) > 0)
    move_hips(self, info, frame, shifts[HIPS], row);
  for (int target = 0; target < HIPS; target++) {
    if (ft_vec3_length(shifts[target]) == 0)
      continue;

    FtTransform goal = ft_row_get_world(info->skeleton, row, self->limbs[target].limb.end);

    goal.position = ft_vec3_add(goal.position, shifts[target]);
    ft_reacher_reach(&self->limbs[target], info->skeleton, goal, row);
  }
  ft_row_round_changes(info->skeleton, row, original);
}

static float *
find_holds(const FtAnalysis *analysis, FtSide side)
{
  int n_frames = ft_clip_get_info(analysis->stage->clip)->n_frames;
  double ramp = fmax(HOLD_SECONDS * ft_clip_get_rate(analysis->stage->clip), 1);
  int reach = (int)fmin(ramp, n_frames);
  float *holds = g_new0(float, n_frames);

  for (FtRun run = FT_RUN_START; ft_contacts_next(analysis->contacts, side, &run);) {
    /* A frame that the body does not play goes with the next. */
    run.first = run.first > analysis->first_frame ? run.first : 0;
    for (int frame = MAX(run.first - reach, 0); frame <= MIN(run.last + reach, n_frames - 1);
         frame++) {
      int outside = MAX(MAX(run.first - frame, frame - run.last), 0);

      holds[frame] = fmaxf(holds[frame], (float)ft_ease(1 - outside / ramp));
    }
  }
  return holds;
}

static gboolean
measure_holds(Move *self, FtClip *clip, const FtEdit *edit, GError **error)
{
  if (edit->is_sketch != NULL) {
    *edit->is_sketch = TRUE;
    return TRUE;
  }

  g_autoptr(FtStage) stage = ft_stage_new(clip, &edit->avatar);
  g_autoptr(FtAnalysis) analysis = ft_analysis_new(stage, edit->cancellable);

  for (FtSide side = FT_LEFT; side <= FT_RIGHT && analysis != NULL; side++)
    self->holds[side] = find_holds(analysis, side);
  return !g_cancellable_set_error_if_cancelled(edit->cancellable, error);
}

static void
free_move(Move *self)
{
  g_clear_pointer(&self->layers, ft_layers_unref);
  g_free(self->targets);
  g_free(self->holds[FT_LEFT]);
  g_free(self->holds[FT_RIGHT]);
  g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Move, free_move)

FtClip *
ft_step_move(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autoptr(Move) self = g_new0(Move, 1);
  gboolean is_moved[N_TARGETS] = {FALSE};

  self->layers = ft_layers_new(clip, "move", edit, error);
  if (self->layers == NULL)
    return NULL;
  self->targets = g_new0(guint8, self->layers->n);
  for (int i = 0; i < self->layers->n; i++) {
    if (!ft_move_can_apply(clip, self->layers->joints[i], error))
      return NULL;
    self->targets[i] = find_target(clip, self->layers->joints[i]);
    is_moved[self->targets[i]] = TRUE;
  }
  self->units_per_mm = 0.001 / info->metres_per_unit;
  self->figure = ft_figure_find(info);
  self->has_legs = is_moved[HIPS] && ft_lock_feet_can_apply(clip, edit, NULL);
  for (int target = 0; target < HIPS; target++) {
    if (is_moved[target] || (target < ARMS && self->has_legs)) {
      self->limbs[target] = ft_reacher_find(clip, get_limb(info->roles, target));
      ft_reacher_mark_turned(&self->limbs[target], edit->notes->turned);
    }
  }
  if (self->has_legs && !measure_holds(self, clip, edit, error))
    return NULL;
  return ft_clip_new_view_full(clip, info, read_row, g_steal_pointer(&self),
                               (GDestroyNotify)free_move);
}
