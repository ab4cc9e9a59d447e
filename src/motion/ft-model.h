/* A character as its file has it: a tree of nodes, and the painted triangles that they carry. One
 * is built by ft-model-builder.h, and never changes after it has been shared. */
#pragma once

#include "ft-affine.h"

#define FT_NO_NODE (-1)
#define FT_NO_IMAGE (-1)

typedef struct {
  char *name; /* UTF-8; it may be empty, or like another. */
  int parent;
  FtAffine stored; /* In its parent's frame, as the file has it. */
  FtAffine rest;   /* The same in the pose that the skin was bound in. */
  int source;      /* Its index in the model's document. */
  guint is_joint : 1;
  guint is_keyed : 1; /* In any take. */
  guint has_mesh : 1;
} FtNode;

/* What carries vertices. */
typedef struct {
  int node;
  FtAffine to_node;
} FtBind;

typedef struct {
  guint32 bind;
  float weight;
} FtInfluence;

typedef struct {
  float position[3];
  float normal[3];
  float uv[2]; /* From the image's top left. */
  guint8 colour[4];
  /* Its weights are above 0 and sum to 1, the heaviest first. */
  guint32 first_influence;
  guint32 n_influences;
} FtSkinVertex;

/* Triangles of one material, with vertices that no other piece uses. */
typedef struct {
  char *name; /* Of the mesh that it is a part of. */
  int mesh;   /* The first piece of that. */
  int material;
  guint32 first_vertex, n_vertices;
  guint32 first_index, n_indices;
} FtPiece;

typedef struct {
  char *name;
  float colour[4]; /* Linear. */
  int image;
  float cutoff; /* Where the image is less opaque than this, there is a hole. */
  gboolean is_two_sided;
} FtMaterial;

/* For what has no material, or has lost its image. */
#define FT_PLAIN_MATERIAL ((FtMaterial){"Plain", {0.6F, 0.6F, 0.6F, 1}, FT_NO_IMAGE, 0, TRUE})

/* What a later layer works out from a model when it first needs it. */
typedef struct {
  gsize once;
  gpointer data;
  GDestroyNotify free;
} FtMemo;

typedef struct {
  char *name;
  GBytes *bytes; /* As in an image file. */
  FtMemo pixels;
} FtTexture;

/* Lengths are in the file's unit, and vertices in its world at rest. */
typedef struct {
  GArray *nodes; /* Parents first. */
  GArray *binds;
  GArray *vertices;
  GArray *influences;
  GArray *indices; /* Of guint32, anticlockwise from outside. */
  GArray *pieces;
  GArray *materials;
  GArray *images;

  char *copyright;
  GPtrArray *credits;        /* Other words on authors and licence: a key, then its text. */
  gboolean fits_second_life; /* Its nodes are that world's bones and collision volumes. */

  /* A glTF's own JSON and buffers, and its images by their index, which hold more than is read. */
  GBytes *document;
  GPtrArray *buffers, *pictures;

  FtMemo bounds;
} FtModel;

FtModel *ft_model_new(void);
FtModel *ft_model_ref(FtModel *self);
void ft_model_unref(FtModel *self);

static inline FtNode *
ft_model_get_node(const FtModel *self, int node)
{
  return &g_array_index(self->nodes, FtNode, node);
}

static inline FtBind *
ft_model_get_bind(const FtModel *self, guint bind)
{
  return &g_array_index(self->binds, FtBind, bind);
}

static inline FtSkinVertex *
ft_model_get_vertex(const FtModel *self, guint vertex)
{
  return &g_array_index(self->vertices, FtSkinVertex, vertex);
}

static inline FtInfluence *
ft_model_get_influences(const FtModel *self, const FtSkinVertex *vertex)
{
  return &g_array_index(self->influences, FtInfluence, vertex->first_influence);
}

/* A copy with a joint at the world's origin between a node and its parent. That takes the node's
 * index, and has no source. */
FtModel *ft_model_new_with_node_above(const FtModel *self, int node, const char *name);

/* Each node's place in the world, at rest or as stored. Free it with g_free(). */
FtAffine *ft_model_new_world(const FtModel *self, gboolean at_rest);

/* What `make` gave the first time that any thread asked. It may be NULL. */
gpointer ft_memo_get(const FtMemo *self, gpointer (*make)(gconstpointer), gconstpointer from,
                     GDestroyNotify free);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtModel, ft_model_unref)
