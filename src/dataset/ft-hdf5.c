/* Laid out as h5py would: single values are attributes, and each clip is a group. */
#include "ft-store.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <hdf5.h>

/* Nothing is read back, so the cache need not grow with the number of clips. */
#define CACHE_BYTES ((size_t)1 << 18)

typedef struct {
  hid_t file;
  hid_t undated_group, undated_array; /* So that the same clips give the same bytes. */
  hid_t types[FT_TEXT + 1];
} Hdf5;

/* The library's own account of a failure is a stack of its functions; errno has the cause. */
static gboolean
check(gboolean is_done, GError **error)
{
  if (!is_done)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                        errno != 0 ? g_strerror(errno) : _("the HDF5 library cannot write here"));
  return is_done;
}

static void
make_types(hid_t *types)
{
  types[FT_FLOAT64] = H5Tcopy(H5T_NATIVE_DOUBLE);
  types[FT_FLOAT32] = H5Tcopy(H5T_NATIVE_FLOAT);
  types[FT_INT64] = H5Tcopy(H5T_NATIVE_INT64);
  types[FT_BOOL8] = H5Tenum_create(H5T_NATIVE_INT8);
  H5Tenum_insert(types[FT_BOOL8], "FALSE", &(gint8){0});
  H5Tenum_insert(types[FT_BOOL8], "TRUE", &(gint8){1});
  types[FT_TEXT] = H5Tcopy(H5T_C_S1);
  H5Tset_size(types[FT_TEXT], H5T_VARIABLE);
  H5Tset_cset(types[FT_TEXT], H5T_CSET_UTF8);
}

static hid_t
make_undated(hid_t class)
{
  hid_t list = H5Pcreate(class);

  H5Pset_obj_track_times(list, FALSE);
  return list;
}

static hid_t
create_file(const char *path)
{
  hid_t creation = make_undated(H5P_FILE_CREATE);
  hid_t access = H5Pcreate(H5P_FILE_ACCESS);
  H5AC_cache_config_t cache = {.version = H5AC__CURR_CACHE_CONFIG_VERSION};

  H5Pget_mdc_config(access, &cache);
  cache.initial_size = cache.min_size = cache.max_size = CACHE_BYTES;
  H5Pset_mdc_config(access, &cache);
  /* Nobody else knows of the draft, and the file systems of clusters often have no locks. */
  H5Pset_file_locking(access, FALSE, TRUE);

  hid_t file = H5Fcreate(path, H5F_ACC_TRUNC, creation, access);

  H5Pclose(creation);
  H5Pclose(access);
  return file;
}

static gpointer
open_hdf5(FtAtomicFile *file, GError **error)
{
  const char *path = ft_atomic_file_get_draft_path(file);

  /* Its clean-up at exit crashes on a file that a full disk kept from closing. */
  H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
  errno = 0;

  hid_t created = path != NULL ? create_file(path) : H5I_INVALID_HID;

  if (!check(created >= 0, error))
    return NULL;

  Hdf5 *self = g_new(Hdf5, 1);

  *self = (Hdf5){created, make_undated(H5P_GROUP_CREATE), make_undated(H5P_DATASET_CREATE)};
  make_types(self->types);
  return self;
}

static gboolean
write_into(const Hdf5 *self, hid_t group, const FtArray *array)
{
  hsize_t shape[] = {array->shape[0], array->shape[1], array->shape[2]};
  hid_t space = H5Screate_simple(array->rank, shape, NULL);
  hid_t type = self->types[array->element];
  gboolean is_done = FALSE;

  if (array->rank == 0) {
    hid_t attribute = H5Acreate2(group, array->name, type, space, H5P_DEFAULT, H5P_DEFAULT);

    is_done = H5Awrite(attribute, type, array->data) >= 0;
    is_done &= H5Aclose(attribute) >= 0;
  } else {
    hid_t set =
        H5Dcreate2(group, array->name, type, space, H5P_DEFAULT, self->undated_array, H5P_DEFAULT);

    is_done = H5Dwrite(set, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, array->data) >= 0;
    is_done &= H5Dclose(set) >= 0;
  }
  H5Sclose(space);
  return is_done;
}

static gboolean
write_array(gpointer store, const FtArray *array, GError **error)
{
  const Hdf5 *self = store;

  errno = 0;
  return check(write_into(self, self->file, array), error);
}

static gboolean
write_clip(gpointer store, guint index, const char *name, const FtArray *arrays, int n_arrays,
           GError **error)
{
  const Hdf5 *self = store;
  g_autofree char *key = g_strdup_printf("clip_%u", index);

  errno = 0;

  hid_t group = H5Gcreate2(self->file, key, H5P_DEFAULT, self->undated_group, H5P_DEFAULT);
  gboolean is_done = write_into(self, group, &(FtArray){"filename", FT_TEXT, &name});

  for (int i = 0; is_done && i < n_arrays; i++)
    is_done = write_into(self, group, &arrays[i]);
  return check(H5Gclose(group) >= 0 && is_done, error);
}

static gboolean
close_hdf5(gpointer store, GError **error)
{
  g_autofree Hdf5 *self = store;

  for (size_t i = 0; i < G_N_ELEMENTS(self->types); i++)
    H5Tclose(self->types[i]);
  H5Pclose(self->undated_group);
  H5Pclose(self->undated_array);
  errno = 0;
  return check(H5Fclose(self->file) >= 0, error);
}

const FtStoreFormat ft_hdf5_format = {open_hdf5, write_array, write_clip, close_hdf5};
