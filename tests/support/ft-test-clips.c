#include "ft-detect.h"
#include "ft-test.h"

FtClip *
ft_test_clip_from_text(const char *bvh)
{
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_data(bvh, -1, NULL);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(GError) error = NULL;
  FtClip *clip = ft_clip_read(stream, "text", warnings, NULL, &error);

  ft_assert_no_error(error);
  return clip;
}

FtClip *
ft_test_counting_clip(int n_frames, const char *frame_time)
{
  g_autoptr(GString) text = g_string_new("ROOT Base { OFFSET 0 0 0 CHANNELS 1 Xposition }\n");

  g_string_append_printf(text, "MOTION\nFrames: %d\nFrame Time: %s\n", n_frames, frame_time);
  for (int frame = 0; frame < n_frames; frame++)
    g_string_append_printf(text, "%d\n", frame);
  return ft_test_clip_from_text(text->str);
}

GBytes *
ft_test_write(FtClip *clip, const char *format)
{
  g_autoptr(GOutputStream) stream = g_memory_output_stream_new_resizable();
  g_autoptr(GError) error = NULL;

  ft_format_find(format)->write(clip, NULL, stream, NULL, &error);
  ft_assert_no_error(error);
  ck_assert(g_output_stream_close(stream, NULL, NULL));
  return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(stream));
}

char *
ft_test_clip_to_text(FtClip *clip)
{
  g_autoptr(GBytes) bytes = ft_test_write(clip, "bvh");

  return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

FtVec3
ft_test_random_vec3(GRand *rand, double reach)
{
  FtVec3 vector;

  for (int axis = 0; axis < 3; axis++)
    vector.at[axis] = g_rand_double_range(rand, -reach, reach);
  return vector;
}

FtQuat
ft_test_random_quat(GRand *rand)
{
  FtVec3 axis = ft_vec3_normalize(ft_test_random_vec3(rand, 1));

  return ft_quat_from_axis_angle(axis, g_rand_double_range(rand, -2 * G_PI, 2 * G_PI));
}

static void
add_channels(FtSkeleton *skeleton, FtChannelKind kind, int first, int step)
{
  for (int i = 0; i < 3; i++)
    ft_skeleton_add_channel(skeleton, (FtChannel){kind, (first + i * step) % 3});
}

FtSkeleton *
ft_test_random_skeleton(GRand *rand, int n_joints)
{
  FtSkeleton *skeleton = ft_skeleton_new();

  for (int j = 0; j < n_joints; j++) {
    g_autofree char *name = g_strdup_printf("j%d", j);
    int parent = j - 1;

    while (parent > 0 && g_rand_int_range(rand, 0, 3) == 0)
      parent = skeleton->joints[parent].parent;
    if (parent != j - 1)
      ft_skeleton_add_tip(skeleton, j - 1, ft_test_random_vec3(rand, 10));
    ft_skeleton_add_joint(skeleton, name, parent, ft_test_random_vec3(rand, 20));
    if (j == 0 || g_rand_int_range(rand, 0, 5) == 0)
      add_channels(skeleton, FT_POSITION, FT_X, 1);

    int first = g_rand_int_range(rand, 0, 3);

    add_channels(skeleton, FT_ROTATION, first, g_rand_int_range(rand, 1, 3));
  }
  ft_skeleton_add_tip(skeleton, n_joints - 1, ft_test_random_vec3(rand, 10));
  return skeleton;
}

static void
fill_row(GRand *rand, const FtSkeleton *skeleton, double *row)
{
  for (int j = 0; j < skeleton->n_joints; j++) {
    const FtJoint *joint = &skeleton->joints[j];
    FtVec3 position = ft_vec3_add(joint->offset, ft_test_random_vec3(rand, j == 0 ? 100 : 1));

    for (int i = 0; i < joint->n_channels; i++) {
      FtChannel channel = joint->channels[i];

      *row++ = channel.kind == FT_POSITION ? position.at[channel.axis]
                                           : g_rand_double_range(rand, -180, 180);
    }
  }
}

FtClip *
ft_test_random_clip(GRand *rand, int n_joints, int n_frames)
{
  g_autoptr(FtSkeleton) skeleton = ft_test_random_skeleton(rand, n_joints);
  FtClipInfo info = {.skeleton = skeleton, .n_frames = n_frames, .frame_time = 1.0 / 30};
  double *rows = g_new(double, (gsize)n_frames * skeleton->n_columns);

  for (int frame = 0; frame < n_frames; frame++)
    fill_row(rand, skeleton, rows + (gsize)frame * skeleton->n_columns);

  g_autoptr(FtClip) raw = ft_clip_new_stored(&info, rows);
  FtStated stated = {
      .metres_per_unit = 0.01, .states_up = TRUE, .up = FT_UP_Y, .states_reference = TRUE};

  return ft_clip_detect(raw, &stated, FALSE);
}

FtVec3
ft_test_get_position(const FtClip *clip, int frame, const char *joint)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  g_autofree FtTransform *world = g_new(FtTransform, skeleton->n_joints);
  int index = ft_skeleton_find_joint(skeleton, joint);

  if (index == FT_NO_JOINT)
    ck_abort_msg("there is no joint %s", joint);
  ft_clip_read_world(clip, frame, world);
  return world[index].position;
}

double
ft_test_get_value(const FtClip *clip, int frame, int column)
{
  g_autofree double *row = ft_clip_new_row(clip);

  ft_clip_read_row(clip, frame, row);
  return row[column];
}

void
ft_test_assert_same_rows(const FtClip *a, const FtClip *b, double tolerance)
{
  const FtClipInfo *info = ft_clip_get_info(a);
  g_autofree double *row_a = ft_clip_new_row(a);
  g_autofree double *row_b = ft_clip_new_row(b);

  ck_assert_int_eq(info->n_frames, ft_clip_get_info(b)->n_frames);
  ck_assert_int_eq(info->skeleton->n_columns, ft_clip_get_info(b)->skeleton->n_columns);
  for (int frame = 0; frame < info->n_frames; frame++) {
    ft_clip_read_row(a, frame, row_a);
    ft_clip_read_row(b, frame, row_b);
    for (int i = 0; i < info->skeleton->n_columns; i++) {
      if (!(fabs(row_a[i] - row_b[i]) <= tolerance))
        ck_abort_msg("frame %d, column %d: %.17g and %.17g", frame, i, row_a[i], row_b[i]);
    }
  }
}
