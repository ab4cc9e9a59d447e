/* A clip as read from one version of its file. */
#pragma once

#include "ft-evaluation.h"
#include "ft-stamp.h"

typedef struct {
  GFile *file;
  FtStamp stamp;
  FtWarnings *repairs;
  FtClip *clip;
  FtEvaluation *evaluation; /* NULL until ft_source_evaluate(). */
} FtSource;

/* A file's own name, as valid UTF-8. */
char *ft_file_get_display_name(GFile *file);

/* Both are for a worker, and their errors start with the file's name. */
FtSource *ft_source_load(GFile *file, GCancellable *cancellable, GError **error);

/* A recipe that does not apply is no reason to refuse the clip, which is then evaluated unedited.
 */
gboolean ft_source_evaluate(FtSource *self, FtRecipe *recipe, GCancellable *cancellable,
                            GError **error);

/* Before it is evaluated; see ft-record.h. Loading applies the one that was kept. */
void ft_source_apply_record(FtSource *self, GKeyFile *record);
void ft_source_free(FtSource *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtSource, ft_source_free)
