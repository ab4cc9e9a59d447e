/* A generated bone's length wavers. Aiming each bone from its parent would pile those errors up at
 * the hands and feet. Here the two ends of each bone share its error, over and over, which comes
 * close to the least squares. */
#include "ft-fit-parts.h"

#define N_ROUNDS 3
/* How readily a foot gives way, where other joints have 1: an error there would read as a slide. */
#define FOOT_GIVE 0.5

/* The sixth difference is all of a tremble, and next to nothing of a motion. No joint is moved by
 * more than a bone wavers, so exact positions stay as they are. */
void
ft_build_calm(const FtBuild *self, FtPositions *positions)
{
  static const double weights[] = {-1, 6, -15, 20, -15, 6, -1};
  enum { WIDTH = G_N_ELEMENTS(weights), REACH = WIDTH / 2 };
  double most = self->waver;

  for (int j = 0; j < positions->n_joints && most > 0; j++) {
    FtVec3 given[WIDTH];

    for (int k = 0; k < positions->n_frames; k++) {
      FtVec3 tremble = {0};

      given[k % WIDTH] = ft_positions_get_frame(positions, k)[j];
      if (k < WIDTH - 1)
        continue;
      for (int i = 0; i < WIDTH; i++)
        tremble = ft_vec3_add_scaled(tremble, given[(k - i) % WIDTH], weights[i] / 64);

      FtVec3 *point = &ft_positions_get_frame(positions, k - REACH)[j];

      *point = ft_vec3_add_scaled(*point, tremble,
                                  -most / sqrt(most * most + ft_vec3_dot(tremble, tremble)));
    }
  }
}

static double
get_give(int joint)
{
  return joint == FT_SMPL_ANKLE || joint == FT_SMPL_ANKLE + 1 || joint == FT_SMPL_TOE ||
                 joint == FT_SMPL_TOE + 1
             ? FOOT_GIVE
             : 1;
}

static void
stiffen_bone(const FtBuild *self, int joint, FtVec3 *points)
{
  int parent = ft_smpl_joints[joint].parent;
  FtVec3 bone = ft_vec3_sub(points[joint], points[parent]);
  double length = ft_vec3_length(bone);

  if (length == 0)
    return;

  double excess = (length - self->lengths[joint]) / (length * (get_give(joint) + get_give(parent)));

  points[joint] = ft_vec3_add_scaled(points[joint], bone, -excess * get_give(joint));
  points[parent] = ft_vec3_add_scaled(points[parent], bone, excess * get_give(parent));
}

/* Takes `turn` a step nearer the best, and puts the fork's four points where that has them. */
static FtQuat
stiffen_fork(const FtBuild *self, const FtFork *fork, FtQuat turn, FtVec3 *points)
{
  const int joints[] = {fork->joint, fork->prongs[0], fork->prongs[1], fork->prongs[2]};
  FtVec3 shape[G_N_ELEMENTS(joints)], middle = {0}, centre = {0}, torque = {0}, inertia = {0};

  for (size_t i = 0; i < G_N_ELEMENTS(joints); i++) {
    shape[i] = i > 0 ? self->offsets[joints[i]] : ft_vec3(0, 0, 0);
    middle = ft_vec3_add_scaled(middle, shape[i], 0.25);
    centre = ft_vec3_add_scaled(centre, points[joints[i]], 0.25);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(joints); i++) {
    FtVec3 seen = ft_quat_rotate(ft_quat_invert(turn), ft_vec3_sub(points[joints[i]], centre));

    shape[i] = ft_vec3_sub(shape[i], middle);
    torque = ft_vec3_add(torque, ft_vec3_cross(shape[i], seen));
    for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
      inertia.at[axis] += ft_vec3_dot(shape[i], shape[i]) - shape[i].at[axis] * shape[i].at[axis];
  }
  if (inertia.x * inertia.y * inertia.z > 0)
    turn = ft_quat_normalize(ft_quat_multiply(
        turn, (FtQuat){torque.x / inertia.x, torque.y / inertia.y, torque.z / inertia.z, 2}));
  for (size_t i = 0; i < G_N_ELEMENTS(joints); i++)
    points[joints[i]] = ft_vec3_add(centre, ft_quat_rotate(turn, shape[i]));
  return turn;
}

/* From the pelvis outwards, so that whatever is left of a bone's error goes to its far end. */
static void
make_exact(const FtBuild *self, FtTrunk trunk, FtVec3 *points)
{
  for (int j = 1; j < self->n_joints; j++) {
    int parent = ft_smpl_joints[j].parent;
    FtVec3 bone = ft_fit_is_prong(j)
                      ? ft_quat_rotate(parent == FT_SMPL_PELVIS ? trunk.pelvis : trunk.chest,
                                       self->offsets[j])
                      : ft_vec3_scale(ft_vec3_normalize(ft_vec3_sub(points[j], points[parent])),
                                      self->lengths[j]);

    points[j] = ft_vec3_add(points[parent], bone);
  }
}

FtTrunk
ft_build_stiffen(const FtBuild *self, FtVec3 *points)
{
  FtTrunk trunk = {ft_fork_get_turn(&ft_fit_pelvis, self->offsets, points),
                   ft_fork_get_turn(&ft_fit_chest, self->offsets, points)};

  for (int round = 0; round < N_ROUNDS; round++) {
    for (int j = self->n_joints - 1; j > 0; j--) {
      if (!ft_fit_is_prong(j))
        stiffen_bone(self, j, points);
    }
    trunk.chest = stiffen_fork(self, &ft_fit_chest, trunk.chest, points);
    trunk.pelvis = stiffen_fork(self, &ft_fit_pelvis, trunk.pelvis, points);
  }
  make_exact(self, trunk, points);
  return trunk;
}
