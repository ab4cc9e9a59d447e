/* A window's unsaved project, kept in the user's state folder so that it outlives a crash. Whoever
 * has the FtRecovery holds a lock on its file; a file that nobody holds was left by a crash. */
#pragma once

#include "ft-project-file.h"

/* Any thread may use one. */
typedef struct FtRecovery FtRecovery;

/* It has no file until it is written. */
FtRecovery *ft_recovery_new(void);

/* Of FtRecovery: those that no running Footing holds, and which are now ours. */
GPtrArray *ft_recovery_claim_abandoned(void);
FtRecovery *ft_recovery_ref(FtRecovery *self);

/* Leaves the file for the next to claim. */
void ft_recovery_unref(FtRecovery *self);

/* Errors name the file. A write is atomic. */
FtProjectFile *ft_recovery_read(FtRecovery *self, GError **error);
gboolean ft_recovery_write(FtRecovery *self, const FtProjectFile *unsaved, GError **error);

/* Removes the file. A write that comes late does nothing. */
void ft_recovery_discard(FtRecovery *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtRecovery, ft_recovery_unref)
