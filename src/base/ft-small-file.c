#include "ft-small-file.h"

#include "ft-error.h"
#include "ft-system.h"

#include <glib/gi18n.h>
#include <string.h>

char *
ft_small_file_read(GInputStream *stream, int max_mib, gsize *size, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr(GString) bytes = g_string_new(NULL);
  char piece[16384];
  gssize n_read = 0;

  while ((n_read = g_input_stream_read(stream, piece, sizeof piece, cancellable, error)) > 0) {
    if (bytes->len + n_read > (gsize)max_mib << 20) {
      g_set_error(error, FT_ERROR, FT_ERROR_LIMIT, _("the file is larger than the limit of %d MiB"),
                  max_mib);
      return NULL;
    }
    g_string_append_len(bytes, piece, n_read);
  }
  *size = bytes->len;
  return n_read == 0 ? g_string_free(g_steal_pointer(&bytes), FALSE) : NULL;
}

/* Notepad saves UTF-8 with or without a byte-order mark, UTF-16 with one, or "ANSI". */
static char *
decode(const char *bytes, gsize size, GError **error)
{
  gboolean is_wide = g_str_has_prefix(bytes, "\xff\xfe") || g_str_has_prefix(bytes, "\xfe\xff");
  const char *encoding = is_wide                                  ? "UTF-16"
                         : g_utf8_validate_len(bytes, size, NULL) ? "UTF-8"
                                                                  : "WINDOWS-1252";
  g_autofree char *text = g_convert(bytes, (gssize)size, "UTF-8", encoding, NULL, &size, NULL);

  if (text != NULL && strlen(text) == size)
    return g_steal_pointer(&text);
  g_set_error_literal(error, FT_ERROR, FT_ERROR_FILE,
                      _("the file is not plain text; save it as UTF-8"));
  return NULL;
}

static char *
tidy(char *text)
{
  char *out = text;

  for (const char *at = text + (g_str_has_prefix(text, "\ufeff") ? strlen("\ufeff") : 0);
       *at != '\0'; at++) {
    if (*at != '\r')
      *out++ = *at;
    else if (at[1] != '\n')
      *out++ = '\n';
  }
  *out = '\0';
  return text;
}

char *
ft_small_file_read_text(const char *path, int max_mib, GError **error)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GInputStream) stream = G_INPUT_STREAM(ft_system_read(file, NULL, error));
  gsize size = 0;
  g_autofree char *bytes =
      stream != NULL ? ft_small_file_read(stream, max_mib, &size, NULL, error) : NULL;
  char *text = bytes != NULL ? decode(bytes, size, error) : NULL;

  return text != NULL ? tidy(text) : NULL;
}
