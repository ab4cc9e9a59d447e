/* Names for outputs. In a pattern, {name} is the source's name without its ending, {scale} and
 * {fps} are the result's, and a slash starts a folder. */
#pragma once

#include "ft-format.h"

typedef struct {
  const char *source_name; /* With its ending, and without its folder. */
  double scale;
  double fps;
  const FtFormat *format;
} FtNameParts;

/* FALSE, with FT_ERROR_VALUE, for an unknown field or a name that leaves the output folder. */
gboolean ft_name_pattern_check(const char *pattern, GError **error);

/* The pattern to use for a preset's, which may be NULL. With several scales it holds {scale}. */
char *ft_name_pattern_complete(const char *pattern, guint n_scales);

/* A relative path with the format's ending. */
char *ft_name_pattern_expand(const char *pattern, const FtNameParts *parts);

/* A scale as names show it, in any locale: "0.30", "0.125", and "0.33" for a third. */
char *ft_name_print_scale(double scale);
