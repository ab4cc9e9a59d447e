#include "ft-fbx-out.h"

#include "config.h"
#include "ft-fbx-tree.h"

#include <string.h>

#define HEAD_SIZE 13
#define ID_SIZE 16

/* A file's id, its time and the id in its footer are checked against each other by a rule that is
 * not published. These three agree. */
static const char file_id[] = "\x28\xb3\x2a\xeb\xb6\x24\xcc\xc2\xbf\xc8\xb0\x2a\xa9\x2b\xfc\xf1";
static const char file_time[] = "1970-01-01 10:00:00:000";
static const char footer_id[] = "\xfa\xbc\xab\x09\xd0\xc8\xd4\x66\xb1\x76\xfb\x83\x1c\xf7\x26\x7e";
static const char last_bytes[] = "\xf8\x5a\x8c\x6a\xde\xf5\xd9\x7e\xec\xe9\x0c\xe3\x75\x8f\x29\x0b";

struct FtFbxOut {
  GString *bytes;
  gsize starts[FT_FBX_MAX_DEPTH]; /* Of the open records. */
  int depth;
};

static void
add(FtFbxOut *self, gconstpointer data, gsize size)
{
  g_string_append_len(self->bytes, data, (gssize)size);
}

static void
add_word(FtFbxOut *self, guint32 word)
{
  add(self, &word, sizeof word);
}

static void
add_zeros(FtFbxOut *self, gsize n)
{
  while (n-- > 0)
    g_string_append_c(self->bytes, '\0');
}

static void
set_word(FtFbxOut *self, gsize at, guint32 word)
{
  memcpy(self->bytes->str + at, &word, sizeof word);
}

static void
add_array(FtFbxOut *self, char type, gconstpointer items, int n_items)
{
  gsize size = n_items * ft_fbx_get_item_size(type);

  add_word(self, n_items);
  add_word(self, 0);
  add_word(self, size);
  add(self, items, size);
}

static void
add_text(FtFbxOut *self, const char *text, const char *class)
{
  add_word(self, strlen(text) + (class != NULL ? 2 + strlen(class) : 0));
  add(self, text, strlen(text));
  if (class != NULL) {
    add(self, "\0\1", 2);
    add(self, class, strlen(class));
  }
}

static void
add_value(FtFbxOut *self, char type, va_list *arguments)
{
  g_string_append_c(self->bytes, type == 'N' ? 'S' : type);
  if (type == 'I') {
    add_word(self, va_arg(*arguments, int));
  } else if (type == 'L') {
    add(self, &(gint64){va_arg(*arguments, gint64)}, sizeof(gint64));
  } else if (type == 'D') {
    add(self, &(double){va_arg(*arguments, double)}, sizeof(double));
  } else if (type == 'R') {
    add_word(self, ID_SIZE);
    add(self, va_arg(*arguments, const char *), ID_SIZE);
  } else if (g_ascii_isupper(type)) {
    const char *text = va_arg(*arguments, const char *);

    add_text(self, text, type == 'N' ? va_arg(*arguments, const char *) : NULL);
  } else {
    gconstpointer items = va_arg(*arguments, gconstpointer);

    add_array(self, type, items, va_arg(*arguments, int));
  }
}

static void
begin(FtFbxOut *self, const char *name, const char *types, va_list *arguments)
{
  gsize start = self->starts[self->depth++] = self->bytes->len;

  add_zeros(self, HEAD_SIZE - 1);
  g_string_append_c(self->bytes, (char)strlen(name));
  add(self, name, strlen(name));
  for (const char *type = types; *type != '\0'; type++)
    add_value(self, *type, arguments);
  set_word(self, start + 4, strlen(types));
  set_word(self, start + 8, self->bytes->len - (start + HEAD_SIZE + strlen(name)));
}

void
ft_fbx_begin(FtFbxOut *self, const char *name, const char *types, ...)
{
  va_list arguments;

  va_start(arguments, types);
  begin(self, name, types, &arguments);
  va_end(arguments);
}

void
ft_fbx_end(FtFbxOut *self)
{
  add_zeros(self, HEAD_SIZE);
  set_word(self, self->starts[--self->depth], self->bytes->len);
}

void
ft_fbx_put(FtFbxOut *self, const char *name, const char *types, ...)
{
  va_list arguments;

  va_start(arguments, types);
  begin(self, name, types, &arguments);
  va_end(arguments);
  set_word(self, self->starts[--self->depth], self->bytes->len);
}

void
ft_fbx_put_int(FtFbxOut *self, const char *name, const char *type, int value)
{
  ft_fbx_put(self, "P", "SSSSI", name, type, g_str_equal(type, "int") ? "Integer" : "", "", value);
}

void
ft_fbx_put_number(FtFbxOut *self, const char *name, double value)
{
  ft_fbx_put(self, "P", "SSSSD", name, "double", "Number", "", value);
}

void
ft_fbx_put_time(FtFbxOut *self, const char *name, gint64 ticks)
{
  ft_fbx_put(self, "P", "SSSSL", name, "KTime", "Time", "", ticks);
}

FtFbxOut *
ft_fbx_out_new(void)
{
  static const struct {
    const char *name;
    int value;
  } stamp[] = {{"Version", 1000}, {"Year", 1970}, {"Month", 1},  {"Day", 1},
               {"Hour", 10},      {"Minute", 0},  {"Second", 0}, {"Millisecond", 0}};
  FtFbxOut *self = g_new0(FtFbxOut, 1);

  self->bytes = g_string_new_len(FT_FBX_MAGIC, FT_FBX_MAGIC_SIZE);
  add_word(self, FT_FBX_WRITTEN_VERSION);
  ft_fbx_begin(self, "FBXHeaderExtension", "");
  ft_fbx_put(self, "FBXHeaderVersion", "I", 1003);
  ft_fbx_put(self, "FBXVersion", "I", FT_FBX_WRITTEN_VERSION);
  ft_fbx_put(self, "EncryptionType", "I", 0);
  ft_fbx_begin(self, "CreationTimeStamp", "");
  for (size_t i = 0; i < G_N_ELEMENTS(stamp); i++)
    ft_fbx_put(self, stamp[i].name, "I", stamp[i].value);
  ft_fbx_end(self);
  ft_fbx_put(self, "Creator", "S", "Footing " PACKAGE_VERSION);
  ft_fbx_end(self);
  ft_fbx_put(self, "FileId", "R", file_id);
  ft_fbx_put(self, "CreationTime", "S", file_time);
  ft_fbx_put(self, "Creator", "S", "Footing " PACKAGE_VERSION);
  return self;
}

void
ft_fbx_out_free(FtFbxOut *self)
{
  g_string_free(self->bytes, TRUE);
  g_free(self);
}

gboolean
ft_fbx_out_write(FtFbxOut *self, GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  add_zeros(self, HEAD_SIZE);
  add(self, footer_id, ID_SIZE);
  add_zeros(self, 4);
  add_zeros(self, 16 - self->bytes->len % 16);
  add_word(self, FT_FBX_WRITTEN_VERSION);
  add_zeros(self, 120);
  add(self, last_bytes, ID_SIZE);
  return g_output_stream_write_all(stream, self->bytes->str, self->bytes->len, NULL, cancellable,
                                   error);
}
