#include "ft-offscreen.h"

#include <epoxy/egl.h>
#include <glib/gi18n.h>

struct FtOffscreen {
  EGLDisplay display;
  EGLContext context;
};

static gboolean
open_context(FtOffscreen *self)
{
  static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};

  if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
    return FALSE;
  self->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  if (!eglInitialize(self->display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_ES_API))
    return FALSE;
  self->context = eglCreateContext(self->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
  return self->context != EGL_NO_CONTEXT &&
         eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context);
}

FtOffscreen *
ft_offscreen_new(GError **error)
{
  g_autoptr(FtOffscreen) self = g_new0(FtOffscreen, 1);

  if (open_context(self))
    return g_steal_pointer(&self);
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                      _("OpenGL is not available without a display; install Mesa’s EGL driver"));
  return NULL;
}

void
ft_offscreen_free(FtOffscreen *self)
{
  if (self->display != EGL_NO_DISPLAY) {
    eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(self->display, self->context);
    eglTerminate(self->display);
    eglReleaseThread();
  }
  g_free(self);
}
