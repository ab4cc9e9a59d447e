#include "ft-sl-avpos.h"

#include "ft-error.h"
#include "ft-number.h"

#include <glib/gi18n.h>

#define NUMBER "\\s*([-+]?(?:\\d{1,6}(?:\\.\\d*)?|\\.\\d+))\\s*"
#define VECTOR "<" NUMBER "," NUMBER "," NUMBER ">\\s*"

static const FtEulerOrder order = {3, {FT_X, FT_Y, FT_Z}};

gboolean
ft_sl_avpos_parse(FtSlAvpos *self, const char *text, GError **error)
{
  g_autoptr(GRegex) pattern =
      g_regex_new("^[^{<]*(?:\\{([^}]*)\\})?\\s*" VECTOR "(?:" VECTOR ")?$", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  double numbers[6] = {0};

  if (!g_regex_match(pattern, text, 0, &match)) {
    g_set_error(error, FT_ERROR, FT_ERROR_VALUE, _("cannot read “%s”; expected %s"), text,
                "{Sit}<0.1,0,0.5><0,0,90>");
    return FALSE;
  }
  for (int i = 0; i < 6; i++) {
    g_autofree char *digits = g_match_info_fetch(match, 2 + i);

    numbers[i] = digits != NULL ? g_ascii_strtod(digits, NULL) : 0;
  }
  self->name = g_match_info_fetch(match, 1);
  if (*self->name == '\0')
    g_clear_pointer(&self->name, g_free);
  self->place = (FtTransform){ft_vec3(numbers[0], numbers[1], numbers[2]),
                              ft_quat_from_euler(&order, numbers + 3)};
  return TRUE;
}

static void
append_vector(GString *text, const double *numbers, double per_unit)
{
  char digits[FT_NUMBER_SIZE];

  for (int i = 0; i < 3; i++) {
    *ft_number_format(digits, round(numbers[i] * per_unit) / per_unit + 0.0) = '\0';
    g_string_append_printf(text, "%s%s%s", i == 0 ? "<" : ",", digits, i == 2 ? ">" : "");
  }
}

char *
ft_sl_avpos_print(const char *name, FtTransform place)
{
  g_autofree char *plain = g_strdelimit(g_strdup(name), "{}|\n", '_');
  GString *text = g_string_new(NULL);
  FtVec3 forward = ft_quat_rotate(place.rotation, ft_vec3(1, 0, 0));
  /* From its heading, or a half turn could come out as two others. */
  double degrees[3] = {0, 0, atan2(forward.y + 1e-12, forward.x) / FT_RADIANS_PER_DEGREE};

  ft_quat_to_euler_near(place.rotation, &order, degrees);
  g_string_printf(text, "{%s}", plain);
  append_vector(text, place.position.at, 1000);
  append_vector(text, degrees, 10);
  return g_string_free(text, FALSE);
}

void
ft_sl_avpos_clear(FtSlAvpos *self)
{
  g_free(self->name);
}
