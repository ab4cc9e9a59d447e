#include "ft-sl-twins.h"

#include "ft-detect.h"
#include "ft-sl-joints.h"
#include "ft-sl-rules.h"

#include <string.h>

typedef struct {
  const FtSkeleton *given;
  int *twins; /* By given joint: itself in the middle, and FT_NO_JOINT where it is missing. */
  FtSkeleton *whole;
  GArray *columns; /* By column of the whole: the given one, or FT_NO_COLUMN. */
} Widening;

static int
find_twin(const FtSkeleton *skeleton, int joint)
{
  g_autofree char *name = ft_sl_mirror_name(skeleton->joints[joint].name);
  int wanted = ft_sl_find_joint(name);

  return wanted != FT_NO_JOINT ? ft_sl_skeleton_find_joint(skeleton, wanted) : joint;
}

static FtVec3
place(FtVec3 offset, gboolean is_image)
{
  return is_image ? ft_vec3(0 - offset.x, offset.y, offset.z) : offset;
}

/* Adds a given joint or its image, and all that hangs from that. */
static void
add_branch(Widening *self, int joint, gboolean is_image, int parent)
{
  const FtSkeleton *given = self->given;
  const FtJoint *like = &given->joints[joint];
  g_autofree char *name = is_image ? ft_sl_mirror_name(like->name) : g_strdup(like->name);
  int added = ft_skeleton_add_joint(self->whole, name, parent, place(like->offset, is_image));
  int first_column = 0;

  for (int j = 0; j < joint; j++)
    first_column += given->joints[j].n_channels;
  for (int i = 0; i < like->n_channels; i++) {
    ft_skeleton_add_channel(self->whole, like->channels[i]);
    g_array_append_vals(self->columns, &(int){is_image ? FT_NO_COLUMN : first_column + i}, 1);
  }
  for (int j = 0; j < given->n_joints; j++) {
    int above = given->joints[j].parent;

    if (above == joint && !is_image)
      add_branch(self, j, FALSE, added);
    if (self->twins[j] == FT_NO_JOINT && above != FT_NO_JOINT &&
        (is_image ? above : self->twins[above]) == joint)
      add_branch(self, j, TRUE, added);
  }
  for (int t = 0; t < given->n_tips; t++) {
    if (given->tips[t].joint == joint)
      ft_skeleton_add_tip(self->whole, added, place(given->tips[t].offset, is_image));
  }
}

typedef struct {
  int column;
  double at_rest;
} Origin;

typedef struct {
  int n_columns;
  Origin origins[];
} Columns;

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Columns *self = data;
  g_autofree double *given = ft_clip_new_row(base);

  ft_clip_read_row(base, frame, given);
  for (int i = 0; i < self->n_columns; i++) {
    const Origin *origin = &self->origins[i];

    row[i] = origin->column != FT_NO_COLUMN ? given[origin->column] : origin->at_rest;
  }
}

static FtClip *
new_view(FtClip *clip, const Widening *widening)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  FtSkeleton *whole = widening->whole;
  gsize size = sizeof(Columns) + whole->n_columns * sizeof(Origin);
  g_autofree Columns *columns = g_malloc(size);
  g_autofree double *rest = g_new0(double, whole->n_columns + 1);

  for (int j = 0; j < whole->n_joints; j++)
    ft_row_set_position(whole, rest, j, whole->joints[j].offset);
  columns->n_columns = whole->n_columns;
  for (int i = 0; i < whole->n_columns; i++)
    columns->origins[i] = (Origin){g_array_index(widening->columns, int, i), rest[i]};
  info.skeleton = whole;
  info.roles = NULL;
  info.skin = NULL;

  g_autoptr(FtClip) raw = ft_clip_new_view(clip, &info, read_row, columns, size);
  g_autoptr(FtClip) detected = ft_clip_detect(
      raw, &(FtStated){info.metres_per_unit, TRUE, info.up, TRUE, info.has_reference}, TRUE);

  info.roles = ft_clip_get_info(detected)->roles;
  memcpy(info.soles, ft_clip_get_info(detected)->soles, sizeof info.soles);
  return ft_clip_new_view(raw, &info, NULL, NULL, 0);
}

FtClip *
ft_sl_add_twins(FtClip *clip)
{
  const FtSkeleton *given = ft_clip_get_info(clip)->skeleton;
  g_autofree int *twins = g_new0(int, given->n_joints);
  gboolean lacks_any = FALSE, is_plain = TRUE;

  for (int j = 0; j < given->n_joints; j++) {
    twins[j] = find_twin(given, j);
    lacks_any |= twins[j] == FT_NO_JOINT;
    is_plain &= ft_quat_is_identity(given->joints[j].rest);
  }
  if (!lacks_any || !is_plain)
    return ft_clip_ref(clip);

  g_autoptr(FtSkeleton) whole = ft_skeleton_new_like(given);
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(int));
  Widening self = {given, twins, whole, columns};

  for (int j = 0; j < given->n_joints; j++) {
    if (given->joints[j].parent == FT_NO_JOINT)
      add_branch(&self, j, FALSE, FT_NO_JOINT);
  }
  return new_view(clip, &self);
}

static int
find_other_hands(int hands)
{
  g_autofree char *name =
      ft_sl_mirror_name(ft_sl_hand_names[hands] != NULL ? ft_sl_hand_names[hands] : "");

  for (int i = 0; ft_sl_hand_names[i] != NULL; i++) {
    if (g_str_equal(ft_sl_hand_names[i], name))
      return i;
  }
  return hands;
}

gboolean
ft_sl_hands_lack_twin(int hands)
{
  return ft_sl_hand_names[hands] != NULL && g_str_has_suffix(ft_sl_hand_names[hands], "-right") &&
         find_other_hands(hands) == hands;
}

static void
mirror_constraint(FtSlConstraint *self)
{
  for (int end = FT_SL_SOURCE; end <= FT_SL_TARGET; end++) {
    g_autofree char *old = g_strndup(self->volumes[end], sizeof self->volumes[end]);
    g_autofree char *name = ft_sl_mirror_name(old);

    memset(self->volumes[end], 0, sizeof self->volumes[end]);
    g_strlcpy(self->volumes[end], name, sizeof self->volumes[end]);
  }
  for (int v = 0; v < 3; v++)
    self->vectors[v][FT_Y] *= -1;
}

FtSlAnimation *
ft_sl_animation_new_mirrored(const FtSlAnimation *other, const FtSkeleton *skeleton)
{
  FtSlAnimation *self = ft_sl_animation_new_outline(other);

  for (guint i = 0; i < self->tracks->len; i++) {
    FtSlTrack *track = ft_sl_animation_get_track(self, i);
    g_autofree char *name = ft_sl_mirror_name(track->name);
    int twin = ft_sl_find_joint(name);

    if (twin == FT_NO_JOINT || ft_sl_skeleton_find_joint(skeleton, twin) == FT_NO_JOINT)
      continue;
    g_free(track->name);
    track->name = g_steal_pointer(&name);
    track->joint = twin;
  }
  for (guint i = 0; i < self->constraints->len; i++)
    mirror_constraint(ft_sl_animation_get_constraint(self, i));
  self->hands = find_other_hands(self->hands);
  return self;
}
