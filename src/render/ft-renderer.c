#include "ft-renderer.h"

#include "ft-block-mesh.h"
#include "ft-capsule-mesh.h"
#include "ft-skin-mesh.h"
#include "shader-resources.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <string.h>

#define SHADOW_MAP_SIZE 512
#define N_SAMPLES 4
/* How much a step hides of a figure that is behind it. */
#define VEIL_OPACITY 0.45

/* As capsule.frag numbers them. */
typedef enum { STYLE_LIT, STYLE_GHOST, STYLE_FLAT } Style;

/* Software drivers run every branch of a shader, so each part of the backdrop has its own. */
enum { CAPSULE, SHADOW, FLOOR, BLOCK, SKY, RULER, SKIN, PAINTED_SKIN, SKIN_SHADOW, N_PROGRAMS };

static const char *const shaders[N_PROGRAMS][3] = {
    [CAPSULE] = {"capsule", "capsule", "flesh"},
    [SHADOW] = {"shadow", "shadow"},
    [FLOOR] = {"floor", "floor", "daylight"},
    [BLOCK] = {"block", "block", "daylight"},
    [SKY] = {"backdrop", "sky"},
    [RULER] = {"backdrop", "ruler"},
    [SKIN] = {"skin", "skin", "flesh"},
    [PAINTED_SKIN] = {"skin", "painted-skin", "flesh"},
    [SKIN_SHADOW] = {"skin-shadow", "skin-shadow"},
};

struct FtRenderer {
  GLuint programs[N_PROGRAMS];
  FtCapsuleMesh coarse, fine;
  FtBlockMesh blocks;
  FtSkinMesh *skin; /* Of the last scene, if it had one. */
  GLuint no_vertices;
  GLuint shadow_framebuffer, shadow_map;
  double shadow_share; /* Of the map's width that was drawn on. */
  FtGlTarget multisampled;
  gboolean is_software;
};

static void
create_shadow_map(FtRenderer *self)
{
  GLint outer = 0;

  glGenTextures(1, &self->shadow_map);
  glBindTexture(GL_TEXTURE_2D, self->shadow_map);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, NULL);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);

  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &outer);
  glGenFramebuffers(1, &self->shadow_framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, self->shadow_map, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, outer);
}

FtRenderer *
ft_renderer_new(GError **error)
{
  if (epoxy_gl_version() < (epoxy_is_desktop_gl() ? 33 : 30)) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                        _("OpenGL 3.3 or OpenGL ES 3.0 is needed"));
    return NULL;
  }

  g_autoptr(FtRenderer) self = g_new0(FtRenderer, 1);
  const char *driver = (const char *)glGetString(GL_RENDERER);

  g_debug("Drawing with %s on %s", glGetString(GL_VERSION), driver);
  /* Naming the resources makes the linker keep them, and they register themselves. */
  ft_shader_get_resource();
  for (int i = 0; i < N_PROGRAMS; i++) {
    self->programs[i] = ft_gl_load_program(shaders[i][0], shaders[i][1], shaders[i][2], error);
    if (self->programs[i] == 0)
      return NULL;
  }
  ft_capsule_mesh_init(&self->coarse, 12);
  ft_capsule_mesh_init(&self->fine, 32);
  ft_block_mesh_init(&self->blocks);
  glGenVertexArrays(1, &self->no_vertices);
  create_shadow_map(self);
  self->is_software = strstr(driver, "llvmpipe") != NULL || strstr(driver, "softpipe") != NULL;
  return g_steal_pointer(&self);
}

void
ft_renderer_free(FtRenderer *self)
{
  for (int i = 0; i < N_PROGRAMS; i++)
    glDeleteProgram(self->programs[i]);
  ft_capsule_mesh_clear(&self->coarse);
  ft_capsule_mesh_clear(&self->fine);
  ft_block_mesh_clear(&self->blocks);
  g_clear_pointer(&self->skin, ft_skin_mesh_free);
  glDeleteVertexArrays(1, &self->no_vertices);
  glDeleteFramebuffers(1, &self->shadow_framebuffer);
  glDeleteTextures(1, &self->shadow_map);
  ft_gl_target_clear(&self->multisampled);
  g_free(self);
}

gboolean
ft_renderer_is_software(const FtRenderer *self)
{
  return self->is_software;
}

static void
set_number(GLuint program, const char *name, double number)
{
  glUniform1f(glGetUniformLocation(program, name), (float)number);
}

