/* The Second Life part of what `check` prints. */
#pragma once

#include "ft-cli.h"
#include "ft-preflight.h"

/* As an option, such as "--fps 20"; NULL where there is no fix. */
char *ft_cli_print_remedy(const FtRemedy *remedy);

/* The "upload" member. The findings belong among the "problems". */
void ft_cli_add_upload(JsonBuilder *json, const FtPreflight *preflight);

void ft_cli_print_upload(const FtPreflight *preflight);

/* See ft-couple.h. */
void ft_cli_add_sit_position(JsonBuilder *json, FtVec3 change, GStrv avpos);
void ft_cli_print_sit_position(FtVec3 change, GStrv avpos);
