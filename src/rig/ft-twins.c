#include "ft-twins.h"

#include "ft-joint-name.h"

#include <string.h>

/* A joint is another's image if it misses that by less than this share of their distance. */
#define IMAGE_SLACK 0.25

typedef struct {
  const FtSkeleton *skeleton;
  const FtRoles *roles;
  const FtTransform *world;
  int *twins;
  int *sizes;  /* Of each joint's branch. Its next sibling is that many joints on. */
  char **keys; /* Names without their sides. */
  FtVec3 across;
} Search;

typedef double (*Cost)(const Search *self, int a, int b);

/* Dropping every L and R deals with "lThigh", "thigh.L" and "LHip" alike. */
static char *
strip_sides(const char *name)
{
  static const char *const marks[] = {"left", "right", "l", "r"};
  GString *key =
      g_string_ascii_down(g_string_new_len(name, (gssize)ft_joint_name_get_length(name)));

  for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
    g_string_replace(key, marks[i], "", 0);
  return g_string_free(key, FALSE);
}

/* Pairs two joints and those above them, if they are equally far from where they meet. */
static void
pair_chains(Search *self, int a, int b)
{
  const FtJoint *joints = self->skeleton->joints;
  int x = a, y = b;

  while (x != y && x != FT_NO_JOINT && y != FT_NO_JOINT &&
         (self->twins[x] == y || (self->twins[x] == FT_NO_JOINT && self->twins[y] == FT_NO_JOINT)))
    x = joints[x].parent, y = joints[y].parent;
  for (; x == y && a != b; a = joints[a].parent, b = joints[b].parent) {
    self->twins[a] = b;
    self->twins[b] = a;
  }
}

static double
cost_by_name(const Search *self, int a, int b)
{
  const FtJoint *joints = self->skeleton->joints;

  return g_str_equal(self->keys[a], self->keys[b]) && !g_str_equal(joints[a].name, joints[b].name)
             ? 0
             : INFINITY;
}

/* From a joint's parent to the joint, or to the end of its branch. */
static FtVec3
get_reach(const Search *self, int joint, gboolean to_end)
{
  return ft_vec3_sub(self->world[to_end ? joint + self->sizes[joint] - 1 : joint].position,
                     self->world[self->skeleton->joints[joint].parent].position);
}

static double
cost_by_shape(const Search *self, int a, int b)
{
  const FtJoint *joints = self->skeleton->joints;
  const FtSide *sides = self->roles->sides;
  gboolean are_alike = self->sizes[a] == self->sizes[b];

  if (joints[a].parent == FT_NO_JOINT)
    return INFINITY;

  FtVec3 x = get_reach(self, a, are_alike);
  FtVec3 y = get_reach(self, b, are_alike);
  double miss = ft_vec3_distance(ft_vec3_reflect(x, self->across), y);
  gboolean are_opposite = joints[a].parent != joints[b].parent ||
                          (sides[a] != sides[b] && sides[a] != FT_CENTRE && sides[b] != FT_CENTRE);

  return are_opposite || (are_alike && miss < IMAGE_SLACK * ft_vec3_distance(x, y)) ? miss
                                                                                    : INFINITY;
}

/* Pairs the children of a joint, or the roots, with those of its twin. */
static void
pair_children(Search *self, int parent, int twin, Cost get_cost)
{
  int n = self->skeleton->n_joints;
  int end = parent != FT_NO_JOINT ? parent + self->sizes[parent] : n;
  int twin_end = twin != FT_NO_JOINT ? twin + self->sizes[twin] : n;

  for (int a = parent + 1; a < end; a += self->sizes[a]) {
    double least = INFINITY;
    int best = FT_NO_JOINT;

    for (int b = twin + 1; b < twin_end && self->twins[a] == FT_NO_JOINT; b += self->sizes[b]) {
      double cost = a != b && self->twins[b] == FT_NO_JOINT ? get_cost(self, a, b) : INFINITY;

      if (cost < least)
        least = cost, best = b;
    }
    if (best != FT_NO_JOINT) {
      self->twins[a] = best;
      self->twins[best] = a;
    }
  }
}

static void
pair_all(Search *self)
{
  for (int j = FT_NO_JOINT; j < self->skeleton->n_joints; j++) {
    int parent = j != FT_NO_JOINT ? self->skeleton->joints[j].parent : FT_NO_JOINT;

    if (j != FT_NO_JOINT && self->twins[j] == FT_NO_JOINT) {
      if (parent != FT_NO_JOINT && self->twins[parent] != parent)
        continue;
      self->twins[j] = j;
    }

    int twin = j != FT_NO_JOINT ? self->twins[j] : FT_NO_JOINT;

    if (twin < j)
      continue;
    pair_children(self, j, twin, cost_by_name);
    if (ft_vec3_length(self->across) == 0)
      self->across = ft_twins_get_across(self->roles, self->twins, self->world);
    pair_children(self, j, twin, cost_by_shape);
  }
}

int *
ft_twins_find(const FtSkeleton *skeleton, const FtRoles *roles, const FtTransform *world)
{
  int n = skeleton->n_joints;
  g_autofree int *sizes = g_new0(int, n);
  g_auto(GStrv) keys = g_new0(char *, n + 1);
  Search self = {skeleton, roles, world, g_new0(int, n), sizes, keys};

  for (int j = n - 1; j >= 0; j--) {
    self.twins[j] = FT_NO_JOINT;
    keys[j] = strip_sides(skeleton->joints[j].label);
    sizes[j]++;
    if (skeleton->joints[j].parent != FT_NO_JOINT)
      sizes[skeleton->joints[j].parent] += sizes[j];
  }
  pair_chains(&self, ft_roles_get(roles, FT_BONE_FOOT, FT_LEFT),
              ft_roles_get(roles, FT_BONE_FOOT, FT_RIGHT));
  pair_chains(&self, ft_roles_get(roles, FT_BONE_HAND, FT_LEFT),
              ft_roles_get(roles, FT_BONE_HAND, FT_RIGHT));
  self.across = ft_twins_get_across(roles, self.twins, world);
  pair_all(&self);
  return self.twins;
}

FtVec3
ft_twins_get_across(const FtRoles *roles, const int *twins, const FtTransform *world)
{
  FtVec3 sum = ft_vec3(0, 0, 0);

  for (int j = 0; j < roles->n_joints; j++) {
    if (twins[j] <= j)
      continue;

    FtVec3 across = ft_vec3_sub(world[j].position, world[twins[j]].position);

    sum = ft_vec3_add_scaled(sum, across, ft_vec3_dot(sum, across) < 0 ? -1 : 1);
  }
  return ft_vec3_normalize(sum);
}
