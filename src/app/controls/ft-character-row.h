/* A row that names a character, and takes another from a chooser, from a drop or from memory.
 *
 * Signals:
 *   chosen (FtRecipe *choice)  it holds its "character", which has been read, or names none
 *   failed (const char *message) */
#pragma once

#include <adwaita.h>

#define FT_TYPE_CHARACTER_ROW (ft_character_row_get_type())
G_DECLARE_FINAL_TYPE(FtCharacterRow, ft_character_row, FT, CHARACTER_ROW, AdwActionRow)

/* `character` is the setting's text, or NULL. */
void ft_character_row_show(FtCharacterRow *self, const char *character);

/* Each as if the user had chosen it. */
void ft_character_row_take_files(FtCharacterRow *self, GListModel *files);
void ft_character_row_load(FtCharacterRow *self, const char *character);

/* Gives up on one that is being read. */
void ft_character_row_cancel(FtCharacterRow *self);
