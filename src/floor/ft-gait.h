/* When each foot is planted, and how far it slides meanwhile. */
#pragma once

#include "ft-analysis.h"
#include "ft-trace.h"

/* Fills in the rest of an analysis that has its footing. With NULL `contacts`, it finds them. */
void ft_gait_measure(const FtTrace *trace, FtContacts *contacts, FtAnalysis *analysis);