static void
set_colour(GLuint program, const char *name, FtColour colour)
{
  glUniform3f(glGetUniformLocation(program, name), colour.red, colour.green, colour.blue);
}

/* A program ignores whichever of these it lacks. */
static GLuint
use_program(FtRenderer *self, int which, const FtScene *scene, int pixel_scale)
{
  GLuint program = self->programs[which];

  glUseProgram(program);
  glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, GL_FALSE,
                     scene->lens.view_projection[0]);
  glUniform3fv(glGetUniformLocation(program, "underfoot"), 1, scene->underfoot);
  glUniform3fv(glGetUniformLocation(program, "to_sun"), 1, scene->to_sun);
  glUniform2f(glGetUniformLocation(program, "slant"), -scene->to_sun[0] / scene->to_sun[1],
              -scene->to_sun[2] / scene->to_sun[1]);
  set_number(program, "reach", scene->reach);
  set_number(program, "pixel_scale", pixel_scale);
  return program;
}

static void
draw_shadow_map(FtRenderer *self, const FtScene *scene, int size)
{
  self->shadow_share = (double)size / SHADOW_MAP_SIZE;
  glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_framebuffer);
  glViewport(0, 0, size, size);
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  use_program(self, SHADOW, scene, 1);

  /* Where capsules overlap, as at every joint, the shadow is no darker. */
  glEnable(GL_BLEND);
  glBlendEquation(GL_MAX);
  ft_capsule_mesh_load(&self->coarse, scene->layers[FT_LAYER_FIGURE]);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, self->coarse.n_capsules);
  if (scene->n_ghost_capsules > 0) {
    ft_capsule_mesh_load(&self->coarse, scene->layers[FT_LAYER_GHOST]);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)scene->n_ghost_capsules);
  }
  if (self->skin != NULL) {
    use_program(self, SKIN_SHADOW, scene, 1);
    ft_skin_mesh_draw_outline(self->skin);
  }
  glBlendEquation(GL_FUNC_ADD);
  glDisable(GL_BLEND);
}

static GLuint
use_backdrop_program(FtRenderer *self, int which, const FtScene *scene, int pixel_scale)
{
  GLuint program = use_program(self, which, scene, pixel_scale);
  const FtPalette *palette = scene->palette;

  glBindVertexArray(self->no_vertices);
  glUniform4fv(glGetUniformLocation(program, "ink"), 1, &palette->grid.red);
  set_colour(program, "sky_top", palette->sky_top);
  set_colour(program, "sky_bottom", palette->sky_bottom);
  set_colour(program, "ground", scene->edge_on ? palette->earth : palette->ground);
  set_number(program, "cell", scene->cell / scene->unit);
  set_number(program, "fade_radius", fmax(2.4 * scene->reach, 1.6 * scene->lens.visible_height));
  set_number(program, "shadow_strength", scene->edge_on ? 0 : palette->shadow_strength);
  set_number(program, "shadow_share", self->shadow_share);
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, self->shadow_map);
  return program;
}

