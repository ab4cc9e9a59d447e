/* What the files of the GLB writer share. */
#pragma once

#include "ft-armature.h"
#include "ft-gltf.h"
#include "ft-warnings.h"

/* Starts the scene with the armature's nodes, numbered as they are there. Unless `holder` is NULL,
 * a node of that name follows, and holds them. */
void ft_glb_add_nodes(FtGltf *gltf, const FtArmature *armature, const char *holder);

/* A node at the top of the scene, with a new mesh, which it returns. */
JsonObject *ft_glb_add_skinned_mesh(FtGltf *gltf, const char *name, int skin);

/* Of all the armature's bones. `inverses` is by its nodes. Returns the skin's index. */
int ft_glb_add_skin(FtGltf *gltf, const FtArmature *armature, const FtAffine *inverses);

/* Each node's world transform at rest, inverted. Free it with g_free(). */
FtAffine *ft_glb_invert_rest(const FtArmature *armature);

/* Each gives the document a figure on the armature. */
void ft_glb_add_mannequin(FtGltf *gltf, const FtArmature *armature, const FtTransform *stance);
void ft_glb_add_model(FtGltf *gltf, const FtArmature *armature, FtWarnings *warnings);

/* The document that the armature's model came from, whole but for its animations. `targets` gets
 * its number for each of the armature's nodes. */
FtGltf *ft_glb_copy_document(const FtArmature *armature, int *targets, GError **error);

/* For a node of such a document's armature that has no source. Returns its index there. */
int ft_glb_insert_joint(FtGltf *gltf, const FtArmature *armature, int node);
