/* The code that begins and ends a mask, a matte, or the true outline of a turned window. */
#include "walk/figure.h"

static struct term *object_constant(struct batch *b)
{
    return term_as(b, "unsigned", term_objects(b, NOTATION_OBJECT));
}

static struct term *begin_call(struct batch *b, struct block *code, const char *function,
                               struct term *masking, struct block *then)
{
    struct term *mask = term_address(b, block_declare(b, code, "morf__mask", "mask", NULL));
    block_do(b, then, CALL(b, "morf__mask_apply", term_pen(b), mask));
    return CALL(b, function, term_pen(b), mask, object_constant(b),
                term_is_known(masking) && masking->known.count == 1
                    ? masking
                    : term_with(b, term_new(b, TERM_CAST, "enum morf__masking"), masking));
}

struct block plan_mask(struct batch *b)
{
    struct visit visit = {.batch = b, .at = place_batch(b)};
    struct block code = {0};
    struct term *origin = term_pointed(b, term_pen(b), "origin");
    if (visit.at.parent_space) {
        visit.space = block_declare(b, &visit.code, "morf__space", "space", NULL);
        start_space(&visit.at, &visit.code, visit.space);
        block_assign(b, &visit.code, origin,
                     CALL(b, "morf__space_origin", term_address(b, visit.space)));
    } else {
        block_assign(b, &visit.code, term_member(b, origin, "x"), visit.at.origin[0]);
        block_assign(b, &visit.code, term_member(b, origin, "y"), visit.at.origin[1]);
    }
    put_mask_outline(&visit);
    struct term *masking = term_choose(b, visit.at.shown, term_channel(b, CHANNEL_MASK),
                                       term_name(b, "MORF__MASK_OFF"));
    struct term *begins = begin_call(b, &code, "morf__mask_begin", masking, &visit.code);
    block_if(b, &code, begins, visit.code);
    return code;
}

/* Each object that can be a matte has a walk of its own, which its users call. */
struct block plan_matte(struct batch *b)
{
    struct block code = {0}, body = {0};
    struct term *present = term_channel(b, CHANNEL_MATTE);
    object_list sources = matte_sources(b->plan, batch_first(b));
    EACH (source, sources) {
        struct block draws = {0};
        struct term *call = term_new(b, TERM_OWN_CALL, "matte");
        call->object = *source;
        term_with(b, term_with(b, term_with(b, call, term_self(b)), term_frames(b)), term_pen(b));
        block_do(b, &draws, call);
        int64_t *same = NEW(b->arena, int64_t, b->count);
        for (size_t i = 0; i < b->count; i++)
            same[i] = (int64_t)*source;
        block_if(b, &body,
                 sources.count == 1
                     ? term_number(b, 1, 0)
                     : term_compare(b, OPERATION_EQUAL, present,
                                    term_noted(b, "matte", same, NOTATION_CHOICE, CHANNEL_MATTE)),
                 draws);
    }
    struct term *masking = term_choose(b, place_batch(b).shown, term_channel(b, CHANNEL_MATTING),
                                       term_name(b, "MORF__MASK_OFF"));
    struct term *begins = begin_call(b, &code, "morf__matte_begin", masking, &body);
    block_if(b, &code, begins, body);
    return code;
}

struct block plan_turned_window(struct batch *b)
{
    struct placement at = place_batch(b);
    struct block code = {0};
    struct term *space = block_declare(b, &code, "morf__space", "space", NULL), *sides[4];
    start_space(&at, &code, space);
    for (unsigned side = 0; side < COUNT_OF(sides); side++)
        sides[side] = box_side(&at, side, true);
    if (!term_is(sides[0], 0) || !term_is(sides[1], 0))
        block_do(b, &code,
                 CALL(b, "morf__space_within", term_address(b, space), term_address(b, space),
                      sides[0], sides[1], fixed_zero(b)));
    block_do(b, &code,
             CALL(b, "morf__mask_window", term_pen(b), object_constant(b), term_address(b, space),
                  length_minus(b, sides[2], sides[0]), length_minus(b, sides[3], sides[1])));
    return code;
}

struct block plan_unmask(struct batch *b)
{
    struct block code = {0};
    block_do(b, &code, CALL(b, "morf__mask_end", term_pen(b)));
    return code;
}

object_list matte_sources(const struct plan *plan, size_t object)
{
    const struct slot *slot = plan_slot(plan, object, CHANNEL_MATTE);
    object_list sources = {0};
    if (!slot->varies && slot->initial >= 0)
        *APPEND(plan->arena, sources) = (size_t)slot->initial;
    struct map seen = {0};
    EACH (mode, plan->script->objects.at[object].modes) {
        const struct setting *source = slot->varies ? mode_setting(mode, CHANNEL_MATTE) : NULL;
        if (source && source->value >= 0 &&
            map_intern(plan->arena, &seen, &source->value, sizeof source->value, sources.count) ==
                sources.count)
            *APPEND(plan->arena, sources) = (size_t)source->value;
    }
    return sources;
}
