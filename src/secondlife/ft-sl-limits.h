/* What Second Life's viewer and servers accept. */
#pragma once

#define FT_SL_MAX_SECONDS 60
/* On each axis. Positions beyond it are clamped without a word. */
#define FT_SL_MAX_METRES 5
#define FT_SL_MAX_BYTES 250000
#define FT_SL_MAX_JOINTS 216
/* With more, the viewer ignores them all. */
#define FT_SL_MAX_CONSTRAINTS 10
#define FT_SL_MAX_PRIORITY 6
#define FT_SL_MAX_EASE_SECONDS 10
/* Not a rule, but the simulator's own rate: more frames only lose more in the optimiser. */
#define FT_SL_MAX_USEFUL_RATE 45
/* Nor is this: how far the hips may turn in frame 0. Files that play well have a degree or so. */
#define FT_SL_UPRIGHT_DEGREES 3

/* The uploader's own inch. */
#define FT_SL_METRES_PER_INCH 0.02540005

/* A joint moves when it leaves frame 0 by more than one of these; see ft_sl_measure_turn(). */
#define FT_SL_STILL_TURN 0.001
#define FT_SL_STILL_METRES (0.001 * FT_SL_METRES_PER_INCH)
