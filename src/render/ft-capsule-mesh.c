#include "ft-capsule-mesh.h"

#include "ft-scene.h"

enum { VERTICES, INDICES, CAPSULES };

/* Rings run from one pole to its seam, then from the other seam to its pole. */
static void
upload_rings(FtCapsuleMesh *self, int n_around)
{
  int n_cap_rings = n_around / 4 + 1;
  g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(float));
  g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(GLuint));

  for (int ring = 0; ring < 2 * n_cap_rings; ring++) {
    int from_pole = MIN(ring, 2 * n_cap_rings - 1 - ring);

    for (int i = 0; i < n_around; i++) {
      float angle = 2 * (float)G_PI * (float)i / (float)n_around;
      float vertex[] = {cosf(angle), sinf(angle), (float)from_pole / (float)(n_cap_rings - 1),
                        ring < n_cap_rings ? 0.0F : 1.0F};
      GLuint here = ring * n_around + i;
      GLuint next = ring * n_around + (i + 1) % n_around;
      GLuint quad[] = {here, next, next + n_around, here, next + n_around, here + n_around};

      g_array_append_vals(vertices, vertex, G_N_ELEMENTS(vertex));
      if (ring + 1 < 2 * n_cap_rings)
        g_array_append_vals(indices, quad, G_N_ELEMENTS(quad));
    }
  }

  glBindBuffer(GL_ARRAY_BUFFER, self->buffers[VERTICES]);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->len * sizeof(float)), vertices->data,
               GL_STATIC_DRAW);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->buffers[INDICES]);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(indices->len * sizeof(GLuint)), indices->data,
               GL_STATIC_DRAW);
  self->n_indices = (int)indices->len;
}

void
ft_capsule_mesh_init(FtCapsuleMesh *self, int n_around)
{
  glGenVertexArrays(1, &self->vertex_array);
  glGenBuffers(G_N_ELEMENTS(self->buffers), self->buffers);
  glBindVertexArray(self->vertex_array);
  upload_rings(self, n_around);
  glEnableVertexAttribArray(0);
  glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);

  glBindBuffer(GL_ARRAY_BUFFER, self->buffers[CAPSULES]);
  for (GLuint field = 0; field < sizeof(FtSceneCapsule) / sizeof(float[4]); field++) {
    glEnableVertexAttribArray(1 + field);
    glVertexAttribPointer(1 + field, 4, GL_FLOAT, GL_FALSE, sizeof(FtSceneCapsule),
                          GSIZE_TO_POINTER(sizeof(float[4]) * field));
    glVertexAttribDivisor(1 + field, 1);
  }
  glBindVertexArray(0);
}

void
ft_capsule_mesh_clear(FtCapsuleMesh *self)
{
  glDeleteVertexArrays(1, &self->vertex_array);
  glDeleteBuffers(G_N_ELEMENTS(self->buffers), self->buffers);
}

void
ft_capsule_mesh_load(FtCapsuleMesh *self, const GArray *capsules)
{
  glBindVertexArray(self->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, self->buffers[CAPSULES]);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(capsules->len * sizeof(FtSceneCapsule)),
               capsules->data, GL_STREAM_DRAW);
  self->n_capsules = (int)capsules->len;
}

void
ft_capsule_mesh_draw(const FtCapsuleMesh *self)
{
  if (self->n_capsules > 0)
    glDrawElementsInstanced(GL_TRIANGLES, self->n_indices, GL_UNSIGNED_INT, NULL, self->n_capsules);
}
