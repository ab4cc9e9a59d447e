#include "ft-fbx-tree.h"

#include "ft-number.h"

#include <glib/gi18n.h>
#include <string.h>

FtFbxTree *
ft_fbx_tree_new(FtReading *reading, GBytes *bytes)
{
  FtFbxTree *self = g_new(FtFbxTree, 1);
  gsize size = 0;
  const char *data = g_bytes_get_data(bytes, &size);

  *self = (FtFbxTree){g_bytes_ref(bytes), g_array_new(FALSE, FALSE, sizeof(FtFbxRecord)),
                      g_array_new(FALSE, FALSE, sizeof(FtFbxValue)),
                      size < FT_FBX_MAGIC_SIZE ||
                          memcmp(data, FT_FBX_MAGIC, FT_FBX_MAGIC_SIZE - 1) != 0};
  ft_fbx_open_record(self, reading, "", 0, 0);
  if (!(self->is_text ? ft_fbx_parse_text : ft_fbx_parse_binary)(self, reading)) {
    ft_fbx_tree_free(self);
    return NULL;
  }
  ft_fbx_close_record(self, 0);
  return self;
}

void
ft_fbx_tree_free(FtFbxTree *self)
{
  g_bytes_unref(self->bytes);
  g_array_unref(self->records);
  g_array_unref(self->values);
  g_free(self);
}

gboolean
ft_fbx_check_version(FtReading *reading, double version)
{
  if (version >= 7000)
    return TRUE;
  return ft_reading_fail(reading,
                         _("this is FBX %.0f; Footing reads FBX 7, so export it again as FBX 2011 "
                           "or later"),
                         floor(version / 1000));
}

static gboolean
has_room(const FtFbxTree *self, FtReading *reading, int depth)
{
  if (depth <= FT_FBX_MAX_DEPTH && self->records->len + self->values->len < FT_FBX_MAX_ITEMS)
    return TRUE;
  return ft_reading_exceed(reading, _("its records are past the limit of %d, or of %d levels"),
                           FT_FBX_MAX_ITEMS, FT_FBX_MAX_DEPTH);
}

gboolean
ft_fbx_open_record(FtFbxTree *self, FtReading *reading, const char *name, gsize size, int depth)
{
  g_array_append_vals(self->records, &(FtFbxRecord){name, size, 0, self->values->len}, 1);
  return has_room(self, reading, depth);
}

gboolean
ft_fbx_add_value(FtFbxTree *self, FtReading *reading, FtFbxValue value)
{
  g_array_index(self->records, FtFbxRecord, self->records->len - 1).n_values++;
  g_array_append_val(self->values, value);
  return has_room(self, reading, 0);
}

void
ft_fbx_close_record(FtFbxTree *self, guint record)
{
  g_array_index(self->records, FtFbxRecord, record).n_below = self->records->len - record - 1;
}

const FtFbxRecord *
ft_fbx_next(const FtFbxRecord *parent, const FtFbxRecord *child)
{
  if (parent == NULL)
    return NULL;
  child = child != NULL ? child + child->n_below + 1 : parent + 1;
  return child <= parent + parent->n_below ? child : NULL;
}

static gboolean
spells(const char *data, gsize size, const char *text)
{
  return (size == 0 || *data == *text) && strlen(text) == size && memcmp(data, text, size) == 0;
}

gboolean
ft_fbx_is_named(const FtFbxRecord *record, const char *name)
{
  return record != NULL && spells(record->name, record->name_size, name);
}

const FtFbxRecord *
ft_fbx_find(const FtFbxRecord *parent, const char *name)
{
  const FtFbxRecord *child = ft_fbx_next(parent, NULL);

  while (child != NULL && !ft_fbx_is_named(child, name))
    child = ft_fbx_next(parent, child);
  return child;
}

