/* The joint table as the window shows and edits it. */
#pragma once

#include "ft-joint-choices.h"
#include "ft-result.h"

typedef struct {
  char *name;        /* For an entry of "joint". */
  const char *label; /* The result's. */
  FtSlCurve curve;   /* FT_SL_N_CURVES, but for the two lines of the pelvis. */
  FtJointState state;
  gboolean is_keyed;
  int priority;
} FtJointLine;

/* Of FtJointLines; empty unless the result is an upload. */
GArray *ft_result_list_joints(const FtResult *self);

/* Gives a line a state or a priority, in place of the entry that it had for that. */
void ft_recipe_choose_joint(FtRecipe **recipe, const char *name, int choice);

/* Removes every entry that is a priority, or else every one that is a state. */
void ft_recipe_forget_joints(FtRecipe **recipe, gboolean priorities);

/* Gives each joint of `result` that differs from its base priority an entry, so that it keeps its
 * own when the base is changed. */
void ft_recipe_keep_priorities(FtRecipe **recipe, const FtResult *result);
