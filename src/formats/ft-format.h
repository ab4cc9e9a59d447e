/* The table of formats that are written, and clips to files. */
#pragma once

#include "ft-body.h"
#include "ft-clip.h"
#include "ft-warnings.h"

#include <gio/gio.h>

typedef enum { FT_RIG2D_FRONT, FT_RIG2D_SIDE } FtRig2dView;

/* "front" and "side", by FtRig2dView, then NULL. */
extern const char *const ft_rig2d_view_names[];

#define FT_UNNAMED_ANIMATION "Motion"

typedef struct {
  FtClip *clip;
  const char *name;
} FtNamedClip;

/* What shapes a file but not the motion. Zero means the default, and so does a NULL pointer to
 * the whole. A format ignores what is not its own. */
typedef struct {
  FtRig2dView view;
  const char *name;     /* Of the animation, in UTF-8. ft_clip_save() defaults to the file's. */
  FtWarnings *warnings; /* If set, the writer adds to it. They do not name the file. */
  /* A local pose to bind a figure in; by default, what ft_standing_pose_find() makes of the clip.
   */
  const FtTransform *stance;
  gboolean height_matters; /* The figure was put where it is, and should be there in any program. */
  /* More animations on the same skeleton, for a format that holds several. */
  const FtNamedClip *others;
  int n_others;
} FtExportOptions;

/* A copy of the options' stance, or else of the default. Free it with g_free(). */
FtTransform *ft_export_find_stance(const FtClip *clip, const FtExportOptions *options);

typedef struct {
  const char *name;
  const char *ending; /* With its dot. */
  const char *title;  /* To be translated. */
  gboolean (*write)(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
                    GCancellable *cancellable, GError **error);

  /* It brings its own figure to the screen, and so is given the avatar itself to write. */
  gboolean carries_body;
  /* People read it for the file's numbers, so poses that are not edited keep their own. */
  gboolean lists_coordinates;
  const FtBody *body;  /* The only one that can play it, in that body's own axes; or NULL. */
  double reach;        /* See FtAvatar. */
  gboolean can_upload; /* To Second Life. */
  gboolean holds_upload_settings;
  gboolean holds_several; /* Animations. */
  gboolean takes_root;    /* Its skeleton is free, so a joint can be added above the hips. */
} FtFormat;

/* BVH comes first, and a row with no name last. */
extern const FtFormat ft_formats[];

/* NULL if there is none. Case is ignored. */
const FtFormat *ft_format_find(const char *name);
const FtFormat *ft_format_for_path(const char *path);

/* Atomic: after a failure, `file` is as it was. */
gboolean ft_clip_save(FtClip *clip, const FtFormat *format, const FtExportOptions *options,
                      GFile *file, GCancellable *cancellable, GError **error);
