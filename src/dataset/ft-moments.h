/* The mean and spread of each column, gathered clip by clip without losing precision. */
#pragma once

#include <glib.h>

/* Zero is empty. */
typedef struct {
  gsize n_columns;
  double n_rows;
  double *means;
  double *squares; /* Sums of squared distances from the mean. */
} FtMoments;

/* Adds columns on the right, of as many rows as any that are there. */
void ft_moments_add_columns(FtMoments *self, const double *rows, gsize n_rows, gsize n_columns);

/* Adds the rows of `other`. */
void ft_moments_merge(FtMoments *self, const FtMoments *other);
void ft_moments_clear(FtMoments *self);
