/* Text is copied in fixed lengths, so each function may leave rubbish after the end it returns. */
#include "ft-decimal.h"
#include "ft-number.h"

#include <math.h>
#include <string.h>

/* Whole numbers of this many digits are exact in a double. */
#define EXACT_DIGITS 15
#define USUAL_DECIMALS 6
#define MILLION 1000000
#define BILLION 1000000000
/* Below this power of ten, printf's %g turns to an exponent. */
#define MIN_PLAIN_POWER (-4)

/* A number's digits, with zeros before them and room after them. */
#define N_PLACES 24
typedef struct {
  char places[2 * N_PLACES];
  int first, end; /* Of the part from the first digit that is not 0 to the last. */
} Digits;

typedef struct {
  char digits[3];
  guint8 reach; /* Of these as decimals: the point, and up to the last that is not 0. */
} Triple;

/* By their value, and one more so that a copy may run past the last. */
static Triple triples[1001];

static void
list_triples(void)
{
  static gsize are_listed;

  if (!g_once_init_enter(&are_listed))
    return;
  for (int n = 0; n < 1000; n++) {
    triples[n] = (Triple){{(char)('0' + n / 100), (char)('0' + n / 10 % 10), (char)('0' + n % 10)},
                          2 * (n > 0) + (n % 100 > 0) + (n % 10 > 0)};
  }
  g_once_init_leave(&are_listed, TRUE);
}

static inline char *
put_triple(char *out, guint32 number, int n_skipped)
{
  memcpy(out, (const char *)&triples[number] + n_skipped, sizeof(Triple));
  return out + 3 - n_skipped;
}

static inline char *
put_nine(char *out, guint32 number)
{
  out = put_triple(out, number / MILLION, 0);
  out = put_triple(out, number / 1000 % 1000, 0);
  return put_triple(out, number % 1000, 0);
}

/* `number` is above 0 and below 10¹⁸. */
static inline void
spell(Digits *self, guint64 number)
{
  /* The fraction is log₁₀ 2, so this is the number of digits or one fewer. */
  int length = (64 - __builtin_clzll(number)) * 1233 >> 12;

  memset(self->places, '0', sizeof self->places);
  put_nine(put_nine(self->places + N_PLACES - 18, number / BILLION), number % BILLION);
  self->first = N_PLACES - length - (self->places[N_PLACES - length - 1] != '0');
  for (self->end = N_PLACES; self->places[self->end - 1] == '0';)
    self->end--;
}

/* With the point before the place `point`, and no spare zeros. */
static inline char *
put_digits(char *out, const Digits *digits, int point)
{
  int first = MIN(digits->first, point - 1);

  memcpy(out, digits->places + first, N_PLACES);
  out += point - first;
  *out = '.';
  memcpy(out + 1, digits->places + point, N_PLACES);
  return digits->end > point ? out + 1 + digits->end - point : out;
}

/* As printf's %g would. Scripts write every digit of a double, and most then need 16 or 17. */
static char *
format_long(char *out, double size)
{
  FtDecimal decimal = ft_decimal_from_double(size);
  Digits digits;

  spell(&digits, decimal.digits);

  int point = N_PLACES + decimal.exponent;
  int power = point - digits.first - 1;

  if (power >= MIN_PLAIN_POWER)
    return put_digits(out, &digits, point);
  out = put_digits(out, &digits, digits.first + 1);
  *out++ = 'e';
  *out++ = '-';
  *out++ = (char)('0' + -power / 10);
  *out++ = (char)('0' + -power % 10);
  return out;
}

static gboolean
try_printf(char *out, const char *format, double size)
{
  return g_ascii_strtod(g_ascii_formatd(out, G_ASCII_DTOSTR_BUF_SIZE, format, size), NULL) == size;
}

static char *
format_extreme(char *out, double size)
{
  if (!try_printf(out, "%.16g", size))
    try_printf(out, "%.17g", size);
  else if (!try_printf(out, "%.15g", size))
    try_printf(out, "%.16g", size);
  return out + strlen(out);
}

/* Whether some short `digits`, with this many decimals, read as exactly `size`. */
static inline gboolean
has_decimals(double size, int n_decimals, gint64 *digits)
{
  double scaled = size * ft_powers_of_ten[n_decimals];

  if (!(scaled < ft_powers_of_ten[EXACT_DIGITS]))
    return FALSE;
  *digits = (gint64)(scaled + 0.5); /* NOLINT(bugprone-incorrect-roundings): checked. */
  return (double)*digits / ft_powers_of_ten[n_decimals] == size;
}

G_GNUC_NO_INLINE static char *
format_unusual(char *out, double size)
{
  int n_decimals = EXACT_DIGITS - 3 * ((size >= 1) + (size >= 1e3));
  gint64 number = 0;
  Digits digits;

  if (has_decimals(size, n_decimals, &number)) {
    spell(&digits, number);
    return put_digits(out, &digits, N_PLACES - n_decimals);
  }
  if (size > FT_DECIMAL_SMALLEST && size < FT_DECIMAL_LARGEST)
    return format_long(out, size);
  return format_extreme(out, size);
}

static inline char *
put_whole(char *out, guint32 number)
{
  guint32 first = number;

  while (G_UNLIKELY(first >= 1000))
    first /= 1000;
  out = put_triple(out, first, (first < 10) + (first < 100));
  if (G_UNLIKELY(number >= 1000)) {
    if (number >= MILLION)
      out = put_triple(out, number / 1000 % 1000, 0);
    out = put_triple(out, number % 1000, 0);
  }
  return out;
}

static inline char *
put_millionths(char *out, guint64 millionths)
{
  guint32 high = (guint32)(millionths % MILLION) / 1000;
  guint32 low = (guint32)(millionths % MILLION) % 1000;

  out = put_whole(out, millionths / MILLION);
  *out = '.';
  put_triple(put_triple(out + 1, high, 0), low, 0);
  return out + MAX(triples[high].reach, triples[low].reach + 3 * (low > 0));
}

char *
ft_number_format_all(char *out, const double *values, int n_values, char separator)
{
  list_triples();
  for (int i = 0; i < n_values; i++) {
    double size = fabs(values[i]);
    gint64 millionths = 0;

    *out = '-';
    out += values[i] < 0;
    if (G_LIKELY(has_decimals(size, USUAL_DECIMALS, &millionths)))
      out = put_millionths(out, millionths);
    else
      out = format_unusual(out, size);
    *out++ = separator;
  }
  return out - (n_values > 0);
}

char *
ft_number_format(char *out, double value)
{
  return ft_number_format_all(out, &value, 1, '\0');
}
