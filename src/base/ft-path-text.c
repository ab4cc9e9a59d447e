#include "ft-path-text.h"

char *
ft_path_to_text(const char *path)
{
  char *converted = g_filename_to_utf8(path, -1, NULL, NULL, NULL);

  if (converted != NULL)
    return converted;

  GString *text = g_string_new(NULL);

  for (const char *end = NULL; !g_utf8_validate(path, -1, &end); path = end + 1)
    g_string_append_printf(text, "%.*s\\x%02x", (int)(end - path), path, (guchar)*end);
  return g_string_free(g_string_append(text, path), FALSE);
}
