/* Clearance is the sum of the hips' rise, which is the clip's, and the rest, which is the pose's
 * and scales with the avatar. On the right avatar they cancel, so their ratio gives its size. */
#include "ft-verdict-parts.h"

/* In leg lengths. */
#define LEAST_CROUCH 0.25
#define NEAR_FLOOR 0.08
#define LEAST_SPREAD 0.03
#define MOST_MISFIT 0.08
#define MOST_OFF_AT_START 0.1

/* A size nearer than this to the stated one is no likelier than a clip that is simply off. */
#define LEAST_RATIO 1.2
#define MOST_RATIO 12.0
#define MOST_OF_SPREAD 0.4
/* Many clips slide, but few by this much. */
#define MOST_BY_STRIDE 0.65

typedef struct {
  double ratio;  /* Of the size that fits to the avatar's. */
  double misfit; /* The root mean square of the clearance that is left, at the avatar's size. */
  double spread; /* The same for the rival cause: a floor at the wrong height. */
  double crouch; /* The furthest that the pose alone takes the body from the floor. */
} Fit;

static Fit
fit_size(const FtAnalysis *analysis)
{
  double poses = 0, products = 0, rises = 0, sum = 0, crouch = 0;
  int n = 0;

  for (int k = 0; k < analysis->n_frames; k++) {
    double rise = analysis->hip_rise[k];
    double pose = analysis->clearance[k] - rise;

    if (analysis->in_flight[k])
      continue;
    poses += pose * pose;
    products += pose * rise;
    rises += rise * rise;
    sum += analysis->clearance[k];
    crouch = fmax(crouch, fabs(pose));
    n++;
  }
  if (products >= 0)
    return (Fit){0};
  return (Fit){-rises / products, sqrt(fmax(poses - products * products / rises, 0) / n),
               sqrt(fmax(poses + 2 * products + rises - sum * sum / n, 0) / n), crouch};
}

/* Whether more than the feet would touch a floor under the body, as in a kneel, sit or lie. */
static gboolean
belongs_on_the_floor(const FtStage *stage, int frame, double leg_length)
{
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  const FtRoles *roles = stage->rig->roles;

  ft_stage_read_pose(stage, frame, pose);

  double near = ft_stage_get_clearance(stage, pose) + NEAR_FLOOR * leg_length;

  for (int i = 0; i < stage->shape->n_balls; i++) {
    const FtBall *ball = &stage->shape->balls[i];

    if (ball->bears_weight &&
        !ft_skeleton_is_within(stage->rig->skeleton, ball->joints[0],
                               ft_roles_get(roles, FT_BONE_FOOT, FT_LEFT)) &&
        !ft_skeleton_is_within(stage->rig->skeleton, ball->joints[0],
                               ft_roles_get(roles, FT_BONE_FOOT, FT_RIGHT)) &&
        ft_stage_get_ball_centre(stage, pose, i).y - ft_stage_get_ball_radius(stage, i) < near)
      return TRUE;
  }
  return FALSE;
}

/* Any one pose above the floor fits some size, a sit on a chair included. It is evidence only if
 * the fault comes and goes with the crouch, or if the pose is one that belongs on the floor. */
static gboolean
is_convincing(const FtVerdict *verdict, const Fit *fit, double leg_length)
{
  gboolean follows_crouch = fit->spread > LEAST_SPREAD * leg_length &&
                            fit->misfit * fit->ratio < MOST_OF_SPREAD * fit->spread;

  return fit->misfit < MOST_MISFIT * leg_length && fit->crouch > LEAST_CROUCH * leg_length &&
         (follows_crouch ||
          belongs_on_the_floor(verdict->analysis->stage, verdict->worst_frame, leg_length));
}

/* Sizes count from frame 0, which proves nothing unless it is on the floor itself. */
static gboolean
starts_on_the_floor(const FtAnalysis *analysis, double leg_length)
{
  const FtStage *stage = analysis->stage;
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);

  ft_stage_read_pose(stage, 0, pose);
  return fabs(ft_stage_get_clearance(stage, pose)) < MOST_OFF_AT_START * leg_length;
}

/* People choose round sizes, and a sit is seldom within 4% of the floor to begin with. */
static double
round_size(double size)
{
  double twentieths = round(size * 20) / 20;

  return fabs(twentieths / size - 1) < 0.04 ? twentieths : round(size * 100) / 100;
}

static double
guess_from_crouch(const FtVerdict *verdict, double to_size)
{
  double leg_length = ft_stage_get_leg_length(verdict->analysis->stage);

  if (!ft_verdict_has_fault(verdict) || verdict->is_slight)
    return 0;

  Fit fit = fit_size(verdict->analysis);
  double mismatch = fabs(log(fit.ratio * to_size));

  return mismatch >= log(LEAST_RATIO) && mismatch <= log(MOST_RATIO) &&
                 is_convincing(verdict, &fit, leg_length) &&
                 starts_on_the_floor(verdict->analysis, leg_length)
             ? fit.ratio * to_size
             : 0;
}

/* Steps are as long as the legs make them, and the travel as it was resized. Only a body with its
 * own bones is usually given a clip that was resized without them. */
static double
guess_from_stride(const FtVerdict *verdict, double to_size)
{
  double size = to_size / (1 - verdict->analysis->drag);

  return verdict->slides && verdict->result->avatar.body->has_own_bones && size > 1 / MOST_RATIO &&
                 size < MOST_BY_STRIDE
             ? size
             : 0;
}

double
ft_made_for_guess(const FtVerdict *verdict)
{
  const FtResult *result = verdict->result;
  double to_size = result->avatar.size / ft_result_get_fitting_size(result);

  if (ft_recipe_get(result->recipe, "made-for") != NULL || result->source_avatar.size != 1 ||
      ft_recipe_get_flag(result->recipe, "ground") ||
      !ft_roles_have_legs(verdict->analysis->stage->rig->roles))
    return 0;

  double size = guess_from_stride(verdict, to_size);

  if (size == 0)
    size = guess_from_crouch(verdict, to_size);
  return size > 0 ? round_size(size) : 0;
}
