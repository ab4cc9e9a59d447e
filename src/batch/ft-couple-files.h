/* The files that go beside a couple's first: hug_partner.anim, and hug_AVpos.txt. They appear
 * together with it, or not at all. */
#pragma once

#include "ft-output.h"

typedef struct FtCoupleFiles FtCoupleFiles;

/* Evaluates the partner of `lead` and drafts both files. Its errors name them. */
FtCoupleFiles *ft_couple_files_new(const FtOutput *output, FtResult *lead, gboolean fixes,
                                   FtWarnings *warnings, GCancellable *cancellable, GError **error);
gboolean ft_couple_files_commit(FtCoupleFiles *self, GError **error);
void ft_couple_files_free(FtCoupleFiles *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtCoupleFiles, ft_couple_files_free)
