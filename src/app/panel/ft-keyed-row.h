/* One line of an upload's joint table. */
#pragma once

#include "ft-document.h"
#include "ft-joint-list.h"

#include <gtk/gtk.h>

#define FT_TYPE_KEYED_ROW (ft_keyed_row_get_type())
G_DECLARE_FINAL_TYPE(FtKeyedRow, ft_keyed_row, FT, KEYED_ROW, GtkListBoxRow)

GtkWidget *ft_keyed_row_new(FtDocument *document);

/* Only a .anim `has_priorities` for each joint. */
void ft_keyed_row_show(FtKeyedRow *self, const FtJointLine *line, gboolean has_priorities);
