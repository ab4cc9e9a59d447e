#include "ft-npy-array.h"

#include "ft-error.h"
#include "ft-npy.h"
#include "ft-reading.h"
#include "ft-smpl.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAGIC "\x93NUMPY"
#define MAGIC_SIZE 6
#define MAX_HEADER_BYTES 10000 /* As in NumPy itself. */
#define ZIP_NAME_START 30
#define MAX_RANK 8
#define N_HUMANML_FEATURES 263

typedef struct {
  int rank;
  gint64 counts[MAX_RANK];
} Shape;

static gboolean
has_magic(const void *start, gsize size)
{
  return size >= MAGIC_SIZE && memcmp(start, MAGIC, MAGIC_SIZE) == 0;
}

/* A .npz, which is a zip of arrays, is ours to refuse. */
gboolean
ft_npy_probe(const void *start, gsize size)
{
  const char *bytes = start;

  return has_magic(start, size) ||
         (size > ZIP_NAME_START && memcmp(bytes, "PK", 2) == 0 &&
          g_strstr_len(bytes + ZIP_NAME_START, (gssize)size - ZIP_NAME_START, ".npy") != NULL);
}

static gboolean
refuse(GError **error, const char *message)
{
  g_set_error_literal(error, FT_ERROR, FT_ERROR_FILE, message);
  return FALSE;
}

static gboolean
refuse_damage(GError **error)
{
  return refuse(error, _("its NumPy header is damaged or cut short"));
}

/* `load` is Python for the joints, with FILE for the file. */
static gboolean
refuse_pickle(const char *name, const char *load, GError **error)
{
  g_autoptr(GString) file = g_string_new(name);
  g_autoptr(GString) line = g_string_new(load);

  g_string_replace(file, "\\", "\\\\", 0);
  g_string_replace(file, "\"", "\\\"", 0);
  g_string_replace(file, "\n", "\\n", 0);
  g_string_replace(line, "FILE", file->str, 1);
  g_set_error(error, FT_ERROR, FT_ERROR_FILE,
              _("it is a pickle, which can run code and so is never loaded. If you trust it, "
                "save a plain array in Python: %s"),
              line->str);
  return FALSE;
}

#define SAVE(joints) "import numpy as np; np.save(\"joints.npy\", " joints ")"
#define UNPICKLE "np.load(\"FILE\", allow_pickle=True)"

static gboolean
refuse_stranger(const guint8 *start, const char *name, GError **error)
{
  if (start[0] == 0x80)
    return refuse_pickle(name, SAVE(UNPICKLE), error);
  if (memcmp(start, "PK", 2) == 0)
    return refuse(error, _("it is an archive, as from np.savez or torch.save; save the joint "
                           "positions alone with np.save"));
  return refuse(error, _("it is not a NumPy array"));
}

static gboolean
read_exactly(GInputStream *stream, void *bytes, gsize size, GCancellable *cancellable,
             GError **error)
{
  gsize n_read = 0;

  return g_input_stream_read_all(stream, bytes, size, &n_read, cancellable, error) &&
         (n_read == size || refuse_damage(error));
}

/* The Python dictionary that describes the array. */
static char *
read_description(GInputStream *stream, const char *name, GCancellable *cancellable, GError **error)
{
  guint8 start[MAGIC_SIZE + 2] = {0};
  guint32 size = 0;
  gsize n_read = 0;

  if (!g_input_stream_read_all(stream, start, sizeof start, &n_read, cancellable, error) ||
      !(has_magic(start, n_read) || refuse_stranger(start, name, error)) ||
      !read_exactly(stream, &size, start[MAGIC_SIZE] == 1 ? 2 : 4, cancellable, error))
    return NULL;
  size = GUINT32_FROM_LE(size);
  if (size > MAX_HEADER_BYTES) {
    refuse_damage(error);
    return NULL;
  }

  g_autofree char *text = g_malloc0(size + 1);

  return read_exactly(stream, text, size, cancellable, error) ? g_steal_pointer(&text) : NULL;
}

