/* A line of an AVsitter notecard, which places a sitter's root: {Sit}<0.1,0,0.5><0,0,90>. */
#pragma once

#include "ft-pose.h"

typedef struct {
  char *name;        /* Of the pose; may be NULL. */
  FtTransform place; /* In metres along the furniture's axes, with Z up. */
} FtSlAvpos;

/* The name and the rotation may be left out, and so may whatever chat put in front. */
gboolean ft_sl_avpos_parse(FtSlAvpos *self, const char *text, GError **error);
char *ft_sl_avpos_print(const char *name, FtTransform place);
void ft_sl_avpos_clear(FtSlAvpos *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FtSlAvpos, ft_sl_avpos_clear)
