/* File choosers that start where the last one of their kind ended. */
#pragma once

#include <gtk/gtk.h>

typedef enum { FT_PLACE_CLIPS, FT_PLACE_EXPORTS, FT_PLACE_RIGS } FtPlace;

/* Modal, and not yet shown. It starts beside `neighbour`, if that is a file on a disk and no export
 * or rig has been chosen before; `neighbour` may be NULL. */
GtkFileChooserNative *ft_chooser_new(GtkWindow *parent, const char *title,
                                     GtkFileChooserAction action, FtPlace place, GFile *neighbour);

/* For a file that came by another way than a chooser. */
void ft_chooser_remember_folder_of(FtPlace place, GFile *file);

/* Each lets a chooser show those files, or all files. */
void ft_chooser_offer_clips(GtkFileChooser *chooser);
void ft_chooser_offer_documents(GtkFileChooser *chooser); /* Clips and projects. */
void ft_chooser_offer_characters(GtkFileChooser *chooser);
void ft_chooser_offer_ending(GtkFileChooser *chooser, const char *name, const char *ending);
