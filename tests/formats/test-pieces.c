/* However a file is cut into pieces and shared among threads, the outcome is the same. */
#include "ft-bvh.h"
#include "ft-pipeline.h"
#include "ft-plain-rows.h"
#include "ft-test.h"

#define PICK(rand, list) ((list)[g_rand_int_range(rand, 0, G_N_ELEMENTS(list))])

static const char hierarchy[] = "HIERARCHY\nROOT Base\n{\nOFFSET 0 0 0\n"
                                "CHANNELS 3 Yposition Zrotation Xrotation\n"
                                "End Site\n{\nOFFSET 4 5 6\n}\n}\nMOTION\n";

static void
append_number(GString *text, GRand *rand)
{
  static const char *const signs[] = {"", "", "-", "-", "+"};
  static const char *const exponents[] = {"", "", "", "", "", "e-07", "E+1"};
  int n_digits = g_rand_int_range(rand, 1, g_rand_boolean(rand) ? 11 : 23);
  int point = g_rand_int_range(rand, n_digits > 12 ? 0 : -1, MIN(n_digits, 12) + 1);

  g_string_append(text, PICK(rand, signs));
  for (int i = 0; i <= n_digits; i++) {
    if (i == point)
      g_string_append_c(text, '.');
    if (i < n_digits)
      g_string_append_c(text, (char)g_rand_int_range(rand, '0', '9' + 1));
  }
  g_string_append(text, PICK(rand, exponents));
}

/* About one row in `rarity` has something wrong. */
static void
append_row(GString *text, GRand *rand, int rarity)
{
  static const char *const blanks[] = {" ", " ", " ", "\t", "   "};
  static const char *const ends[] = {"\n", "\r\n", "\r", " \n", "\r\r\n", "\n \n"};
  static const char *const quirks[] = {"", "", "1 2", "nan", "1,5", "1e16", "\u00a07", "-1.#IND"};

  for (int column = 0; column < 3; column++) {
    if (column > 0 || g_rand_int_range(rand, 0, 10) == 0)
      g_string_append(text, PICK(rand, blanks));
    if (g_rand_int_range(rand, 0, 3 * rarity) == 0)
      g_string_append(text, PICK(rand, quirks));
    else
      append_number(text, rand);
  }
  g_string_append(text, PICK(rand, ends));
}

static GString *
make_rows(GRand *rand, int n_rows)
{
  static const int rarities[] = {2, 30, 1000};
  GString *text = g_string_new(NULL);
  int rarity = PICK(rand, rarities);

  for (int row = 0; row < n_rows; row++)
    append_row(text, rand, rarity);
  if (g_rand_int_range(rand, 0, 4) == 0)
    text->str[g_rand_int_range(rand, 0, (int)text->len)] = (char)g_rand_int_range(rand, 0, 256);
  if (g_rand_boolean(rand))
    g_string_truncate(text, text->len - g_rand_int_range(rand, 0, 20));
  return text;
}

/* Everything that reading gives, as one text. */
static char *
describe(const GString *rows, int n_declared)
{
  GString *file = g_string_new(hierarchy);

  g_string_append_printf(file, "Frames: %d\nFrame Time: 0.04\n", n_declared);
  g_string_append_len(file, rows->str, (gssize)rows->len);

  g_autoptr(GBytes) bytes = g_string_free_to_bytes(file);
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(bytes);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(GError) error = NULL;
  g_autoptr(FtClip) clip = ft_clip_read(stream, "f", warnings, NULL, &error);
  g_autofree char *outcome = clip != NULL ? ft_test_clip_to_text(clip) : g_strdup(error->message);
  GString *text = g_string_new(NULL);

  for (guint i = 0; i < warnings->len; i++)
    g_string_append_printf(text, "%s\n", warnings->at[i].message);
  return g_string_free(g_string_append(text, outcome), FALSE);
}

/* A vertical tab is a blank to the careful reader, but stops the quick one. */
static char *
describe_carefully(const GString *rows, int n_declared)
{
  g_autoptr(GString) copy = g_string_new_len(rows->str, (gssize)rows->len);

  for (gsize i = 0; i < copy->len; i++) {
    if (copy->str[i] == ' ' || copy->str[i] == '\t')
      copy->str[i] = '\v';
  }
  ft_pipeline_configure(1, 0);
  return describe(copy, n_declared);
}

START_TEST(values_and_messages_are_those_of_the_careful_reader)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);

  for (int i = 0; i < 200; i++) {
    int n_rows = g_rand_int_range(rand, 10, 80);
    int n_declared = i % 3 == 0 ? n_rows / 2 : n_rows;
    g_autoptr(GString) rows = make_rows(rand, n_rows);
    g_autofree char *expected = describe_carefully(rows, n_declared);

    ft_pipeline_configure(1 + i % 4, g_rand_int_range(rand, 1, i % 5 == 0 ? 4000 : 150));

    g_autofree char *outcome = describe(rows, n_declared);

    ck_assert_msg(g_str_equal(outcome, expected), "file %d: %.900s", i, outcome);
  }
}
END_TEST

START_TEST(good_rows_after_mostly_short_ones_do_not_hide_the_refusal)
{
  g_autoptr(GString) rows = g_string_new(NULL);

  for (int row = 0; row < 3000; row++)
    g_string_append(rows, row < 600 ? "1 2\n" : "1 2 3\n");
  ft_pipeline_configure(3, 2000);

  g_autofree char *outcome = describe(rows, 3000);

  ck_assert_str_eq(outcome,
                   "f:14: the hierarchy declares 3 channels, but rows like this one have 2 values");
}
END_TEST

