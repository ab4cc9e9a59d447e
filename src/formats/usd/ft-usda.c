#include "ft-usda.h"

#include "ft-export-space.h"
#include "ft-names.h"
#include "ft-text-writer.h"

typedef struct {
  FtClip *clip;
  const FtSkeleton *skeleton;
  FtTextWriter *out;
  FtQuat upright; /* USD knows only Y and Z as up, so any other is turned to Y. */
  FtTransform *pose;
  int n_samples;
} Writer;

/* Any other character would silently cut the joint loose from its parent. */
static char *
to_identifier(const char *label)
{
  g_autofree char *ascii = g_str_to_ascii(label, "C");

  g_strcanon(ascii, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
  return g_strconcat(g_ascii_isalpha(*ascii) || *ascii == '_' ? "" : "_", ascii, NULL);
}

static GStrv
list_names(const FtSkeleton *skeleton, char *(*convert)(const char *))
{
  GStrv names = g_new0(char *, skeleton->n_joints + 1);

  for (int j = 0; j < skeleton->n_joints; j++)
    names[j] = convert(skeleton->joints[j].label);
  ft_names_make_unique(names);
  return names;
}

static void
put_path(Writer *self, GStrv identifiers, int joint)
{
  int parent = self->skeleton->joints[joint].parent;

  if (parent != FT_NO_JOINT) {
    put_path(self, identifiers, parent);
    ft_text_writer_put(self->out, "/");
  }
  ft_text_writer_put(self->out, identifiers[joint]);
}

static void
write_joints(Writer *self, GStrv identifiers)
{
  ft_text_writer_put(self->out, "        uniform token[] joints = [");
  for (int j = 0; j < self->skeleton->n_joints; j++) {
    ft_text_writer_put(self->out, j > 0 ? ", \"" : "\"");
    put_path(self, identifiers, j);
    ft_text_writer_put(self->out, "\"");
  }
  ft_text_writer_put(self->out, "]\n");
}

/* Keeps the names that the paths could not. */
static void
write_joint_names(Writer *self, GStrv identifiers)
{
  g_auto(GStrv) names = list_names(self->skeleton, ft_name_make_printable);

  if (g_strv_equal((const char *const *)names, (const char *const *)identifiers))
    return;
  ft_text_writer_put(self->out, "        uniform token[] jointNames = [");
  for (int j = 0; names[j] != NULL; j++) {
    g_autoptr(GString) text = g_string_new(names[j]);

    g_string_replace(text, "\\", "\\\\", 0);
    g_string_replace(text, "\"", "\\\"", 0);
    ft_text_writer_printf(self->out, "%s\"%s\"", j > 0 ? ", " : "", text->str);
  }
  ft_text_writer_put(self->out, "]\n");
}

/* The `index`-th item of a list. */
static void
put_tuple(Writer *self, int index, const double *values, int n_values)
{
  double rounded[4];

  for (int i = 0; i < n_values; i++)
    rounded[i] = ft_round_length(values[i]);
  ft_text_writer_put(self->out, index > 0 ? ", (" : "(");
  ft_text_writer_put_numbers(self->out, rounded, n_values, ',');
  ft_text_writer_put(self->out, ")");
}

static void
write_matrices(Writer *self, const char *attribute)
{
  ft_text_writer_printf(self->out, "        uniform matrix4d[] %s = [", attribute);
  for (int j = 0; j < self->skeleton->n_joints; j++) {
    ft_text_writer_put(self->out, j > 0 ? ", (" : "(");
    for (int row = 0; row < 4; row++) {
      FtVec3 v = row < 3 ? ft_quat_rotate(self->pose[j].rotation, ft_vec3_along(row, 1))
                         : self->pose[j].position;

      put_tuple(self, row, (double[]){v.x, v.y, v.z, row == 3}, 4);
    }
    ft_text_writer_put(self->out, ")");
  }
  ft_text_writer_put(self->out, "]\n");
}

static void
put_extent(Writer *self)
{
  ft_pose_to_world(self->skeleton, self->pose);

  FtVec3 low = self->pose[0].position;
  FtVec3 high = low;

  for (int j = 1; j < self->skeleton->n_joints; j++) {
    for (int axis = 0; axis < 3; axis++) {
      low.at[axis] = fmin(low.at[axis], self->pose[j].position.at[axis]);
      high.at[axis] = fmax(high.at[axis], self->pose[j].position.at[axis]);
    }
  }
  put_tuple(self, 0, low.at, 3);
  put_tuple(self, 1, high.at, 3);
}

static void
put_translations(Writer *self)
{
  for (int j = 0; j < self->skeleton->n_joints; j++)
    put_tuple(self, j, self->pose[j].position.at, 3);
}

static void
put_rotations(Writer *self)
{
  for (int j = 0; j < self->skeleton->n_joints; j++) {
    FtQuat q = self->pose[j].rotation;
    double parts[] = {q.w, q.x, q.y, q.z};

    for (int i = 0; i < 4; i++)
      parts[i] = rint(parts[i] * 1e7) / 1e7;
    put_tuple(self, j, parts, 4);
  }
}

/* Each attribute reads the clip afresh, so that nothing is held in memory. */
static void
write_samples(Writer *self, const char *indent, const char *attribute, void (*put)(Writer *))
{
  int first = ft_clip_get_first_motion_frame(self->clip);

  ft_text_writer_printf(self->out, "%s%s.timeSamples = {\n", indent, attribute);
  for (int i = 0; i < self->n_samples && !ft_text_writer_has_failed(self->out); i++) {
    ft_clip_read_local(self->clip, first + i, self->pose);
    ft_pose_change_axes(self->skeleton, self->pose, self->upright, 1);
    ft_text_writer_printf(self->out, "%s    %d: [", indent, i + 1);
    put(self);
    ft_text_writer_put(self->out, "],\n");
  }
  ft_text_writer_printf(self->out, "%s}\n", indent);
}

static void
write_metadata(Writer *self)
{
  const FtClipInfo *info = ft_clip_get_info(self->clip);
  double rate = ft_clip_get_rate(self->clip);

  ft_text_writer_printf(self->out,
                        "#usda 1.0\n(\n"
                        "    defaultPrim = \"Root\"\n"
                        "    upAxis = \"%s\"\n"
                        "    startTimeCode = 1\n"
                        "    endTimeCode = %d\n"
                        "    timeCodesPerSecond = ",
                        info->up == FT_UP_Z ? "Z" : "Y", self->n_samples);
  ft_text_writer_put_numbers(self->out, &rate, 1, ' ');
  ft_text_writer_put(self->out, "\n    metersPerUnit = ");
  ft_text_writer_put_numbers(self->out, &info->metres_per_unit, 1, ' ');
  ft_text_writer_put(self->out, "\n)\n\n");
}

static void
write_skeleton(Writer *self, GStrv identifiers)
{
  ft_text_writer_put(self->out, "    def Skeleton \"Skeleton\" (\n"
                                "        prepend apiSchemas = [\"SkelBindingAPI\"]\n"
                                "    )\n    {\n");
  write_joints(self, identifiers);
  write_joint_names(self, identifiers);
  ft_pose_from_row(self->skeleton, NULL, self->pose);
  ft_pose_change_axes(self->skeleton, self->pose, self->upright, 1);
  write_matrices(self, "restTransforms");
  ft_pose_to_world(self->skeleton, self->pose);
  write_matrices(self, "bindTransforms");
  ft_text_writer_put(self->out, "        prepend rel skel:animationSource = </Root/Animation>\n"
                                "    }\n\n");
}

static void
write_animation(Writer *self, GStrv identifiers)
{
  ft_text_writer_put(self->out, "    def SkelAnimation \"Animation\"\n    {\n");
  write_joints(self, identifiers);
  write_samples(self, "        ", "float3[] translations", put_translations);
  write_samples(self, "        ", "quatf[] rotations", put_rotations);

  /* Without scales, readers ignore the whole animation. */
  ft_text_writer_put(self->out, "        half3[] scales.timeSamples = {\n            1: [");
  for (int j = 0; j < self->skeleton->n_joints; j++)
    put_tuple(self, j, (double[]){1, 1, 1}, 3);
  ft_text_writer_put(self->out, "],\n        }\n    }\n");
}

gboolean
ft_usda_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
              GCancellable *cancellable, GError **error)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autoptr(FtTextWriter) out = ft_text_writer_new(stream, cancellable);
  g_autofree FtTransform *pose = g_new(FtTransform, info->skeleton->n_joints);
  g_auto(GStrv) identifiers = list_names(info->skeleton, to_identifier);
  Writer self = {clip, info->skeleton,
                 out,  info->up == FT_UP_Z ? FT_QUAT_IDENTITY : ft_up_get_turn_to_y(info->up),
                 pose, MAX(ft_clip_get_n_motion_frames(clip), 1)};

  write_metadata(&self);
  ft_text_writer_put(out, "def SkelRoot \"Root\" (\n"
                          "    prepend apiSchemas = [\"SkelBindingAPI\"]\n"
                          ")\n{\n");
  write_samples(&self, "    ", "float3[] extent", put_extent);
  ft_text_writer_put(out, "    prepend rel skel:skeleton = </Root/Skeleton>\n\n");
  write_skeleton(&self, identifiers);
  write_animation(&self, identifiers);
  ft_text_writer_put(out, "}\n");
  return ft_text_writer_finish(out, error);
}
