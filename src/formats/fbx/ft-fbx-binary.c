/* The records of a binary FBX file. */
#include "ft-fbx-tree.h"

#include <string.h>

#define FIRST_WIDE_VERSION 7500

typedef struct {
  FtFbxTree *tree;
  FtReading *reading;
  const char *data;
  gsize at;
  gsize field_size; /* Of each number in a record's head. */
} Parser;

gsize
ft_fbx_get_item_size(char type)
{
  switch (g_ascii_toupper(type)) {
  case 'B':
  case 'C':
  case 'Z':
    return 1;
  case 'Y':
    return 2;
  case 'I':
  case 'F':
    return 4;
  case 'L':
  case 'D':
    return 8;
  default:
    return 0;
  }
}

FtFbxValue
ft_fbx_read_scalar(char type, const char *bytes)
{
  union {
    gint16 i16;
    gint32 i32;
    gint64 i64;
    float f32;
    double f64;
  } bits;

  switch (type | ('a' - 'A')) {
  case 'y':
    memcpy(&bits, bytes, 2);
    return (FtFbxValue){.integer = bits.i16};
  case 'i':
    memcpy(&bits, bytes, 4);
    return (FtFbxValue){.integer = bits.i32};
  case 'l':
    memcpy(&bits, bytes, 8);
    return (FtFbxValue){.integer = bits.i64};
  case 'f':
    memcpy(&bits, bytes, 4);
    return (FtFbxValue){.real = bits.f32, .kind = FT_FBX_REAL};
  case 'd':
    memcpy(&bits, bytes, 8);
    return (FtFbxValue){.real = bits.f64, .kind = FT_FBX_REAL};
  default:
    return (FtFbxValue){.integer = (guint8)*bytes};
  }
}

/* The next `size` bytes, or NULL if they would pass `end`. */
static const char *
take(Parser *self, guint64 size, gsize end)
{
  if (size > end - self->at)
    return NULL;
  self->at += size;
  return self->data + self->at - size;
}

/* Reads `n` unsigned numbers. */
static gboolean
take_fields(Parser *self, gsize size, guint64 *fields, gsize n, gsize end)
{
  const char *bytes = take(self, n * size, end);

  for (gsize i = 0; i < n && bytes != NULL; i++) {
    fields[i] = 0;
    memcpy(&fields[i], bytes + i * size, size);
  }
  return bytes != NULL;
}

static gboolean
take_value(Parser *self, gsize end, FtFbxValue *value)
{
  const char *type = take(self, 1, end);
  gsize item_size = type != NULL ? ft_fbx_get_item_size(*type) : 0;
  guint64 head[3] = {0}; /* An array's count, encoding and size. */

  if (item_size > 0 && g_ascii_isupper(*type)) {
    const char *bytes = take(self, item_size, end);

    if (bytes != NULL)
      *value = ft_fbx_read_scalar(*type, bytes);
    return bytes != NULL;
  }
  if (item_size > 0 && take_fields(self, 4, head, 3, end))
    *value = (FtFbxValue){.size = head[2],
                          .count = head[0],
                          .kind = head[1] != 0 ? FT_FBX_DEFLATED : FT_FBX_ARRAY,
                          .item = *type};
  else if (type != NULL && (*type == 'S' || *type == 'R') && take_fields(self, 4, head, 1, end))
    *value = (FtFbxValue){.size = head[0], .kind = FT_FBX_TEXT};
  else
    return FALSE;
  value->data = take(self, value->size, end);
  return value->data != NULL;
}

static gboolean
parse_records(Parser *self, gsize end, int depth)
{
  while (self->at < end) {
    guint64 head[3] = {0}; /* Where it ends, how many values it has, and their size. */
    guint64 name_size = 0;
    guint record = self->tree->records->len;
    FtFbxValue value = {0};

    if (!take_fields(self, self->field_size, head, 3, end) ||
        !take_fields(self, 1, &name_size, 1, end))
      return FALSE;
    if (head[0] == 0)
      return TRUE;

    const char *name =
        head[0] <= end && head[0] >= self->at ? take(self, name_size, head[0]) : NULL;

    if (name == NULL || !ft_fbx_open_record(self->tree, self->reading, name, name_size, depth))
      return FALSE;
    for (guint64 i = 0; i < head[1]; i++) {
      if (!take_value(self, head[0], &value) || !ft_fbx_add_value(self->tree, self->reading, value))
        return FALSE;
    }
    if (!parse_records(self, head[0], depth + 1))
      return FALSE;
    ft_fbx_close_record(self->tree, record);
    self->at = head[0];
  }
  /* The file's own list always has its mark at the end. */
  return depth > 1;
}

gboolean
ft_fbx_parse_binary(FtFbxTree *tree, FtReading *reading)
{
  gsize size = 0;
  Parser self = {tree, reading, g_bytes_get_data(tree->bytes, &size), FT_FBX_MAGIC_SIZE};
  guint64 version = 0;

  if (!take_fields(&self, 4, &version, 1, size))
    return ft_reading_fail_at(reading, "header");
  self.field_size = version >= FIRST_WIDE_VERSION ? 8 : 4;
  return ft_fbx_check_version(reading, (double)version) &&
         (parse_records(&self, size, 1) || ft_reading_fail_at(reading, "records"));
}
