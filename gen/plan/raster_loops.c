#include "plan/raster_loops.h"

#include "plan/slices.h"

static enum texel_format format_of(const struct art *art, const struct texture *texture)
{
    unsigned format = morf_image_format(art->pieces.at[texture->image].bytes);
    return format == MORF_PSMT4     ? TEXELS_4
           : format == MORF_PSMT8   ? TEXELS_8
           : format == MORF_PSMCT16 ? TEXELS_16
                                    : TEXELS_32;
}

static bool may_show_a_part(const struct plan *plan, size_t object)
{
    for (channel_id down = 0; down < 2; down++) {
        if (!slot_is_always(plan_slot(plan, object, CHANNEL_U + down), 0) ||
            !slot_is_always(plan_slot(plan, object, CHANNEL_U_SIZE + down), 1))
            return true;
    }
    return false;
}

struct raster_loops plan_raster_loops(const struct plan *plan, bool art_may_change)
{
    const struct script *script = plan->script;
    struct raster_loops loops = {.quick = !has_small_screen(plan)};
    for (size_t i = 0; i < script->objects.count; i++) {
        enum object_kind kind = script->objects.at[i].kind;
        if (!kind_draws(kind) || script->objects.at[i].is_shape)
            continue;
        bool turns = kind_has(kind, TRAIT_TURNS) || plan->objects[i].under_pivot;
        bool thin = kind == KIND_POINT || kind_has(kind, TRAIT_LINE) || (kind == KIND_BOX && turns);
        loops.lines |= thin;
        loops.quads |= turns && (!thin || kind == KIND_BOX);
        loops.any_texture |= (script->objects.at[i].exposed & EXPOSE_TEX) != 0;
        loops.parts |= may_show_a_part(plan, i) || is_sliced(plan, i);
        loops.filter |= !slot_is_always(plan_slot(plan, i, CHANNEL_LINEAR), 0);
    }
    EACH (texture, script->art.textures) {
        for (enum texel_format format = 0; format < TEXEL_FORMATS; format++)
            loops.drawn[format] |= art_may_change || format == format_of(&script->art, texture);
    }
    return loops;
}
