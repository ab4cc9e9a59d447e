/* Text over the picture: captions, the ruler's figures and measurements. */
#pragma once

#include "ft-palette.h"

#include <pango/pangocairo.h>

typedef struct {
  char text[64];
  double x, y;   /* Pixels from the top left, to the text's middle height. */
  double anchor; /* 0 puts the text's left end at x, and 1 its right end. */
  FtColour colour;
  gboolean is_badge; /* White on a pill of the colour. */
} FtLabel;

/* Sets the layout's text, and returns the pixels that ft_label_draw() will cover. */
cairo_rectangle_t ft_label_lay_out(const FtLabel *self, PangoLayout *layout);
void ft_label_draw(const FtLabel *self, PangoLayout *layout, const cairo_rectangle_t *box,
                   cairo_t *cr);

/* "626 mm", or "12.4 m" from ten metres up. */
char *ft_format_length(double metres);
