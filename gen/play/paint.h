/* Drawing the window: the layout, and the overlay around it. */
#ifndef GEN_PLAY_PAINT_H
#define GEN_PLAY_PAINT_H

#include "play/lettering.h"
#include "play/player.h"

void paint_window(const struct player *player, struct lettering *lettering, struct canvas canvas);

#endif
