/* Unsaved edits that a crash left behind, waiting for an answer. */
#pragma once

#include "ft-recovery.h"

#define FT_TYPE_OFFER (ft_offer_get_type())
G_DECLARE_FINAL_TYPE(FtOffer, ft_offer, FT, OFFER, GObject)

struct _FtOffer {
  GObject parent_instance;

  FtRecovery *recovery;
  FtProjectFile *unsaved; /* NULL if it cannot be read, */
  GError *error;          /* for this reason. */
  FtStamp found;          /* The source as it was when the offer was made. */
};

/* Of FtOffer, shared by every window. It fills soon after the first call. */
GListModel *ft_offer_get_all(void);

/* Takes it off the list and leaves its file. FALSE if it had been answered already. */
gboolean ft_offer_withdraw(FtOffer *self);
