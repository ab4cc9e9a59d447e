/* Reading other programs' JSON. A member that is absent or of another type counts as absent, and so
 * does any member of a NULL object. */
#pragma once

#include <json-glib/json-glib.h>

#define FT_MAX_JSON_DEPTH 100
#define FT_MAX_JSON_VALUES 4000000

/* The object that the text holds. Errors do not name the file. */
JsonObject *ft_json_parse(const char *text, gsize size, GError **error);

JsonObject *ft_json_get_object(JsonObject *parent, const char *key);
const char *ft_json_get_string(JsonObject *parent, const char *key);
double ft_json_get_number(JsonObject *parent, const char *key, double fallback);
gboolean ft_json_get_flag(JsonObject *parent, const char *key);

/* These are of the array `key`. */
int ft_json_count(JsonObject *parent, const char *key);
JsonObject *ft_json_get_object_at(JsonObject *parent, const char *key, gint64 i);
const char *ft_json_get_string_at(JsonObject *parent, const char *key, gint64 i);

/* Leaves `values` as they are unless it holds at least `n` numbers. */
gboolean ft_json_get_numbers(JsonObject *parent, const char *key, double *values, int n);

/* Whole numbers from 0 up. Any other number gives FT_JSON_BAD_INDEX, which is past every limit. */
#define FT_JSON_BAD_INDEX ((gint64)1 << 40)
gint64 ft_json_get_index(JsonObject *parent, const char *key, gint64 fallback);
gint64 ft_json_get_index_at(JsonObject *parent, const char *key, gint64 i);
