#include "ft-recipe-text.h"

#include <glib/gi18n.h>

static char *
print_value(const FtSetting *setting, GVariant *value)
{
  if (setting->type == FT_SETTING_NUMBER)
    return g_strdup_printf("%.4g", g_variant_get_double(value));
  if (setting->lists_paths || setting->type == FT_SETTING_CLIPS) {
    g_auto(GStrv) paths = ft_setting_list_paths(setting, value);
    g_autofree char *text = ft_paths_join((const char *const *)paths);

    return ft_paths_describe(text);
  }
  if (setting->type == FT_SETTING_TEXT && g_path_is_absolute(g_variant_get_string(value, NULL)))
    return g_filename_display_basename(g_variant_get_string(value, NULL));
  return ft_setting_print(setting, value);
}

static const char *
find_words(const FtSetting *setting, const char *value)
{
  for (size_t i = 0; i < G_N_ELEMENTS(setting->value_phrases); i++) {
    if (g_strcmp0(setting->value_phrases[i].value, value) == 0)
      return _(setting->value_phrases[i].phrase);
  }
  return _(setting->phrase != NULL ? setting->phrase : setting->help);
}

static char *
describe_setting(const FtSetting *setting, GVariant *value)
{
  g_autofree char *printed = print_value(setting, value);
  GString *words = g_string_new(find_words(setting, printed));

  g_string_replace(words, "%s", printed, 1);
  return g_string_free(words, FALSE);
}

char *
ft_recipe_describe_change(const FtRecipe *before, const FtRecipe *after)
{
  const FtSetting *setting = ft_recipe_find_difference(before, after);

  if (setting == NULL)
    return NULL;
  if (ft_recipe_get(after, setting->name) != NULL)
    return describe_setting(setting, ft_recipe_get(after, setting->name));

  g_autofree char *gone = describe_setting(setting, ft_recipe_get(before, setting->name));

  /* Translators: the name of an edit that took away a setting, such as “Keep on floor”. */
  return g_strdup_printf(_("Remove “%s”"), gone);
}

char *
ft_recipe_describe(const FtRecipe *recipe)
{
  GString *text = g_string_new(NULL);

  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    GVariant *value = ft_recipe_get(recipe, setting->name);
    g_autofree char *words = value != NULL ? describe_setting(setting, value) : NULL;

    if (words != NULL)
      g_string_append_printf(text, "%s%s", text->len > 0 ? " · " : "", words);
  }
  return g_string_free(text, FALSE);
}
