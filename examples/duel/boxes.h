/* Hit boxes: this game's own data, which morf carries in a chunk and does not look into. */
#ifndef DUEL_BOXES_H
#define DUEL_BOXES_H

#include "morf.h"

enum box_kind { BODY, STRIKE };
enum { BOXES_MAX = 32 };

typedef struct box {
    enum box_kind kind;
    unsigned clip, first_cel, last_cel;
    int left, top, right, bottom; /* in the art's pixels, from the feet, facing right */
} box;

typedef struct box_set {
    size_t count;
    box boxes[BOXES_MAX];
} box_set;

typedef struct box_reader {
    const morf_flipbook *book; /* whose clips the lines name */
    box_set *set;
} box_reader;

/* A chunk handler for text like rival.hits. Its data is a box_reader. */
bool read_boxes(void *data, const morf_chunk *chunk);

/* NULL if the cel has no box of this kind. */
const box *box_for(const box_set *set, enum box_kind kind, unsigned clip, unsigned cel);

/* `facing` is 1 for right and -1 for left. */
morf_area box_on_screen(const box *which, morf_place feet, int facing);

bool areas_meet(morf_area a, morf_area b);

#endif
