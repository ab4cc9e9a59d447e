/* Recovery files of version 1, which held a recipe as keys and values. */
#pragma once

#include "ft-project-file.h"

FtProjectFile *ft_recovery_parse_version_1(const char *text, GError **error);
