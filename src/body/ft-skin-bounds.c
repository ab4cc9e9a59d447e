#include "ft-skin-bounds.h"

#define MOST_IN_LEAF 10
#define MOST_UNEVEN_LEVELS 24
#define NO_BOX (-1)

/* Another bind's share of the vertices in a box. */
typedef struct {
  guint32 bind;
  float least, most;
} Share;

typedef struct {
  float centre[3], half[3];
  guint32 first, n_vertices; /* In `order`. */
  guint32 first_share, n_shares;
  int second; /* The first child follows its parent. NO_BOX in a leaf. */
} Box;

typedef struct {
  guint32 *order;
  GArray *boxes, *shares;
  int roots[]; /* By bind. */
} Bounds;

typedef struct {
  const FtModel *model;
  Bounds *bounds;
  guint32 *counts, *places; /* By bind; counts are 0 between boxes. */
} Builder;

static guint32
get_leader(const FtModel *model, guint vertex)
{
  return ft_model_get_influences(model, ft_model_get_vertex(model, vertex))->bind;
}

static void
add_shares(Builder *self, Box *box)
{
  GArray *shares = self->bounds->shares;

  box->first_share = shares->len;
  for (guint32 i = box->first; i < box->first + box->n_vertices; i++) {
    const FtSkinVertex *vertex = ft_model_get_vertex(self->model, self->bounds->order[i]);
    const FtInfluence *first = ft_model_get_influences(self->model, vertex);

    for (const FtInfluence *at = first + 1; at < first + vertex->n_influences; at++) {
      if (self->counts[at->bind]++ == 0) {
        self->places[at->bind] = shares->len;
        g_array_append_vals(shares, &(Share){at->bind, at->weight, at->weight}, 1);
      }

      Share *share = &g_array_index(shares, Share, self->places[at->bind]);

      *share = (Share){at->bind, MIN(share->least, at->weight), MAX(share->most, at->weight)};
    }
  }
  box->n_shares = shares->len - box->first_share;
  for (guint i = box->first_share; i < shares->len; i++) {
    Share *share = &g_array_index(shares, Share, i);

    if (self->counts[share->bind] < box->n_vertices)
      share->least = 0;
    self->counts[share->bind] = 0;
  }
}

/* Returns its longest axis. */
static int
fit_box(const Builder *self, Box *box)
{
  float low[] = {INFINITY, INFINITY, INFINITY}, high[] = {-INFINITY, -INFINITY, -INFINITY};
  int longest = 0;

  for (guint32 i = box->first; i < box->first + box->n_vertices; i++) {
    const float *position = ft_model_get_vertex(self->model, self->bounds->order[i])->position;

    for (int axis = 0; axis < 3; axis++) {
      low[axis] = MIN(low[axis], position[axis]);
      high[axis] = MAX(high[axis], position[axis]);
    }
  }
  for (int axis = 0; axis < 3; axis++) {
    box->centre[axis] = (low[axis] + high[axis]) / 2;
    box->half[axis] = (high[axis] - low[axis]) / 2;
    longest = box->half[axis] > box->half[longest] ? axis : longest;
  }
  return longest;
}

/* Returns how many are now in front. */
static guint32
part_at_centre(const Builder *self, const Box *box, int axis)
{
  guint32 *order = self->bounds->order + box->first, n_before = 0;

  for (guint32 i = 0; i < box->n_vertices; i++) {
    guint32 vertex = order[i];

    if (ft_model_get_vertex(self->model, vertex)->position[axis] < box->centre[axis]) {
      order[i] = order[n_before];
      order[n_before++] = vertex;
    }
  }
  return n_before;
}

static int
add_box(Builder *self, guint32 first, guint32 n_vertices, int depth)
{
  GArray *boxes = self->bounds->boxes;
  Box box = {.first = first, .n_vertices = n_vertices, .second = NO_BOX};
  int index = (int)boxes->len, axis = fit_box(self, &box);

  add_shares(self, &box);
  g_array_append_val(boxes, box);
  if (n_vertices <= MOST_IN_LEAF)
    return index;

  guint32 n_before = part_at_centre(self, &box, axis);

  if (n_before == 0 || n_before == n_vertices || depth > MOST_UNEVEN_LEVELS)
    n_before = n_vertices / 2;
  add_box(self, first, n_before, depth + 1);

  int second = add_box(self, first + n_before, n_vertices - n_before, depth + 1);

  g_array_index(boxes, Box, index).second = second;
  return index;
}

static gpointer
build(gconstpointer data)
{
  const FtModel *model = data;
  guint n_binds = model->binds->len;
  Bounds *bounds = g_malloc(sizeof *bounds + n_binds * sizeof(int));
  g_autofree guint32 *starts = g_new0(guint32, n_binds + 2);
  g_autofree guint32 *counts = g_new0(guint32, n_binds + 1);
  g_autofree guint32 *places = g_new0(guint32, n_binds + 1);
  Builder self = {model, bounds, counts, places};

  *bounds = (Bounds){g_new0(guint32, model->vertices->len), g_array_new(FALSE, FALSE, sizeof(Box)),
                     g_array_new(FALSE, FALSE, sizeof(Share))};
  for (guint v = 0; v < model->vertices->len; v++)
    starts[get_leader(model, v) + 2]++;
  for (guint b = 2; b < n_binds + 2; b++)
    starts[b] += starts[b - 1];
  for (guint v = 0; v < model->vertices->len; v++)
    bounds->order[starts[get_leader(model, v) + 1]++] = v;
  for (guint b = 0; b < n_binds; b++)
    bounds->roots[b] = starts[b + 1] > starts[b]
                           ? add_box(&self, starts[b], starts[b + 1] - starts[b], 0)
                           : NO_BOX;
  return bounds;
}

