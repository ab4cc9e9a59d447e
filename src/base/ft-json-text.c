/* json-glib's own writer gives every double 17 digits, and in 1.6 writes 1e-08 as "1e-08.0". */
#include "ft-json.h"
#include "ft-number.h"

#include <math.h>
#include <string.h>

static void append_node(GString *text, JsonNode *node);

static void
append_double(GString *text, double value)
{
  char digits[FT_NUMBER_SIZE];

  if (!isfinite(value)) {
    g_string_append(text, "null");
    return;
  }
  *ft_number_format(digits, value) = '\0';
  g_string_append(text, digits);
  if (strpbrk(digits, ".e") == NULL)
    g_string_append(text, ".0");
}

static void
append_string(GString *text, const char *string)
{
  static const char escaped[] = "\"\\\b\f\n\r\t";
  static const char letters[] = "\"\\bfnrt";

  g_string_append_c(text, '"');
  for (const char *c = string; *c != '\0'; c++) {
    const char *found = strchr(escaped, *c);

    if (found != NULL)
      g_string_append_printf(text, "\\%c", letters[found - escaped]);
    else if (g_ascii_iscntrl(*c))
      g_string_append_printf(text, "\\u%04x", (unsigned)*c);
    else
      g_string_append_c(text, *c);
  }
  g_string_append_c(text, '"');
}

static void
append_array(GString *text, JsonArray *array)
{
  g_string_append_c(text, '[');
  for (guint i = 0; i < json_array_get_length(array); i++) {
    if (i > 0)
      g_string_append_c(text, ',');
    append_node(text, json_array_get_element(array, i));
  }
  g_string_append_c(text, ']');
}

static void
append_object(GString *text, JsonObject *object)
{
  g_autoptr(GList) keys = json_object_get_members(object);

  g_string_append_c(text, '{');
  for (const GList *key = keys; key != NULL; key = key->next) {
    if (key != keys)
      g_string_append_c(text, ',');
    append_string(text, key->data);
    g_string_append_c(text, ':');
    append_node(text, json_object_get_member(object, key->data));
  }
  g_string_append_c(text, '}');
}

static void
append_node(GString *text, JsonNode *node)
{
  GType type = json_node_get_value_type(node);

  if (JSON_NODE_HOLDS_OBJECT(node))
    append_object(text, json_node_get_object(node));
  else if (JSON_NODE_HOLDS_ARRAY(node))
    append_array(text, json_node_get_array(node));
  else if (type == G_TYPE_DOUBLE)
    append_double(text, json_node_get_double(node));
  else if (type == G_TYPE_INT64)
    g_string_append_printf(text, "%" G_GINT64_FORMAT, json_node_get_int(node));
  else if (type == G_TYPE_BOOLEAN)
    g_string_append(text, json_node_get_boolean(node) ? "true" : "false");
  else if (type == G_TYPE_STRING && json_node_get_string(node) != NULL)
    append_string(text, json_node_get_string(node));
  else
    g_string_append(text, "null");
}

char *
ft_json_to_text(JsonObject *root)
{
  GString *text = g_string_new(NULL);

  append_object(text, root);
  return g_string_free(text, FALSE);
}
