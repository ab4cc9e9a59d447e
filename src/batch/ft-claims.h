/* Which source each output belongs to, so that no clip is lost under another. Thread-safe. It can
 * outlast a batch, to keep later ones off what the earlier ones read and wrote. */
#pragma once

#include "ft-inputs.h"
#include "ft-preset.h"

typedef enum {
  FT_REPLACE_NOTHING,
  FT_REPLACE_OLD_FILES,  /* Those that are not sources. */
  FT_REPLACE_OWN_SOURCE, /* Also the very file that the output is made from. */
} FtReplace;

typedef struct FtClaims FtClaims;

FtClaims *ft_claims_new(void);
FtClaims *ft_claims_ref(FtClaims *self);
void ft_claims_unref(FtClaims *self);

void ft_claims_add_source(FtClaims *self, FtInput *input);

/* Files that are read without being converted, and so are never replaced: one by its path, which
 * may be NULL; those that a recipe names; and those with the preset's own. */
void ft_claims_add_read(FtClaims *self, const char *path);
void ft_claims_add_recipe(FtClaims *self, const FtRecipe *recipe);
void ft_claims_add_preset(FtClaims *self, const FtPreset *preset);

/* Fails if another input has the name, or if `input` itself has taken it before; the same file in a
 * later batch may have it again. Does no I/O. Its error does not name the output. */
gboolean ft_claims_take(FtClaims *self, GFile *output, FtInput *input, GError **error);

/* Whether what is now at `output` may go. G_IO_ERROR_EXISTS means that only `replace` forbids it.
 * `input` is NULL for an output that is no one clip's.
 */
gboolean ft_claims_check_file(FtClaims *self, GFile *output, const FtInput *input,
                              FtReplace replace, GError **error);

/* The same, for one output that is made from all of `inputs`. Its error starts with `name`. */
gboolean ft_claims_check_joint_output(FtClaims *self, const GPtrArray *inputs, GFile *output,
                                      const char *name, FtReplace replace, GError **error);

/* Two names can still be one file, through a link or on a disk that ignores case. */
void ft_claims_add_written(FtClaims *self, GFile *output, FtInput *input);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtClaims, ft_claims_unref)
