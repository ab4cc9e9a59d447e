#include "ft-recipe-text.h"

#include <glib/gi18n.h>

/* The first row that fits is used. In its words, %s stands for the value. */
static const struct {
  const char *setting;
  const char *words;
  const char *value; /* NULL fits any. */
} phrases[] = {
    {"scale", N_("Scale %s")},
    {"resize", N_("Resize hips only"), "hips"},
    {"resize", N_("Resize the whole skeleton"), "whole"},
    {"fps", N_("%s fps")},
    {"max-fps", N_("At most %s fps")},
    {"trim", N_("Trim to %s")},
    {"reference", N_("Frame 0 is a reference"), "first"},
    {"reference", N_("No reference frame"), "none"},
    {"unit", N_("Unit: %s")},
    {"up", N_("Up axis: %s")},
    {"hips", N_("Hips: %s")},
    {"avatar", N_("Avatar size %s")},
    {"body", N_("The file’s own body"), "file"},
    {"body", N_("Second Life body"), "second-life"},
    {"made-for", N_("Made for size %s")},
    {"retarget", N_("Retarget to Second Life"), "second-life"},
    {"retarget", N_("Retarget to %s")},
    {"map", N_("Joint mapping from %s")},
    {"match", N_("Own joint mapping")},
    {"add-reference", N_("Add reference frame")},
    {"no-floor", N_("No floor")},
    {"offset", N_("Shift by %s mm")},
    {"ground", N_("Keep on floor")},
    {"lock-feet", N_("Lock feet")},
    {"find-loop", N_("Trim to the best loop")},
    {"loop", N_("Loop smoothly")},
    {"mirror", N_("Mirror")},
    {"reverse", N_("Reverse")},
    {"speed", N_("%s× speed")},
    {"smooth", N_("Smooth at %s Hz")},
    {"in-place", N_("In place")},
    {"centre", N_("Start over the origin")},
    {"turn", N_("Turn %s°")},
    {"rotate", N_("Rotated joints")},
    {"move", N_("Moved hands or feet")},
    {"append", N_("Followed by %s")},
    {"blend", N_("Cross-fade for %s s")},
    {"to-up", N_("Output’s up axis: %s")},
    {"euler-order", N_("Rotation order %s")},
    {"priority", N_("Priority %s")},
    {"looped", N_("Looped"), "yes"},
    {"looped", N_("Not looped"), "no"},
    {"loop-in", N_("Loop in: %s")},
    {"loop-out", N_("Loop out: %s")},
    {"ease-in", N_("Ease in: %s")},
    {"ease-out", N_("Ease out: %s")},
    {"hands", N_("Hand pose: %s")},
    {"key-degrees", N_("Keys within %s°")},
    {"key-mm", N_("Keys within %s mm")},
};

static char *
print_value(const FtSetting *setting, GVariant *value)
{
  if (setting->type == FT_SETTING_NUMBER)
    return g_strdup_printf("%.4g", g_variant_get_double(value));
  if (setting->type == FT_SETTING_TEXT && g_path_is_absolute(g_variant_get_string(value, NULL)))
    return g_filename_display_basename(g_variant_get_string(value, NULL));
  return ft_setting_print(setting, value);
}

static const char *
find_words(const FtSetting *setting, const char *value)
{
  for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++) {
    if (g_str_equal(phrases[i].setting, setting->name) &&
        (phrases[i].value == NULL || g_str_equal(phrases[i].value, value)))
      return _(phrases[i].words);
  }
  return _(setting->help);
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
