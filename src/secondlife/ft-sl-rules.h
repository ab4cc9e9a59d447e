/* The names and constraints for which the viewer refuses a .anim. */
#pragma once

#include "ft-sl-animation.h"

enum { FT_SL_SOURCE, FT_SL_TARGET };

/* In place of a volume's index. */
#define FT_SL_GROUND (-1)
#define FT_SL_NO_VOLUME (-2)

/* Indexes ft_sl_volumes. `end` is FT_SL_SOURCE or FT_SL_TARGET. */
int ft_sl_constraint_get_volume(const FtSlConstraint *self, int end);

/* Whether the viewer would take it among the tracks of `animation`. */
gboolean ft_sl_constraint_is_sound(const FtSlConstraint *self, const FtSlAnimation *animation);

/* Whether it has any, and not so many that the viewer ignores them. */
gboolean ft_sl_animation_is_constrained(const FtSlAnimation *self);

typedef struct {
  char *cause;         /* A clause; NULL if nothing is refused. */
  char *joint;         /* The one that mends it, or NULL if only dropping the constraints does. */
  gboolean is_missing; /* That joint must be held. Otherwise it must be left out. */
} FtSlRefusal;

/* The first that there is. */
FtSlRefusal ft_sl_find_refusal(const FtSlAnimation *animation);
void ft_sl_refusal_clear(FtSlRefusal *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FtSlRefusal, ft_sl_refusal_clear)
