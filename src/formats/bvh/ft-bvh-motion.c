#include "ft-bvh-pieces.h"
#include "ft-curve.h"
#include "ft-number.h"
#include "ft-row-store.h"

#include <glib/gi18n.h>
#include <string.h>

#define ASSUMED_RATE 30
#define MIN_FRAME_TIME 1e-6
#define MAX_FRAME_TIME 1e6

/* How often something happened, and where first. */
typedef struct {
  int count;
  int line;
} Tally;

typedef struct {
  FtBvhParser *parser;
  double declared; /* Negative if the file does not say. */
  int declared_line;
  FtRowStore rows;
  Tally short_rows, long_rows, not_finite, extra_lines;
  int odd_width;     /* Of the first row that had the wrong one. */
  int last_row_line; /* If that row was short, else 0. */
  GArray *held;      /* FtRuns of the rows that had a value which is not finite. */
} Motion;

static void
tally(Motion *self, Tally *tally)
{
  if (tally->count++ == 0)
    tally->line = ft_bvh_get_line(self->parser);
}

static gboolean
take_header_value(FtBvhParser *parser, const char *key, double *value)
{
  int line = ft_bvh_get_line(parser);

  ft_bvh_take(parser, ":");
  if (!ft_bvh_find_word(parser))
    return TRUE;

  g_autofree char *word = ft_bvh_quote_word(parser);
  FtBvhValue kind = ft_bvh_take_value(parser, value);

  if (kind == FT_BVH_NO_NUMBER)
    return ft_bvh_fail(parser, FT_ERROR_FILE, line, _("“%s” after “%s” is not a number"), word,
                       key);
  if (kind == FT_BVH_NOT_FINITE)
    *value = -1;
  return TRUE;
}

static gboolean
read_header(Motion *self, double *frame_time)
{
  FtBvhParser *parser = self->parser;
  int time_line = 0;

  if (!ft_bvh_take(parser, "MOTION") && ft_bvh_find_word(parser))
    ft_bvh_warn(parser, "syntax", ft_bvh_get_line(parser), _("the word MOTION is missing"));

  while (parser->error == NULL) {
    if (ft_bvh_take(parser, "Frames")) {
      self->declared_line = ft_bvh_get_line(parser);
      take_header_value(parser, "Frames:", &self->declared);
      self->rows.n_expected = (int)CLAMP(self->declared, 0, FT_MAX_VALUES);
    } else if (ft_bvh_take(parser, "FrameTime") ||
               (ft_bvh_take(parser, "Frame") && ft_bvh_take(parser, "Time"))) {
      time_line = ft_bvh_get_line(parser);
      take_header_value(parser, "Frame Time:", frame_time);
    } else {
      break;
    }
  }

  if (*frame_time < MIN_FRAME_TIME || *frame_time > MAX_FRAME_TIME) {
    if (time_line > 0 || ft_bvh_find_word(parser))
      ft_bvh_warn(parser, "frame-time", time_line,
                  _("there is no usable Frame Time; %d fps is assumed"), ASSUMED_RATE);
    *frame_time = 1.0 / ASSUMED_RATE;
  }
  return parser->error == NULL;
}

static gboolean
is_within_limit(const Motion *self, int n_more)
{
  return (gint64)(self->rows.n_rows + n_more) * self->rows.n_columns <= FT_MAX_VALUES;
}

static double *
reserve_row(Motion *self)
{
  double *row = is_within_limit(self, 1) ? ft_row_store_reserve(&self->rows, 1) : NULL;

  if (!is_within_limit(self, 1))
    ft_bvh_fail(self->parser, FT_ERROR_LIMIT, ft_bvh_get_line(self->parser),
                _("there are more values than the limit of 300 million"));
  else if (row == NULL)
    ft_bvh_fail(self->parser, FT_ERROR_LIMIT, ft_bvh_get_line(self->parser),
                _("there is not enough memory"));
  return row;
}

static double
previous_value(const Motion *self, const double *row, int column)
{
  return self->rows.n_rows > 0 ? row[column - self->rows.n_columns] : 0;
}

