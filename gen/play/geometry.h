/* Where things are in the window: for drawing them, and for knowing what the pointer is on. */
#ifndef GEN_PLAY_GEOMETRY_H
#define GEN_PLAY_GEOMETRY_H

#include "play/player.h"

enum { ROW_HEIGHT = 20, MARGIN = 8, KEY_LINES = 12 };

/* A good first size for the window. */
struct box geometry_window(const struct script *script);

/* Sets the player's parts, and scrolls the list to its selected row. */
void geometry_arrange(struct player *player, int width, int height);

/* Window pixels to one of the script's. */
double geometry_zoom(const struct player *player);

/* The next zoom up, or down. */
double geometry_next_zoom(const struct player *player, bool larger);

/* Of the script's screen. */
struct box geometry_screen(const struct player *player);

struct box geometry_row(const struct player *player, size_t control);

/* The track of a slider that fills a part or a row. */
struct box geometry_track(struct box box);

#endif
