#pragma once

#include <glib.h>

/* sRGB, not premultiplied. */
typedef struct {
  float red, green, blue, alpha;
} FtColour;

/* The colours of the scene and of the timeline, which share their meanings. */
typedef struct {
  FtColour sky_top, sky_bottom, ground, grid;
  FtColour earth;    /* Under the floor, seen edge on. */
  FtColour step;     /* Stairs, rungs and ramps. */
  FtColour sides[3]; /* By FtSide. */
  FtColour ghost;
  FtColour left_out, companion, shoe;
  FtColour sinking, floating;
  FtColour flawed; /* A glitch, or a floor that was recorded askew. */
  FtColour selected;
  FtColour axes[3]; /* By FtAxis. */
  FtColour text;
  float shadow_strength;
} FtPalette;

const FtPalette *ft_palette_get(gboolean is_dark, gboolean high_contrast);

static inline FtColour
ft_colour_fade(FtColour colour, double alpha)
{
  colour.alpha *= (float)alpha;
  return colour;
}

static inline FtColour
ft_colour_mix(FtColour from, FtColour to, double t)
{
  return (FtColour){from.red + (float)t * (to.red - from.red),
                    from.green + (float)t * (to.green - from.green),
                    from.blue + (float)t * (to.blue - from.blue), from.alpha};
}
