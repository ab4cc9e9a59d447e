/* Controls that show and edit one of a document's settings, set up from the settings table. Each
 * binding lasts as long as its control. */
#pragma once

#include "ft-playback.h"
#include "ft-slider-row.h"

/* `control` has an "active" property. */
void ft_bind_flag(FtDocument *document, const char *name, gpointer control);

/* The row lists "Automatic", and then the setting's choices in their order. */
void ft_bind_choice(FtDocument *document, const char *name, AdwComboRow *row);

/* For a number whose fallback is fixed, or NAN and shown by the caller. The caller sets the
 * slider's range. */
void ft_bind_number(FtDocument *document, const char *name, FtSliderRow *row, int n_decimals);

/* The same for a length, whose slider has this reach. */
void ft_bind_millimetres(FtDocument *document, const char *name, FtSliderRow *row, double least,
                         double most);

/* Gives a button the icon and name of Play or Pause, as fits. */
void ft_bind_play_button(FtPlayback *playback, GtkButton *button);

/* Gives the row that holds `control` its subtitle, or the reason why the setting cannot apply. An
 * edit that is on can always be turned off. */
void ft_explain_setting(FtDocument *document, gpointer control, const char *setting,
                        const char *subtitle);
