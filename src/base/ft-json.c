#include "ft-json.h"

JsonArray *
ft_json_ensure_array(JsonObject *parent, const char *key)
{
  if (!json_object_has_member(parent, key))
    json_object_set_array_member(parent, key, json_array_new());
  return json_object_get_array_member(parent, key);
}

JsonObject *
ft_json_add_object(JsonObject *parent, const char *key)
{
  JsonObject *object = json_object_new();

  json_object_set_object_member(parent, key, object);
  return object;
}

void
ft_json_append_int(JsonObject *parent, const char *key, int value)
{
  json_array_add_int_element(ft_json_ensure_array(parent, key), value);
}

JsonObject *
ft_json_append_object(JsonObject *parent, const char *key, int *index)
{
  JsonArray *array = ft_json_ensure_array(parent, key);
  JsonObject *object = json_object_new();

  if (index != NULL)
    *index = (int)json_array_get_length(array);
  json_array_add_object_element(array, object);
  return object;
}

void
ft_json_set_number(JsonObject *parent, const char *key, double value)
{
  json_object_set_double_member(parent, key, value);
}

void
ft_json_set_numbers(JsonObject *parent, const char *key, const double *values, int n_values)
{
  JsonArray *array = json_array_sized_new(n_values);

  for (int i = 0; i < n_values; i++)
    json_array_add_double_element(array, values[i]);
  json_object_set_array_member(parent, key, array);
}
