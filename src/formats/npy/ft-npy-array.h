/* NumPy's .npy format, as far as it holds joint positions. No message names the file. */
#pragma once

#include "ft-positions.h"
#include "ft-warnings.h"

#include <gio/gio.h>

#define FT_MAX_TAKES 100000

typedef enum { FT_NPY_TAKES, FT_NPY_FRAMES, FT_NPY_JOINTS, FT_NPY_AXES, FT_NPY_RANK } FtNpyAxis;

typedef struct {
  int counts[FT_NPY_RANK];
  gsize strides[FT_NPY_RANK]; /* In values, whatever order the file has its axes in. */
  int value_size;
  gboolean is_big_endian;
  char *values; /* NULL until they are read. */
} FtNpyArray;

/* `name` is for a line of Python that an error may suggest. */
FtNpyArray *ft_npy_array_read_header(GInputStream *stream, const char *name,
                                     GCancellable *cancellable, GError **error);
gboolean ft_npy_array_read_values(FtNpyArray *self, GInputStream *stream, FtWarnings *warnings,
                                  GCancellable *cancellable, GError **error);
void ft_npy_array_free(FtNpyArray *self);

/* It may be NaN or infinite. */
FtVec3 ft_npy_array_get(const FtNpyArray *self, int take, int frame, int joint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtNpyArray, ft_npy_array_free)
