#include "ft-preset.h"

#include "ft-corrections.h"
#include "ft-error.h"
#include "ft-name-pattern.h"
#include "ft-named-size.h"
#include "ft-partner-recipe.h"

#include <glib/gi18n.h>

FtPreset *
ft_preset_new(void)
{
  FtPreset *self = g_new0(FtPreset, 1);
  double scale = 1;

  self->recipe = ft_recipe_new();
  self->given = g_hash_table_new(g_str_hash, g_str_equal);
  self->scales = g_array_append_val(g_array_new(FALSE, FALSE, sizeof scale), scale);
  return self;
}

static char *
describe_in_pattern(const FtRecipe *recipe, double size)
{
  const char *word = ft_size_get_word(size);
  g_autofree char *mark = word != NULL ? g_strdup_printf("_%s-{scale}", word) : g_strdup("");

  return g_strconcat("{name}", mark, ft_recipe_get(recipe, "fps") != NULL ? "_{fps}fps" : "",
                     ft_recipe_get(recipe, "trim") != NULL && ft_recipe_get(recipe, "scale") == NULL
                         ? "_trimmed"
                         : "",
                     NULL);
}

FtRecipe *
ft_recipe_for_other_clips(FtRecipe *recipe)
{
  FtRecipe *general = ft_recipe_ref(recipe);

  /* Closing a whole take would bend it, so each clip gets the trim that suits it. */
  if (ft_recipe_get(recipe, "trim") != NULL && ft_recipe_get_flag(recipe, "loop"))
    ft_recipe_set_flag(&general, "find-loop", TRUE);
  ft_recipe_forget_frames(&general);
  ft_recipe_set(&general, "take", NULL);
  ft_recipe_set(&general, "avpos", NULL);
  ft_recipe_remove_partner(&general);
  return general;
}

FtPreset *
ft_preset_new_for_recipe(FtRecipe *recipe)
{
  FtPreset *self = ft_preset_new();
  double scale = ft_recipe_get_number(recipe, "scale");
  double made_for = ft_recipe_get_number(recipe, "made-for");

  ft_recipe_unref(self->recipe);
  self->recipe = ft_recipe_for_other_clips(recipe);
  if (ft_recipe_get_number(recipe, "avatar") == scale * (made_for > 0 ? made_for : 1))
    ft_recipe_set(&self->recipe, "avatar", NULL);
  self->pattern = describe_in_pattern(self->recipe, scale);
  ft_recipe_set(&self->recipe, "scale", NULL);
  g_array_index(self->scales, double, 0) = scale;
  return self;
}

FtPreset *
ft_preset_copy(const FtPreset *self)
{
  FtPreset *copy = g_memdup2(self, sizeof *self);

  copy->recipe = ft_recipe_ref(self->recipe);
  copy->scales = g_array_copy(self->scales);
  copy->pattern = g_strdup(self->pattern);
  copy->path = g_strdup(self->path);
  copy->given = g_hash_table_ref(self->given);
  copy->cut = g_strdup(self->cut);
  return copy;
}

void
ft_preset_free(FtPreset *self)
{
  ft_recipe_unref(self->recipe);
  g_array_unref(self->scales);
  g_free(self->pattern);
  g_free(self->path);
  g_hash_table_unref(self->given);
  g_free(self->cut);
  g_free(self);
}

FtRecipe *
ft_preset_get_recipe(const FtPreset *self, guint scale_index)
{
  FtRecipe *recipe = ft_recipe_ref(self->recipe);

  ft_recipe_set_number(&recipe, "scale", g_array_index(self->scales, double, scale_index));
  return recipe;
}

FtRecipe *
ft_preset_lay_over(const FtPreset *self, guint scale_index, FtRecipe *base)
{
  g_autoptr(FtRecipe) own = ft_preset_get_recipe(self, scale_index);
  FtRecipe *recipe = ft_recipe_ref(base != NULL ? base : own);

  for (const FtSetting *setting = ft_settings; setting->name != NULL && base != NULL; setting++) {
    GVariant *value = ft_recipe_get(own, setting->name);

    if (value != NULL && ft_setting_is_list(setting))
      ft_recipe_set(&recipe, setting->name,
                    ft_entries_concatenate(ft_recipe_get(base, setting->name), value));
    else if (value != NULL || g_hash_table_contains(self->given, setting->name))
      ft_recipe_copy_setting(&recipe, own, setting->name);
  }
  return recipe;
}

char *
ft_preset_suggest_name(const char *source_name, FtRecipe *recipe, double size,
                       const FtFormat *format)
{
  g_autofree char *plain = ft_name_drop_size(source_name);
  g_autofree char *pattern = describe_in_pattern(recipe, size);
  g_autofree char *edited = g_strconcat(pattern, "_edited", NULL);
  FtNameParts parts = {plain, size, ft_recipe_get_number(recipe, "fps"), format};
  g_autofree char *name = ft_name_pattern_expand(pattern, &parts);

  /* The name without its size is likely the original's. */
  return g_ascii_strcasecmp(name, source_name) != 0 && g_ascii_strcasecmp(name, plain) != 0
             ? g_steal_pointer(&name)
             : ft_name_pattern_expand(edited, &parts);
}

