#include "emit/touch.h"

#include <math.h>
#include <string.h>

#include "emit/names.h"
#include "emit/numbers.h"
#include "emit/reactions.h"
#include "emit/slots.h"
#include "plan/touch.h"

static const char *const WAYS[] = {"MORF__ALONG_X", "MORF__ALONG_Y", "MORF__AROUND"};

static size_t object_at(const struct emitter *e, size_t node)
{
    return e->touch->nodes.at[node].object;
}

static const struct touch *lines_at(const struct emitter *e, size_t node)
{
    return &e->script->objects.at[object_at(e, node)].touch;
}

static const char *offset_of(const struct emitter *e, const char *member)
{
    return TEXT(e, "offsetof(%s_layout, %s)", e->prefix, member);
}

static const char *offset_of_slot(const struct emitter *e, size_t object, channel_id channel)
{
    return offset_of(e, slot_member(e, object, channel, NULL));
}

static const char *items_member(const struct emitter *e, const struct array *array)
{
    return TEXT(e, "items_%s", name_part(e->arena, array->name));
}

static size_t window_of(const struct emitter *e, const struct array *array)
{
    return e->script->objects.at[array->roots[0]].touch.seat->window;
}

/* A layout has no boxes until it has its art. */
const char *touch_review(const struct emitter *e)
{
    const char *call = TEXT(e, "morf__touch_review(&self->core, &%s_touch_program)", e->prefix);
    return e->art == ART_IN_BANK ? TEXT(e, "self->art && %s", call) : call;
}

bool has_drags(const struct emitter *e)
{
    return e->touch && e->touch->drags.count;
}

size_t scroller_of_input(const struct emitter *e, size_t input)
{
    for (size_t i = 0; e->touch && i < e->touch->scrollers.count; i++) {
        if (lines_at(e, e->touch->scrollers.at[i])->scroll->input == input)
            return i;
    }
    return NONE;
}

bool setter_affects_touch(const struct emitter *e, size_t object, unsigned part)
{
    if (!e->touch || part & (EXPOSE_COLOR | EXPOSE_ANGLE | EXPOSE_OPACITY))
        return false;
    if (part == EXPOSE_VISIBLE && e->touch->node_of[object])
        return true;
    if (!kind_has(e->script->objects.at[object].kind, TRAIT_BOXED) && part != EXPOSE_VISIBLE)
        return false;
    EACH (node, e->touch->scrollers) {
        channel_id extent = CHANNEL_EXTENT_X + lines_at(e, *node)->scroll->way;
        if (plan_slot(e->plan->drawn, object_at(e, *node), extent)->varies)
            return true;
    }
    /* Filling in a recycled instance must stay cheap, and changes no list's length. */
    for (size_t at = object; at != NONE; at = e->script->objects.at[at].parent) {
        if (e->script->objects.at[at].touch.seat)
            return false;
    }
    return e->touch->lists.count > 0;
}

void put_touch_members(const struct emitter *e, struct buffer *header)
{
    if (!e->touch)
        return;
    put(header, "morf__touch touch;");
    if (e->touch->scrollers.count)
        put(header, "morf__trail trail;\nmorf__scroll scrolls[%zu];", e->touch->scrollers.count);
    EACH (array, e->touch->lists)
        put(header, "uint16_t %s[1 + %zu];", items_member(e, *array), (*array)->count);
}

/* Adds a table with a row on each line, and the fields of the program that name it. */
static void put_table(const struct emitter *e, struct buffer *code, struct buffer *fields,
                      const char *type, const char *name, const struct buffer *rows, size_t count)
{
    if (!count)
        return;
    put(code, "static const %s %s_%ss[] = {\n%s};\n", type, e->prefix, name, buffer_text(rows));
    put(fields, ".%ss = %s_%ss,\n.%s_count = %zu,", name, e->prefix, name, name, count);
}

static void put_node_list(const struct emitter *e, struct buffer *code, struct buffer *fields,
                          const char *name, const node_list *nodes)
{
    struct buffer rows = new_code(e);
    EACH (node, *nodes)
        put(&rows, "%s,", node_constant(e, *node));
    put_table(e, code, fields, "uint16_t", name, &rows, nodes->count);
}

static void put_drags(const struct emitter *e, struct buffer *code, struct buffer *fields)
{
    struct buffer rows = new_code(e);
    EACH (node, e->touch->drags) {
        const struct drag *drag = lines_at(e, *node)->drag;
        put(&rows, "{%s, %s, %s, %s, %s, %u},", node_constant(e, *node),
            input_constant(e, drag->input), WAYS[drag->way], integer_literal(e, drag->low),
            integer_literal(e, drag->high), drag->step);
    }
    put_table(e, code, fields, "morf__drag", "drag", &rows, e->touch->drags.count);
}

