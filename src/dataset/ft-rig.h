/* A skeleton as a dataset has it: one tree of rigid bones, with three rotations at every joint.
 * Its nodes are the joints and the End Sites together, in the file's order. */
#pragma once

#include "ft-dataset-options.h"

#define FT_NO_NODE (-1)

typedef struct {
  char *name;
  int parent; /* A node. */
  int joint;  /* For an End Site, the one that it ends. */
  gboolean is_tip;
  FtVec3 offset;
  FtVec3 rest; /* With no rotations, and the root at the origin. */
} FtNode;

typedef struct {
  int left, right;
} FtPair;

typedef struct {
  FtNode *nodes;
  int n_nodes;
  int n_joints;
  int *joint_nodes; /* By joint. */
  int *orders;      /* By joint, among ft_order_names. */
  GArray *pairs;    /* FtPairs of joints. */
} FtRig;

/* Of the tree that starts at `root`; joint j is the skeleton's root + j. `offsets` is by the
 * skeleton's joints. */
FtRig *ft_rig_new(const FtSkeleton *skeleton, int root, const FtVec3 *offsets);
void ft_rig_free(FtRig *self);

/* Call it after changing offsets. */
void ft_rig_update_rest(FtRig *self);

static inline const FtNode *
ft_rig_get_joint(const FtRig *self, int joint)
{
  return &self->nodes[self->joint_nodes[joint]];
}

/* Each says how `self` first differs from `other`, or returns NULL. Offsets may differ. */
char *ft_rig_compare_nodes(const FtRig *self, const FtRig *other);
char *ft_rig_compare_orders(const FtRig *self, const FtRig *other);

/* Left and right joints, by their names alone. */
GArray *ft_rig_find_pairs(const FtRig *self);
