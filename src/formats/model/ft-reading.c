#include "ft-reading.h"

#include "ft-error.h"
#include "ft-small-file.h"
#include "ft-system.h"

#include <glib/gi18n.h>
#include <string.h>

void
ft_reading_clear(FtReading *self)
{
  g_clear_error(&self->error);
  g_clear_pointer(&self->links, g_hash_table_unref);
}

static gboolean G_GNUC_PRINTF(3, 0)
    fail(FtReading *self, FtError code, const char *format, va_list arguments)
{
  if (self->error == NULL)
    self->error = g_error_new_valist(FT_ERROR, code, format, arguments);
  return FALSE;
}

gboolean
ft_reading_fail(FtReading *self, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  fail(self, FT_ERROR_FILE, format, arguments);
  va_end(arguments);
  return FALSE;
}

gboolean
ft_reading_exceed(FtReading *self, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  fail(self, FT_ERROR_LIMIT, format, arguments);
  va_end(arguments);
  return FALSE;
}

gboolean
ft_reading_fail_at(FtReading *self, const char *part)
{
  /* Translators: %s is a format's own name for a part of a file, such as “accessors”. */
  return ft_reading_fail(self, _("the file is cut short or damaged, in its “%s”"), part);
}

gboolean
ft_reading_allow(FtReading *self, double n_bytes)
{
  self->n_decoded += n_bytes;
  if (self->n_decoded > (FT_FREE_DECODED_MIB << 20) + FT_MOST_GROWTH * (double)self->asset->n_bytes)
    ft_reading_exceed(self, _("it unpacks to more than the limit of %d MiB plus %d times its size"),
                      FT_FREE_DECODED_MIB, FT_MOST_GROWTH);
  return self->error == NULL &&
         !g_cancellable_set_error_if_cancelled(self->cancellable, &self->error);
}

void
ft_reading_warn(FtReading *self, const char *code, const char *message)
{
  if (!ft_warnings_have(self->warnings, code))
    ft_warn(self->warnings, code, "%s", message);
}

GBytes *
ft_read_all(GInputStream *stream, GCancellable *cancellable, GError **error)
{
  gsize size = 0;
  char *bytes = ft_small_file_read(stream, FT_MAX_FILE_BYTES >> 20, &size, cancellable, error);

  return bytes != NULL ? g_bytes_new_take(bytes, size) : NULL;
}

/* No step of the way may be a symbolic link, which could lead anywhere. */
static gboolean
is_plain_file_in(GFile *file, GFile *folder, GFileType type)
{
  g_autoptr(GFile) parent = g_file_get_parent(file);

  return g_file_has_prefix(file, folder) &&
         (g_file_equal(parent, folder) ||
          is_plain_file_in(parent, folder, G_FILE_TYPE_DIRECTORY)) &&
         g_file_query_file_type(file, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL) == type;
}

static GBytes *
read_inside(FtReading *self, GFile *folder, const char *place, const char *path)
{
  g_autofree char *relative = g_build_path("/", ".", place, path, NULL);
  g_autoptr(GFile) file = g_file_resolve_relative_path(folder, relative);
  GBytes *bytes = g_hash_table_lookup(self->links, file);

  if (bytes != NULL)
    return g_bytes_ref(bytes);

  g_autoptr(GFileInputStream) stream = is_plain_file_in(file, folder, G_FILE_TYPE_REGULAR)
                                           ? ft_system_read(file, self->cancellable, NULL)
                                           : NULL;

  bytes = stream != NULL ? ft_read_all(G_INPUT_STREAM(stream), self->cancellable, NULL) : NULL;
  if (bytes != NULL) {
    self->asset->n_bytes += g_bytes_get_size(bytes);
    g_hash_table_insert(self->links, g_object_ref(file), g_bytes_ref(bytes));
  }
  return bytes;
}

GBytes *
ft_reading_follow_link(FtReading *self, const char *given)
{
  g_autoptr(GFile) folder = self->asset->file != NULL ? g_file_get_parent(self->asset->file) : NULL;

  if (folder == NULL || strlen(given) > 4096)
    return NULL;
  if (self->links == NULL)
    self->links = g_hash_table_new_full(g_file_hash, (GEqualFunc)g_file_equal, g_object_unref,
                                        (GDestroyNotify)g_bytes_unref);

  g_autofree char *path = g_strdelimit(g_strdup(given), "\\", '/');
  const char *slash = strrchr(path, '/');
  g_autofree char *name = g_file_get_basename(self->asset->file);
  const char *dot = strrchr(name, '.');
  /* Where exporters and shops put them. */
  g_autofree char *unpacked =
      g_strdup_printf("%.*s.fbm", (int)(dot != NULL ? (gsize)(dot - name) : strlen(name)), name);
  const char *places[] = {"", unpacked, "textures", "Textures"};
  GBytes *bytes = read_inside(self, folder, "", path);

  for (size_t i = 0; i < G_N_ELEMENTS(places) && bytes == NULL; i++)
    bytes = read_inside(self, folder, places[i], slash != NULL ? slash + 1 : path);
  return bytes;
}
