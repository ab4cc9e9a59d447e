#include "ft-decimal.h"
#include "ft-number.h"
#include "ft-word.h"

/* Whole numbers of this many digits are exact in a double, and of this many in 64 bits. */
#define EXACT_DIGITS 15
#define MAX_DIGITS 19
#define MAX_EXPONENT_DIGITS 4
#define MAX_LENGTH 100

static inline const char *
take_digits(const char *at, guint64 *number)
{
  for (unsigned digit; (digit = (unsigned char)*at - '0') < 10; at++)
    *number = *number * 10 + digit;
  return at;
}

static inline const char *
take_many_digits(const char *at, const char *limit, guint64 *number)
{
  static const guint64 scales[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};

  for (; limit - at >= 8; at += 8) {
    guint64 digits = ft_word_to_digits(ft_word_load(at));
    guint64 flags = ft_word_flag_non_digits(digits);

    if (flags != 0) {
      int length = __builtin_ctzll(flags) / 8;

      *number = *number * scales[length] + ft_word_join_digits(digits << (56 - 8 * length) << 8);
      return at + length;
    }
    *number = *number * scales[8] + ft_word_join_digits(digits);
  }
  return take_digits(at, number);
}

static inline const char *
skip_sign(const char *at)
{
  return at + ((*at == '-') | (*at == '+'));
}

/* Steps over an exponent, if one is there. NULL if it is absurdly long. */
static inline const char *
take_exponent(const char *at, int *exponent)
{
  if (*at != 'e' && *at != 'E')
    return at;

  guint64 size = 0;
  const char *start = skip_sign(at + 1);
  const char *end = take_digits(start, &size);

  if (end - start > MAX_EXPONENT_DIGITS)
    return NULL;
  *exponent = at[1] == '-' ? -(int)size : (int)size;
  return end > start ? end : at;
}

static gboolean
has_too_many_digits(const char *start, ptrdiff_t n_digits)
{
  if (n_digits > MAX_LENGTH)
    return TRUE;
  for (; n_digits > MAX_DIGITS && (*start == '0' || *start == '.'); start++)
    n_digits -= *start == '0';
  return n_digits > MAX_DIGITS;
}

const char *
ft_number_parse_within(const char *text, const char *limit, double *value)
{
  const char *start = skip_sign(text);
  FtDecimal decimal = {0};
  const char *at = take_digits(start, &decimal.digits);
  ptrdiff_t n_whole = at - start;
  ptrdiff_t n_decimals = 0;

  if (*at == '.') {
    at = take_many_digits(at + 1, limit, &decimal.digits);
    n_decimals = at - start - n_whole - 1;
  }
  if (n_whole + n_decimals == 0)
    return NULL;

  at = take_exponent(at, &decimal.exponent);
  if (G_UNLIKELY(at == NULL || has_too_many_digits(start, n_whole + n_decimals))) {
    char *end = NULL;

    *value = g_ascii_strtod(text, &end);
    return end;
  }

  /* The quotient of two exact numbers is rounded once, and so correctly. */
  if (decimal.exponent == 0 && n_whole + n_decimals <= EXACT_DIGITS)
    *value = (double)(gint64)decimal.digits / ft_powers_of_ten[n_decimals];
  else
    *value = ft_decimal_to_double((FtDecimal){decimal.digits, decimal.exponent - (int)n_decimals});
  /* Signs are as good as random, so a branch on one would often be mispredicted. */
  *value *= 1 - 2 * (*text == '-');
  return at;
}

const char *
ft_number_parse(const char *text, double *value)
{
  return ft_number_parse_within(text, text, value);
}
