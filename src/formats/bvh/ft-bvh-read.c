#include "ft-bvh-parser.h"
#include "ft-bvh.h"

#include <glib/gi18n.h>

/* Notepad's "Unicode" and PowerShell's ">" write UTF-16, and say so with a byte-order mark. */
static GInputStream *
decode(GInputStream *stream, GCancellable *cancellable, GError **error)
{
  g_autoptr(GInputStream) buffered = g_buffered_input_stream_new(stream);
  guint16 mark = 0;

  g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(buffered), FALSE);
  if (g_buffered_input_stream_fill(G_BUFFERED_INPUT_STREAM(buffered), -1, cancellable, error) < 0)
    return NULL;
  g_buffered_input_stream_peek(G_BUFFERED_INPUT_STREAM(buffered), &mark, 0, sizeof mark);
  if (mark != 0xfeff && mark != 0xfffe)
    return g_steal_pointer(&buffered);

  g_autoptr(GCharsetConverter) converter = g_charset_converter_new("UTF-8", "UTF-16", error);

  return converter != NULL ? g_converter_input_stream_new(buffered, G_CONVERTER(converter)) : NULL;
}

/* Whether a joint's position channels stay far shorter than its offset in most frames. */
static gboolean
channels_are_near_zero(const FtClipInfo *info, const double *rows, const FtJoint *joint)
{
  int stride = info->n_frames / 1000 + 1;
  int votes = 0;

  for (int frame = 0; frame < info->n_frames; frame += stride) {
    const double *row = rows + (gsize)frame * info->skeleton->n_columns;
    const int *columns = joint->position_columns;
    FtVec3 position = ft_vec3(row[columns[FT_X]], row[columns[FT_Y]], row[columns[FT_Z]]);

    votes += ft_vec3_length(position) < ft_vec3_length(joint->offset) / 4 ? 1 : -1;
  }
  return votes > 0;
}

/* Most tools repeat the offset in the position channels; MakeHuman writes the difference. One
 * joint can mislead, so the whole file decides. */
static gboolean
positions_add_to_offsets(const FtClipInfo *info, const double *rows)
{
  int votes = 0;

  for (int j = 0; j < info->skeleton->n_joints; j++) {
    const FtJoint *joint = &info->skeleton->joints[j];

    if (joint->parent != FT_NO_JOINT && ft_vec3_length(joint->offset) > 0 &&
        ft_joint_has_all_positions(joint))
      votes += channels_are_near_zero(info, rows, joint) ? 1 : -1;
  }
  return votes > 0;
}

FtAsset *
ft_bvh_read(GInputStream *stream, const char *name, FtWarnings *warnings, GCancellable *cancellable,
            GError **error)
{
  g_autoptr(GInputStream) text = decode(stream, cancellable, error);

  if (text == NULL) {
    g_prefix_error(error, "%s: ", name);
    return NULL;
  }

  g_autoptr(FtLineReader) reader = ft_line_reader_new(text, cancellable);
  g_auto(FtLines) lines = {0};
  FtBvhParser parser = {.reader = reader, .lines = &lines, .name = name, .warnings = warnings};
  g_autoptr(FtSkeleton) skeleton = ft_bvh_read_hierarchy(&parser);
  FtClipInfo info = {.skeleton = skeleton};
  double *rows = NULL;

  if (skeleton == NULL || !ft_bvh_read_motion(&parser, &info, &rows)) {
    g_propagate_error(error, parser.error);
    return NULL;
  }

  if (parser.comma_line > 0)
    ft_bvh_warn(&parser, "decimal-comma", parser.comma_line,
                _("commas in numbers are read as decimal points"));
  skeleton->positions_add = positions_add_to_offsets(&info, rows);
  if (skeleton->positions_add)
    ft_bvh_warn(&parser, "positions-add", 0,
                _("the joints’ position channels are near zero, so they are added to the offsets "
                  "instead of replacing them"));

  g_autoptr(FtClip) take = ft_clip_new_stored(&info, rows);

  g_clear_pointer(&info.held_frames, g_bytes_unref);
  return ft_asset_new_for_rows(take);
}
