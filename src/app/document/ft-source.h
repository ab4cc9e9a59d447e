/* A clip as read from one version of its file. */
#pragma once

#include "ft-evaluation.h"

/* Tells one version of a file from the next. */
typedef struct {
  gint64 size;     /* −1 if there is no such file. */
  gint64 modified; /* Microseconds since 1970. */
} FtStamp;

typedef struct {
  GFile *file;
  FtStamp stamp; /* From before it was read, so that a change during the reading shows. */
  FtWarnings *repairs;
  FtClip *clip;
  FtEvaluation *evaluation; /* NULL until ft_source_evaluate(). */
} FtSource;

FtStamp ft_file_get_stamp(GFile *file);
gboolean ft_stamp_equal(FtStamp a, FtStamp b);

/* A file's own name, as valid UTF-8. */
char *ft_file_get_display_name(GFile *file);

/* Both are for a worker, and their errors start with the file's name. */
FtSource *ft_source_load(GFile *file, GCancellable *cancellable, GError **error);

/* A recipe that does not apply is no reason to refuse the clip, which is then evaluated unedited.
 */
gboolean ft_source_evaluate(FtSource *self, FtRecipe *recipe, GCancellable *cancellable,
                            GError **error);
void ft_source_free(FtSource *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtSource, ft_source_free)
