/* Which joint turns which bone in a document's clip and in its target: the guesses, with the
 * recipe's corrections. A snapshot, which holds even while the recipe cannot be evaluated. */
#pragma once

#include "ft-document.h"
#include "ft-joint-map.h"

typedef struct {
  FtJointMap *map;
  /* These three are by FtMapEnd. */
  FtClip *clips[2];
  const FtRoles *guessed[2];
  FtRoles *chosen[2];
  gboolean targets_second_life;
} FtMapping;

/* NULL without a target, or until its file is loaded. */
FtMapping *ft_mapping_new(FtDocument *document);
void ft_mapping_free(FtMapping *self);

gboolean ft_mapping_is_corrected(const FtMapping *self, FtBone bone);

/* How many of `n_bones` from `first` on have a joint at both ends. */
int ft_mapping_count_matches(const FtMapping *self, FtBone first, int n_bones);

/* "22 bones matched, 1 changed". */
char *ft_mapping_describe(const FtMapping *self);

/* The chosen joint's name; "" for none. */
const char *ft_mapping_get_name(const FtMapping *self, FtMapEnd end, FtBone bone);

/* The whole table, guesses too, for a file. */
FtJointMap *ft_mapping_to_map(const FtMapping *self);

/* "Second Life", a file's name, or NULL. */
char *ft_document_get_target_name(FtDocument *document);

/* The document's recipe after ft_recipe_change_target(), without what it said of the old target. */
FtRecipe *ft_document_aim(FtDocument *document, const char *setting, const FtRecipe *choice);

/* Makes `map` the document's corrections, as one undo step. */
void ft_document_set_map(FtDocument *document, const FtJointMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtMapping, ft_mapping_free)
