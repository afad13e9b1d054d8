/* Sprites, zooms and spins. */
#include "plan/reach.h"
#include "plan/slices.h"
#include "walk/figure.h"

static const char *const side_names[] = {"left", "top", "right", "bottom"};

struct term *with_rect(const struct visit *visit, struct term *call, bool in_script_units)
{
    struct batch *b = visit->batch;
    for (unsigned side = 0; side < COUNT_OF(side_names); side++)
        term_with(b, call,
                  term_called(b, side_names[side], box_side(&visit->at, side, in_script_units)));
    return call;
}

static struct term *term_slices(struct visit *visit)
{
    static const char *const fields[] = {"left", "top", "right", "bottom", "width", "height", NULL};
    struct batch *b = visit->batch;
    struct term *values[COUNT_OF(fields)] = {0};
    bool has_margins = false;
    for (channel_id side = 0; side < COUNT_OF(side_names); side++) {
        values[side] = term_channel(b, CHANNEL_SLICE_LEFT + side);
        has_margins |= !term_is(values[side], 0);
    }
    if (!has_margins)
        return term_name(b, "NULL");
    for (unsigned axis = 0; axis < 2; axis++)
        values[COUNT_OF(side_names) + axis] =
            term_called(b, axis ? "height" : "width", own_length(&visit->at, axis));
    return term_address(b, block_declare(b, &visit->code, "morf__slices", "slices",
                                         term_record(b, fields, values)));
}

static struct term *call_in_parts(struct visit *visit)
{
    struct batch *b = visit->batch;
    struct term *pen = term_pen(b), *slices = term_slices(visit);
    if (visit->space)
        return with_rect(
            visit, CALL(b, "morf__put_sliced_rect_in", pen, slices, term_address(b, visit->space)),
            true);
    if (batch_is_default(b, CHANNEL_ANGLE))
        return with_rect(visit, CALL(b, "morf__put_sliced_rect", pen, slices), false);
    return term_with(b, with_rect(visit, CALL(b, "morf__put_sliced_spin", pen, slices), false),
                     term_channel(b, CHANNEL_ANGLE));
}

void put_rect(struct visit *visit)
{
    struct batch *b = visit->batch;
    struct term *pen = term_pen(b), *call;
    bool has_cel = batch_object(b)->flipbook != NONE;
    bool is_small = b->drawing->has_only_small_rects;
    if (has_cel)
        block_assign(b, &visit->code, term_member(b, visit->look, "texture"),
                     term_address(b, term_member(b, term_name(b, "cel"), "texture")));
    if (is_drawn_in_parts(b->plan, batch_first(b)))
        call = call_in_parts(visit);
    else if (visit->space)
        call = with_rect(visit, CALL(b, "morf__put_rect_in", pen, term_address(b, visit->space)),
                         true);
    else if (!batch_is_default(b, CHANNEL_ANGLE))
        call = term_with(
            b,
            with_rect(visit, CALL(b, is_small ? "morf__put_small_spin" : "morf__put_spin", pen),
                      false),
            term_channel(b, CHANNEL_ANGLE));
    else if (has_cel || !batch_is_default(b, CHANNEL_TEXTURE))
        call = with_rect(visit, CALL(b, is_small ? "morf__put_small_rect" : "morf__put_rect", pen),
                         false);
    else
        call = with_rect(visit, CALL(b, "morf__put_fill", pen), false);
    block_do(b, &visit->code, call);
}

static bool shows_only_whole_textures(const struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    bool whole = object->flipbook == NONE && !(object->exposed & EXPOSE_TEX);
    for (channel_id channel = CHANNEL_U; channel <= CHANNEL_V_SIZE; channel++)
        whole &= slot_is_always(plan_slot(plan, index, channel), channel_info(channel)->initial);
    EACH (mode, object->modes) {
        const struct setting *setting = mode_setting(mode, CHANNEL_TEXTURE);
        if (!setting || setting->value < 0)
            continue;
        const struct texture *texture = &plan->script->art.textures.at[(size_t)setting->value];
        whole &= !texture->trimmable && texture->picture.width < MORF_IMAGE_MAX &&
                 texture->picture.height < MORF_IMAGE_MAX;
    }
    return whole;
}

bool has_only_small_rects(const struct drawing *drawing)
{
    const struct plan *plan = drawing->plan;
    const struct reach *reaches = drawing->reaches;
    for (size_t i = 0; i < plan->script->objects.count; i++) {
        const struct object *object = &plan->script->objects.at[i];
        const struct range *along = reaches[i].own.along;
        bool is_fill = object->flipbook == NONE &&
                       slot_is_always(plan_slot(plan, i, CHANNEL_TEXTURE), -1) &&
                       slot_is_always(plan_slot(plan, i, CHANNEL_ANGLE), 0);
        if (!kind_has(object->kind, TRAIT_TEXTURED) || (is_fill && !visits_in_space(plan, i)) ||
            is_drawn_in_parts(plan, i))
            continue;
        if (drawing->art_in_bank || visits_in_space(plan, i) ||
            !shows_only_whole_textures(plan, i) ||
            !(along[0].high - along[0].low <= MORF__SMALL_QUAD) ||
            !(along[1].high - along[1].low <= MORF__SMALL_QUAD))
            return false;
    }
    return true;
}
