/* What the keys and the pointer do. */
#ifndef GEN_PLAY_RESPOND_H
#define GEN_PLAY_RESPOND_H

#include "play/display.h"
#include "play/geometry.h"

/* Each key, and what it does. */
extern const char *const key_help[KEY_LINES][2];

/* The same while the layout has the pointer and the keys. */
extern const char *const forwarded_key_help[KEY_LINES][2];

void respond(struct player *player, struct gesture gesture);

#endif
