/* The one way out. The window, the queue and the command line evaluate, judge and write through
 * this, and so make the same file and say the same of it. */
#pragma once

#include "ft-claims.h"
#include "ft-result.h"

typedef struct FtOutput FtOutput;

struct FtOutput {
  /* Where it goes. With neither, nothing is written. */
  GFile *file;
  GOutputStream *stream;
  FtRig2dView view;

  /* What messages call the two ends. Without the first, warnings name neither. */
  const char *source_name;
  const char *name;

  /* Optional. Sees the result before it is written, and may say where it goes, or refuse it. */
  gboolean (*approve)(FtOutput *self, FtResult *result, GCancellable *cancellable, GError **error);
  gpointer data;

  /* Optional: the name of the animation, and more of them; see FtExportOptions. */
  const char *title;
  const FtNamedClip *others;
  int n_others;

  /* For the files of a partner, which is left out without `claims`. They spare what that knows to
   * be read, and replace other files only with `replaces` or along with `file`. */
  FtClaims *claims;
  gboolean replaces;
};

/* Applies `recipe` to `source`, and writes that in the recipe's format; a file is replaced whole or
 * not at all. `warnings` gets the recipe's, and then what is wrong with the file. */
FtResult *ft_output_write(FtOutput *self, FtClip *source, FtRecipe *recipe, FtWarnings *warnings,
                          GCancellable *cancellable, GError **error);

/* Just the writing, of a result that is evaluated already. Its messages name no file. */
gboolean ft_output_write_result(const FtOutput *self, FtResult *result, FtWarnings *warnings,
                                GCancellable *cancellable, GError **error);

/* Just the warnings about the file, for those who want them before it is written. */
void ft_output_judge(FtResult *result, FtWarnings *warnings, GCancellable *cancellable);
