/* The fuzz targets. Each takes any bytes, and aborts if Footing breaks a promise on them. libFuzzer
 * drives them through scripts/fuzz, and test-inputs.c replays the files under inputs/.
 *
 * A clip may have a first line that chooses its recipe: "@ scale=0.3 ground rotate=hip:0,0,15". */
#pragma once

#include "ft-result.h"

#define FT_FUZZ_RECIPE_MARK '@'

/* Each returns whether the input got as far as a result. */
typedef gboolean FtFuzzTarget(const char *data, gsize size);

FtFuzzTarget ft_fuzz_bvh;
FtFuzzTarget ft_fuzz_anim;
FtFuzzTarget ft_fuzz_fbx;
FtFuzzTarget ft_fuzz_gltf;
FtFuzzTarget ft_fuzz_collada;
FtFuzzTarget ft_fuzz_npy;
FtFuzzTarget ft_fuzz_settings; /* A project, a preset, a joint map or a table of labels. */

/* The length of the recipe's line with its line end, or 0. */
gsize ft_fuzz_measure_recipe(const char *data, gsize size);

/* A small walking figure with Second Life's joint names. */
FtClip *ft_fuzz_get_walker(void);

/* Evaluates, measures, checks, frames and writes. Files that the recipe names are never opened:
 * "source" stands for `source`, and any other name for the walker. */
gboolean ft_fuzz_run(FtClip *source, FtRecipe *recipe);

/* Every writer, and a dataset's arrays. */
void ft_fuzz_write(const FtResult *result);

/* A failure must come with a message, and a success with none. */
void ft_fuzz_check_outcome(gboolean is_done, GError **error);
void ft_fuzz_check_finite(const double *values, gsize n_values);
void ft_fuzz_check_same(const FtClip *clip, const FtClip *model);
