#include "ft-block-mesh.h"

#include "ft-scene.h"

/* Two triangles for the top and for each side. The camera never goes underneath. */
#define N_VERTICES 30

void
ft_block_mesh_init(FtBlockMesh *self)
{
  glGenVertexArrays(1, &self->vertex_array);
  glGenBuffers(1, &self->buffer);
  glBindVertexArray(self->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
  for (GLuint field = 0; field < sizeof(FtSceneBlock) / sizeof(float[4]); field++) {
    glEnableVertexAttribArray(field);
    glVertexAttribPointer(field, 4, GL_FLOAT, GL_FALSE, sizeof(FtSceneBlock),
                          GSIZE_TO_POINTER(sizeof(float[4]) * field));
    glVertexAttribDivisor(field, 1);
  }
  glBindVertexArray(0);
}

void
ft_block_mesh_clear(FtBlockMesh *self)
{
  glDeleteVertexArrays(1, &self->vertex_array);
  glDeleteBuffers(1, &self->buffer);
}

void
ft_block_mesh_draw(FtBlockMesh *self, const GArray *blocks)
{
  glBindVertexArray(self->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(blocks->len * sizeof(FtSceneBlock)), blocks->data,
               GL_STREAM_DRAW);
  for (int has_colour = FALSE; has_colour <= TRUE; has_colour++) {
    glColorMask(has_colour, has_colour, has_colour, has_colour);
    glDrawArraysInstanced(GL_TRIANGLES, 0, N_VERTICES, (GLsizei)blocks->len);
  }
}
