/* What becomes of a clip once it is read. */
#include "ft-couple.h"
#include "ft-entries.h"
#include "ft-error.h"
#include "ft-fix.h"
#include "ft-fuzz.h"
#include "ft-joint-map.h"
#include "ft-measures.h"
#include "ft-preflight.h"
#include "ft-readers.h"
#include "ft-recipe-files.h"
#include "ft-scene.h"

/* Longer results only slow the search, until they are so long that they must be refused. */
#define MAX_FRAMES 64
/* The preflight tries other frame rates, so its work grows with the duration. */
#define MAX_PREFLIGHT_SECONDS 0.6

void
ft_fuzz_check_outcome(gboolean is_done, GError **error)
{
  g_assert_true(is_done == (*error == NULL));
  g_assert_true(is_done || g_utf8_validate((*error)->message, -1, NULL));
  g_clear_error(error);
}

void
ft_fuzz_check_finite(const double *values, gsize n_values)
{
  for (gsize i = 0; i < n_values; i++)
    g_assert_true(isfinite(values[i]));
}

FtClip *
ft_fuzz_get_walker(void)
{
  static FtClip *walker;

  if (walker == NULL) {
    g_autoptr(GFile) file = g_file_new_for_path(FUZZ_FOLDER "/inputs/bvh/walk.bvh");
    g_autoptr(FtWarnings) warnings = ft_warnings_new();

    walker = ft_clip_load(file, "walker", warnings, NULL, NULL);
    g_assert_nonnull(walker);
  }
  return walker;
}

static FtClip *
stand_in(const char *name, FtClip *source)
{
  return ft_clip_ref(g_str_equal(name, "source") ? source : ft_fuzz_get_walker());
}

static void
stand_in_for_files(FtRecipe **recipe, FtClip *source)
{
  const char *target = ft_recipe_get_string(*recipe, "retarget");
  const char *partner = ft_recipe_get_string(*recipe, "partner");
  GVariant *joined = ft_recipe_get(*recipe, "append");

  if (joined != NULL) {
    GPtrArray *clips = g_ptr_array_new_with_free_func((GDestroyNotify)ft_clip_unref);

    for (int i = 0; i < ft_entries_count(joined); i++)
      g_ptr_array_add(clips, stand_in(ft_joined_clip_get(joined, i).path, source));
    ft_recipe_set_loaded(recipe, "append", clips, (GDestroyNotify)g_ptr_array_unref);
  }
  if (target != NULL && !ft_recipe_targets_second_life(*recipe))
    ft_recipe_set_loaded(recipe, "retarget", stand_in(target, source),
                         (GDestroyNotify)ft_clip_unref);
  if (partner != NULL)
    ft_recipe_set_loaded(recipe, "partner", stand_in(partner, source),
                         (GDestroyNotify)ft_clip_unref);
  if (ft_recipe_get_loaded(*recipe, "map") == NULL)
    ft_recipe_set(recipe, "map", NULL);
  if (ft_recipe_get_loaded(*recipe, "character") == NULL)
    ft_recipe_set(recipe, "character", NULL);
}

static gboolean
is_slow(double n_frames)
{
  return n_frames > MAX_FRAMES && n_frames < 2.0 * FT_MAX_VALUES;
}

static gboolean
would_be_slow(const FtClip *source, const FtRecipe *recipe)
{
  const GPtrArray *joined = ft_recipe_get_loaded(recipe, "append");
  double own_rate = ft_clip_get_rate(source);
  double rate = ft_recipe_get_number(recipe, "fps");
  double n_frames = ft_clip_get_info(source)->n_frames - 1;

  for (guint i = 0; joined != NULL && i < joined->len; i++)
    n_frames += ft_clip_get_duration(joined->pdata[i]) * own_rate;
  if (is_slow(n_frames))
    return TRUE;
  n_frames *= (rate > 0 ? rate / own_rate : 1) / ft_recipe_get_number(recipe, "speed");
  /* A trim can bring any length back under the limit. */
  return is_slow(n_frames) || (n_frames > MAX_FRAMES && ft_recipe_get(recipe, "trim") != NULL);
}

static void
check_rows(const FtClip *clip)
{
  const FtClipInfo *info = ft_clip_get_info(clip);
  g_autofree double *row = ft_clip_new_row(clip);

  g_assert_true(isfinite(info->frame_time) && info->frame_time > 0);
  for (int frame = 0; frame < info->n_frames; frame++) {
    ft_clip_read_row(clip, frame, row);
    ft_fuzz_check_finite(row, info->skeleton->n_columns);
  }
}

static void
check_measures(const FtVerdict *verdict)
{
  /* Two frames may claim to last a day, which is sound but slow. */
  if (ft_clip_get_duration(verdict->result->clip) > 60)
    return;

  FtMeasures measures = ft_measures_take(verdict, NULL);

  for (FtMeasure measure = 0; measure < FT_N_MEASURES; measure++)
    g_assert_false(measures.at[measure] < 0 || isinf(measures.at[measure]));
}

