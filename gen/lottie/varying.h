/* A varying is a list of numbers as a function of the tick: a constant, a property with keys, or a
 * formula of other varyings. All that is animated is one, whatever precomps it lies in. */
#ifndef GEN_LOTTIE_VARYING_H
#define GEN_LOTTIE_VARYING_H

#include "lottie/geometry.h"
#include "lottie/importer.h"

struct numbers {
    double *at;
    size_t count, capacity;
};

/* Where a value jumps, `is_before` asks for the one that it had on the way there. */
struct moment {
    double tick;
    bool is_before;
};

struct varying;

/* Appends the value to `out`, which is empty. */
typedef void varying_formula(struct varying *self, struct moment moment, struct numbers *out);

struct varying {
    struct importer *importer;
    varying_formula *formula; /* NULL for a constant */
    struct varying **inputs;
    size_t input_count;
    unsigned depth;     /* of the formulas that change under it */
    const void *detail; /* the formula's own */

    const struct keyframes *keys; /* of a property, else NULL */
    /* If it is a matrix times a position with keys: those, and the matrix. */
    const struct keyframes *route;
    struct matrix route_matrix;

    struct numbers value; /* the latest that was asked for */
    struct moment moment;
    unsigned visit;
};

/* Makes room for so many more numbers, and gives the first of them. */
double *numbers_extend(struct importer *importer, struct numbers *numbers, size_t count);
struct numbers numbers_copy(struct importer *importer, const struct numbers *numbers);

struct varying *varying_constant(struct importer *importer, const double *values, size_t count);
#define CONSTANT(importer, ...)                                                                    \
    varying_constant((importer), (const double[]){__VA_ARGS__},                                    \
                     sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

/* If every input is constant, so is the result. `detail` is copied. */
struct varying *varying_derive(varying_formula *formula, struct varying *const *inputs,
                               size_t input_count, const void *detail, size_t detail_size);
#define INPUTS(...)                                                                                \
    (struct varying *const[]){__VA_ARGS__},                                                        \
        sizeof((struct varying *const[]){__VA_ARGS__}) / sizeof(struct varying *)
#define DERIVE(formula, ...) varying_derive((formula), INPUTS(__VA_ARGS__), NULL, 0)

static inline bool varying_moves(const struct varying *varying)
{
    return varying && varying->formula;
}

/* Good until the varying is asked again. */
const struct numbers *varying_at(struct varying *varying, struct moment moment);

/* For formulas: an input's first number, or first two. */
double input_number(struct varying *self, size_t input, struct moment moment);
struct xy input_point(struct varying *self, size_t input, struct moment moment);

/* Each number times `factor`, plus `offset`. */
struct varying *varying_scaled(struct varying *varying, double factor, double offset);
/* Each number of the first times the one number of the second. */
struct varying *varying_product(struct varying *varying, struct varying *factor);
/* A point under a matrix. */
struct varying *varying_mapped(struct varying *point, struct matrix matrix);
struct varying *varying_part(struct varying *varying, size_t index);
/* The numbers of all, one after another. */
struct varying *varying_joined(struct varying *const *parts, size_t count);

typedef LIST(uint32_t) tick_list;

/* The properties that a varying depends on, and the ticks at which they come to a key: in order,
 * from 0 to the duration. */
struct key_ticks {
    LIST(const struct keyframes *) sources;
    tick_list ticks;
    tick_list bends; /* see struct keyframes; in order too */
};

struct key_ticks varying_timeline(struct varying *varying);

/* About the largest magnitude that any of the numbers has. */
double varying_peak(struct varying *varying);
bool varying_is(const struct varying *varying, double value);

#endif
