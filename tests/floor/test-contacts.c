#include "ft-contacts.h"
#include "ft-test.h"

/* Frames 1 to 7. */
static const guint8 left[] = {1, 1, 0, 0, 1, 0, 1};
static const guint8 right[] = {0, 0, 1, 1, 1, 0, 0};

static void
assert_ranges(const FtContacts *contacts, FtSide side, const char *expected)
{
  g_autoptr(GString) text = g_string_new("");

  for (FtRun frames = FT_RUN_START; ft_contacts_next(contacts, side, &frames);)
    g_string_append_printf(text, "[%d %d]", frames.first, frames.last);
  ck_assert_str_eq(text->str, expected);
}

/* `found` with one mark, in a clip whose frames are its source's and repeat after `period`. */
static FtContacts *
heed(const FtContacts *found, FtContactMark mark, int n_frames, int period)
{
  g_autoptr(FtSkeleton) skeleton = ft_skeleton_new();
  g_autoptr(GBytes) marks = g_bytes_new(&mark, sizeof mark);
  g_autoptr(FtClip) clip = ft_clip_new_stored(
      &(FtClipInfo){skeleton, n_frames, .source_step = 1, .contact_marks = marks, .period = period},
      NULL);

  return ft_contacts_heed_marks(found, clip);
}

START_TEST(a_correction_joins_or_splits_one_foots_ranges_in_a_copy)
{
  g_autoptr(FtContacts) found = ft_contacts_new(1, G_N_ELEMENTS(left), left, right);
  g_autoptr(FtContacts) joined = heed(found, (FtContactMark){FT_LEFT, TRUE, {4, 99}}, 8, 0);
  g_autoptr(FtContacts) split = heed(found, (FtContactMark){FT_RIGHT, FALSE, {4, 4}}, 8, 0);

  assert_ranges(found, FT_LEFT, "[1 2][5 5][7 7]");
  assert_ranges(joined, FT_LEFT, "[1 2][4 7]");
  assert_ranges(joined, FT_RIGHT, "[3 5]");
  assert_ranges(split, FT_RIGHT, "[3 3][5 5]");
  ck_assert(ft_contacts_is_planted(joined, FT_LEFT, 7));
  ck_assert(!ft_contacts_is_planted(joined, FT_LEFT, 11));
}
END_TEST

START_TEST(a_mark_holds_in_every_lap_of_a_cycle)
{
  g_autoptr(FtContacts) twice = heed(NULL, (FtContactMark){FT_RIGHT, TRUE, {3, 5}}, 13, 6);

  assert_ranges(twice, FT_LEFT, "");
  assert_ranges(twice, FT_RIGHT, "[3 5][9 11]");
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, a_correction_joins_or_splits_one_foots_ranges_in_a_copy);
  tcase_add_test(tests, a_mark_holds_in_every_lap_of_a_cycle);
}
