/* The playback buttons and the playhead's place, above the timeline. */
#pragma once

#include "ft-workspace.h"

#define FT_TYPE_TRANSPORT (ft_transport_get_type())
G_DECLARE_FINAL_TYPE(FtTransport, ft_transport, FT, TRANSPORT, GtkBox)

void ft_transport_attach(FtTransport *self, FtWorkspace *workspace);
