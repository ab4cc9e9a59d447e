#pragma once

#include "ft-format.h"

/* The world position of every joint and End Site, one row a frame. */
gboolean ft_csv_write(FtClip *clip, const FtExportOptions *options, GOutputStream *stream,
                      GCancellable *cancellable, GError **error);

/* A cell that a spreadsheet takes for this text, and nothing else. */
char *ft_csv_quote(const char *text);
