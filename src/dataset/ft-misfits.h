/* The inputs that keep a dataset from being written. All are gathered, so that one run tells of
 * them all. */
#pragma once

#include "ft-samples.h"

typedef struct {
  GPtrArray *errors; /* The jobs' own GErrors, in the order of the inputs. */

  /*< private >*/
  GHashTable *skeletons; /* How many clips have each. */
} FtMisfits;

FtMisfits ft_misfits_make(void);
void ft_misfits_clear(FtMisfits *self);

/* Call it for every clip that was read, whether or not it fits. */
void ft_misfits_count_skeleton(FtMisfits *self, const FtSamples *samples);

/* FALSE if there are any, with an error of the first one's kind about the file `name`. */
gboolean ft_misfits_check(const FtMisfits *self, const FtExemplar *exemplar, const char *name,
                          GError **error);
