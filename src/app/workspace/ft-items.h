/* What can be picked up on the timeline: corrections and contacts. Frames are the timeline's, which
 * are the source's until a clip is joined on. */
#pragma once

#include "ft-document.h"

typedef enum {
  FT_ITEM_NONE,
  FT_ITEM_RANGE,      /* Mere frames. */
  FT_ITEM_CORRECTION, /* All that are over just these frames. */
  FT_ITEM_KEY,        /* All on this frame. */
  FT_ITEM_LEFT_CONTACT,
  FT_ITEM_RIGHT_CONTACT,
} FtItemKind;

typedef struct {
  FtItemKind kind;
  FtRun frames;
} FtItem;

static inline gboolean
ft_item_is_contact(FtItem self)
{
  return self.kind >= FT_ITEM_LEFT_CONTACT;
}

static inline gboolean
ft_item_equal(FtItem a, FtItem b)
{
  return a.kind == b.kind && a.frames.first == b.frames.first && a.frames.last == b.frames.last;
}

/* All the frames that there are, trimmed off or not. */
FtRun ft_items_get_extent(FtDocument *document);

/* Of FtItem, in order of time. Contacts are the last verdict's. */
GArray *ft_items_list_corrections(FtDocument *document);
GArray *ft_items_list_contacts(FtDocument *document);

/* The result's joints that a correction or a key changes, between commas; or with `only_first`,
 * one. */
char *ft_item_name_joints(FtItem self, FtDocument *document, gboolean only_first);

/* For those who cannot see it. */
char *ft_item_describe(FtItem self, FtDocument *document);

/* Each is one undo step. A move is made to `base`, the recipe in which the item is where it says.
 */
void ft_item_move(FtItem self, FtRun to, FtDocument *document, FtRecipe *base, gboolean continues);
void ft_item_remove(FtItem self, FtDocument *document);
void ft_item_add_contact(FtItem self, FtDocument *document, FtRecipe *base, gboolean continues);