/* Returns how many values the line has, or −1 with the cursor on a word that is no number. */
static int
read_values(Motion *self, double *row)
{
  FtBvhParser *parser = self->parser;
  char *at = parser->at;
  int width = 0;

  for (; *at != '\0'; width++) {
    double value = 0;
    const char *end = ft_number_parse(at, &value);

    if (G_LIKELY(end != NULL && (ft_bvh_is_blank(*end) || *end == '\0') &&
                 fabs(value) <= FT_MAX_MAGNITUDE)) {
      for (at += end - at; ft_bvh_is_blank(*at);)
        at++;
    } else {
      parser->at = at;
      ft_bvh_skip_blanks(parser);
      if (*parser->at == '\0')
        break;

      FtBvhValue kind = ft_bvh_take_value(parser, &value);

      if (kind == FT_BVH_NO_NUMBER)
        return -1;
      if (kind == FT_BVH_NOT_FINITE && width < self->rows.n_columns) {
        tally(self, &self->not_finite);
        value = previous_value(self, row, width);
      }
      at = parser->at;
    }
    if (width < self->rows.n_columns)
      row[width] = value;
  }
  return width;
}

/* A file that was cut off can end in half a number, such as "-" or "1e". */
static gboolean
is_cut_in_number(const FtBvhParser *parser)
{
  return !parser->line_was_ended && parser->at[strspn(parser->at, "0123456789+-.eE")] == '\0';
}

/* Once other text has followed the declared rows, a line is no frame even if it is as wide as
 * one: it is a list of keys, or belongs to a second file. */
static gboolean
is_past_the_frames(const Motion *self, int width)
{
  if (self->declared < 0 || self->rows.n_rows == 0 || self->rows.n_rows < self->declared)
    return FALSE;
  return width != self->rows.n_columns ||
         (self->rows.n_rows == self->declared && self->extra_lines.count > 0);
}

static void
note_held_row(Motion *self)
{
  int row = self->rows.n_rows;
  FtRun *latest =
      self->held->len > 0 ? &g_array_index(self->held, FtRun, self->held->len - 1) : NULL;

  if (latest != NULL && latest->last == row - 1)
    latest->last = row;
  else
    g_array_append_vals(self->held, &(FtRun){row, row}, 1);
}

static gboolean
read_row(Motion *self)
{
  FtBvhParser *parser = self->parser;
  double *row = reserve_row(self);

  if (row == NULL)
    return FALSE;

  int n_not_finite = self->not_finite.count;
  int width = read_values(self, row);

  if (is_past_the_frames(self, width)) {
    tally(self, &self->extra_lines);
    return TRUE;
  }
  if (width < 0 && !is_cut_in_number(parser)) {
    g_autofree char *word = ft_bvh_quote_word(parser);

    return ft_bvh_fail(parser, FT_ERROR_FILE, ft_bvh_get_line(parser), _("“%s” is not a number"),
                       word);
  }

  width = MAX(width, 0);
  if (width != self->rows.n_columns && self->short_rows.count + self->long_rows.count == 0)
    self->odd_width = width;
  if (width != self->rows.n_columns)
    tally(self, width < self->rows.n_columns ? &self->short_rows : &self->long_rows);
  for (int column = width; column < self->rows.n_columns; column++)
    row[column] = previous_value(self, row, column);
  self->last_row_line = width < self->rows.n_columns ? ft_bvh_get_line(parser) : 0;
  if (self->not_finite.count > n_not_finite)
    note_held_row(self);
  self->rows.n_rows++;
  return TRUE;
}

static gboolean
fail_on_width(Motion *self)
{
  int line = self->short_rows.count > 0 ? self->short_rows.line : G_MAXINT;

  if (self->long_rows.count > 0)
    line = MIN(line, self->long_rows.line);
  return ft_bvh_fail(self->parser, FT_ERROR_FILE, line,
                     _("the hierarchy declares %d channels, but rows like this one have %d values"),
                     self->rows.n_columns, self->odd_width);
}

static gboolean
has_mostly_wrong_widths(const Motion *self)
{
  return 2 * (self->short_rows.count + self->long_rows.count) > self->rows.n_rows;
}

