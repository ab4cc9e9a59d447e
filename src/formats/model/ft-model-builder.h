/* Fills in the model of a reading, within the limits: first all its nodes, then the choice of
 * joints, and then its meshes. Whatever returns FALSE, or no index, has given the reading an error.
 */
#pragma once

#include "ft-reading.h"

/* Parents come first. Returns its index, or FT_NO_NODE. */
int ft_build_node(FtReading *reading, const char *name, int parent, FtAffine local, int depth);

/* Given the nodes that the file calls bones, marks all that the skeleton needs. */
gboolean ft_build_joints(FtReading *reading);

/* `bytes`, which it takes, may be NULL for an image that was not found. That gives a warning, and
 * FT_NO_IMAGE. */
int ft_build_image(FtReading *reading, const char *name, GBytes *bytes);

/* Copies it, and its name. */
int ft_build_material(FtReading *reading, const FtMaterial *material);

typedef struct {
  FtReading *reading;
  const char *name;
  int index;
  FtAffine placement; /* Of its vertices as they are given, in the world. */
  guint32 first_bind;
} FtMeshBuilder;

/* `placement` may be off by quarter turns, if the file does not say where it was bound. */
FtMeshBuilder ft_build_mesh(FtReading *reading, const char *name, FtAffine placement);

/* A mesh counts its own binds from 0. `to_node` takes vertices as they are given. */
gboolean ft_build_bind(FtMeshBuilder *mesh, int node, FtAffine to_node);

/* The one bind of a mesh that has no skin. FALSE, with no error, for scenery: no joint carries it.
 */
gboolean ft_build_rigid_bind(FtMeshBuilder *mesh, int node, FtAffine to_node);

/* Vertices and triangles go to the newest piece, and count from its start. */
void ft_build_piece(FtMeshBuilder *mesh, int material);
gboolean ft_build_triangle(FtMeshBuilder *mesh, const guint32 corners[3]);

/* It sorts the influences, whose weights may be any. With none, the first bind carries it. */
gboolean ft_build_vertex(FtMeshBuilder *mesh, FtSkinVertex vertex, FtInfluence *influences, int n);

/* Keeps a word on its authors or licence, unless that is NULL or empty. */
void ft_build_credit(FtReading *reading, const char *key, const char *text);
