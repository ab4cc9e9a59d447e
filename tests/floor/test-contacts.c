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

START_TEST(a_correction_joins_or_splits_one_foots_ranges_in_a_copy)
{
  g_autoptr(FtContacts) found = ft_contacts_new(1, G_N_ELEMENTS(left), left, right);
  g_autoptr(FtContacts) joined = ft_contacts_correct(found, FT_LEFT, (FtRun){4, 99}, TRUE);
  g_autoptr(FtContacts) split = ft_contacts_correct(found, FT_RIGHT, (FtRun){4, 4}, FALSE);

  assert_ranges(found, FT_LEFT, "[1 2][5 5][7 7]");
  assert_ranges(joined, FT_LEFT, "[1 2][4 7]");
  assert_ranges(joined, FT_RIGHT, "[3 5]");
  assert_ranges(split, FT_RIGHT, "[3 3][5 5]");
  ck_assert(ft_contacts_is_planted(joined, FT_LEFT, 7));
  ck_assert(!ft_contacts_is_planted(joined, FT_LEFT, 11));
}
END_TEST

START_TEST(a_contact_carries_across_the_seam_of_a_cycle)
{
  g_autoptr(FtContacts) once = ft_contacts_new(1, G_N_ELEMENTS(left), left, right);
  g_autoptr(FtContacts) twice = ft_contacts_repeat(once, 6, 2);

  assert_ranges(twice, FT_LEFT, "[1 2][5 5][7 8][11 11][13 13]");
  assert_ranges(twice, FT_RIGHT, "[3 5][9 11]");
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_test(tests, a_correction_joins_or_splits_one_foots_ranges_in_a_copy);
  tcase_add_test(tests, a_contact_carries_across_the_seam_of_a_cycle);
}
