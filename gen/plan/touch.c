#include "plan/touch.h"

#include <math.h>
#include <string.h>

struct builder {
    struct arena *arena;
    const struct plan *plan;
    const struct reach *reaches;
    struct touch_plan *touch;
    struct touch_view *views;
    size_t *first_child, *next_sibling; /* by object, among those that are kept; plus 1 */
    size_t *drawn_under;                /* by mask: an object that draws under it, plus 1 */
    bool has_priorities;
    struct map known_facts, known_forms;
};

/* A node whose facts are being listed. */
struct draft {
    struct builder *builder;
    struct touch_node *node;
    struct fact_list list;
};

static void add_constant(struct draft *draft, enum morf__fact_kind kind, int32_t value)
{
    bool is_default = kind < MORF__FACT_EXTENT && value == (kind == MORF__FACT_VISIBLE);
    if (!is_default || kind <= MORF__FACT_Y)
        *APPEND(draft->builder->arena, draft->list.facts) =
            (struct touch_fact){kind, MORF__CONSTANT, value};
}

static void add_slot(struct draft *draft, enum morf__fact_kind kind, enum morf__source source,
                     channel_id channel)
{
    struct fact_list *list = &draft->list;
    *APPEND(draft->builder->arena, list->facts) = (struct touch_fact){0};
    struct touch_fact *place = &list->facts.at[list->slot_count++];
    memmove(place + 1, place, (list->facts.count - list->slot_count) * sizeof *place);
    *place = (struct touch_fact){kind, source, 0};
    *APPEND(draft->builder->arena, draft->node->slots) = channel;
}

/* Of so many channels in a row, for as many facts. */
static void add_channels(struct draft *draft, enum morf__fact_kind kind, channel_id channel,
                         unsigned count)
{
    for (; count; count--, kind++, channel++) {
        const struct slot *slot = plan_slot(draft->builder->plan, draft->node->object, channel);
        const struct slot usual = {.shift = sort_info(channel_sort(channel)).shift};
        if (!slot->varies)
            add_constant(draft, kind, slot_stored(&usual, slot->initial));
        else if (!slot->laid && !channel_is_number(channel))
            add_slot(draft, kind, MORF__IN_BYTE, channel);
        else
            add_slot(draft, kind, slot->shift == usual.shift ? MORF__IN_WORD : MORF__IN_COORD,
                     channel);
    }
}

/* The node itself holds a place that is whole and constant. */
static void add_place(struct draft *draft)
{
    for (channel_id axis = 0; axis < 2; axis++) {
        const struct slot *slot =
            plan_slot(draft->builder->plan, draft->node->object, CHANNEL_X + axis);
        if (slot->varies || slot->initial != floor(slot->initial))
            add_channels(draft, MORF__FACT_X + axis, CHANNEL_X + axis, 1);
        else
            draft->node->place[axis] = (int)fmax(slot->initial, -INT16_MAX);
    }
}

/* What has no box gets the bounds of all that it can draw, if those are known. */
static void add_box(struct draft *draft, const struct touch_view *view)
{
    struct extent drawn = draft->builder->reaches[draft->node->object].own;
    if (view->body != MORF__BODY_DRAWN) {
        add_channels(draft, MORF__FACT_LEFT, CHANNEL_BOX_LEFT, 4);
        return;
    }
    if (view->flags & MORF__WARPED || extent_is_empty(drawn) ||
        !(fmax(range_magnitude(drawn.along[0]), range_magnitude(drawn.along[1])) < MAX_LENGTH))
        return;
    for (unsigned axis = 0; axis < 2; axis++) {
        double low = floor(drawn.along[axis].low), high = ceil(drawn.along[axis].high);
        add_constant(draft, MORF__FACT_LEFT + axis, MORF_FIXED(low));
        add_constant(draft, MORF__FACT_WIDTH + axis, MORF_FIXED(high - low));
    }
}

static void add_arc(struct draft *draft, const struct object *object)
{
    add_channels(draft, MORF__FACT_SWEEP_FROM, CHANNEL_SWEEP_FROM, 2);
    if (object->has_stroke)
        add_channels(draft, MORF__FACT_STROKE_WIDTH, CHANNEL_STROKE_WIDTH, 1);
    else
        add_constant(draft, MORF__FACT_STROKE_WIDTH, 0);
    add_channels(draft, MORF__FACT_CAP, CHANNEL_CAP, 1);
    add_channels(draft, MORF__FACT_FILL, CHANNEL_FILL, 1);
}

