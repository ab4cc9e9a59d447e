/* source clip + recipe → result. The window, the queue and the command line all come through here.
 */
#pragma once

#include "ft-corrections.h"
#include "ft-destination.h"
#include "ft-kinship.h"
#include "ft-stage.h"

/* Immutable. */
typedef struct {
  FtRecipe *recipe;
  FtDestination destination;
  FtClip *source;   /* With the recipe's overrides of what was detected. */
  FtClip *clip;     /* The one that is shown, measured and saved. */
  FtClip *unturned; /* Before its axes were turned. Offsets and poses count in these. */
  int joined;       /* The source frames by which a joined clip lengthened it. */
  FtSplice splice;
  FtKinship kinship;
  double turn; /* Radians about the up axis by which it was turned after its corrections. */
  double removed_speed;   /* Metres a second of travel that In place took out. */
  double seam;            /* See ft_loop_get_seam(). From before the loop was closed. */
  double lost_turn;       /* See ft_loop_get_lost_turn(). Likewise. */
  FtAvatar avatar;        /* Plays `clip`. */
  FtAvatar source_avatar; /* The one that `source` was made for. */
  FtWarnings *warnings;
  guint n_remarks;   /* So many of those, from the first, are about the source itself. */
  gboolean is_draft; /* It may be shown, but not measured or saved. */

  /*< private >*/
  GPtrArray *outcomes; /* By step; NULL unless it is one of a series. */
} FtResult;

/* Any step gets through this many frames within a frame or two of the screen. */
#define FT_MOST_QUICK_FRAMES 400

typedef enum {
  FT_PACE_EXACT,
  /* As quick on any length of clip, with stand-ins for slow steps that would have to run. It fails
   * with G_IO_ERROR_WOULD_BLOCK where there can be none. */
  FT_PACE_DRAFT,
} FtPace;

/* `recipe` must hold its files; see ft_recipe_load_files(). Messages do not name the source. */
FtResult *ft_result_new(FtClip *source, FtRecipe *recipe, GCancellable *cancellable,
                        GError **error);

/* One of a series, as while a slider moves. It keeps what each step made, and takes from `earlier`
 * whatever has the same input and settings. `earlier` is no draft, and may be NULL. */
FtResult *ft_result_new_after(const FtResult *earlier, FtClip *source, FtRecipe *recipe,
                              FtPace pace, GCancellable *cancellable, GError **error);

/* `other` with another clip and avatar in place of its own, to be shown and measured. */
FtResult *ft_result_new_showing(const FtResult *other, FtClip *clip, FtAvatar avatar);
FtResult *ft_result_ref(FtResult *self);
void ft_result_unref(FtResult *self);

/* The size of avatar that it would fit at a scale of 1. */
double ft_result_get_unscaled_size(const FtResult *self);

/* Whether a setting could apply to this clip. It answers at once, and the error names the cause. */
gboolean ft_result_can_apply(const FtResult *self, const char *setting, GError **error);

/* What the destination's writer gets: the clip, or the avatar itself if the format carries one. */
FtClip *ft_result_get_output(const FtResult *self);

/* A local pose in which that stands, whatever the recipe did to the motion. Free it with
 * g_free(). */
FtTransform *ft_result_find_stance(const FtResult *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtResult, ft_result_unref)
