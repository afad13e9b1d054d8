/* From a varying to the steps of a track. Between two keys it tries the keys' own eases and curves,
 * which nearly always fit; what they do not is followed by straight morphs, as few as will do. */
#ifndef GEN_LOTTIE_FIT_H
#define GEN_LOTTIE_FIT_H

#include "lottie/scene.h"

/* One step of a track, from one tick to another. */
struct period {
    uint32_t from, to;
};

struct stride {
    enum { STRIDE_SET, STRIDE_WAIT, STRIDE_MORF } kind;
    uint32_t ticks;
    struct numbers pose; /* where it ends */
    struct easing easing;
    bool is_fine; /* it goes so far that the usual precision of an ease would show */
    bool has_via;
    struct xy via[2];
};

struct strides {
    LIST(struct stride) list; /* starts with a STRIDE_SET, and ends with no STRIDE_WAIT */
    bool is_approximate;
};

struct fit_request {
    struct varying *varying;
    enum aspect aspect;
    double zoom;
    struct period shown; /* outside this, the value does not matter */
};

struct strides fit_strides(const struct fit_request *request, struct period period);

#endif