static void
add_once(GArray *scales, double scale)
{
  for (guint i = 0; i < scales->len; i++) {
    if (g_array_index(scales, double, i) == scale)
      return;
  }
  g_array_append_val(scales, scale);
}

/* Items are parted by a semicolon; by a comma that cannot be a decimal mark; or by blanks, other
 * than those in "1 / 3" and "30 %". */
static const char scale_separator[] =
    "(?:;|(?<!\\d),|,(?!\\d++(?!\\.))|(?<![/\\s])\\s++(?![/%]))[\\s;,]*";

static gboolean
set_scales(FtPreset *self, const char *text, GError **error)
{
  g_auto(GStrv) items = g_regex_split_simple(scale_separator, text, 0, 0);
  g_autoptr(GArray) scales = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(FtRecipe) recipe = ft_recipe_new();

  for (char **item = items; *item != NULL; item++) {
    if (**item == '\0')
      continue;
    if (!ft_recipe_set_from_text(&recipe, "scale", *item, error))
      return FALSE;
    add_once(scales, ft_recipe_get_number(recipe, "scale"));
  }
  if (scales->len == 0)
    add_once(scales, 1);
  g_array_unref(self->scales);
  self->scales = g_steal_pointer(&scales);
  return TRUE;
}

static char *
print_scales(const FtPreset *self)
{
  GString *text = g_string_new(NULL);

  for (guint i = 0; i < self->scales->len; i++) {
    g_autoptr(GVariant) value = g_variant_new_double(g_array_index(self->scales, double, i));
    g_autofree char *item = ft_setting_print(ft_setting_find("scale"), value);

    g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", item);
  }
  return g_string_free(text, g_str_equal(text->str, "1"));
}

static gboolean
set_pattern(FtPreset *self, const char *text, GError **error)
{
  if (!ft_name_pattern_check(text, error))
    return FALSE;
  g_free(self->pattern);
  self->pattern = g_strdup(text);
  return TRUE;
}

static char *
print_pattern(const FtPreset *self)
{
  return g_strdup(self->pattern);
}

static gboolean
set_view(FtPreset *self, const char *text, GError **error)
{
  for (int view = 0; ft_rig2d_view_names[view] != NULL; view++) {
    if (g_ascii_strcasecmp(ft_rig2d_view_names[view], text) == 0) {
      self->view = view;
      return TRUE;
    }
  }
  g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("cannot read “%s”; expected %s"), text,
              "front|side");
  return FALSE;
}

static char *
print_view(const FtPreset *self)
{
  return self->view != 0 ? g_strdup(ft_rig2d_view_names[self->view]) : NULL;
}

static gboolean
set_combine(FtPreset *self, const char *text, GError **error)
{
  g_autoptr(GVariant) value = NULL;

  if (!ft_setting_parse(&(FtSetting){"combine", FT_SETTING_FLAG}, text, &value, error))
    return FALSE;
  self->combines = value != NULL && g_variant_get_boolean(value);
  return TRUE;
}

static char *
print_combine(const FtPreset *self)
{
  return self->combines ? g_strdup("true") : NULL;
}

static const struct {
  const char *key;
  gboolean (*set)(FtPreset *self, const char *text, GError **error);
  char *(*print)(const FtPreset *self);
} output_keys[] = {
    {"name", set_pattern, print_pattern},
    {"view", set_view, print_view},
    {"combine", set_combine, print_combine},
};

const char *
ft_preset_get_key(guint index)
{
  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    if (index-- == 0)
      return setting->name;
  }
  return index < G_N_ELEMENTS(output_keys) ? output_keys[index].key : NULL;
}

gboolean
ft_preset_set(FtPreset *self, const char *key, const char *text, GError **error)
{
  g_autofree char *clean = g_strstrip(g_utf8_make_valid(text, -1));

  for (size_t i = 0; i < G_N_ELEMENTS(output_keys); i++) {
    if (g_str_equal(key, output_keys[i].key))
      return output_keys[i].set(self, clean, error);
  }
  if (g_str_equal(key, "scale"))
    return set_scales(self, clean, error);
  if (ft_setting_find(key) != NULL)
    return ft_recipe_set_from_text(&self->recipe, key, text, error);
  g_set_error_literal(error, FT_ERROR, FT_ERROR_VALUE, _("there is no such setting"));
  return FALSE;
}

char *
ft_preset_print(const FtPreset *self, const char *key)
{
  for (size_t i = 0; i < G_N_ELEMENTS(output_keys); i++) {
    if (g_str_equal(key, output_keys[i].key))
      return output_keys[i].print(self);
  }
  if (g_str_equal(key, "scale"))
    return print_scales(self);

  GVariant *value = ft_recipe_get(self->recipe, key);

  return value != NULL ? ft_setting_print(ft_setting_find(key), value) : NULL;
}
