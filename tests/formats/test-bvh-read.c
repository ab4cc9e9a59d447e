/* Quirks beyond those in tests/data/cases, which tests/cli/test_expected.py covers. */
#include "ft-error.h"
#include "ft-pipeline.h"
#include "ft-test.h"

static const char clean[] = "HIERARCHY\nROOT Base\n{\nOFFSET 0 0 0\n"
                            "CHANNELS 2 Yposition Zrotation\n"
                            "JOINT Arm\n{\nOFFSET 1 2 3\nCHANNELS 1 Xrotation\n"
                            "End Site\n{\nOFFSET 4 5 6\n}\n}\n}\n"
                            "MOTION\nFrames: 3\nFrame Time: 0.04\n"
                            "10 20 30\n11 21 30\n12 22 32.5\n";

typedef struct {
  FtClip *clip;
  GError *error;
  char *warnings;
} Outcome;

static void
outcome_clear(Outcome *self)
{
  g_clear_pointer(&self->clip, ft_clip_unref);
  g_clear_error(&self->error);
  g_free(self->warnings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

static Outcome
read_bytes(const char *bytes, gsize size)
{
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_data(bytes, (gssize)size, NULL);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  GString *lines = g_string_new(NULL);
  Outcome outcome = {0};

  outcome.clip = ft_clip_read(stream, "f", warnings, NULL, &outcome.error);
  for (guint i = 0; i < warnings->len; i++)
    g_string_append_printf(lines, "%s%s", i > 0 ? "\n" : "", warnings->at[i].message);
  outcome.warnings = g_string_free(lines, FALSE);
  ck_assert((outcome.clip == NULL) != (outcome.error == NULL));
  return outcome;
}

typedef struct {
  const char *old, *new;
  const char *message; /* A pattern. */
} Change;

static Outcome
read_changed(const Change *change)
{
  g_autoptr(GString) text = g_string_new(clean);

  ck_assert(g_string_replace(text, change->old, change->new, 0) > 0);
  return read_bytes(text->str, text->len);
}

static void
assert_matches(const char *text, const char *pattern)
{
  ck_assert_msg(g_pattern_match_simple(pattern, text), "“%s” is not “%s”", text, pattern);
}

static void
assert_is_the_clean_clip(const Outcome *outcome, const char *warnings)
{
  ft_assert_no_error(outcome->error);

  g_autoptr(FtClip) clip = ft_test_clip_from_text(clean);
  g_autofree char *expected = ft_test_clip_to_text(clip);
  g_autofree char *written = ft_test_clip_to_text(outcome->clip);

  ck_assert_str_eq(written, expected);
  assert_matches(outcome->warnings, warnings);
}

static const Change harmless[] = {
    {"\n", "\r\r\n", ""},
    {" ", "\u00a0", ""},
    {"\n{\n", "{", ""},
    {"Frames: 3\nFrame Time: ", "Frames :3\nFrameTime:", ""},
    {"Frames: 3\nFrame Time: 0.04", "Frame Time: 0.04\nFrames: 3", ""},
    {"32.5\n", "32.5\n\x1a", ""},
    {"End Site", "EndSite", ""},
    {"4 5 6\n", "4 5 6\nCHANNELS 0\n", ""},
    {"OFFSET 4", "ROT 0 0 0 1\nOFFSET 4", "f:12: skipped 1 line*“ROT”"},
    {"HIERARCHY", "# Take 3\nHIERARCHY", "f:1: skipped 1 line*"},
    {"OFFSET 0 0 0\n", "", "f:5: joint “Base” has no OFFSET*"},
    {"CHANNELS 2", "CHANNELS 6", "f:5: the count after CHANNELS*"},
    {"Frames: 3\n", "", "f: the number of frames is not declared"},
    {"Frames: 3", "Frames: 99999999999999", "f:17: *99999999999999 frames, but has 3 rows"},
    {"21 30", "21 -1.#IND00", "f:20: 1 value is NaN*"},
    {"21 30", "21 1e999", "f:20: 1 value is NaN*"},
    {"21 30", "21 30 7", "f:20: 1 row has too many values*"},
    {"32.5\n", "32.5\n13 23 -", "f:22: dropped 1 line*"},
    /* The second list of keys happens to be as wide as a row. */
    {"32.5\n", "32.5\n1 0\n2 0 2\n", "f:22: dropped 2 lines*"},
    {"32.5\n", "32.5\nHIERARCHY\nMOTION\n7 8 9\n", "f:22: dropped 3 lines*"},
};

START_TEST(a_harmless_quirk_gives_the_clean_clip)
{
  g_auto(Outcome) outcome = read_changed(&harmless[_i]);

  assert_is_the_clean_clip(&outcome, harmless[_i].message);
}
END_TEST

static const Change harmful[] = {
    {clean, "", "f:1: the file is empty"},
    {clean, "HIERARCHY\nMOTION\n", "f:2: *no ROOT"},
    {"1 2 3", "1 2", "f:9: OFFSET needs three numbers*"},
    {"Xrotation", "Wrotation", "f:9: “Wrotation” is not a channel"},
    {"Yposition", "Zrotation", "f:5: *Zrotation twice"},
    {"JOINT", "JIONT", "f:8: *second OFFSET*"},
    {"4 5 6\n", "4 5 6\nCHANNELS 1 Xrotation\n", "f:13: the End Site*has channels"},
    {"0.04", "fast", "f:18: “fast”*not a number"},
    {"11 21", "11 1,234.5", "f:20: “1,234.5” is not a number"},
    {"11 21", "11 0x15", "f:20: “0x15” is not a number"},
    {"30\n1", "30 1", "f:19: *3 channels*9 values"},
};

START_TEST(what_cannot_be_trusted_is_refused_with_line_and_cause)
{
  g_auto(Outcome) outcome = read_changed(&harmful[_i]);

  ck_assert(g_error_matches(outcome.error, FT_ERROR, FT_ERROR_FILE));
  assert_matches(outcome.error->message, harmful[_i].message);
}
END_TEST

START_TEST(utf16_is_read_in_either_byte_order)
{
  g_autofree char *marked = g_strconcat("\ufeff", clean, NULL);
  gsize size = 0;
  g_autofree char *wide =
      g_convert(marked, -1, _i == 0 ? "UTF-16LE" : "UTF-16BE", "UTF-8", NULL, &size, NULL);
  g_auto(Outcome) outcome = read_bytes(wide, size);

  assert_is_the_clean_clip(&outcome, "");
}
END_TEST

/* This moves the edge of the reader's first block across every byte of a clip. */
START_TEST(the_edge_of_the_buffer_changes_nothing)
{
  g_autoptr(GString) text = g_string_new(clean);

  g_string_replace(text, "Frames: 3", "Frames: 4", 1);
  g_string_replace(text, "\n", "\r\n", 0);
  for (gsize before = 0; before <= text->len; before++) {
    g_autofree char *padding = g_strnfill(ft_pipeline_get_piece_bytes() - before, ' ');
    g_autoptr(GString) padded = g_string_new(padding);

    g_string_append(padded, text->str);

    g_auto(Outcome) outcome = read_bytes(padded->str, padded->len);

    assert_is_the_clean_clip(&outcome, "f:17: the file declares 4 frames, but has 3 rows");
  }
}
END_TEST

static Outcome
read_joints(int n_joints, gboolean nested)
{
  g_autoptr(GString) text = g_string_new("HIERARCHY\nROOT j0 { OFFSET 0 0 0 CHANNELS 0\n");

  for (int j = 1; j < n_joints; j++)
    g_string_append_printf(text, "JOINT j%d { OFFSET 0 1 0 CHANNELS 0 %s\n", j, nested ? "" : "}");
  for (int j = 0; j < (nested ? n_joints : 1); j++)
    g_string_append(text, "}\n");
  return read_bytes(text->str, text->len);
}

START_TEST(joints_are_read_up_to_the_limit_and_no_further)
{
  int limit = _i == 0 ? 4096 : 512;
  g_auto(Outcome) at = read_joints(limit, _i == 1);
  g_auto(Outcome) past = read_joints(limit + 1, _i == 1);

  ft_assert_no_error(at.error);
  ck_assert_int_eq(ft_clip_get_info(at.clip)->skeleton->n_joints, limit);
  ck_assert(g_error_matches(past.error, FT_ERROR, FT_ERROR_LIMIT));
}
END_TEST

START_TEST(an_endless_line_is_refused)
{
  gsize size = (gsize)17 << 20;
  g_autofree char *text = g_strnfill(size, 'x');
  g_auto(Outcome) outcome = read_bytes(text, size);

  ck_assert(g_error_matches(outcome.error, FT_ERROR, FT_ERROR_LIMIT));
}
END_TEST

/* Whatever opens must save as a file that opens to the same values. */
static void
assert_is_refused_or_sound(const char *bytes, gsize size)
{
  g_auto(Outcome) outcome = read_bytes(bytes, size);

  if (outcome.clip == NULL) {
    assert_matches(outcome.error->message, "f:*: *");
    return;
  }

  g_autofree char *saved = ft_test_clip_to_text(outcome.clip);
  g_autoptr(FtClip) again = ft_test_clip_from_text(saved);
  g_autofree char *saved_again = ft_test_clip_to_text(again);

  ck_assert(g_utf8_validate(outcome.warnings, -1, NULL));
  ft_test_assert_same_rows(outcome.clip, again, 0);
  ck_assert_str_eq(saved_again, saved);
}

START_TEST(a_file_cut_anywhere_is_refused_or_sound)
{
  for (gsize size = 0; size < sizeof clean; size++)
    assert_is_refused_or_sound(clean, size);
}
END_TEST

START_TEST(a_damaged_file_is_refused_or_sound)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);

  for (int i = 0; i < 3000; i++) {
    g_autoptr(GString) text = g_string_new(clean);

    for (int n = 0; n <= i % 3; n++) {
      int at = g_rand_int_range(rand, 0, (int)text->len - 12);
      int length = g_rand_int_range(rand, 1, 12);

      if (g_rand_boolean(rand))
        text->str[at] = (char)g_rand_int_range(rand, 0, 256);
      else if (g_rand_boolean(rand))
        g_string_erase(text, at, length);
      else
        g_string_insert_len(text, at, clean + g_rand_int_range(rand, 0, 150), length);
    }
    assert_is_refused_or_sound(text->str, text->len);
  }
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, a_harmless_quirk_gives_the_clean_clip, 0, G_N_ELEMENTS(harmless));
  tcase_add_loop_test(tests, what_cannot_be_trusted_is_refused_with_line_and_cause, 0,
                      G_N_ELEMENTS(harmful));
  tcase_add_loop_test(tests, utf16_is_read_in_either_byte_order, 0, 2);
  tcase_add_test(tests, the_edge_of_the_buffer_changes_nothing);
  tcase_add_loop_test(tests, joints_are_read_up_to_the_limit_and_no_further, 0, 2);
  tcase_add_test(tests, an_endless_line_is_refused);
  tcase_add_test(tests, a_file_cut_anywhere_is_refused_or_sound);
  tcase_add_test(tests, a_damaged_file_is_refused_or_sound);
}
