#include "ft-text-writer.h"

#include "ft-number.h"
#include "ft-pipeline.h"

#define FLUSH_BYTES ((gsize)256 << 10)
#define TYPICAL_NUMBER_BYTES 8

struct FtTextWriter {
  GOutputStream *stream;
  GCancellable *cancellable;
  GString *text;
  GError *error;
};

typedef struct {
  FtTextWriter *writer;
  int n_rows, n_columns;
  char separator;
  FtTableRowFunc read_row;
  gconstpointer data;
  int rows_per_piece;
  int next_row;
} Table;

typedef struct {
  int first_row, end_row;
  double *values;
  char *text;
  gsize length;
} Piece;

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
write_out(FtTextWriter *self, const char *text, gsize length)
{
  /* Not every stream looks at the cancellable. */
  if (self->error == NULL && !g_cancellable_set_error_if_cancelled(self->cancellable, &self->error))
    g_output_stream_write_all(self->stream, text, length, NULL, self->cancellable, &self->error);
}

static void
flush_from(FtTextWriter *self, gsize n_bytes)
{
  if (self->text->len < n_bytes)
    return;
  write_out(self, self->text->str, self->text->len);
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

  g_string_set_size(self->text, start + (gsize)n_values * FT_NUMBER_SIZE);

  char *end = ft_number_format_all(self->text->str + start, values, n_values, separator);

  g_string_truncate(self->text, end - self->text->str);
  flush_from(self, FLUSH_BYTES);
}

static gboolean
take_rows(gpointer data, gpointer table)
{
  Piece *piece = data;
  Table *self = table;

  piece->first_row = self->next_row;
  self->next_row += MIN(self->rows_per_piece, self->n_rows - self->next_row);
  piece->end_row = self->next_row;
  return piece->first_row < piece->end_row;
}

static void
format_rows(gpointer data, gconstpointer table)
{
  Piece *piece = data;
  const Table *self = table;

  if (piece->text == NULL) {
    gsize width = MAX(self->n_columns, 1);

    piece->values = g_new0(double, width);
    piece->text = g_malloc_n(width * self->rows_per_piece, FT_NUMBER_SIZE);
  }

  char *at = piece->text;

  for (int row = piece->first_row; row < piece->end_row; row++) {
    self->read_row(self->data, row, piece->values);
    at = ft_number_format_all(at, piece->values, self->n_columns, self->separator);
    *at++ = '\n';
  }
  piece->length = at - piece->text;
}

static gboolean
write_rows(gpointer data, gpointer table)
{
  const Piece *piece = data;
  const Table *self = table;

  write_out(self->writer, piece->text, piece->length);
  return !ft_text_writer_has_failed(self->writer);
}

static void
clear_piece(gpointer data)
{
  Piece *piece = data;

  g_free(piece->values);
  g_free(piece->text);
}

void
ft_text_writer_put_table(FtTextWriter *self, int n_rows, int n_columns, char separator,
                         FtTableRowFunc read_row, gconstpointer data)
{
  static const FtPipeline pipeline = {sizeof(Piece), take_rows, format_rows, write_rows,
                                      clear_piece};
  int values_per_piece = (int)(ft_pipeline_get_piece_bytes() / TYPICAL_NUMBER_BYTES);
  Table table = {self,
                 n_rows,
                 n_columns,
                 separator,
                 read_row,
                 data,
                 .rows_per_piece = values_per_piece / MAX(n_columns, 1) + 1};

  flush_from(self, 1);
  if (!ft_text_writer_has_failed(self))
    ft_pipeline_run(&pipeline, &table);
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
