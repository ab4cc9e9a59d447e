#include "ft-clip.h"

#include <string.h>

#define ROWS_AHEAD 16
#define VALUES_IN_CACHE_LINE 8

struct FtClip {
  FtClipInfo info;
  double *rows;
  FtClip *base;
  FtReadRowFunc read_row;
  gpointer data;
  GDestroyNotify free_data;
  gboolean only_respells;
};

const char *const ft_up_names[] = {"x", "y", "z", "-x", "-y", "-z", NULL};

static FtClip *
new_clip(const FtClipInfo *info)
{
  FtClip *self = g_atomic_rc_box_new0(FtClip);

  self->info = *info;
  self->info.made_for = info->made_for > 0 ? info->made_for : 1;
  self->info.skeleton_size = info->skeleton_size > 0 ? info->skeleton_size : 1;
  self->info.speed = info->speed > 0 ? info->speed : 1;
  self->free_data = g_free;
  ft_skeleton_ref(info->skeleton);
  if (info->roles != NULL)
    ft_roles_ref(info->roles);
  if (info->second_life != NULL)
    g_bytes_ref(info->second_life);
  if (info->contact_marks != NULL)
    g_bytes_ref(info->contact_marks);
  if (info->held_frames != NULL)
    g_bytes_ref(info->held_frames);
  if (info->asset != NULL)
    g_bytes_ref(info->asset);
  if (info->skin != NULL)
    ft_skin_ref(info->skin);
  if (info->unthinned != NULL)
    ft_clip_ref(info->unthinned);
  return self;
}

FtClip *
ft_clip_new_stored(const FtClipInfo *info, double *rows)
{
  FtClip *self = new_clip(info);

  self->rows = rows;
  return self;
}

FtClip *
ft_clip_new_view_full(FtClip *base, const FtClipInfo *info, FtReadRowFunc read_row, gpointer data,
                      GDestroyNotify free_data)
{
  FtClip *self = new_clip(info);

  self->base = ft_clip_ref(base);
  self->read_row = read_row;
  self->data = data;
  self->free_data = free_data;
  return self;
}

FtClip *
ft_clip_new_view(FtClip *base, const FtClipInfo *info, FtReadRowFunc read_row, gconstpointer data,
                 gsize data_size)
{
  return ft_clip_new_view_full(base, info, read_row, g_memdup2(data, data_size), g_free);
}

FtClip *
ft_clip_new_respelling(FtClip *base, FtReadRowFunc read_row, gpointer data,
                       GDestroyNotify free_data)
{
  FtClip *self = ft_clip_new_view_full(base, &base->info, read_row, data, free_data);

  self->only_respells = TRUE;
  return self;
}

FtClip *
ft_clip_ref(FtClip *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  FtClip *self = data;

  ft_skeleton_unref(self->info.skeleton);
  g_clear_pointer(&self->info.roles, ft_roles_unref);
  g_clear_pointer(&self->info.second_life, g_bytes_unref);
  g_clear_pointer(&self->info.contact_marks, g_bytes_unref);
  g_clear_pointer(&self->info.held_frames, g_bytes_unref);
  g_clear_pointer(&self->info.asset, g_bytes_unref);
  g_clear_pointer(&self->info.skin, ft_skin_unref);
  g_clear_pointer(&self->info.unthinned, ft_clip_unref);
  g_clear_pointer(&self->base, ft_clip_unref);
  g_free(self->rows);
  self->free_data(self->data);
}

