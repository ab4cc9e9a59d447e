/* Exact conversion between doubles and decimals, with integer arithmetic. */
#pragma once

#include <glib.h>

/* digits × 10^exponent */
typedef struct {
  guint64 digits;
  int exponent;
} FtDecimal;

/* The powers of ten that a double holds exactly. */
#define FT_MAX_EXACT_POWER 22
extern const double ft_powers_of_ten[FT_MAX_EXACT_POWER + 1];

/* The nearest double. */
double ft_decimal_to_double(FtDecimal decimal);

#define FT_DECIMAL_SMALLEST 1e-38
#define FT_DECIMAL_LARGEST 1e15

/* `size`, which lies between those two, rounded to the fewest of 15, 16 or 17 digits that give it
 * back. */
FtDecimal ft_decimal_from_double(double size);
