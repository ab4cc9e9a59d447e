/* A line's words are found first, 64 bytes at a time. No number then has to wait for the length of
 * the one before, so the processor works on several at once. */
#include "ft-plain-rows.h"

#include "ft-number-words.h"
#include "ft-word.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define STRIDE 64
/* Only a freak line makes a block this long, and room for its values would be four times more. */
#define MAX_BYTES ((gsize)2 << 20)

G_STATIC_ASSERT(FT_LINES_PADDING >= STRIDE && FT_LINES_PADDING >= FT_NUMBER_WORDS_PADDING);

/* A bit for each byte that is below `limit`, or is not ASCII. */
static inline guint64
find_below(const char *at, char limit)
{
  guint64 found = 0;

#ifdef __SSE2__
#pragma GCC unroll 4
  for (int i = 0; i < STRIDE; i += 16) {
    __m128i bytes = _mm_loadu_si128((const __m128i *)(at + i));

    found |= (guint64)_mm_movemask_epi8(_mm_cmplt_epi8(bytes, _mm_set1_epi8(limit))) << i;
  }
#else
  for (int i = 0; i < STRIDE; i += 8) {
    guint64 word = ft_word_load(at + i);
    guint64 flags = ~((word & FT_EACH_BYTE(0x7f)) + FT_EACH_BYTE(0x80 - limit)) | word;

    /* The product gathers the eight flags in its top byte. */
    found |= (flags & FT_EACH_BYTE(0x80)) * 0x0002040810204081 >> 56 << i;
  }
#endif
  return found;
}

/* Notes where each word starts, and returns the first byte that is neither in a word nor a blank:
 * the NUL after the block, if nothing else. Past `n_wanted` words it may give up, with NULL. */
static const char *
find_words(const char *line, const char **words, int n_wanted, int *n_words)
{
  const char **next = words;
  guint64 follows_gap = 1;

  for (const char *stride = line; next - words <= n_wanted; stride += STRIDE) {
    guint64 gaps = find_below(stride, ' ' + 1);
    guint64 stops = find_below(stride, ' ');

    while (stops != 0 && stride[__builtin_ctzll(stops)] == '\t')
      stops &= stops - 1;

    guint64 before_stop = (stops - 1) & ~stops;

    for (guint64 starts = ~gaps & (gaps << 1 | follows_gap) & before_stop; starts != 0;
         starts &= starts - 1)
      *next++ = stride + (unsigned)__builtin_ctzll(starts);
    if (stops != 0) {
      *n_words = (int)(next - words);
      return stride + __builtin_ctzll(stops);
    }
    follows_gap = gaps >> (STRIDE - 1);
  }
  return NULL;
}

static void
read_lines(FtPlainRows *self, const FtLines *lines, int n_columns)
{
  g_autofree const char **words = g_new(const char *, n_columns + STRIDE);

  for (;;) {
    int width = 0;
    const char *end = find_words(lines->at + self->n_bytes, words, n_columns, &width);

    if (end == NULL || (*end != '\n' && *end != '\r') || (width != n_columns && width != 0) ||
        !ft_number_words_read(words, width, end, self->values + (gsize)self->n_rows * n_columns))
      return;
    self->n_rows += width > 0;
    self->n_lines++;
    self->n_bytes = end + 1 + (end[0] == '\r' && end[1] == '\n') - lines->at;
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
