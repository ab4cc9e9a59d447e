/* Turns the clip so that it goes forwards, or if it goes nowhere, faces forwards. A walk backwards
 * or sideways keeps facing ahead, and goes straight back or across. */
#include "ft-figure.h"
#include "ft-placement.h"
#include "ft-step.h"
#include "ft-travel.h"

#define MAX_SAMPLES 400
/* Degrees from the way that it faces within which travel counts as forwards, and from the other
 * three quarters within which it counts as along one of those. */
#define FORWARDS 60
#define SQUARE 30
/* A path that ends nearer its start than this share of its length has no direction. */
#define LEAST_HEADWAY 0.15
/* Nor has a figure that spins or lies on its side, if its facings add up to less than this. */
#define LEAST_FACING 0.25
#define NEGLIGIBLE_DEGREES 0.25

/* Over the floor of the stage, where +Z is forwards. */
typedef struct {
  FtVec3 travel, facing;
  FtVec3 own_travel; /* As the figure sees it from moment to moment. */
  gboolean travels;
} Course;

static double
get_bearing(FtVec3 direction)
{
  return atan2(direction.x, direction.z);
}

static Course
follow(const FtStage *stage)
{
  const FtRoles *roles = stage->rig->roles;
  int n = MIN(stage->n_frames, MAX_SAMPLES);
  double stride = (stage->n_frames - 1.0) / MAX(n - 1, 1);
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  g_autofree double *x = g_new0(double, n);
  g_autofree double *z = g_new0(double, n);
  Course self = {0};
  double length = 0;

  for (int i = 0; i < n; i++) {
    ft_stage_read_pose(stage, stage->first_frame + i * stride, pose);
    x[i] = pose[roles->joints[FT_BONE_PELVIS]].position.x;
    z[i] = pose[roles->joints[FT_BONE_PELVIS]].position.z;

    FtVec3 facing = ft_roles_get_facing(roles, pose, ft_vec3(0, 1, 0));
    FtVec3 step = i > 0 ? ft_vec3(x[i] - x[i - 1], 0, z[i] - z[i - 1]) : ft_vec3(0, 0, 0);

    self.facing = ft_vec3_add_scaled(self.facing, facing, 1.0 / n);
    self.travel = ft_vec3_add(self.travel, step);
    self.own_travel.x += ft_vec3_cross(facing, step).y;
    self.own_travel.z += ft_vec3_dot(facing, step);
    length += ft_vec3_length(step);
  }
  self.travels = n > 1 && ft_vec3_length(self.travel) > LEAST_HEADWAY * length &&
                 ft_travel_is_sustained(x, z, n, ft_clip_get_rate(stage->clip) / stride,
                                        ft_stage_get_leg_length(stage));
  return self;
}

static double
find_turn(const FtStage *stage)
{
  Course course = follow(stage);
  double drift = get_bearing(course.own_travel);
  double quarter =
      fabs(drift) < FORWARDS * FT_RADIANS_PER_DEGREE ? 0 : drift - remainder(drift, G_PI_2);

  if (course.travels && (quarter == 0 || fabs(drift - quarter) <= SQUARE * FT_RADIANS_PER_DEGREE))
    return remainder(quarter - get_bearing(course.travel), 2 * G_PI);
  return ft_vec3_length(course.facing) > LEAST_FACING ? -get_bearing(course.facing) : 0;
}

FtClip *
ft_step_face_forward(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autoptr(FtStage) stage = ft_stage_new(clip, &edit->avatar);
  FtFigure figure = ft_figure_find(info);
  double turn = stage->n_frames > 0 ? find_turn(stage) : 0;

  if (fabs(turn) < NEGLIGIBLE_DEGREES * FT_RADIANS_PER_DEGREE)
    return ft_clip_ref(clip);
  if (!ft_turn_can_apply(clip, edit, error))
    return NULL;

  /* About where it starts, which for a body that counts from frame 0 is that frame's spot. */
  int start = edit->avatar.body->counts_from_frame_0 ? 0 : stage->first_frame;
  FtVec3 pivot = ft_figure_read_place(clip, start).position;
  FtTransform motion = ft_figure_plan_move(info, pivot, pivot, turn);
  g_autofree double *row = ft_clip_new_row(clip);

  ft_figure_move(&figure, info, motion, row, edit->notes->turned);
  edit->notes->facing_turn = turn;
  return ft_placement_new_from(clip, stage->first_frame, motion.rotation, &motion.position, 1);
}
