/* A file of named arrays, written as they come: NumPy's .npz, or HDF5. */
#pragma once

#include "ft-atomic-file.h"

typedef enum { FT_FLOAT64, FT_FLOAT32, FT_INT64, FT_BOOL8, FT_TEXT } FtElement;

typedef struct {
  const char *name;
  FtElement element;
  gpointer data; /* In C order; for text, pointers to UTF-8. */
  int rank;      /* 0 for a single value. */
  gsize shape[3];
} FtArray;

/* Each function returns FALSE or NULL on failure. */
typedef struct {
  gpointer (*open)(FtAtomicFile *file, GError **error);
  gboolean (*write)(gpointer store, const FtArray *array, GError **error);
  gboolean (*write_clip)(gpointer store, guint index, const char *name, const FtArray *arrays,
                         int n_arrays, GError **error);
  /* Frees the store, whether or not it succeeds. */
  gboolean (*close)(gpointer store, GError **error);
} FtStoreFormat;

extern const FtStoreFormat ft_npz_format;
extern const FtStoreFormat ft_hdf5_format;

/* By the name's ending. NULL, with FT_ERROR_VALUE, for one that this build does not write. */
const FtStoreFormat *ft_store_format_for_name(const char *name, GError **error);

gsize ft_array_get_length(const FtArray *self);

/* From FT_FLOAT64 to FT_FLOAT32, in place. */
void ft_array_narrow(FtArray *self);