static void put_scrollers(const struct emitter *e, struct buffer *code, struct buffer *fields)
{
    struct buffer rows = new_code(e);
    EACH (node, e->touch->scrollers) {
        size_t window = object_at(e, *node);
        const struct scroll *scroll = lines_at(e, *node)->scroll;
        const struct slot *extent =
            plan_slot(e->plan->drawn, window, CHANNEL_EXTENT_X + scroll->way);
        put(&rows, "{\n.node = %s,\n.input = %s,\n.axis = %s,", node_constant(e, *node),
            input_constant(e, scroll->input), WAYS[scroll->way]);
        if (scroll->snap)
            put(&rows, ".snap = %u,", scroll->snap);
        bool recycles = false;
        EACH (array, e->touch->lists)
            recycles |= window_of(e, *array) == window;
        if (recycles)
            put(&rows, ".recycles = true,");
        if (!recycles && !extent->varies &&
            slot_is_always(plan_slot(e->plan->drawn, window, CHANNEL_MIRRORED), 0))
            put(&rows, ".is_steady = true,");
        else
            put(&rows, ".least_end = %s,",
                extent->varies ? TEXT(e, "%.0f", floor(extent->range.low)) : "INT32_MAX");
        put(&rows, ".slot = %s,\n},", offset_of_slot(e, window, CHANNEL_SCROLL_X + scroll->way));
    }
    put_table(e, code, fields, "morf__scroller", "scroller", &rows, e->touch->scrollers.count);
    if (e->touch->scrollers.count)
        put(fields, ".scrolls_at = %s,\n.trail_at = %s,\n.scrolling = &morf__scrolling,",
            offset_of(e, "scrolls"), offset_of(e, "trail"));
}

static void put_lists(const struct emitter *e, struct buffer *code, struct buffer *fields)
{
    struct buffer rows = new_code(e);
    EACH (list, e->touch->lists) {
        const struct array *array = *list;
        const char *seats = private_symbol(e, "seats", array->name);
        put(code, "static const morf__seat %s[] = {", seats);
        for (const size_t *root = array->roots; root < array->roots + array->count; root++)
            put(code, "{%s, %s, %s, %s},", node_constant(e, e->touch->node_of[*root]),
                public_constant(e, "OBJECT", e->script->objects.at[*root].name),
                offset_of_slot(e, *root, CHANNEL_ITEM_PLACE),
                offset_of_slot(e, *root, CHANNEL_HAS_ITEM));
        put(code, "};\n");
        put(&rows, "{\n.seats = %s,\n.seat_count = %zu,\n.state_at = %s,", seats, array->count,
            offset_of(e, items_member(e, array)));
        put(&rows, ".scroller = %zu,\n.pitch = %.0f,\n},",
            scroller_of_input(e, e->script->objects.at[window_of(e, array)].touch.scroll->input),
            array->pitch);
    }
    put_table(e, code, fields, "morf__list", "list", &rows, e->touch->lists.count);
    if (e->touch->lists.count)
        put(fields, ".recycling = &morf__recycling,");
}

static bool watches_hover(const struct script *script)
{
    EACH (group, script->states.groups) {
        EACH (when, group->lines) {
            if (when->condition.kind == CONDITION_HOVERED)
                return true;
        }
    }
    return false;
}

static void put_rare_fields(const struct emitter *e, struct buffer *fields)
{
    const struct touch_plan *touch = e->touch;
    if (touch->flags & (MORF__WARPED | MORF__MAGNIFIES))
        put(fields, ".warping = &morf__warping,");
    if (touch->bodies >> MORF__BODY_ARC & 1)
        put(fields, ".arcs = &morf__arcs,");
    if (touch->flags & MORF__MASKED || touch->bodies >> MORF__BODY_DRAWN & 1)
        put(fields, ".asking = &morf__asking,\n.inspect = %s_inspect_any,", e->prefix);
    if (watches_hover(e->script))
        put(fields, ".shows_hover = true,");
    if (reacts_to_touch(e))
        put(fields, ".touched = %s_touched,", e->prefix);
}

void put_touch_tables(const struct emitter *e, struct buffer *code, struct buffer *fields)
{
    if (!e->touch)
        return;
    put_touch_nodes(e, code);
    put_node_list(e, code, fields, "stop", &e->touch->stops);
    put_node_list(e, code, fields, "blocker", &e->touch->blockers);
    put_drags(e, code, fields);
    put_scrollers(e, code, fields);
    put_lists(e, code, fields);
    put_rare_fields(e, fields);
}

void put_item_cases(const struct emitter *e, struct buffer *code)
{
    for (size_t i = 0; e->touch && i < e->touch->lists.count; i++)
        put(code,
            "if (touch->x == %zu)\n"
            "morf__touch_items(&self->core, &%s_touch_program, %zu, (unsigned)touch->value);",
            e->touch->lists.at[i]->roots[0], e->prefix, i);
}

static const char *list_part(const struct emitter *e, size_t list)
{
    return public_part(e, "OBJECT", e->script->objects.at[e->touch->lists.at[list]->roots[0]].name);
}

static const char *items_call(const struct emitter *e, size_t list)
{
    return TEXT(e, "morf__touch_items(&self->core, &%s_touch_program, %zu, count);", e->prefix,
                list);
}

/* Lists that lie in the instances of an array have one setter, which takes the index. */
void put_item_setters(const struct emitter *e, struct buffer *header, struct buffer *code)
{
    struct map written = {0};
    for (size_t i = 0; e->touch && i < e->touch->lists.count; i++) {
        const char *part = list_part(e, i);
        if (map_intern_name(e->arena, &written, part, i) != i)
            continue;
        struct buffer body = new_code(e);
        bool is_indexed = strchr(e->touch->lists.at[i]->name, '[');
        for (size_t k = i, index = 0; k < e->touch->lists.count; k++) {
            if (strcmp(list_part(e, k), part) != 0)
                continue;
            if (is_indexed)
                put(&body, "if (index == %zu)", index++);
            put(&body, "%s", items_call(e, k));
        }
        const char *signature =
            TEXT(e, "void %s_set_items_%s(%s_layout *self, %sunsigned count)", e->prefix, part,
                 e->prefix, is_indexed ? "unsigned index, " : "");
        put(header, "%s;", signature);
        put_function(code, signature, &body, NULL);
    }
}
