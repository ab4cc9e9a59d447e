/* The user's word on which joint turns which bone, in place of the guesses. It names joints, so one
 * map serves every clip of a rig. */
#pragma once

#include "ft-clip.h"

#include <gio/gio.h>

#define FT_MAP_VERSION 1
#define FT_MAP_TEXT_FORM "BONE=JOINT;…"

typedef enum { FT_MAP_SOURCE, FT_MAP_TARGET } FtMapEnd;

typedef struct {
  /* By FtMapEnd and bone. NULL leaves the guess, and "" means no joint. */
  char *names[2][FT_N_BONES];
} FtJointMap;

FtJointMap *ft_joint_map_new(void);
void ft_joint_map_free(FtJointMap *self);

/* A copy of `base` with the lines of `text` laid over it. Either may be NULL. */
FtJointMap *ft_joint_map_new_amended(const FtJointMap *base, const char *text, GError **error);

void ft_joint_map_set(FtJointMap *self, FtMapEnd end, FtBone bone, const char *name);

/* As FT_MAP_TEXT_FORM; NULL for an empty map. */
char *ft_joint_map_print(const FtJointMap *self);

/* The roles of `clip`, which is that end of the map, with the bones that the map names. `self` may
 * be NULL. Fails if the clip lacks a joint that is named. */
FtRoles *ft_joint_map_apply(const FtJointMap *self, FtMapEnd end, const FtClip *clip,
                            GError **error);

/* Errors start with the path. */
FtJointMap *ft_joint_map_load(const char *path, GError **error);
gboolean ft_joint_map_save(const FtJointMap *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtJointMap, ft_joint_map_free)
