#include "ft-line-reader.h"

#include "ft-error.h"
#include "ft-pipeline.h"

#include <glib/gi18n.h>
#include <string.h>

/* Ample for a row of the largest skeleton, and small enough to refuse other data quickly. */
#define MAX_LINE_BYTES ((gsize)16 << 20)

struct FtLineReader {
  GInputStream *stream;
  GCancellable *cancellable;
  GString *rest; /* The start of the line that follows the last block. */
  gint64 total_bytes;
  gboolean at_end;
};

void
ft_lines_clear(FtLines *self)
{
  g_free(self->buffer);
  g_clear_error(&self->error);
  *self = (FtLines){0};
}

char *
ft_lines_next(FtLines *self, gboolean *was_ended)
{
  if (self->at == self->end)
    return NULL;

  char *line = self->at;
  char *stop = line + strcspn(line, "\r\n");

  /* NUL padding, and below the end-of-file mark of old DOS tools, count as blanks. */
  while (stop < self->end && *stop == '\0') {
    *stop = ' ';
    stop += strcspn(stop, "\r\n");
  }
  *was_ended = stop < self->end;
  if (!*was_ended && stop[-1] == '\x1a')
    stop[-1] = ' ';
  self->at = stop + *was_ended + (stop[0] == '\r' && stop[1] == '\n');
  *stop = '\0';
  return line;
}

FtLineReader *
ft_line_reader_new(GInputStream *stream, GCancellable *cancellable)
{
  FtLineReader *self = g_new(FtLineReader, 1);

  *self = (FtLineReader){g_object_ref(stream), cancellable, g_string_new(NULL)};
  return self;
}

void
ft_line_reader_free(FtLineReader *self)
{
  g_object_unref(self->stream);
  g_string_free(self->rest, TRUE);
  g_free(self);
}

static void
reserve(FtLines *lines, gsize length)
{
  if (lines->capacity < length + FT_LINES_PADDING) {
    lines->capacity = length + length / 8 + FT_LINES_PADDING;
    lines->buffer = g_realloc(lines->buffer, lines->capacity);
  }
}

/* Adds to the `length` bytes that the buffer has, and returns how many. */
static gsize
read_more(FtLineReader *self, FtLines *lines, gsize length)
{
  gsize n_wanted = ft_pipeline_get_piece_bytes();
  gsize n_read = 0;

  reserve(lines, length + n_wanted);
  lines->is_line_too_long = length > MAX_LINE_BYTES;
  if (lines->is_line_too_long)
    g_set_error_literal(&lines->error, FT_ERROR, FT_ERROR_LIMIT,
                        _("the line is longer than the limit of 16 MiB"));
  /* Not every stream looks at the cancellable. */
  else if (!g_cancellable_set_error_if_cancelled(self->cancellable, &lines->error))
    g_input_stream_read_all(self->stream, lines->buffer + length, n_wanted, &n_read,
                            self->cancellable, &lines->error);

  self->total_bytes += (gint64)n_read;
  if (self->total_bytes > FT_MAX_FILE_BYTES && lines->error == NULL)
    g_set_error_literal(&lines->error, FT_ERROR, FT_ERROR_LIMIT,
                        _("the file is larger than the limit of 2 GiB"));
  self->at_end = n_read < n_wanted || lines->error != NULL;
  return n_read;
}

/* The length of the whole lines, or 0 if none ends at `from` or later. A CR at the very end may be
 * half of a CRLF, so it does not count yet. */
static gsize
measure_whole_lines(const char *text, gsize from, gsize length)
{
  for (gsize end = length; end > 0 && end >= from; end--) {
    if (text[end - 1] == '\n' || (text[end - 1] == '\r' && end < length))
      return end;
  }
  return 0;
}

gboolean
ft_line_reader_read(FtLineReader *self, FtLines *lines)
{
  gsize length = self->rest->len;
  gsize whole = 0;

  if (self->at_end)
    return FALSE;

  reserve(lines, length);
  memcpy(lines->buffer, self->rest->str, length);
  while (whole == 0 && !self->at_end) {
    gsize from = length;

    length += read_more(self, lines, length);
    whole = self->at_end ? length : measure_whole_lines(lines->buffer, from, length);
  }
  g_string_truncate(self->rest, 0);
  g_string_append_len(self->rest, lines->buffer + whole, (gssize)(length - whole));

  lines->at = lines->buffer;
  lines->end = lines->buffer + (lines->error == NULL ? whole : 0);
  memset(lines->end, 0, FT_LINES_PADDING);
  return TRUE;
}
