/* The table of formats, and clips to and from files. */
#pragma once

#include "ft-asset.h"
#include "ft-body.h"
#include "ft-warnings.h"

#include <gio/gio.h>

typedef enum { FT_RIG2D_FRONT, FT_RIG2D_SIDE } FtRig2dView;

/* "front" and "side", by FtRig2dView, then NULL. */
extern const char *const ft_rig2d_view_names[];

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
} FtExportOptions;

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

  /* The rest is NULL in a format that is only written. */
  const char *const *input_endings; /* With their dots, then NULL. */
  /* Whether a file's first bytes are this format's signature. Text with none has no probe. */
  gboolean (*probe)(const void *start, gsize size);
  FtAsset *(*read)(GInputStream *stream, const char *name, FtWarnings *warnings,
                   GCancellable *cancellable, GError **error);
} FtFormat;

/* BVH comes first, and a row with no name last. */
extern const FtFormat ft_formats[];

/* NULL if there is none. Case is ignored. */
const FtFormat *ft_format_find(const char *name);
const FtFormat *ft_format_for_path(const char *path);

/* The format that reads a file of this name; NULL for any other ending. */
const FtFormat *ft_format_for_input(const char *path);

/* The endings of all files that can be read, without their dots. */
GStrv ft_format_list_input_endings(void);

/* A file's first take. Its format is the one whose signature it has, else that of its ending, else
 * BVH. Warnings and errors start with `name`. */
FtClip *ft_clip_read(GInputStream *stream, const char *name, FtWarnings *warnings,
                     GCancellable *cancellable, GError **error);
FtClip *ft_clip_load(GFile *file, const char *name, FtWarnings *warnings, GCancellable *cancellable,
                     GError **error);

/* Atomic: after a failure, `file` is as it was. */
gboolean ft_clip_save(FtClip *clip, const FtFormat *format, const FtExportOptions *options,
                      GFile *file, GCancellable *cancellable, GError **error);
