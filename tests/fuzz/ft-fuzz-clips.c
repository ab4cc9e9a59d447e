/* The readers. */
#include "ft-anim.h"
#include "ft-bvh.h"
#include "ft-fuzz.h"
#include "ft-npy.h"
#include "ft-pipeline.h"
#include "ft-readers.h"
#include "ft-recipe-files.h"

#include <string.h>

/* A few bytes of .anim can ask for minutes of frames, which is sound but slow. */
#define MAX_ANIM_SECONDS 1
/* The same goes for a model's take, until it is so long that it must be refused. */
#define SLOW_TAKE_SECONDS 2
#define HOPELESS_TAKE_SECONDS 1e6

gsize
ft_fuzz_measure_recipe(const char *data, gsize size)
{
  const char *end = size > 0 && *data == FT_FUZZ_RECIPE_MARK ? memchr(data, '\n', size) : NULL;

  return end != NULL ? end + 1 - data : 0;
}

static FtRecipe *
read_recipe(const char *data, gsize size)
{
  g_autofree char *line = g_strndup(data, ft_fuzz_measure_recipe(data, size));
  g_auto(GStrv) words = g_strsplit_set(line != NULL ? line : "", " \n", -1);
  FtRecipe *recipe = ft_recipe_new();

  for (char **word = words; *word != NULL; word++) {
    g_auto(GStrv) sides = g_strsplit(*word, "=", 2);

    if (sides[0] != NULL && ft_setting_find(sides[0]) != NULL)
      ft_recipe_set_from_text(&recipe, sides[0], sides[1] != NULL ? sides[1] : "true", NULL);
  }
  return recipe;
}

static GInputStream *
open_clip(const char *data, gsize size)
{
  gsize start = ft_fuzz_measure_recipe(data, size);

  return g_memory_input_stream_new_from_data(data + start, (gssize)(size - start), NULL);
}

/* `messages` gets the warnings, and then any error. */
static FtClip *
read_clip(__typeof__(ft_bvh_read) *read, const char *data, gsize size, char **messages)
{
  g_autoptr(GInputStream) stream = open_clip(data, size);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(GError) error = NULL;
  GString *lines = g_string_new(NULL);
  g_autoptr(FtAsset) asset = read(stream, "input", warnings, NULL, &error);
  FtClip *clip = asset != NULL ? ft_asset_new_clip(asset, 0, NULL, NULL, NULL) : NULL;

  g_assert_true(error == NULL || g_str_has_prefix(error->message, "input:"));
  for (guint i = 0; i < warnings->len; i++)
    g_string_append_printf(lines, "%s\n", warnings->at[i].message);
  *messages = g_string_free(g_string_append(lines, error != NULL ? error->message : ""), FALSE);
  g_assert_true(g_utf8_validate(*messages, -1, NULL));
  ft_fuzz_check_outcome(clip != NULL, &error);
  return clip;
}

/* A large file is read in pieces, on several threads. Neither may change the outcome. */
static void
check_in_pieces(const char *data, gsize size, const FtClip *whole, const char *whole_messages)
{
  g_autofree char *messages = NULL;

  ft_pipeline_configure(size % 8 == 0 ? 3 : 1, 1 + size % 61);

  g_autoptr(FtClip) clip = read_clip(ft_bvh_read, data, size, &messages);

  ft_pipeline_configure(0, 0);
  g_assert_cmpstr(messages, ==, whole_messages);
  if (whole != NULL)
    ft_fuzz_check_same(clip, whole);
}

gboolean
ft_fuzz_bvh(const char *data, gsize size)
{
  g_autofree char *messages = NULL;
  g_autoptr(FtClip) clip = read_clip(ft_bvh_read, data, size, &messages);
  g_autoptr(FtRecipe) recipe = read_recipe(data, size);

  check_in_pieces(data, size, clip, messages);
  return clip != NULL && ft_fuzz_run(clip, recipe);
}

gboolean
ft_fuzz_anim(const char *data, gsize size)
{
  g_autoptr(GInputStream) stream = open_clip(data, size);
  g_autoptr(FtSlAnimation) animation = ft_anim_parse(stream, "input", NULL, NULL, NULL);

  if (animation != NULL && animation->duration > MAX_ANIM_SECONDS)
    return FALSE;

  g_autofree char *messages = NULL;
  g_autoptr(FtClip) clip = read_clip(ft_anim_read, data, size, &messages);
  g_autoptr(FtRecipe) recipe = read_recipe(data, size);

  return clip != NULL && ft_fuzz_run(clip, recipe);
}

gboolean
ft_fuzz_npy(const char *data, gsize size)
{
  g_autoptr(GInputStream) stream = open_clip(data, size);
  g_autoptr(FtRecipe) recipe = read_recipe(data, size);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(GError) error = NULL;
  g_autoptr(FtClip) clip = ft_clip_read(stream, "input.npy", warnings, NULL, &error);

  g_assert_true(error == NULL || g_utf8_validate(error->message, -1, NULL));
  ft_fuzz_check_outcome(clip != NULL, &error);
  return clip != NULL && ft_npy_is_source_of(clip) && ft_fuzz_run(clip, recipe);
}

/* With the walker on it, as a character. */
static void
wear(FtAsset *asset, const FtRecipe *given)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(FtRecipe) recipe =
      ft_recipe_select(given, (const char *[]){"scale", "ground", "lock-feet", NULL});
  g_autoptr(FtClip) character =
      ft_asset_new_clip(asset, FT_REST_POSE, asset->remarks, NULL, &error);

  ft_fuzz_check_outcome(character != NULL, &error);
  if (character == NULL || asset->model->fits_second_life)
    return;
  ft_recipe_set_string(&recipe, "character", "input");
  ft_recipe_set_loaded(&recipe, "character", g_steal_pointer(&character),
                       (GDestroyNotify)ft_clip_unref);
  ft_fuzz_run(ft_fuzz_get_walker(), recipe);
}

static gboolean
fuzz_model(const char *name, const char *data, gsize size)
{
  g_autoptr(GInputStream) stream = open_clip(data, size);
  g_autoptr(FtRecipe) recipe = read_recipe(data, size);
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(GError) error = NULL;
  g_autoptr(FtAsset) asset = ft_asset_read(stream, NULL, name, warnings, NULL, &error);

  ft_fuzz_check_outcome(asset != NULL, &error);
  if (asset == NULL || asset->model == NULL)
    return FALSE;
  for (int take = 0; take < (int)asset->takes->len; take++) {
    double seconds = ft_asset_get_take(asset, take)->duration;

    if (seconds > SLOW_TAKE_SECONDS && seconds < HOPELESS_TAKE_SECONDS)
      return FALSE;
  }

  g_autoptr(FtClip) clip = ft_asset_new_clip(asset, 0, warnings, NULL, &error);

  ft_fuzz_check_outcome(clip != NULL, &error);
  wear(asset, recipe);
  return clip != NULL && ft_fuzz_run(clip, recipe);
}

gboolean
ft_fuzz_fbx(const char *data, gsize size)
{
  return fuzz_model("input.fbx", data, size);
}

gboolean
ft_fuzz_gltf(const char *data, gsize size)
{
  return fuzz_model("input.gltf", data, size);
}

gboolean
ft_fuzz_collada(const char *data, gsize size)
{
  return fuzz_model("input.dae", data, size);
}
