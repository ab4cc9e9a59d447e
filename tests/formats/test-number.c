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
  const char *end = ft_number_parse(text, &value);

  if (end != (expected_end == text ? NULL : expected_end) || value != expected ||
      !signbit(value) != !signbit(expected))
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
  static const char *const endings[] = {"",  "",   " 1",    ",5",   ".5",
                                        "e", "e-", "E+007", "e-47", "e999"};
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

static void
assert_survives(double value)
{
  char text[FT_NUMBER_SIZE + 1];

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
  char text[FT_NUMBER_SIZE + 1];

  *ft_number_format(text, g_ascii_strtod(spellings[_i][0], NULL)) = '\0';
  ck_assert_str_eq(text, spellings[_i][1]);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, parsing_gives_the_bits_that_glib_gives);
  tcase_add_test(tests, any_value_is_written_exactly);
  tcase_add_loop_test(tests, a_value_is_written_with_no_spare_digits, 0, G_N_ELEMENTS(spellings));
}
