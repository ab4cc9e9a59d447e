/* What is written holds no NaN or infinity, and what Footing can read reads back. */
#include "ft-aligned.h"
#include "ft-anim.h"
#include "ft-embody.h"
#include "ft-error.h"
#include "ft-fuzz.h"
#include "ft-readers.h"
#include "ft-root-position.h"
#include "ft-samples.h"

#include <string.h>

void
ft_fuzz_check_same(const FtClip *clip, const FtClip *model)
{
  const FtClipInfo *before = ft_clip_get_info(model), *after = ft_clip_get_info(clip);
  g_autofree double *wanted = ft_clip_new_row(model);
  g_autofree double *row = ft_clip_new_row(clip);

  g_assert_cmpint(after->skeleton->n_joints, ==, before->skeleton->n_joints);
  g_assert_cmpint(after->skeleton->n_columns, ==, before->skeleton->n_columns);
  g_assert_cmpint(after->n_frames, ==, before->n_frames);
  g_assert_cmpfloat(after->frame_time, ==, before->frame_time);
  for (int frame = 0; frame < after->n_frames; frame++) {
    ft_clip_read_row(model, frame, wanted);
    ft_clip_read_row(clip, frame, row);
    for (int column = 0; column < after->skeleton->n_columns; column++)
      g_assert_cmpfloat(row[column], ==, wanted[column]);
  }
}

/* An edit can take a number past what the reader accepts. */
static gboolean
is_within_limits(const FtClip *clip)
{
  const FtSkeleton *skeleton = ft_clip_get_info(clip)->skeleton;
  g_autofree double *row = ft_clip_new_row(clip);
  double largest = 0;

  for (int j = 0; j < skeleton->n_joints; j++)
    largest = fmax(largest, ft_vec3_length(skeleton->joints[j].offset));
  for (int t = 0; t < skeleton->n_tips; t++)
    largest = fmax(largest, ft_vec3_length(skeleton->tips[t].offset));
  for (int frame = 0; frame < ft_clip_get_info(clip)->n_frames; frame++) {
    ft_clip_read_row(clip, frame, row);
    for (int column = 0; column < skeleton->n_columns; column++)
      largest = fmax(largest, fabs(row[column]));
  }
  return largest <= FT_MAX_MAGNITUDE;
}

static void
check_bvh(FtClip *written, GInputStream *stream)
{
  if (!is_within_limits(written))
    return;

  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(GError) error = NULL;
  g_autoptr(FtClip) clip = ft_clip_read(stream, "output", warnings, NULL, &error);

  g_assert_no_error(error);

  /* The writer may have moved the root's offset into its position. */
  gboolean was_zeroed = ft_root_is_ambiguous(ft_clip_get_info(written)->skeleton) &&
                        !ft_root_is_ambiguous(ft_clip_get_info(clip)->skeleton);
  g_autoptr(FtClip) spelt = was_zeroed ? ft_root_zero_offsets(written) : ft_clip_ref(written);
  g_autoptr(FtClip) model = ft_clip_store_aligned(spelt, NULL, NULL);

  ft_fuzz_check_same(clip, model);
}

static void
check_anim(GInputStream *stream)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(FtSlAnimation) animation = ft_anim_parse(stream, "output", NULL, NULL, &error);

  g_assert_no_error(error);
  g_assert_cmpuint(animation->tracks->len, >, 0);
}

/* A clip can be wilder than a model may be, but the file's structure must hold. */
static void
check_model(GInputStream *stream)
{
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(GError) error = NULL;
  g_autoptr(FtAsset) asset = ft_asset_read(stream, NULL, "output", warnings, NULL, &error);

  ft_fuzz_check_outcome(asset != NULL, &error);
  g_assert_true(asset == NULL || asset->model != NULL);
}

