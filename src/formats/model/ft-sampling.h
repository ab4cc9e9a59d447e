/* From a model's curves to a clip. A skeleton is rigid, so a node's scale goes into the lengths of
 * the bones below it, and into the skin. */
#pragma once

#include "ft-asset.h"

/* A take may have this many frames times nodes, or two for each byte of the file if that is more.
 */
#define FT_FREE_SAMPLES 4000000

/* Rows with a skeleton and a skin, of which nothing is detected. The joints of `stated` become the
 * skeleton's. See ft_asset_new_clip() for the rest. */
FtSampleFunc ft_sample_take;
