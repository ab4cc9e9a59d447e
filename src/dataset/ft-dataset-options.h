/* What goes into a dataset. The conventions in this folder are pybvh-ml's, so that its loader and
 * its augmentations work on the result; docs/datasets.md lists where they differ from the engine's.
 */
#pragma once

#include "ft-format.h"

typedef enum { FT_EULER, FT_QUATERNION, FT_SIX_D, FT_AXIS_ANGLE } FtRepresentation;
typedef enum { FT_SPACE_JOINT, FT_SPACE_NODE } FtPositionSpace;
typedef enum { FT_CENTRE_WORLD, FT_CENTRE_SKELETON, FT_CENTRE_FIRST } FtCentring;

/* An FtUp, or FT_NO_DIRECTION. */
typedef int FtDirection;

#define FT_NO_DIRECTION (-1)
#define FT_NO_ORDER (-1)
#define FT_N_ORDERS 6

/* Each is in the order of its type, and ends with NULL. */
extern const char *const ft_representation_names[];
extern const char *const ft_position_space_names[];
extern const char *const ft_centring_names[];
extern const char *const ft_direction_names[];

/* What every clip is brought to. */
typedef struct {
  double fps; /* 0 for none. */
  FtDirection world_up, rest_up, rest_forward;
  int euler_order; /* Among ft_order_names, or FT_NO_ORDER. */
} FtTargets;

typedef struct {
  FtRepresentation representation;
  gboolean centres_root;
  gboolean has_floor; /* All clips stand on one, which nothing may move. Set from the recipe. */
  gboolean has_positions;
  FtPositionSpace position_space;
  FtCentring position_centring;
  gboolean has_quaternions;
  gboolean has_velocities;
  gboolean has_contacts;
  gboolean is_float32;

  gboolean keeps_reference;
  gboolean adds_mirrored;
  gboolean harmonises; /* Fills the unset targets with what most clips have. */
  gboolean retargets;  /* This, and the target order, count only when harmonising. */
  FtTargets targets;   /* Without a rate, the recipe's counts. */
  gboolean skips_errors;
  gboolean skips_problems; /* Leaves out the clips that fail `check`. */

  /* Each may be NULL, and must outlive the dataset. */
  char **foot_joints;
  char **includes, **excludes; /* Patterns with * and ?. */
  char *labels_path;
} FtDatasetOptions;

#define FT_DATASET_OPTIONS_INIT                                                                    \
  ((FtDatasetOptions){                                                                             \
      .representation = FT_SIX_D,                                                                  \
      .centres_root = TRUE,                                                                        \
      .targets = {0, FT_NO_DIRECTION, FT_NO_DIRECTION, FT_NO_DIRECTION, FT_NO_ORDER}})

/* FALSE, with FT_ERROR_USAGE, for options that contradict each other. */
gboolean ft_dataset_options_check(const FtDatasetOptions *self, GError **error);

/* Whether clips must agree on their Euler orders. */
gboolean ft_representation_has_order(FtRepresentation representation);

gboolean ft_directions_are_parallel(FtDirection a, FtDirection b);
