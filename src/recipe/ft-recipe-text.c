#include "ft-recipe-text.h"

#include <glib/gi18n.h>

static char *
print_value(const FtSetting *setting, GVariant *value)
{
  if (setting->type == FT_SETTING_NUMBER)
    return g_strdup_printf("%.4g", g_variant_get_double(value));
  if (setting->lists_paths)
    return ft_paths_describe(g_variant_get_string(value, NULL));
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

char *
ft_recipe_describe(const FtRecipe *recipe)
{
  GString *text = g_string_new(NULL);

  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    GVariant *value = ft_recipe_get(recipe, setting->name);

    if (value == NULL)
      continue;

    g_autofree char *printed = print_value(setting, value);
    g_autoptr(GString) words = g_string_new(find_words(setting, printed));

    g_string_replace(words, "%s", printed, 1);
    g_string_append_printf(text, "%s%s", text->len > 0 ? " · " : "", words->str);
  }
  return g_string_free(text, FALSE);
}
