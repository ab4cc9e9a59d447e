#include "ft-cli.h"

#include "ft-preset-file.h"
#include "ft-recipe-files.h"

#include <glib/gi18n.h>
#include <string.h>

/* Options wait here until all are read, so that they override a preset wherever it stands. */
typedef struct {
  char *preset_name;
  char *cut;
  GPtrArray *changes; /* A setting's name, then its text. */
  GString *scales;
  gboolean takes_one_scale;
  FtPreset **preset; /* Gets the outcome. */
} FtCliRecipe;

static void
free_options(gpointer data)
{
  FtCliRecipe *self = data;

  g_free(self->preset_name);
  g_free(self->cut);
  g_ptr_array_unref(self->changes);
  g_string_free(self->scales, TRUE);
  g_free(self);
}

/* "no-loop" for "loop", and "floor" for "no-floor". */
static char *
negate(const char *flag)
{
  return g_str_has_prefix(flag, "no-") ? g_strdup(flag + strlen("no-"))
                                       : g_strconcat("no-", flag, NULL);
}

/* What the last such option said; empty if there was none. */
static const char *
find_change(const FtCliRecipe *self, const char *name)
{
  const char *before = "";

  for (guint i = 0; i + 1 < self->changes->len; i += 2) {
    if (g_str_equal(self->changes->pdata[i], name))
      before = self->changes->pdata[i + 1];
  }
  return before;
}

/* A repeated list option adds to what the same option said before. */
static char *
extend_list(const FtCliRecipe *self, const FtSetting *setting, GVariant *added)
{
  g_autoptr(GVariant) before = NULL;

  ft_setting_parse(setting, find_change(self, setting->name), &before, NULL);

  g_autoptr(GVariant) both = ft_entries_concatenate(before, added);

  return ft_setting_print(setting, both);
}

static char *
extend_paths(const FtCliRecipe *self, const char *name, const char *path)
{
  g_autofree char *added = ft_paths_join((const char *[]){path, NULL});
  const char *before = find_change(self, name);

  return *before != '\0' && g_ascii_strcasecmp(before, "auto") != 0
             ? g_strjoin(";", before, added, NULL)
             : g_steal_pointer(&added);
}

static gboolean
note_option(const char *option, const char *text, gpointer data, GError **error)
{
  FtCliRecipe *self = data;
  /* GLib also takes a long option with its group's name in front. */
  const char *given = option + strlen(g_str_has_prefix(option, "--recipe-") ? "--recipe-" : "--");
  gboolean is_negated = ft_setting_find(given) == NULL;
  g_autofree char *name = is_negated ? negate(given) : g_strdup(given);
  const char *value = text != NULL ? text : is_negated ? "false" : "true";
  g_autoptr(FtRecipe) trial = ft_recipe_new();
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (!ft_recipe_set_from_text(&trial, name, value, error)) {
    g_prefix_error(error, "%s: ", option);
    return FALSE;
  }
  if (g_str_equal(name, "scale")) {
    g_ascii_dtostr(digits, sizeof digits, ft_recipe_get_number(trial, name));
    g_string_append_printf(self->scales, "%s;", digits);
  } else {
    const FtSetting *setting = ft_setting_find(name);
    gboolean is_set = ft_recipe_get(trial, name) != NULL;
    char *whole = is_set && ft_setting_is_list(setting)
                      ? extend_list(self, setting, ft_recipe_get(trial, name))
                  : is_set && setting->lists_paths ? extend_paths(self, name, value)
                                                   : g_strdup(value);

    g_ptr_array_add(self->changes, g_strdup(name));
    g_ptr_array_add(self->changes, whole);
  }
  return TRUE;
}

static gboolean
apply_options(GOptionContext *context, GOptionGroup *group, gpointer data, GError **error)
{
  FtCliRecipe *self = data;
  g_autoptr(FtPreset) preset =
      self->preset_name != NULL ? ft_preset_load(self->preset_name, error) : ft_preset_new();

  if (preset == NULL ||
      (self->scales->len > 0 && !ft_preset_set(preset, "scale", self->scales->str, error)))
    return FALSE;
  for (guint i = 0; i < self->changes->len; i += 2) {
    if (!ft_preset_set(preset, self->changes->pdata[i], self->changes->pdata[i + 1], error))
      return FALSE;
    g_hash_table_add(preset->given, (gpointer)ft_setting_find(self->changes->pdata[i])->name);
  }
  if (self->scales->len > 0)
    g_hash_table_add(preset->given, "scale");
  preset->cut = g_steal_pointer(&self->cut);
  if (!ft_recipe_load_files(&preset->recipe, NULL, error))
    return FALSE;
  if (self->takes_one_scale && preset->scales->len > 1) {
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                        _("this command takes one scale; choose it with a single --scale"));
    return FALSE;
  }
  *self->preset = g_steal_pointer(&preset);
  return TRUE;
}

static void
add_entry(GOptionGroup *group, GOptionEntry entry)
{
  GOptionEntry entries[] = {entry, G_OPTION_ENTRY_NULL};

  entries[0].flags |= G_OPTION_FLAG_IN_MAIN;
  ft_cli_add_entries(group, entries);
}

static FtCliRecipe *
add_options(GOptionContext *context, FtPreset **preset)
{
  FtCliRecipe *self = g_new0(FtCliRecipe, 1);
  GOptionGroup *group = g_option_group_new("recipe", _("Recipe:"), _("Show the recipe’s options"),
                                           self, free_options);

  self->preset = preset;
  self->changes = g_ptr_array_new_with_free_func(g_free);
  self->scales = g_string_new(NULL);
  g_option_group_set_parse_hooks(group, NULL, apply_options);
  add_entry(group,
            (GOptionEntry){"preset", 0, 0, G_OPTION_ARG_FILENAME, &self->preset_name,
                           N_("Start from a saved recipe, such as petite"), N_("NAME|FILE")});
  add_entry(group, (GOptionEntry){"cut", 0, 0, G_OPTION_ARG_STRING, &self->cut,
                                  N_("Take only this cut of a project"), N_("NAME")});
  for (const FtSetting *setting = ft_settings; setting->name != NULL; setting++) {
    gboolean is_flag = setting->type == FT_SETTING_FLAG;
    g_autofree char *opposite = negate(setting->name);

    add_entry(group, (GOptionEntry){
                         setting->name, 0, is_flag ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME,
                         G_OPTION_ARG_CALLBACK, note_option, setting->help, setting->placeholder});
    if (is_flag)
      add_entry(group, (GOptionEntry){g_intern_string(opposite), 0,
                                      G_OPTION_FLAG_NO_ARG | G_OPTION_FLAG_HIDDEN,
                                      G_OPTION_ARG_CALLBACK, note_option});
  }
  g_option_context_add_group(context, group);
  g_option_context_set_description(
      context, _("Options override a preset. To undo what it sets, give “auto” as the value, or "
                 "put\n“no-” before a switch: --fps auto, --no-ground."));
  return self;
}

void
ft_cli_add_recipe_options(GOptionContext *context, FtPreset **preset)
{
  add_options(context, preset)->takes_one_scale = TRUE;
}

void
ft_cli_add_preset_options(GOptionContext *context, FtPreset **preset)
{
  add_options(context, preset);
}