const FtFbxValue *
ft_fbx_get_value(const FtFbxTree *self, const FtFbxRecord *record, guint i)
{
  if (record == NULL || i >= record->n_values)
    return NULL;
  return &g_array_index(self->values, FtFbxValue, record->first_value + i);
}

double
ft_fbx_get_number(const FtFbxTree *self, const FtFbxRecord *record, guint i, double fallback)
{
  const FtFbxValue *value = ft_fbx_get_value(self, record, i);

  if (value == NULL || value->kind > FT_FBX_REAL)
    return fallback;
  return value->kind == FT_FBX_REAL ? value->real : (double)value->integer;
}

gboolean
ft_fbx_says(const FtFbxTree *self, const FtFbxRecord *record, guint i, const char *text)
{
  const FtFbxValue *value = ft_fbx_get_value(self, record, i);

  return value != NULL && value->kind == FT_FBX_TEXT && spells(value->data, value->size, text);
}

char *
ft_fbx_dup_text(const FtFbxTree *self, const FtFbxRecord *record, guint i)
{
  const FtFbxValue *value = ft_fbx_get_value(self, record, i);
  gboolean is_text = value != NULL && value->kind == FT_FBX_TEXT;
  g_autofree char *bytes = is_text ? g_strndup(value->data, MIN(value->size, 4096)) : g_strdup("");
  GString *text = g_string_new(bytes);

  if (self->is_text)
    g_string_replace(text, "&quot;", "\"", 0);

  g_autofree char *unquoted = g_string_free(text, FALSE);

  return g_utf8_make_valid(unquoted, -1);
}

static gboolean
parse_numbers(const FtFbxValue *value, double *numbers)
{
  const char *at = value->data, *end = at + value->size;

  /* A brace ends the array, so no number runs on past it. */
  for (guint32 i = 0; i < value->count; i++) {
    while (at < end && (g_ascii_isspace(*at) || *at == ','))
      at++;
    if (at >= end || (at = ft_number_parse(at, &numbers[i])) == NULL)
      return FALSE;
  }
  return TRUE;
}

static gboolean
inflate(const FtFbxValue *value, char *out, gsize size)
{
  g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  gsize n_read = 0, n_written = 0;

  g_converter_convert(G_CONVERTER(zlib), value->data, value->size, out, size,
                      G_CONVERTER_INPUT_AT_END, &n_read, &n_written, NULL);
  return n_written == size;
}

static gboolean
unpack_numbers(const FtFbxValue *value, double *numbers)
{
  gsize item_size = ft_fbx_get_item_size(value->item), size = value->count * item_size;

  if (value->kind == FT_FBX_DEFLATED ? !inflate(value, (char *)numbers, size) : value->size < size)
    return FALSE;
  if (value->kind == FT_FBX_ARRAY)
    memcpy(numbers, value->data, size);
  /* From the end, since the items widen where they lie. */
  for (gsize i = value->count; i-- > 0;) {
    FtFbxValue item = ft_fbx_read_scalar(value->item, (const char *)numbers + i * item_size);

    numbers[i] = item.kind == FT_FBX_REAL ? item.real : (double)item.integer;
  }
  return TRUE;
}

FtFbxNumbers
ft_fbx_read_numbers(const FtFbxTree *self, FtReading *reading, const FtFbxRecord *record)
{
  const FtFbxValue *value = ft_fbx_get_value(self, record, 0);

  if (value == NULL || value->kind < FT_FBX_ARRAY || value->count == 0 ||
      !ft_reading_allow(reading, (double)value->count * sizeof(double)))
    return (FtFbxNumbers){0};

  g_autofree double *numbers = g_new0(double, value->count);

  if ((value->kind == FT_FBX_TEXT_ARRAY ? parse_numbers : unpack_numbers)(value, numbers))
    return (FtFbxNumbers){g_steal_pointer(&numbers), value->count};

  g_autofree char *name = g_utf8_make_valid(record->name, record->name_size);

  ft_reading_fail_at(reading, name);
  return (FtFbxNumbers){0};
}
