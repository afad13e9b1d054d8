/* Sprites, zooms and spins. */
#include "plan/figure.h"
#include "plan/reach.h"

static const char *const side_names[] = {"left", "top", "right", "bottom"};

struct term *with_rect(const struct visit *visit, struct term *call, bool in_script_units)
{
    struct batch *b = visit->batch;
    for (unsigned side = 0; side < COUNT_OF(side_names); side++)
        term_with(b, call,
                  term_called(b, side_names[side], box_side(&visit->at, side, in_script_units)));
    return call;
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
    if (visit->space)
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
        if (!kind_has(object->kind, TRAIT_TEXTURED) || (is_fill && !visits_in_space(plan, i)))
            continue;
        if (drawing->art_in_bank || visits_in_space(plan, i) ||
            !shows_only_whole_textures(plan, i) ||
            !(along[0].high - along[0].low <= MORF__SMALL_QUAD) ||
            !(along[1].high - along[1].low <= MORF__SMALL_QUAD))
            return false;
    }
    return true;
}
