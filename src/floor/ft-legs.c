#include "ft-legs.h"

#include "ft-memory.h"
#include "ft-spline.h"
#include "ft-sweep.h"

#define TOE_COSINE 0.7
#define MAX_TOE_LIFT (85 * FT_RADIANS_PER_DEGREE)
#define MAX_TOE_CURL (45 * FT_RADIANS_PER_DEGREE)
/* Toes that point further back than this, as in kneeling, lie on their other side. */
#define TUCKED_PITCH (110 * FT_RADIANS_PER_DEGREE)

/* What a foot's skin hangs on. */
enum { ON_SHIN, ON_ANKLE, ON_TOES, N_CARRIERS };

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

/* The shin is taken to end at the ankle, so that it goes along when the foot is moved. */
static void
get_carriers(const FtFoot *self, const FtLeg *leg, FtTransform carriers[N_CARRIERS])
{
  carriers[ON_SHIN] = (FtTransform){leg->ankle.position, leg->knee.rotation};
  carriers[ON_ANKLE] = leg->ankle;
  carriers[ON_TOES] = self->has_toes ? leg->toes : leg->ankle;
}

static void
describe_skin(FtFoot *self, const FtStage *stage, const FtTransform *pose, FtSide side)
{
  const FtSkeleton *skeleton = stage->rig->skeleton;
  FtLimb limb = ft_roles_get_leg(stage->rig->roles, side);
  FtLeg leg = ft_leg_from_pose(limb, pose);
  FtZones toes = {ft_zone_of_toes(side), ft_zone_of_toes(side)};
  FtTransform carriers[N_CARRIERS];

  get_carriers(self, &leg, carriers);
  self->cover = stage->cover;
  self->binds = g_new(FtPin, stage->cover->n_binds);
  for (int i = 0; i < stage->cover->n_binds; i++) {
    const FtPin *bind = &stage->cover->binds[i];
    int carrier = ft_skeleton_is_within(skeleton, bind->joint, limb.toe)   ? ON_TOES
                  : ft_skeleton_is_within(skeleton, bind->joint, limb.end) ? ON_ANKLE
                                                                           : ON_SHIN;
    FtTransform within = ft_transform_relate(&carriers[carrier], pose[bind->joint]);

    self->binds[i] =
        (FtPin){carrier, ft_affine_multiply(ft_affine_from_transform(within), bind->frame)};
  }
  if (!self->has_toes || !ft_cover_has(stage->cover, toes))
    return;

  /* Its tip is what a bend of the toes must raise. */
  const FtSole *sole = &stage->rig->soles[side];
  FtQuat flat =
      ft_quat_multiply(leg.toes.rotation, ft_quat_invert(skeleton->joints[limb.toe].rest));
  FtVec3 tip = ft_cover_find_least(
      stage->cover, pose,
      ft_quat_rotate(flat, ft_vec3_scale(ft_vec3_add(sole->forward, sole->down), -1)), toes);

  set_point(self, FT_SOLE_TOE_END, &leg.toes, tip, 0);
  set_point(self, FT_SOLE_TOE_FLESH, &leg.toes, tip, 0);
}

FtFoot
ft_foot_describe(const FtStage *stage, const FtTransform *pose, FtSide side)
{
  FtLimb limb = ft_roles_get_leg(stage->rig->roles, side);
  const FtSole *sole = &stage->rig->soles[side];
  FtFoot self = {.across = ft_vec3_cross(sole->forward, sole->down),
                 .has_toe_joint = limb.toe != FT_NO_JOINT,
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
  if (stage->stands_on_skin &&
      ft_cover_has(stage->cover, (FtZones){ft_zone_of_foot(side), ft_zone_of_foot(side)}))
    describe_skin(&self, stage, pose, side);
  return self;
}

void
ft_foot_clear(FtFoot *self)
{
  g_clear_pointer(&self->binds, g_free);
}

static void
measure_skin(const FtFoot *self, FtSide side, const FtLeg *leg, FtVec3 up,
             double heights[FT_N_SOLE_POINTS])
{
  const FtCover *cover = self->cover;
  g_autofree FtGauge *gauges = g_new(FtGauge, cover->n_binds);
  FtZone foot = ft_zone_of_foot(side), toes = ft_zone_of_toes(side);
  FtTransform carriers[N_CARRIERS];

  get_carriers(self, leg, carriers);
  for (int i = 0; i < cover->n_binds; i++)
    gauges[i] = ft_cover_gauge(&self->binds[i].frame, &carriers[self->binds[i].joint], up);

  double rigid = ft_cover_search(cover, gauges, (FtZones){foot, self->has_toes ? foot : toes},
                                 cover->slack, INFINITY);
  double bent = self->has_toes
                    ? ft_cover_search(cover, gauges, (FtZones){toes, toes}, cover->slack, INFINITY)
                    : rigid;

  for (FtSolePoint point = 0; point < FT_N_SOLE_POINTS; point++)
    heights[point] = point >= FT_SOLE_TOE_END && isfinite(bent) ? bent : rigid;
}

void
ft_foot_measure_heights(const FtFoot *self, FtSide side, const FtLeg *leg, FtVec3 up,
                        double heights[FT_N_SOLE_POINTS])
{
  const FtTransform *frames[] = {&leg->ankle, self->has_toes ? &leg->toes : &leg->ankle};
  FtVec3 ups[2];

  if (self->cover != NULL) {
    measure_skin(self, side, leg, up, heights);
    return;
  }
  /* Only heights are wanted, so up is turned into each frame rather than each point out of it. */
  for (int i = 0; i < 2; i++)
    ups[i] = ft_quat_rotate(ft_quat_invert(frames[i]->rotation), up);
  for (FtSolePoint point = 0; point < FT_N_SOLE_POINTS; point++) {
    int i = point >= FT_SOLE_TOE_END;

    heights[point] = ft_vec3_dot(frames[i]->position, up) +
                     ft_vec3_dot(self->offsets[point], ups[i]) - self->radii[point];
  }
}

double
ft_toe_find_lift(FtVec3 toe, FtVec3 across, double depth)
{
  double height = ft_vec3_flatten(toe, across).y;
  double gain = ft_vec3_cross(toe, across).y;
  double radius = sqrt(height * height + gain * gain);

  if (radius == 0)
    return 0;

  double pitch = atan2(height, gain);
  double wanted = asin(MIN((height + depth) / radius, 1));
  double lift = fabs(pitch) < TUCKED_PITCH ? MIN(wanted - pitch, MAX_TOE_LIFT)
                                           : -MIN(wanted - asin(sin(pitch)), MAX_TOE_CURL);

  /* A foot that lies on its edge cannot raise them. */
  return lift * ft_ramp(fabs(across.y), 0.95, 0.7);
}

static void
keep_legs(int k, const FtTransform *pose, gpointer data)
{
  const Job *job = data;

  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    job->legs->frames[side][k] = ft_leg_from_pose(job->limbs[side], pose);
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
    self->feet[side] = ft_foot_describe(stage, pose, side);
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
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    ft_foot_clear(&self->feet[side]);
    g_free(self->frames[side]);
  }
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
