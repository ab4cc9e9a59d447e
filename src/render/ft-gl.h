/* Shader programs and off-screen targets, on desktop OpenGL 3.3 and OpenGL ES 3.0 alike. */
#pragma once

#include <epoxy/gl.h>
#include <glib.h>

/* From the resources VERTEX.vert and FRAGMENT.frag; 0 on failure. LIBRARY.frag goes in front of
 * the latter, unless it is NULL. */
GLuint ft_gl_load_program(const char *vertex, const char *fragment, const char *library,
                          GError **error);

/* A framebuffer with colour and depth. Zero-initialise it. */
typedef struct {
  GLuint framebuffer;
  GLuint buffers[2];
  int width, height;
} FtGlTarget;

/* Binds the target, making it anew if its size has changed. */
void ft_gl_target_bind(FtGlTarget *self, int width, int height, int n_samples);
void ft_gl_target_clear(FtGlTarget *self);
