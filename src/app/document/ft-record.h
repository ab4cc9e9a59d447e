/* What we knew of a clip when we saved it, and its file cannot say: its size above all. A record is
 * found by the file's content, so it follows a file that is renamed or copied, and lapses when
 * another program changes it. */
#pragma once

#include "ft-result.h"

/* NULL for a format that does not open again. */
GKeyFile *ft_record_new(const FtResult *saved);

/* `clip`, just read, as the record describes it. */
FtClip *ft_record_apply(GKeyFile *record, FtClip *clip);

/* These two are for a worker. A failure only means that the file must speak for itself. `warnings`
 * are those of writing it, and `source` is the file that it was made from, or NULL if it has taken
 * the place of that. */
void ft_record_keep(const FtResult *saved, const FtWarnings *warnings, GFile *file, GFile *source);
/* `clip`, just read from `file`, as its record describes it, if it has one. */
FtClip *ft_record_recall(GFile *file, FtClip *clip);
