#include "ft-bvh-parser.h"

#include "ft-number.h"

#include <string.h>

#define MAX_WARNINGS 50
#define MAX_QUOTED_BYTES 40

const char *const ft_bvh_channel_names[3][3] = {
    {"Xposition", "Yposition", "Zposition"},
    {"Xrotation", "Yrotation", "Zrotation"},
    {"Xscale", "Yscale", "Zscale"},
};

int
ft_bvh_get_line(const FtBvhParser *self)
{
  return MAX(self->line, 1);
}

void
ft_bvh_count_lines(FtBvhParser *self, int n_lines)
{
  self->line += MIN(n_lines, G_MAXINT - 1 - self->line);
}

/* Word processors and web pages leave no-break spaces, and joined files byte-order marks. */
static size_t
measure_blank(const char *at)
{
  if (ft_bvh_is_blank(*at))
    return 1;
  if (at[0] == '\xc2' && at[1] == '\xa0')
    return 2;
  return at[0] == '\xef' && at[1] == '\xbb' && at[2] == '\xbf' ? 3 : 0;
}

static size_t
measure_word(const char *at)
{
  size_t length = 0;

  while (at[length] != '\0' && measure_blank(at + length) == 0)
    length++;
  return length;
}

void
ft_bvh_skip_blanks(FtBvhParser *self)
{
  for (size_t length; (length = measure_blank(self->at)) > 0;)
    self->at += length;
}

static void
fail_to_read(FtBvhParser *self)
{
  self->error = g_steal_pointer(&self->lines->error);
  if (self->lines->is_line_too_long)
    g_prefix_error(&self->error, "%s:%d: ", self->name, self->line + 1);
  else
    g_prefix_error(&self->error, "%s: ", self->name);
}

static char *
next_line(FtBvhParser *self)
{
  do {
    char *line = ft_lines_next(self->lines, &self->line_was_ended);

    if (line != NULL) {
      ft_bvh_count_lines(self, 1);
      return line;
    }
    if (self->lines->error != NULL)
      fail_to_read(self);
  } while (self->reader != NULL && ft_line_reader_read(self->reader, self->lines));
  return NULL;
}

gboolean
ft_bvh_find_word(FtBvhParser *self)
{
  while (self->error == NULL) {
    if (self->at != NULL) {
      ft_bvh_skip_blanks(self);
      if (*self->at != '\0')
        return TRUE;
    }
    self->at = next_line(self);
    if (self->at == NULL)
      break;
  }
  return FALSE;
}

void
ft_bvh_skip_line(FtBvhParser *self)
{
  self->at = NULL;
}

gboolean
ft_bvh_is_at(FtBvhParser *self, const char *keyword)
{
  size_t length = strlen(keyword);

  return ft_bvh_find_word(self) && g_ascii_strncasecmp(self->at, keyword, length) == 0 &&
         !(g_ascii_isalpha(keyword[length - 1]) && g_ascii_isalpha(self->at[length]));
}

gboolean
ft_bvh_take(FtBvhParser *self, const char *keyword)
{
  if (!ft_bvh_is_at(self, keyword))
    return FALSE;
  self->at += strlen(keyword);
  ft_bvh_skip_blanks(self);
  return TRUE;
}

char *
ft_bvh_quote_word(const FtBvhParser *self)
{
  char *word = g_utf8_make_valid(self->at, (gssize)MIN(measure_word(self->at), MAX_QUOTED_BYTES));

  for (char *c = word; *c != '\0'; c++)
    *c = g_ascii_iscntrl(*c) ? '?' : *c;
  return word;
}

/* nan, -nan(ind), inf, and Microsoft's -1.#IND00 and 1.#QNAN. */
static gboolean
spells_not_finite(const char *word)
{
  word += *word == '-' || *word == '+';
  return g_ascii_strncasecmp(word, "nan", 3) == 0 || g_ascii_strcasecmp(word, "inf") == 0 ||
         g_ascii_strcasecmp(word, "infinity") == 0 || g_str_has_prefix(word, "1.#");
}

FtBvhValue
ft_bvh_take_value(FtBvhParser *self, double *value)
{
  size_t length = MIN(measure_word(self->at), strcspn(self->at, "{}"));
  g_autofree char *word = g_strndup(self->at, length);
  char *comma = strchr(word, ',');

  if (comma != NULL && g_ascii_isdigit(comma[1]))
    *comma = '.';

  const char *end = ft_number_parse(word, value);
  gboolean is_number = end != NULL && *end == '\0';

  if (!is_number && !spells_not_finite(word))
    return FT_BVH_NO_NUMBER;
  if (is_number && comma != NULL && self->comma_line == 0)
    self->comma_line = ft_bvh_get_line(self);
  self->at += length;
  ft_bvh_skip_blanks(self);
  return is_number && fabs(*value) <= FT_MAX_MAGNITUDE ? FT_BVH_NUMBER : FT_BVH_NOT_FINITE;
}

G_GNUC_PRINTF(3, 0)
static char *
locate(const FtBvhParser *self, int line, const char *format, va_list arguments)
{
  g_autofree char *cause = g_strdup_vprintf(format, arguments);

  return line > 0 ? g_strdup_printf("%s:%d: %s", self->name, line, cause)
                  : g_strdup_printf("%s: %s", self->name, cause);
}

void
ft_bvh_warn(FtBvhParser *self, const char *code, int line, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *message = locate(self, line, format, arguments);
  va_end(arguments);

  if (self->warnings->len < MAX_WARNINGS)
    ft_warn(self->warnings, code, "%s", message);
}

gboolean
ft_bvh_fail(FtBvhParser *self, FtError code, int line, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *message = locate(self, line, format, arguments);
  va_end(arguments);

  if (self->error == NULL)
    self->error = g_error_new_literal(FT_ERROR, code, message);
  return FALSE;
}
