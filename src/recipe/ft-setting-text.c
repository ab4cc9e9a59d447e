/* Settings' values to and from text. */
#include "ft-setting-text.h"

#include "ft-error.h"
#include "ft-format.h"
#include "ft-number.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

static gboolean
parse_decimal(const char *text, double *number)
{
  g_autoptr(GString) plain = g_string_new(text);

  g_string_replace(plain, "−", "-", 1);
  g_string_replace(plain, ",", ".", 1);

  const char *end = ft_number_parse(g_strstrip(plain->str), number);

  return end != NULL && *end == '\0';
}

/* Cuts `ending` off `text`, if it is there. */
static gboolean
cut_ending(char *text, const char *ending)
{
  if (!g_str_has_suffix(g_strchomp(text), ending))
    return FALSE;
  text[strlen(text) - strlen(ending)] = '\0';
  return TRUE;
}

gboolean
ft_parse_fraction(const char *text, double *number)
{
  g_autofree char *top = g_strdup(text);
  char *slash = strchr(top, '/');
  double bottom = 1;

  if (slash != NULL) {
    *slash = '\0';
    if (!parse_decimal(slash + 1, &bottom))
      return FALSE;
  } else if (cut_ending(top, "%")) {
    bottom = 100;
  }
  if (!parse_decimal(top, number) || bottom == 0)
    return FALSE;
  *number /= bottom;
  return isfinite(*number);
}

gboolean
ft_parse_length(const char *text, double *metres)
{
  for (const FtUnit *unit = ft_units; unit->name != NULL; unit++) {
    g_autofree char *number = g_strdup(text);

    if (cut_ending(number, unit->name) && ft_parse_fraction(number, metres)) {
      *metres *= unit->metres;
      return TRUE;
    }
  }
  return FALSE;
}

static void
append_number(GString *text, double number)
{
  char digits[FT_NUMBER_SIZE];

  g_string_append_len(text, digits, ft_number_format(digits, number) - digits);
}

static gboolean
check_range(const FtSetting *self, const char *text, double number, GError **error)
{
  if (number >= self->minimum && number <= self->maximum)
    return TRUE;
  g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("“%s” is not between %.10g and %.10g"), text,
              self->minimum, self->maximum);
  return FALSE;
}

GVariant *
ft_text_refuse(const char *text, const char *expected, GError **error)
{
  g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("cannot read “%s”; expected %s"), text, expected);
  return NULL;
}

static GVariant *
parse_number(const FtSetting *self, const char *text, GError **error)
{
  double number = 0;

  for (const FtUnit *unit = ft_units; self->type == FT_SETTING_UNIT && unit->name != NULL; unit++) {
    if (g_ascii_strcasecmp(unit->name, text) == 0)
      return g_variant_new_double(unit->metres);
  }
  if (self->is_millimetres && ft_parse_length(text, &number))
    number = round(number * 1e6) / 1000;
  else if (!ft_parse_fraction(text, &number))
    return ft_text_refuse(text, self->type == FT_SETTING_UNIT ? self->placeholder : _("a number"),
                          error);
  return check_range(self, text, number, error) ? g_variant_new_double(number) : NULL;
}

static GVariant *
parse_flag(const char *text, GError **error)
{
  static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};

  for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
    if (g_ascii_strcasecmp(words[i], text) == 0)
      return g_variant_new_boolean(i % 2 == 1);
  }
  return ft_text_refuse(text, "true|false", error);
}

static GVariant *
parse_choice(const FtSetting *self, const char *text, GError **error)
{
  g_autofree char *joined = g_strdelimit(g_strdup(text + (*text == '+')), " _", '-');

  for (int i = 0; self->choices[i] != NULL; i++) {
    if (g_ascii_strcasecmp(self->choices[i], joined) == 0 ||
        (self->synonyms != NULL && g_ascii_strcasecmp(self->synonyms[i], text) == 0))
      return g_variant_new_string(self->choices[i]);
  }

  g_autofree char *all = g_strjoinv("|", (char **)self->choices);

  return ft_text_refuse(text, strchr(self->placeholder, '|') != NULL ? self->placeholder : all,
                        error);
}

