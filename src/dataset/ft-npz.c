/* A zip of uncompressed .npy files. */
#include "ft-store.h"

#include <archive.h>
#include <archive_entry.h>

#define MAGIC "\x93NUMPY\x01\x00"
#define MAGIC_SIZE (sizeof MAGIC - 1)
#define ALIGNMENT 64
/* libarchive's checksum takes a 32-bit length, and a piece this size is written while in cache. */
#define PIECE_BYTES ((gsize)1 << 18)

static const struct {
  char kind;
  gsize size;
} elements[] = {
    [FT_FLOAT64] = {'f', 8}, [FT_FLOAT32] = {'f', 4}, [FT_INT64] = {'i', 8},
    [FT_BOOL8] = {'b', 1},   [FT_TEXT] = {'U', 4},
};

typedef struct {
  struct archive *zip;
  GOutputStream *stream;
  GError *error; /* The stream's, which says more than libarchive's. */
} Npz;

static la_ssize_t
write_cb(struct archive *zip, void *data, const void *bytes, size_t size)
{
  Npz *self = data;

  if (self->error != NULL ||
      !g_output_stream_write_all(self->stream, bytes, size, NULL, NULL, &self->error))
    return -1;
  return (la_ssize_t)size;
}

static gboolean
check(Npz *self, gboolean is_done, GError **error)
{
  if (self->error != NULL)
    g_propagate_error(error, g_error_copy(self->error));
  else if (!is_done)
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", archive_error_string(self->zip));
  return is_done && self->error == NULL;
}

static gboolean
close_npz(gpointer store, GError **error)
{
  Npz *self = store;
  gboolean is_closed = check(self, archive_write_close(self->zip) == ARCHIVE_OK, error);

  archive_write_free(self->zip);
  g_clear_error(&self->error);
  g_free(self);
  return is_closed;
}

static gpointer
open_npz(FtAtomicFile *file, GError **error)
{
  Npz *self = g_new(Npz, 1);

  *self = (Npz){archive_write_new(), ft_atomic_file_get_stream(file)};
  if (check(self,
            archive_write_set_format_zip(self->zip) == ARCHIVE_OK &&
                archive_write_zip_set_compression_store(self->zip) == ARCHIVE_OK &&
                archive_write_set_bytes_per_block(self->zip, 0) == ARCHIVE_OK &&
                archive_write_open(self->zip, self, NULL, write_cb, NULL) == ARCHIVE_OK,
            error))
    return self;
  close_npz(self, NULL);
  return NULL;
}

static GString *
make_header(const FtArray *array, gsize width)
{
  GString *header = g_string_new_len(MAGIC "\0\0", MAGIC_SIZE + 2);

  g_string_append_printf(
      header, "{'descr': '%c%c%" G_GSIZE_FORMAT "', 'fortran_order': False, 'shape': (",
      G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>', elements[array->element].kind, width);
  for (int i = 0; i < array->rank; i++)
    g_string_append_printf(header, "%" G_GSIZE_FORMAT ",", array->shape[i]);
  g_string_append(header, "), }");
  while ((header->len + 1) % ALIGNMENT != 0)
    g_string_append_c(header, ' ');
  g_string_append_c(header, '\n');
  header->str[MAGIC_SIZE] = (char)(header->len - MAGIC_SIZE - 2);
  return header;
}

/* UTF-32, each text padded to the longest, whose length is `*width`. */
static gunichar *
encode_texts(const FtArray *array, gsize *width)
{
  const char *const *texts = array->data;
  gsize n_texts = ft_array_get_length(array);

  *width = 1;
  for (gsize i = 0; i < n_texts; i++)
    *width = MAX(*width, (gsize)g_utf8_strlen(texts[i], -1));

  gunichar *encoded = g_new0(gunichar, n_texts * *width);

  for (gsize i = 0; i < n_texts; i++) {
    gunichar *out = encoded + i * *width;

    for (const char *at = texts[i]; *at != '\0'; at = g_utf8_next_char(at))
      *out++ = g_utf8_get_char(at);
  }
  return encoded;
}

static gboolean
write_member(Npz *self, const char *prefix, const FtArray *array, GError **error)
{
  gsize width = elements[array->element].size;
  g_autofree gunichar *texts = array->element == FT_TEXT ? encode_texts(array, &width) : NULL;
  const char *bytes = texts != NULL ? (gpointer)texts : array->data;
  gsize size = ft_array_get_length(array) * width * (texts != NULL ? sizeof *texts : 1);
  g_autoptr(GString) header = make_header(array, width);
  g_autofree char *name = g_strconcat(prefix, array->name, ".npy", NULL);
  struct archive_entry *entry = archive_entry_new();

  archive_entry_set_pathname(entry, name);
  archive_entry_set_mode(entry, AE_IFREG | 0644);
  archive_entry_set_size(entry, (la_int64_t)(header->len + size));

  gboolean is_done = archive_write_header(self->zip, entry) == ARCHIVE_OK &&
                     archive_write_data(self->zip, header->str, header->len) >= 0;

  for (gsize at = 0; is_done && at < size; at += PIECE_BYTES)
    is_done = archive_write_data(self->zip, bytes + at, MIN(size - at, PIECE_BYTES)) >= 0;
  archive_entry_free(entry);
  return check(self, is_done, error);
}

static gboolean
write_array(gpointer store, const FtArray *array, GError **error)
{
  return write_member(store, "", array, error);
}

static gboolean
write_clip(gpointer store, guint index, const char *name, const FtArray *arrays, int n_arrays,
           GError **error)
{
  g_autofree char *prefix = g_strdup_printf("clip_%u_", index);

  for (int i = 0; i < n_arrays; i++) {
    if (!write_member(store, prefix, &arrays[i], error))
      return FALSE;
  }
  return TRUE;
}

const FtStoreFormat ft_npz_format = {open_npz, write_array, write_clip, close_npz};
