/* A model's skin in OpenGL. It is posed on the processor, which takes any number of bones and
 * weights, and is quicker there than in a software driver's shaders. */
#pragma once

#include "ft-gl.h"
#include "ft-model.h"

typedef struct FtSkinMesh FtSkinMesh;

/* Makes `*self` that of `model`, unless it is already. */
void ft_skin_mesh_use(FtSkinMesh **self, FtModel *model);
void ft_skin_mesh_free(FtSkinMesh *self);

/* `binds` has where each takes the model's vertices. */
void ft_skin_mesh_pose(FtSkinMesh *self, const FtAffine *binds, const guint8 *dims);

/* With the current program. */
void ft_skin_mesh_draw_outline(const FtSkinMesh *self);

/* Each piece with one of the two programs, by whether it has an image. */
void ft_skin_mesh_draw(const FtSkinMesh *self, GLuint plain, GLuint painted);
