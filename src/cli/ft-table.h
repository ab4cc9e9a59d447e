/* What `check --csv` gathers: a row of figures for each clip, and their means. */
#pragma once

#include "ft-report.h"

typedef struct FtTable FtTable;

FtTable *ft_table_new(void);
void ft_table_free(FtTable *self);
void ft_table_add(FtTable *self, const char *name, const FtReport *report);

/* "-" is standard output. */
gboolean ft_table_save(const FtTable *self, const char *path, GError **error);

/* Some lines for a person to read; none without a row. */
char *ft_table_print_means(const FtTable *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtTable, ft_table_free)
