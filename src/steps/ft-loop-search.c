/* Compares pairs of frames about thirty times a second, then looks closely around the best. A loop
 * has a greatest length, so the cost grows only as the clip does. */
#include "ft-clean-up.h"
#include "ft-compare.h"
#include "ft-curve.h"
#include "ft-step.h"

#include <glib/gi18n.h>

#define COARSE_RATE 30
#define N_FINALISTS 100
#define MAX_POINTS 16
/* A difference in velocity counts as the distance that it makes in this time. */
#define VELOCITY_SECONDS 0.05
/* Headings are matched before poses are compared, but a loop that turns must be bent straight. */
#define HEADING_WEIGHT 0.05
/* No match counts as better than this, in metres, so that standing still does not win. */
#define GOOD_ENOUGH 0.004
/* What each second of length adds to a loop's cost, so that one stride beats three. */
#define COST_OF_LENGTH 0.1

/* Each frame has three runs of `width` numbers, in metres with Y up: X, Y and Z of some joints
 * about the point under the hips, each followed by their velocities. */
typedef struct {
  int n_frames, n_points, width;
  double rate;
  FtLoopLength length;
  float *features;
  double *squares; /* The sum of each frame's. */
  double *effort;  /* How far the points have moved, on average, since the first frame. */
} Poses;

typedef struct {
  int first, last;
  double cost;
} Pair;

gboolean
ft_loop_search_can_apply(const FtClip *clip, GError **error)
{
  if (ft_clip_get_duration(clip) >= FT_USUAL_LOOP_LENGTH.least &&
      ft_clip_get_n_motion_frames(clip) > 2)
    return TRUE;
  g_set_error_literal(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                      _("a loop needs at least half a second of motion, and three frames"));
  return FALSE;
}

static int
choose_points(const FtRoles *roles, int *points)
{
  g_autofree int *body = g_new0(int, roles->n_joints);
  int n_body = 0, n = 0;

  points[n++] = roles->hips;
  if (roles->is_human && roles->joints[FT_BONE_HEAD] != FT_NO_JOINT)
    points[n++] = roles->joints[FT_BONE_HEAD];
  for (int i = 0; i < 4 && roles->is_human; i++) {
    FtLimb limb = i < 2 ? ft_roles_get_leg(roles, i) : ft_roles_get_arm(roles, i - 2);
    const int joints[] = {limb.middle, limb.end, i < 2 ? limb.toe : limb.upper};

    for (size_t j = 0; j < G_N_ELEMENTS(joints) && ft_limb_is_found(limb); j++) {
      if (joints[j] != FT_NO_JOINT)
        points[n++] = joints[j];
    }
  }
  for (int j = 0; j < roles->n_joints && !roles->is_human; j++) {
    if (j != roles->hips && roles->parts[j] != FT_PART_HELPER)
      body[n_body++] = j;
  }
  for (int i = 0, wanted = MIN(n_body, MAX_POINTS - 1); i < wanted; i++)
    points[n++] = body[(i + 1) * n_body / wanted - 1];
  return n;
}

static float *
get_run(const Poses *self, int k, int axis)
{
  return self->features + ((gsize)k * 3 + axis) * self->width;
}

/* Returns the points' places in the world. */
static FtVec3 *
read_points(const Poses *self, const FtClip *clip, const int *points, GCancellable *cancellable)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);
  FtVec3 *places = g_new0(FtVec3, (gsize)self->n_frames * self->n_points);
  FtQuat upright = ft_up_get_turn_to_y(info->up);

  for (int k = 0; k < self->n_frames && !g_cancellable_is_cancelled(cancellable); k++) {
    ft_clip_read_world(clip, ft_clip_get_first_motion_frame(clip) + k, world);
    for (int i = 0; i < self->n_points; i++)
      places[(gsize)k * self->n_points + i] =
          ft_vec3_scale(ft_quat_rotate(upright, world[points[i]].position), info->metres_per_unit);
  }
  return places;
}

static void
describe_frame(Poses *self, const FtVec3 *places, int k)
{
  int reach = (int)fmax(round(self->rate / COARSE_RATE), 1);
  int from = MAX(k - reach, 0);
  int to = MIN(k + reach, self->n_frames - 1);
  const FtVec3 *now = places + (gsize)k * self->n_points;
  FtVec3 under = ft_vec3(now[0].x, 0, now[0].z);
  double speed = 0;

  for (int i = 0; i < self->n_points; i++) {
    FtVec3 place = ft_vec3_sub(now[i], under);
    FtVec3 step = ft_vec3_scale(ft_vec3_sub(places[(gsize)to * self->n_points + i],
                                            places[(gsize)from * self->n_points + i]),
                                1.0 / (to - from));

    speed += ft_vec3_length(step) / self->n_points;
    for (int axis = 0; axis < 3; axis++) {
      float *run = get_run(self, k, axis);

      run[i] = (float)place.at[axis];
      run[self->n_points + i] = (float)(step.at[axis] * self->rate * VELOCITY_SECONDS);
      self->squares[k] += pow(run[i], 2) + pow(run[self->n_points + i], 2);
    }
  }
  self->effort[k] = k > 0 ? self->effort[k - 1] + speed : 0;
}