static void
free_bounds(gpointer data)
{
  Bounds *self = data;

  g_free(self->order);
  g_array_unref(self->boxes);
  g_array_unref(self->shares);
  g_free(self);
}

static const Bounds *
get_bounds(const FtModel *model)
{
  return ft_memo_get(&model->bounds, build, model, free_bounds);
}

gboolean
ft_skin_bind_leads(const FtModel *model, int bind)
{
  return get_bounds(model)->roots[bind] != NO_BOX;
}

double
ft_skin_measure_bind(const FtModel *model, int bind)
{
  const Bounds *bounds = get_bounds(model);

  if (bounds->roots[bind] == NO_BOX)
    return 0;
  return 2 * ft_vec3_length(
                 ft_vec3_from_floats(g_array_index(bounds->boxes, Box, bounds->roots[bind]).half));
}

static inline double
gauge_box(FtVec3 along, double offset, const Box *box)
{
  for (int axis = 0; axis < 3; axis++)
    offset += along.at[axis] * box->centre[axis] - fabs(along.at[axis]) * box->half[axis];
  return offset;
}

/* No vertex in it is lower: each is where its leader puts it, plus its shares of the way to where
 * the others do. */
static double
bound_box(const Bounds *bounds, const FtGauge *gauges, const FtGauge *leader, const Box *box)
{
  const Share *shares = (const Share *)bounds->shares->data;
  double least = gauge_box(leader->along, leader->offset, box);

  for (guint32 i = box->first_share; i < box->first_share + box->n_shares; i++) {
    const FtGauge *other = &gauges[shares[i].bind];
    double pull =
        gauge_box(ft_vec3_sub(other->along, leader->along), other->offset - leader->offset, box);

    least += pull * (pull < 0 ? shares[i].most : shares[i].least);
  }
  return least;
}

static void
search_leaf(FtSkinSearch *self, const FtModel *model, const Bounds *bounds, const Box *box)
{
  for (guint32 i = box->first; i < box->first + box->n_vertices; i++) {
    const FtSkinVertex *vertex = ft_model_get_vertex(model, bounds->order[i]);
    const FtInfluence *first = ft_model_get_influences(model, vertex);
    FtVec3 position = ft_vec3_from_floats(vertex->position);
    double own =
        ft_vec3_dot(self->gauges[first->bind].along, position) + self->gauges[first->bind].offset;
    double height = own;

    /* Weights sum to 1 only as floats do, and the figure may be far from the origin. */
    for (const FtInfluence *at = first + 1; at < first + vertex->n_influences; at++)
      height += at->weight * (ft_vec3_dot(self->gauges[at->bind].along, position) +
                              self->gauges[at->bind].offset - own);
    if (height < self->least) {
      self->least = height;
      self->vertex = bounds->order[i];
    }
  }
}

static void
search_box(FtSkinSearch *self, const FtModel *model, const Bounds *bounds, const FtGauge *leader,
           const Box *box)
{
  if (box->second == NO_BOX) {
    search_leaf(self, model, bounds, box);
    return;
  }

  const Box *children[] = {box + 1, &g_array_index(bounds->boxes, Box, box->second)};
  const double leasts[] = {bound_box(bounds, self->gauges, leader, children[0]),
                           bound_box(bounds, self->gauges, leader, children[1])};

  for (int i = 0; i < 2; i++) {
    int child = i ^ (leasts[1] < leasts[0]);

    if (leasts[child] < self->least - self->slack)
      search_box(self, model, bounds, leader, children[child]);
  }
}

void
ft_skin_search(FtSkinSearch *search, const FtModel *model, const int *binds, int n_binds)
{
  const Bounds *bounds = get_bounds(model);
  const Box *boxes = (const Box *)bounds->boxes->data;
  double few[256];
  g_autofree double *many = n_binds > (int)G_N_ELEMENTS(few) ? g_new(double, n_binds) : NULL;
  double *leasts = many != NULL ? many : few;
  int likeliest = 0;

  for (int i = 0; i < n_binds; i++) {
    int root = bounds->roots[binds[i]];

    leasts[i] = root != NO_BOX
                    ? bound_box(bounds, search->gauges, &search->gauges[binds[i]], &boxes[root])
                    : INFINITY;
    likeliest = leasts[i] < leasts[likeliest] ? i : likeliest;
  }
  for (int n = 0; n < n_binds; n++) {
    int i = n == 0 ? likeliest : n == likeliest ? 0 : n;

    if (leasts[i] < search->least - search->slack)
      search_box(search, model, bounds, &search->gauges[binds[i]], &boxes[bounds->roots[binds[i]]]);
  }
}
