/* Neither a BVH nor a .anim can say what size it was made for, so a resized clip says it in its
 * name: sit_petite-0.30.bvh, or sit_0.30.bvh for one of several. */
#pragma once

#include "ft-clip.h"

/* "petite", "half" or "giant"; NULL for a size of 1. */
const char *ft_size_get_word(double size);

/* What the words and numbers in a file's name come to, or 0 if it has none. A clip that was resized
 * twice has two. */
double ft_name_get_size(const char *name);

/* Whether `name` states another size than `size`. */
gboolean ft_name_belies_size(const char *name, double size);

/* `name` without its size. */
char *ft_name_drop_size(const char *name);

/* `clip`, just read, at the size that its file's name gives. The clip itself shows whether the hips
 * or the whole skeleton were resized, and can overrule a name that does not fit it. */
FtClip *ft_clip_apply_named_size(FtClip *clip, const char *name);
