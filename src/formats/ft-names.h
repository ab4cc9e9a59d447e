/* Joint names for formats whose readers find things by name. */
#pragma once

#include <glib.h>

/* A copy of a UTF-8 name with "_" for each control character. */
char *ft_name_make_printable(const char *name);

/* Gives each repeat in a NULL-ended list the first free ending of "_2", "_3" and so on. */
void ft_names_make_unique(char **names);

/* The name of a file without its folder and its ending, for an animation. */
char *ft_name_after_file(const char *path);
