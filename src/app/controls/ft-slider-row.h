/* A list row with a title, a slider and a field for the exact value.
 *
 * Properties: title, subtitle, unit, hint (the field's tooltip), suffix (a widget beside the
 * field), and compact, which puts everything on one line. Signals:
 *   edited (double value, gboolean continues)  as FtSlider's, from the field too
 *   gboolean parse (const char *text, double *value)  a chance to read more than plain numbers */
#pragma once

#include "ft-slider.h"

#define FT_TYPE_SLIDER_ROW (ft_slider_row_get_type())
G_DECLARE_FINAL_TYPE(FtSliderRow, ft_slider_row, FT, SLIDER_ROW, AdwPreferencesRow)

FtSlider *ft_slider_row_get_slider(FtSliderRow *self);

/* Gives compact rows titles of one width, so that their sliders line up. */
void ft_slider_rows_align(FtSliderRow *first, ...) G_GNUC_NULL_TERMINATED;

/* Why the value cannot be changed, or NULL if it can. */
void ft_slider_row_set_obstacle(FtSliderRow *self, const char *reason);

/* For a row in millimetres: its field then takes "5 cm" and "2 in" too. */
void ft_slider_row_take_lengths(FtSliderRow *self);

/* What the field accepts, which may be more than the slider reaches. */
void ft_slider_row_set_limits(FtSliderRow *self, double minimum, double maximum);

/* Shown with at least `n_decimals`, and more where the value has them. */
void ft_slider_row_set_value(FtSliderRow *self, double value, int n_decimals);
