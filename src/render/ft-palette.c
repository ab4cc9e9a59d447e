#include "ft-palette.h"

#define RGBA(hex, alpha)                                                                           \
  {                                                                                                \
    ((hex) >> 16) / 255.0F, (((hex) >> 8) & 255) / 255.0F, ((hex)&255) / 255.0F, alpha             \
  }

/* Blue and amber stay apart for every common kind of colour blindness. */
static const FtPalette light = {
    .sky_top = RGBA(0xdfe5ee, 1),
    .sky_bottom = RGBA(0xf3f4f7, 1),
    .ground = RGBA(0xfdfcfa, 1),
    .grid = RGBA(0x4a5568, 0.24F),
    .earth = RGBA(0xdddad4, 1),
    .sides = {RGBA(0x4f9bf2, 1), RGBA(0xfbb441, 1), RGBA(0xb9c0cc, 1)},
    .ghost = RGBA(0x64748f, 0.44F),
    .sinking = RGBA(0xe01b24, 1),
    .floating = RGBA(0x9141ac, 1),
    .selected = RGBA(0x16835a, 1),
    .axes = {RGBA(0xe01b24, 1), RGBA(0x26a269, 1), RGBA(0x1c71d8, 1)},
    .text = RGBA(0x2e3440, 0.7F),
    .shadow_strength = 1,
};

static const FtPalette dark = {
    .sky_top = RGBA(0x17191e, 1),
    .sky_bottom = RGBA(0x23262d, 1),
    .ground = RGBA(0x3d424c, 1),
    .grid = RGBA(0xd5dcea, 0.17F),
    .earth = RGBA(0x353840, 1),
    .sides = {RGBA(0x5aa2f5, 1), RGBA(0xf8b64c, 1), RGBA(0xd3d8e1, 1)},
    .ghost = RGBA(0xbccbe6, 0.36F),
    .sinking = RGBA(0xf6504b, 1),
    .floating = RGBA(0xb455c4, 1),
    .selected = RGBA(0x26a269, 1),
    .axes = {RGBA(0xf66151, 1), RGBA(0x57e389, 1), RGBA(0x62a0ea, 1)},
    .text = RGBA(0xffffff, 0.68F),
    .shadow_strength = 1.6F,
};

const FtPalette *
ft_palette_get(gboolean is_dark)
{
  return is_dark ? &dark : &light;
}
