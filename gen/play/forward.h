/* Passing the pointer and the keys on to a layout that takes them. */
#ifndef GEN_PLAY_FORWARD_H
#define GEN_PLAY_FORWARD_H

#include "play/display.h"
#include "play/player.h"

bool layout_takes_input(const struct player *player);

/* Returns whether the gesture was the layout's, and so is not the player's. */
bool forward_gesture(struct player *player, struct gesture gesture);

#endif