/* The first group of `pattern` after a key; NULL if there is none. */
static char *
look_up(const char *description, const char *key, const char *pattern)
{
  g_autofree char *whole = g_strdup_printf("['\"]%s['\"]\\s*:\\s*%s", key, pattern);
  g_autoptr(GRegex) regex = g_regex_new(whole, G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;

  return g_regex_match(regex, description, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static Shape
parse_shape(const char *text)
{
  Shape shape = {0};

  for (char *end = NULL; shape.rank < MAX_RANK && (text = strpbrk(text, "0123456789")) != NULL;
       text = end)
    shape.counts[shape.rank++] = g_ascii_strtoll(text, &end, 10);
  return shape;
}

static gboolean
set_type(FtNpyArray *self, const char *type, const Shape *shape, const char *name, GError **error)
{
  const char *kind = type + strspn(type, "<>=|");

  /* A lone object is a dictionary, and MDM's has its joints under that key. */
  if (*kind == 'O')
    return refuse_pickle(name,
                         shape->rank == 0 ? SAVE(UNPICKLE ".item()[\"motion\"]")
                                          : SAVE("np.array(" UNPICKLE "[0], float)"),
                         error);
  if (!g_str_equal(kind, "f4") && !g_str_equal(kind, "f8")) {
    g_set_error(error, FT_ERROR, FT_ERROR_FILE,
                _("its values are of type “%s”, and positions must be float32 or float64"), kind);
    return FALSE;
  }
  self->value_size = kind[1] - '0';
  self->is_big_endian = *type == '>';
  return TRUE;
}

static gboolean
is_joints_by_axes(const Shape *shape, int first)
{
  return first >= 0 && shape->counts[first + 1] == 3 &&
         (shape->counts[first] == FT_SMPL_LEAST_JOINTS ||
          shape->counts[first] == FT_SMPL_MOST_JOINTS);
}

static gboolean
refuse_shape(const Shape *shape, const char *text, GError **error)
{
  gboolean holds_features = FALSE;

  for (int i = 0; i < shape->rank; i++)
    holds_features |= shape->counts[i] == N_HUMANML_FEATURES;
  g_set_error(error, FT_ERROR, FT_ERROR_FILE,
              holds_features
                  ? _("its shape (%s) is that of HumanML3D’s features; save the joint positions "
                      "that recover_from_ric makes of them")
                  : _("its shape is (%s), and joint positions are (frames, joints, 3) or (joints, "
                      "3, frames), of 22 or 24 joints, with or without a batch axis in front"),
              text);
  return FALSE;
}

static gboolean
check_size(const FtNpyArray *self, const Shape *shape, GError **error)
{
  double n_values = 1;

  for (int i = 0; i < shape->rank; i++)
    n_values *= (double)shape->counts[i];
  if (n_values == 0)
    return refuse(error, _("it holds no frames"));

  const char *excess = n_values > FT_MAX_VALUES
                           ? _("it has more values than the limit of 300 million")
                       : n_values * self->value_size > (double)FT_MAX_FILE_BYTES
                           ? _("the file is larger than the limit of 2 GiB")
                       : shape->rank == FT_NPY_RANK && shape->counts[0] > FT_MAX_TAKES
                           ? _("it has more takes than the limit of 100,000")
                           : NULL;

  if (excess != NULL)
    g_set_error_literal(error, FT_ERROR, FT_ERROR_LIMIT, excess);
  return excess == NULL;
}

static gboolean
set_shape(FtNpyArray *self, const Shape *shape, const char *text, gboolean is_fortran,
          GError **error)
{
  static const FtNpyAxis usual[] = {FT_NPY_TAKES, FT_NPY_FRAMES, FT_NPY_JOINTS, FT_NPY_AXES};
  static const FtNpyAxis mdm[] = {FT_NPY_TAKES, FT_NPY_JOINTS, FT_NPY_AXES, FT_NPY_FRAMES};
  int n_missing = FT_NPY_RANK - shape->rank;
  const FtNpyAxis *order = is_joints_by_axes(shape, shape->rank - 2)   ? usual
                           : is_joints_by_axes(shape, shape->rank - 3) ? mdm
                                                                       : NULL;
  gsize stride = 1;

  if (order == NULL || n_missing < 0 || n_missing > 1)
    return refuse_shape(shape, text, error);
  if (!check_size(self, shape, error))
    return FALSE;
  self->counts[FT_NPY_TAKES] = 1;
  for (int n = 0; n < shape->rank; n++) {
    int i = is_fortran ? n : shape->rank - 1 - n;

    self->counts[order[i + n_missing]] = (int)shape->counts[i];
    self->strides[order[i + n_missing]] = stride;
    stride *= shape->counts[i];
  }
  return TRUE;
}

FtNpyArray *
ft_npy_array_read_header(GInputStream *stream, const char *name, GCancellable *cancellable,
                         GError **error)
{
  g_autofree char *description = read_description(stream, name, cancellable, error);

  if (description == NULL)
    return NULL;

  /* Of a record, this is the name of its first field. */
  g_autofree char *type = look_up(description, "descr", "[\\[(]*['\"]([!#-&(-~]{1,32})['\"]");
  g_autofree char *order = look_up(description, "fortran_order", "(True|False)");
  g_autofree char *counts = look_up(description, "shape", "\\(([0-9L, ]{0,200})\\)");
  g_autoptr(FtNpyArray) self = g_new0(FtNpyArray, 1);

  if (type == NULL || order == NULL || counts == NULL) {
    refuse_damage(error);
    return NULL;
  }

  Shape shape = parse_shape(counts);

  if (!set_type(self, type, &shape, name, error) ||
      !set_shape(self, &shape, counts, g_str_equal(order, "True"), error))
    return NULL;
  return g_steal_pointer(&self);
}

gboolean
ft_npy_array_read_values(FtNpyArray *self, GInputStream *stream, FtWarnings *warnings,
                         GCancellable *cancellable, GError **error)
{
  g_autoptr(GBytes) bytes = ft_read_all(stream, cancellable, error);
  gsize wanted = self->value_size, size = 0;

  if (bytes == NULL)
    return FALSE;
  for (FtNpyAxis axis = 0; axis < FT_NPY_RANK; axis++)
    wanted *= self->counts[axis];
  self->values = g_bytes_unref_to_data(g_steal_pointer(&bytes), &size);
  if (size < wanted) {
    g_set_error(error, FT_ERROR, FT_ERROR_FILE,
                _("it is cut short: its shape needs %u bytes, and it holds %u"), (guint)wanted,
                (guint)size);
    return FALSE;
  }
  if (size > wanted)
    ft_warn(warnings, "trailing-bytes", _("what follows the first array is left out"));
  return TRUE;
}

void
ft_npy_array_free(FtNpyArray *self)
{
  g_free(self->values);
  g_free(self);
}

static double
get_value(const FtNpyArray *self, gsize index)
{
  union {
    guint32 short_bits;
    guint64 long_bits;
    float short_value;
    double long_value;
  } word;

  if (self->value_size == sizeof(float)) {
    memcpy(&word, self->values + index * sizeof(float), sizeof(float));
    word.short_bits =
        self->is_big_endian ? GUINT32_FROM_BE(word.short_bits) : GUINT32_FROM_LE(word.short_bits);
    return word.short_value;
  }
  memcpy(&word, self->values + index * sizeof(double), sizeof(double));
  word.long_bits =
      self->is_big_endian ? GUINT64_FROM_BE(word.long_bits) : GUINT64_FROM_LE(word.long_bits);
  return word.long_value;
}

FtVec3
ft_npy_array_get(const FtNpyArray *self, int take, int frame, int joint)
{
  gsize x = take * self->strides[FT_NPY_TAKES] + frame * self->strides[FT_NPY_FRAMES] +
            joint * self->strides[FT_NPY_JOINTS];
  gsize step = self->strides[FT_NPY_AXES];

  return ft_vec3(get_value(self, x), get_value(self, x + step), get_value(self, x + 2 * step));
}
