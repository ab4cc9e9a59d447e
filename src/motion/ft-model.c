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

/* Has `added` undo whatever shift its parent has, and the node below make up for that. */
static void
put_at_origin(const FtModel *old, gboolean at_rest, FtNode *added, FtNode *below)
{
  g_autofree FtAffine *world = ft_model_new_world(old, at_rest);
  FtAffine *own = at_rest ? &added->rest : &added->stored;
  FtAffine *next = at_rest ? &below->rest : &below->stored;

  *own = FT_AFFINE_IDENTITY;
  if (added->parent != FT_NO_NODE)
    own->origin = ft_affine_invert(world[added->parent]).origin;
  next->origin = ft_vec3_sub(next->origin, own->origin);
}

FtModel *
ft_model_new_with_node_above(const FtModel *self, int node, const char *name)
{
  FtModel *copy = g_atomic_rc_box_new(FtModel);
  FtNode added = {g_strdup(name), ft_model_get_node(self, node)->parent, .source = FT_NO_NODE,
                  .is_joint = 1};

  *copy = (FtModel){new_list(sizeof(FtNode), clear_named),
                    g_array_copy(self->binds),
                    g_array_ref(self->vertices),
                    g_array_ref(self->influences),
                    g_array_ref(self->indices),
                    g_array_ref(self->pieces),
                    g_array_ref(self->materials),
                    g_array_ref(self->images),
                    g_strdup(self->copyright),
                    g_ptr_array_ref(self->credits),
                    self->fits_second_life,
                    self->document != NULL ? g_bytes_ref(self->document) : NULL,
                    g_ptr_array_ref(self->buffers),
                    g_ptr_array_ref(self->pictures)};
  for (int i = 0; i < (int)self->nodes->len; i++) {
    FtNode old = *ft_model_get_node(self, i);

    old.name = g_strdup(old.name);
    old.parent = i == node ? node : old.parent + (old.parent >= node);
    if (i == node) {
      put_at_origin(self, TRUE, &added, &old);
      put_at_origin(self, FALSE, &added, &old);
      g_array_append_val(copy->nodes, added);
    }
    g_array_append_val(copy->nodes, old);
  }
  for (guint i = 0; i < copy->binds->len; i++)
    ft_model_get_bind(copy, i)->node += ft_model_get_bind(copy, i)->node >= node;
  return copy;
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
