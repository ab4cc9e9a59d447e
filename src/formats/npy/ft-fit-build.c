/* What stays the same through a clip: its bones, and which way is up. Each is a median, which a few
 * wild frames cannot sway. */
#include "ft-curve.h"
#include "ft-error.h"
#include "ft-fit-parts.h"
#include "ft-fit.h"

#include <glib/gi18n.h>

#define MAX_SAMPLES 100
/* Positions are a person's if the bones keep their lengths, and have the usual proportions, to
 * within these shares. Generated clips stay under a fifth of either. */
#define MOST_WAVER 0.15
#define MOST_DISPROPORTION 0.4
#define LEAST_SIZE 1e-6

#define UPRIGHT_COSINE 0.7
/* Metres: how far off a floor a generated body may be, and how high a lying one has its pelvis. */
#define NEAR_FLOOR 0.2
#define LYING_PELVIS 0.05
/* The sines of the slope from ankle to toe that a flat foot may have. */
#define FLATTEST_FOOT 0.2
#define STEEPEST_FOOT 0.45
#define FOOT_DOUBT 0.12

const FtFork ft_fit_pelvis = {FT_SMPL_PELVIS, {FT_SMPL_HIP, FT_SMPL_HIP + 1, FT_SMPL_SPINE1}};
const FtFork ft_fit_chest = {FT_SMPL_SPINE3, {FT_SMPL_COLLAR, FT_SMPL_COLLAR + 1, FT_SMPL_NECK}};

static int
count_samples(const FtPositions *positions)
{
  return MIN(positions->n_frames, MAX_SAMPLES);
}

static const FtVec3 *
get_sample(const FtPositions *positions, int i)
{
  return ft_positions_get_frame(positions,
                                (int)((gint64)i * positions->n_frames / count_samples(positions)));
}

static FtVec3
get_bone(const FtVec3 *points, int joint)
{
  return ft_vec3_sub(points[joint], points[ft_smpl_joints[joint].parent]);
}

gboolean
ft_build_measure(FtBuild *self, const FtPositions *positions, GError **error)
{
  int n = count_samples(positions);
  double total = 0, usual_total = 0, waver = 0, disproportion = 0;

  self->n_joints = positions->n_joints;
  for (int j = 1; j < self->n_joints; j++) {
    double lengths[MAX_SAMPLES];

    for (int i = 0; i < n; i++)
      lengths[i] = ft_vec3_length(get_bone(get_sample(positions, i), j));
    self->lengths[j] = ft_select(lengths, n, 0.5);
    for (int i = 0; i < n; i++)
      lengths[i] = fabs(lengths[i] - self->lengths[j]);
    waver += ft_select(lengths, n, 0.5);
    total += self->lengths[j];
    usual_total += ft_vec3_length(ft_smpl_joints[j].offset);
  }
  self->size = total / usual_total;
  self->waver = waver / (self->n_joints - 1);
  for (int j = 1; j < self->n_joints; j++)
    disproportion += fabs(self->lengths[j] - self->size * ft_vec3_length(ft_smpl_joints[j].offset));
  if (self->size > LEAST_SIZE && waver < MOST_WAVER * total &&
      disproportion < MOST_DISPROPORTION * total)
    return TRUE;
  g_set_error_literal(error, FT_ERROR, FT_ERROR_FILE,
                      _("its values do not make a person’s skeleton; they may be rotations, be "
                        "normalised, or have another order of joints than SMPL’s"));
  return FALSE;
}

static double
find_floor(const FtPositions *positions, FtVec3 up)
{
  double heights[MAX_SAMPLES];

  for (int i = 0; i < count_samples(positions); i++) {
    heights[i] = INFINITY;
    for (int j = 0; j < positions->n_joints; j++)
      heights[i] = MIN(heights[i], ft_vec3_dot(get_sample(positions, i)[j], up));
  }
  return ft_select(heights, count_samples(positions), 0.5);
}

/* Someone who stands on Z's floor at the origin is near Y's as well, but is cut in two by it. */
static gboolean
lies_on_y_floor(const FtBuild *self, const FtPositions *positions, FtUp other)
{
  double floor = find_floor(positions, ft_up_get_vector(FT_UP_Y)) / self->size;
  double heights[MAX_SAMPLES];

  if (fabs(floor) > NEAR_FLOOR)
    return FALSE;
  if (other != FT_UP_Z ||
      fabs(find_floor(positions, ft_up_get_vector(other))) > NEAR_FLOOR * self->size)
    return TRUE;
  for (int i = 0; i < count_samples(positions); i++)
    heights[i] = get_sample(positions, i)[FT_SMPL_PELVIS].y / self->size;
  return floor > -LYING_PELVIS && ft_select(heights, count_samples(positions), 0.5) > LYING_PELVIS;
}

