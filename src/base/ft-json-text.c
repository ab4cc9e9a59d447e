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

static gboolean
holds_objects(JsonNode *node)
{
  JsonArray *array = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;

  return JSON_NODE_HOLDS_OBJECT(node) || (array != NULL && json_array_get_length(array) > 0 &&
                                          JSON_NODE_HOLDS_OBJECT(json_array_get_element(array, 0)));
}

static gboolean
is_flat(JsonObject *object)
{
  g_autoptr(GList) values = json_object_get_values(object);

  for (const GList *value = values; value != NULL; value = value->next) {
    if (holds_objects(value->data))
      return FALSE;
  }
  return TRUE;
}

/* With a negative `indent`, on one line. So is a flat object in an array. */
static void
append_readable(GString *text, JsonNode *node, int indent)
{
  gboolean is_object = JSON_NODE_HOLDS_OBJECT(node);

  if (!is_object && !JSON_NODE_HOLDS_ARRAY(node)) {
    append_node(text, node);
    return;
  }

  g_autoptr(GList) items = is_object ? json_object_get_members(json_node_get_object(node))
                                     : json_array_get_elements(json_node_get_array(node));
  gboolean breaks = indent >= 0 && items != NULL && holds_objects(node);

  g_string_append_c(text, is_object ? '{' : '[');
  for (const GList *item = items; item != NULL; item = item->next) {
    JsonNode *child =
        is_object ? json_object_get_member(json_node_get_object(node), item->data) : item->data;
    gboolean is_row =
        !is_object && JSON_NODE_HOLDS_OBJECT(child) && is_flat(json_node_get_object(child));

    g_string_append(text, item == items ? "" : breaks ? "," : ", ");
    if (breaks)
      g_string_append_printf(text, "\n%*s", indent + 2, "");
    if (is_object) {
      append_string(text, item->data);
      g_string_append(text, ": ");
    }
    append_readable(text, child, breaks && !is_row ? indent + 2 : -1);
  }
  if (breaks)
    g_string_append_printf(text, "\n%*s", indent, "");
  g_string_append_c(text, is_object ? '}' : ']');
}

char *
ft_json_to_lines(JsonObject *root)
{
  g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), root);
  GString *text = g_string_new(NULL);

  append_readable(text, node, 0);
  return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

char *
ft_json_to_text(JsonObject *root)
{
  GString *text = g_string_new(NULL);

  append_object(text, root);
  return g_string_free(text, FALSE);
}
