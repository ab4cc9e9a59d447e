#include "ft-teleports.h"

#include "ft-figure.h"

/* A teleport that leaves less than this share of itself has brought the figure back. */
#define BACK 0.15

typedef struct {
  int first; /* It lasts until the next. */
  FtVec3 shift;
} Stay;

typedef struct {
  FtFigure figure;
  GArray *stays;
} Path;

static void
free_path(gpointer data)
{
  Path *self = data;

  g_array_unref(self->stays);
  g_free(self);
}

static FtVec3
get_shift(const GArray *stays, int frame)
{
  guint low = 0, high = stays->len;

  while (low < high) {
    guint middle = (low + high) / 2;

    if (g_array_index(stays, Stay, middle).first <= frame)
      low = middle + 1;
    else
      high = middle;
  }
  return low > 0 ? g_array_index(stays, Stay, low - 1).shift : ft_vec3(0, 0, 0);
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Path *self = data;
  const FtClipInfo *info = ft_clip_get_info(base);
  FtVec3 shift = get_shift(self->stays, frame);

  ft_clip_read_row(base, frame, row);
  if (ft_vec3_length(shift) == 0)
    return;

  g_autofree double *original = g_memdup2(row, info->skeleton->n_columns * sizeof *row);

  ft_figure_move(&self->figure, info, (FtTransform){shift, FT_QUAT_IDENTITY}, row, NULL);
  ft_row_round_changes(info->skeleton, row, original);
}

static double
get_distance_from_floor(const FtClip *clip, int frame)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree FtTransform *world = g_new(FtTransform, info->skeleton->n_joints);
  double lowest = INFINITY;

  ft_clip_read_world(clip, frame, world);
  for (int j = 0; j < info->skeleton->n_joints; j++) {
    if (info->roles->parts[j] == FT_PART_BODY)
      lowest = fmin(lowest, ft_vec3_dot(world[j].position, ft_up_get_vector(info->up)));
  }
  return fabs(lowest);
}

/* The clip keeps its start, unless that is what was off the floor. */
static FtVec3
get_first_shift(const FtClip *clip, const FtGlitch *first)
{
  double gain = get_distance_from_floor(clip, first->frames.first - 1) -
                get_distance_from_floor(clip, first->frames.last);

  return gain > ft_vec3_length(first->teleport) / 2 ? first->teleport : ft_vec3(0, 0, 0);
}

/* A slight rise is only the error in the guess at its own motion, and would last to the end. */
static FtVec3
get_next_shift(const FtClip *clip, FtVec3 shift, FtVec3 teleport)
{
  FtVec3 up = ft_up_get_vector(ft_clip_get_info(clip)->up);
  double slight = BACK * ft_vec3_length(teleport);

  shift = ft_vec3_sub(shift, teleport);
  if (ft_vec3_length(shift) < slight)
    return ft_vec3(0, 0, 0);
  return fabs(ft_vec3_dot(shift, up)) < slight / 20 ? ft_vec3_flatten(shift, up) : shift;
}

FtClip *
ft_teleports_undo(FtClip *clip, const GArray *glitches)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autoptr(GArray) stays = g_array_new(FALSE, FALSE, sizeof(Stay));
  Stay stay = {ft_clip_get_first_motion_frame(clip)};

  for (guint i = 0; i < glitches->len; i++) {
    const FtGlitch *glitch = &g_array_index(glitches, FtGlitch, i);

    if (ft_vec3_length(glitch->teleport) == 0)
      continue;
    if (stays->len == 0) {
      stay.shift = get_first_shift(clip, glitch);
      g_array_append_val(stays, stay);
    }
    stay = (Stay){glitch->frames.last, get_next_shift(clip, stay.shift, glitch->teleport)};
    g_array_append_val(stays, stay);
  }
  if (stays->len == 0)
    return ft_clip_ref(clip);

  Path path = {ft_figure_find(info), g_steal_pointer(&stays)};

  return ft_clip_new_view_full(clip, info, read_row, g_memdup2(&path, sizeof path), free_path);
}
