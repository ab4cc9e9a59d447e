#pragma once

#include "ft-character-row.h"
#include "ft-queue-dataset-group.h"
#include "ft-queue-setup.h"
#include "ft-queue-upload-group.h"

struct _FtQueueSetup {
  AdwBin parent_instance;

  AdwComboRow *preset_row;
  GtkStringList *presets;
  GtkLabel *preset_note;
  GtkWidget *update_row;
  FtCharacterRow *character_row;
  GtkWidget *ground_row;
  GtkSwitch *fix_switch, *ground_switch, *no_floor_switch;
  GtkEditable *scales_row;
  GtkLabel *scales_note;
  AdwComboRow *format_row;
  GtkStringList *formats;
  AdwComboRow *view_row;
  GtkWidget *combine_row;
  GtkSwitch *combine_switch;
  GtkEditable *name_row;
  AdwActionRow *folder_row;
  FtQueueUploadGroup *upload_group;
  FtQueueDatasetGroup *dataset_group;
  GtkWidget *pattern_group;
  GtkEditable *pattern_row;
  GtkLabel *pattern_note;
  GtkSwitch *replace_switch;

  FtQueue *queue;
  FtPreset *preset; /* NULL if the chosen one cannot be read. */
  FtRecipe *offered;
  FtRecipe *taken; /* What was on offer when the document was chosen. */
  GFile *folder;
  gboolean is_valid;
  gboolean is_filling;
  gboolean has_chosen_folder;
};

/* From the preset to the fields, and from the fields to the preset and the queue. */
void ft_queue_setup_fill_fields(FtQueueSetup *self);
void ft_queue_setup_apply(FtQueueSetup *self);

void ft_queue_setup_show_example(FtQueueSetup *self);
gboolean ft_queue_setup_is_dataset(FtQueueSetup *self);

/* Shows `error` in place of `text`, unless that is NULL. */
void ft_queue_show_note(GtkLabel *note, const char *text, const GError *error);
