/* The box of each kind of object. */
#include "layout/solver.h"
#include "morf_arrange.h"
#include "morf_math.h"

struct formula *magnitude(struct solver *s, struct formula *formula)
{
    struct formula *zero = formula_number(s->all, 0, formula->shift);
    return APPLY(GREATER, formula, APPLY(SUBTRACT, zero, formula));
}

bool is_resized_by_layout(const struct object *object, unsigned axis)
{
    if (object->kind == KIND_TEXT)
        return axis == 0;
    return kind_has(object->kind, TRAIT_SIZED) && object->flipbook == NONE &&
           (object->kind != KIND_WINDOW || is_sized_window(object));
}

static struct formula *measured(struct solver *s, size_t object, unsigned axis,
                                struct formula *width)
{
    int32_t *lengths = NEW(s->arena, int32_t, s->all->languages);
    size_t known = 0;
    for (; known < s->all->languages; known++) {
        if (!s->ruler->measure(s->ruler, object, known, width, axis, &lengths[known]))
            break;
        lengths[known] = MORF_FIXED(morf__clamp(lengths[known], 0, MORF__SIZE_MAX));
    }
    if (known == s->all->languages)
        return formula_by_language(s->all, lengths, MORF_FIXED_BITS);
    struct formula read = {.kind = FORMULA_MEASURE,
                           .object = object,
                           .operands = {width},
                           .shift = MORF_FIXED_BITS,
                           .high = MORF_FIXED(MORF__SIZE_MAX),
                           .is_whole = true};
    read.operands[0] = formula_named(formula_like(s->all, read), object, "text");
    read.kind = FORMULA_MEASURED;
    read.part = axis;
    return formula_like(s->all, read);
}

static struct formula *text_length(struct solver *s, size_t object, unsigned axis,
                                   struct formula *size)
{
    if (axis)
        return measured(s, object, axis, item_of(s, object)->sides[0].size);
    return size->low > 0 ? APPLY(GREATER, APPLY(FLOOR, size, NULL), PIXELS(1))
                         : measured(s, object, axis, size);
}

static struct formula *cel_side(struct solver *s, size_t object, unsigned side)
{
    return formula_like(s->all, (struct formula){.kind = FORMULA_CEL,
                                                 .object = object,
                                                 .part = side,
                                                 .shift = MORF_FIXED_BITS,
                                                 .low = -INT32_MAX,
                                                 .high = INT32_MAX});
}

/* Negative if the object is drawn backwards. */
static struct formula *signed_length(struct solver *s, size_t index, unsigned axis,
                                     struct formula *size)
{
    const struct object *object = object_of(s, index);
    if (!kind_has(object->kind, TRAIT_BOXED))
        return s->zero;
    if (object->kind == KIND_TEXT)
        return text_length(s, index, axis, size);
    if (object->kind == KIND_ARC) {
        struct formula *radius = APPLY(GREATER, given(s, index, CHANNEL_RADIUS), s->zero);
        return APPLY(ADD, radius, radius);
    }
    if (object->flipbook != NONE)
        return APPLY(SUBTRACT, cel_side(s, index, axis + 2), cel_side(s, index, axis));
    if (object->kind == KIND_WINDOW && !is_sized_window(object))
        return APPLY(SUBTRACT, given(s, index, channel_of_vertex(CHANNEL_X, 1) + axis),
                     given(s, index, CHANNEL_X + axis));
    return size;
}

struct formula *box_length(struct solver *s, size_t object, unsigned axis, struct formula *size)
{
    return formula_named(magnitude(s, signed_length(s, object, axis, size)), object,
                         axis ? "height" : "width");
}

static struct formula *ascent_of(struct solver *s, size_t object)
{
    const struct art *art = &s->script->art;
    struct formula *ascent = s->zero;
    for (size_t font = 0; font < art->fonts.count; font++)
        ascent = CHOOSE(given_is(s, object, CHANNEL_FONT, (int32_t)font),
                        PIXELS(art->fonts.at[font].header[MORF__FONT_ASCENT]), ascent);
    return ascent;
}

struct formula *box_start(struct solver *s, size_t index, unsigned axis, struct formula *anchor)
{
    const struct object *object = object_of(s, index);
    struct formula *length = signed_length(s, index, axis, item_of(s, index)->sides[axis].size);
    if (object->kind == KIND_TEXT) {
        struct formula *before = APPLY(TEXT_PART, anchor, length);
        if (axis)
            before = CHOOSE(given(s, index, CHANNEL_BASELINE), ascent_of(s, index), before);
        return APPLY(SUBTRACT, s->zero, before);
    }
    struct formula *first = object->flipbook != NONE ? cel_side(s, index, axis) : s->zero;
    return APPLY(SUBTRACT, APPLY(ADD, first, APPLY(LESSER, length, s->zero)),
                 APPLY(FRACTION, anchor, length));
}

/* With no `anchor` and no width, a text's `align` places it against its origin. */
struct formula *own_anchor(struct solver *s, size_t index, unsigned axis)
{
    const struct text *text = object_of(s, index)->text;
    if (!text || text->has_anchor || axis)
        return given(s, index, CHANNEL_ANCHOR_X + axis);
    struct formula *half = formula_number(s->all, MORF_FIXED(1) / 2, MORF_FIXED_BITS);
    struct formula *aligned =
        CHOOSE(given_is(s, index, CHANNEL_ALIGN, MORF__ALIGN_CENTER), half,
               CHOOSE(given_is(s, index, CHANNEL_ALIGN, MORF__ALIGN_RIGHT), PIXELS(1), s->zero));
    return CHOOSE(APPLY(GREATER, item_of(s, index)->sides[0].size, s->zero), s->zero, aligned);
}
