/* GLib's parser, taught getopt's joined values, as in -j2. */
#include "ft-cli.h"

#include "config.h"
#include "ft-console.h"

/* The spellings of the options that take a value, which GLib does not tell. */
static GHashTable *valued;

void
ft_cli_add_entries(GOptionGroup *group, const GOptionEntry *entries)
{
  if (valued == NULL)
    valued = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (const GOptionEntry *entry = entries; entry->long_name != NULL; entry++) {
    if (entry->arg == G_OPTION_ARG_NONE || (entry->flags & G_OPTION_FLAG_NO_ARG))
      continue;
    g_hash_table_add(valued, g_strconcat("--", entry->long_name, NULL));
    if (entry->short_name != 0)
      g_hash_table_add(valued, g_strdup_printf("-%c", entry->short_name));
  }
  g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
  g_option_group_add_entries(group, entries);
}

GOptionContext *
ft_cli_new_context(const char *operands, const char *summary, const GOptionEntry *entries)
{
  GOptionContext *context = g_option_context_new(operands);
  GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, NULL, NULL);

  ft_cli_add_entries(group, entries);
  g_option_context_set_main_group(context, group);
  g_option_context_set_summary(context, summary);
  return context;
}

/* A word that is some option's value, or follows "--", stays whole whatever it looks like. */
static GStrv
split_joined_values(char **arguments)
{
  g_autoptr(GStrvBuilder) split = g_strv_builder_new();
  char **word = arguments;

  for (; *word != NULL && !g_str_equal(*word, "--"); word++) {
    g_autofree char *letter = g_strndup(*word, 2);

    if (g_hash_table_contains(valued, *word)) {
      g_strv_builder_add(split, *word);
      if (word[1] != NULL)
        g_strv_builder_add(split, *++word);
    } else if (g_hash_table_contains(valued, letter)) {
      g_strv_builder_add_many(split, letter, *word + 2, NULL);
    } else {
      g_strv_builder_add(split, *word);
    }
  }
  g_strv_builder_addv(split, (const char **)word);
  return g_strv_builder_end(split);
}

FtExit
ft_cli_parse(GOptionContext *context, char **arguments, char ***operands)
{
  g_auto(GStrv) rest = split_joined_values(arguments);
  g_autoptr(GError) error = NULL;
  const GOptionEntry remaining[] = {
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, operands, NULL, NULL},
      G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries(context, remaining, NULL);
  if (!g_option_context_parse_strv(context, &rest, &error))
    return error->domain == G_OPTION_ERROR ? ft_cli_fail_usage("%s", error->message)
                                           : ft_cli_fail(error);
  if (*operands == NULL)
    *operands = g_new0(char *, 1);
  ft_console_expand(operands);
  return FT_EXIT_DONE;
}
