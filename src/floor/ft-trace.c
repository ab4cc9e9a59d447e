#include "ft-trace.h"

#include "ft-curve.h"

#define SEAM_LEGS 1e-4
#define SPEED_SECONDS (1.0 / 30) /* Either side of a frame. */
/* Clearance, mass height, and five paths. */
#define N_CURVES (2 + 5 * 3)

static FtPath
take_path(double **room, gsize n)
{
  FtPath path = {*room, *room + n, *room + 2 * n};

  *room += 3 * n;
  return path;
}

static FtTrace *
allocate(int n_frames)
{
  FtTrace *self = g_new0(FtTrace, 1);
  gsize n = MAX(n_frames, 1);

  self->n_frames = n_frames;
  self->clearance = g_new0(double, N_CURVES *n);
  self->mass_height = self->clearance + n;
  self->is_planted = g_new0(guint8, n);

  double *room = self->mass_height + n;

  self->hips = take_path(&room, n);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++) {
    self->feet[side][FT_HEEL] = take_path(&room, n);
    self->feet[side][FT_TOE] = take_path(&room, n);
  }
  return self;
}

static void
set_point(FtPath *path, int k, FtVec3 point)
{
  path->x[k] = point.x;
  path->y[k] = point.y;
  path->z[k] = point.z;
}

/* Each ball's share of the body's volume, counting half of every capsule that ends there. */
static double *
weigh_balls(const FtStage *stage, FtTransform *pose)
{
  const FtShape *shape = stage->shape;
  double *shares = g_new0(double, shape->n_balls);
  double total = 0;

  ft_stage_read_pose(stage, 0, pose);
  for (int i = 0; i < shape->n_capsules; i++) {
    const int ends[] = {shape->capsules[i].from, shape->capsules[i].to};
    double length = ft_vec3_distance(ft_stage_get_ball_centre(stage, pose, ends[0]),
                                     ft_stage_get_ball_centre(stage, pose, ends[1]));

    for (size_t e = 0; e < G_N_ELEMENTS(ends); e++) {
      double radius = ft_stage_get_ball_radius(stage, ends[e]);
      double volume =
          shape->balls[ends[e]].bears_weight ? radius * radius * fmax(length, radius) : 0;

      shares[ends[e]] += volume;
      total += volume;
    }
  }
  for (int ball = 0; ball < shape->n_balls && total > 0; ball++)
    shares[ball] /= total;
  return shares;
}

static double
get_mass_height(const FtStage *stage, const FtTransform *pose, const double *shares)
{
  double height = 0;

  for (int ball = 0; ball < stage->shape->n_balls; ball++) {
    if (shares[ball] > 0)
      height += shares[ball] * ft_stage_get_ball_centre(stage, pose, ball).y;
  }
  return height;
}

/* Of a foot, from the hips. */
static FtVec3
get_reach(const FtTrace *self, const FtPath *point, int k)
{
  return ft_vec3_sub(ft_path_get(point, k), ft_path_get(&self->hips, k));
}

/* No file says that it is a cycle, yet a saved loop must measure as it did before it was saved. */
static gboolean
ends_as_it_began(const FtTrace *self)
{
  int last = self->n_frames - 1;
  double gap = fmax(fabs(self->clearance[last] - self->clearance[0]),
                    fabs(self->mass_height[last] - self->mass_height[0]));

  for (FtSide side = FT_LEFT; side <= FT_RIGHT && self->has_feet; side++) {
    const FtPath *toe = &self->feet[side][FT_TOE];

    gap = fmax(gap, ft_vec3_distance(get_reach(self, toe, last), get_reach(self, toe, 0)));
  }
  return gap < SEAM_LEGS * self->leg_length;
}

FtTrace *
ft_trace_new(const FtStage *stage, const FtGround *ground, const FtContacts *contacts,
             GCancellable *cancellable)
{
  g_autoptr(FtTrace) self = allocate(stage->n_frames);
  g_autofree FtTransform *pose = ft_stage_new_pose(stage);
  g_autofree double *shares = weigh_balls(stage, pose);
  const FtShape *shape = stage->shape;

  self->is_cycle = ft_clip_get_info(stage->clip)->is_cycle &&
                   stage->first_frame == ft_clip_get_first_motion_frame(stage->clip);
  self->rate = ft_clip_get_rate(stage->clip);
  self->leg_length = ft_stage_get_leg_length(stage);
  self->has_feet = shape->heels[FT_LEFT] >= 0 && shape->heels[FT_RIGHT] >= 0;
  for (int k = 0; k < self->n_frames; k++) {
    if (g_cancellable_is_cancelled(cancellable))
      return NULL;
    ft_stage_read_pose(stage, stage->first_frame + k, pose);
    self->clearance[k] = ft_ground_get_clearance(ground, stage, pose);
    self->mass_height[k] = get_mass_height(stage, pose, shares);
    set_point(&self->hips, k, pose[stage->rig->roles->hips].position);
    for (FtSide side = FT_LEFT; side <= FT_RIGHT && self->has_feet; side++) {
      FtVec3 heel = ft_stage_get_ball_centre(stage, pose, shape->heels[side]);
      FtVec3 toe = ft_stage_get_toe_pivot(stage, pose, side);

      heel.y = ft_ground_get_gap(ground, stage, pose, shape->heels[side]);
      toe.y = ft_ground_get_gap(ground, stage, pose, shape->toes[side]);
      set_point(&self->feet[side][FT_HEEL], k, heel);
      set_point(&self->feet[side][FT_TOE], k, toe);
      self->is_planted[k] |=
          contacts != NULL && ft_contacts_is_planted(contacts, side, stage->first_frame + k);
    }
  }
  self->is_cycle |= self->n_frames > 2 && ends_as_it_began(self);
  return g_steal_pointer(&self);
}

FtVec3
ft_trace_get_velocity(const FtTrace *self, const FtPath *path, int k)
{
  double reach = SPEED_SECONDS * self->rate;

  return ft_vec3(self->rate * ft_curve_get_slope(path->x, self->n_frames, k, reach), 0,
                 self->rate * ft_curve_get_slope(path->z, self->n_frames, k, reach));
}

void
ft_trace_free(FtTrace *self)
{
  g_free(self->clearance);
  g_free(self->is_planted);
  g_free(self);
}
