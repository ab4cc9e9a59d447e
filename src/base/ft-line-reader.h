/* Text from a stream, in blocks of whole lines. CR, LF and CRLF each end one. */
#pragma once

#include <gio/gio.h>

/* This many NULs follow a block, so that it can be read a word at a time. */
#define FT_LINES_PADDING 128

/* A block. It starts as zeros, and may be filled many times. */
typedef struct {
  char *buffer;
  gsize capacity;
  char *at, *end; /* What is unread. */
  GError *error;  /* Why there is no text. It names neither file nor line. */
  gboolean is_line_too_long;
} FtLines;

void ft_lines_clear(FtLines *self);

/* The next line, which the caller may change, or NULL. Only a stream's last can lack an end. */
char *ft_lines_next(FtLines *self, gboolean *was_ended);

typedef struct FtLineReader FtLineReader;

FtLineReader *ft_line_reader_new(GInputStream *stream, GCancellable *cancellable);
void ft_line_reader_free(FtLineReader *self);

/* Fills `lines` with the next block, or with an error. FALSE after either kind of end. */
gboolean ft_line_reader_read(FtLineReader *self, FtLines *lines);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtLineReader, ft_line_reader_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FtLines, ft_lines_clear)
