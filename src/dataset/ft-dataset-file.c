#include "ft-dataset-file.h"

#define CONSTANT_DEVIATION 1e-8

struct FtDatasetFile {
  const FtDatasetOptions *options;
  const FtStoreFormat *format;
  FtAtomicFile *file;
  gpointer store;
  GPtrArray *names;
  GArray *labels;
  FtMoments motion, positions;
};

FtDatasetFile *
ft_dataset_file_open(GFile *file, const FtStoreFormat *format, const FtDatasetOptions *options,
                     GError **error)
{
  g_autoptr(FtAtomicFile) draft = ft_atomic_file_open(file, NULL, error);
  gpointer store = draft != NULL ? format->open(draft, error) : NULL;

  if (store == NULL)
    return NULL;

  FtDatasetFile *self = g_new0(FtDatasetFile, 1);

  self->options = options;
  self->format = format;
  self->file = g_steal_pointer(&draft);
  self->store = store;
  self->names = g_ptr_array_new();
  self->labels = g_array_new(FALSE, FALSE, sizeof(gint64));
  return self;
}

void
ft_dataset_file_free(FtDatasetFile *self)
{
  if (self->store != NULL)
    self->format->close(self->store, NULL);
  ft_atomic_file_free(self->file);
  g_ptr_array_unref(self->names);
  g_array_unref(self->labels);
  ft_moments_clear(&self->motion);
  ft_moments_clear(&self->positions);
  g_free(self);
}

gboolean
ft_dataset_file_add(FtDatasetFile *self, const char *name, gint64 label, const FtFeatures *features,
                    GError **error)
{
  g_ptr_array_add(self->names, (gpointer)name);
  g_array_append_val(self->labels, label);
  ft_moments_merge(&self->motion, &features->motion);
  ft_moments_merge(&self->positions, &features->positions);
  return self->format->write_clip(self->store, self->names->len - 1, name, features->arrays,
                                  features->n_arrays, error);
}

static gboolean
write_list(FtDatasetFile *self, const char *name, FtElement element, gpointer data, gsize length,
           GError **error)
{
  FtArray array = {name, element, data, 1, {length}};

  if (element == FT_FLOAT64 && self->options->is_float32)
    ft_array_narrow(&array);
  return self->format->write(self->store, &array, error);
}

static gboolean
write_value(FtDatasetFile *self, const char *name, FtElement element, gpointer value,
            GError **error)
{
  return self->format->write(self->store, &(FtArray){name, element, value}, error);
}

static gboolean
write_text(FtDatasetFile *self, const char *name, const char *text, GError **error)
{
  return write_value(self, name, FT_TEXT, &text, error);
}

/* A constant channel gets a deviation of 1, so that normalising never divides by zero. */
static gboolean
write_statistics(FtDatasetFile *self, const FtMoments *moments, const char *const keys[3],
                 GError **error)
{
  gsize n_columns = moments->n_columns;
  g_autofree double *means = g_memdup2(moments->means, n_columns * sizeof *means);
  g_autofree double *deviations = g_new(double, n_columns);
  g_autofree guint8 *is_constant = g_new(guint8, n_columns);

  for (gsize i = 0; i < n_columns; i++) {
    double deviation = sqrt(moments->squares[i] / moments->n_rows);

    is_constant[i] = deviation < CONSTANT_DEVIATION;
    deviations[i] = is_constant[i] ? 1 : deviation;
  }
  return write_list(self, keys[0], FT_FLOAT64, means, n_columns, error) &&
         write_list(self, keys[1], FT_FLOAT64, deviations, n_columns, error) &&
         write_list(self, keys[2], FT_BOOL8, is_constant, n_columns, error);
}

static gboolean
write_essentials(FtDatasetFile *self, GError **error)
{
  static const char *const keys[] = {"mean", "std", "constant_channels"};
  const FtDatasetOptions *options = self->options;
  /* To pybvh-ml, a centred root starts at height 0. */
  guint8 is_centred = options->centres_root && !options->has_floor;

  return write_value(self, "num_clips", FT_INT64, &(gint64){self->names->len}, error) &&
         write_value(self, "center_root", FT_BOOL8, &is_centred, error) &&
         write_text(self, "representation", ft_representation_names[options->representation],
                    error) &&
         write_list(self, "filenames", FT_TEXT, self->names->pdata, self->names->len, error) &&
         write_statistics(self, &self->motion, keys, error);
}

static gboolean
describe_positions(FtDatasetFile *self, GError **error)
{
  static const char *const keys[] = {"position_mean", "position_std", "position_constant_channels"};

  return write_text(self, "position_centering", ft_centring_names[self->options->position_centring],
                    error) &&
         write_statistics(self, &self->positions, keys, error);
}

static gboolean
write_labels(FtDatasetFile *self, const GPtrArray *classes, GError **error)
{
  return write_list(self, "labels", FT_INT64, self->labels->data, self->labels->len, error) &&
         (classes->len == 0 ||
          write_list(self, "label_names", FT_TEXT, classes->pdata, classes->len, error));
}

gboolean
ft_dataset_file_finish(FtDatasetFile *self, const char *skeleton_info, const char *uniformity,
                       const GPtrArray *classes, GError **error)
{
  return write_essentials(self, error) &&
         write_text(self, "skeleton_info_json", skeleton_info, error) &&
         write_text(self, "uniformity_json", uniformity, error) &&
         (!self->options->has_positions || describe_positions(self, error)) &&
         (classes == NULL || write_labels(self, classes, error)) &&
         self->format->close(g_steal_pointer(&self->store), error) &&
         ft_atomic_file_commit(self->file, NULL, error);
}
