/* How the host commands reach a generated layout without knowing its names. Code emitted with
 * ART_IN_PROBE includes this file as "probe.h", and defines `morf_probe`. Actions, objects, inputs,
 * signals, calls, textures and pieces are numbered as in the checked script. */
#ifndef GEN_HOST_PROBE_H
#define GEN_HOST_PROBE_H

#include "morf_bank.h"
#include "morf_core.h"
#include "morf_pen.h"

struct probe_piece {
    void *bytes; /* to fill before the first call */
    size_t size;
};

/* A call of one of the setters. */
struct probe_setting {
    uint32_t part;  /* an EXPOSE bit of the script's model, or 0 for the text */
    uint32_t index; /* of a vertex; or of a texture, as the generated header numbers them */
    int32_t numbers[2];
    morf_color color;
};

/* A call about the pointer or the keys. */
struct probe_touch {
    enum { PROBE_POINTER, PROBE_WHEEL, PROBE_KEY, PROBE_FOCUS, PROBE_ITEMS } call;
    int32_t x, y;  /* for PROBE_ITEMS, `x` is the root of the array's first instance */
    int32_t value; /* whether the pointer is down, the key, or the number of items */
};

/* The text of a string that is stored as glyphs. */
struct probe_phrase {
    const void *stored;
    const char *text;
};

struct probe {
    size_t layout_size, max_prims;
    const struct probe_piece *pieces;
    size_t piece_count;
    const struct probe_phrase *phrases; /* ends with NULL */

    void (*init)(void *layout);
    void (*listen)(void *layout, morf_handler *handler, void *data);
    void (*answer)(void *layout, morf_asker *asker, void *data);
    void (*play)(void *layout, unsigned action);
    bool (*request)(void *layout, unsigned action);
    void (*stop)(void *layout, unsigned action);
    void (*seek)(void *layout, unsigned action, morf_ticks ticks);
    bool (*playing)(const void *layout, unsigned action);
    /* These two are NULL if no object has `expose motion`. */
    bool (*perform)(void *layout, const morf_action *action, int root);
    bool (*performing)(const void *layout, const morf_action *action);
    void (*set_input)(void *layout, unsigned input, int32_t value);
    int32_t (*input)(const void *layout, unsigned input);
    void (*set)(void *layout, unsigned object, const struct probe_setting *setting,
                const char *text);
    /* A number of an object that a test measures, or of an ancestor. One that never changes is left
     * as it is. */
    void (*read)(const void *layout, unsigned object, uint32_t channel, double *value);
    void (*resize)(void *layout, int32_t width, int32_t height); /* NULL unless it is resizable */
    bool (*clip)(void *layout, unsigned object, unsigned clip, bool force);
    int (*touch)(void *layout, const struct probe_touch *touch); /* NULL if it takes none */
    void (*advance)(void *layout, morf_ticks ticks);
    size_t (*draw)(void *layout, morf_prim *prims);
    void (*inspect)(const void *layout, morf_watcher *watcher);
};

extern const struct probe morf_probe;

#endif
