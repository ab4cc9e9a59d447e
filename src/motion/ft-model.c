#include "ft-model.h"

static void
clear_memo(FtMemo *self)
{
  if (self->data != NULL)
    self->free(self->data);
}

/* For any item that starts with its name. */
static void
clear_named(gpointer item)
{
  g_free(*(char **)item);
}

static void
clear_image(gpointer data)
{
  FtTexture *image = data;

  g_free(image->name);
  g_bytes_unref(image->bytes);
  clear_memo(&image->pixels);
}

static GArray *
new_list(guint item_size, GDestroyNotify clear_item)
{
  GArray *list = g_array_new(FALSE, FALSE, item_size);

  g_array_set_clear_func(list, clear_item);
  return list;
}

FtModel *
ft_model_new(void)
{
  FtModel *self = g_atomic_rc_box_new0(FtModel);

  self->nodes = new_list(sizeof(FtNode), clear_named);
  self->binds = new_list(sizeof(FtBind), NULL);
  self->vertices = new_list(sizeof(FtSkinVertex), NULL);
  self->influences = new_list(sizeof(FtInfluence), NULL);
  self->indices = new_list(sizeof(guint32), NULL);
  self->pieces = new_list(sizeof(FtPiece), clear_named);
  self->materials = new_list(sizeof(FtMaterial), clear_named);
  self->images = new_list(sizeof(FtTexture), clear_image);
  self->credits = g_ptr_array_new_with_free_func(g_free);
  self->buffers = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  self->pictures = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  return self;
}

FtModel *
ft_model_ref(FtModel *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  FtModel *self = data;
  GArray *lists[] = {self->nodes,   self->binds,  self->vertices,  self->influences,
                     self->indices, self->pieces, self->materials, self->images};

  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    g_array_unref(lists[i]);
  g_free(self->copyright);
  g_ptr_array_unref(self->credits);
  g_bytes_unref(self->document);
  g_ptr_array_unref(self->buffers);
  g_ptr_array_unref(self->pictures);
  clear_memo(&self->bounds);
}

void
ft_model_unref(FtModel *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

FtAffine *
ft_model_new_world(const FtModel *self, gboolean at_rest)
{
  FtAffine *world = g_new0(FtAffine, MAX(self->nodes->len, 1));

  for (int i = 0; i < (int)self->nodes->len; i++) {
    const FtNode *node = ft_model_get_node(self, i);
    FtAffine local = at_rest ? node->rest : node->stored;

    world[i] = node->parent != FT_NO_NODE ? ft_affine_multiply(world[node->parent], local) : local;
  }
  return world;
}

gpointer
ft_memo_get(const FtMemo *self, gpointer (*make)(gconstpointer), gconstpointer from,
            GDestroyNotify free)
{
  FtMemo *memo = (FtMemo *)self;

  if (g_once_init_enter(&memo->once)) {
    memo->data = make(from);
    memo->free = free;
    g_once_init_leave(&memo->once, 1);
  }
  return memo->data;
}
