/* The parts of making a verdict that have files of their own. */
#pragma once

#include "ft-verdict.h"

/* The size of avatar that the result's travel fits, going by the recipe. */
double ft_result_get_fitting_size(const FtResult *result);

/* The source's size, if it is another than the recipe says and that explains the fault; or 0. */
double ft_made_for_guess(const FtVerdict *verdict);

/* Words the headline, the explanation and the floor's problems from the numbers. */
void ft_verdict_write_text(FtVerdict *self);
