/* The rules of Windfall. They know nothing of SDL, and the script does all the moving. */
#ifndef ORCHARD_H
#define ORCHARD_H

#include "game.h"

enum { ORCHARD_TWIGS = 7, ORCHARD_LIVES = 3 };

/* The values of the script's "kind" inputs. */
enum orchard_kind { ORCHARD_APPLE, ORCHARD_PEAR, ORCHARD_BURR };

typedef struct orchard {
    game_layout layout;
    enum orchard_kind kinds[ORCHARD_TWIGS];
    int lives; /* 0 between games */
    int score, best;
    int chain; /* fruit caught since one was lost, which multiplies the points */
    int drops, until_drop;
    int x; /* of the hedgehog, on screen */
    uint32_t random;
} orchard;

/* Shows the title. The orchard must then stay where it is. */
void orchard_open(orchard *self, uint32_t seed);

/* Starts a game, unless one is going on. */
void orchard_start(orchard *self);

/* `direction` is -1 for left, 1 for right, or 0. */
void orchard_advance(orchard *self, morf_ticks ticks, int direction);

#endif
