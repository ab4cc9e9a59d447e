/* Most numbers in a file have eight digits or fewer. Those are read with no branch on their layout,
 * and four at a time where the processor can: -12.345 is 12345000 / -1e6, and the quotient of two
 * exact numbers is rounded once, and so correctly. */
#include "ft-number-words.h"

#include "ft-error.h"
#include "ft-number.h"
#include "ft-word.h"

#include <math.h>

static inline gboolean
is_gap(char byte)
{
  return (unsigned char)byte <= ' ';
}

static gboolean
read_any(const char *word, const char *end, double *value)
{
  const char *stop = ft_number_parse_within(word, end + FT_NUMBER_WORDS_PADDING, value);

  return stop != NULL && is_gap(*stop) && fabs(*value) <= FT_MAX_MAGNITUDE;
}

static inline gboolean
read_short(const char *start, const char *end, double *value)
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

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define FIRST_BYTE G_GUINT64_CONSTANT(0xff)
#define LAST_BYTE (FIRST_BYTE << 56)

/* Eight bytes of each of four words. Comparing their bytes gives flags: bytes of all ones. */
typedef guint64 Words __attribute__((vector_size(32)));
typedef gint8 Bytes __attribute__((vector_size(32)));

/* The bytes before each word's first flag: all of them, if it has none. */
AVX2 static inline Words
flag_before(Bytes flags)
{
  return ((Words)flags - 1) & ~(Words)flags;
}

AVX2 static inline __m256i
join_into_fours(Words digits)
{
  __m256i pairs = _mm256_maddubs_epi16((__m256i)digits, _mm256_set1_epi16(10 + (1 << 8)));

  return _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 + (1 << 16)));
}

/* The quotients of the numbers that ft_word_join_digits() would give. */
AVX2 static inline __m256d
divide_digits(Words above, Words below)
{
  __m256i fours = _mm256_packs_epi32(join_into_fours(above), join_into_fours(below));
  __m256i mixed = _mm256_madd_epi16(fours, _mm256_set1_epi32(10000 + (1 << 16)));
  __m256i numbers = _mm256_permute4x64_epi64(mixed, _MM_SHUFFLE(3, 1, 2, 0));

  return _mm256_cvtepi32_pd(_mm256_castsi256_si128(numbers)) /
         _mm256_cvtepi32_pd(_mm256_extracti128_si256(numbers, 1));
}

/* Returns a byte for each word: 0 if it was short, with one to seven digits before any point. */
AVX2 static inline guint32
read_four_short(const char *const *words, double *values)
{
  __m256i even = _mm256_loadu2_m128i((const __m128i_u *)words[2], (const __m128i_u *)words[0]);
  __m256i odd = _mm256_loadu2_m128i((const __m128i_u *)words[3], (const __m128i_u *)words[1]);
  Words head = (Words)_mm256_unpacklo_epi64(even, odd);
  Words tail = (Words)_mm256_unpackhi_epi64(even, odd);
  Words signs = (Words)((Bytes)head == '-') << 63;
  Words sign_bits = signs >> 60; /* 8 or 0 */
  Words text = head >> sign_bits | tail << 8 << (56 - sign_bits);
  Words rest = tail >> sign_bits;
  Words shifted = text >> 8 | rest << 56;
  Words before_point = flag_before((Bytes)text == '.');
  Words without_point = shifted ^ ((text ^ shifted) & before_point);
  /* From here on the next word's bytes are left out, and its point with them. */
  Words own = flag_before((Bytes)without_point <= ' ');
  Words whole = own & before_point;
  Words digits = (without_point ^ FT_EACH_BYTE('0')) & own;
  Words unit = (whole ^ whole >> 8) & FT_EACH_BYTE(1); /* A 1 in the place of the units. */
  Words goes_on = own & (Words)((Bytes)(rest << 48) > ' ');
  Words faults =
      (Words)((Bytes)digits > 9) | (~whole & FIRST_BYTE) | ((whole | goes_on) & LAST_BYTE);

  _mm256_storeu_pd(values, (__m256d)((Words)divide_digits(digits, unit) | signs));
  return (guint32)_mm256_movemask_epi8((__m256i)faults);
}

AVX2 static gboolean
read_in_fours(const char *const *words, gsize n_words, const char *end, double *values)
{
  for (gsize first = 0; first < n_words; first += 4) {
    guint32 faults = read_four_short(words + first, values + first);

    for (gsize i = first; G_UNLIKELY(faults != 0); i++, faults >>= 8) {
      if ((faults & FIRST_BYTE) != 0 && !read_any(words[i], end, &values[i]))
        return FALSE;
    }
  }
  return TRUE;
}
#endif

gboolean
ft_number_words_read(const char *const *words, int n_words, const char *end, double *values)
{
  int n_done = 0;

#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) {
    n_done = n_words - n_words % 4;
    if (!read_in_fours(words, n_done, end, values))
      return FALSE;
  }
#endif
  for (int i = n_done; i < n_words; i++) {
    const char *stop = i + 1 < n_words ? words[i + 1] - 1 : end;

    while (G_UNLIKELY(is_gap(stop[-1])))
      stop--;
    if (G_UNLIKELY(!read_short(words[i], stop, &values[i])) && !read_any(words[i], end, &values[i]))
      return FALSE;
  }
  return TRUE;
}
