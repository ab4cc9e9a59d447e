#include "ft-number.h"
#include "ft-test.h"

#include <float.h>

#define N_TRIES 100000

static void
assert_parses_as_glib_does(const char *text)
{
  char *expected_end = NULL;
  double expected = g_ascii_strtod(text, &expected_end);
  double value = 0;
  /* On the heap and of just its size, so that the sanitizer sees any read past its end. */
  g_autofree char *copy = g_strdup(text);
  const char *end = ft_number_parse_within(copy, copy + strlen(copy), &value);

  if (end != (expected_end == text ? NULL : copy + (expected_end - text)) || value != expected ||
      (end != NULL && !signbit(value) != !signbit(expected)))
    ck_abort_msg("“%s” is read as %.17g, not %.17g", text, value, expected);
}

static void
append_digits(GString *text, GRand *rand, int most)
{
  for (int n = g_rand_int_range(rand, 0, most + 1); n > 0; n--)
    g_string_append_c(text, (char)g_rand_int_range(rand, '0', '9' + 1));
}

START_TEST(parsing_gives_the_bits_that_glib_gives)
{
  static const char *const signs[] = {"", "-", "+"};
  static const char *const endings[] = {
      "", "", " 1", ",5", ".5", "e", "e-", "E+007", "e-47", "e999", "e-00000000000000000001"};
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  g_autoptr(GString) text = g_string_new(NULL);

  for (int i = 0; i < N_TRIES; i++) {
    g_string_assign(text, signs[i % 3]);
    append_digits(text, rand, i % 7 == 0 ? 22 : 4);
    if (g_rand_int_range(rand, 0, 8) > 0)
      append_digits(g_string_append_c(text, '.'), rand, 18);
    g_string_append(text, endings[g_rand_int_range(rand, 0, G_N_ELEMENTS(endings))]);
    if (text->str[0] != ' ')
      assert_parses_as_glib_does(text->str);
  }
}
END_TEST

/* Any bits in the fraction, a float's, or hardly any, which makes ties when it is rounded. */
static double
random_double(GRand *rand, int max_exponent)
{
  double value = g_rand_double_range(rand, 1, 2);
  int n_bits = g_rand_boolean(rand) ? 52 : g_rand_int_range(rand, 0, 30);

  return ldexp(floor(ldexp(value, n_bits)),
               g_rand_int_range(rand, -max_exponent, max_exponent) - n_bits);
}

START_TEST(every_digit_of_a_double_is_read_as_glib_reads_it)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);

  for (int i = 0; i < N_TRIES; i++) {
    double value = random_double(rand, i % 2 == 0 ? 20 : 300);
    /* Halfway between two doubles is where rounding is hardest. */
    long double halfway = ((long double)value + nextafter(value, 0)) / 2;
    char text[64];

    g_snprintf(text, sizeof text, "%.*Lg", 15 + i % 7, i % 3 == 0 ? halfway : value);
    assert_parses_as_glib_does(text);
  }
  assert_parses_as_glib_does("9007199254740993");
  assert_parses_as_glib_does("9007199254740995");
  assert_parses_as_glib_does("0.99999999999999999");
  assert_parses_as_glib_does("18446744073709551616");
  assert_parses_as_glib_does("-0.000000000000000000e+00");
}
END_TEST

static void
assert_survives(double value)
{
  char text[FT_NUMBER_SIZE];

  *ft_number_format(text, value) = '\0';
  ft_assert_near(g_ascii_strtod(text, NULL), value, 0);
}

START_TEST(any_value_is_written_exactly)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);

  assert_survives(-DBL_MAX);
  assert_survives(DBL_TRUE_MIN);
  for (int i = 0; i < N_TRIES; i++) {
    double decimal = g_rand_int_range(rand, -G_MAXINT, G_MAXINT) / pow(10, i % 22);

    assert_survives(decimal);
    assert_survives(nextafter(decimal, 0));
    assert_survives(ldexp(g_rand_double_range(rand, -1, 1), g_rand_int_range(rand, -200, 200)));
  }
}
END_TEST

static gboolean
try_printf(char *text, int n_digits, double value)
{
  g_snprintf(text, FT_NUMBER_SIZE, "%.*g", n_digits, value);
  return g_ascii_strtod(text, NULL) == value;
}

static void
assert_is_spelt_as_printf_spells(double value)
{
  char text[FT_NUMBER_SIZE];
  char expected[FT_NUMBER_SIZE];

  if (!try_printf(expected, 16, value))
    try_printf(expected, 17, value);
  else if (!try_printf(expected, 15, value))
    try_printf(expected, 16, value);
  *ft_number_format(text, value) = '\0';

  /* Up to 15 decimals are written out, where printf would turn to an exponent. */
  gboolean is_written_out = strchr(text, 'e') == NULL && strstr(expected, "e-") != NULL &&
                            strlen(strchr(text, '.')) <= 16 && g_ascii_strtod(text, NULL) == value;

  if (!g_str_equal(text, expected) && !is_written_out)
    ck_abort_msg("%s is written as %s", expected, text);
}

START_TEST(a_value_has_the_digits_that_printf_gives)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(3);

  for (int i = 0; i < N_TRIES; i++) {
    assert_is_spelt_as_printf_spells(random_double(rand, i % 2 == 0 ? 20 : 140));
    assert_is_spelt_as_printf_spells(-g_rand_int_range(rand, 1, 2 << i % 30) / pow(10, i % 9));
  }
  for (int power = -45; power < 20; power++) {
    assert_is_spelt_as_printf_spells(nextafter(pow(10, power), 0));
    assert_is_spelt_as_printf_spells(pow(10, power));
    assert_is_spelt_as_printf_spells(nextafter(pow(10, power), INFINITY));
  }
}
END_TEST

static const char *const spellings[][2] = {
    {"43.528519", "43.528519"},
    {"90.000000", "90"},
    {"-.0083333", "-0.0083333"},
    {"-0.000000", "0"},
    {"1e-007", "0.0000001"},
    {"1e-47", "1e-47"},
    {"0.30000000000000004", "0.30000000000000004"},
    {"1200", "1200"},
};

START_TEST(a_value_is_written_with_no_spare_digits)
{
  char text[FT_NUMBER_SIZE];

  *ft_number_format(text, g_ascii_strtod(spellings[_i][0], NULL)) = '\0';
  ck_assert_str_eq(text, spellings[_i][1]);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, parsing_gives_the_bits_that_glib_gives);
  tcase_add_test(tests, every_digit_of_a_double_is_read_as_glib_reads_it);
  tcase_add_test(tests, any_value_is_written_exactly);
  tcase_add_test(tests, a_value_has_the_digits_that_printf_gives);
  tcase_add_loop_test(tests, a_value_is_written_with_no_spare_digits, 0, G_N_ELEMENTS(spellings));
}
