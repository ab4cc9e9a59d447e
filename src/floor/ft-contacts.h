/* The ranges of a clip's frames in which each foot is planted. Immutable. */
#pragma once

#include "ft-clip.h"
#include "ft-curve.h"

typedef struct FtContacts FtContacts;

/* The user's word on a foot, which outweighs what is measured. */
typedef struct {
  FtSide side;
  gboolean is_planted;
  FtRun frames;
} FtContactMark;

/* `left` and `right` flag each of `n` frames, starting with `first_frame`. */
FtContacts *ft_contacts_new(int first_frame, int n, const guint8 *left, const guint8 *right);
void ft_contacts_free(FtContacts *self);

/* With the marks that `clip` carries. A NULL `self` has no contacts. */
FtContacts *ft_contacts_heed_marks(const FtContacts *self, const FtClip *clip);

gboolean ft_contacts_is_planted(const FtContacts *self, FtSide side, int frame);

/* Moves `frames`, which begins as FT_RUN_START, to the foot's next contact. */
gboolean ft_contacts_next(const FtContacts *self, FtSide side, FtRun *frames);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtContacts, ft_contacts_free)
