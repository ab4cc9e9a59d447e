/* For sorting by a number. */
#pragma once

static inline int
ft_compare(double a, double b)
{
  return (a > b) - (a < b);
}

static inline int
ft_compare_doubles(const void *a, const void *b)
{
  return ft_compare(*(const double *)a, *(const double *)b);
}
