/* The entries of the settings that are lists. A list is an immutable GVariant, from which an entry
 * borrows its strings. Frames are the source's. */
#pragma once

#include "ft-contacts.h"
#include "ft-setting.h"
#include "ft-vector.h"

/* In one list. */
#define FT_MAX_ENTRIES 10000

/* Stands for the end of any clip. */
#define FT_LAST_FRAME 1000000000
#define FT_WHOLE_CLIP ((FtRun){0, FT_LAST_FRAME})

/* Of "rotate" and "move". */
typedef struct {
  const char *joint;
  FtVec3 amount;
  FtRun frames;    /* In which it counts in full. */
  gboolean is_key; /* It has one frame, and is blended with the joint's other keys. */
} FtCorrection;

/* Of "append". */
typedef struct {
  const char *path;
  FtMoment start, end;
} FtJoinedClip;

/* `list` may be NULL. */
int ft_entries_count(GVariant *list);

FtCorrection ft_correction_get(GVariant *list, int index);
FtContactMark ft_contact_mark_get(GVariant *list, int index);
FtJoinedClip ft_joined_clip_get(GVariant *list, int index);

/* These are floating. */
GVariant *ft_correction_pack(FtCorrection self);
GVariant *ft_contact_mark_pack(FtContactMark self);
GVariant *ft_joined_clip_pack(FtJoinedClip self);

/* Entries to be made into a list, which takes them. A list of none is NULL. */
GPtrArray *ft_entries_unpack(GVariant *list);
void ft_entries_add(GPtrArray *entries, GVariant *entry);
GVariant *ft_entries_pack(GPtrArray *entries);

/* With `entry` at `index`, which may be the count; a NULL entry removes the one that is there. */
GVariant *ft_entries_replace(GVariant *list, int index, GVariant *entry);
GVariant *ft_entries_concatenate(GVariant *first, GVariant *second);

static inline gboolean
ft_correction_is_for_whole_clip(const FtCorrection *self)
{
  return self->frames.first == 0 && self->frames.last == FT_LAST_FRAME;
}
