/* How the host commands reach a generated layout without knowing its names. Code emitted with
 * ART_IN_PROBE includes this file as "probe.h", and defines `morf_probe`. Actions, objects, inputs,
 * signals, calls, textures and pieces are numbered as in the checked script. */
#ifndef GEN_HOST_PROBE_H
#define GEN_HOST_PROBE_H

#include "morf_core.h"
#include "morf_pen.h"

struct probe_piece {
    void *bytes; /* to fill before the first call */
    size_t size;
};

struct probe {
    size_t layout_size, max_prims;
    const struct probe_piece *pieces;
    size_t piece_count;

    void (*init)(void *layout);
    void (*listen)(void *layout, morf_handler *handler, void *data);
    void (*answer)(void *layout, morf_asker *asker, void *data);
    void (*play)(void *layout, unsigned action);
    bool (*request)(void *layout, unsigned action);
    void (*stop)(void *layout, unsigned action);
    void (*seek)(void *layout, unsigned action, morf_ticks ticks);
    bool (*playing)(const void *layout, unsigned action);
    void (*set_input)(void *layout, unsigned input, int32_t value);
    bool (*clip)(void *layout, unsigned object, unsigned clip, bool force);
    void (*advance)(void *layout, morf_ticks ticks);
    size_t (*draw)(void *layout, morf_prim *prims);
    void (*inspect)(const void *layout, morf_watcher *watcher);
};

extern const struct probe morf_probe;

#endif
