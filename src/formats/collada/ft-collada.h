#pragma once

#include "ft-reading.h"

gboolean ft_collada_probe(const void *start, gsize size);
FtModelReader ft_collada_read;
