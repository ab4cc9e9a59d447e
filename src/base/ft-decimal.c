/* Both ways multiply by the leading bits of a power of ten. For reading, that is the method of
 * Eisel and Lemire (“Number Parsing at a Gigabyte per Second”, 2021), with the C library to settle
 * the few cases that its first step leaves in doubt. */
#include "ft-decimal.h"

#include <string.h>

/* 5⁵⁵ is the last power of five to fit 128 bits, so the positive powers are all exact. */
#define MAX_POWER 55
#define MIN_POWER (-80)
#define N_LIMBS 12

#define FRACTION_BITS 52
#define EXPONENT_BIAS 1023
#define TEN_TO_THE_17 G_GUINT64_CONSTANT(100000000000000000)

typedef struct {
  guint64 high, low;
} Wide;

/* bits × 2^exponent, rounded down, with the top bit set. */
typedef struct {
  Wide bits;
  int exponent;
} Power;

/* The same with more bits, the highest limb first. */
typedef struct {
  guint32 limbs[N_LIMBS];
  int exponent;
} LongPower;

const double ft_powers_of_ten[FT_MAX_EXACT_POWER + 1] = {
    1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static void
multiply_limbs(LongPower *self, guint32 factor)
{
  guint64 carry = 0;

  for (int i = N_LIMBS - 1; i >= 0; i--, carry >>= 32) {
    carry += (guint64)self->limbs[i] * factor;
    self->limbs[i] = (guint32)carry;
  }
}

static void
divide_limbs(LongPower *self, guint32 divisor)
{
  guint64 rest = 0;

  for (int i = 0; i < N_LIMBS; i++, rest %= divisor) {
    rest = rest << 32 | self->limbs[i];
    self->limbs[i] = (guint32)(rest / divisor);
  }
}

static Power
shorten(LongPower power)
{
  const guint32 *limbs = power.limbs;

  for (; limbs[0] == 0; power.exponent -= 32) {
    memmove(power.limbs, limbs + 1, sizeof power.limbs - sizeof *limbs);
    power.limbs[N_LIMBS - 1] = 0;
  }

  int shift = __builtin_clz(limbs[0]);

  multiply_limbs(&power, 1U << shift);
  return (Power){{(guint64)limbs[0] << 32 | limbs[1], (guint64)limbs[2] << 32 | limbs[3]},
                 power.exponent - shift + 32 * (N_LIMBS - 4)};
}

static Power powers[MAX_POWER - MIN_POWER + 1];
static gsize are_powers_listed;

G_GNUC_NO_INLINE static void
list_powers(void)
{
  if (!g_once_init_enter(&are_powers_listed))
    return;

  LongPower rising = {.limbs[N_LIMBS - 1] = 1};
  LongPower falling = {.limbs[0] = 1, .exponent = -32 * (N_LIMBS - 1)};

  for (int n = 0; n <= MAX_POWER; n++, rising.exponent++) {
    powers[n - MIN_POWER] = shorten(rising);
    multiply_limbs(&rising, 5);
  }
  for (int n = 0; n >= MIN_POWER; n--, falling.exponent--) {
    powers[n - MIN_POWER] = shorten(falling);
    divide_limbs(&falling, 5);
  }
  g_once_init_leave(&are_powers_listed, TRUE);
}

static inline const Power *
get_power_of_ten(int exponent)
{
  if (G_UNLIKELY(!g_atomic_pointer_get(&are_powers_listed)))
    list_powers();
  return &powers[exponent - MIN_POWER];
}

static inline Wide
multiply(guint64 a, guint64 b)
{
#ifdef __SIZEOF_INT128__
  return (Wide){(guint64)((unsigned __int128)a * b >> 64), a * b};
#else
  guint64 a_low = (guint32)a;
  guint64 b_low = (guint32)b;
  guint64 first = (a >> 32) * b_low + (a_low * b_low >> 32);
  guint64 second = a_low * (b >> 32) + (guint32)first;

  return (Wide){(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), a * b};
#endif
}

G_GNUC_NO_INLINE static double
ask_the_library(FtDecimal decimal)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_snprintf(text, sizeof text, "%" G_GUINT64_FORMAT "e%d", decimal.digits, decimal.exponent);
  return g_ascii_strtod(text, NULL);
}

static inline double
to_double(FtDecimal decimal)
{
  if (decimal.digits == 0)
    return 0;
  if (decimal.exponent < MIN_POWER || decimal.exponent > MAX_POWER)
    return ask_the_library(decimal);

  const Power *power = get_power_of_ten(decimal.exponent);
  int shift = __builtin_clzll(decimal.digits);
  guint64 product = multiply(decimal.digits << shift, power->bits.high).high;
  int n_spare = 10 + (int)(product >> 63);
  guint64 half = (guint64)1 << (n_spare - 1);
  guint64 spare = product & (2 * half - 1);

  /* The true product is up to 2 more, so these might round either way. */
  if (spare == half || spare == half - 1)
    return ask_the_library(decimal);

  int exponent = power->exponent + 128 - shift + n_spare + FRACTION_BITS + EXPONENT_BIAS;
  /* The leading bit adds 1 to the exponent, or 2 if rounding carries. */
  guint64 bits = ((guint64)(exponent - 1) << FRACTION_BITS) + (product >> n_spare) + (spare > half);
  double value;

  memcpy(&value, &bits, sizeof value);
  return value;
}

double
ft_decimal_to_double(FtDecimal decimal)
{
  return to_double(decimal);
}

/* significand × 2^exponent × 10^power, in quarters. The lowest bit is set if anything was left
 * over, which is all that rounding needs to know. */
static guint64
scale_to_quarters(guint64 significand, int exponent, int power)
{
  const Power *factor = get_power_of_ten(power);
  Wide upper = multiply(significand, factor->bits.high);
  Wide lower = multiply(significand, factor->bits.low);
  guint64 middle = upper.low + lower.high;
  guint64 top = upper.high + (middle < upper.low);
  int shift = -(exponent + factor->exponent + 128 + 2);

  return top >> shift | ((top & (((guint64)1 << shift) - 1)) != 0 || middle != 0 || lower.low != 0);
}

/* To the nearest whole number, and a tie to the even one, as printf rounds. */
static inline guint64
divide_and_round(guint64 number, guint64 divisor)
{
  return (number + divisor / 2 - 1 + number / divisor % 2) / divisor;
}

FtDecimal
ft_decimal_from_double(double size)
{
  guint64 bits;

  memcpy(&bits, &size, sizeof bits);

  guint64 significand = bits << (63 - FRACTION_BITS) | (guint64)1 << 63;
  int exponent = (int)(bits >> FRACTION_BITS) - EXPONENT_BIAS;
  /* The fraction is log₁₀ 2. This power brings 17 digits before the point, or else 18. */
  int power = 16 - (exponent * 78913 >> 18);
  guint64 quarters = scale_to_quarters(significand, exponent - 63, power);

  if (quarters >= 4 * TEN_TO_THE_17) {
    quarters = quarters / 10 | (quarters % 10 != 0);
    power--;
  }

  FtDecimal by_length[] = {{divide_and_round(quarters, 4), -power},
                           {divide_and_round(quarters, 40), 1 - power},
                           {divide_and_round(quarters, 400), 2 - power}};
  /* Which will do is as good as random, so trying both is quicker than a branch. */
  int fits_16 = to_double(by_length[1]) == size;
  int fits_15 = to_double(by_length[2]) == size;

  return by_length[fits_16 + (fits_16 & fits_15)];
}
