#include "ft-seating.h"

#define N_SAMPLES 240
/* Thighs that are raised by less than this are standing. */
#define LEAST_RAISED (40 * FT_RADIANS_PER_DEGREE)
#define LEAST_SECONDS 0.8
/* How far thighs may slope down over a seat's edge, for the feet to reach the floor. */
#define MOST_SLOPE (25 * FT_RADIANS_PER_DEGREE)

/* In legs. */
#define SHIFTING 0.1 /* By this much a sitter's hips rise and fall. */
#define ANKLE_HEIGHT 0.065
#define LEAST_DROP 0.2 /* From the seat to feet that are meant for the floor. */
#define LEAST_DESCENT 0.15
#define LEAST_HOVER 0.06
/* A squat keeps its chest over its feet, however far back its hips go. */
#define LEAST_SET_BACK 0.25

typedef struct {
  int frame;
  gboolean is_raised;
  FtVec3 place;
  double soles[2];
} Sample;

gboolean
ft_stage_can_sit(const FtStage *stage)
{
  return stage->shape->seats[FT_LEFT] >= 0 && stage->n_frames > 0;
}

static FtVec3
get_underside(const FtStage *stage, const FtTransform *pose, int ball)
{
  FtVec3 point = ft_stage_get_ball_centre(stage, pose, ball);

  point.y -= ft_stage_get_ball_radius(stage, ball);
  return point;
}

FtVec3
ft_stage_get_seat_flesh(const FtStage *stage, const FtTransform *pose)
{
  FtVec3 left = get_underside(stage, pose, stage->shape->seats[FT_LEFT]);
  FtVec3 right = get_underside(stage, pose, stage->shape->seats[FT_RIGHT]);
  FtVec3 middle = ft_vec3_lerp(left, right, 0.5);

  middle.y = fmin(left.y, right.y);
  return middle;
}

FtVec3
ft_stage_get_sole(const FtStage *stage, const FtTransform *pose, FtSide side)
{
  FtVec3 heel = get_underside(stage, pose, stage->shape->heels[side]);
  FtVec3 toe = get_underside(stage, pose, stage->shape->toes[side]);

  return heel.y < toe.y ? heel : toe;
}

static FtVec3
get_thigh(const FtStage *stage, const FtTransform *pose, FtSide side)
{
  FtLimb leg = ft_roles_get_leg(stage->rig->roles, side);

  return ft_vec3_sub(pose[leg.middle].position, pose[leg.upper].position);
}

static Sample
take_sample(const FtStage *stage, int frame, FtTransform *pose)
{
  Sample self = {frame};
  double raised = 0;

  ft_stage_read_pose(stage, frame, pose);
  self.place = ft_stage_get_seat_flesh(stage, pose);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    self.soles[side] = ft_stage_get_sole(stage, pose, side).y;
    raised += acos(CLAMP(-ft_vec3_normalize(get_thigh(stage, pose, side)).y, -1, 1)) / 2;
  }
  self.is_raised = raised > LEAST_RAISED;
  return self;
}

/* `field` is the offset of a double. */
static double
get_median(const Sample *samples, int n, gsize field)
{
  double values[N_SAMPLES] = {0};

  for (int i = 0; i < n; i++)
    values[i] = G_STRUCT_MEMBER(double, &samples[i], field);
  return ft_select(values, n, 0.5);
}

/* A kick or a dip is no sit, unless it is most of the clip. Returns whether any sit is left. */
static gboolean
drop_brief_sits(Sample *samples, int n, double rate)
{
  gboolean sits = FALSE;

  for (int first = 0, last = 0; first < n; first = ++last) {
    while (last + 1 < n && samples[last + 1].is_raised == samples[first].is_raised)
      last++;

    gboolean lasts = samples[last].frame - samples[first].frame >= LEAST_SECONDS * rate ||
                     2 * (last - first + 1) > n;

    for (int i = first; i <= last; i++)
      sits |= samples[i].is_raised &= lasts;
  }
  return sits;
}

/* The height that most are near; of several, the lowest. */
static double
find_usual_height(const Sample *samples, int n, double near)
{
  double usual = 0;
  int most = 0;

  for (int i = 0; i < n; i++) {
    int count = 0;

    for (int other = 0; other < n; other++)
      count += fabs(samples[other].place.y - samples[i].place.y) <= near;
    if (count > most || (count == most && samples[i].place.y < usual))
      usual = samples[i].place.y;
    most = MAX(most, count);
  }
  return usual;
}

/* Keeps those with raised thighs, and then those at the height where these settle. */
static int
keep_seated(Sample *samples, int n, gboolean sits, double shifting)
{
  int n_raised = 0, n_seated = 0;

  for (int i = 0; i < n; i++) {
    if (samples[i].is_raised || !sits)
      samples[n_raised++] = samples[i];
  }

  double level = find_usual_height(samples, n_raised, shifting / 4);

  for (int i = 0; i < n_raised; i++) {
    if (!(fabs(samples[i].place.y - level) > shifting))
      samples[n_seated++] = samples[i];
  }
  return n_seated;
}

