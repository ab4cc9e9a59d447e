/* Short ways to build JSON. Objects that are returned belong to their parent. */
#pragma once

#include <json-glib/json-glib.h>

JsonObject *ft_json_add_object(JsonObject *parent, const char *key);

/* The array `key`, made empty if it is not there. */
JsonArray *ft_json_ensure_array(JsonObject *parent, const char *key);

/* These add to the array `key`, which is made when first needed. */
void ft_json_append_int(JsonObject *parent, const char *key, int value);

/* `index`, which may be NULL, gets the new item's place. */
JsonObject *ft_json_append_object(JsonObject *parent, const char *key, int *index);

void ft_json_set_number(JsonObject *parent, const char *key, double value);
void ft_json_set_numbers(JsonObject *parent, const char *key, const double *values, int n_values);

/* All JSON is written by this. It gives one line, in which a double has the fewest digits that read
 * back, and always a point or an exponent; one that is not finite is null. */
char *ft_json_to_text(JsonObject *root);

/* The same for people to read and compare, with a member to a line. */
char *ft_json_to_lines(JsonObject *root);
