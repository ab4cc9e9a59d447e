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

/* A frame of a joined clip has an address past any source's, written "2/40" for frame 40 of the
 * second. So a correction stays with its clip, wherever that comes to lie. */
#define FT_MAX_SPLICES 100
#define FT_JOINED_START 400000000
#define FT_JOINED_FRAMES 1000000

/* Clips count from 1, and 0 is the source. */
static inline int
ft_address(int clip, int frame)
{
  return clip > 0 ? FT_JOINED_START + (clip - 1) * FT_JOINED_FRAMES +
                        CLAMP(frame, 0, FT_JOINED_FRAMES - 1)
                  : frame;
}

static inline int
ft_address_get_clip(int address)
{
  return address >= FT_JOINED_START && address < FT_LAST_FRAME
             ? MIN((address - FT_JOINED_START) / FT_JOINED_FRAMES + 1, FT_MAX_SPLICES)
             : 0;
}

static inline int
ft_address_get_frame(int address)
{
  return address - ft_address(ft_address_get_clip(address), 0);
}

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

/* Of "joint". Later entries outweigh earlier ones. */
typedef struct {
  const char *name; /* It may end in ".position" or ".rotation". */
  int choice;       /* An FtJointState, or else a priority. */
} FtJointChoice;

typedef enum { FT_JOINT_OFF = -3, FT_JOINT_ON, FT_JOINT_HELD } FtJointState;

/* "off", "on", "hold", or a digit; and back. */
const char *ft_joint_choice_print(int choice);
gboolean ft_joint_choice_parse(const char *word, int *choice);

/* `list` may be NULL. */
int ft_entries_count(GVariant *list);

FtCorrection ft_correction_get(GVariant *list, int index);
FtContactMark ft_contact_mark_get(GVariant *list, int index);
FtJoinedClip ft_joined_clip_get(GVariant *list, int index);
FtJointChoice ft_joint_choice_get(GVariant *list, int index);

/* These are floating. */
GVariant *ft_correction_pack(FtCorrection self);
GVariant *ft_contact_mark_pack(FtContactMark self);
GVariant *ft_joined_clip_pack(FtJoinedClip self);
GVariant *ft_joint_choice_pack(FtJointChoice self);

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
