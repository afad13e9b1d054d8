/* The kinds of object. */
#ifndef GEN_MODEL_KIND_H
#define GEN_MODEL_KIND_H

#include <stdbool.h>
#include <stdint.h>

enum trait {
    TRAIT_DRAWS = 1 << 0,
    TRAIT_LINE = 1 << 1,     /* each vertex has a colour of its own */
    TRAIT_TEXTURED = 1 << 2, /* it takes `tex` */
    TRAIT_SIZED = 1 << 3,    /* it takes `size` */
    TRAIT_BOXED = 1 << 4,    /* it has a box, which `anchor` places */
    TRAIT_TURNS = 1 << 5,    /* it takes the three angles */
    TRAIT_BLENDS = 1 << 6,   /* it starts with `blend normal` */
    TRAIT_SHAPE = 1 << 7,    /* it is always smooth; a line is so only with `fill` or `stroke` */
};

#define SHAPE_TRAITS (TRAIT_DRAWS | TRAIT_BLENDS | TRAIT_SHAPE)

/* Every kind, as ROW(ID, KEYWORD, VERTICES, TRAITS, with). A strip says how many vertices it has.
 */
/* clang-format off */
#define OBJECT_KINDS(ROW, with)                                                                    \
    ROW(KIND_EMPTY,  "empty",  1, TRAIT_SIZED | TRAIT_BOXED, with)                                 \
    ROW(KIND_PIVOT,  "pivot",  1, TRAIT_SIZED | TRAIT_BOXED | TRAIT_TURNS, with)                   \
    ROW(KIND_WINDOW, "window", 2, TRAIT_SIZED | TRAIT_BOXED, with)                                 \
    ROW(KIND_POINT,  "point",  1, TRAIT_DRAWS, with)                                               \
    ROW(KIND_LINE,   "line",   2, TRAIT_DRAWS | TRAIT_LINE, with)                                  \
    ROW(KIND_STRIP,  "lstrip", 2, TRAIT_DRAWS | TRAIT_LINE, with)                                  \
    ROW(KIND_BOX,    "box",    2, TRAIT_DRAWS, with)                                               \
    ROW(KIND_SPRITE, "sprite", 1, TRAIT_DRAWS | TRAIT_TEXTURED | TRAIT_SIZED | TRAIT_BOXED, with)  \
    ROW(KIND_ZOOM,   "zoom",   2, TRAIT_DRAWS | TRAIT_TEXTURED, with)                              \
    ROW(KIND_SPIN,   "spin",   1, TRAIT_DRAWS | TRAIT_TEXTURED | TRAIT_SIZED | TRAIT_TURNS, with)  \
    ROW(KIND_TEXT,   "text",   1, TRAIT_DRAWS | TRAIT_BOXED | TRAIT_BLENDS, with)                    \
    ROW(KIND_RECT,   "rect",   1, SHAPE_TRAITS | TRAIT_SIZED | TRAIT_BOXED, with)                  \
    ROW(KIND_ELLIPSE, "ellipse", 1, SHAPE_TRAITS | TRAIT_SIZED | TRAIT_BOXED, with)                \
    ROW(KIND_ARC,    "arc",    1, SHAPE_TRAITS | TRAIT_BOXED, with)                                \
    ROW(KIND_PATH,   "path",   1, SHAPE_TRAITS, with)
/* clang-format on */

#define KIND_ID(id, keyword, vertices, traits, with) id,
enum object_kind { OBJECT_KINDS(KIND_ID, ) };

/* A constant set of kinds, with a bit for each that has all of these traits. */
/* NOLINTBEGIN(bugprone-macro-parentheses): it is one term of a sum */
#define KIND_BIT(id, keyword, vertices, traits, wanted)                                            \
    +((((traits) & (wanted)) == (wanted)) << (id))
/* NOLINTEND(bugprone-macro-parentheses) */
#define KINDS_WITH(wanted) (0 OBJECT_KINDS(KIND_BIT, wanted))

struct kind_info {
    const char *keyword;
    uint32_t vertex_count;
    unsigned traits;
};

extern const struct kind_info KINDS[];

static inline bool kind_has(enum object_kind kind, enum trait trait)
{
    return (KINDS[kind].traits & trait) != 0;
}

static inline bool kind_draws(enum object_kind kind)
{
    return kind_has(kind, TRAIT_DRAWS);
}

#endif
