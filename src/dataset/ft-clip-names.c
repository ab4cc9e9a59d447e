#include "ft-clip-names.h"

#include "ft-names.h"
#include "ft-path-text.h"

#include <string.h>

#define MIRRORED_ENDING "_mirrored"

static char *
get_clip_name(const FtInput *input)
{
  char *name = ft_path_to_text(input->place);
  char *ending = strrchr(name, '.');

  if (ending != NULL && ending != name && strchr(ending, '/') == NULL)
    *ending = '\0';
  return name;
}

char **
ft_inputs_name_clips(const GPtrArray *inputs)
{
  char **names = g_new0(char *, 2 * (gsize)inputs->len + 1);

  for (guint i = 0; i < inputs->len; i++)
    names[i] = get_clip_name(inputs->pdata[i]);
  ft_names_make_unique(names);
  for (guint i = 0; i < inputs->len; i++)
    names[inputs->len + i] = g_strconcat(names[i], MIRRORED_ENDING, NULL);
  ft_names_make_unique(names);
  return names;
}

char *
ft_clip_name_normalise(char *text)
{
  g_autofree char *given = text;
  g_autofree char *composed = g_utf8_normalize(given, -1, G_NORMALIZE_NFC);
  g_auto(GStrv) words = g_strsplit(g_strdelimit(composed, G_DIR_SEPARATOR_S, '/'), "\u00a0", -1);

  return g_strstrip(g_strjoinv(" ", words));
}

char **
ft_input_list_spellings(const FtInput *input)
{
  char **spellings = g_new0(char *, 5);

  spellings[0] = ft_clip_name_normalise(ft_path_to_text(input->place));
  spellings[1] = ft_clip_name_normalise(get_clip_name(input));
  spellings[2] = g_path_get_basename(spellings[0]);
  spellings[3] = g_path_get_basename(spellings[1]);
  return spellings;
}

static gboolean
matches(char **patterns, const FtInput *input)
{
  g_auto(GStrv) spellings = ft_input_list_spellings(input);

  for (char **pattern = patterns; *pattern != NULL; pattern++) {
    g_autofree char *glob = ft_clip_name_normalise(ft_path_to_text(*pattern));

    for (char **spelling = spellings; *spelling != NULL; spelling++) {
      if (g_pattern_match_simple(glob, *spelling))
        return TRUE;
    }
  }
  return FALSE;
}

GPtrArray *
ft_inputs_select(const GPtrArray *inputs, const FtDatasetOptions *options)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(g_file_hash, (GEqualFunc)g_file_equal);
  GPtrArray *selected = ft_inputs_new();

  for (guint i = 0; i < inputs->len; i++) {
    FtInput *input = inputs->pdata[i];

    if ((options->includes == NULL || input->error != NULL || matches(options->includes, input)) &&
        (options->excludes == NULL || !matches(options->excludes, input)) &&
        (input->cut != NULL || g_hash_table_add(seen, input->file)))
      g_ptr_array_add(selected, ft_input_ref(input));
  }
  return selected;
}

const char *
ft_inputs_find_idle_pattern(const GPtrArray *inputs, char **patterns)
{
  for (; patterns != NULL && *patterns != NULL; patterns++) {
    guint i = 0;

    while (i < inputs->len && !matches((char *[]){*patterns, NULL}, inputs->pdata[i]))
      i++;
    if (i == inputs->len)
      return *patterns;
  }
  return NULL;
}
