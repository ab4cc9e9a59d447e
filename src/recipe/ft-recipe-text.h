/* A recipe in the words that a person would use. */
#pragma once

#include "ft-recipe.h"

/* "30 fps · Lock feet", as plain text. Empty for an empty recipe. */
char *ft_recipe_describe(const FtRecipe *recipe);

/* A name for the edit that made one of the other, after the first setting that differs; or NULL. */
char *ft_recipe_describe_change(const FtRecipe *before, const FtRecipe *after);