static FtFeet
judge_feet(const FtSeating *self, const FtStage *stage, const FtTransform *pose)
{
  double leg = ft_stage_get_leg_length(stage);
  double thigh = ft_vec3_length(get_thigh(stage, pose, FT_LEFT));
  double hips = stage->avatar.seat + ft_stage_get_ball_radius(stage, stage->shape->seats[FT_LEFT]);
  double reach = thigh * sin(MOST_SLOPE) + leg - thigh + ANKLE_HEIGHT * leg + stage->avatar.heels;

  if (self->place.y - ft_seating_get_lower_sole(self) < LEAST_DROP * leg)
    return FT_FEET_ARE_UP;
  return hips > reach ? FT_FEET_DANGLE : FT_FEET_REACH;
}

static void
find_front(FtSeating *self, const FtStage *stage, const FtTransform *pose)
{
  FtVec3 left = get_thigh(stage, pose, FT_LEFT), right = get_thigh(stage, pose, FT_RIGHT);
  FtVec3 up = ft_vec3(0, 1, 0);
  FtVec3 forward = ft_vec3_add_scaled(ft_vec3_flatten(ft_vec3_add(left, right), up),
                                      ft_roles_get_facing(stage->rig->roles, pose, up),
                                      ft_stage_get_leg_length(stage));

  self->forward = ft_vec3_length(forward) > 0 ? ft_vec3_normalize(forward) : ft_vec3(0, 0, 1);
  self->knee = fmin(ft_vec3_dot(left, self->forward), ft_vec3_dot(right, self->forward));
}

FtSeating
ft_seating_measure(const FtStage *stage)
{
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  Sample samples[N_SAMPLES] = {0};
  int n = MIN(stage->n_frames, N_SAMPLES);
  FtSeating self = {FALSE};

  for (int i = 0; i < n; i++)
    samples[i] = take_sample(
        stage, stage->first_frame + (int)((gint64)i * (stage->n_frames - 1) / MAX(n - 1, 1)), pose);
  self.sits = drop_brief_sits(samples, n, ft_clip_get_rate(stage->clip));
  n = keep_seated(samples, n, self.sits, SHIFTING * ft_stage_get_leg_length(stage));
  self.frames = (FtRun){samples[0].frame, samples[MAX(n - 1, 0)].frame};
  self.frame = samples[n / 2].frame;
  for (int axis = 0; axis < 3; axis++)
    self.place.at[axis] = get_median(samples, n, offsetof(Sample, place) + axis * sizeof(double));
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    self.soles[side] = get_median(samples, n, offsetof(Sample, soles) + side * sizeof(double));
  ft_stage_read_pose(stage, self.frame, pose);
  self.feet = judge_feet(&self, stage, pose);
  find_front(&self, stage, pose);
  return self;
}

double
ft_seating_get_share(const FtSeating *self, const FtStage *stage, const FtTransform *pose)
{
  double leg = ft_stage_get_leg_length(stage);
  double seated = self->place.y + SHIFTING * leg / 2;
  /* A standing person's seat is about a leg above the soles, a little less as they walk. */
  double descent = 0.9 * leg - seated;

  if (descent < LEAST_DESCENT * leg)
    return 1;
  return ft_ease(CLAMP(1 - (ft_stage_get_seat_flesh(stage, pose).y - seated) / descent, 0, 1));
}

/* The thigh is raised, and the foot is far from under the hip and the chest. */
static gboolean
cannot_stand_on(const FtStage *stage, const FtTransform *pose, FtSide side)
{
  FtLimb limb = ft_roles_get_leg(stage->rig->roles, side);
  double leg = ft_stage_get_leg_length(stage);
  FtVec3 hip = pose[limb.upper].position, knee = pose[limb.middle].position;
  FtVec3 ankle = pose[limb.end].position;
  FtVec3 chest = ft_roles_get_middle(stage->rig->roles, FT_BONE_UPPER_ARM, pose);

  return hip.y - knee.y < cos(LEAST_RAISED) * ft_vec3_distance(hip, knee) &&
         hypot(hip.x - ankle.x, hip.z - ankle.z) > LEAST_SET_BACK * leg &&
         hypot(chest.x - ankle.x, chest.z - ankle.z) > LEAST_SET_BACK * leg;
}

/* Otherwise the floor would serve as its seat. */
static gboolean
hangs_a_foot(const FtStage *stage, const FtTransform *pose, FtSide side)
{
  FtLimb limb = ft_roles_get_leg(stage->rig->roles, side);

  return pose[limb.upper].position.y - pose[limb.end].position.y >
         LEAST_DROP * ft_stage_get_leg_length(stage);
}

gboolean
ft_analysis_sits_on_air(const FtAnalysis *analysis)
{
  const FtStage *stage = analysis->stage;

  if (!ft_stage_can_sit(stage) || !ft_roles_have_arms(stage->rig->roles) ||
      !ft_roles_have_legs(stage->rig->roles))
    return FALSE;

  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  int n = MIN(analysis->n_frames, N_SAMPLES), n_sitting = 0;

  for (int i = 0; i < n; i++) {
    int k = (int)((gint64)i * analysis->n_frames / n);

    if (analysis->on_body[k] || analysis->footing[k] < LEAST_HOVER * ft_stage_get_leg_length(stage))
      continue;
    ft_stage_read_pose(stage, analysis->first_frame + k, pose);
    n_sitting += cannot_stand_on(stage, pose, FT_LEFT) && cannot_stand_on(stage, pose, FT_RIGHT) &&
                 (hangs_a_foot(stage, pose, FT_LEFT) || hangs_a_foot(stage, pose, FT_RIGHT));
  }
  return 2 * n_sitting > n;
}
