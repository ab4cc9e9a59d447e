#include "ft-error.h"

/* Not G_DEFINE_QUARK, whose cache two workers may write at once. */
GQuark
ft_error_quark(void)
{
  return g_quark_from_static_string("ft-error-quark");
}
