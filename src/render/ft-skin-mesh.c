#include "ft-skin-mesh.h"

#include "ft-outline.h"
#include "ft-parallel.h"
#include "ft-textures.h"

#define VERTICES_IN_RANGE 32768

/* As skin.vert numbers them. */
enum { POSITION, NORMAL, UV, TINT };
enum { POSED, FIXED, INDICES, N_BUFFERS };

/* Four floats that the compiler adds and multiplies at once. */
typedef float Column __attribute__((vector_size(16), aligned(4)));

typedef struct {
  Column position, normal;
} Posed;

typedef struct {
  Column columns[4];
} Matrix;

struct FtSkinMesh {
  FtModel *model;
  GLuint vertex_array, buffers[N_BUFFERS];
  GLuint *textures;      /* By image; 0 for one that cannot be read. */
  int n_outline_indices; /* They follow the model's own. */
  Matrix *matrices;
  Posed *posed;
};

static GLuint
load_texture(const FtTexture *image)
{
  GdkPixbuf *pixels = ft_texture_get_pixels(image);
  GLuint texture = 0;

  if (pixels == NULL)
    return 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, gdk_pixbuf_get_width(pixels),
               gdk_pixbuf_get_height(pixels), 0, GL_RGBA, GL_UNSIGNED_BYTE,
               gdk_pixbuf_read_pixels(pixels));
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  return texture;
}

static void
point_at(GLuint attribute, int width, GLenum type, gsize stride, gsize offset)
{
  glEnableVertexAttribArray(attribute);
  glVertexAttribPointer(attribute, width, type, type != GL_FLOAT, (GLsizei)stride,
                        GSIZE_TO_POINTER(offset));
}

static void
load_buffers(FtSkinMesh *self)
{
  const FtModel *model = self->model;
  g_autoptr(GArray) indices = ft_outline_new(model);

  self->n_outline_indices = (int)indices->len;
  g_array_prepend_vals(indices, model->indices->data, model->indices->len);
  glGenVertexArrays(1, &self->vertex_array);
  glGenBuffers(N_BUFFERS, self->buffers);
  glBindVertexArray(self->vertex_array);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->buffers[INDICES]);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(indices->len * sizeof(guint32)), indices->data,
               GL_STATIC_DRAW);
  glBindBuffer(GL_ARRAY_BUFFER, self->buffers[FIXED]);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(model->vertices->len * sizeof(FtSkinVertex)),
               model->vertices->data, GL_STATIC_DRAW);
  point_at(UV, 2, GL_FLOAT, sizeof(FtSkinVertex), offsetof(FtSkinVertex, uv));
  point_at(TINT, 4, GL_UNSIGNED_BYTE, sizeof(FtSkinVertex), offsetof(FtSkinVertex, colour));
  glBindBuffer(GL_ARRAY_BUFFER, self->buffers[POSED]);
  point_at(POSITION, 4, GL_FLOAT, sizeof(Posed), offsetof(Posed, position));
  point_at(NORMAL, 3, GL_FLOAT, sizeof(Posed), offsetof(Posed, normal));
}

void
ft_skin_mesh_use(FtSkinMesh **held, FtModel *model)
{
  if (*held != NULL && (*held)->model == model)
    return;
  g_clear_pointer(held, ft_skin_mesh_free);

  FtSkinMesh *self = *held = g_new0(FtSkinMesh, 1);

  self->model = ft_model_ref(model);
  self->textures = g_new0(GLuint, model->images->len + 1);
  self->matrices = g_new0(Matrix, model->binds->len);
  self->posed = g_new0(Posed, model->vertices->len);
  for (guint i = 0; i < model->images->len; i++)
    self->textures[i] = load_texture(&g_array_index(model->images, FtTexture, i));
  load_buffers(self);
}

void
ft_skin_mesh_free(FtSkinMesh *self)
{
  glDeleteVertexArrays(1, &self->vertex_array);
  glDeleteBuffers(N_BUFFERS, self->buffers);
  glDeleteTextures((GLsizei)self->model->images->len, self->textures);
  ft_model_unref(self->model);
  g_free(self->textures);
  g_free(self->matrices);
  g_free(self->posed);
  g_free(self);
}

static void
pose_vertices(int first, int end, gpointer data)
{
  const FtSkinMesh *self = data;

  for (int v = first; v < end; v++) {
    const FtSkinVertex *vertex = ft_model_get_vertex(self->model, v);
    const FtInfluence *influences = ft_model_get_influences(self->model, vertex);
    const float *p = vertex->position, *n = vertex->normal;
    Column m[4] = {0};

    for (guint i = 0; i < vertex->n_influences; i++) {
      for (int c = 0; c < 4; c++)
        m[c] += influences[i].weight * self->matrices[influences[i].bind].columns[c];
    }
    self->posed[v] = (Posed){p[0] * m[0] + p[1] * m[1] + p[2] * m[2] + m[3],
                             n[0] * m[0] + n[1] * m[1] + n[2] * m[2]};
  }
}

void
ft_skin_mesh_pose(FtSkinMesh *self, const FtAffine *binds, const guint8 *dims)
{
  guint n_vertices = self->model->vertices->len;

  /* A posed position's fourth number then says how far its binds are dimmed. */
  for (guint i = 0; i < self->model->binds->len; i++) {
    ft_affine_to_matrix(&binds[i], (float *)&self->matrices[i]);
    self->matrices[i].columns[3][3] = dims[i];
  }
  ft_parallel_for((int)n_vertices, VERTICES_IN_RANGE, pose_vertices, self, NULL);
  glBindBuffer(GL_ARRAY_BUFFER, self->buffers[POSED]);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(n_vertices * sizeof(Posed)), self->posed,
               GL_STREAM_DRAW);
}

static void
draw_triangles(gsize first_index, int n_indices)
{
  glDrawElements(GL_TRIANGLES, n_indices, GL_UNSIGNED_INT,
                 GSIZE_TO_POINTER(first_index * sizeof(guint32)));
}

void
ft_skin_mesh_draw_outline(const FtSkinMesh *self)
{
  glBindVertexArray(self->vertex_array);
  draw_triangles(self->model->indices->len, self->n_outline_indices);
}

void
ft_skin_mesh_draw(const FtSkinMesh *self, GLuint plain, GLuint painted)
{
  const FtModel *model = self->model;

  glBindVertexArray(self->vertex_array);
  for (guint i = 0; i < model->pieces->len; i++) {
    const FtPiece *piece = &g_array_index(model->pieces, FtPiece, i);
    const FtMaterial *material = &g_array_index(model->materials, FtMaterial, piece->material);
    GLuint texture = material->image != FT_NO_IMAGE ? self->textures[material->image] : 0;
    GLuint program = texture != 0 ? painted : plain;
    gboolean is_unread = material->image != FT_NO_IMAGE && texture == 0;

    /* It is a tint or a shine on what lies behind it, such as glass. */
    if (material->colour[3] < material->cutoff)
      continue;
    glUseProgram(program);
    glBindTexture(GL_TEXTURE_2D, texture);
    glUniform3fv(glGetUniformLocation(program, "colour"), 1,
                 is_unread ? FT_PLAIN_MATERIAL.colour : material->colour);
    glUniform1f(glGetUniformLocation(program, "cutoff"), material->cutoff);
    (material->is_two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    draw_triangles(piece->first_index, (int)piece->n_indices);
  }
  glEnable(GL_CULL_FACE);
}
