/* A project's cuts as the inputs of a batch, which is how both Export All and `convert` write them.
 */
#pragma once

#include "ft-inputs.h"
#include "ft-project-file.h"

/* One for each cut, or one for the whole take if there are none. `root` stands for the project's
 * file, and `clip` was read from `source`. */
GPtrArray *ft_cuts_list(const FtInput *root, const FtProject *project, GFile *source, FtClip *clip);

/* The same from the file; with a name, only that cut. A failure gives `root`, with its error. */
GPtrArray *ft_cuts_load(FtInput *root, const char *only, GCancellable *cancellable);
