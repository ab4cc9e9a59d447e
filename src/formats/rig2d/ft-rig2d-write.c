#include "ft-rig2d-write.h"

#include "ft-error.h"
#include "ft-json.h"
#include "ft-memory.h"
#include "ft-names.h"
#include "ft-rig2d.h"
#include "ft-text-writer.h"

#include <glib/gi18n.h>
#include <string.h>

/* A bone drawn shorter than this points at the camera, where the least tremor spins it. */
#define MIN_TRUSTED_SCALE 0.2

typedef struct {
  const FtRig2d *rig;
  FtTextWriter *out;
  int first_frame;
  int n_frames;
  double per_metre; /* Lengths are rounded to this many steps. */
  FtRig2dSegment *segments;
  /* Degrees from the x axis, by frame and then bone. Steadying needs to look ahead. */
  double *headings;
  /* One frame as it is written, by bone. */
  double *angles, *scales, *orders, *shifts_x, *shifts_y;
} Writer;

static double
round_to(double value, double per_unit)
{
  return rint(value * per_unit) / per_unit;
}

static double
get_scale(const Writer *self, int bone)
{
  const FtRig2dSegment *s = &self->segments[bone];

  return hypot(s->end.x - s->start.x, s->end.y - s->start.y) / self->rig->bones[bone].length;
}

static double *
heading_at(const Writer *self, int frame, int bone)
{
  return &self->headings[(gsize)frame * self->rig->n_bones + bone];
}

/* Turns a bone evenly through the frames between two whose headings are trusted. Either may lie
 * outside the clip, and the other then holds. */
static void
bridge(Writer *self, int bone, int before, int after)
{
  double from = *heading_at(self, before >= 0 ? before : after, bone);
  double to = *heading_at(self, after < self->n_frames ? after : before, bone);

  for (int i = before + 1; i < after; i++)
    *heading_at(self, i, bone) = from + remainder(to - from, 360) * (i - before) / (after - before);
}

static gboolean
find_headings(Writer *self, GCancellable *cancellable, GError **error)
{
  int n_bones = self->rig->n_bones;
  g_autofree int *last_trusted = g_new(int, n_bones);

  for (int bone = 0; bone < n_bones; bone++)
    last_trusted[bone] = -1;
  for (int i = 0; i < self->n_frames; i++) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return FALSE;
    ft_rig2d_project(self->rig, self->first_frame + i, self->segments);
    for (int bone = 0; bone < n_bones; bone++) {
      const FtRig2dSegment *s = &self->segments[bone];

      *heading_at(self, i, bone) =
          atan2(s->end.y - s->start.y, s->end.x - s->start.x) / FT_RADIANS_PER_DEGREE;
      if (get_scale(self, bone) < MIN_TRUSTED_SCALE)
        continue;
      bridge(self, bone, last_trusted[bone], i);
      last_trusted[bone] = i;
    }
  }
  /* A bone that never shows its length keeps the heading that it starts with. */
  for (int bone = 0; bone < n_bones; bone++)
    bridge(self, bone, MAX(last_trusted[bone], 0), self->n_frames);
  return TRUE;
}

/* Describes a bone from its parent as a reader will have drawn that, so that a steadied parent
 * does not carry its children off their joints. */
static void
describe_bone(Writer *self, int frame, int bone, FtVec2 root)
{
  int parent = self->rig->bones[bone].parent;
  double base = parent != FT_RIG2D_NO_BONE ? *heading_at(self, frame, parent) : 0;
  double drawn =
      parent != FT_RIG2D_NO_BONE ? self->rig->bones[parent].length * get_scale(self, parent) : 0;
  FtVec2 from = parent != FT_RIG2D_NO_BONE ? self->segments[parent].start : root;
  FtVec2 gap = {self->segments[bone].start.x - from.x, self->segments[bone].start.y - from.y};
  double cosine = cos(base * FT_RADIANS_PER_DEGREE);
  double sine = sin(base * FT_RADIANS_PER_DEGREE);
  double previous = self->angles[bone];

  self->angles[bone] =
      round_to(previous + remainder(*heading_at(self, frame, bone) - base - previous, 360), 1e3);
  self->scales[bone] = round_to(get_scale(self, bone), 1e5);
  self->orders[bone] = self->segments[bone].order;
  self->shifts_x[bone] = round_to(gap.x * cosine + gap.y * sine - drawn, self->per_metre);
  self->shifts_y[bone] = round_to(gap.y * cosine - gap.x * sine, self->per_metre);
}

static void
put_list(Writer *self, const char *opening, const double *values, int n_values)
{
  ft_text_writer_put(self->out, opening);
  ft_text_writer_put_numbers(self->out, values, n_values, ',');
  ft_text_writer_put(self->out, "]");
}