static GVariant *
parse_format(const char *text, GError **error)
{
  const FtFormat *found = ft_format_find(text + (*text == '.'));
  g_autoptr(GString) names = g_string_new(NULL);

  if (found != NULL)
    return g_variant_new_string(found->name);
  for (const FtFormat *format = ft_formats; format->name != NULL; format++)
    g_string_append_printf(names, "%s%s", names->len > 0 ? "|" : "", format->name);
  return ft_text_refuse(text, names->str, error);
}

static gboolean
parse_moment(char *text, FtMoment *moment)
{
  *moment = (FtMoment){-1, FALSE};
  if (*g_strstrip(text) == '\0')
    return TRUE;
  moment->in_seconds = cut_ending(text, "s");
  return parse_decimal(text, &moment->value) && moment->value >= 0 && isfinite(moment->value) &&
         (moment->in_seconds || moment->value == floor(moment->value));
}

gboolean
ft_text_read_trim(const char *text, FtMoment *start, FtMoment *end, GError **error)
{
  g_auto(GStrv) ends = g_strsplit(text, ":", -1);

  if (g_strv_length(ends) != 2 || !parse_moment(ends[0], start) || !parse_moment(ends[1], end)) {
    ft_text_refuse(text, _("frames such as 10:200, or times such as 0.5s:3s"), error);
    return FALSE;
  }
  if (end->value < 0 || start->in_seconds != end->in_seconds || start->value <= end->value)
    return TRUE;
  g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("“%s” ends before it starts"), text);
  return FALSE;
}

static GVariant *
parse_trim(const char *text, GError **error)
{
  FtMoment start, end;

  if (!ft_text_read_trim(text, &start, &end, error))
    return NULL;
  return g_variant_new("((db)(db))", start.value, start.in_seconds, end.value, end.in_seconds);
}

static GVariant *
parse_span(const FtSetting *self, const char *text, GError **error)
{
  g_auto(GStrv) ends = g_strsplit(text, ":", -1);
  double at[2] = {self->minimum, self->maximum};

  for (int i = 0; i < 2; i++) {
    if (g_strv_length(ends) != 2)
      return ft_text_refuse(text, _("two lengths in seconds, such as 2:4"), error);
    cut_ending(ends[i], "s");
    if (*g_strstrip(ends[i]) != '\0' && !parse_decimal(ends[i], &at[i]))
      return ft_text_refuse(text, _("two lengths in seconds, such as 2:4"), error);
    if (!check_range(self, ends[i], at[i], error))
      return NULL;
  }
  if (at[0] <= at[1])
    return g_variant_new("(dd)", at[0], at[1]);
  g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("“%s” ends before it starts"), text);
  return NULL;
}

gboolean
ft_text_read_vector(const FtSetting *setting, const char *text, FtVec3 *vector, GError **error)
{
  g_auto(GStrv) parts = g_strsplit(text, ",", -1);

  for (int axis = 0; axis < 3; axis++) {
    if (g_strv_length(parts) != 3 || !parse_decimal(parts[axis], &vector->at[axis])) {
      ft_text_refuse(text, _("three numbers such as 0,12.5,0"), error);
      return FALSE;
    }
    if (!check_range(setting, parts[axis], vector->at[axis], error))
      return FALSE;
  }
  return TRUE;
}

static GVariant *
parse_vector(const FtSetting *self, const char *text, GError **error)
{
  FtVec3 v;

  return ft_text_read_vector(self, text, &v, error) ? g_variant_new("(ddd)", v.x, v.y, v.z) : NULL;
}

static GVariant *
parse_time(const FtSetting *self, const char *text, GError **error)
{
  g_autofree char *digits = g_strdup(text);
  const char *unit = cut_ending(digits, "%") ? "%" : cut_ending(digits, "f") ? "f" : "";
  FtSetting range = {.maximum = *unit == '%' ? 100 : *unit == 'f' ? G_MAXINT : self->maximum};
  double number = 0;

  if (*unit == '\0')
    cut_ending(digits, "s");
  if (!parse_decimal(digits, &number))
    return ft_text_refuse(
        text, _("seconds such as 1.5, a share such as 40%, or a frame such as 36f"), error);
  return check_range(&range, text, number, error) ? g_variant_new("(ds)", number, unit) : NULL;
}

