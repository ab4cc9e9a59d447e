#include "ft-legs.h"

#include "ft-memory.h"
#include "ft-sweep.h"

#define TOE_COSINE 0.7

typedef struct {
  FtLimb limbs[2];
  FtLegs *legs;
} Job;

static void
set_point(FtFoot *self, FtSolePoint point, const FtTransform *frame, FtVec3 centre, double radius)
{
  self->offsets[point] =
      ft_quat_rotate(ft_quat_invert(frame->rotation), ft_vec3_sub(centre, frame->position));
  self->radii[point] = radius;
}

/* The furthest joint or End Site that a joint carries. */
static FtVec3
find_end(const FtStage *stage, const FtTransform *pose, int joint)
{
  const FtSkeleton *skeleton = stage->rig->skeleton;
  FtVec3 start = pose[joint].position;
  FtVec3 end = start;

  for (int i = 0; i < skeleton->n_joints + skeleton->n_tips; i++) {
    FtTip tip = i < skeleton->n_joints ? (FtTip){i} : skeleton->tips[i - skeleton->n_joints];
    FtVec3 point = ft_transform_point(&pose[tip.joint], ft_vec3_scale(tip.offset, stage->scale));

    if (ft_skeleton_is_within(skeleton, tip.joint, joint) &&
        ft_vec3_distance(point, start) > ft_vec3_distance(end, start))
      end = point;
  }
  return end;
}

static gboolean
can_bend_toes(const FtStage *stage, FtSide side)
{
  const FtClipInfo *info = ft_clip_get_info(stage->clip);
  int played = ft_roles_get(stage->rig->roles, FT_BONE_TOES, side);
  int joint = ft_roles_get(info->roles, FT_BONE_TOES, side);

  return played != FT_NO_JOINT && joint != FT_NO_JOINT && stage->drivers[played].joint == joint &&
         info->skeleton->joints[joint].order.n_axes > 0;
}

static void
describe_toes(FtFoot *self, const FtStage *stage, const FtTransform *pose, int toe)
{
  FtVec3 end = find_end(stage, pose, toe);
  FtVec3 flesh = end;
  double radius = 0;

  for (int ball = 0; ball < stage->shape->n_balls; ball++) {
    if (stage->shape->balls[ball].joints[0] == toe) {
      flesh = ft_stage_get_ball_centre(stage, pose, ball);
      radius = ft_stage_get_ball_radius(stage, ball);
    }
  }
  set_point(self, FT_SOLE_TOE_FLESH, &pose[toe], flesh, radius);
  set_point(self, FT_SOLE_TOE_END, &pose[toe], end, 0);
  /* Some exporters make up an End Site, which may point anywhere. */
  if (ft_vec3_dot(ft_vec3_normalize(self->offsets[FT_SOLE_TOE_END]),
                  ft_vec3_normalize(self->offsets[FT_SOLE_TOE_FLESH])) < TOE_COSINE)
    set_point(self, FT_SOLE_TOE_END, &pose[toe], flesh, radius);
}

static FtFoot
describe_foot(const FtStage *stage, const FtTransform *pose, FtSide side)
{
  FtLimb limb = ft_roles_get_leg(stage->rig->roles, side);
  const FtSole *sole = &stage->rig->soles[side];
  FtFoot self = {.across = ft_vec3_cross(sole->forward, sole->down),
                 .has_toes = can_bend_toes(stage, side)};

  for (FtSolePoint point = 0; point < FT_N_SOLE_POINTS; point++) {
    int ball = point == FT_SOLE_HEEL ? stage->shape->heels[side] : stage->shape->toes[side];

    set_point(&self, point, &pose[limb.end], ft_stage_get_ball_centre(stage, pose, ball),
              ft_stage_get_ball_radius(stage, ball));
  }
  /* A body with its own bones has a known skin, and they lie within it. */
  if (!stage->avatar.body->has_own_bones)
    set_point(&self, FT_SOLE_BONE_END, &pose[limb.end],
              self.has_toes ? pose[limb.toe].position : find_end(stage, pose, limb.end), 0);
  if (self.has_toes)
    describe_toes(&self, stage, pose, limb.toe);
  self.turns_on_toes =
      limb.toe != FT_NO_JOINT &&
      ft_vec3_distance(ft_stage_get_toe_pivot(stage, pose, side), pose[limb.toe].position) == 0;
  return self;
}

static void
keep_legs(int k, const FtTransform *pose, gpointer data)
{
  const Job *job = data;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    const FtLimb *limb = &job->limbs[side];

    job->legs->frames[side][k] = (FtLeg){pose[limb->upper], pose[limb->middle], pose[limb->end],
                                         pose[limb->toe != FT_NO_JOINT ? limb->toe : limb->end]};
  }
}

FtLegs *
ft_legs_new(const FtStage *stage, GCancellable *cancellable)
{
  g_autoptr(FtLegs) self = g_new0(FtLegs, 1);
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  FtLimb left = ft_roles_get_leg(stage->rig->roles, FT_LEFT);
  FtLimb right = ft_roles_get_leg(stage->rig->roles, FT_RIGHT);
  const int joints[] = {left.upper,  left.middle,  left.end,  left.toe,
                        right.upper, right.middle, right.end, right.toe};

  self->n_frames = stage->n_frames;
  self->rate = ft_clip_get_rate(stage->clip);
  self->length = ft_stage_get_leg_length(stage);
  ft_stage_read_pose(stage, stage->first_frame, pose);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    self->feet[side] = describe_foot(stage, pose, side);
    self->frames[side] = ft_new_long(FtLeg, self->n_frames);
  }
  if (!ft_stage_sweep_joints(stage, joints, G_N_ELEMENTS(joints), keep_legs,
                             &(Job){{left, right}, self}, cancellable))
    return NULL;
  return g_steal_pointer(&self);
}

void
ft_legs_free(FtLegs *self)
{
  g_free(self->frames[FT_LEFT]);
  g_free(self->frames[FT_RIGHT]);
  g_free(self);
}

FtLeg
ft_leg_put_foot(const FtLeg *self, FtTransform ankle)
{
  FtTransform carry = {.rotation =
                           ft_quat_multiply(ankle.rotation, ft_quat_invert(self->ankle.rotation))};

  carry.position =
      ft_vec3_sub(ankle.position, ft_quat_rotate(carry.rotation, self->ankle.position));
  return (FtLeg){self->hip, self->knee, ankle, ft_transform_multiply(&carry, self->toes)};
}
