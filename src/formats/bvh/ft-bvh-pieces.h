/* Takes the rest of a BVH file through a pipeline. The plain rows at the start of each block are
 * parsed on any core; then they, and the block's other lines, come back in the file's order. */
#pragma once

#include "ft-bvh-parser.h"
#include "ft-plain-rows.h"

typedef struct {
  int n_columns;
  /* FALSE to have their lines come one by one instead. */
  gboolean (*add_rows)(const FtPlainRows *rows, gpointer data);
  /* Reads and skips the parser's line. FALSE with the parser's error set. */
  gboolean (*read_line)(gpointer data);
  gpointer data;
} FtBvhRowSink;

/* The parser is between lines, and afterwards serves only for messages. */
gboolean ft_bvh_read_pieces(FtBvhParser *parser, const FtBvhRowSink *sink);
