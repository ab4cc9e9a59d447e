/* A recipe in the words that a person would use. */
#pragma once

#include "ft-recipe.h"

/* "30 fps · Lock feet", as plain text. Empty for an empty recipe. */
char *ft_recipe_describe(const FtRecipe *recipe);
