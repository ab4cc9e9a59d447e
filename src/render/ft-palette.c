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
    .step = RGBA(0xefe9de, 1),
    .sides = {RGBA(0x4f9bf2, 1), RGBA(0xfbb441, 1), RGBA(0xb9c0cc, 1)},
    .ghost = RGBA(0x64748f, 0.44F),
    .left_out = RGBA(0xf4f5f8, 1),
    .companion = RGBA(0x5fc2a4, 1),
    .shoe = RGBA(0x4a4f5c, 1),
    .sinking = RGBA(0xe01b24, 1),
    .floating = RGBA(0x9141ac, 1),
    .flawed = RGBA(0xe66100, 1),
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
    .step = RGBA(0x5c6270, 1),
    .sides = {RGBA(0x5aa2f5, 1), RGBA(0xf8b64c, 1), RGBA(0xd3d8e1, 1)},
    .ghost = RGBA(0xbccbe6, 0.36F),
    .left_out = RGBA(0x4a4f5a, 1),
    .companion = RGBA(0x5fc2a4, 1),
    .shoe = RGBA(0x8a7468, 1),
    .sinking = RGBA(0xf6504b, 1),
    .floating = RGBA(0xb455c4, 1),
    .flawed = RGBA(0xff7800, 1),
    .selected = RGBA(0x26a269, 1),
    .axes = {RGBA(0xf66151, 1), RGBA(0x57e389, 1), RGBA(0x62a0ea, 1)},
    .text = RGBA(0xffffff, 0.68F),
    .shadow_strength = 1.6F,
};

static const FtPalette light_high_contrast = {
    .sky_top = RGBA(0xffffff, 1),
    .sky_bottom = RGBA(0xffffff, 1),
    .ground = RGBA(0xffffff, 1),
    .grid = RGBA(0x000000, 0.55F),
    .earth = RGBA(0xd5d2cc, 1),
    .step = RGBA(0xf0ebe0, 1),
    .sides = {RGBA(0x1a5fb4, 1), RGBA(0xc66a00, 1), RGBA(0x6a7180, 1)},
    .ghost = RGBA(0x1d2533, 0.62F),
    .left_out = RGBA(0xffffff, 1),
    .companion = RGBA(0x1a8a66, 1),
    .shoe = RGBA(0x000000, 1),
    .sinking = RGBA(0xc01c28, 1),
    .floating = RGBA(0x613583, 1),
    .flawed = RGBA(0xc64600, 1),
    .selected = RGBA(0x0b6142, 1),
    .axes = {RGBA(0xc01c28, 1), RGBA(0x16835a, 1), RGBA(0x1a5fb4, 1)},
    .text = RGBA(0x000000, 1),
    .shadow_strength = 1,
};

static const FtPalette dark_high_contrast = {
    .sky_top = RGBA(0x000000, 1),
    .sky_bottom = RGBA(0x000000, 1),
    .ground = RGBA(0x26292f, 1),
    .grid = RGBA(0xffffff, 0.45F),
    .earth = RGBA(0x303339, 1),
    .step = RGBA(0x4a4f5a, 1),
    .sides = {RGBA(0x78b8ff, 1), RGBA(0xffc75e, 1), RGBA(0xffffff, 1)},
    .ghost = RGBA(0xe4ecfa, 0.6F),
    .left_out = RGBA(0x3c3c3c, 1),
    .companion = RGBA(0x6fe0bc, 1),
    .shoe = RGBA(0xb89a88, 1),
    .sinking = RGBA(0xed333b, 1),
    .floating = RGBA(0xb04ac2, 1),
    .flawed = RGBA(0xffa348, 1),
    .selected = RGBA(0x26a269, 1),
    .axes = {RGBA(0xff7b63, 1), RGBA(0x8ff0a4, 1), RGBA(0x99c1f1, 1)},
    .text = RGBA(0xffffff, 1),
    .shadow_strength = 1.6F,
};

const FtPalette *
ft_palette_get(gboolean is_dark, gboolean high_contrast)
{
  if (high_contrast)
    return is_dark ? &dark_high_contrast : &light_high_contrast;
  return is_dark ? &dark : &light;
}