static Pair
judge(const Poses *self, int first, int last)
{
  const float *a = get_run(self, first, 0);
  const float *b = get_run(self, last, 0);
  double upright = 0, level = 0, turned = 0;

  for (int x = 0, y = self->width, z = 2 * self->width; x < self->width; x++, y++, z++) {
    upright += (double)a[y] * b[y];
    level += (double)a[x] * b[x] + (double)a[z] * b[z];
    turned += (double)a[x] * b[z] - (double)a[z] * b[x];
  }

  double aligned = sqrt(level * level + turned * turned);
  double square = self->squares[first] + self->squares[last] -
                  2 * (upright + aligned + HEADING_WEIGHT * (level - aligned));
  double seconds = (last - first) / self->rate;
  double pace = (self->effort[last] - self->effort[first]) / seconds;
  double miss = sqrt(fmax(square, 0) / self->n_points) + GOOD_ENOUGH;

  return (Pair){first, last, miss / (pace + 1e-6) * (1 + COST_OF_LENGTH * seconds)};
}

/* The best of the pairs in two ranges of frames that are a useful length apart. */
static Pair
search(const Poses *self, FtRun firsts, FtRun lasts, int stride)
{
  int shortest = (int)fmax(ceil(self->length.least * self->rate - 1e-6), 2);
  int longest = (int)fmin(fmax(self->length.most * self->rate + 1e-6, shortest), self->n_frames);
  Pair best = {.cost = INFINITY};

  for (int first = MAX(firsts.first, 0); first <= firsts.last; first++) {
    int end = MIN(MIN(lasts.last, first + longest), self->n_frames - 1);

    for (int last = MAX(lasts.first, first + shortest); last <= end; last += stride) {
      Pair pair = judge(self, first, last);

      if (pair.cost < best.cost)
        best = pair;
    }
  }
  return best;
}

static int
compare_costs(gconstpointer a, gconstpointer b)
{
  return ft_compare(((const Pair *)a)->cost, ((const Pair *)b)->cost);
}

static Pair
find_best(const Poses *self, GCancellable *cancellable)
{
  g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
  int stride = (int)fmax(round(self->rate / COARSE_RATE), 1);
  Pair best = {0, self->n_frames - 1, INFINITY};

  for (int k = 0; k < self->n_frames && !g_cancellable_is_cancelled(cancellable); k += stride) {
    Pair pair = search(self, (FtRun){k, k}, (FtRun){0, self->n_frames}, stride);

    g_array_append_val(pairs, pair);
  }
  g_array_sort(pairs, compare_costs);
  for (guint i = 0; i < MIN(pairs->len, N_FINALISTS); i++) {
    const Pair *near = &g_array_index(pairs, Pair, i);
    Pair pair = search(self, (FtRun){near->first - stride, near->first + stride},
                       (FtRun){near->last - stride, near->last + stride}, 1);

    if (pair.cost < best.cost)
      best = pair;
  }
  return best;
}

FtLoopLength
ft_recipe_get_loop_length(const FtRecipe *recipe)
{
  FtLoopLength length = FT_USUAL_LOOP_LENGTH;

  if (ft_recipe_get(recipe, "loop-length") != NULL)
    g_variant_get(ft_recipe_get(recipe, "loop-length"), "(dd)", &length.least, &length.most);
  return length;
}

gboolean
ft_loop_search(const FtClip *clip, FtLoopLength length, int *first, int *last,
               GCancellable *cancellable, GError **error)
{
  if (!ft_loop_search_can_apply(clip, error))
    return FALSE;
  if (ft_clip_get_duration(clip) + 1e-6 < length.least) {
    g_set_error(error, FT_ERROR, FT_ERROR_CANNOT_APPLY,
                _("there is no loop of %.3g s or more in %.3g s of motion"), length.least,
                ft_clip_get_duration(clip));
    return FALSE;
  }

  int points[MAX_POINTS] = {0};
  int n_points = choose_points(ft_clip_get_info(clip)->roles, points);
  int n = ft_clip_get_n_motion_frames(clip);
  g_autofree float *features = g_new0(float, (gsize)n * 6 * n_points);
  g_autofree double *squares = g_new0(double, n);
  g_autofree double *effort = g_new0(double, n);
  Poses self = {n,      n_points, 2 * n_points, ft_clip_get_rate(clip),
                length, features, squares,      effort};
  g_autofree FtVec3 *places = read_points(&self, clip, points, cancellable);

  for (int k = 0; k < n; k++)
    describe_frame(&self, places, k);

  Pair best = find_best(&self, cancellable);

  *first = ft_clip_get_first_motion_frame(clip) + best.first;
  *last = ft_clip_get_first_motion_frame(clip) + best.last;
  return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

FtClip *
ft_step_find_loop(FtClip *clip, const FtEdit *edit, GError **error)
{
  int first = 0, last = 0;

  if (!ft_loop_search(clip, ft_recipe_get_loop_length(edit->recipe), &first, &last,
                      edit->cancellable, error))
    return NULL;
  return ft_trim_new(clip, first, last);
}
