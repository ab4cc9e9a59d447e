/* The 3D picture of a document at the playhead.
 *
 * Properties: view (an FtView's name), show-ghost, show-flat-rig, show-onion-skin, show-skeleton,
 * and failure, which is NULL unless OpenGL cannot be used. */
#pragma once

#include "ft-workspace.h"

#define FT_TYPE_VIEWPORT (ft_viewport_get_type())
G_DECLARE_FINAL_TYPE(FtViewport, ft_viewport, FT, VIEWPORT, GtkGLArea)

void ft_viewport_attach(FtViewport *self, FtWorkspace *workspace);
/* Lets joints be selected and corrected in it. */
void ft_viewport_allow_posing(FtViewport *self, FtWorkspace *workspace);
/* Frames the figures beside or under `cover`, a sibling that lies over the top left corner. */
void ft_viewport_keep_clear_of(FtViewport *self, GtkWidget *cover);

void ft_viewport_reset_camera(FtViewport *self);
void ft_viewport_zoom(FtViewport *self, double factor);
