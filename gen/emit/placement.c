#include "emit/placement.h"

const char *point_arguments(const struct emitter *e, size_t object)
{
    return TEXT(e, "%s, %s, %s", fixed_text(e, value_of(e, object, CHANNEL_X), "x"),
                fixed_text(e, value_of(e, object, CHANNEL_Y), "y"),
                fixed_text(e, value_of(e, object, CHANNEL_DEPTH), "depth"));
}

const char *space_start(const struct emitter *e, size_t object, const struct placement *placement,
                        const char *space)
{
    if (placement->parent_space)
        return TEXT(e, "morf__space_within(&%s, &%s, %s);\n", space, placement->parent_space,
                    point_arguments(e, object));
    return TEXT(e, "morf__space_at(&%s, %s, %s, %s, %s);\n", space, placement->x, placement->y,
                value_text(e, placement->z, "z", C_INT32), scale_text(e, placement->scale));
}

const char *space_turn(const struct emitter *e, size_t object, const char *space)
{
    if (!plan_tilts(e->plan, object) &&
        slot_is_always(plan_slot(e->plan, object, CHANNEL_ANGLE), 0))
        return "";
    return TEXT(e, "morf__space_turn(&%s, %s, %s, %s);\n", space,
                slot_value(e, object, CHANNEL_XANGLE), slot_value(e, object, CHANNEL_YANGLE),
                slot_value(e, object, CHANNEL_ANGLE));
}

const char *vertex_argument(const struct emitter *e, size_t object,
                            const struct placement *placement, uint32_t vertex, enum channel axis)
{
    struct value origin = value_of(e, object, axis),
                 to = value_of(e, object, channel_of_vertex(axis, vertex));
    const char *label = axis == CHANNEL_X ? "x1" : "y1";
    if (placement->parent_space)
        return fixed_text(e, length_minus(e, to, origin), label);
    return value_text(e, edge(e, placement->scale, origin, to, origin), label, C_INT32);
}

const char *vertex_arguments(const struct emitter *e, size_t object,
                             const struct placement *placement, uint32_t vertex)
{
    return TEXT(e, "%s, %s", vertex_argument(e, object, placement, vertex, CHANNEL_X),
                vertex_argument(e, object, placement, vertex, CHANNEL_Y));
}