static void
write_frame(Writer *self, int frame)
{
  int n_bones = self->rig->n_bones;
  FtVec2 root = ft_rig2d_project(self->rig, self->first_frame + frame, self->segments);

  for (int bone = 0; bone < n_bones; bone++)
    describe_bone(self, frame, bone, root);
  put_list(self, "{\"root\":[",
           (double[]){round_to(root.x, self->per_metre), round_to(root.y, self->per_metre)}, 2);
  put_list(self, ",\"angle\":[", self->angles, n_bones);
  put_list(self, ",\"scale\":[", self->scales, n_bones);
  put_list(self, ",\"order\":[", self->orders, n_bones);
  put_list(self, ",\"shift_x\":[", self->shifts_x, n_bones);
  put_list(self, ",\"shift_y\":[", self->shifts_y, n_bones);
  ft_text_writer_put(self->out, frame + 1 < self->n_frames ? "},\n" : "}\n");
}

static void
set_joint_name(JsonObject *object, const char *key, const FtRig2d *rig, int joint)
{
  g_autofree char *name =
      ft_name_make_printable(ft_clip_get_info(rig->clip)->skeleton->joints[joint].label);

  json_object_set_string_member(object, key, name);
}

static void
add_bone(JsonObject *root, const FtRig2d *rig, const FtRig2dBone *bone)
{
  static const char *const sides[] = {"left", "right", "centre"};
  JsonObject *object = ft_json_append_object(root, "bones", NULL);

  json_object_set_string_member(object, "name", bone->name);
  json_object_set_int_member(object, "parent", bone->parent);
  ft_json_set_number(object, "length", bone->length);
  json_object_set_string_member(object, "side", sides[bone->side]);
  set_joint_name(object, "joint", rig, bone->joint);
  if (bone->end_joint != bone->joint)
    set_joint_name(object, "end_joint", rig, bone->end_joint);
}

/* Leaves the object open, for the frames to stream into. */
static void
write_head(Writer *self, FtRig2dView view)
{
  const FtRig2d *rig = self->rig;
  g_autoptr(JsonObject) root = json_object_new();

  json_object_set_string_member(root, "format", "footing-rig2d");
  json_object_set_int_member(root, "version", 1);
  json_object_set_string_member(root, "view", ft_rig2d_view_names[view]);
  ft_json_set_number(root, "fps", ft_clip_get_rate(rig->clip));
  ft_json_set_numbers(root, "origin", rig->origin.at, 3);
  ft_json_set_numbers(root, "right", rig->right.at, 3);
  for (int i = 0; i < rig->n_bones; i++)
    add_bone(root, rig, &rig->bones[i]);

  g_autofree char *text = ft_json_to_text(root);

  text[strlen(text) - 1] = ',';
  ft_text_writer_put(self->out, text);
  ft_text_writer_put(self->out, "\n\"frames\":[\n");
}

/* Lengths keep six digits of the longest bone, whatever the figure's size. */
static double
choose_precision(const FtRig2d *rig)
{
  double longest = 0;

  for (int i = 0; i < rig->n_bones; i++)
    longest = fmax(longest, rig->bones[i].length);
  return pow(10, 5 - floor(log10(longest)));
}

gboolean
ft_rig2d_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
               GCancellable *cancellable, GError **error)
{
  FtRig2dView view = options != NULL ? options->view : FT_RIG2D_FRONT;
  g_autoptr(FtRig2d) rig = ft_rig2d_new(clip, view, error);

  if (rig == NULL)
    return FALSE;

  gsize n = rig->n_bones;
  int n_frames = MAX(ft_clip_get_n_motion_frames(clip), 1);

  if (n * n_frames > FT_MAX_VALUES) {
    g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT,
                        _("the clip is too long for a 2D rig; trim it or lower its frame rate"));
    return FALSE;
  }

  g_autoptr(FtTextWriter) out = ft_text_writer_new(stream, cancellable);
  g_autofree FtRig2dSegment *segments = g_new(FtRig2dSegment, n);
  g_autofree double *headings = ft_allocate(n * n_frames, sizeof *headings, error);
  g_autofree double *lists = g_new0(double, 5 * n);
  Writer self = {rig,
                 out,
                 ft_clip_get_first_motion_frame(clip),
                 n_frames,
                 choose_precision(rig),
                 segments,
                 headings,
                 lists,
                 lists + n,
                 lists + 2 * n,
                 lists + 3 * n,
                 lists + 4 * n};

  if (headings == NULL || !find_headings(&self, cancellable, error))
    return FALSE;
  write_head(&self, view);
  for (int i = 0; i < n_frames && !ft_text_writer_has_failed(out); i++)
    write_frame(&self, i);
  ft_text_writer_put(out, "]}\n");
  return ft_text_writer_finish(out, error);
}
