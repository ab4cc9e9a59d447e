#include "ft-error.h"

G_DEFINE_QUARK(ft - error - quark, ft_error)
