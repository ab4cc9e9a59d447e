/* When papers on generated motion say that a toe skates. */
#pragma once

#define FT_PAPER_RATE 20
#define FT_SKATING_HEIGHT 0.05 /* Metres; it is below this in both frames of a step. */
#define FT_SKATING_SPEED 0.5   /* Metres a second, in that step and on average around it. */
#define FT_SKATING_REACH 2     /* The steps either side that go into the average. */
