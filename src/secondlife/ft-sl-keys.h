/* Keys: how the viewer plays them, and the 16 bits that it stores each number in. */
#pragma once

#include "ft-sl-animation.h"
#include "ft-sl-skeleton.h"

#define FT_SL_MAX_CODE 65535

/* A key as in the file, in Second Life's axes. */
typedef struct {
  guint16 time;
  guint16 value[3];
} FtSlCodes;

FtSlCodes ft_sl_key_encode(const FtSlKey *key, FtSlCurve curve, double duration);
FtSlKey ft_sl_key_decode(FtSlCodes codes, FtSlCurve curve, double duration);

/* The key after a trip through the file. */
FtSlKey ft_sl_key_quantise(const FtSlKey *key, FtSlCurve curve, double duration);

/* Blends by component, as given: `b` is not turned to `a`'s side of the sphere. */
FtQuat ft_sl_blend_rotations(FtQuat a, FtQuat b, double t);

/* What plays at `time` between two keys, which hold before and after. */
FtSlKey ft_sl_key_blend(const FtSlKey *before, const FtSlKey *after, FtSlCurve curve, double time);

/* What plays at `time`. No keys give no rotation and no position. */
FtSlKey ft_sl_keys_sample(const GArray *keys, FtSlCurve curve, double time);

/* Degrees or millimetres. */
double ft_sl_key_distance(const FtSlKey *a, const FtSlKey *b, FtSlCurve curve);

/* The uploader's own measure of a turn: how far unit X and unit Y move, summed. */
double ft_sl_measure_turn(FtQuat a, FtQuat b);
