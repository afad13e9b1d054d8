/* Strings in the forms that morf_text_flow.h describes. */
#ifndef GEN_TEXT_STORE_H
#define GEN_TEXT_STORE_H

#include "base/buffer.h"
#include "text/shape.h"

/* The cut must have been baked. */
struct buffer store_shaped(const struct font_cut *cut, const struct shaping *shaping);

struct placement_report {
    struct buffer placed; /* empty if the text is too large for that form */
    size_t glyph_count;   /* of those that have ink */
    bool was_cut, split_a_word;
};

/* Lays a text out with the runtime's own code, so that it comes out as it would there. */
struct placement_report store_placed(struct arena *arena, const morf__text *text,
                                     size_t characters);

#endif
