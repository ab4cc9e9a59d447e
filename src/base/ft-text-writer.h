/* Buffered text for the writers. The first failure sticks, so only _finish() needs checking. */
#pragma once

#include <gio/gio.h>

typedef struct FtTextWriter FtTextWriter;

FtTextWriter *ft_text_writer_new(GOutputStream *stream, GCancellable *cancellable);
void ft_text_writer_free(FtTextWriter *self);

void ft_text_writer_put(FtTextWriter *self, const char *text);

/* Not for floating point, which printf writes by the locale. */
void ft_text_writer_printf(FtTextWriter *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Writes each value exactly, with `separator` between them. */
void ft_text_writer_put_numbers(FtTextWriter *self, const double *values, int n_values,
                                char separator);

/* Fills `values` with a row. Several threads call it at once. */
typedef void (*FtTableRowFunc)(gconstpointer data, int index, double *values);

/* Writes each row as a line of numbers, on several cores if there are many. */
void ft_text_writer_put_table(FtTextWriter *self, int n_rows, int n_columns, char separator,
                              FtTableRowFunc read_row, gconstpointer data);

/* Lets a long loop stop early. */
gboolean ft_text_writer_has_failed(const FtTextWriter *self);

gboolean ft_text_writer_finish(FtTextWriter *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtTextWriter, ft_text_writer_free)