static void
check_verdict(const FtVerdict *verdict)
{
  const double figures[] = {verdict->worst_float, verdict->worst_sink,  verdict->from_size,
                            verdict->from_offset, verdict->from_source, verdict->slide_speed};

  ft_fuzz_check_finite(figures, G_N_ELEMENTS(figures));
  ft_fuzz_check_finite(verdict->analysis->clearance, verdict->analysis->n_frames);
  ft_fuzz_check_finite(verdict->analysis->footing, verdict->analysis->n_frames);
  g_assert_true(g_utf8_validate(verdict->explanation, -1, NULL));
}

static void
check_floats(const float *values, gsize n_bytes)
{
  for (gsize i = 0; i < n_bytes / sizeof *values; i++)
    g_assert_true(isfinite(values[i]));
}

static gboolean
shows_the_figure(FtScene *scene)
{
  const GArray *figure = scene->layers[FT_LAYER_FIGURE];

  for (guint i = 0; i < figure->len; i++) {
    vec4 point;

    glm_vec4(g_array_index(figure, FtSceneCapsule, i).from, 1, point);
    glm_mat4_mulv(scene->lens.view_projection, point, point);
    if (fmaxf(fabsf(point[0]), fmaxf(fabsf(point[1]), fabsf(point[2]))) < point[3])
      return TRUE;
  }
  return FALSE;
}

/* All of a picture but OpenGL. */
static void
check_scene(const FtResult *result, const FtVerdict *verdict, FtView view)
{
  g_autoptr(FtStage) stage = ft_stage_new(result->clip, &result->avatar);
  g_autoptr(FtStage) ghost = ft_stage_new(result->source, &result->source_avatar);
  FtShot shot = {{stage, ft_framing_measure(stage), 1},
                 {ghost, ft_framing_measure(ghost), 1},
                 .verdict = verdict,
                 .camera = ft_camera_for_view(view),
                 .palette = ft_palette_get(FALSE, FALSE),
                 .width = 800,
                 .height = 600};
  g_autoptr(FtScene) scene = ft_scene_new(&shot);
  const GArray *figure = scene->layers[FT_LAYER_FIGURE];

  check_floats((gpointer)figure->data, figure->len * sizeof(FtSceneCapsule));
  check_floats((gpointer)scene->lens.view_projection, sizeof scene->lens.view_projection);
  g_assert_true(stage->cover != NULL || shows_the_figure(scene));
}

static void
check_preflight(FtResult *result)
{
  double duration = ft_clip_get_info(result->clip)->n_frames / ft_clip_get_rate(result->clip);

  if (!ft_preflight_applies(result) ||
      (duration > MAX_PREFLIGHT_SECONDS && duration < 4 * FT_SL_MAX_SECONDS))
    return;

  g_autoptr(FtPreflight) preflight = ft_preflight_new(result, NULL);
  const double figures[] = {preflight->duration, preflight->loss.mm, preflight->loss.degrees,
                            preflight->suggested_rate};

  ft_fuzz_check_finite(figures, G_N_ELEMENTS(figures));
  if (preflight->uploaded != NULL)
    check_rows(preflight->uploaded->clip);
}

static void
check_couple(const FtResult *lead)
{
  g_autoptr(FtWarnings) warnings = ft_warnings_new();
  g_autoptr(GError) error = NULL;
  g_autoptr(FtResult) partner = NULL;

  if (ft_recipe_get(lead->recipe, "partner") != NULL) {
    partner = ft_couple_new_partner(lead, FALSE, warnings, NULL, &error);
    ft_fuzz_check_outcome(partner != NULL, &error);
  }
  if (partner != NULL)
    check_rows(partner->clip);
  if (ft_result_has_sit_position(lead))
    g_strfreev(ft_couple_list_avpos(lead, partner, "pose"));
}

gboolean
ft_fuzz_run(FtClip *source, FtRecipe *given)
{
  g_autoptr(FtRecipe) recipe = ft_recipe_ref(given);
  g_autoptr(GError) error = NULL;

  stand_in_for_files(&recipe, source);
  if (ft_recipe_get(recipe, "priority") != NULL)
    ft_recipe_set_string(&recipe, "format", "anim");
  if (would_be_slow(source, recipe))
    return FALSE;

  g_autoptr(FtResult) result = ft_result_new(source, recipe, NULL, &error);

  ft_fuzz_check_outcome(result != NULL, &error);
  if (result == NULL || ft_clip_get_info(result->clip)->n_frames > 2 * MAX_FRAMES)
    return FALSE;

  int n_frames = ft_clip_get_info(result->clip)->n_frames;
  g_autoptr(FtVerdict) verdict = ft_verdict_new(result, -1, NULL);

  check_rows(result->clip);
  check_verdict(verdict);
  check_measures(verdict);
  check_scene(result, verdict, n_frames % 4);
  check_preflight(result);
  check_couple(result);
  if (ft_fix_exists(verdict)) {
    g_autoptr(FtRecipe) fixed = ft_fix_floor(source, verdict, NULL, NULL, &error);

    ft_fuzz_check_outcome(fixed != NULL, &error);
  }
  ft_fuzz_write(result);
  return TRUE;
}
