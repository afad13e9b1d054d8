/* Characters drawn cel by cel. */
#ifndef MORF_FLIPBOOK_H
#define MORF_FLIPBOOK_H

#include "morf_image.h"

MORF_BEGIN_DECLS

enum morf_ending { MORF_ENDING_END, MORF_ENDING_LOOP, MORF_ENDING_STOP, MORF_ENDING_VANISH };

typedef struct morf_cel {
    const morf_texture *texture;
    morf_ticks ticks;
    morf_fixed x, y; /* the offset */
} morf_cel;

typedef struct morf_clip_row {
    uint16_t first, count; /* of the flipbook's cels; clips follow each other there */
    uint16_t loop_from;    /* counted in the clip */
    uint16_t loops;        /* 0: for ever */
    uint8_t ending;
    bool locked;
} morf_clip_row;

/* A flipbook in generated C or in a bank; its first byte says which. */
typedef struct morf_flipbook {
    uint8_t storage;
} morf_flipbook;
enum { MORF_FLIPBOOK_IN_CODE, MORF_FLIPBOOK_IN_BANK };

typedef struct morf_flipbook_table {
    morf_flipbook book;
    uint16_t clip_count;
    const morf_clip_row *clips;
    const morf_cel *cels;
} morf_flipbook_table;

/* One character's state. All zero, it has no flipbook, shows nothing and refuses every clip. */
typedef struct morf_player {
    const morf_flipbook *book;
    uint32_t time_and_state;
    uint16_t cel; /* counted in the flipbook */
    uint16_t loops;
} morf_player;

/* Takes a flipbook, or NULL, and starts its base clip. */
void morf_player_start(morf_player *player, const morf_flipbook *book);

/* Both return whether the clip started; one that the flipbook lacks does not. */
bool morf_player_force(morf_player *player, unsigned clip);
bool morf_player_request(morf_player *player, unsigned clip);

/* The present clip, and the present cel, counted in that clip. */
unsigned morf_player_clip(const morf_player *player);
unsigned morf_player_cel(const morf_player *player);

/* Ticks until the present cel's time is up; MORF_NEVER once stopped or vanished. */
morf_ticks morf_player_due(const morf_player *player);

/* Runs for at most morf_player_due ticks, and says what that led to. A clip ends when it stops,
 * vanishes or hands over to the base clip; going round a loop is only a new cel. */
enum morf_played { MORF_SAME_CEL, MORF_NEW_CEL, MORF_CLIP_ENDED };
enum morf_played morf_player_run(morf_player *player, morf_ticks ticks);

typedef struct morf_shown_cel {
    morf_texture texture;
    morf_fixed x0, y0, x1, y1; /* the whole texture about the origin, mirrored by `flip` */
} morf_shown_cel;

/* Gives the cel to draw, or false if there is none. `flip` is as in morf_look. */
bool morf_player_show(const morf_player *player, unsigned flip, morf_shown_cel *cel);

MORF_END_DECLS

#endif
