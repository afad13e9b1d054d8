/* The tables of NAME_refresh. */
#include "emit/names.h"
#include "emit/parts.h"
#include "plan/outline.h"
#include "plan/raster_loops.h"
#include "walk/drawing.h"

/* The quick loops that the runtime has for each format. */
static const struct {
    const char *name;
    bool blits, filters;
} formats[TEXEL_FORMATS] = {
    [TEXELS_32] = {"psmct32", false, true},
    [TEXELS_16] = {"psmct16", true, false},
    [TEXELS_8] = {"psmt8", false, true},
    [TEXELS_4] = {"psmt4", true, true},
};

static bool needs_general_filter(const struct raster_loops *loops)
{
    bool lacks_own = loops->any_texture;
    for (enum texel_format format = 0; format < TEXEL_FORMATS; format++)
        lacks_own |= loops->drawn[format] && !formats[format].filters;
    return loops->filter && lacks_own;
}

/* Defines PREFIX_loops: those of the rasterizer that the script can reach. */
static void put_raster_loops(const struct emitter *e, struct buffer *code)
{
    struct raster_loops loops = plan_raster_loops(e->plan->drawn, e->art != ART_IN_CODE);
    put(code,
        "/* The parts of the rasterizer that this layout needs. The linker drops the rest. */");
    put(code, "static const morf__loops %s_loops = {", e->prefix);
    put(code, ".lines = %s,", loops.lines ? "morf__raster_line" : "NULL");
    put(code, ".quads = %s,", loops.quads ? "morf__raster_quad" : "NULL");
    put(code, ".filter = %s,", needs_general_filter(&loops) ? "morf__filter_any" : "NULL");
    put(code, ".parts = %s,", loops.parts ? "morf__part_texels" : "NULL");
    for (enum texel_format format = 0; format < TEXEL_FORMATS; format++) {
        const char *name = formats[format].name;
        if (!loops.drawn[format])
            continue;
        bool filters = formats[format].filters && loops.filter;
        if (loops.quick && formats[format].blits)
            put(code, ".%s.blit = morf__blit_%s,", name, name);
        if (loops.quick)
            put(code, ".%s.run = morf__run_%s,", name, name);
        if (filters)
            put(code, ".%s.filter = morf__filter_%s,", name, name);
    }
    put(code, "};\n");
}

static const char *object_name(const struct emitter *e, size_t object)
{
    return e->script->objects.at[object].name;
}

static const char *mark_symbol(const struct emitter *e, size_t owner)
{
    return private_symbol(e, "mark", object_name(e, owner));
}

/* Each is counted from the one before, so that a new object changes few lines. */
static void put_mark_numbers(const struct emitter *e, struct buffer *code,
                             const struct refresh_plan *refresh)
{
    struct buffer numbers = new_code(e);
    const struct item *last = NULL;
    EACH (series, refresh->series) {
        for (size_t i = series->first; i < series->first + series->item_count; i++) {
            const struct item *item = &refresh->items[i];
            if (item->marks == 0 || (last && last->owner == item->owner))
                continue;
            if (last)
                put(&numbers, "%s = %s + %zu,", mark_symbol(e, item->owner),
                    mark_symbol(e, last->owner), item->mark - last->mark);
            else
                put(&numbers, "%s,", mark_symbol(e, item->owner));
            last = item;
        }
    }
    if (last)
        put(code,
            "/* Where a display keeps what the panel shows of each object that can change. */\n"
            "enum {\n%s};\n",
            buffer_text(&numbers));
}

static const char *marking_name(enum morf__marking marking)
{
    switch (marking) {
    case MORF__MARK_NONE:
        break;
    case MORF__MARK_WHOLE:
        return "MORF__MARK_WHOLE";
    case MORF__MARK_SPRITE:
        return "MORF__MARK_SPRITE";
    case MORF__MARK_PARTS:
        return "MORF__MARK_PARTS";
    case MORF__MARK_TEXT:
        return "MORF__MARK_TEXT";
    case MORF__MARK_RING:
        return "MORF__MARK_RING";
    }
    return "MORF__MARK_NONE";
}

