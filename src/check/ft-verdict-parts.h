/* The parts of making a verdict that have files of their own. */
#pragma once

#include "ft-verdict.h"

/* The size of avatar that the result's travel fits, going by the recipe. */
double ft_result_get_fitting_size(const FtResult *result);

/* The source's size, if it is another than the recipe says and that explains the fault; or 0. */
double ft_made_for_guess(const FtVerdict *verdict);

/* Of FtRun: the result's frames in which one of its files had a value that is not finite. */
GArray *ft_result_find_held_frames(const FtResult *result);

/* Of FtProblem, from the verdict's numbers. */
GArray *ft_verdict_list_problems(const FtVerdict *self);

/* A sentence on how the source is misread. */
char *ft_misreading_explain(const FtMisreading *self);

/* From the lowest place that a climb stands on to the highest. */
double ft_verdict_get_climb(const FtVerdict *self);

/* Words the headline and the explanation. */
void ft_verdict_write_text(FtVerdict *self);

/* In place of the floor, for an avatar that has a seat and can sit. */
void ft_verdict_judge_seat(FtVerdict *self);
char *ft_verdict_headline_seat(const FtVerdict *self);
char *ft_verdict_explain_seat(const FtVerdict *self);
char *ft_verdict_describe_seat_fault(const FtVerdict *self, FtFloorKind kind);
