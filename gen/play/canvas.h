/* The window's pixels, and the few shapes that the overlay is made of. */
#ifndef GEN_PLAY_CANVAS_H
#define GEN_PLAY_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

struct box {
    int x, y, width, height;
};

struct canvas {
    uint32_t *pixels; /* 0xRRGGBB */
    int width, height;
    struct box clip; /* within the pixels; nothing is drawn outside it */
};

bool box_holds(struct box box, int x, int y);
bool boxes_meet(struct box one, struct box other);

/* The same pixels, with less of them to draw on. */
struct canvas canvas_within(struct canvas canvas, struct box box);

/* `cover` is 0 to 255. */
void canvas_blend(const struct canvas *canvas, int x, int y, uint32_t color, unsigned cover);
void canvas_fill(const struct canvas *canvas, struct box box, uint32_t color);
void canvas_line(const struct canvas *canvas, double x0, double y0, double x1, double y1,
                 uint32_t color);

#endif
