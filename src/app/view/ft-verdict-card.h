/* The floor verdict over the picture, with its Fix button. */
#pragma once

#include "ft-workspace.h"

#include <gtk/gtk.h>

#define FT_TYPE_VERDICT_CARD (ft_verdict_card_get_type())
G_DECLARE_FINAL_TYPE(FtVerdictCard, ft_verdict_card, FT, VERDICT_CARD, GtkBox)

void ft_verdict_card_attach(FtVerdictCard *self, FtWorkspace *workspace);