static void
draw_backdrop(FtRenderer *self, FtScene *scene, int pixel_scale)
{
  GLuint program = use_backdrop_program(self, scene->edge_on ? RULER : SKY, scene, pixel_scale);
  mat4 unproject;

  glm_mat4_inv(scene->lens.view_projection, unproject);
  glUniformMatrix4fv(glGetUniformLocation(program, "unproject"), 1, GL_FALSE, unproject[0]);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void
draw_floor(FtRenderer *self, FtScene *scene, int pixel_scale)
{
  GLuint program = use_backdrop_program(self, FLOOR, scene, pixel_scale);
  double period = 5 * scene->cell;

  glUniform2f(glGetUniformLocation(program, "phase"),
              (float)(fmod(scene->origin.x + scene->carried.x, period) / scene->unit),
              (float)(fmod(scene->origin.z + scene->carried.z, period) / scene->unit));
  set_number(program, "picture_height", scene->height * pixel_scale);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/* They are set back a little, so that the marks on them show. */
static void
draw_blocks(FtRenderer *self, const FtScene *scene, int pixel_scale, double opacity)
{
  if (scene->blocks->len == 0)
    return;
  set_number(use_backdrop_program(self, BLOCK, scene, pixel_scale), "opacity", opacity);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(2, 8);
  glDisable(GL_CULL_FACE);
  ft_block_mesh_draw(&self->blocks, scene->blocks);
  glEnable(GL_CULL_FACE);
  glDisable(GL_POLYGON_OFFSET_FILL);
}

static void
load_layer(FtRenderer *self, FtCapsuleMesh *mesh, const FtScene *scene, FtLayer layer, Style style)
{
  GLuint program = self->programs[CAPSULE];

  glUseProgram(program);
  glUniform1i(glGetUniformLocation(program, "style"), style);
  glUniform1i(glGetUniformLocation(program, "is_mark"), layer == FT_LAYER_MARKS);
  ft_capsule_mesh_load(mesh, scene->layers[layer]);
}

/* It leaves no depth, so whatever has sunk shows through it. */
static void
draw_ground(FtRenderer *self, FtCapsuleMesh *mesh, const FtScene *scene, int pixel_scale)
{
  glEnable(GL_BLEND);
  draw_blocks(self, scene, pixel_scale, 1);
  glDepthMask(GL_FALSE);
  load_layer(self, mesh, scene, FT_LAYER_MARKS, STYLE_FLAT);
  ft_capsule_mesh_draw(mesh);
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
  if (scene->blocks->len > 0)
    glClear(GL_DEPTH_BUFFER_BIT);
}

static void
draw_layers(FtRenderer *self, FtCapsuleMesh *mesh, FtScene *scene, int pixel_scale)
{
  static const int lit[] = {CAPSULE, SKIN, PAINTED_SKIN};

  for (size_t i = 0; i < G_N_ELEMENTS(lit); i++) {
    GLuint program = use_program(self, lit[i], scene, pixel_scale);

    glUniform3fv(glGetUniformLocation(program, "to_eye"), 1, scene->lens.to_eye);
    glUniform3fv(glGetUniformLocation(program, "sunk_below"), 1, scene->sunk_below);
    set_colour(program, "left_out", scene->palette->left_out);
    set_colour(program, "warning", scene->palette->sinking);
  }
  glEnable(GL_CULL_FACE);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

  draw_ground(self, mesh, scene, pixel_scale);
  load_layer(self, mesh, scene, FT_LAYER_FIGURE, STYLE_LIT);
  ft_capsule_mesh_draw(mesh);
  if (self->skin != NULL)
    ft_skin_mesh_draw(self->skin, self->programs[SKIN], self->programs[PAINTED_SKIN]);

  /* Depth first, so that only the ghost's outer skin is blended, and not its insides. */
  load_layer(self, mesh, scene, FT_LAYER_GHOST, STYLE_GHOST);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  ft_capsule_mesh_draw(mesh);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glEnable(GL_BLEND);
  ft_capsule_mesh_draw(mesh);
  draw_blocks(self, scene, pixel_scale, VEIL_OPACITY);

  glDisable(GL_DEPTH_TEST);
  load_layer(self, mesh, scene, FT_LAYER_GUIDES, STYLE_FLAT);
  ft_capsule_mesh_draw(mesh);
  glDisable(GL_BLEND);
  glDisable(GL_CULL_FACE);
}

void
ft_renderer_draw(FtRenderer *self, FtScene *scene, int pixel_scale, gboolean polished)
{
  int width = scene->width * pixel_scale;
  int height = scene->height * pixel_scale;
  int shadow_size = polished ? SHADOW_MAP_SIZE : SHADOW_MAP_SIZE / 2;
  GLint outer = 0;

  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &outer);
  glDisable(GL_DEPTH_TEST);
  glActiveTexture(GL_TEXTURE0);
  if (scene->model != NULL) {
    ft_skin_mesh_use(&self->skin, scene->model);
    ft_skin_mesh_pose(self->skin, scene->binds, scene->dims);
  } else {
    g_clear_pointer(&self->skin, ft_skin_mesh_free);
  }
  if (!scene->edge_on)
    draw_shadow_map(self, scene, shadow_size);

  glBindFramebuffer(GL_FRAMEBUFFER, outer);
  if (polished)
    ft_gl_target_bind(&self->multisampled, width, height, N_SAMPLES);
  glViewport(0, 0, width, height);
  glClear(GL_DEPTH_BUFFER_BIT);
  draw_backdrop(self, scene, pixel_scale);
  if (!scene->edge_on)
    draw_floor(self, scene, pixel_scale);
  draw_layers(self, polished ? &self->fine : &self->coarse, scene, pixel_scale);

  if (polished) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, outer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, outer);
  }
  glBindVertexArray(0);
  glUseProgram(0);
}
