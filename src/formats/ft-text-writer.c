#include "ft-text-writer.h"

#include "ft-number.h"

#define FLUSH_BYTES ((gsize)256 << 10)

struct FtTextWriter {
  GOutputStream *stream;
  GCancellable *cancellable;
  GString *text;
  GError *error;
};

FtTextWriter *
ft_text_writer_new(GOutputStream *stream, GCancellable *cancellable)
{
  FtTextWriter *self = g_new0(FtTextWriter, 1);

  *self = (FtTextWriter){stream, cancellable, g_string_new(NULL), NULL};
  return self;
}

void
ft_text_writer_free(FtTextWriter *self)
{
  g_string_free(self->text, TRUE);
  g_clear_error(&self->error);
  g_free(self);
}

static void
flush_from(FtTextWriter *self, gsize n_bytes)
{
  if (self->text->len < n_bytes)
    return;
  /* Not every stream looks at the cancellable. */
  if (self->error == NULL && !g_cancellable_set_error_if_cancelled(self->cancellable, &self->error))
    g_output_stream_write_all(self->stream, self->text->str, self->text->len, NULL,
                              self->cancellable, &self->error);
  g_string_truncate(self->text, 0);
}

void
ft_text_writer_put(FtTextWriter *self, const char *text)
{
  g_string_append(self->text, text);
  flush_from(self, FLUSH_BYTES);
}

void
ft_text_writer_printf(FtTextWriter *self, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_string_append_vprintf(self->text, format, arguments);
  va_end(arguments);
  flush_from(self, FLUSH_BYTES);
}

void
ft_text_writer_put_numbers(FtTextWriter *self, const double *values, int n_values, char separator)
{
  gsize start = self->text->len;

  g_string_set_size(self->text, start + (gsize)n_values * (FT_NUMBER_SIZE + 1));

  char *at = self->text->str + start;

  for (int i = 0; i < n_values; i++) {
    if (i > 0)
      *at++ = separator;
    at = ft_number_format(at, values[i]);
  }
  g_string_truncate(self->text, at - self->text->str);
  flush_from(self, FLUSH_BYTES);
}

gboolean
ft_text_writer_has_failed(const FtTextWriter *self)
{
  return self->error != NULL;
}

gboolean
ft_text_writer_finish(FtTextWriter *self, GError **error)
{
  flush_from(self, 1);
  if (self->error == NULL)
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&self->error));
  return FALSE;
}
