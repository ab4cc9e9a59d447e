/* The gaps are found first, 64 bytes at a time. No number then has to wait for the length of the
 * one before, so the processor works on several at once. */
#include "ft-plain-rows.h"

#include "ft-error.h"
#include "ft-number.h"
#include "ft-word.h"

#include <math.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define STRIDE 64
/* Only a freak line makes a block this long, and room for its values would be four times more. */
#define MAX_BYTES ((gsize)2 << 20)

G_STATIC_ASSERT(FT_LINES_PADDING >= STRIDE);

/* A bit for each space or control character. A byte that is not ASCII may set bits too, but it
 * ends the reading whether it does or not. */
static inline guint64
find_gaps(const char *at)
{
  guint64 gaps = 0;

#ifdef __SSE2__
#pragma GCC unroll 4
  for (int i = 0; i < STRIDE; i += 16) {
    __m128i bytes = _mm_loadu_si128((const __m128i *)(at + i));

    gaps |= (guint64)_mm_movemask_epi8(_mm_cmplt_epi8(bytes, _mm_set1_epi8(' ' + 1))) << i;
  }
#else
  for (int i = 0; i < STRIDE; i += 8) {
    guint64 flags = ~(ft_word_load(at + i) + FT_EACH_BYTE(0x7f - ' ')) & FT_EACH_BYTE(0x80);

    /* The product gathers the eight flags in its top byte. */
    gaps |= flags * 0x0002040810204081 >> 56 << i;
  }
#endif
  return gaps;
}

/* Up to eight digits, with or without a point, and with no branch on their layout: -12.345 is read
 * as 12345000 / -1e6. */
static inline gboolean
read_short_number(const char *start, const char *end, double *value)
{
  static const guint64 first_bytes[9] = {0,          0xff,         0xffff,         0xffffff,
                                         0xffffffff, 0xffffffffff, 0xffffffffffff, 0xffffffffffffff,
                                         G_MAXUINT64};
  static const double divisors[2][8] = {{1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1},
                                        {-1e8, -1e7, -1e6, -1e5, -1e4, -1e3, -1e2, -1e1}};
  gsize is_negative = *start == '-';
  const char *at = start + is_negative;
  guint64 text = ft_word_load(at);
  guint64 shifted = ft_word_load(at + 1);
  /* A digit has this bit, and a point or a space has not. Anything else is caught below. */
  gsize n_whole = (unsigned)__builtin_ctzll(~(text << 8 >> 8) & FT_EACH_BYTE(0x10)) / 8;
  gsize n_digits = end - at - (at[n_whole] == '.');

  if (n_digits - 1 >= 8)
    return FALSE;

  guint64 without_point = shifted ^ ((text ^ shifted) & first_bytes[n_whole]);
  guint64 digits = ft_word_to_digits(without_point) & first_bytes[n_digits];

  *value = (double)(gint64)ft_word_join_digits(digits) / divisors[is_negative][n_whole];
  return ft_word_flag_non_digits(digits) == 0;
}

static gboolean
read_any_number(const char *start, const char *end, double *value)
{
  return ft_number_parse_within(start, end + sizeof(guint64), value) == end &&
         fabs(*value) <= FT_MAX_MAGNITUDE;
}

/* `gap` follows the values up to `next`. Returns whether it ends a plain line. */
G_GNUC_NO_INLINE static gboolean
pass_line_end(FtPlainRows *self, const FtLines *lines, const char *gap, const double *next,
              int n_columns)
{
  if (gap[0] == '\r' && gap[1] == '\n')
    return TRUE;

  ptrdiff_t width = next - self->values - (ptrdiff_t)self->n_rows * n_columns;

  if ((*gap != '\n' && *gap != '\r') || (width != n_columns && width != 0))
    return FALSE;
  self->n_rows += width > 0;
  self->n_lines++;
  self->n_bytes = gap + 1 - lines->at;
  return TRUE;
}

/* The NUL after the block ends this, if nothing does before. */
static void
read_lines(FtPlainRows *self, const FtLines *lines, int n_columns)
{
  const char *start = lines->at;
  double *next = self->values;

  for (const char *stride = lines->at;; stride += STRIDE) {
    for (guint64 gaps = find_gaps(stride); gaps != 0; gaps &= gaps - 1) {
      const char *gap = stride + (unsigned)__builtin_ctzll(gaps);

      if (G_LIKELY(gap > start)) {
        if (G_UNLIKELY(!read_short_number(start, gap, next)) && !read_any_number(start, gap, next))
          return;
        next++;
      }
      if (G_UNLIKELY(*gap != ' ' && *gap != '\t') &&
          !pass_line_end(self, lines, gap, next, n_columns))
        return;
      start = gap + 1;
    }
  }
}

void
ft_plain_rows_read(FtPlainRows *self, const FtLines *lines, int n_columns)
{
  gsize length = lines->end - lines->at;

  *self = (FtPlainRows){self->values, self->capacity};
  if (length == 0 || length > MAX_BYTES)
    return;
  /* Each value but the last takes a digit and a gap. */
  if (self->capacity <= length / 2) {
    g_free(self->values);
    self->capacity = length / 2 + length / 16 + 1;
    self->values = g_new(double, self->capacity);
  }
  read_lines(self, lines, n_columns);
}

void
ft_plain_rows_clear(FtPlainRows *self)
{
  g_clear_pointer(&self->values, g_free);
}
