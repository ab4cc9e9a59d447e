/* Writing every cut of a project, as `footing-cli convert` would. `clip` was read from `source`. */
#pragma once

#include "ft-format.h"
#include "ft-project.h"

/* For a worker; see ft_document_export_all_async(). The error has a line for each cut that failed.
 */
void ft_export_all(const FtProject *project, GFile *source, FtClip *clip, GFile *target,
                   const FtFormat *combined, FtWarnings *warnings, GError **error);

GStrv ft_export_all_list_replaced(const FtProject *project, GFile *source, FtClip *clip,
                                  GFile *folder);
