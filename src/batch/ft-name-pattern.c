#include "ft-name-pattern.h"

#include "ft-error.h"
#include "ft-path-text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_EXACT_DECIMALS 4

gboolean
ft_name_pattern_check(const char *pattern, GError **error)
{
  g_auto(GStrv) texts = g_regex_split_simple("\\{(?:name|scale|fps)\\}", pattern, 0, 0);
  g_autofree char *path = g_strdup(pattern);

  for (char **text = texts; *text != NULL; text++) {
    if (strpbrk(*text, "{}") != NULL) {
      g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
                  _("cannot read “%s”; the fields are {name}, {scale} and {fps}"), pattern);
      return FALSE;
    }
  }
  if (g_regex_match_simple("(^|/)\\.{0,2}(/|$)", g_strdelimit(path, FT_SLASHES, '/'), 0, 0)) {
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE,
                _("“%s” does not name a file inside the output folder"), pattern);
    return FALSE;
  }
  return TRUE;
}

/* The length of a pattern without the ending, which people tend to type though it is not needed. */
static int
measure_stem(const char *pattern)
{
  const FtFormat *format = ft_format_for_path(pattern);

  return (int)(strlen(pattern) - (format != NULL ? strlen(format->ending) : 0));
}

char *
ft_name_pattern_complete(const char *pattern, guint n_scales)
{
  const char *base = pattern != NULL ? pattern : "{name}";

  if (n_scales == 1 || strstr(base, "{scale}") != NULL)
    return g_strdup(base);
  return g_strdup_printf("%.*s_{scale}", measure_stem(base), base);
}

char *
ft_name_print_scale(double scale)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  char format[] = "%.2f";

  for (int decimals = 2; decimals <= MAX_EXACT_DECIMALS; decimals++) {
    format[2] = (char)('0' + decimals);
    if (fabs(g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, scale), NULL) - scale) <
        1e-9)
      return g_strdup(text);
  }
  return g_strdup(g_ascii_formatd(text, sizeof text, scale < 0.1 ? "%.2g" : "%.2f", scale));
}

char *
ft_name_pattern_expand(const char *pattern, const FtNameParts *parts)
{
  GString *name = g_string_new_len(pattern, measure_stem(pattern));
  const char *dot = strrchr(parts->source_name, '.');
  g_autofree char *stem = dot != NULL && dot > parts->source_name && !g_ascii_isdigit(dot[1])
                              ? g_strndup(parts->source_name, dot - parts->source_name)
                              : g_strdup(parts->source_name);
  g_autofree char *scale = ft_name_print_scale(parts->scale);
  char fps[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_replace(name, "{scale}", scale, 0);
  g_string_replace(name, "{fps}", g_ascii_formatd(fps, sizeof fps, "%.4g", parts->fps), 0);
  /* Last, since a file's name may itself hold braces. */
  g_string_replace(name, "{name}", stem, 0);
  return g_string_free(g_string_append(name, parts->format->ending), FALSE);
}
