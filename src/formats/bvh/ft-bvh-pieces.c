#include "ft-bvh-pieces.h"

#include "ft-pipeline.h"

typedef struct {
  FtBvhParser *parser;
  const FtBvhRowSink *sink;
  FtLineReader *reader;
  FtLines *first_lines; /* What is left of the header's block, until it is taken. */
} Reading;

typedef struct {
  FtLines lines;
  FtPlainRows plain;
} Piece;

static gboolean
take_lines(gpointer data, gpointer reading)
{
  Piece *piece = data;
  Reading *self = reading;

  if (self->first_lines == NULL)
    return ft_line_reader_read(self->reader, &piece->lines);
  piece->lines = *self->first_lines;
  *self->first_lines = (FtLines){0};
  self->first_lines = NULL;
  return TRUE;
}

static void
read_plain_rows(gpointer data, gconstpointer reading)
{
  Piece *piece = data;
  const Reading *self = reading;

  ft_plain_rows_read(&piece->plain, &piece->lines, self->sink->n_columns);
}

static gboolean
give_rows(gpointer data, gpointer reading)
{
  Piece *piece = data;
  const Reading *self = reading;
  const FtBvhRowSink *sink = self->sink;

  if (piece->plain.n_rows > 0 && sink->add_rows(&piece->plain, sink->data)) {
    piece->lines.at += piece->plain.n_bytes;
    ft_bvh_count_lines(self->parser, piece->plain.n_lines);
  }
  self->parser->lines = &piece->lines;
  while (ft_bvh_find_word(self->parser) && sink->read_line(sink->data))
    continue;
  self->parser->lines = NULL;
  return self->parser->error == NULL;
}

static void
clear_piece(gpointer data)
{
  Piece *piece = data;

  ft_lines_clear(&piece->lines);
  ft_plain_rows_clear(&piece->plain);
}

gboolean
ft_bvh_read_pieces(FtBvhParser *parser, const FtBvhRowSink *sink)
{
  static const FtPipeline pipeline = {sizeof(Piece), take_lines, read_plain_rows, give_rows,
                                      clear_piece};
  /* From here on the parser has no text but the block that give_rows() lends it. */
  Reading self = {parser, sink, g_steal_pointer(&parser->reader), g_steal_pointer(&parser->lines)};

  ft_pipeline_run(&pipeline, &self);
  return parser->error == NULL;
}
