#include "ft-detect.h"
#include "ft-test.h"

#define N_JOINTS 20

/* In metres, for the trunk, the left arm and the left leg. */
static const double offsets[12][3] = {
    {0, 0.98, 0}, {0, 0.3, 0},  {0, 0.17, 0},     {0, 0.1, 0},   {0.04, 0.13, 0}, {0.14, 0, 0},
    {0.29, 0, 0}, {0.25, 0, 0}, {0.09, -0.05, 0}, {0, -0.43, 0}, {0, -0.42, 0},   {0, -0.06, 0.13},
};

static char *
name_joint(const FtTestPerson *person, int joint, int row, gboolean is_right)
{
  if (person->names == NULL)
    return g_strdup_printf("bone%d", joint);

  g_auto(GStrv) names = g_strsplit(person->names, ",", -1);

  g_assert(g_strv_length(names) == G_N_ELEMENTS(offsets));

  GString *name = g_string_new(names[row]);

  g_string_replace(name, "$", is_right ? person->right : person->left, 1);
  return g_string_free(name, FALSE);
}

FtClip *
ft_test_person(const FtTestPerson *person)
{
  static const int first_rows[] = {0, 4, 4, 8, 8};
  static const int attachments[] = {FT_NO_JOINT, 1, 1, 0, 0};
  g_autoptr(FtSkeleton) skeleton = ft_skeleton_new();
  FtQuat turn = ft_quat_invert(ft_up_get_turn_to_y(person->up));

  for (int j = 0; j < N_JOINTS; j++) {
    int chain = j / 4;
    int row = first_rows[chain] + j % 4;
    gboolean is_right = chain == 2 || chain == 4;
    g_autofree char *name = name_joint(person, j, row, is_right);
    FtVec3 offset =
        ft_vec3(offsets[row][0] * (is_right ? -1 : 1), offsets[row][1], offsets[row][2]);

    ft_skeleton_add_joint(skeleton, name, j % 4 == 0 ? attachments[chain] : j - 1,
                          ft_vec3_scale(ft_quat_rotate(turn, offset), 1 / person->metres_per_unit));
    for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
      ft_skeleton_add_channel(skeleton, (FtChannel){FT_ROTATION, axis});
  }

  FtClipInfo info = {.skeleton = skeleton, .n_frames = 1, .frame_time = 0.04};
  g_autoptr(FtClip) raw = ft_clip_new_stored(&info, g_new0(double, skeleton->n_columns));

  return ft_clip_detect(raw, NULL, FALSE);
}
