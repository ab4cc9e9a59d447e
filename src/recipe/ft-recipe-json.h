/* A recipe as a JSON object, with a member for each setting that it has. */
#pragma once

#include "ft-recipe.h"

#include <json-glib/json-glib.h>

void ft_recipe_to_json(const FtRecipe *self, JsonObject *object);

/* Nothing is passed over, since saving again would lose it. Errors start with the setting. */
FtRecipe *ft_recipe_from_json(JsonObject *object, GError **error);

/* FALSE, with an error that names it, if `object` has a member that is not among `known`. */
gboolean ft_json_check_members(JsonObject *object, const char *const *known, GError **error);
