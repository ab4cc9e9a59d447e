/* Rests a sitter on its seat, and its feet on the floor where they reach. Each is one steady shift,
 * which comes on as the body sits down, so the sitter's own movements are kept. */
#include "ft-aligned.h"
#include "ft-grounding.h"
#include "ft-ik.h"
#include "ft-reacher.h"
#include "ft-seating.h"
#include "ft-shift.h"

/* In legs. A foot that is higher than the other by more than this is crossed or raised. */
#define BOTH_DOWN 0.08
#define EASY_REACH 0.985

typedef struct {
  FtStage *stage;
  FtSeating seating;
  FtVec3 rise; /* See ft_grounding_get_rise(). */
  double lift;
  double extra; /* For all frames, where lifting frame 0 moves the whole avatar. */
  gboolean bends_legs;
  double foot_lifts[2]; /* From where the feet were. */
} Sitter;

/* A goal that is too far comes in under the knee, and keeps its height. */
static FtVec3
draw_in(FtVec3 hip, FtVec3 goal, double reach)
{
  FtVec3 level = ft_vec3_flatten(ft_vec3_sub(goal, hip), ft_vec3(0, 1, 0));
  double room = sqrt(fmax(reach * reach - pow(goal.y - hip.y, 2), 0));

  return ft_vec3_add_scaled(goal, ft_vec3_normalize(level), fmin(room - ft_vec3_length(level), 0));
}

/* `pose` is from before the hips were lifted. */
static void
place_foot(const Sitter *self, const FtTransform *pose, FtSide side, double share, double *row)
{
  const FtStage *stage = self->stage;
  FtLimb leg = ft_roles_get_leg(stage->rig->roles, side);
  FtIkLimb posed = {ft_stage_get_driver_frame(stage, pose, leg.upper),
                    ft_stage_get_driver_frame(stage, pose, leg.middle),
                    ft_stage_get_driver_frame(stage, pose, leg.end),
                    ft_pose_get_direction(pose,
                                          ft_roles_get(stage->rig->roles, FT_BONE_THIGH, FT_RIGHT),
                                          ft_roles_get(stage->rig->roles, FT_BONE_THIGH, FT_LEFT))};
  FtLimb driven = {.upper = stage->drivers[leg.upper].joint,
                   .middle = stage->drivers[leg.middle].joint,
                   .end = stage->drivers[leg.end].joint};
  double sole = ft_stage_get_sole(stage, pose, side).y;
  double reach = fmax(EASY_REACH * ft_limb_get_length(leg, pose),
                      ft_vec3_distance(posed.upper.position, posed.end.position));
  FtTransform goal = posed.end;

  if (driven.upper == FT_NO_JOINT || driven.middle == FT_NO_JOINT || driven.end == FT_NO_JOINT)
    return;
  goal.position.y += share * (fmax(self->foot_lifts[side], -sole) - self->lift);
  goal.position = draw_in(posed.upper.position, goal.position, reach);
  ft_ik_reach(ft_clip_get_info(stage->played)->skeleton, driven, &posed, goal, row);
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Sitter *self = data;
  const FtClipInfo *info = ft_clip_get_info(base);

  ft_clip_read_row(base, frame, row);
  if (frame < self->stage->first_frame)
    return;

  g_autofree double *original = g_memdup2(row, info->skeleton->n_columns * sizeof *row);
  g_autofree FtTransform *pose = ft_stage_new_pose(self->stage);

  ft_stage_pose_row(self->stage, row, pose);

  double share = ft_seating_get_share(&self->seating, self->stage, pose);

  ft_row_shift_body(info, row, ft_vec3_scale(self->rise, share * self->lift + self->extra));
  for (FtSide side = FT_LEFT; side <= FT_RIGHT && self->bends_legs && share > 0; side++)
    place_foot(self, pose, side, share, row);
  ft_row_round_changes(info->skeleton, row, original);
}

static void
plan_feet(Sitter *self)
{
  const FtSeating *seating = &self->seating;
  double lower = ft_seating_get_lower_sole(seating);

  self->bends_legs = seating->feet == FT_FEET_REACH || lower + self->lift < 0;
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    gboolean is_down =
        seating->soles[side] - lower < BOTH_DOWN * ft_stage_get_leg_length(self->stage);

    self->foot_lifts[side] = is_down ? -seating->soles[side] : -lower;
  }
}

static void
free_sitter(gpointer data)
{
  Sitter *self = data;

  ft_stage_unref(self->stage);
  g_free(self);
}

FtClip *
ft_step_seat(FtClip *clip, const FtEdit *edit, GError **error)
{
  if (!ft_recipe_get_flag(edit->recipe, "ground"))
    return ft_clip_ref(clip);

  g_autoptr(FtClip) plain =
      edit->avatar.body->has_own_bones ? ft_clip_new_aligned(clip) : ft_clip_ref(clip);
  g_autoptr(FtStage) stage = ft_stage_new(plain, &edit->avatar);

  if (!ft_stage_can_sit(stage))
    return ft_clip_ref(clip);

  Sitter self = {stage, ft_seating_measure(stage), ft_grounding_get_rise(stage)};
  g_autofree FtTransform *first = ft_stage_new_pose(stage);

  if (!self.seating.sits)
    return ft_clip_ref(clip);
  self.lift = edit->avatar.seat - self.seating.place.y;
  ft_stage_read_pose(stage, 0, first);
  if (stage->first_frame == 0)
    self.extra = self.lift * ft_seating_get_share(&self.seating, stage, first) *
                 (1 / ft_stage_get_growth(stage) - 1);
  if (!ft_recipe_get_flag(edit->recipe, "no-floor"))
    plan_feet(&self);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT && self.bends_legs; side++) {
    FtReacher leg = {ft_roles_get_leg(ft_clip_get_info(plain)->roles, side)};

    if (ft_limb_is_found(leg.limb))
      ft_reacher_mark_turned(&leg, edit->notes->turned);
  }
  ft_stage_ref(stage);
  return ft_clip_new_view_full(plain, ft_clip_get_info(plain), read_row,
                               g_memdup2(&self, sizeof self), free_sitter);
}
