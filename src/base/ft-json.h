/* Short ways to build JSON. Objects that are returned belong to their parent. */
#pragma once

#include <json-glib/json-glib.h>

/* Every double must pass through this, unless it goes in by ft_json_set_number() or _numbers():
 * json-glib 1.6 writes 1e-08 as "1e-08.0", which no reader takes. */
double ft_json_make_safe(double value);

JsonObject *ft_json_add_object(JsonObject *parent, const char *key);

/* The array `key`, made empty if it is not there. */
JsonArray *ft_json_ensure_array(JsonObject *parent, const char *key);

/* These add to the array `key`, which is made when first needed. */
void ft_json_append_int(JsonObject *parent, const char *key, int value);

/* `index`, which may be NULL, gets the new item's place. */
JsonObject *ft_json_append_object(JsonObject *parent, const char *key, int *index);

void ft_json_set_number(JsonObject *parent, const char *key, double value);
void ft_json_set_numbers(JsonObject *parent, const char *key, const double *values, int n_values);

char *ft_json_to_text(JsonObject *root);
