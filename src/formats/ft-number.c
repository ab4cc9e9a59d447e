#include "ft-number.h"

#include <math.h>
#include <string.h>

/* Whole numbers of this many digits, and these powers of ten, are exact in a double. So their
 * quotient is rounded once, and correctly. */
#define EXACT_DIGITS 15

static const double powers_of_ten[EXACT_DIGITS + 1] = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

static inline const char *
take_digits(const char *at, guint64 *number)
{
  for (unsigned digit; (digit = (unsigned char)*at - '0') < 10; at++)
    *number = *number * 10 + digit;
  return at;
}

const char *
ft_number_parse(const char *text, double *value)
{
  gboolean negative = *text == '-';
  const char *start = text + (negative | (*text == '+'));
  guint64 digits = 0;
  const char *at = take_digits(start, &digits);
  ptrdiff_t n_whole = at - start;
  ptrdiff_t n_decimals = 0;

  if (*at == '.') {
    at = take_digits(at + 1, &digits);
    n_decimals = at - start - n_whole - 1;
  }
  if (n_whole + n_decimals == 0)
    return NULL;

  if (G_UNLIKELY(n_whole + n_decimals > EXACT_DIGITS || *at == 'e' || *at == 'E')) {
    char *end = NULL;

    *value = g_ascii_strtod(text, &end);
    return end;
  }

  /* Signs are as good as random, so a branch on one would often be mispredicted. */
  *value = (double)(gint64)digits / powers_of_ten[n_decimals] * (1 - 2 * negative);
  return at;
}

/* Writes digits / 10^n_decimals without trailing zeros. */
static char *
format_fixed(char *out, guint64 digits, int n_decimals)
{
  char reversed[EXACT_DIGITS + 3];
  int length = 0;

  while (n_decimals > 0 && digits % 10 == 0) {
    digits /= 10;
    n_decimals--;
  }
  do {
    reversed[length++] = (char)('0' + digits % 10);
    digits /= 10;
  } while (digits != 0 || length <= n_decimals);

  while (length > n_decimals)
    *out++ = reversed[--length];
  if (length > 0)
    *out++ = '.';
  while (length > 0)
    *out++ = reversed[--length];
  return out;
}

static gboolean
try_format(char *out, const char *format, double value)
{
  return g_ascii_strtod(g_ascii_formatd(out, FT_NUMBER_SIZE, format, value), NULL) == value;
}

/* Scripts write every digit of a double. Most then need 16 or 17, and 17 always suffice. */
static char *
format_long(char *out, double value)
{
  char shorter[FT_NUMBER_SIZE];

  if (!try_format(out, "%.16g", value))
    g_ascii_formatd(out, FT_NUMBER_SIZE, "%.17g", value);
  else if (try_format(shorter, "%.15g", value))
    g_strlcpy(out, shorter, FT_NUMBER_SIZE);
  return out + strlen(out);
}

char *
ft_number_format(char *out, double value)
{
  double size = fabs(value);

  for (int n_decimals = 6; n_decimals <= EXACT_DIGITS; n_decimals += 3) {
    double scaled = size * powers_of_ten[n_decimals];

    if (!(scaled < powers_of_ten[EXACT_DIGITS]))
      break;

    gint64 digits = (gint64)(scaled + 0.5); /* NOLINT(bugprone-incorrect-roundings): checked. */

    if ((double)digits / powers_of_ten[n_decimals] == size) {
      *out = '-';
      return format_fixed(out + (value < 0), digits, n_decimals);
    }
  }

  return format_long(out, value);
}
