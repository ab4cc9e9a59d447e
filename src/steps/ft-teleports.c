#include "ft-teleports.h"

/* A joint took part in a teleport if it jumped by this share of it. One that is left with less than
 * this share is back where it belongs. */
#define SHARE 0.15
/* A rise of under this share is only the error in the guess at the figure's own motion. */
#define LEVEL 0.01

typedef struct {
  int first; /* It lasts until the next. */
  FtVec3 shift;
} Stay;

static void
free_stays(gpointer stays)
{
  if (stays != NULL)
    g_array_unref(stays);
}

static FtVec3
get_shift(const GArray *stays, int frame)
{
  guint low = 0, high = stays != NULL ? stays->len : 0;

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
  const GPtrArray *stays = data; /* By joint; NULL for one that never jumps. */
  const FtJoint *joints = ft_clip_get_info(base)->skeleton->joints;

  ft_clip_read_row(base, frame, row);
  for (guint j = 0; j < stays->len; j++) {
    FtVec3 shift = get_shift(g_ptr_array_index(stays, j), frame);

    for (int axis = 0; axis < 3; axis++) {
      int column = joints[j].position_columns[axis];

      if (shift.at[axis] != 0 && column != FT_NO_COLUMN)
        row[column] = ft_round_length(row[column] + shift.at[axis]);
    }
  }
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

static gboolean
arrives_on_floor(const FtClip *clip, const FtGlitch *glitch)
{
  return get_distance_from_floor(clip, glitch->frames.first - 1) -
             get_distance_from_floor(clip, glitch->frames.last) >
         glitch->teleport / 2;
}

/* The rows from one before a teleport leaves to one after it arrives, as far as the clip goes. */
static double *
read_ends(const FtClip *clip, FtRun frames)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  int ends[] = {MAX(frames.first - 2, ft_clip_get_first_motion_frame(clip)), frames.first - 1,
                frames.last, MIN(frames.last + 1, info->n_frames - 1)};
  double *rows = g_new(double, G_N_ELEMENTS(ends) * info->skeleton->n_columns);

  for (gsize i = 0; i < G_N_ELEMENTS(ends); i++)
    ft_clip_read_row(clip, ends[i], rows + i * info->skeleton->n_columns);
  return rows;
}

/* How far a joint moved beyond its own pace. */
static FtVec3
get_jump(const FtSkeleton *skeleton, const double *ends, int joint, FtRun frames)
{
  FtVec3 at[4];

  for (gsize i = 0; i < G_N_ELEMENTS(at); i++)
    at[i] = ft_row_get_position(skeleton, ends + i * skeleton->n_columns, joint);

  FtVec3 pace = ft_vec3_lerp(ft_vec3_sub(at[1], at[0]), ft_vec3_sub(at[3], at[2]), 0.5);

  return ft_vec3_add_scaled(ft_vec3_sub(at[2], at[1]), pace, frames.first - frames.last - 1);
}

static FtVec3
get_next_shift(FtVec3 shift, FtVec3 jump, FtVec3 up)
{
  double size = ft_vec3_length(jump);

  shift = ft_vec3_sub(shift, jump);
  if (ft_vec3_length(shift) < SHARE * size)
    return ft_vec3(0, 0, 0);
  return fabs(ft_vec3_dot(shift, up)) < LEVEL * size ? ft_vec3_flatten(shift, up) : shift;
}

/* The clip keeps its start, unless that is what was off the floor. */
static void
add_teleport(GPtrArray *all_stays, const FtClip *clip, const FtGlitch *glitch)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree double *ends = read_ends(clip, glitch->frames);

  for (int j = 0; j < info->skeleton->n_joints; j++) {
    FtVec3 jump = get_jump(info->skeleton, ends, j, glitch->frames);
    GArray *stays = g_ptr_array_index(all_stays, j);

    if (ft_vec3_length(jump) < SHARE * glitch->teleport)
      continue;
    if (stays == NULL) {
      stays = all_stays->pdata[j] = g_array_new(FALSE, FALSE, sizeof(Stay));
      if (arrives_on_floor(clip, glitch))
        g_array_append_vals(stays, &(Stay){ft_clip_get_first_motion_frame(clip), jump}, 1);
    }
    /* Several parts of a figure may each tell of the same teleport. */
    if (stays->len > 0 && g_array_index(stays, Stay, stays->len - 1).first >= glitch->frames.first)
      continue;

    FtQuat above =
        ft_row_get_world(info->skeleton, ends, info->skeleton->joints[j].parent).rotation;
    FtVec3 up = ft_quat_rotate(ft_quat_invert(above), ft_up_get_vector(info->up));
    Stay stay = {glitch->frames.last, get_next_shift(get_shift(stays, G_MAXINT), jump, up)};

    g_array_append_val(stays, stay);
  }
}

FtClip *
ft_teleports_undo(FtClip *clip, const GArray *glitches)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autoptr(GPtrArray) stays = g_ptr_array_new_with_free_func(free_stays);

  for (guint i = 0; i < glitches->len; i++) {
    const FtGlitch *glitch = &g_array_index(glitches, FtGlitch, i);

    if (glitch->teleport > 0) {
      g_ptr_array_set_size(stays, info->skeleton->n_joints);
      add_teleport(stays, clip, glitch);
    }
  }
  if (stays->len == 0)
    return ft_clip_ref(clip);
  return ft_clip_new_view_full(clip, info, read_row, g_steal_pointer(&stays),
                               (GDestroyNotify)g_ptr_array_unref);
}
