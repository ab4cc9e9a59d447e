/* The nodes of a model that make its skeleton, in a skeleton's order. */
#pragma once

#include "ft-model.h"

typedef struct {
  int n_joints;
  int *nodes, *parents; /* By joint. */
  GStrv names;          /* Likewise; fit for any format, and each unlike the others. */
  int *joints;          /* By node: the one that it is or hangs from, or FT_NO_JOINT. */
} FtJointTree;

FtJointTree ft_joint_tree_find(const FtModel *model);
void ft_joint_tree_clear(FtJointTree *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FtJointTree, ft_joint_tree_clear)
