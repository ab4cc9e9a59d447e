/* A model on a skeleton. Whatever changes the skeleton's size or axes makes a new one, and the
 * model itself is shared. Immutable. */
#pragma once

#include "ft-model.h"

/* Where something is in a joint's frame, with all the scale that a skeleton leaves out. */
typedef struct {
  int joint; /* FT_NO_JOINT for what no joint carries. */
  FtAffine frame;
} FtPin;

typedef struct FtSkin {
  FtModel *model;
  FtAffine space; /* From the model's world to the skeleton's. */
  FtPin pins[];   /* By node. */
} FtSkin;

/* No node is pinned yet. The caller may change it, or a copy, until it has shared it. */
FtSkin *ft_skin_new(FtModel *model);
FtSkin *ft_skin_copy(const FtSkin *self);
FtSkin *ft_skin_ref(FtSkin *self);
void ft_skin_unref(FtSkin *self);

/* For a skeleton whose world and every joint's frame have had `change`. NULL gives NULL. */
FtSkin *ft_skin_new_changed(const FtSkin *self, FtAffine change);

/* For a skeleton that has gained a joint, at rest at the origin, just before and above its root
 * `joint`. The model gains a node for it. */
FtSkin *ft_skin_new_under_joint(const FtSkin *self, int joint, const char *name);

/* A model may be only a skeleton. `self` may be NULL. */
static inline gboolean
ft_skin_has_surface(const FtSkin *self)
{
  return self != NULL && self->model->vertices->len > 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtSkin, ft_skin_unref)
