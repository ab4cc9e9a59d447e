#include "ft-gl.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

static GBytes *
load_source(const char *name, const char *ending, GError **error)
{
  g_autofree char *path = g_strconcat("/app/footing/Footing/shaders/", name, ending, NULL);

  return g_resources_lookup_data(path, 0, error);
}

static gboolean
attach_shader(GLuint program, GLenum kind, const char *library, const char *name, GError **error)
{
  const char *ending = kind == GL_VERTEX_SHADER ? ".vert" : ".frag";
  g_autoptr(GBytes) head =
      library != NULL ? load_source(library, ending, error) : g_bytes_new_static("", 1);
  g_autoptr(GBytes) body = head != NULL ? load_source(name, ending, error) : NULL;

  if (body == NULL)
    return FALSE;

  const char *parts[] = {
      epoxy_is_desktop_gl() ? "#version 330 core\n" : "#version 300 es\nprecision highp float;\n",
      g_bytes_get_data(head, NULL),
      g_bytes_get_data(body, NULL),
  };
  GLuint shader = glCreateShader(kind);

  glShaderSource(shader, G_N_ELEMENTS(parts), parts, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return TRUE;
}

GLuint
ft_gl_load_program(const char *vertex, const char *fragment, const char *library, GError **error)
{
  GLuint program = glCreateProgram();
  GLint linked = GL_FALSE;
  char log[512] = "";

  if (attach_shader(program, GL_VERTEX_SHADER, NULL, vertex, error) &&
      attach_shader(program, GL_FRAGMENT_SHADER, library, fragment, error)) {
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
      return program;
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                _("the graphics driver refused a shader: %s"), log);
  }
  glDeleteProgram(program);
  return 0;
}

void
ft_gl_target_bind(FtGlTarget *self, int width, int height, int n_samples)
{
  static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
  static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};

  if (self->framebuffer == 0) {
    glGenFramebuffers(1, &self->framebuffer);
    glGenRenderbuffers(2, self->buffers);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
  for (int i = 0; i < 2 && (width != self->width || height != self->height); i++) {
    glBindRenderbuffer(GL_RENDERBUFFER, self->buffers[i]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, n_samples, formats[i], width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, self->buffers[i]);
  }
  self->width = width;
  self->height = height;
}

void
ft_gl_target_clear(FtGlTarget *self)
{
  glDeleteFramebuffers(1, &self->framebuffer);
  glDeleteRenderbuffers(2, self->buffers);
  *self = (FtGlTarget){0};
}
