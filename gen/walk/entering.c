/* What a walk does on its way into a parent: it works out what the descendants inherit. */
#include "walk/placement.h"

struct entry {
    struct batch *batch;
    struct placement at;
    const struct heritage *own;
    struct block code;
};

static struct term *kept(const struct entry *entry, enum inherited kind)
{
    return term_inherited(entry->batch, entry->own, kind);
}

static void keep(struct entry *entry, enum inherited kind, struct term *value)
{
    if (heritage_keeps(entry->own, kind))
        block_assign(entry->batch, &entry->code, kept(entry, kind), value);
}

static void keep_origin(struct entry *entry)
{
    struct batch *b = entry->batch;
    for (unsigned axis = 0; axis < 2 && heritage_keeps(entry->own, INHERITED_AT); axis++) {
        struct term *place = term_member(b, kept(entry, INHERITED_AT), axis ? "y" : "x");
        block_assign(b, &entry->code, place, entry->at.origin[axis]);
        entry->at.origin[axis] = place;
    }
    keep(entry, INHERITED_Z, entry->at.z);
}

static void keep_scissor(struct entry *entry)
{
    struct batch *b = entry->batch;
    const struct placement *at = &entry->at;
    struct term *call = at->parent_space ? CALL(b, "morf__window_in", at->scissor,
                                                term_address(b, kept(entry, INHERITED_SPACE)))
                                         : CALL(b, "morf__window", at->scissor);
    for (unsigned side = 0; side < 4; side++) {
        struct term *way = box_side(at, side, at->parent_space != NULL);
        term_with(b, call, at->parent_space ? way : coord_sum(b, at->origin[side % 2], way));
    }
    keep(entry, INHERITED_SCISSOR, call);
}

static void keep_scale(struct entry *entry)
{
    struct batch *b = entry->batch;
    struct term *magni = term_channel(b, CHANNEL_MAGNI);
    if (heritage_keeps(entry->own, INHERITED_SCALE)) {
        keep(entry, INHERITED_SCALE,
             term_is(entry->at.scale, MORF_SCALE_ONE)
                 ? CALL(b, "morf__scale_of", magni)
                 : CALL(b, "morf__magnify", entry->at.scale, magni));
    } else if (heritage_keeps(entry->own, INHERITED_SPACE) && !batch_is_default(b, CHANNEL_MAGNI)) {
        struct term *scale = term_member(b, kept(entry, INHERITED_SPACE), "scale");
        block_assign(b, &entry->code, scale, CALL(b, "morf__magnify", scale, magni));
    }
}

/* Last, since the window stays where it is, and the scroll is in its children's lengths. */
static void scroll_children(struct entry *entry)
{
    struct batch *b = entry->batch;
    struct term *back[2];
    for (unsigned axis = 0; axis < 2; axis++)
        back[axis] = term_negate(b, term_channel(b, CHANNEL_SCROLL_X + axis));
    if (term_is(back[0], 0) && term_is(back[1], 0))
        return;
    if (heritage_keeps(entry->own, INHERITED_SPACE)) {
        struct term *space = term_address(b, kept(entry, INHERITED_SPACE));
        block_do(b, &entry->code,
                 CALL(b, "morf__space_within", space, space, back[0], back[1], fixed_zero(b)));
        return;
    }
    struct term *scale = kept(entry, INHERITED_SCALE);
    if (!scale) {
        int64_t *scales = NEW(b->arena, int64_t, b->count);
        for (size_t i = 0; i < b->count; i++)
            scales[i] = b->drawing->heritages[b->tasks[i].object].scale;
        scale = term_noted(b, "inner_scale", scales, NOTATION_SCALE, 0);
    }
    for (unsigned axis = 0; axis < 2 && heritage_keeps(entry->own, INHERITED_AT); axis++) {
        struct term *place = term_in(MORF_COORD_BITS, entry->at.origin[axis]);
        if (!term_is(back[axis], 0))
            block_assign(b, &entry->code, place, coord_sum(b, place, scaled(b, scale, back[axis])));
    }
}

struct block plan_entering(struct batch *b)
{
    struct entry entry = {b, place_batch(b), &b->drawing->heritages[batch_first(b)], {.uses = 0}};
    keep(&entry, INHERITED_SHOWN, entry.at.shown);
    keep(&entry, INHERITED_OPACITY, entry.at.opacity);
    keep_origin(&entry);
    if (heritage_keeps(entry.own, INHERITED_SPACE)) {
        start_space(&entry.at, &entry.code, kept(&entry, INHERITED_SPACE));
        /* A spin's angles are its own. */
        if (batch_object(b)->kind == KIND_PIVOT)
            turn_space(&entry.at, &entry.code, kept(&entry, INHERITED_SPACE));
    }
    if (heritage_keeps(entry.own, INHERITED_SCISSOR))
        keep_scissor(&entry);
    keep_scale(&entry);
    scroll_children(&entry);
    return entry.code;
}

struct block plan_light(struct batch *b)
{
    struct placement at = place_batch(b);
    struct block code = {0};
    int64_t *objects = NEW(b->arena, int64_t, b->count);
    for (size_t i = 0; i < b->count; i++)
        objects[i] = (int64_t)b->tasks[i].object;
    struct term *light = term_noted(b, "light", objects, NOTATION_CHOICE, CHANNEL_LIGHT);
    block_assign(b, &code, term_element(b, term_pointed(b, term_frames(b), "lights"), light),
                 at.parent_space ? with_own_point(&at, CALL(b, "morf__space_point",
                                                            term_address(b, at.parent_space)))
                                 : CALL(b, "morf__vector_of", at.origin[0], at.origin[1], at.z));
    return code;
}
