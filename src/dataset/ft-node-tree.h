/* A skeleton as a dataset has it: one tree of rigid bones, with three rotations at every joint.
 * Its nodes are the joints and the End Sites together, in the file's order. */
#pragma once

#include "ft-dataset-options.h"
#include "ft-model.h"

typedef struct {
  char *name;
  int parent; /* A node. */
  int joint;  /* For an End Site, the one that it ends. */
  gboolean is_tip;
  FtVec3 offset;
  FtVec3 rest; /* With no rotations, and the root at the origin. */
} FtTreeNode;

typedef struct {
  int left, right;
} FtPair;

typedef struct {
  FtTreeNode *nodes;
  int n_nodes;
  int n_joints;
  int *joint_nodes; /* By joint. */
  int *orders;      /* By joint, among ft_order_names. */
  GArray *pairs;    /* FtPairs of joints. */
} FtNodeTree;

/* Of the tree that starts at `root`; joint j is the skeleton's root + j. `offsets` is by the
 * skeleton's joints. */
FtNodeTree *ft_node_tree_new(const FtSkeleton *skeleton, int root, const FtVec3 *offsets);
void ft_node_tree_free(FtNodeTree *self);

/* Call it after changing offsets. */
void ft_node_tree_update_rest(FtNodeTree *self);

static inline const FtTreeNode *
ft_node_tree_get_joint(const FtNodeTree *self, int joint)
{
  return &self->nodes[self->joint_nodes[joint]];
}

/* Each says how `self` first differs from `other`, or returns NULL. Offsets may differ. */
char *ft_node_tree_compare_nodes(const FtNodeTree *self, const FtNodeTree *other);
char *ft_node_tree_compare_orders(const FtNodeTree *self, const FtNodeTree *other);

/* The same for trees whose nodes do not differ. */
guint ft_node_tree_hash(const FtNodeTree *self);

/* Left and right joints, by their names alone. */
GArray *ft_node_tree_find_pairs(const FtNodeTree *self);