/* It is Y, unless the body stands along another axis and is not just lying down. */
FtUp
ft_build_find_up(const FtBuild *self, const FtPositions *positions)
{
  FtVec3 body = {0};

  for (int i = 0; i < count_samples(positions); i++) {
    const FtVec3 *points = get_sample(positions, i);
    FtVec3 feet = ft_vec3_lerp(points[FT_SMPL_ANKLE], points[FT_SMPL_ANKLE + 1], 0.5);

    body = ft_vec3_add_scaled(body, ft_vec3_normalize(ft_vec3_sub(points[FT_SMPL_NECK], feet)),
                              1.0 / count_samples(positions));
  }

  FtAxis axis = ft_vec3_main_axis(body);
  FtUp up = body.at[axis] > 0 ? (FtUp)axis : FT_UP_MINUS_X + axis;

  return fabs(body.at[axis]) < UPRIGHT_COSINE || lies_on_y_floor(self, positions, up) ? FT_UP_Y
                                                                                      : up;
}

/* Toes then point backwards from the way that the left and right hips say is ahead. */
gboolean
ft_positions_are_mirrored(const FtPositions *positions)
{
  double ahead = 0;

  for (int i = 0; i < count_samples(positions); i++) {
    const FtVec3 *points = get_sample(positions, i);
    FtVec3 left = ft_vec3_normalize(ft_vec3_sub(points[FT_SMPL_HIP], points[FT_SMPL_HIP + 1]));

    for (int side = FT_LEFT; side <= FT_RIGHT; side++)
      ahead += ft_vec3_dot(
          ft_vec3_cross(ft_vec3_normalize(get_bone(points, FT_SMPL_ANKLE + side)), left),
          ft_vec3_normalize(get_bone(points, FT_SMPL_TOE + side)));
  }
  return ahead / (2 * count_samples(positions)) < -0.4;
}

static FtVec3
get_across(const FtFork *fork, const FtVec3 *places)
{
  return ft_vec3_sub(places[fork->prongs[0]], places[fork->prongs[1]]);
}

static FtVec3
get_along(const FtFork *fork, const FtVec3 *places)
{
  return ft_vec3_sub(places[fork->prongs[2]],
                     ft_vec3_lerp(places[fork->prongs[0]], places[fork->prongs[1]], 0.5));
}

FtQuat
ft_fork_get_turn(const FtFork *self, const FtVec3 *offsets, const FtVec3 *points)
{
  FtVec3 along = ft_vec3_normalize(get_along(self, points));
  FtQuat swing = ft_quat_between(get_along(self, offsets), along);

  return ft_quat_roll(swing, along, get_across(self, offsets), get_across(self, points));
}

static void
shape_fork(FtBuild *self, const FtFork *fork, const FtPositions *positions)
{
  double places[FT_FORK_PRONGS][3][MAX_SAMPLES];
  int n = count_samples(positions);

  for (int i = 0; i < n; i++) {
    const FtVec3 *points = get_sample(positions, i);
    FtQuat unturn = ft_quat_invert(ft_fork_get_turn(fork, self->offsets, points));

    for (int prong = 0; prong < FT_FORK_PRONGS; prong++) {
      FtVec3 place = ft_quat_rotate(unturn, get_bone(points, fork->prongs[prong]));

      for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
        places[prong][axis][i] = place.at[axis];
    }
  }
  for (int prong = 0; prong < FT_FORK_PRONGS; prong++) {
    for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
      self->offsets[fork->prongs[prong]].at[axis] = ft_select(places[prong][axis], n, 0.5);
  }
}

/* A foot rests as it lies while its ankle is low, so that heel and toe meet the floor together. */
static void
flatten_foot(FtBuild *self, FtSide side, const FtPositions *positions)
{
  int n = count_samples(positions), n_flat = 0, toe = FT_SMPL_TOE + (int)side;
  double values[MAX_SAMPLES];

  for (int i = 0; i < n; i++)
    values[i] = get_sample(positions, i)[FT_SMPL_ANKLE + side].y;

  double low = ft_select(values, n, 0.4);

  for (int i = 0; i < n; i++) {
    const FtVec3 *points = get_sample(positions, i);
    double sine = -ft_vec3_normalize(get_bone(points, toe)).y;

    if (points[FT_SMPL_ANKLE + side].y <= low && sine > FLATTEST_FOOT - FOOT_DOUBT &&
        sine < STEEPEST_FOOT + FOOT_DOUBT)
      values[n_flat++] = CLAMP(sine, FLATTEST_FOOT, STEEPEST_FOOT);
  }
  if (n_flat > 0) {
    double sine = ft_select(values, n_flat, 0.5);

    self->offsets[toe] =
        ft_vec3_scale(ft_vec3(0, -sine, sqrt(1 - sine * sine)), self->lengths[toe]);
  }
}

void
ft_build_find_offsets(FtBuild *self, const FtPositions *positions)
{
  for (int j = 0; j < self->n_joints; j++)
    self->offsets[j] = ft_vec3_scale(ft_vec3_normalize(ft_smpl_joints[j].offset), self->lengths[j]);
  self->floor = find_floor(positions, ft_up_get_vector(FT_UP_Y));
  shape_fork(self, &ft_fit_pelvis, positions);
  shape_fork(self, &ft_fit_chest, positions);
  for (FtSide side = FT_LEFT; side <= FT_RIGHT; side++)
    flatten_foot(self, side, positions);
}
