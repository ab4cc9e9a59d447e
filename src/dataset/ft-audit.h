/* How alike a dataset's clips were as they came, and what was done about it. */
#pragma once

#include "ft-harmonise.h"

typedef enum {
  FT_TRAIT_FPS,
  FT_TRAIT_WORLD_UP,
  FT_TRAIT_REST_FORWARD,
  FT_TRAIT_REST_UP,
  FT_N_TRAITS,
} FtTrait;

/* What is remembered of each clip. An audit is a GArray of these. */
typedef struct {
  const char *name;
  const char *source;              /* Its input's name. */
  const char *traits[FT_N_TRAITS]; /* Interned, as in the JSON. */
  int n_orders[FT_N_ORDERS];       /* How many joints have each. */
  double size;                     /* The sum of its bones, in its own unit. */
  gboolean has_engine_contacts;
  gboolean has_pairs;
  FtChanges changes;
} FtAuditEntry;

/* Something that the person should know about the set as a whole. */
typedef struct {
  char *text;
  const char *remedy; /* The command line's option that deals with it, or NULL. */
} FtNote;

/* It has no name yet. Call it before the clip is harmonised. */
FtAuditEntry ft_audit_entry_make(const FtDatasetClip *clip, const char *source);

/* Fills each unset target on which the clips disagree with what most of them have. */
void ft_audit_choose_targets(const GArray *audit, FtDatasetOptions *options);

/* An array of FtNote. `given` is the options before any targets were chosen. */
GArray *ft_audit_get_notes(const GArray *audit, const FtDatasetOptions *given);

char *ft_audit_print(const GArray *audit, const FtDatasetOptions *options);

gboolean ft_audit_entry_is_mismatched(const FtAuditEntry *self);
