/* Settings' values to and from text. */
#include "ft-error.h"
#include "ft-format.h"
#include "ft-number.h"
#include "ft-setting.h"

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

static GVariant *
refuse(const char *text, const char *expected, GError **error)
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
  if (!ft_parse_fraction(text, &number))
    return refuse(text, self->type == FT_SETTING_UNIT ? self->placeholder : _("a number"), error);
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
  return refuse(text, "true|false", error);
}

static GVariant *
parse_choice(const FtSetting *self, const char *text, GError **error)
{
  for (const char *const *choice = self->choices; *choice != NULL; choice++) {
    if (g_ascii_strcasecmp(*choice, text + (*text == '+')) == 0)
      return g_variant_new_string(*choice);
  }

  g_autofree char *all = g_strjoinv("|", (char **)self->choices);

  return refuse(text, strchr(self->placeholder, '|') != NULL ? self->placeholder : all, error);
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
  return refuse(text, names->str, error);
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

static GVariant *
parse_trim(const char *text, GError **error)
{
  g_auto(GStrv) ends = g_strsplit(text, ":", -1);
  FtMoment start, end;

  if (g_strv_length(ends) != 2 || !parse_moment(ends[0], &start) || !parse_moment(ends[1], &end))
    return refuse(text, _("frames such as 10:200, or times such as 0.5s:3s"), error);
  if (end.value >= 0 && start.in_seconds == end.in_seconds && start.value > end.value) {
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("“%s” ends before it starts"), text);
    return NULL;
  }
  return g_variant_new("((db)(db))", start.value, start.in_seconds, end.value, end.in_seconds);
}

static GVariant *
parse_vector(const FtSetting *self, const char *text, GError **error)
{
  g_auto(GStrv) parts = g_strsplit(text, ",", -1);
  double at[3];

  for (int axis = 0; axis < 3; axis++) {
    if (g_strv_length(parts) != 3 || !parse_decimal(parts[axis], &at[axis]))
      return refuse(text, _("three numbers such as 0,12.5,0"), error);
    if (!check_range(self, parts[axis], at[axis], error))
      return NULL;
  }
  return g_variant_new("(ddd)", at[0], at[1], at[2]);
}

/* A name may hold any mark, so it runs to the first colon that three numbers follow. */
static GVariant *
parse_joints(const FtSetting *self, const char *text, GError **error)
{
  g_autoptr(GRegex) entry =
      g_regex_new("\\G\\s*(.+?)\\s*:([^:;,]*,[^:;,]*,[^:;,]*)(;|$)", 0, 0, NULL);
  g_autoptr(GVariantBuilder) list = g_variant_builder_new(G_VARIANT_TYPE("a(s(ddd))"));
  g_autoptr(GMatchInfo) match = NULL;
  int end = 0;

  for (g_regex_match(entry, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *numbers = g_match_info_fetch(match, 2);
    GVariant *vector = parse_vector(self, numbers, error);

    if (vector == NULL)
      return NULL;
    g_variant_builder_add(list, "(s@(ddd))", name, vector);
    g_match_info_fetch_pos(match, 0, NULL, &end);
  }
  if (end == 0 || text[end] != '\0')
    return refuse(text, _("a joint and three numbers, such as LeftArm:0,0,15"), error);
  return g_variant_builder_end(list);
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
    return refuse(text, _("seconds such as 1.5, a share such as 40%, or a frame such as 36f"),
                  error);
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
  case FT_SETTING_JOINTS:
    return parse_joints(self, text, error);
  case FT_SETTING_TIME:
    return parse_time(self, text, error);
  case FT_SETTING_TEXT:
    break;
  }
  return g_variant_new_string(text);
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

static void
append_vector(GString *text, GVariant *value)
{
  double number = 0;

  for (int axis = 0; axis < 3; axis++) {
    g_variant_get_child(value, axis, "d", &number);
    append_number(g_string_append(text, axis > 0 ? "," : ""), number);
  }
}

static void
append_joints(GString *text, GVariant *value)
{
  for (gsize i = 0; i < g_variant_n_children(value); i++) {
    g_autoptr(GVariant) vector = NULL;
    const char *name = NULL;

    g_variant_get_child(value, i, "(&s@(ddd))", &name, &vector);
    g_string_append_printf(text, "%s%s:", i > 0 ? ";" : "", name);
    append_vector(text, vector);
  }
}

char *
ft_setting_print(const FtSetting *self, GVariant *value)
{
  GString *text = g_string_new(NULL);
  double number = 0;
  gboolean in_seconds = FALSE;
  const char *unit = NULL;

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
  case FT_SETTING_TIME:
    g_variant_get(value, "(d&s)", &number, &unit);
    append_number(text, number);
    g_string_append(text, unit);
    break;
  case FT_SETTING_TRIM:
    for (int end = 0; end < 2; end++) {
      g_variant_get_child(value, end, "(db)", &number, &in_seconds);
      if (number >= 0)
        append_number(text, number);
      g_string_append_printf(text, "%s%s", in_seconds ? "s" : "", end == 0 ? ":" : "");
    }
    break;
  case FT_SETTING_VECTOR:
    append_vector(text, value);
    break;
  case FT_SETTING_JOINTS:
    append_joints(text, value);
    break;
  }
  return g_string_free(text, FALSE);
}
