/* Eight bytes of text at a time. The first is a word's lowest, on any processor. */
#pragma once

#include <glib.h>
#include <string.h>

#define FT_EACH_BYTE(byte) (G_GUINT64_CONSTANT(0x0101010101010101) * (byte))

static inline guint64
ft_word_load(const char *at)
{
  guint64 word;

  memcpy(&word, at, sizeof word);
  return GUINT64_FROM_LE(word);
}

/* Turns the characters 0 to 9 into bytes with those values, and any other into a larger one. */
static inline guint64
ft_word_to_digits(guint64 word)
{
  return word ^ FT_EACH_BYTE('0');
}

/* 0 if every byte is a digit's value. Otherwise its lowest bit is in the first that is not. */
static inline guint64
ft_word_flag_non_digits(guint64 word)
{
  return ((word + FT_EACH_BYTE(0x80 - 10)) | word) & FT_EACH_BYTE(0x80);
}

/* The number that eight digits spell: they are joined into pairs, then fours, then one. */
static inline guint64
ft_word_join_digits(guint64 digits)
{
  guint64 pairs = (digits * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ff;
  guint64 fours = (pairs * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffff;

  return fours * (1 + ((guint64)10000 << 32)) >> 32;
}
