/* The records of an ASCII FBX file: NAME: VALUE, VALUE { RECORDS }. */
#include "ft-fbx-tree.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
  FtFbxTree *tree;
  FtReading *reading;
  const char *at, *end;
} Parser;

/* Passes blanks and comments, and returns what follows; NUL at the end. */
static char
peek(Parser *self)
{
  for (gboolean in_comment = FALSE; self->at < self->end; self->at++) {
    in_comment = *self->at == ';' || (in_comment && *self->at != '\n' && *self->at != '\r');
    if (!in_comment && !g_ascii_isspace(*self->at))
      return *self->at;
  }
  return '\0';
}

static gboolean
skip(Parser *self, char wanted)
{
  gboolean is_there = peek(self) == wanted;

  self->at += is_there;
  return is_there;
}

static gsize
measure_word(const Parser *self)
{
  const char *end = self->at;

  while (end < self->end && !g_ascii_isspace(*end) && strchr(":,{}\";", *end) == NULL)
    end++;
  return end - self->at;
}

static gboolean
is_at_name(Parser *self)
{
  gsize size = peek(self) != '\0' ? measure_word(self) : 0;

  return size > 0 && self->at + size < self->end && self->at[size] == ':';
}

/* Up to and over the next `last`. */
static gboolean
take_up_to(Parser *self, char last, FtFbxValue *value)
{
  const char *found = memchr(self->at, last, self->end - self->at);

  if (found == NULL)
    return FALSE;
  value->data = self->at;
  value->size = found - self->at;
  self->at = found + 1;
  return TRUE;
}

static FtFbxValue
take_word(Parser *self)
{
  gsize size = measure_word(self);
  char word[G_ASCII_DTOSTR_BUF_SIZE] = "";
  char *end = NULL;
  FtFbxValue value = {.data = self->at, .size = size, .kind = FT_FBX_TEXT};

  memcpy(word, self->at, MIN(size, sizeof word - 1));
  self->at += size;

  gint64 integer = g_ascii_strtoll(word, &end, 10);

  if (size > 0 && *end == '\0')
    return (FtFbxValue){.integer = integer};

  double real = g_ascii_strtod(word, &end);

  return end > word ? (FtFbxValue){.real = real, .kind = FT_FBX_REAL} : value;
}

/* As in *3 { a: 1,2,3 }. */
static gboolean
take_array(Parser *self, FtFbxValue *value)
{
  FtFbxValue count = take_word(self);

  *value = (FtFbxValue){.count = count.integer, .kind = FT_FBX_TEXT_ARRAY};
  return count.kind == FT_FBX_INTEGER && skip(self, '{') &&
         (peek(self) == '}' || (skip(self, 'a') && skip(self, ':'))) &&
         take_up_to(self, '}', value) && count.integer >= 0 && count.integer <= value->size;
}

static gboolean
parse_values(Parser *self)
{
  skip(self, ',');
  while (strchr("{}", peek(self)) == NULL && !is_at_name(self)) {
    FtFbxValue value = {.kind = FT_FBX_TEXT};
    gboolean is_read = TRUE;

    if (skip(self, '"'))
      is_read = take_up_to(self, '"', &value);
    else if (skip(self, '*'))
      is_read = take_array(self, &value);
    else
      value = take_word(self);
    if (!is_read || !ft_fbx_add_value(self->tree, self->reading, value))
      return FALSE;
    if (!skip(self, ','))
      break;
  }
  return TRUE;
}

static gboolean
parse_records(Parser *self, int depth)
{
  while (is_at_name(self)) {
    guint record = self->tree->records->len;
    gsize size = measure_word(self);

    if (!ft_fbx_open_record(self->tree, self->reading, self->at, size, depth))
      return FALSE;
    self->at += size + 1;
    if (!parse_values(self) ||
        (skip(self, '{') && !(parse_records(self, depth + 1) && skip(self, '}'))))
      return FALSE;
    ft_fbx_close_record(self->tree, record);
  }
  return TRUE;
}

gboolean
ft_fbx_parse_text(FtFbxTree *tree, FtReading *reading)
{
  gsize size = 0;
  const char *text = g_bytes_get_data(tree->bytes, &size);

  if (size < 4)
    return ft_reading_fail(reading, _("this is not an FBX file"));

  Parser self = {tree, reading, text + (memcmp(text, "\ufeff", 3) == 0 ? 3 : 0), text + size};
  gboolean is_whole = parse_records(&self, 1) && peek(&self) == '\0';

  ft_fbx_close_record(tree, 0);

  const FtFbxRecord *header = ft_fbx_find((FtFbxRecord *)tree->records->data, "FBXHeaderExtension");
  double version = ft_fbx_get_number(tree, ft_fbx_find(header, "FBXVersion"), 0, 0);

  if (header == NULL)
    return ft_reading_fail(reading, _("this is not an FBX file"));
  return (version == 0 || ft_fbx_check_version(reading, version)) &&
         (is_whole || ft_reading_fail_at(reading, "records"));
}
