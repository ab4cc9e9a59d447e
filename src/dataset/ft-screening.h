/* Whether a clip fails `check`. That judges it for its own format and at the set's rate, and so not
 * from the result that a dataset stores. */
#pragma once

#include "ft-batch.h"

/* The result that `check` judges, of a job whose `stored` one was made by another preset. The
 * error names the input. */
FtResult *ft_screening_evaluate(const FtJob *job, const FtResult *stored, const FtPreset *preset,
                                GCancellable *cancellable, GError **error);

/* Its problems that are more than advice, in a line; NULL if it has none, or when cancelled. */
char *ft_screening_list_problems(FtResult *result, GCancellable *cancellable);