void
ft_clip_unref(FtClip *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

const FtClipInfo *
ft_clip_get_info(const FtClip *self)
{
  return &self->info;
}

/* Rows are mostly read in order, and waiting for memory would be much of the cost of a sweep. */
static void
read_stored_row(const FtClip *self, int frame, double *row)
{
  gsize n_columns = self->info.skeleton->n_columns;
  const double *ahead = self->rows + MIN(frame + ROWS_AHEAD, self->info.n_frames - 1) * n_columns;

  memcpy(row, self->rows + frame * n_columns, n_columns * sizeof *row);
  for (gsize i = 0; i < n_columns; i += VALUES_IN_CACHE_LINE)
    __builtin_prefetch(ahead + i, 0, 2);
}

void
ft_clip_read_row(const FtClip *self, int frame, double *row)
{
  g_assert(frame >= 0 && frame < self->info.n_frames);

  while (self->base != NULL && self->read_row == NULL)
    self = self->base;

  if (self->read_row != NULL)
    self->read_row(self->base, self->data, frame, row);
  else if (self->info.skeleton->n_columns > 0)
    read_stored_row(self, frame, row);
}

void
ft_clip_read_pose_row(const FtClip *self, int frame, double *row)
{
  ft_clip_read_row(self->only_respells ? self->base : self, frame, row);
}

double *
ft_clip_new_row(const FtClip *self)
{
  return g_new0(double, MAX(self->info.skeleton->n_columns, 1));
}

double *
ft_clip_new_row_for_pose(const FtClip *self, const FtTransform *local)
{
  const FtSkeleton *skeleton = self->info.skeleton;
  g_autofree double *zeros = ft_clip_new_row(self);
  double *row = ft_clip_new_row(self);

  for (int j = 0, column = 0; j < skeleton->n_joints; j++) {
    for (int i = 0; i < skeleton->joints[j].n_channels; i++, column++)
      row[column] = skeleton->joints[j].channels[i].kind == FT_SCALE;
    ft_row_set_position(skeleton, row, j, local[j].position);
    ft_row_set_rotation(skeleton, row, j, local[j].rotation);
  }
  ft_row_round_changes(skeleton, row, zeros);
  return row;
}

void
ft_clip_read_local(const FtClip *self, int frame, FtTransform *local)
{
  g_autofree double *row = NULL;

  if (self->info.n_frames > 0) {
    row = ft_clip_new_row(self);
    ft_clip_read_pose_row(self, frame, row);
  }
  ft_pose_from_row(self->info.skeleton, row, local);
}

void
ft_clip_read_world(const FtClip *self, int frame, FtTransform *world)
{
  ft_clip_read_local(self, frame, world);
  ft_pose_to_world(self->info.skeleton, world);
}

int
ft_clip_get_first_motion_frame(const FtClip *self)
{
  return self->info.has_reference && self->info.n_frames > 1 ? 1 : 0;
}

int
ft_clip_get_n_motion_frames(const FtClip *self)
{
  return self->info.n_frames - ft_clip_get_first_motion_frame(self);
}

int
ft_clip_get_sample_frame(const FtClip *self, int i, int n_samples)
{
  return ft_clip_get_first_motion_frame(self) +
         (int)((gint64)i * ft_clip_get_n_motion_frames(self) / n_samples);
}

double
ft_clip_get_rate(const FtClip *self)
{
  double rate = 1 / self->info.frame_time;

  /* The slack admits 0.01667, which is off by exactly 0.02%. */
  return fabs(self->info.frame_time * round(rate) - 1) <= 2.00001e-4 ? round(rate) : rate;
}

double
ft_clip_get_duration(const FtClip *self)
{
  return MAX(ft_clip_get_n_motion_frames(self) - 1, 0) / ft_clip_get_rate(self);
}

double
ft_clip_get_frame_at(const FtClip *self, double seconds)
{
  return ft_clip_get_first_motion_frame(self) + round(seconds * ft_clip_get_rate(self));
}

double
ft_clip_frame_to_source(const FtClip *self, double frame)
{
  return self->info.source_start +
         (frame - ft_clip_get_first_motion_frame(self)) * self->info.source_step;
}

double
ft_clip_frame_from_source(const FtClip *self, double source_frame)
{
  return ft_clip_get_first_motion_frame(self) +
         (source_frame - self->info.source_start) / self->info.source_step;
}

FtVec3
ft_up_get_vector(FtUp up)
{
  return ft_vec3_along(up % 3, up >= FT_UP_MINUS_X ? -1 : 1);
}

FtQuat
ft_up_get_turn_to_y(FtUp up)
{
  return ft_quat_between(ft_up_get_vector(up), ft_vec3(0, 1, 0));
}

FtQuat
ft_up_get_turn(FtUp from, FtUp to)
{
  return ft_quat_multiply(ft_quat_invert(ft_up_get_turn_to_y(to)), ft_up_get_turn_to_y(from));
}
