/* Reading the nodes: where each is, and whether it shows. */
#include "morf_toucher.h"

void morf__read_facts(const morf__toucher *t, unsigned node, morf__facts *facts)
{
    const morf__node *row = &t->program->nodes[node];
    const morf__node_form *form = &t->program->forms[row->form];
    const uint32_t *slot = &t->program->slots[row->first_slot];
    int32_t *of = facts->of;
    of[MORF__FACT_X] = MORF_FIXED(row->x);
    of[MORF__FACT_Y] = MORF_FIXED(row->y);
    of[MORF__FACT_VISIBLE] = 1;
    of[MORF__FACT_DISABLED] = of[MORF__FACT_PRI] = of[MORF__FACT_MIRRORED] = 0;
    of[MORF__FACT_LEFT] = of[MORF__FACT_TOP] = of[MORF__FACT_WIDTH] = of[MORF__FACT_HEIGHT] = 0;
    of[MORF__FACT_SCROLL_X] = of[MORF__FACT_SCROLL_Y] = 0;
    if (!form->facts)
        return;
    const morf__fact *fact = form->facts, *end = fact + form->fact_count;
    for (const morf__fact *constants = fact + form->slot_count; fact < constants; fact++) {
        const void *place = (const char *)t->seen + *slot++;
        of[fact->kind] = fact->source == MORF__IN_WORD   ? *(const int32_t *)place
                         : fact->source == MORF__IN_BYTE ? *(const uint8_t *)place
                                                         : morf__fixed_of(*(const int32_t *)place);
    }
    for (; fact < end; fact++)
        of[fact->kind] = fact->value;
}

morf__rect morf__box_of(const morf__facts *facts)
{
    morf__rect box;
    for (unsigned axis = 0; axis < 2; axis++) {
        box.low[axis] = morf__coord_of(facts->of[MORF__FACT_LEFT + axis]);
        box.high[axis] = box.low[axis] + morf__coord_of(facts->of[MORF__FACT_WIDTH + axis]);
    }
    return box;
}

static bool chain_shows(const morf__toucher *t, unsigned node, bool must_be_enabled)
{
    const morf__node *nodes = t->program->nodes;
    for (node = nodes[node].gate; node; node = nodes[nodes[node].parent].gate) {
        morf__facts facts;
        morf__read_facts(t, node, &facts);
        if (!facts.of[MORF__FACT_VISIBLE] || (must_be_enabled && facts.of[MORF__FACT_DISABLED]))
            return false;
    }
    return true;
}

bool morf__node_shows(const morf__toucher *t, unsigned node)
{
    return chain_shows(t, node, false);
}

bool morf__node_is_live(const morf__toucher *t, unsigned node)
{
    return chain_shows(t, node, true);
}

/* Of a node that is not warped. */
static morf_point origin_of(const morf__toucher *t, unsigned node)
{
    morf_point origin = {t->seen->x, t->seen->y};
    for (unsigned at = node; at; at = morf__parent_of(t, at)) {
        morf__facts facts;
        morf__read_facts(t, at, &facts);
        origin.x = morf__coord_add(origin.x, morf__coord_of(facts.of[MORF__FACT_X]));
        origin.y = morf__coord_add(origin.y, morf__coord_of(facts.of[MORF__FACT_Y]));
        if (at != node) {
            origin.x -= morf__coord_of(facts.of[MORF__FACT_SCROLL_X]);
            origin.y -= morf__coord_of(facts.of[MORF__FACT_SCROLL_Y]);
        }
    }
    return origin;
}

morf_point morf__to_node(const morf__toucher *t, unsigned node, morf_point on_screen)
{
    if (morf__form_of(t, node)->flags & MORF__WARPED)
        return t->program->warping->to_node(t, node, on_screen);
    morf_point origin = origin_of(t, node);
    morf_point point = {morf__coord_add(on_screen.x, -origin.x),
                        morf__coord_add(on_screen.y, -origin.y)};
    return point;
}

morf_point morf__to_screen(const morf__toucher *t, unsigned node, morf_point in_node)
{
    if (morf__form_of(t, node)->flags & MORF__WARPED)
        return t->program->warping->to_screen(t, node, in_node);
    morf_point origin = origin_of(t, node);
    morf_point point = {morf__coord_add(in_node.x, origin.x), morf__coord_add(in_node.y, origin.y)};
    return point;
}

static const morf__rect no_rect = {{MORF_COORD_MAX, MORF_COORD_MAX},
                                   {-MORF_COORD_MAX, -MORF_COORD_MAX}};

static void take_in(morf__rect *rect, morf_coord x, morf_coord y)
{
    for (unsigned axis = 0; axis < 2; axis++) {
        rect->low[axis] = morf__lesser(rect->low[axis], axis ? y : x);
        rect->high[axis] = morf__greater(rect->high[axis], axis ? y : x);
    }
}

morf__rect morf__mapped(const morf__toucher *t, unsigned node, morf__rect rect,
                        morf__point_map *mapping)
{
    /* Two opposite corners will do for what is only moved. */
    unsigned stride = morf__form_of(t, node)->flags & MORF__WARPED ? 1 : 3;
    morf__rect bounds = no_rect;
    for (unsigned i = 0; i < 4; i += stride) {
        morf_point corner = {i & 1 ? rect.high[0] : rect.low[0],
                             i & 2 ? rect.high[1] : rect.low[1]};
        corner = mapping(t, node, corner);
        take_in(&bounds, corner.x, corner.y);
    }
    return bounds;
}

morf__rect morf__bounds_of(const morf__toucher *t, unsigned node)
{
    const morf__node *nodes = t->program->nodes;
    morf__rect bounds = no_rect, own = no_rect;
    for (unsigned at = node; at < node + nodes[node].size;) {
        morf__facts facts;
        morf__read_facts(t, at, &facts);
        morf__rect box = morf__mapped(t, at, morf__box_of(&facts), morf__to_screen);
        bool is_empty = !facts.of[MORF__FACT_WIDTH] && !facts.of[MORF__FACT_HEIGHT];
        if (at == node)
            own = box;
        if (facts.of[MORF__FACT_VISIBLE] && !is_empty) {
            take_in(&bounds, box.low[0], box.low[1]);
            take_in(&bounds, box.high[0], box.high[1]);
        }
        at += facts.of[MORF__FACT_VISIBLE] && is_empty ? 1 : nodes[at].size;
    }
    return bounds.low[0] <= bounds.high[0] ? bounds : own;
}
