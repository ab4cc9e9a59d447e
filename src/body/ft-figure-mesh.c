#include "ft-figure-mesh.h"

#include "ft-export-space.h"
#include "ft-shape.h"

#define N_SAMPLES 8
/* Corners round a capsule, and round one as thin as a finger. A cap has a quarter as many rings. */
#define N_CORNERS 12
#define N_THIN_CORNERS 8
/* A thick one gets more, until its facets lie within this of the ball that is measured. */
#define FACET_METRES 0.004
#define MOST_CORNERS 32

typedef struct {
  const FtClipInfo *info;
  const FtShape *shape;
  const FtTransform *world; /* The bind pose, in metres with Y up. */
  const gboolean *slides;   /* By joint: whether position channels move it about its parent. */
} Builder;

/* One end of a capsule. */
typedef struct {
  FtVec3 centre;
  double radius;
  FtVertex skin; /* Only its joints and weights. */
} Cap;

/* The nearest joint above all of a ball's and `top`. */
static int
cover(const FtSkeleton *skeleton, int top, const FtBall *ball)
{
  for (int i = 0; i < 3 && top != FT_NO_JOINT; i++)
    top = ft_skeleton_common_ancestor(skeleton, top, ball->joints[i]);
  return top;
}

/* A point at a joint may ride on that joint or on its parent. The knee end of a thigh takes the
 * parent, so that the thigh stays rigid and keeps its girth however the knee bends. */
static int
find_carrier(const Builder *self, const FtBall *ball, int term, int capsule_top)
{
  const FtSkeleton *skeleton = self->info->skeleton;
  int joint = ball->joints[term];
  int parent = skeleton->joints[joint].parent;
  gboolean is_blend = ball->weights[0] < 1;

  if (parent == FT_NO_JOINT || joint == capsule_top || self->slides[joint] ||
      (term == 0 && ft_vec3_length(ball->offset) > 0) ||
      (is_blend && joint == cover(skeleton, joint, ball)))
    return joint;
  /* The trunk is drawn towards a shoulder, but must not roll with the collar bone. */
  if (is_blend && self->info->roles->sides[ball->joints[0]] == FT_CENTRE &&
      self->info->roles->sides[parent] != FT_CENTRE &&
      skeleton->joints[parent].parent != FT_NO_JOINT)
    return skeleton->joints[parent].parent;
  return parent;
}

static void
add_weight(FtVertex *skin, int joint, double weight)
{
  int slot = 0;

  while (skin->weights[slot] > 0 && skin->joints[slot] != joint)
    slot++;
  skin->joints[slot] = joint;
  skin->weights[slot] += (float)weight;
}

static Cap
make_cap(const Builder *self, const FtBall *ball, int capsule_top)
{
  double scale = self->info->metres_per_unit;
  Cap cap = {ft_ball_get_centre(ball, self->world, scale), ball->radius * scale};

  /* Skins have no negative weights. Such a ball sits beside its first joint, the way that the hips
   * lie, which the joint's parent follows more closely than the joint does. */
  if (fmin(ball->weights[0], fmin(ball->weights[1], ball->weights[2])) < 0) {
    int joint = ball->joints[0];
    gboolean holds_the_rest = cover(self->info->skeleton, joint, ball) == joint;

    add_weight(&cap.skin, holds_the_rest ? joint : find_carrier(self, ball, 0, FT_NO_JOINT), 1);
    return cap;
  }
  for (int i = 0; i < 3; i++) {
    if (ball->weights[i] > 0)
      add_weight(&cap.skin, find_carrier(self, ball, i, capsule_top), ball->weights[i]);
  }
  return cap;
}

/* `latitude` is in radians from the equator towards `axis`. */
static void
add_ring(GArray *vertices, const Cap *cap, FtVec3 axis, double latitude, int n_corners)
{
  FtQuat frame = ft_quat_between(ft_vec3(0, 0, 1), axis);

  for (int i = 0; i < n_corners; i++) {
    double longitude = 2 * G_PI * i / n_corners;
    FtVec3 normal = ft_quat_rotate(frame, ft_vec3(cos(latitude) * cos(longitude),
                                                  cos(latitude) * sin(longitude), sin(latitude)));
    FtVertex vertex = cap->skin;

    for (int k = 0; k < 3; k++) {
      vertex.position[k] = (float)(cap->centre.at[k] + cap->radius * normal.at[k]);
      vertex.normal[k] = (float)normal.at[k];
    }
    g_array_append_val(vertices, vertex);
  }
}

