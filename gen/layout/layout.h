/* Turns the lines of layout into a formula for each place and size that they give. */
#ifndef GEN_LAYOUT_LAYOUT_H
#define GEN_LAYOUT_LAYOUT_H

#include "layout/formula.h"
#include "model/script.h"

/* What a channel of an object is drawn with, in place of the value that the script sets. */
struct outcome {
    size_t object;
    channel_id channel;
    struct formula *formula;
};

struct arrangement {
    struct formulas formulas;
    LIST(struct outcome) outcomes;
};

/* What layout makes of a text, which decides how its strings can be stored. */
struct text_setting {
    const struct formula *width; /* to wrap to, or 0 */
    bool is_turned;              /* it may be turned round, so it needs an anchor */
    bool mirrors, may_mirror;    /* `mirror` is always on; it is at times */
};

/* How layout asks about text. */
struct text_ruler {
    /* One side of a text's box in pixels, if the compiler can know it. */
    bool (*measure)(struct text_ruler *ruler, size_t object, size_t language,
                    const struct formula *width, unsigned axis, int32_t *length);
    void (*note)(struct text_ruler *ruler, size_t object, struct text_setting setting);
};

/* The fonts must have been baked. NULL if the script has nothing to lay out. */
const struct arrangement *arrange_script(struct arena *arena, const struct script *script,
                                         struct text_ruler *ruler);

#endif
