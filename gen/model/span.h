/* The values of an input that are worth a slider. */
#ifndef GEN_MODEL_SPAN_H
#define GEN_MODEL_SPAN_H

#include "model/script.h"

struct input_span {
    int32_t low, high;
};

/* Its `range` or `wrap`; or else as far as its stops and conditions reach. */
struct input_span input_span(const struct script *script, size_t index);

#endif
