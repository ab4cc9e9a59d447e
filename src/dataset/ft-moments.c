#include "ft-moments.h"

static void
widen(FtMoments *self, gsize n_columns)
{
  self->means = g_renew(double, self->means, n_columns);
  self->squares = g_renew(double, self->squares, n_columns);
  for (; self->n_columns < n_columns; self->n_columns++)
    self->means[self->n_columns] = self->squares[self->n_columns] = 0;
}

void
ft_moments_add_columns(FtMoments *self, const double *rows, gsize n_rows, gsize n_columns)
{
  widen(self, self->n_columns + n_columns);
  self->n_rows = (double)n_rows;

  double *restrict means = self->means + self->n_columns - n_columns;
  double *restrict squares = self->squares + self->n_columns - n_columns;

  /* Counting from the first row keeps a constant column exact, however large its value. */
  for (const double *row = rows; row < rows + n_rows * n_columns; row += n_columns) {
    for (gsize i = 0; i < n_columns; i++)
      means[i] += row[i] - rows[i];
  }
  for (gsize i = 0; i < n_columns; i++)
    means[i] = rows[i] + means[i] / self->n_rows;
  for (const double *row = rows; row < rows + n_rows * n_columns; row += n_columns) {
    for (gsize i = 0; i < n_columns; i++)
      squares[i] += (row[i] - means[i]) * (row[i] - means[i]);
  }
}

void
ft_moments_merge(FtMoments *self, const FtMoments *other)
{
  widen(self, other->n_columns);
  for (gsize i = 0; i < self->n_columns; i++) {
    double share = other->n_rows / (self->n_rows + other->n_rows);
    double gap = other->means[i] - self->means[i];

    self->means[i] += gap * share;
    self->squares[i] += other->squares[i] + gap * gap * self->n_rows * share;
  }
  self->n_rows += other->n_rows;
}

void
ft_moments_clear(FtMoments *self)
{
  g_clear_pointer(&self->means, g_free);
  g_clear_pointer(&self->squares, g_free);
  self->n_columns = 0;
  self->n_rows = 0;
}
