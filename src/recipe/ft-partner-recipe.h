/* A couple has one recipe. The partner shares its timing, destination and target, and has its own
 * value of all that is about one body or one file. It takes a priority that is set for the first,
 * until it is given another. */
#pragma once

#include "ft-recipe.h"

/* Those that "partner-edits" may hold, then NULL. None names a file. */
extern const char *const ft_partner_own_settings[];

/* The partner's whole recipe, which has no partner of its own. */
FtRecipe *ft_recipe_get_for_partner(const FtRecipe *couple);

/* Takes back an edited one. While both are resized together, its scale becomes the couple's. */
void ft_recipe_set_for_partner(FtRecipe **couple, const FtRecipe *partners);

void ft_recipe_remove_partner(FtRecipe **couple);
