/* What an object does with the pointer and the keys. */
#ifndef GEN_MODEL_TOUCH_H
#define GEN_MODEL_TOUCH_H

#include "base/diag.h"

/* The first two are also the numbers of their axes. */
enum way { WAY_X, WAY_Y, WAY_AROUND };

struct drag {
    enum way way;
    size_t input;
    int32_t low, high; /* at the two ends; either may be the greater */
    uint32_t step;
};

struct scroll {
    enum way way;
    size_t input;
    uint32_t snap; /* or 0 */
};

/* Of the root of a recycled instance. */
struct seat {
    size_t window;
};

struct touch {
    bool takes; /* it has a handler, or one of the lines below */
    bool focusable;
    bool holds; /* it has `on hold` */
    bool blocks;
    double margin;
    const struct drag *drag;     /* or NULL */
    const struct scroll *scroll; /* or NULL */
    const struct seat *seat;     /* or NULL */
};

struct script;

bool script_takes_pointer(const struct script *script);
bool script_takes_keys(const struct script *script);

/* Either of those. */
bool script_takes_touch(const struct script *script);

#endif
