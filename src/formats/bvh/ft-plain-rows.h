/* The quick way through rows of numbers. It stops at the first line with anything to remark on, so
 * it has no messages, needs nothing from earlier lines, and can run on any thread. */
#pragma once

#include "ft-line-reader.h"

/* It starts as zeros, and may be filled many times. */
typedef struct {
  double *values;
  gsize capacity;
  int n_rows;
  int n_lines; /* With the blank ones. */
  gsize n_bytes;
} FtPlainRows;

/* Reads from the start of `lines`, which it leaves as they are, for as long as each is blank or has
 * `n_columns` numbers within FT_MAX_MAGNITUDE. */
void ft_plain_rows_read(FtPlainRows *self, const FtLines *lines, int n_columns);

void ft_plain_rows_clear(FtPlainRows *self);
