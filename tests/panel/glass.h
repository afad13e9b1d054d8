/* A panel for tests. It checks each area that it is sent, and shares no code with the runtime's
 * conversions. A fault ends the program with a message. */
#ifndef TESTS_PANEL_GLASS_H
#define TESTS_PANEL_GLASS_H

#include "morf.h"

enum { FORMATS = 10, TURNS = 4 };

struct glass {
    morf_panel panel;
    int format;
    uint32_t *shown; /* a number for each pixel */
    bool *fresh;     /* whether the pixel was sent since glass_start_frame */
    size_t pixels_sent, areas_sent;
    uint8_t *memory[2];

    /* With two buffers, the last transfer is still going on. */
    const void *in_flight;
    uint8_t *in_flight_copy;
    size_t in_flight_size;
};

/* `panel` gives all but the format, the buffers and `send`. The buffers begin `offset` bytes past
 * an aligned address. */
void glass_open(struct glass *glass, morf_panel panel, int format, int buffers, size_t offset);
void glass_close(struct glass *glass);

void glass_start_frame(struct glass *glass);

/* The panel must show what morf_raster draws from this list. */
void glass_expect(const struct glass *glass, const morf_prim *prims, size_t count);

void glass_require(const struct glass *glass, bool holds, const char *what);

#endif