static const char *traits_text(const struct emitter *e, const struct item *item)
{
    return TEXT(e, "%s%s%s", marking_name(item->marking),
                item->may_cover ? " | MORF__MAY_COVER" : "",
                item->part_shift ? TEXT(e, " | %u << MORF__PART_SHIFT", item->part_shift) : "");
}

static const char *reach_text(const struct emitter *e, struct extent extent)
{
    morf_area area = extent_area(extent);
    if (area.x0 == INT16_MIN && area.y0 == INT16_MIN && area.x1 == INT16_MAX &&
        area.y1 == INT16_MAX)
        return "MORF__ANYWHERE";
    return TEXT(e, "{.x0 = %d, .y0 = %d, .x1 = %d, .y1 = %d}", area.x0, area.y0, area.x1, area.y1);
}

static const char *items_symbol(const struct emitter *e, const struct series *series)
{
    return private_symbol(e, "items_from", object_name(e, series->model));
}

static void put_items(const struct emitter *e, struct buffer *code,
                      const struct refresh_plan *refresh, const struct series *series)
{
    put(code, "static const morf__item %s[] = {", items_symbol(e, series));
    for (size_t i = series->first; i < series->first + series->item_count; i++) {
        const struct item *item = &refresh->items[i];
        put(code, "{.reach = %s, .mark = %s, .marks = %zu, .traits = %s}, /* \"%s\" */",
            reach_text(e, item->reach), item->marks ? mark_symbol(e, item->owner) : "0",
            item->marks, traits_text(e, item), comment_text(e->arena, object_name(e, i)));
    }
    put(code, "};\n");
}

/* A single line is the one shape that costs more to set up than to draw a few more rows of. */
static bool has_costly_rows(const struct emitter *e, size_t index)
{
    const struct object *object = &e->script->objects.at[index];
    if (!object->is_shape || !kind_has(object->kind, TRAIT_LINE))
        return object->is_shape;
    struct shape_facts facts = shape_facts(e->plan->drawn, index);
    return is_painted(facts.fill) || !facts.stroke.round || object->vertex_count > 2;
}

static void put_scene(const struct emitter *e, struct buffer *code,
                      const struct refresh_plan *refresh)
{
    bool covers = false, text = false, rings = false, shapes = false;
    for (size_t i = 0; i < e->script->objects.count; i++) {
        covers |= refresh->items[i].may_cover;
        text |= refresh->items[i].marking == MORF__MARK_TEXT;
        rings |= refresh->items[i].marking == MORF__MARK_RING;
        shapes |= has_costly_rows(e, i);
    }
    put(code, "static const morf__scene %s_scene = {", e->prefix);
    put(code, ".walk = %s_walk,\n.series = %s_series,\n.loops = &%s_loops,", e->prefix, e->prefix,
        e->prefix);
    if (covers)
        put(code, ".find_covers = morf__find_covers,");
    if (text && !has_small_screen(e->plan))
        put(code, ".knows_text = morf__knows_text,");
    if (rings)
        put(code, ".mark_ring = morf__mark_ring,");
    if (shapes)
        put(code, ".has_shapes = true,");
    if (e->drawing->finds_turns)
        put(code, ".find_turns = morf__turns_within,");
    put(code, ".marks = %zu,\n.pris = 0x%02X,\n};", refresh->marks, e->plan->pris);
}

void put_refresh_tables(const struct emitter *e, struct buffer *code,
                        const struct refresh_plan *refresh)
{
    put_raster_loops(e, code);
    put_mark_numbers(e, code, refresh);
    EACH (series, refresh->series) {
        if (series->model == series->first)
            put_items(e, code, refresh, series);
    }
    put(code, "static const morf__series %s_series[] = {", e->prefix);
    EACH (series, refresh->series) {
        put(code, "{.items = %s, .first = %s, .item_count = %zu, .mark_step = %zu%s},",
            items_symbol(e, series), object_number(e, series->first), series->item_count,
            series->mark_step,
            series->mark_offset ? TEXT(e, ", .mark_offset = %zu", series->mark_offset) : "");
    }
    put(code, "{.first = UINT16_MAX},\n};\n");
    put_scene(e, code, refresh);
}
