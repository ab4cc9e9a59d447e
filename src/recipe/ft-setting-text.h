/* What the text of single values and the text of lists share. Private to src/recipe. */
#pragma once

#include "ft-setting.h"
#include "ft-vector.h"

/* Sets the error, and returns NULL. */
GVariant *ft_text_refuse(const char *text, const char *expected, GError **error);

gboolean ft_text_read_vector(const FtSetting *setting, const char *text, FtVec3 *vector,
                             GError **error);
gboolean ft_text_read_trim(const char *text, FtMoment *start, FtMoment *end, GError **error);
void ft_text_append_vector(GString *text, FtVec3 vector);
void ft_text_append_trim(GString *text, FtMoment start, FtMoment end);

/* A frame, or one of a joined clip; see ft_address(). */
gboolean ft_text_read_address(const char *text, int *address);
void ft_text_append_address(GString *text, int address);

GVariant *ft_text_read_list(const FtSetting *setting, const char *text, GError **error);
void ft_text_append_list(GString *text, const FtSetting *setting, GVariant *list);

GVariant *ft_text_read_edits(const char *text, GError **error);
void ft_text_append_edits(GString *text, GVariant *value);
