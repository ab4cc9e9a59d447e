#include "ft-warnings.h"

FtWarnings *
ft_warnings_new(void)
{
  return g_atomic_rc_box_new0(FtWarnings);
}

FtWarnings *
ft_warnings_ref(FtWarnings *self)
{
  return g_atomic_rc_box_acquire(self);
}

void
ft_warnings_clear(FtWarnings *self)
{
  while (self->len > 0)
    g_free(self->at[--self->len].message);
  g_clear_pointer(&self->at, g_free);
}

void
ft_warnings_unref(FtWarnings *self)
{
  g_atomic_rc_box_release_full(self, (GDestroyNotify)ft_warnings_clear);
}

void
ft_warn(FtWarnings *self, const char *code, const char *format, ...)
{
  va_list arguments;

  self->at = g_renew(FtWarning, self->at, self->len + 1);
  va_start(arguments, format);
  self->at[self->len++] = (FtWarning){code, g_strdup_vprintf(format, arguments)};
  va_end(arguments);
}

void
ft_warnings_extend(FtWarnings *self, const FtWarnings *others, const char *name)
{
  for (guint i = 0; i < others->len; i++)
    ft_warn(self, others->at[i].code, "%s%s%s", name != NULL ? name : "", name != NULL ? ": " : "",
            others->at[i].message);
}

gboolean
ft_warnings_have(const FtWarnings *self, const char *code)
{
  for (guint i = 0; i < self->len; i++) {
    if (g_str_equal(self->at[i].code, code))
      return TRUE;
  }
  return FALSE;
}
