#include "ft-skin.h"

static gsize
get_size(const FtModel *model)
{
  return sizeof(FtSkin) + model->nodes->len * sizeof(FtPin);
}

FtSkin *
ft_skin_new(FtModel *model)
{
  FtSkin *self = g_atomic_rc_box_alloc(get_size(model));

  self->model = ft_model_ref(model);
  self->space = FT_AFFINE_IDENTITY;
  for (guint i = 0; i < model->nodes->len; i++)
    self->pins[i] = (FtPin){FT_NO_JOINT, FT_AFFINE_IDENTITY};
  return self;
}

FtSkin *
ft_skin_copy(const FtSkin *self)
{
  ft_model_ref(self->model);
  return g_atomic_rc_box_dup(get_size(self->model), (gpointer)self);
}

FtSkin *
ft_skin_ref(FtSkin *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  ft_model_unref(((FtSkin *)data)->model);
}

void
ft_skin_unref(FtSkin *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

FtSkin *
ft_skin_new_changed(const FtSkin *self, FtAffine change)
{
  if (self == NULL)
    return NULL;

  FtSkin *changed = ft_skin_copy(self);

  changed->space = ft_affine_multiply(change, self->space);
  for (guint i = 0; i < self->model->nodes->len; i++)
    changed->pins[i].frame = ft_affine_multiply(change, self->pins[i].frame);
  return changed;
}

FtSkin *
ft_skin_new_under_joint(const FtSkin *self, int joint, const char *name)
{
  int n_nodes = (int)self->model->nodes->len, top = 0;

  while (top < n_nodes && self->pins[top].joint != joint)
    top++;

  g_autoptr(FtModel) model = top < n_nodes ? ft_model_new_with_node_above(self->model, top, name)
                                           : ft_model_ref(self->model);
  g_autofree FtAffine *world = ft_model_new_world(model, TRUE);
  FtSkin *skin = ft_skin_new(model);

  skin->space = self->space;
  for (int i = 0; i < n_nodes; i++)
    skin->pins[i + (i >= top)] =
        (FtPin){self->pins[i].joint + (self->pins[i].joint >= joint), self->pins[i].frame};
  if (top < n_nodes)
    skin->pins[top] = (FtPin){joint, ft_affine_multiply(self->space, world[top])};
  return skin;
}
