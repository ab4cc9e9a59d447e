#include "ft-offscreen.h"

#include <epoxy/wgl.h>
#include <glib/gi18n.h>

/* A context needs a window, which is never shown, and a modern one needs an old one to ask. */
struct FtOffscreen {
  HWND window;
  HGLRC old, context;
};

static gboolean
open_context(FtOffscreen *self)
{
  static const int version[] = {WGL_CONTEXT_MAJOR_VERSION_ARB, 3, WGL_CONTEXT_MINOR_VERSION_ARB, 3,
                                0};
  const PIXELFORMATDESCRIPTOR format = {sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                        PFD_TYPE_RGBA, 32};

  self->window = CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);

  HDC canvas = self->window != NULL ? GetDC(self->window) : NULL;

  if (canvas == NULL || !SetPixelFormat(canvas, ChoosePixelFormat(canvas, &format), &format))
    return FALSE;
  self->old = wglCreateContext(canvas);
  if (self->old == NULL || !wglMakeCurrent(canvas, self->old) ||
      !epoxy_has_wgl_extension(canvas, "WGL_ARB_create_context"))
    return FALSE;
  self->context = wglCreateContextAttribsARB(canvas, NULL, version);
  return self->context != NULL && wglMakeCurrent(canvas, self->context);
}

FtOffscreen *
ft_offscreen_new(GError **error)
{
  g_autoptr(FtOffscreen) self = g_new0(FtOffscreen, 1);

  if (open_context(self))
    return g_steal_pointer(&self);
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                      _("OpenGL 3.3 is not available; install the graphics card’s own driver"));
  return NULL;
}

void
ft_offscreen_free(FtOffscreen *self)
{
  wglMakeCurrent(NULL, NULL);
  g_clear_pointer(&self->context, wglDeleteContext);
  g_clear_pointer(&self->old, wglDeleteContext);
  g_clear_pointer(&self->window, DestroyWindow);
  g_free(self);
}
