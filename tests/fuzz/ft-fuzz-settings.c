/* The files that people type. An input is tried as each of them. */
#include "ft-fuzz.h"
#include "ft-joint-map.h"
#include "ft-labels.h"
#include "ft-name-pattern.h"
#include "ft-preset-file.h"
#include "ft-project-file.h"

#include <glib/gstdio.h>
#include <stdlib.h>

static char *path;

static void
remove_file(void)
{
  g_remove(path);
}

static void
write_file(const char *data, gsize size)
{
  if (path == NULL) {
    g_close(g_file_open_tmp("footing-fuzz-XXXXXX", &path, NULL), NULL);
    g_assert_true(atexit(remove_file) == 0);
  }

  FILE *file = g_fopen(path, "wb");

  g_assert_true(file != NULL && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

static void
check_values_read_back(const FtPreset *preset)
{
  g_autoptr(FtPreset) copy = ft_preset_new();
  g_autoptr(GError) error = NULL;
  const char *key = NULL;

  for (guint i = 0; (key = ft_preset_get_key(i)) != NULL; i++) {
    g_autofree char *text = ft_preset_print(preset, key);

    if (text != NULL)
      ft_preset_set(copy, key, text, &error);
    g_assert_no_error(error);

    g_autofree char *again = ft_preset_print(copy, key);

    g_assert_cmpstr(again, ==, text);
  }
}

static void
check_name_stays_inside(const FtPreset *preset)
{
  g_autofree char *pattern = ft_name_pattern_complete(preset->pattern, preset->scales->len);
  g_autofree char *name = ft_name_pattern_expand(
      pattern,
      &(FtNameParts){"walk.bvh", g_array_index(preset->scales, double, 0), 30, ft_formats});
  g_autoptr(GFile) folder = g_file_new_for_path("/output");
  g_autoptr(GFile) file = g_file_resolve_relative_path(folder, name);

  g_assert_true(g_file_has_prefix(file, folder));
}

static gboolean
try_preset(void)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(FtPreset) preset = ft_preset_load(path, &error);

  ft_fuzz_check_outcome(preset != NULL, &error);
  if (preset == NULL)
    return FALSE;

  g_autoptr(FtRecipe) recipe = ft_preset_get_recipe(preset, preset->scales->len - 1);

  check_values_read_back(preset);
  check_name_stays_inside(preset);
  return ft_fuzz_run(ft_fuzz_get_walker(), recipe);
}

static gboolean
try_map(void)
{
  g_autoptr(GError) error = NULL;
  FtJointMap *map = ft_joint_map_load(path, &error);
  g_autoptr(FtRecipe) recipe = ft_recipe_new();

  ft_fuzz_check_outcome(map != NULL, &error);
  if (map == NULL)
    return FALSE;
  ft_recipe_set_string(&recipe, "retarget", "walker");
  ft_recipe_set_string(&recipe, "map", path);
  ft_recipe_set_loaded(&recipe, "map", map, (GDestroyNotify)ft_joint_map_free);
  return ft_fuzz_run(ft_fuzz_get_walker(), recipe);
}

static gboolean
try_labels(void)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) inputs = g_ptr_array_new();
  FtInput input = {.place = "people/walk.bvh"};
  gint64 label = 0;

  g_ptr_array_add(inputs, &input);

  g_autoptr(FtLabels) labels = ft_labels_load(path, inputs, &error);
  gboolean is_found = labels != NULL && ft_labels_find(labels, &input, &label, &error);

  ft_fuzz_check_outcome(is_found, &error);
  if (is_found && ft_labels_get_classes(labels)->len > 0)
    g_assert_cmpuint(label, <, ft_labels_get_classes(labels)->len);
  return is_found;
}

static gboolean
try_project(void)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(FtProjectFile) stored = ft_project_file_load(file, "fuzz.footing", &error);

  ft_fuzz_check_outcome(stored != NULL, &error);
  if (stored == NULL)
    return FALSE;

  g_autofree char *text = ft_project_file_print(stored, NULL);
  g_autoptr(FtProjectFile) again = ft_project_file_parse(text, NULL, &error);

  g_assert_no_error(error);
  g_assert_cmpint(again->project->n_cuts, ==, stored->project->n_cuts);
  return ft_fuzz_run(ft_fuzz_get_walker(), stored->project->recipe);
}

gboolean
ft_fuzz_settings(const char *data, gsize size)
{
  write_file(data, size);
  return try_project() || try_preset() || try_map() || try_labels();
}
