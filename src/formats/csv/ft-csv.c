#include "ft-csv.h"

#include "ft-text-writer.h"

#include <string.h>

/* A joint's origin or one of its tips. */
typedef struct {
  int joint;
  FtVec3 offset;
  gboolean is_tip;
} Point;

typedef struct {
  const FtClip *clip;
  const Point *points;
  int n_points;
} Sheet;

/* In the order of the file. */
static Point *
list_points(const FtSkeleton *skeleton)
{
  Point *points = g_new0(Point, skeleton->n_joints + skeleton->n_tips);
  int n_points = 0;
  int tip = 0;

  for (int j = 0; j < skeleton->n_joints; j++) {
    points[n_points++] = (Point){.joint = j};
    for (; tip < skeleton->n_tips && skeleton->tips[tip].next_joint == j + 1; tip++)
      points[n_points++] = (Point){skeleton->tips[tip].joint, skeleton->tips[tip].offset, TRUE};
  }
  return points;
}

char *
ft_csv_quote(const char *text)
{
  GString *cell = g_string_new(text);
  const char *start = text + strspn(text, " \t\r\n");
  char *end = NULL;

  g_ascii_strtod(start, &end);
  /* A spreadsheet would run these as a formula, or round them as a number. */
  if (*start != '\0' && (strchr("=+-@", *start) != NULL || *end == '\0'))
    g_string_prepend_c(cell, '\'');
  if (strpbrk(text, ",;\"\t\r\n") != NULL) {
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_c(g_string_prepend_c(cell, '"'), '"');
  }
  return g_string_free(cell, FALSE);
}

static void
write_headings(FtTextWriter *out, const char *name)
{
  for (int axis = 0; axis < 3; axis++) {
    g_autofree char *heading = g_strdup_printf("%s.%c", name, "xyz"[axis]);
    g_autofree char *cell = ft_csv_quote(heading);

    ft_text_writer_printf(out, ",%s", cell);
  }
}

static void
write_header(FtTextWriter *out, const FtSkeleton *skeleton, const Point *points, int n_points)
{
  /* Each name in use, and the number to try next for a copy of it. */
  g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

  ft_text_writer_put(out, "frame,time");
  for (int i = 0; i < n_points; i++) {
    const char *label = skeleton->joints[points[i].joint].label;
    const char *ending = points[i].is_tip ? ".end" : "";
    char *name = g_strconcat(label, ending, NULL);
    int *copy = g_hash_table_lookup(taken, name);

    while (copy != NULL && g_hash_table_contains(taken, name)) {
      g_free(name);
      name = g_strdup_printf("%s%s_%d", label, ending, (*copy)++);
    }
    g_hash_table_insert(taken, name, g_memdup2(&(int){2}, sizeof(int)));
    write_headings(out, name);
  }
  ft_text_writer_put(out, "\n");
}

static void
read_cells(gconstpointer data, int frame, double *cells)
{
  const Sheet *self = data;
  int n_joints = ft_clip_get_info(self->clip)->skeleton->n_joints;
  g_autofree FtTransform *world = g_new(FtTransform, n_joints);

  ft_clip_read_world(self->clip, frame, world);
  *cells++ = frame;
  *cells++ = ft_round_length(frame / ft_clip_get_rate(self->clip));
  for (const Point *point = self->points; point < self->points + self->n_points; point++) {
    FtVec3 position = ft_transform_point(&world[point->joint], point->offset);

    for (int axis = 0; axis < 3; axis++)
      *cells++ = ft_round_length(position.at[axis]);
  }
}

gboolean
ft_csv_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
             GCancellable *cancellable, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  int n_points = info->skeleton->n_joints + info->skeleton->n_tips;
  g_autoptr(FtTextWriter) out = ft_text_writer_new(stream, cancellable);
  g_autofree Point *points = list_points(info->skeleton);
  Sheet sheet = {clip, points, n_points};

  write_header(out, info->skeleton, points, n_points);
  ft_text_writer_put_table(out, info->n_frames, 2 + 3 * n_points, ',', read_cells, &sheet);
  return ft_text_writer_finish(out, error);
}
