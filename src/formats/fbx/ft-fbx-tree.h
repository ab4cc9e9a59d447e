/* The records of an FBX file, which its binary and its text form share. They point into the file's
 * bytes, and an array is decoded only when it is asked for. Functions take NULL for a record that
 * is not there. */
#pragma once

#include "ft-reading.h"

#define FT_FBX_MAGIC "Kaydara FBX Binary  \0\x1a"
#define FT_FBX_MAGIC_SIZE 23
#define FT_FBX_TICKS_PER_SECOND 46186158000.0
#define FT_FBX_CUSTOM_TIME_MODE 14
#define FT_FBX_MAX_DEPTH 32
#define FT_FBX_MAX_ITEMS 16000000 /* Records and values. */

typedef enum {
  FT_FBX_INTEGER,
  FT_FBX_REAL,
  FT_FBX_TEXT,
  FT_FBX_ARRAY,
  FT_FBX_DEFLATED,
  FT_FBX_TEXT_ARRAY,
} FtFbxKind;

typedef struct {
  union {
    gint64 integer;
    double real;
    const char *data;
  };
  guint32 size, count;
  guint8 kind;
  char item; /* Of a binary array: its type's letter. */
} FtFbxValue;

typedef struct {
  const char *name;
  guint32 name_size;
  guint32 n_below; /* All the records inside it, which follow it. */
  guint32 first_value, n_values;
} FtFbxRecord;

typedef struct {
  GBytes *bytes;
  GArray *records; /* The first is the file itself. */
  GArray *values;
  gboolean is_text;
} FtFbxTree;

/* NULL on an error. */
FtFbxTree *ft_fbx_tree_new(FtReading *reading, GBytes *bytes);
void ft_fbx_tree_free(FtFbxTree *self);

/* For the two parsers. Values go to the newest record, which stays open until it is closed. */
gboolean ft_fbx_parse_binary(FtFbxTree *self, FtReading *reading);
gboolean ft_fbx_parse_text(FtFbxTree *self, FtReading *reading);
gboolean ft_fbx_open_record(FtFbxTree *self, FtReading *reading, const char *name, gsize size,
                            int depth);
gboolean ft_fbx_add_value(FtFbxTree *self, FtReading *reading, FtFbxValue value);
void ft_fbx_close_record(FtFbxTree *self, guint record);

/* By a binary type's letter, in either case. The size is 0 for what is no number. */
gsize ft_fbx_get_item_size(char type);
FtFbxValue ft_fbx_read_scalar(char type, const char *bytes);

/* FALSE, with an error, for one that is too old. */
gboolean ft_fbx_check_version(FtReading *reading, double version);

/* The child of `parent` after `child`, or its first if that is NULL. */
const FtFbxRecord *ft_fbx_next(const FtFbxRecord *parent, const FtFbxRecord *child);
const FtFbxRecord *ft_fbx_find(const FtFbxRecord *parent, const char *name);
gboolean ft_fbx_is_named(const FtFbxRecord *record, const char *name);

/* These are of a record's i-th value. */
const FtFbxValue *ft_fbx_get_value(const FtFbxTree *self, const FtFbxRecord *record, guint i);
double ft_fbx_get_number(const FtFbxTree *self, const FtFbxRecord *record, guint i,
                         double fallback);
gboolean ft_fbx_says(const FtFbxTree *self, const FtFbxRecord *record, guint i, const char *text);
char *ft_fbx_dup_text(const FtFbxTree *self, const FtFbxRecord *record, guint i); /* Never NULL. */

typedef struct {
  double *at;
  gsize n;
} FtFbxNumbers;

/* A record's array. It is empty if there is none, or on an error. */
FtFbxNumbers ft_fbx_read_numbers(const FtFbxTree *self, FtReading *reading,
                                 const FtFbxRecord *record);

static inline void
ft_fbx_numbers_clear(FtFbxNumbers *self)
{
  g_clear_pointer(&self->at, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FtFbxNumbers, ft_fbx_numbers_clear)
