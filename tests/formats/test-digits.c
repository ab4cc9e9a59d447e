#include "ft-digits.h"
#include "ft-test.h"

static const double sizes[] = {0.25, 0.3, 0.5, 0.8, 1.5, 2};

/* A chain with random offsets of five decimals, times `size`. */
static FtSkeleton *
new_skeleton(int n_joints, double size, gboolean is_rounded)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(7);
  FtSkeleton *skeleton = ft_skeleton_new();

  for (int j = 0; j < n_joints; j++) {
    FtVec3 offset;

    for (int axis = 0; axis < 3; axis++) {
      offset.at[axis] = g_rand_int_range(rand, -2000000, 2000000) / 1e5 * size;
      if (is_rounded)
        offset.at[axis] = ft_round_length(offset.at[axis]);
    }
    ft_skeleton_add_joint(skeleton, "Joint", j > 0 ? j - 1 : FT_NO_JOINT, offset);
  }
  return skeleton;
}

START_TEST(digits_confirm_a_resize_and_deny_one_that_never_was)
{
  g_autoptr(FtSkeleton) resized = new_skeleton(20, sizes[_i], FALSE);
  g_autoptr(FtSkeleton) plain = new_skeleton(20, 1, FALSE);

  ck_assert_int_eq(ft_digits_tell_size(resized, sizes[_i], 1), FT_DIGITS_CONFIRM);
  ck_assert_int_eq(ft_digits_tell_size(plain, sizes[_i], 1), FT_DIGITS_DENY);
}
END_TEST

START_TEST(rounding_or_a_lack_of_lengths_leaves_them_silent)
{
  g_autoptr(FtSkeleton) third = new_skeleton(20, 1.0 / 3, TRUE);
  g_autoptr(FtSkeleton) point = new_skeleton(3, 0, FALSE);

  ck_assert_int_eq(ft_digits_tell_size(third, 0.33, 1), FT_DIGITS_ARE_SILENT);
  ck_assert_int_eq(ft_digits_tell_size(point, 0.3, 1), FT_DIGITS_ARE_SILENT);
}
END_TEST

void
ft_test_add_all(TCase *tests)
{
  tcase_add_loop_test(tests, digits_confirm_a_resize_and_deny_one_that_never_was, 0,
                      G_N_ELEMENTS(sizes));
  tcase_add_test(tests, rounding_or_a_lack_of_lengths_leaves_them_silent);
}
