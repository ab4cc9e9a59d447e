/* An immutable map from a setting's name to its value. An absent setting is automatic. */
#pragma once

#include "ft-entries.h"
#include "ft-stamp.h"

typedef struct FtRecipe FtRecipe;

FtRecipe *ft_recipe_new(void);
FtRecipe *ft_recipe_ref(FtRecipe *self);
void ft_recipe_unref(FtRecipe *self);

/* Each setter replaces `*recipe` with a changed copy, and leaves other holders of it alone. A value
 * that is the same as leaving the setting out (NULL, FALSE, a number's fallback) removes it. */
void ft_recipe_set(FtRecipe **recipe, const char *name, GVariant *value);
void ft_recipe_set_number(FtRecipe **recipe, const char *name, double number);
void ft_recipe_set_flag(FtRecipe **recipe, const char *name, gboolean flag);
void ft_recipe_set_string(FtRecipe **recipe, const char *name, const char *string);
void ft_recipe_set_vector(FtRecipe **recipe, const char *name, FtVec3 vector);
void ft_recipe_set_trim(FtRecipe **recipe, const char *name, FtMoment start, FtMoment end);
gboolean ft_recipe_set_from_text(FtRecipe **recipe, const char *name, const char *text,
                                 GError **error);

/* The same, but a list keeps its entries and gains these. */
gboolean ft_recipe_add_from_text(FtRecipe **recipe, const char *name, const char *text,
                                 GError **error);

/* NULL for an absent setting. */
GVariant *ft_recipe_get(const FtRecipe *self, const char *name);
const char *ft_recipe_get_string(const FtRecipe *self, const char *name);

/* The setting's fallback if it is absent. */
double ft_recipe_get_number(const FtRecipe *self, const char *name);
gboolean ft_recipe_get_flag(const FtRecipe *self, const char *name);
FtVec3 ft_recipe_get_vector(const FtRecipe *self, const char *name);
void ft_recipe_get_trim(const FtRecipe *self, const char *name, FtMoment *start, FtMoment *end);

/* The index among the setting's choices, or −1 if it is absent. */
int ft_recipe_get_choice(const FtRecipe *self, const char *name);

/* The content of the file that a setting names: NULL until ft_recipe_load_files(), and again once
 * that setting is set. It is immutable, and plays no part in comparisons. */
gpointer ft_recipe_get_loaded(const FtRecipe *self, const char *name);
void ft_recipe_set_loaded(FtRecipe **recipe, const char *name, gpointer content,
                          GDestroyNotify free);

/* The same with the version of the file that it was read from. Other content has a size of −1. */
FtStamp ft_recipe_get_stamp(const FtRecipe *self, const char *name);
void ft_recipe_set_stamped(FtRecipe **recipe, const char *name, gpointer content,
                           GDestroyNotify free, FtStamp stamp);

/* Sets a setting as `other` has it, with any content; or takes the content alone. */
void ft_recipe_copy_setting(FtRecipe **recipe, const FtRecipe *other, const char *name);
void ft_recipe_copy_loaded(FtRecipe **recipe, const FtRecipe *other, const char *name);

/* The most that any of its settings does. */
FtEffect ft_recipe_get_effect(const FtRecipe *self);

gboolean ft_recipe_is_empty(const FtRecipe *self);
gboolean ft_recipe_equal(const FtRecipe *a, const FtRecipe *b);

/* The first setting in which they differ, or NULL. */
const FtSetting *ft_recipe_find_difference(const FtRecipe *a, const FtRecipe *b);

/* Whether they are equal, and hold the very same files too. */
gboolean ft_recipe_is_same(const FtRecipe *a, const FtRecipe *b);

/* Just these settings, with their files. `names` ends with NULL. */
FtRecipe *ft_recipe_select(const FtRecipe *self, const char *const *names);

/* As the value of an FT_SETTING_EDITS, without any files: floating, and NULL for no settings. */
GVariant *ft_recipe_pack(const FtRecipe *self);
FtRecipe *ft_recipe_unpack(GVariant *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtRecipe, ft_recipe_unref)
