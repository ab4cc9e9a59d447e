/* Where a result is going, and what follows from that: who plays it, and how it is resized. Settled
 * once, before any step, so that the picture, the verdict, Fix and the file cannot disagree. */
#pragma once

#include "ft-body.h"
#include "ft-format.h"
#include "ft-recipe.h"

/* In the order of the "resize" setting's choices. */
typedef enum { FT_RESIZE_HIPS, FT_RESIZE_WHOLE } FtResizeMode;

typedef struct {
  const FtFormat *format;
  const FtBody *body;
  const FtSkin *skin;        /* See FtAvatar. It is the recipe's. */
  const FtBody *source_body; /* Plays the source beside it. */
  FtResizeMode resize;
  gboolean is_upload;   /* It goes to Second Life, and is played among other animations. */
  gboolean wears_shoes; /* The avatar is not in the file, and so may have heels and hover. */
  gboolean is_verbatim; /* The file keeps the source's own coordinates, whoever it was made for. */

  gboolean can_have_root, has_root; /* See ft-root-motion.h. */

  /* What the three settings mean when they are absent. */
  const FtFormat *usual_format;
  const FtBody *usual_body;
  FtResizeMode usual_resize;
} FtDestination;

/* In the order of the "body" setting's choices, then NULL. */
extern const FtBody *const ft_bodies[];

/* `recipe` holds its files. `warnings` gets any setting that had to be overruled. */
FtDestination ft_destination_resolve(const FtRecipe *recipe, const FtClip *source,
                                     FtWarnings *warnings);

/* The format for a source that has not been read yet, and so goes by its name's ending. */
const FtFormat *ft_recipe_get_format_for_input(const FtRecipe *recipe, const char *name);
/* Whether the same steps would make the same of a clip for both. */
gboolean ft_destination_equal(const FtDestination *a, const FtDestination *b);

/* The one that plays `clip`, a result or a part of the way to one. */
FtAvatar ft_destination_get_avatar(const FtDestination *self, const FtRecipe *recipe,
                                   const FtClip *clip);

/* The settings that make the avatar. */
#define FT_AVATAR_SETTINGS "avatar", "heels", "hover", "seat"

/* Whether "ground" is on and means the floor, which a seat or "no-floor" overrules. */
gboolean ft_recipe_asks_for_ground(const FtRecipe *recipe);

/* The size of avatar that a saved clip is for, given the one that its travel fits. Grounding makes
 * it right for the avatar that it was tried on, and no other. */
double ft_recipe_get_saved_size(const FtRecipe *recipe, double fitting_size);

/* The "format" setting; NULL if it is absent. */
const FtFormat *ft_recipe_get_format(const FtRecipe *recipe);
void ft_recipe_set_format(FtRecipe **recipe, const FtFormat *format);
