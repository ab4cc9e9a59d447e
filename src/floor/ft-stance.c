#include "ft-stance.h"

/* Leg lengths by which another part must be lower to take the weight over. */
#define HYSTERESIS 0.015

static FtBearer
find_bearer(const FtTrace *trace, int k, const FtStance *before)
{
  FtBearer lowest = FT_ON_BODY;

  for (FtBearer bearer = FT_ON_LEFT; bearer <= FT_ON_RIGHT; bearer++) {
    if (ft_trace_get_height(trace, bearer, k) < ft_trace_get_height(trace, lowest, k))
      lowest = bearer;
  }
  if (before != NULL && ft_trace_get_height(trace, before->bearer, k) <
                            ft_trace_get_height(trace, lowest, k) + HYSTERESIS * trace->leg_length)
    return before->bearer;
  return lowest;
}

GArray *
ft_stances_find(const FtTrace *trace, const guint8 *in_flight)
{
  GArray *stances = g_array_new(FALSE, FALSE, sizeof(FtStance));
  FtStance *open = NULL;

  for (int k = 0; k < trace->n_frames; k++) {
    if (in_flight[k]) {
      open = NULL;
      continue;
    }

    FtStance stance = {find_bearer(trace, k, open), {k, k}};

    if (open == NULL || open->bearer != stance.bearer) {
      g_array_append_val(stances, stance);
      open = &g_array_index(stances, FtStance, stances->len - 1);
    }
    open->frames.last = k;
  }
  return stances;
}
