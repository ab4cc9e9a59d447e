/* glTF 2, as text or as a GLB, and the VRM and VRMA that are built on it. */
#pragma once

#include "ft-reading.h"

gboolean ft_gltf_probe(const void *start, gsize size);
FtModelReader ft_gltf_read;