static void
report_repairs(Motion *self)
{
  FtBvhParser *parser = self->parser;

  if (self->short_rows.count > 0)
    ft_bvh_warn(parser, "row-width", self->short_rows.line,
                ngettext("%d row is short; it is filled from the frame before",
                         "%d rows are short; each is filled from the frame before",
                         self->short_rows.count),
                self->short_rows.count);
  if (self->long_rows.count > 0)
    ft_bvh_warn(parser, "row-width", self->long_rows.line,
                ngettext("%d row has too many values; the last ones are dropped",
                         "%d rows have too many values; the last ones are dropped",
                         self->long_rows.count),
                self->long_rows.count);
  if (self->not_finite.count > 0)
    ft_bvh_warn(parser, "not-finite", self->not_finite.line,
                ngettext("%d value is NaN or infinite; the one before it is held",
                         "%d values are NaN or infinite; the ones before them are held",
                         self->not_finite.count),
                self->not_finite.count);
  if (self->extra_lines.count > 0)
    ft_bvh_warn(parser, "frame-count", self->extra_lines.line,
                ngettext("dropped %d line after the last frame",
                         "dropped %d lines after the last frame", self->extra_lines.count),
                self->extra_lines.count);

  if (self->declared >= 0 && self->declared != self->rows.n_rows)
    ft_bvh_warn(parser, "frame-count", self->declared_line,
                ngettext("the file declares %.0f frames, but has %d row",
                         "the file declares %.0f frames, but has %d rows", self->rows.n_rows),
                self->declared, self->rows.n_rows);
  else if (self->rows.n_rows == 0)
    ft_bvh_warn(parser, "no-motion", self->declared_line,
                _("there are no frames, only a skeleton"));
  else if (self->declared < 0)
    ft_bvh_warn(parser, "frame-count", self->declared_line,
                _("the number of frames is not declared"));
}

/* The careful way, which knows every quirk. */
static gboolean
read_line(gpointer motion)
{
  Motion *self = motion;

  if (!read_row(self))
    return FALSE;
  /* Filling short rows multiplies their size, so do not wait for the end of the file. */
  if (self->rows.n_rows >= 1000 && has_mostly_wrong_widths(self))
    return fail_on_width(self);
  ft_bvh_skip_line(self->parser);
  return TRUE;
}

/* Declines unless read_line() would do the same with each of them. */
static gboolean
add_plain_rows(const FtPlainRows *plain, gpointer motion)
{
  Motion *self = motion;

  if (self->extra_lines.count > 0 || has_mostly_wrong_widths(self) ||
      !is_within_limit(self, plain->n_rows))
    return FALSE;

  double *rows = ft_row_store_reserve(&self->rows, plain->n_rows);

  if (rows == NULL)
    return FALSE;
  memcpy(rows, plain->values, sizeof *rows * plain->n_rows * self->rows.n_columns);
  self->rows.n_rows += plain->n_rows;
  self->last_row_line = 0;
  return TRUE;
}

static gboolean
read_rows(Motion *self)
{
  FtBvhRowSink sink = {self->rows.n_columns, add_plain_rows, read_line, self};

  /* Without channels a row is an empty line, which cannot be counted. */
  if (self->rows.n_columns == 0 && ft_bvh_find_word(self->parser))
    return ft_bvh_fail(self->parser, FT_ERROR_FILE, ft_bvh_get_line(self->parser),
                       _("there are rows, but no joint has CHANNELS"));

  if (ft_bvh_find_word(self->parser) &&
      (!read_line(self) || !ft_bvh_read_pieces(self->parser, &sink)))
    return FALSE;

  if (self->last_row_line > 0 && self->rows.n_rows > self->short_rows.count) {
    ft_bvh_warn(self->parser, "frame-count", self->last_row_line,
                _("the last row is cut off, and is dropped"));
    self->short_rows.count--;
    self->rows.n_rows--;
  }
  if (has_mostly_wrong_widths(self))
    return fail_on_width(self);
  report_repairs(self);
  return self->parser->error == NULL;
}

gboolean
ft_bvh_read_motion(FtBvhParser *parser, FtClipInfo *info, double **rows)
{
  g_autoptr(GArray) held = g_array_new(FALSE, FALSE, sizeof(FtRun));
  Motion self = {
      .parser = parser, .rows.n_columns = info->skeleton->n_columns, .declared = -1, .held = held};

  if (!read_header(&self, &info->frame_time) || !read_rows(&self)) {
    g_free(self.rows.values);
    return FALSE;
  }
  info->n_frames = self.rows.n_rows;
  info->n_missing_frames = (int)CLAMP(self.declared - self.rows.n_rows, 0, G_MAXINT);
  if (held->len > 0)
    info->held_frames = g_bytes_new(held->data, held->len * sizeof(FtRun));
  *rows = ft_row_store_finish(&self.rows);
  return TRUE;
}
