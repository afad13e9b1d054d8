/* Characters drawn cel by cel. */
#ifndef MORF_FLIPBOOK_H
#define MORF_FLIPBOOK_H

#include "morf_image.h"

MORF_BEGIN_DECLS

enum morf__ending { MORF__ENDING_END, MORF__ENDING_LOOP, MORF__ENDING_STOP, MORF__ENDING_VANISH };

typedef struct morf__cel {
    const morf_texture *texture;
    morf_ticks ticks;
    morf_fixed x, y; /* the offset */
} morf__cel;

typedef struct morf__clip_row {
    uint16_t first, count; /* of the flipbook's cels; clips follow each other there */
    uint16_t loop_from;    /* counted in the clip */
    uint16_t loops;        /* 0: for ever */
    uint8_t ending;
    bool locked;
} morf__clip_row;

/* A flipbook in generated C or in a bank; its first byte says which. */
typedef struct morf_flipbook {
    uint8_t storage;
} morf_flipbook;
enum { MORF__FLIPBOOK_IN_CODE, MORF__FLIPBOOK_IN_BANK };

typedef struct morf__flipbook_table {
    morf_flipbook book;
    uint16_t clip_count;
    const morf__clip_row *clips;
    const morf__cel *cels;
} morf__flipbook_table;

/* One character's state. All zero, it has no flipbook, shows nothing and refuses every clip. */
typedef struct morf__player {
    const morf_flipbook *book;
    uint32_t time_and_state;
    uint16_t cel; /* counted in the flipbook */
    uint16_t loops;
} morf__player;

/* Takes a flipbook, or NULL, and starts its base clip. */
void morf__player_start(morf__player *player, const morf_flipbook *book);

/* Both return whether the clip started; one that the flipbook lacks does not. */
bool morf__player_force(morf__player *player, unsigned clip);
bool morf__player_request(morf__player *player, unsigned clip);

/* The present clip, and the present cel, counted in that clip. */
unsigned morf__player_clip(const morf__player *player);
unsigned morf__player_cel(const morf__player *player);

/* Ticks until the present cel's time is up; MORF_NEVER once stopped or vanished. */
morf_ticks morf__player_due(const morf__player *player);

/* Runs for at most morf__player_due ticks, and says what that led to. A clip ends when it stops,
 * vanishes or hands over to the base clip; going round a loop is only a new cel. */
enum morf__played { MORF__SAME_CEL, MORF__NEW_CEL, MORF__CLIP_ENDED };
enum morf__played morf__player_run(morf__player *player, morf_ticks ticks);

typedef struct morf__shown_cel {
    morf_texture texture;
    morf_fixed x0, y0, x1, y1; /* the whole texture about the origin, mirrored by `flip` */
} morf__shown_cel;

/* Gives the cel to draw, or false if there is none. `flip` is as in morf_look. */
bool morf__player_show(const morf__player *player, unsigned flip, morf__shown_cel *cel);

MORF_END_DECLS

#endif
