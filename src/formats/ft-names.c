#include "ft-names.h"

#include <string.h>

char *
ft_name_make_printable(const char *name)
{
  char *copy = g_strdup(name);

  for (char *at = copy; *at != '\0'; at++) {
    if (g_ascii_iscntrl(*at))
      *at = '_';
  }
  return copy;
}

void
ft_names_make_unique(char **names)
{
  /* Every name in use, to the last number that it was handed out with. */
  g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

  for (char **name = names; *name != NULL; name++)
    g_hash_table_insert(copies, g_strdup(*name), g_new0(int, 1));

  for (char **name = names; *name != NULL; name++) {
    int *copy = g_hash_table_lookup(copies, *name);

    if (++*copy == 1)
      continue;

    g_autofree char *stem = *name;

    while (g_hash_table_contains(copies, *name = g_strdup_printf("%s_%d", stem, *copy))) {
      g_free(*name);
      ++*copy;
    }
    g_hash_table_insert(copies, g_strdup(*name), g_new0(int, 1));
  }
}

char *
ft_name_after_file(const char *path)
{
  char *name = g_path_get_basename(path);
  char *dot = strrchr(name, '.');

  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}
