#include "ft-json-read.h"

#include "ft-error.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* The code of a "\uXXXX", or −1. */
static int
read_escape(const char *at, const char *end)
{
  int code = 0;

  if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
    return -1;
  for (int i = 2; i < 6; i++) {
    if (!g_ascii_isxdigit(at[i]))
      return -1;
    code = 16 * code + g_ascii_xdigit_value(at[i]);
  }
  return code;
}

/* From after a string's opening quote to its closing one; NULL if it is no proper string. */
static const char *
skip_string(const char *at, const char *end)
{
  while (at < end && *at != '"') {
    int code = read_escape(at, end);

    if (code >> 10 == 0xd800 >> 10 && read_escape(at + 6, end) >> 10 == 0xdc00 >> 10)
      at += 12;
    else if (code > 0 && code >> 11 != 0xd800 >> 11)
      at += 6;
    else if (*at != '\\')
      at++;
    else if (at + 1 < end && strchr("\"\\/bfnrt", at[1]) != NULL)
      at += 2;
    else
      return NULL;
  }
  return at < end ? at : NULL;
}

static gboolean
refuse_syntax(GError **error)
{
  g_set_error_literal(error, FT_ERROR, FT_ERROR_FILE, _("its JSON is cut short or damaged"));
  return FALSE;
}

/* json-glib recurses without limit, takes JavaScript too, and aborts on half a surrogate pair. */
static gboolean
is_safe_to_parse(const char *text, const char *end, GError **error)
{
  int depth = 0, n_values = 0;

  for (const char *at = text; at < end; at++) {
    if (*at == '"' && (at = skip_string(at + 1, end)) == NULL)
      return refuse_syntax(error);
    if (*at == '\0' || (!g_ascii_isalnum(*at) && strchr("\"{}[]:,+-. \t\r\n", *at) == NULL))
      return refuse_syntax(error);
    depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
    n_values += *at == ',' || *at == '{' || *at == '[';
    if (depth <= 0 && at > text && at + 1 < end)
      return refuse_syntax(error);
    if (depth > FT_MAX_JSON_DEPTH || n_values > FT_MAX_JSON_VALUES) {
      g_set_error(error, FT_ERROR, FT_ERROR_LIMIT,
                  _("its JSON is past the limit of %d levels or %d values"), FT_MAX_JSON_DEPTH,
                  FT_MAX_JSON_VALUES);
      return FALSE;
    }
  }
  return (text < end && *text == '{' && depth == 0) || refuse_syntax(error);
}

JsonObject *
ft_json_parse(const char *text, gsize size, GError **error)
{
  const char *end = text + size;

  if (size >= 3 && memcmp(text, "\ufeff", 3) == 0)
    text += 3;
  while (text < end && g_ascii_isspace(*text))
    text++;
  while (text < end && (g_ascii_isspace(end[-1]) || end[-1] == '\0'))
    end--;
  if (!is_safe_to_parse(text, end, error))
    return NULL;

  g_autoptr(JsonParser) parser = json_parser_new();
  /* Some exporters write names in the system's own encoding. */
  g_autofree char *mended =
      g_utf8_validate_len(text, end - text, NULL) ? NULL : g_utf8_make_valid(text, end - text);

  if (json_parser_load_from_data(parser, mended != NULL ? mended : text,
                                 mended != NULL ? -1 : end - text, NULL))
    return json_node_dup_object(json_parser_get_root(parser));
  refuse_syntax(error);
  return NULL;
}

static JsonNode *
get_member(JsonObject *parent, const char *key)
{
  return parent != NULL ? json_object_get_member(parent, key) : NULL;
}

static JsonNode *
get_element(JsonObject *parent, const char *key, gint64 i)
{
  if (i < 0 || i >= ft_json_count(parent, key))
    return NULL;
  return json_array_get_element(json_object_get_array_member(parent, key), i);
}

static JsonObject *
as_object(JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

static gboolean
holds(JsonNode *node, GType type)
{
  return node != NULL && json_node_get_value_type(node) == type;
}

static const char *
as_string(JsonNode *node)
{
  return holds(node, G_TYPE_STRING) ? json_node_get_string(node) : NULL;
}

static double
as_number(JsonNode *node, double fallback)
{
  return holds(node, G_TYPE_DOUBLE) || holds(node, G_TYPE_INT64) ? json_node_get_double(node)
                                                                 : fallback;
}

static gint64
as_index(JsonNode *node)
{
  double number = as_number(node, -1);

  return number >= 0 && number < FT_JSON_BAD_INDEX && number == floor(number) ? (gint64)number
                                                                              : FT_JSON_BAD_INDEX;
}

JsonObject *
ft_json_get_object(JsonObject *parent, const char *key)
{
  return as_object(get_member(parent, key));
}

const char *
ft_json_get_string(JsonObject *parent, const char *key)
{
  return as_string(get_member(parent, key));
}

double
ft_json_get_number(JsonObject *parent, const char *key, double fallback)
{
  return as_number(get_member(parent, key), fallback);
}

gboolean
ft_json_get_flag(JsonObject *parent, const char *key)
{
  JsonNode *node = get_member(parent, key);

  return holds(node, G_TYPE_BOOLEAN) && json_node_get_boolean(node);
}

int
ft_json_count(JsonObject *parent, const char *key)
{
  JsonNode *node = get_member(parent, key);

  return node != NULL && JSON_NODE_HOLDS_ARRAY(node)
             ? (int)json_array_get_length(json_node_get_array(node))
             : 0;
}

JsonObject *
ft_json_get_object_at(JsonObject *parent, const char *key, gint64 i)
{
  return as_object(get_element(parent, key, i));
}

const char *
ft_json_get_string_at(JsonObject *parent, const char *key, gint64 i)
{
  return as_string(get_element(parent, key, i));
}

gboolean
ft_json_get_numbers(JsonObject *parent, const char *key, double *values, int n)
{
  if (ft_json_count(parent, key) < n)
    return FALSE;
  for (int i = 0; i < n; i++)
    values[i] = as_number(get_element(parent, key, i), values[i]);
  return TRUE;
}

gint64
ft_json_get_index(JsonObject *parent, const char *key, gint64 fallback)
{
  JsonNode *node = get_member(parent, key);

  /* VRM's exporters write −1 for "none". */
  return as_number(node, -1) != -1 ? as_index(node) : fallback;
}

gint64
ft_json_get_index_at(JsonObject *parent, const char *key, gint64 i)
{
  return as_index(get_element(parent, key, i));
}
