#include "ft-line-reader.h"

#include "ft-error.h"

#include <glib/gi18n.h>
#include <string.h>

#define CHUNK_BYTES ((gsize)256 << 10)
/* Ample for a row of the largest skeleton, and small enough to refuse other data quickly. */
#define MAX_LINE_BYTES ((gsize)16 << 20)

struct FtLineReader {
  GInputStream *stream;
  GCancellable *cancellable;
  char *name;
  char *buffer; /* Unread text runs from `start` to a NUL at `end`. */
  gsize start, end;
  gint64 total_bytes;
  gboolean at_end;
  gboolean after_cr;
  gboolean was_ended;
  int number;
};

FtLineReader *
ft_line_reader_new(GInputStream *stream, const char *name, GCancellable *cancellable)
{
  FtLineReader *self = g_new0(FtLineReader, 1);

  self->stream = g_object_ref(stream);
  self->cancellable = cancellable;
  self->name = g_strdup(name);
  self->buffer = g_malloc0(1);
  return self;
}

void
ft_line_reader_free(FtLineReader *self)
{
  g_object_unref(self->stream);
  g_free(self->name);
  g_free(self->buffer);
  g_free(self);
}

static gboolean
refill(FtLineReader *self, GError **error)
{
  gsize kept = self->end - self->start;
  gsize n_read = 0;

  if (kept > MAX_LINE_BYTES) {
    g_set_error(error, FT_ERROR, FT_ERROR_LIMIT, "%s:%d: %s", self->name, self->number + 1,
                _("the line is longer than the limit of 16 MiB"));
    return FALSE;
  }

  memmove(self->buffer, self->buffer + self->start, kept);
  self->buffer = g_realloc(self->buffer, kept + CHUNK_BYTES + 1);
  if (!g_input_stream_read_all(self->stream, self->buffer + kept, CHUNK_BYTES, &n_read,
                               self->cancellable, error)) {
    g_prefix_error(error, "%s: ", self->name);
    return FALSE;
  }

  self->start = 0;
  self->end = kept + n_read;
  self->buffer[self->end] = '\0';
  self->at_end = n_read < CHUNK_BYTES;
  self->total_bytes += (gint64)n_read;
  if (self->total_bytes > FT_MAX_FILE_BYTES) {
    g_set_error(error, FT_ERROR, FT_ERROR_LIMIT, "%s: %s", self->name,
                _("the file is larger than the limit of 2 GiB"));
    return FALSE;
  }
  return TRUE;
}

char *
ft_line_reader_next(FtLineReader *self, GError **error)
{
  for (;;) {
    if (self->after_cr && self->start < self->end) {
      self->start += self->buffer[self->start] == '\n';
      self->after_cr = FALSE;
    }

    char *line = self->buffer + self->start;
    gsize stop = self->start + strcspn(line, "\r\n");

    /* NUL padding, and below the end-of-file mark of old DOS tools, count as blanks. */
    while (stop < self->end && self->buffer[stop] == '\0') {
      self->buffer[stop] = ' ';
      stop += strcspn(self->buffer + stop, "\r\n");
    }

    if (stop < self->end || (self->at_end && stop > self->start)) {
      self->was_ended = stop < self->end;
      if (!self->was_ended && self->buffer[stop - 1] == '\x1a')
        self->buffer[stop - 1] = ' ';
      self->after_cr = self->buffer[stop] == '\r';
      self->buffer[stop] = '\0';
      self->start = MIN(stop + 1, self->end);
      self->number += self->number < G_MAXINT;
      return line;
    }
    if (self->at_end || !refill(self, error))
      return NULL;
  }
}

int
ft_line_reader_get_number(const FtLineReader *self)
{
  return self->number;
}

gboolean
ft_line_reader_was_ended(const FtLineReader *self)
{
  return self->was_ended;
}
