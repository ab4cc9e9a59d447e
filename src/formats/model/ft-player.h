/* A take of a model, ready to be posed at any time. Each format puts its own fields after these. */
#pragma once

#include "ft-reading.h"

struct FtPlayer {
  /* Gives every node's place in the world. Several threads call it at once. */
  void (*pose)(const FtPlayer *self, double seconds, FtAffine *world);
  void (*clear)(FtPlayer *self);
  double stated_rate; /* Or 0. */
  GArray *key_times;
};

/* `size` is that of the format's own structure, which starts as zeros. */
gpointer ft_player_new(gsize size, void (*pose)(const FtPlayer *, double, FtAffine *),
                       void (*clear)(FtPlayer *));
void ft_player_free(FtPlayer *self);

/* Of each curve, in seconds from the take's start. */
void ft_player_note_keys(FtPlayer *self, const double *times, int n_times);

/* A rate whose frames fall on the keys, if there is one. */
double ft_player_choose_rate(FtPlayer *self, double duration);

/* The last of some rising times that is not after `seconds`; 0 if all are. */
int ft_find_key(const double *times, int n_times, double seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtPlayer, ft_player_free)
