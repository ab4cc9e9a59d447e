/* source clip + recipe → result. The window, the queue and the command line all come through here.
 */
#pragma once

#include "ft-format.h"
#include "ft-recipe.h"
#include "ft-stage.h"

/* In the order of the "resize" setting's choices. */
typedef enum { FT_RESIZE_HIPS, FT_RESIZE_WHOLE } FtResizeMode;

/* Immutable. */
typedef struct {
  FtRecipe *recipe;
  FtClip *source; /* With the recipe's overrides of what was detected. */
  FtClip *clip;
  FtClip *travelling; /* Before its travel was removed or its axes turned: the one to measure. */
  int joined;         /* The source frames by which a joined clip lengthened it. */
  double seam;        /* See ft_loop_get_seam(). From before the loop was closed. */
  FtResizeMode resize;
  FtAvatar avatar;        /* Plays `clip`. */
  FtAvatar source_avatar; /* The one that `source` was made for. */
  FtWarnings *warnings;
} FtResult;

/* `format` is what the result will be written as; NULL means BVH. Messages do not name the file.
 * It reads any files that the recipe names and does not yet hold; see ft_recipe_load_files(). */
FtResult *ft_result_new(FtClip *source, FtRecipe *recipe, const FtFormat *format,
                        GCancellable *cancellable, GError **error);

/* `other` with other clips and another avatar in place of its own, to be shown and measured. */
FtResult *ft_result_new_showing(const FtResult *other, FtClip *clip, FtClip *travelling,
                                FtAvatar avatar);
FtResult *ft_result_ref(FtResult *self);
void ft_result_unref(FtResult *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtResult, ft_result_unref)
