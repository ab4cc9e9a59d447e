/* Lines from a stream, without copying. CR, LF and CRLF each end one. */
#pragma once

#include <gio/gio.h>

typedef struct FtLineReader FtLineReader;

/* `name` starts each message. */
FtLineReader *ft_line_reader_new(GInputStream *stream, const char *name, GCancellable *cancellable);
void ft_line_reader_free(FtLineReader *self);

/* The next line, which the caller may change and which lasts until the next call. NULL at the end
 * of the stream, or with `error` set. */
char *ft_line_reader_next(FtLineReader *self, GError **error);

/* Of the last line returned, from 1. */
int ft_line_reader_get_number(const FtLineReader *self);

/* Whether the last line returned had a line end. */
gboolean ft_line_reader_was_ended(const FtLineReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtLineReader, ft_line_reader_free)
