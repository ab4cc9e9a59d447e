/* Recipes written as text, such as "scale=0.3 fps=15 trim=2:9". */
#pragma once

#include "ft-result.h"
#include "ft-test.h"

FtRecipe *ft_test_recipe(const char *settings);
FtResult *ft_test_try_recipe(FtClip *source, const char *settings, GError **error);

/* The resulting clip. Fails the test if the recipe is refused. */
FtClip *ft_test_apply_recipe(FtClip *source, const char *settings);

/* As the content of the one file that "append" names. */
void ft_test_set_joined(FtRecipe **recipe, FtClip *clip);
