/* Mends the joints at fault in the frames of each glitch, and stores only those frames. */
#include "ft-blame.h"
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

/* Parents come first, so that a joint that counters one meets it mended. */
static void
mend_channels(FtExcerpt *excerpt, FtChannelKind kind, double per_unit)
{
  g_autofree guint8 *all_blames = ft_blame_find(excerpt, kind, per_unit);

  for (int j = 0; j < excerpt->skeleton->n_joints; j++) {
    const guint8 *blames = all_blames + (gsize)j * excerpt->n;

    for (FtRun run = FT_RUN_START; ft_run_next(&run, blames, excerpt->n);) {
      gboolean counters =
          memchr(blames + run.first, FT_BLAME_COUNTERS, run.last - run.first + 1) != NULL;
      int top = counters ? ft_skeleton_get_root(excerpt->skeleton, j) : j;

      ft_bridge_build(excerpt, &(FtMover){j, top, kind, per_unit}, blames, run);
    }
  }
}

static void
keep_changes(Patch *self, const FtClip *clip, const FtExcerpt *excerpt)
{
  g_autofree double *original = ft_clip_new_row(clip);

  for (int k = 0; k < excerpt->n; k++) {
    double *row = ft_excerpt_get_row(excerpt, k);

    ft_clip_read_row(clip, excerpt->start + k, original);
    if (memcmp(row, original, excerpt->skeleton->n_columns * sizeof *row) == 0)
      continue;
    ft_row_round_changes(excerpt->skeleton, row, original);
    g_array_append_vals(self->rows, row, 1);
    self->slots[excerpt->start + k] = (int)self->rows->len;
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
    g_autoptr(FtExcerpt) excerpt =
        ft_excerpt_new(clip, &g_array_index(glitches, FtGlitch, i), (int)(glitches->len - i));

    mend_channels(excerpt, FT_POSITION, 1 / leg_length);
    mend_channels(excerpt, FT_ROTATION, FT_RADIANS_PER_DEGREE);
    keep_changes(patch, clip, excerpt);
    i += excerpt->n_glitches;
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