/* A joint may really be called "nan". */
static void
check_text(const FtSkeleton *skeleton, const char *text, gsize size)
{
  static const char *const words[] = {"nan", "inf"};

  g_assert_true(g_utf8_validate_len(text, size, NULL));
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
    gboolean is_name = FALSE;

    for (int j = 0; j < skeleton->n_joints; j++)
      is_name |= strstr(skeleton->joints[j].label, words[i]) != NULL;
    for (const char *at = text; !is_name && (at = strstr(at, words[i])) != NULL; at++)
      g_assert_true(g_ascii_isalpha(at[-1]) || g_ascii_isalpha(at[strlen(words[i])]));
  }
}

/* The binary chunk holds floats, and whole numbers too small to look like NaN. */
static void
check_glb(const FtSkeleton *skeleton, const char *bytes, gsize size)
{
  const guint32 *words = (gconstpointer)bytes;
  gsize json_size = GUINT32_FROM_LE(words[3]);
  g_autofree char *json = g_strndup(bytes + 20, json_size);

  g_assert_cmpuint(GUINT32_FROM_LE(words[2]), ==, size);
  check_text(skeleton, json, json_size);
  for (gsize i = (28 + json_size) / 4; i < size / 4; i++)
    g_assert_true((GUINT32_FROM_LE(words[i]) & 0x7f800000) != 0x7f800000);
}

static void
write_format(FtClip *clip, const FtFormat *format)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autoptr(GOutputStream) output = g_memory_output_stream_new_resizable();
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(GError) error = NULL;
  FtExportOptions options = {info->n_frames % 2, "clip", warnings};
  gboolean is_written = format->write(clip, &options, output, NULL, &error);

  ft_fuzz_check_outcome(is_written, &error);
  if (!is_written)
    return;
  g_output_stream_write(output, "", 1, NULL, NULL);

  const char *bytes = g_memory_output_stream_get_data(G_MEMORY_OUTPUT_STREAM(output));
  gsize size = g_memory_output_stream_get_data_size(G_MEMORY_OUTPUT_STREAM(output)) - 1;
  g_autoptr(GInputStream) input = g_memory_input_stream_new_from_data(bytes, (gssize)size, NULL);

  if (g_str_equal(format->name, "bvh"))
    check_bvh(clip, input);
  else if (g_str_equal(format->name, "anim"))
    check_anim(input);
  /* A character's own text and images may hold anything. */
  else if (g_str_equal(format->name, "glb") && info->skin == NULL)
    check_glb(info->skeleton, bytes, size);
  else if (g_strv_contains((const char *[]){"glb", "fbx", "vrma", NULL}, format->name))
    check_model(input);
  else
    check_text(info->skeleton, bytes, size);
}

static void
extract_features(const FtResult *result)
{
  int n_frames = ft_clip_get_info(result->clip)->n_frames;
  FtDatasetOptions options = FT_DATASET_OPTIONS_INIT;
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(GError) error = NULL;
  FtExemplar exemplar = {"exemplar",
                         ft_dataset_clip_new(result->clip, FALSE, FALSE, warnings, &error)};

  options.representation = n_frames % 4;
  options.has_positions = TRUE;
  options.has_velocities = n_frames > 2;
  options.has_contacts = n_frames % 3 == 0;

  gboolean is_ready = exemplar.clip != NULL && ft_exemplar_prepare(&exemplar, &options, &error);
  g_autoptr(FtFeatures) features =
      is_ready ? ft_features_new(exemplar.clip, &options, exemplar.feet, NULL, NULL, &error) : NULL;

  ft_fuzz_check_outcome(features != NULL, &error);
  for (int i = 0; features != NULL && i < features->n_arrays; i++)
    ft_fuzz_check_finite(features->arrays[i].data, ft_array_get_length(&features->arrays[i]));
  ft_exemplar_clear(&exemplar);
}

void
ft_fuzz_write(const FtResult *result)
{
  g_autoptr(FtStage) stage = ft_stage_new(result->clip, &result->avatar);
  g_autoptr(FtClip) figure = ft_stage_embody(stage);

  for (const FtFormat *format = ft_formats; format->name != NULL; format++)
    write_format(format->carries_body ? figure : result->clip, format);
  extract_features(result);
}