/* Covers the vertices from `pole` on: rings, and then the other pole. */
static void
add_triangles(GArray *triangles, guint32 pole, guint32 n_rings, guint32 n_corners)
{
  guint32 first_ring = pole + 1;
  guint32 last_ring = first_ring + (n_rings - 1) * n_corners;

  for (guint32 i = 0; i < n_corners; i++) {
    guint32 next = (i + 1) % n_corners;
    guint32 ends[] = {pole,          first_ring + next, first_ring + i,
                      last_ring + i, last_ring + next,  last_ring + n_corners};

    g_array_append_vals(triangles, ends, G_N_ELEMENTS(ends));
    for (guint32 ring = first_ring; ring < last_ring; ring += n_corners) {
      guint32 above = ring + n_corners;
      guint32 quad[] = {ring + i, ring + next, above + next, ring + i, above + next, above + i};

      g_array_append_vals(triangles, quad, G_N_ELEMENTS(quad));
    }
  }
}

/* The middle of a facet is about radius · (π / corners)² inside the ball. */
static int
count_corners(const Builder *self, double radius)
{
  double needed = G_PI * sqrt(radius * self->info->metres_per_unit / FACET_METRES);

  if (radius < 0.01 * self->shape->span)
    return N_THIN_CORNERS;
  return (int)fmin(fmax(4 * ceil(needed / 4), N_CORNERS), MOST_CORNERS);
}

static void
add_capsule(const Builder *self, const FtCapsule *capsule, FtSurface *surface)
{
  const FtSkeleton *skeleton = self->info->skeleton;
  const FtBall *a = &self->shape->balls[capsule->from];
  const FtBall *b = &self->shape->balls[capsule->to];
  int top = cover(skeleton, cover(skeleton, a->joints[0], a), b);
  Cap from = make_cap(self, a, top);
  Cap to = make_cap(self, b, top);
  double length = ft_vec3_distance(from.centre, to.centre);
  FtVec3 axis = ft_vec3_normalize(ft_vec3_sub(to.centre, from.centre));
  int n_corners = count_corners(self, fmax(a->radius, b->radius));
  int n_cap_rings = n_corners / 4;
  guint32 pole = surface->vertices->len;
  /* Where the cone between the balls touches them. */
  double seam = 0;

  if (length > fabs(from.radius - to.radius)) {
    seam = asin((from.radius - to.radius) / length);
  } else {
    from = to = from.radius > to.radius ? from : to;
    axis = ft_vec3(0, 1, 0);
  }

  add_ring(surface->vertices, &from, axis, -G_PI_2, 1);
  for (int i = 1; i <= n_cap_rings; i++)
    add_ring(surface->vertices, &from, axis, -G_PI_2 + (seam + G_PI_2) * i / n_cap_rings,
             n_corners);
  for (int i = 0; i < n_cap_rings; i++)
    add_ring(surface->vertices, &to, axis, seam + (G_PI_2 - seam) * i / n_cap_rings, n_corners);
  add_ring(surface->vertices, &to, axis, G_PI_2, 1);
  add_triangles(surface->indices, pole, 2 * n_cap_rings, n_corners);
}

static gboolean *
find_sliding_joints(const FtClip *clip, const FtTransform *bind, double tolerance)
{
  int n_joints = ft_clip_get_info(clip)->skeleton->n_joints;
  gboolean *slides = g_new0(gboolean, n_joints);
  g_autofree FtTransform *local = g_new(FtTransform, n_joints);

  for (int i = 0; i < N_SAMPLES; i++) {
    ft_clip_read_local(clip, ft_clip_get_sample_frame(clip, i, N_SAMPLES), local);
    for (int j = 0; j < n_joints; j++)
      slides[j] |= ft_vec3_distance(local[j].position, bind[j].position) > tolerance;
  }
  return slides;
}

FtFigureMesh *
ft_figure_mesh_new(const FtClip *clip, const FtTransform *bind)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree FtTransform *first = g_new(FtTransform, info->skeleton->n_joints);
  g_autofree FtTransform *world = g_memdup2(bind, sizeof *bind * info->skeleton->n_joints);

  ft_clip_read_world(clip, 0, first);
  ft_clip_pose_to_y_up_metres(clip, world);
  ft_pose_to_world(info->skeleton, world);

  g_autoptr(FtShape) shape = ft_shape_new(info, first);
  g_autofree gboolean *slides = find_sliding_joints(clip, bind, 0.02 * shape->span);
  FtFigureMesh *mesh = g_new0(FtFigureMesh, 1);
  Builder builder = {info, shape, world, slides};

  mesh->n_capsules = shape->n_capsules;
  for (FtSide side = FT_LEFT; side <= FT_CENTRE; side++) {
    FtSurface *surface = &mesh->sides[side];

    surface->vertices = g_array_new(FALSE, FALSE, sizeof(FtVertex));
    surface->indices = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (int i = 0; i < shape->n_capsules; i++) {
      if (shape->capsules[i].side == side)
        add_capsule(&builder, &shape->capsules[i], surface);
    }
  }
  return mesh;
}

void
ft_figure_mesh_free(FtFigureMesh *self)
{
  for (FtSide side = FT_LEFT; side <= FT_CENTRE; side++) {
    g_array_unref(self->sides[side].vertices);
    g_array_unref(self->sides[side].indices);
  }
  g_free(self);
}