static void add_warp(struct draft *draft, unsigned flags)
{
    const struct slot *depth = plan_slot(draft->builder->plan, draft->node->object, CHANNEL_DEPTH);
    if (flags & MORF__MAGNIFIES)
        add_channels(draft, MORF__FACT_MAGNI, CHANNEL_MAGNI, 1);
    if (flags & MORF__WARPED && !slot_is_always(depth, 0))
        add_channels(draft, MORF__FACT_DEPTH, CHANNEL_DEPTH, 1);
    if (!(flags & MORF__TURNS))
        return;
    add_channels(draft, MORF__FACT_XANGLE, CHANNEL_XANGLE, 2);
    add_channels(draft, MORF__FACT_ANGLE, CHANNEL_ANGLE, 1);
    add_channels(draft, MORF__FACT_STRETCH_X, CHANNEL_STRETCH_X, 3);
}

/* Returns the node's flags. */
static unsigned add_facts(struct draft *draft)
{
    const struct builder *b = draft->builder;
    size_t index = draft->node->object;
    const struct object *object = &b->plan->script->objects.at[index];
    const struct touch_view *view = &b->views[index];
    unsigned flags = view->flags;
    add_place(draft);
    if (object->is_matte)
        add_constant(draft, MORF__FACT_VISIBLE, 0);
    else
        add_channels(draft, MORF__FACT_VISIBLE, CHANNEL_VISIBLE, 1);
    add_channels(draft, MORF__FACT_DISABLED, CHANNEL_DISABLED, 1);
    add_box(draft, view);
    add_channels(draft, MORF__FACT_SCROLL_X, CHANNEL_SCROLL_X, 2);
    add_channels(draft, MORF__FACT_PRI, CHANNEL_PRI, 1);
    add_channels(draft, MORF__FACT_MIRRORED, CHANNEL_MIRRORED, 1);
    if (object->touch.scroll) {
        add_channels(draft, MORF__FACT_EXTENT, CHANNEL_EXTENT_X + object->touch.scroll->way, 1);
        add_channels(draft, MORF__FACT_PADDING, CHANNEL_PADDING_X + object->touch.scroll->way, 1);
    }
    if (view->masker != NONE && view->taker != NONE && b->drawn_under[view->masker]) {
        add_constant(draft, MORF__FACT_MASKED_AS, (int32_t)b->drawn_under[view->masker] - 1);
        flags |= MORF__MASKED;
    }
    if (view->body == MORF__BODY_ARC)
        add_arc(draft, object);
    add_warp(draft, flags);
    return flags;
}

static size_t intern_facts(struct builder *b, struct fact_list list)
{
    size_t index =
        map_intern(b->arena, &b->known_facts, list.facts.count ? (void *)list.facts.at : "",
                   list.facts.count * sizeof *list.facts.at, b->touch->fact_lists.count);
    if (index == b->touch->fact_lists.count)
        *APPEND(b->arena, b->touch->fact_lists) = list;
    return index;
}

static size_t intern_form(struct builder *b, struct touch_form form)
{
    const int64_t parts[] = {(int64_t)form.facts, form.reach.x0, form.reach.y0, form.reach.x1,
                             form.reach.y1,       form.flags,    form.margin,   form.body};
    size_t index = map_intern(b->arena, &b->known_forms, arena_copy(b->arena, parts, sizeof parts),
                              sizeof parts, b->touch->forms.count);
    if (index == b->touch->forms.count)
        *APPEND(b->arena, b->touch->forms) = form;
    b->touch->flags |= form.flags;
    b->touch->bodies |= 1U << form.body;
    return index;
}

static int16_t side_of(double side)
{
    return (int16_t)fmax(INT16_MIN, fmin(side, INT16_MAX));
}

static morf_area pixels_of(struct extent extent)
{
    const struct range *along = extent.along;
    if (extent_is_empty(extent))
        return (morf_area){0, 0, 0, 0};
    return (morf_area){side_of(floor(along[0].low)), side_of(floor(along[1].low)),
                       side_of(ceil(along[0].high)), side_of(ceil(along[1].high))};
}

static void add_screen(struct builder *b)
{
    const struct script *script = b->plan->script;
    struct draft draft = {b, APPEND(b->arena, b->touch->nodes), {.object = NONE}};
    *draft.node = (struct touch_node){.object = NONE, .best = NONE};
    for (channel_id axis = 0; axis < 2; axis++) {
        if (script->is_resizable)
            add_slot(&draft, MORF__FACT_WIDTH + axis, MORF__IN_WORD, CHANNEL_WIDTH + axis);
        else
            add_constant(&draft, MORF__FACT_WIDTH + axis,
                         MORF_FIXED(axis ? script->screen_height : script->screen_width));
    }
    intern_form(b, (struct touch_form){.object = NONE, .facts = intern_facts(b, draft.list)});
}