static GVariant *
parse_value(const FtSetting *self, const char *text, GError **error)
{
  switch (self->type) {
  case FT_SETTING_FLAG:
    return parse_flag(text, error);
  case FT_SETTING_NUMBER:
  case FT_SETTING_UNIT:
    return parse_number(self, text, error);
  case FT_SETTING_CHOICE:
    return parse_choice(self, text, error);
  case FT_SETTING_FORMAT:
    return parse_format(text, error);
  case FT_SETTING_TRIM:
    return parse_trim(text, error);
  case FT_SETTING_VECTOR:
    return parse_vector(self, text, error);
  case FT_SETTING_SPAN:
    return parse_span(self, text, error);
  case FT_SETTING_CORRECTIONS:
  case FT_SETTING_CONTACTS:
  case FT_SETTING_CLIPS:
  case FT_SETTING_JOINTS:
    return ft_text_read_list(self, text, error);
  case FT_SETTING_TIME:
    return parse_time(self, text, error);
  case FT_SETTING_EDITS:
    return ft_text_read_edits(text, error);
  case FT_SETTING_TEXT:
    break;
  }
  return self->check == NULL || self->check(text, error) ? g_variant_new_string(text) : NULL;
}

gboolean
ft_setting_parse(const FtSetting *self, const char *text, GVariant **value, GError **error)
{
  g_autofree char *clean = g_strstrip(g_utf8_make_valid(text, -1));

  *value = NULL;
  if (g_ascii_strcasecmp(clean, "auto") == 0)
    return TRUE;
  *value = parse_value(self, clean, error);
  if (*value != NULL)
    g_variant_ref_sink(*value);
  return *value != NULL;
}

void
ft_text_append_vector(GString *text, FtVec3 vector)
{
  for (int axis = 0; axis < 3; axis++)
    append_number(g_string_append(text, axis > 0 ? "," : ""), vector.at[axis]);
}

void
ft_text_append_trim(GString *text, FtMoment start, FtMoment end)
{
  for (int i = 0; i < 2; i++) {
    FtMoment moment = i == 0 ? start : end;

    if (moment.value >= 0)
      append_number(text, moment.value);
    g_string_append_printf(text, "%s%s", moment.in_seconds ? "s" : "", i == 0 ? ":" : "");
  }
}

char *
ft_setting_print(const FtSetting *self, GVariant *value)
{
  GString *text = g_string_new(NULL);
  double number = 0;
  const char *unit = NULL;
  FtMoment start, end;
  FtVec3 v;

  switch (self->type) {
  case FT_SETTING_FLAG:
    g_string_append(text, g_variant_get_boolean(value) ? "true" : "false");
    break;
  case FT_SETTING_NUMBER:
  case FT_SETTING_UNIT:
    append_number(text, g_variant_get_double(value));
    break;
  case FT_SETTING_CHOICE:
  case FT_SETTING_FORMAT:
  case FT_SETTING_TEXT:
    g_string_append(text, g_variant_get_string(value, NULL));
    break;
  case FT_SETTING_EDITS:
    ft_text_append_edits(text, value);
    break;
  case FT_SETTING_TIME:
    g_variant_get(value, "(d&s)", &number, &unit);
    append_number(text, number);
    g_string_append(text, unit);
    break;
  case FT_SETTING_TRIM:
    g_variant_get(value, "((db)(db))", &start.value, &start.in_seconds, &end.value,
                  &end.in_seconds);
    ft_text_append_trim(text, start, end);
    break;
  case FT_SETTING_SPAN:
    g_variant_get(value, "(dd)", &v.x, &v.y);
    ft_text_append_trim(text, (FtMoment){v.x}, (FtMoment){v.y});
    break;
  case FT_SETTING_VECTOR:
    g_variant_get(value, "(ddd)", &v.x, &v.y, &v.z);
    ft_text_append_vector(text, v);
    break;
  case FT_SETTING_CORRECTIONS:
  case FT_SETTING_CONTACTS:
  case FT_SETTING_CLIPS:
  case FT_SETTING_JOINTS:
    ft_text_append_list(text, self, value);
    break;
  }
  return g_string_free(text, FALSE);
}