/* Reads a word the quick way, in one of a line's columns. Of these, four may be read together and
 * the fifth is read alone. The buffer is no larger than is promised. */
static gboolean
read_plainly(const char *word, GRand *rand, double *value)
{
  static const char *const others[] = {"7", ".5", "-3.25", "1.", "1234567.8", "1e3"};
  static const char *const blanks[] = {" ", " ", "\t", "  "};
  const char *words[5];
  int column = g_rand_int_range(rand, 0, G_N_ELEMENTS(words));
  g_autoptr(GString) line = g_string_new(NULL);
  FtPlainRows rows = {0};

  for (int i = 0; i < (int)G_N_ELEMENTS(words); i++) {
    words[i] = i == column ? word : PICK(rand, others);
    g_string_append_printf(line, "%s%s", words[i], PICK(rand, blanks));
  }
  line->str[line->len - 1] = '\n';

  g_autofree char *buffer = memcpy(g_malloc0(line->len + FT_LINES_PADDING), line->str, line->len);

  ft_plain_rows_read(&rows, &(FtLines){.at = buffer, .end = buffer + line->len},
                     G_N_ELEMENTS(words));
  for (int i = 0; rows.n_rows == 1 && i < (int)G_N_ELEMENTS(words); i++) {
    if (i == column)
      *value = rows.values[i];
    else
      ft_assert_near(rows.values[i], g_ascii_strtod(words[i], NULL), 0);
  }
  ft_plain_rows_clear(&rows);
  return rows.n_rows == 1;
}

START_TEST(the_quick_reader_takes_just_the_numbers_and_gives_the_bits_that_glib_gives)
{
  static const char strays[] = "..--+e,/:*n\x80\xa0\xb5\xff";
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  g_autoptr(GString) word = g_string_new(NULL);

  for (int i = 0; i < 300000; i++) {
    append_number(g_string_truncate(word, 0), rand);
    if (i % 3 == 0)
      word->str[g_rand_int_range(rand, 0, (int)word->len)] = strays[i / 3 % (sizeof strays - 1)];

    char *end = NULL;
    double expected = g_ascii_strtod(word->str, &end);
    double value = 0;
    gboolean is_read = read_plainly(word->str, rand, &value);

    if (is_read != (*end == '\0' && fabs(expected) <= 1e15) ||
        (is_read && (value != expected || !signbit(value) != !signbit(expected))))
      ck_abort_msg("“%s” is read as %.17g", word->str, value);
  }
}
END_TEST

START_TEST(a_clip_is_written_the_same_in_any_pieces)
{
  const char *format = _i == 0 ? "bvh" : "csv";
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  g_autoptr(FtClip) clip = ft_test_random_clip(rand, 5, 200);
  g_autoptr(GBytes) expected = ft_test_write(clip, format);

  for (int n_threads = 1; n_threads <= 4; n_threads++) {
    ft_pipeline_configure(n_threads, 2000 >> 2 * (n_threads - 1));

    g_autoptr(GBytes) written = ft_test_write(clip, format);

    ck_assert(g_bytes_equal(written, expected));
  }
}
END_TEST

static void
cancel_at_frame_100(const FtClip *base, gconstpointer data, int frame, double *row)
{
  GCancellable *const *cancellable = data;

  if (frame == 100)
    g_cancellable_cancel(*cancellable);
  g_assert(frame < 120);
  ft_clip_read_row(base, frame, row);
}

START_TEST(a_save_stops_soon_after_it_is_cancelled)
{
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(FtClip) base = ft_test_counting_clip(1000, "0.04");
  g_autoptr(FtClip) clip = ft_clip_new_view(base, ft_clip_get_info(base), cancel_at_frame_100,
                                            &cancellable, sizeof cancellable);
  g_autoptr(GOutputStream) stream = g_memory_output_stream_new_resizable();
  g_autoptr(GError) error = NULL;

  ft_pipeline_configure(4, 1);
  ck_assert(!ft_bvh_write(clip, NULL, stream, cancellable, &error));
  ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}
END_TEST

START_TEST(a_stream_that_fails_among_the_rows_gives_no_clip)
{
  g_autoptr(FtClip) whole = ft_test_counting_clip(20000, "0.04");
  g_autofree char *text = ft_test_clip_to_text(whole);
  g_autoptr(GInputStream) bytes = g_memory_input_stream_new_from_data(text, -1, NULL);
  g_autoptr(GCharsetConverter) converter = g_charset_converter_new("UTF-8", "ASCII", NULL);
  g_autoptr(GInputStream) stream = g_converter_input_stream_new(bytes, G_CONVERTER(converter));
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(GError) error = NULL;

  text[strlen(text) / 2] = '\xff';
  ft_pipeline_configure(4, 500);
  ck_assert_ptr_null(ft_clip_read(stream, "f", warnings, NULL, &error));
  ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA));
  ck_assert(g_str_has_prefix(error->message, "f: "));
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, values_and_messages_are_those_of_the_careful_reader);
  tcase_add_test(tests, good_rows_after_mostly_short_ones_do_not_hide_the_refusal);
  tcase_add_test(tests, the_quick_reader_takes_just_the_numbers_and_gives_the_bits_that_glib_gives);
  tcase_add_loop_test(tests, a_clip_is_written_the_same_in_any_pieces, 0, 2);
  tcase_add_test(tests, a_save_stops_soon_after_it_is_cancelled);
  tcase_add_test(tests, a_stream_that_fails_among_the_rows_gives_no_clip);
}
