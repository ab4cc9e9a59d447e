/* The two ways of finding arms, legs and head. Each fills only what `roles` still lacks. */
#pragma once

#include "ft-joint-name.h"

void ft_limbs_find_by_name(FtRoles *roles, const FtSkeleton *skeleton, const FtJointName *names,
                           const FtTransform *world);

/* For names that say nothing: a person has two pairs of matching branches, legs first. */
void ft_limbs_find_by_shape(FtRoles *roles, const FtSkeleton *skeleton, const FtTransform *world);
