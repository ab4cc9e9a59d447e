/* Rows of values, in one array that grows as they are read. */
#pragma once

#include <glib.h>

typedef struct {
  int n_columns;
  int n_rows;
  int n_expected; /* Only a hint. */
  double *values;
  gsize n_bytes;
} FtRowStore;

/* Where the next `n_more` rows go, until they are counted in n_rows. NULL if memory has run out. */
double *ft_row_store_reserve(FtRowStore *self, int n_more);

/* Hands over the array, cut to its rows. */
double *ft_row_store_finish(FtRowStore *self);
