/* What is worth saying about work that went ahead all the same. */
#pragma once

#include <glib.h>

typedef struct {
  const char *code; /* For programs, which cannot rely on the wording; a static string. */
  char *message;    /* Translated. */
} FtWarning;

/* In the order that they arose. Filled by one thread, and never changed after it is shared. */
typedef struct {
  FtWarning *at;
  guint len;
} FtWarnings;

FtWarnings *ft_warnings_new(void);
FtWarnings *ft_warnings_ref(FtWarnings *self);
void ft_warnings_unref(FtWarnings *self);
void ft_warnings_clear(FtWarnings *self);

void ft_warn(FtWarnings *self, const char *code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Copies each of `others`. A `name` that is not NULL goes in front of each, as in "a.bvh: …". */
void ft_warnings_extend(FtWarnings *self, const FtWarnings *others, const char *name);

gboolean ft_warnings_have(const FtWarnings *self, const char *code);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtWarnings, ft_warnings_unref)
