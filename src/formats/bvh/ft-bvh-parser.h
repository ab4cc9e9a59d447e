/* What the parts of the BVH reader share: words, numbers and messages. */
#pragma once

#include "ft-clip.h"
#include "ft-error.h"
#include "ft-line-reader.h"
#include "ft-warnings.h"

typedef struct {
  FtLineReader *reader; /* If NULL, the text ends with `lines`. */
  FtLines *lines;
  const char *name;
  FtWarnings *warnings;
  GError *error; /* The first failure, after which no more lines come. */
  char *at;      /* The unread rest of the line. */
  int line;      /* Its number, from 1. */
  gboolean line_was_ended;
  int comma_line; /* Where the first decimal comma was, or 0. */
} FtBvhParser;

typedef enum { FT_BVH_NUMBER, FT_BVH_NOT_FINITE, FT_BVH_NO_NUMBER } FtBvhValue;

/* By FtChannelKind and FtAxis. */
extern const char *const ft_bvh_channel_names[3][3];

static inline gboolean
ft_bvh_is_blank(char c)
{
  return c == ' ' || c == '\t' || c == '\v' || c == '\f';
}

int ft_bvh_get_line(const FtBvhParser *self);
void ft_bvh_count_lines(FtBvhParser *self, int n_lines);

/* Moves to the next word, across lines. FALSE at the end of the file or after a failure. */
gboolean ft_bvh_find_word(FtBvhParser *self);
void ft_bvh_skip_blanks(FtBvhParser *self);
void ft_bvh_skip_line(FtBvhParser *self);

/* Whether the next word is `keyword`, in any case. _take also steps over it. */
gboolean ft_bvh_is_at(FtBvhParser *self, const char *keyword);
gboolean ft_bvh_take(FtBvhParser *self, const char *keyword);

/* The word at the cursor, shortened and made fit for a message. */
char *ft_bvh_quote_word(const FtBvhParser *self);

/* Reads the word at the cursor in every spelling that we know, and steps over it unless it is no
 * number. */
FtBvhValue ft_bvh_take_value(FtBvhParser *self, double *value);

void ft_bvh_warn(FtBvhParser *self, const char *code, int line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Returns FALSE. */
gboolean ft_bvh_fail(FtBvhParser *self, FtError code, int line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Each returns NULL or FALSE with self->error set. */
FtSkeleton *ft_bvh_read_hierarchy(FtBvhParser *self);
gboolean ft_bvh_read_motion(FtBvhParser *self, FtClipInfo *info, double **rows);