static void add_nodes(struct builder *b, size_t first, size_t parent)
{
    struct touch_plan *touch = b->touch;
    for (size_t next = first; next; next = b->next_sibling[next - 1]) {
        size_t index = next - 1, node = touch->node_of[index] = touch->nodes.count;
        const struct touch *lines = &b->plan->script->objects.at[index].touch;
        struct draft draft = {b, APPEND(b->arena, touch->nodes), {.object = index}};
        *draft.node = (struct touch_node){.object = index, .parent = parent};
        unsigned flags = add_facts(&draft);
        morf_area rows = pixels_of(b->views[index].placed_reach);
        size_t last = b->views[index].last_taker;
        draft.node->best = b->has_priorities ? NONE : last ? last - 1 : index;
        draft.node->gate = b->views[index].is_gate ? node : touch->nodes.at[parent].gate;
        draft.node->top = rows.y0;
        draft.node->bottom = rows.y1;
        draft.node->form =
            intern_form(b, (struct touch_form){index, intern_facts(b, draft.list),
                                               pixels_of(b->views[index].reach), flags,
                                               (unsigned)lines->margin, b->views[index].body});
        if (lines->drag)
            *APPEND(b->arena, touch->drags) = node;
        if (lines->scroll)
            *APPEND(b->arena, touch->scrollers) = node;
        add_nodes(b, b->first_child[index], node);
    }
    touch->nodes.at[parent].end = touch->nodes.count;
}

/* The last child comes first. Gives that of the screen, plus 1. */
static size_t link_children(struct builder *b)
{
    const struct script *script = b->plan->script;
    size_t top = 0;
    for (size_t i = 0; i < script->objects.count; i++) {
        const struct object *object = &script->objects.at[i];
        size_t *first = object->parent == NONE ? &top : &b->first_child[object->parent];
        if (b->views[i].masker != NONE && kind_draws(object->kind) &&
            !slot_is_always(plan_slot(b->plan, i, CHANNEL_VISIBLE), 0))
            b->drawn_under[b->views[i].masker] = i + 1;
        if (b->views[i].is_kept) {
            b->has_priorities |= !slot_is_always(plan_slot(b->plan, i, CHANNEL_PRI), 0);
            b->next_sibling[i] = *first;
            *first = i + 1;
        }
    }
    return top;
}

static void list_in_order(struct builder *b)
{
    const struct script *script = b->plan->script;
    struct touch_plan *touch = b->touch;
    for (size_t i = 0; i < script->objects.count; i++) {
        if (script->objects.at[i].touch.focusable)
            *APPEND(b->arena, touch->stops) = touch->node_of[i];
    }
    for (int pri = 0; pri < MORF__HIDDEN; pri++) {
        for (size_t i = 0; i < script->objects.count; i++) {
            if (script->objects.at[i].touch.blocks &&
                plan_slot(b->plan, i, CHANNEL_PRI)->range.high == pri)
                *APPEND(b->arena, touch->blockers) = touch->node_of[i];
        }
    }
    EACH (array, script->arrays) {
        if (array->pitch != 0)
            *APPEND(b->arena, touch->lists) = array;
    }
}

const struct touch_plan *plan_touch(const struct plan *plan, const struct reach *reaches)
{
    if (!script_takes_touch(plan->script))
        return NULL;
    size_t count = plan->script->objects.count;
    struct builder b = {.arena = plan->arena,
                        .plan = plan,
                        .reaches = reaches,
                        .touch = NEW(plan->arena, struct touch_plan, 1),
                        .views = view_for_touch(plan, reaches),
                        .first_child = NEW(plan->arena, size_t, count),
                        .next_sibling = NEW(plan->arena, size_t, count),
                        .drawn_under = NEW(plan->arena, size_t, count)};
    b.touch->node_of = NEW(plan->arena, size_t, count);
    add_screen(&b);
    add_nodes(&b, link_children(&b), 0);
    list_in_order(&b);
    return b.touch;
}

/* A key may scroll each window twice, to seat an item and then to show it, and a dragged input may
 * be set and put back. */
size_t touch_events(const struct script *script)
{
    size_t events = script_takes_pointer(script) ? 2 : 0;
    EACH (object, script->objects)
        events += (object->touch.scroll ? 3U : 0U) + (object->touch.seat ? 3U : 0U);
    return events;
}
