#include "ft-sl-joints.h"
#include "ft-step.h"

#include <glib/gi18n.h>

typedef struct {
  int column;
  double pivot;
} ScaledColumn;

typedef struct {
  double fraction;
  int first_frame;
  int n_columns;
  ScaledColumn columns[];
} Resize;

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Resize *self = data;

  ft_clip_read_row(base, frame, row);
  for (int i = 0; i < self->n_columns && frame >= self->first_frame; i++) {
    double *value = &row[self->columns[i].column];
    double pivot = self->columns[i].pivot;

    if (*value != pivot)
      *value = ft_round_length(pivot + self->fraction * (*value - pivot));
  }
}

static gsize
size_for(int n_columns)
{
  return sizeof(Resize) + n_columns * sizeof(ScaledColumn);
}

/* `pivots` is a row. */
static void
add_joint(Resize *self, const FtJoint *joint, const double *pivots)
{
  for (int axis = 0; axis < 3; axis++) {
    int column = joint->position_columns[axis];

    if (column != FT_NO_COLUMN)
      self->columns[self->n_columns++] = (ScaledColumn){column, pivots[column]};
  }
}

FtClip *
ft_resize_hips(FtClip *clip, double fraction, gboolean about_origin)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  const FtJoint *joints = info.skeleton->joints;
  g_autofree Resize *self = g_malloc(size_for(info.skeleton->n_columns));
  g_autofree double *pivots = ft_clip_new_row(clip);

  info.made_for *= fraction;
  if (info.n_frames == 0 || fraction == 1)
    return ft_clip_new_view(clip, &info, NULL, NULL, 0);

  *self = (Resize){.fraction = fraction, .first_frame = 1};
  ft_clip_read_row(clip, 0, pivots);
  /* Rigs with root motion share the travel between the hips and the joints above them. */
  for (int j = info.roles->hips; j != FT_NO_JOINT; j = joints[j].parent) {
    for (int axis = 0; axis < 3 && about_origin; axis++) {
      if (axis != FT_Y && joints[j].position_columns[axis] != FT_NO_COLUMN)
        pivots[joints[j].position_columns[axis]] = 0;
    }
    add_joint(self, &joints[j], pivots);
  }
  return ft_clip_new_view(clip, &info, read_row, self, size_for(self->n_columns));
}

/* Every digit of the product is kept, since those show a reader the size; see ft-digits.h. */
static FtVec3
scale_offset(FtVec3 offset, gconstpointer data)
{
  const double *fraction = data;
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  for (int axis = 0; axis < 3; axis++)
    offset.at[axis] = g_ascii_strtod(
        g_ascii_formatd(text, sizeof text, "%.15g", offset.at[axis] * *fraction), NULL);
  return offset;
}

static FtClip *
resize_whole(FtClip *clip, double fraction)
{
  FtClipInfo info = *ft_clip_get_info(clip);
  g_autoptr(FtSkeleton) skeleton = ft_skeleton_copy(info.skeleton, scale_offset, &fraction);
  g_autoptr(FtSkin) skin = ft_skin_new_changed(info.skin, ft_affine_from_scale(fraction));
  g_autofree Resize *self = g_malloc(size_for(skeleton->n_columns));
  g_autofree double *origin = ft_clip_new_row(clip);

  *self = (Resize){.fraction = fraction};
  for (int j = 0; j < skeleton->n_joints; j++)
    add_joint(self, &skeleton->joints[j], origin);
  info.skeleton = skeleton;
  info.skin = skin;
  info.made_for *= fraction;
  info.skeleton_size *= fraction;
  return ft_clip_new_view(clip, &info, read_row, self, size_for(self->n_columns));
}

/* In Second Life a joint's position keys set its place outright, whatever the avatar's size. */
static FtClip *
resize_bones(FtClip *clip, double fraction)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree Resize *self = g_malloc(size_for(info->skeleton->n_columns));
  g_autofree double *origin = ft_clip_new_row(clip);

  *self = (Resize){.fraction = fraction};
  for (int j = 0; j < info->skeleton->n_joints; j++) {
    if (ft_sl_find_joint(info->skeleton->joints[j].name) > FT_SL_PELVIS &&
        !ft_skeleton_is_within(info->skeleton, info->roles->hips, j))
      add_joint(self, &info->skeleton->joints[j], origin);
  }
  return self->n_columns > 0
             ? ft_clip_new_view(clip, info, read_row, self, size_for(self->n_columns))
             : ft_clip_ref(clip);
}

FtClip *
ft_step_resize(FtClip *clip, const FtEdit *edit, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  const FtJoint *hips = &info->skeleton->joints[info->roles->hips];
  double fraction = ft_recipe_get_number(edit->recipe, "scale");

  if (info->made_for != 1 && ft_recipe_get(edit->recipe, "made-for") == NULL)
    ft_warn(edit->warnings, "resized-again",
            _("it was resized to %.3g before, and now comes to size %.3g"), info->made_for,
            info->made_for * fraction);
  if (edit->destination->resize == FT_RESIZE_WHOLE)
    return resize_whole(clip, fraction);
  if (!ft_joint_has_position(hips))
    ft_warn(edit->warnings, "nothing-to-resize",
            _("the hips, “%s”, have no position channels to resize"), hips->label);

  g_autoptr(FtClip) resized = ft_resize_hips(clip, fraction, FALSE);

  return edit->avatar.body->has_own_bones ? resize_bones(resized, fraction)
                                          : g_steal_pointer(&resized);
}
