/* One of the clips that are joined on, with its own trim. */
#pragma once

#include "ft-document.h"

#include <adwaita.h>

#define FT_TYPE_JOIN_ROW (ft_join_row_get_type())
G_DECLARE_FINAL_TYPE(FtJoinRow, ft_join_row, FT, JOIN_ROW, AdwExpanderRow)

/* For that entry of "append", whichever clip is there. */
GtkWidget *ft_join_row_new(FtDocument *document, int index);
void ft_join_row_refresh(FtJoinRow *self);
