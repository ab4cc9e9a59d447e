#include "ft-report-upload.h"
#include "ft-couple.h"

#include <glib/gi18n.h>

char *
ft_cli_print_remedy(const FtRemedy *remedy)
{
  if (remedy->label == NULL)
    return NULL;
  return g_strconcat("--", remedy->setting, remedy->value != NULL ? " " : NULL, remedy->value,
                     NULL);
}

static const char *
get_format_name(const FtPreflight *preflight)
{
  return preflight->route == FT_SL_VIA_ANIM ? "anim" : "bvh";
}

static void
add_number(JsonBuilder *json, const char *key, double number)
{
  json_builder_add_double_value(json_builder_set_member_name(json, key), round(number * 1e4) / 1e4);
}

void
ft_cli_add_upload(JsonBuilder *json, const FtPreflight *preflight)
{
  json_builder_begin_object(json_builder_set_member_name(json, "upload"));
  json_builder_add_string_value(json_builder_set_member_name(json, "format"),
                                get_format_name(preflight));
  json_builder_add_boolean_value(json_builder_set_member_name(json, "accepted"),
                                 preflight->uploaded != NULL);
  add_number(json, "duration", preflight->duration);
  json_builder_add_int_value(json_builder_set_member_name(json, "joints"), preflight->n_keyed);
  json_builder_add_int_value(json_builder_set_member_name(json, "constraints"),
                             preflight->n_constraints);
  json_builder_begin_array(json_builder_set_member_name(json, "left_out"));
  for (guint i = 0; i < preflight->left_out->len; i++)
    json_builder_add_string_value(json, preflight->left_out->pdata[i]);
  json_builder_end_array(json);
  if (preflight->uploaded != NULL) {
    json_builder_add_int_value(json_builder_set_member_name(json, "bytes"),
                               (gint64)preflight->size);
    add_number(json, "error_degrees", preflight->loss.degrees);
    add_number(json, "error_mm", preflight->loss.mm);
  }
  if (preflight->suggested_rate > 0)
    add_number(json, "suggested_fps", preflight->suggested_rate);
  json_builder_end_object(json);
}

static void
print_left_out(const GPtrArray *names)
{
  g_print("  %s", _("Left to other animations:"));
  for (guint i = 0; i < names->len; i++)
    g_print(" %s", (const char *)names->pdata[i]);
  g_print("\n");
}

void
ft_cli_print_upload(const FtPreflight *preflight)
{
  g_autofree char *length = ft_describe_length(preflight->loss.mm);

  if (preflight->uploaded == NULL)
    g_print(_("  Second Life would refuse the .%s file.\n"), get_format_name(preflight));
  else
    g_print(ngettext("  Uploaded as .%s: %d joint, %.2f s, %lu bytes, within %.1f° and %s.\n",
                     "  Uploaded as .%s: %d joints, %.2f s, %lu bytes, within %.1f° and %s.\n",
                     preflight->n_keyed),
            get_format_name(preflight), preflight->n_keyed, preflight->duration,
            (gulong)preflight->size, preflight->loss.degrees, length);
  if (preflight->uploaded != NULL && preflight->left_out->len > 0)
    print_left_out(preflight->left_out);
  if (preflight->uploaded != NULL && preflight->n_constraints > 0 &&
      preflight->n_constraints <= FT_SL_MAX_CONSTRAINTS)
    g_print(ngettext("  Its %d constraint is played and measured.\n",
                     "  Its %d constraints are played and measured.\n", preflight->n_constraints),
            preflight->n_constraints);

  for (guint i = 0; i < preflight->findings->len; i++) {
    const FtFinding *finding = &g_array_index(preflight->findings, FtFinding, i);
    g_autofree char *option = ft_cli_print_remedy(&finding->remedy);

    g_print(finding->problem.is_advice ? _("  %s (advice): %s. %s") : _("  %s: %s. %s"),
            finding->problem.code, finding->title, finding->problem.message);
    if (option != NULL)
      g_print(_(" Try %s."), option);
    g_print("\n");
  }
}

void
ft_cli_add_sit_position(JsonBuilder *json, FtVec3 change, GStrv avpos)
{
  json_builder_begin_array(json_builder_set_member_name(json, "sit_change_mm"));
  for (int axis = 0; axis < 3; axis++)
    json_builder_add_double_value(json, round(change.at[axis] * 1e4) / 10 + 0.0);
  json_builder_end_array(json);
  json_builder_begin_array(json_builder_set_member_name(json, "avpos"));
  for (char **line = avpos; *line != NULL; line++)
    json_builder_add_string_value(json, *line);
  json_builder_end_array(json);
}

void
ft_cli_print_sit_position(FtVec3 change, GStrv avpos)
{
  g_autofree char *words = ft_sit_change_describe(change);

  g_print(_("  Sit position: %s\n"), words);
  for (char **line = avpos; *line != NULL; line++)
    g_print("  AVpos: %s\n", *line);
}
