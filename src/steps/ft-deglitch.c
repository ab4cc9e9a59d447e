/* Mends the joints at fault in the frames of each glitch, and stores only those frames. */
#include "ft-bridge.h"
#include "ft-step.h"
#include "ft-teleports.h"

#include <string.h>

/* A large glitch may hide a smaller one beside it. */
#define MOST_PASSES 8

typedef struct {
  int *slots;   /* By frame: 0, or one more than its place in `rows`. */
  GArray *rows; /* Each element is a whole row. */
} Patch;

/* Glitches that lie close together, and the frames around them. */
typedef struct {
  const FtGlitch *glitches;
  int n_glitches;
  FtRun frames;
  int start; /* The frame of the excerpt's first row. */
  FtExcerpt excerpt;
} Cluster;

static void
free_patch(gpointer data)
{
  Patch *self = data;

  g_free(self->slots);
  g_array_unref(self->rows);
  g_free(self);
}

static void
read_row(const FtClip *base, gconstpointer data, int frame, double *row)
{
  const Patch *self = data;
  gsize size = g_array_get_element_size(self->rows);

  if (self->slots[frame] == 0)
    ft_clip_read_row(base, frame, row);
  else
    memcpy(row, self->rows->data + (self->slots[frame] - 1) * size, size);
}

/* The first glitches, as far as any could be in the margin of another. */
static Cluster
read_cluster(const FtClip *clip, const FtGlitch *glitches, int n_left)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  gsize width = info->skeleton->n_columns;
  Cluster self = {glitches, 0, glitches->frames};

  while (self.n_glitches < n_left &&
         glitches[self.n_glitches].frames.first <= self.frames.last + FT_BRIDGE_MARGIN) {
    self.frames.last = MAX(self.frames.last, glitches[self.n_glitches].frames.last);
    self.n_glitches++;
  }
  self.start = MAX(self.frames.first - FT_BRIDGE_MARGIN, ft_clip_get_first_motion_frame(clip));

  int n = MIN(self.frames.last + FT_BRIDGE_MARGIN + 1, info->n_frames) - self.start;

  self.excerpt = (FtExcerpt){info->skeleton, info->speed / ft_clip_get_rate(clip), n,
                             g_new(double, n *width), g_new0(guint8, n)};
  for (int k = 0; k < n; k++)
    ft_clip_read_row(clip, self.start + k, self.excerpt.rows + k * width);
  for (int i = 0; i < self.n_glitches; i++) {
    FtRun run = glitches[i].frames;

    memset(self.excerpt.is_glitched + run.first - self.start, TRUE, run.last - run.first + 1);
  }
  return self;
}

static gboolean
is_part_of(const FtSkeleton *skeleton, const FtMover *part, const FtMover *whole)
{
  return part->kind == whole->kind && part->joint >= whole->top &&
         ft_skeleton_is_within(skeleton, whole->joint, part->joint);
}

/* A glitch is found by its largest leaps, but other joints may have gone wrong with them. */
static void
mend_mover(Cluster *self, const FtMover *mover)
{
  g_autofree guint8 *is_bad = g_new0(guint8, self->excerpt.n);
  FtRun tried = FT_RUN_START;

  for (int i = 0; i < self->n_glitches; i++) {
    const FtGlitch *glitch = &self->glitches[i];
    gboolean has_arrived = glitch->teleport > 0;
    FtRun run = {glitch->frames.first - self->start,
                 glitch->frames.last - self->start - has_arrived};
    gboolean is_new = run.first != tried.first || run.last != tried.last;

    if (run.first <= run.last && (is_part_of(self->excerpt.skeleton, mover, &glitch->mover) ||
                                  (is_new && ft_bridge_is_needed(&self->excerpt, mover, run))))
      memset(is_bad + run.first, TRUE, run.last - run.first + 1);
    tried = run;
  }
  ft_bridge_build(&self->excerpt, mover, is_bad);
}

static void
mend_cluster(Cluster *self, double leg_length)
{
  for (int j = 0; j < self->excerpt.skeleton->n_joints; j++) {
    const FtJoint *joint = &self->excerpt.skeleton->joints[j];

    if (joint->order.n_axes > 0)
      mend_mover(self, &(FtMover){j, j, FT_ROTATION, FT_RADIANS_PER_DEGREE});
    if (ft_joint_has_position(joint))
      mend_mover(self, &(FtMover){j, j, FT_POSITION, 1 / leg_length});
  }
}

static void
keep_changes(Patch *self, const FtClip *clip, const Cluster *cluster)
{
  const FtSkeleton *skeleton = cluster->excerpt.skeleton;
  g_autofree double *original = ft_clip_new_row(clip);

  for (int frame = cluster->frames.first; frame <= cluster->frames.last; frame++) {
    double *row = cluster->excerpt.rows + (gsize)(frame - cluster->start) * skeleton->n_columns;

    ft_clip_read_row(clip, frame, original);
    if (memcmp(row, original, skeleton->n_columns * sizeof *row) == 0)
      continue;
    ft_row_round_changes(skeleton, row, original);
    g_array_append_vals(self->rows, row, 1);
    self->slots[frame] = (int)self->rows->len;
  }
}

static FtClip *
bridge_glitches(FtClip *clip, const GArray *glitches, GCancellable *cancellable)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  double leg_length = ft_movers_get_leg_length(clip);
  Patch *patch = g_new(Patch, 1);

  *patch = (Patch){g_new0(int, info->n_frames),
                   g_array_new(FALSE, FALSE, info->skeleton->n_columns * sizeof(double))};
  for (guint i = 0; i < glitches->len && !g_cancellable_is_cancelled(cancellable);) {
    Cluster cluster =
        read_cluster(clip, &g_array_index(glitches, FtGlitch, i), (int)(glitches->len - i));

    mend_cluster(&cluster, leg_length);
    keep_changes(patch, clip, &cluster);
    g_free(cluster.excerpt.rows);
    g_free(cluster.excerpt.is_glitched);
    i += cluster.n_glitches;
  }
  return ft_clip_new_view_full(clip, info, read_row, patch, free_patch);
}

FtClip *
ft_step_deglitch(FtClip *clip, const FtEdit *edit, GError **error)
{
  g_autoptr(FtClip) mended = ft_clip_ref(clip);

  for (int pass = 0; pass < MOST_PASSES; pass++) {
    g_autoptr(GArray) glitches = ft_glitches_find_each(mended, edit->cancellable);

    if (glitches->len == 0 || g_cancellable_is_cancelled(edit->cancellable))
      break;

    g_autoptr(FtClip) in_place = ft_teleports_undo(mended, glitches);

    ft_clip_unref(mended);
    mended = bridge_glitches(in_place, glitches, edit->cancellable);
  }
  if (g_cancellable_set_error_if_cancelled(edit->cancellable, error))
    return NULL;
  return g_steal_pointer(&mended);
}
