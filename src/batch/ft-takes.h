/* An array of generated samples is a folder of clips in all but name, so each take is an input. */
#pragma once

#include "ft-inputs.h"

gboolean ft_input_is_array(const FtInput *input);

/* From its header alone; 0 if that is not of joint positions. */
int ft_takes_count(const FtInput *input, GCancellable *cancellable);

/* Adds an input for each of them. They share one reading of the file, which is kept only until each
 * has had its turn. */
void ft_takes_list(const FtInput *input, int n_takes, GPtrArray *inputs);

/* For such an input; see ft_input_load(). */
FtClip *ft_takes_load(const FtInput *input, FtWarnings *warnings, GCancellable *cancellable,
                      GError **error);

void ft_takes_unref(FtTakes *self);
