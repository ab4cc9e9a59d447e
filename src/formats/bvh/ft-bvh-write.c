/* One keyword to a line, in exact case and with no blank lines: the form that the strictest
 * readers, Second Life's uploader and assimp, both take. */
#include "ft-aligned.h"
#include "ft-bvh-parser.h"
#include "ft-bvh.h"
#include "ft-root-position.h"
#include "ft-sl-skeleton.h"
#include "ft-text-writer.h"

#include <glib/gi18n.h>

typedef struct {
  FtTextWriter *out;
  const FtSkeleton *skeleton;
  int joint; /* The innermost open one. */
  int depth;
} Writer;

static void
start_line(Writer *self, const char *text)
{
  for (int i = 0; i < self->depth; i++)
    ft_text_writer_put(self->out, "\t");
  ft_text_writer_put(self->out, text);
}

static void
open_block(Writer *self, const char *keyword, const char *name, FtVec3 offset)
{
  start_line(self, keyword);
  ft_text_writer_printf(self->out, " %s\n", name);
  start_line(self, "{\n");
  self->depth++;
  start_line(self, "OFFSET ");
  ft_text_writer_put_numbers(self->out, offset.at, 3, ' ');
  ft_text_writer_put(self->out, "\n");
}

static void
close_block(Writer *self)
{
  self->depth--;
  start_line(self, "}\n");
}

static void
close_up_to(Writer *self, int joint)
{
  for (; self->joint != joint; self->joint = self->skeleton->joints[self->joint].parent)
    close_block(self);
}

static void
write_joint(Writer *self, int index)
{
  const FtJoint *joint = &self->skeleton->joints[index];

  close_up_to(self, joint->parent);
  open_block(self, joint->parent == FT_NO_JOINT ? "ROOT" : "JOINT", joint->name, joint->offset);
  self->joint = index;
  start_line(self, "CHANNELS");
  ft_text_writer_printf(self->out, " %d", joint->n_channels);
  for (int i = 0; i < joint->n_channels; i++)
    ft_text_writer_printf(self->out, " %s",
                          ft_bvh_channel_names[joint->channels[i].kind][joint->channels[i].axis]);
  ft_text_writer_put(self->out, "\n");
}

static void
write_hierarchy(FtTextWriter *out, const FtSkeleton *skeleton)
{
  Writer self = {out, skeleton, FT_NO_JOINT, 0};
  int tip = 0;

  ft_text_writer_put(out, "HIERARCHY\n");
  for (int j = 0; j < skeleton->n_joints; j++) {
    write_joint(&self, j);
    for (; tip < skeleton->n_tips && skeleton->tips[tip].next_joint == j + 1; tip++) {
      close_up_to(&self, skeleton->tips[tip].joint);
      open_block(&self, "End", "Site", skeleton->tips[tip].offset);
      close_block(&self);
    }
  }
  close_up_to(&self, FT_NO_JOINT);
}

static void
read_row(gconstpointer clip, int frame, double *row)
{
  ft_clip_read_row(clip, frame, row);
}

static gboolean
reopens_alike(FtClip *clip)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  g_autoptr(FtClip) reopened = ft_clip_detect(clip, NULL, ft_sl_names_match(skeleton));

  return ft_clip_get_info(reopened)->skeleton->root_adds == skeleton->root_adds;
}

/* A file cannot say whether its root's position adds to its offset. It keeps its own way, unless
 * that would be mistaken: by us, or by most other programs when its height is what was asked for.
 */
static FtClip *
spell_root(FtClip *clip, const FtExportOptions *options)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  gboolean must_be_plain = options != NULL && options->height_matters && info->skeleton->root_adds;

  if (info->n_frames == 0 || !ft_root_is_ambiguous(info->skeleton) ||
      (!must_be_plain && reopens_alike(clip)))
    return ft_clip_ref(clip);
  if (options != NULL && options->warnings != NULL)
    ft_warn(options->warnings, "root-offset-zeroed",
            _("the root’s OFFSET is written as zero, so that every program puts the figure at "
              "the same height"));
  return ft_root_zero_offsets(clip);
}

gboolean
ft_bvh_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
             GCancellable *cancellable, GError **error)
{
  g_autoptr(FtClip) spelt = spell_root(clip, options);
  g_autoptr(FtClip) aligned = ft_clip_store_aligned(spelt, cancellable, error);

  if (aligned == NULL)
    return FALSE;

  const FtClipInfo *info = ft_clip_get_info(aligned);
  g_autoptr(FtTextWriter) out = ft_text_writer_new(stream, cancellable);

  write_hierarchy(out, info->skeleton);
  ft_text_writer_printf(out, "MOTION\nFrames: %d\nFrame Time: ", info->n_frames);
  ft_text_writer_put_numbers(out, &info->frame_time, 1, ' ');
  ft_text_writer_put(out, "\n");
  ft_text_writer_put_table(out, info->n_frames, info->skeleton->n_columns, ' ', read_row, aligned);
  return ft_text_writer_finish(out, error);
}
