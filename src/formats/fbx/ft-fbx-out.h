/* A binary FBX file in the making. It knows nothing of skeletons. */
#pragma once

#include <gio/gio.h>

#define FT_FBX_WRITTEN_VERSION 7400

typedef struct FtFbxOut FtFbxOut;

/* It starts with the records that every file has before its settings. */
FtFbxOut *ft_fbx_out_new(void);
void ft_fbx_out_free(FtFbxOut *self);

/* Starts a record. Each letter of `types` takes arguments for one value:
 *   I  int        L  gint64     D  double
 *   S  a string   N  a name, then its class    R  16 bytes
 *   i, l, f  an array of gint32, gint64 or float, then its length as an int */
void ft_fbx_begin(FtFbxOut *self, const char *name, const char *types, ...);
void ft_fbx_end(FtFbxOut *self);

/* A record with none inside it. */
void ft_fbx_put(FtFbxOut *self, const char *name, const char *types, ...);

/* Entries of a "Properties70". */
void ft_fbx_put_int(FtFbxOut *self, const char *name, const char *type, int value);
void ft_fbx_put_number(FtFbxOut *self, const char *name, double value);
void ft_fbx_put_time(FtFbxOut *self, const char *name, gint64 ticks);

gboolean ft_fbx_out_write(FtFbxOut *self, GOutputStream *stream, GCancellable *cancellable,
                          GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtFbxOut, ft_fbx_out_free)
