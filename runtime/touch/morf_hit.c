/* Which object a point belongs to. The walk passes over each subtree that cannot reach the point.
 */
#include "morf_toucher.h"

struct search {
    const morf__toucher *t;
    int32_t x, y;
    unsigned found;
    uint32_t rank; /* of that one in the order of drawing, plus 1 */
};

/* An ancestor of the node being looked at. */
struct level {
    morf_point point; /* from where its children count, unless they are warped */
    uint16_t end;
    uint16_t taker; /* the nearest node at or above it that takes touch */
};

MORF__INLINE bool is_between(morf_coord coord, int16_t low, int16_t high)
{
    int32_t pixel = coord >> MORF_COORD_BITS;
    return (pixel >= low || low == INT16_MIN) && (pixel < high || high == INT16_MAX);
}

MORF__INLINE bool is_in_reach(const morf__node_form *form, morf_point point)
{
    return is_between(point.y, form->reach.y0, form->reach.y1) &&
           is_between(point.x, form->reach.x0, form->reach.x1);
}

static bool is_in_box(const morf__rect *box, morf_point point, morf_coord margin)
{
    return point.x >= box->low[0] - margin && point.x < box->high[0] + margin &&
           point.y >= box->low[1] - margin && point.y < box->high[1] + margin;
}

/* For a point that is in the box. */
static bool is_in_ellipse(const morf__rect *box, morf_point point)
{
    enum { ONE = 1 << 12, COARSER = 7 }; /* 1/8 pixel keeps the dividend to 32 bits */
    uint32_t sum = 0;
    for (unsigned axis = 0; axis < 2; axis++) {
        uint32_t size = (uint32_t)(box->high[axis] - box->low[axis]) >> COARSER;
        uint32_t twice =
            morf__distance(2 * morf__along(point, axis), box->low[axis] + box->high[axis]);
        uint32_t part = size ? morf__divide((twice >> COARSER) * ONE, size) : 0;
        sum += part * part;
    }
    return sum <= (uint32_t)ONE * ONE;
}

static bool contains(const struct search *search, unsigned node, const morf__facts *facts,
                     const morf__rect *box, morf_point point)
{
    const morf__toucher *t = search->t;
    const morf__touch_program *program = t->program;
    const morf__node_form *form = morf__form_of(t, node);
    morf_coord margin = MORF_PIXELS(form->margin);
    bool is_in = form->body == MORF__BODY_ARC ? program->arcs->contains(facts, point, margin)
                                              : is_in_box(box, point, margin);
    if (form->body == MORF__BODY_ELLIPSE && !margin)
        is_in = is_in && is_in_ellipse(box, point);
    if (form->body == MORF__BODY_DRAWN && !(margin && is_in))
        return program->asking->contains(program->inspect, t->seen, program->nodes[node].object,
                                         search->x, search->y);
    return is_in && (!(form->flags & MORF__MASKED) ||
                     program->asking->is_unmasked(program->inspect, t->seen,
                                                  (unsigned)facts->of[MORF__FACT_MASKED_AS],
                                                  search->x, search->y));
}

/* One that draws nothing itself lies at the priority of the part that contains the point. */
static void offer(struct search *search, unsigned taker, unsigned node, const morf__facts *facts)
{
    const morf__toucher *t = search->t;
    morf__facts own;
    if (taker != node && morf__form_of(t, taker)->flags & MORF__DRAWS) {
        morf__read_facts(t, taker, &own);
        facts = &own;
    }
    uint32_t pri = (uint32_t)morf__lesser(facts->of[MORF__FACT_PRI] + t->seen->priority, 7);
    uint32_t rank = (pri << 16 | t->program->nodes[taker].object) + 1;
    if (rank > search->rank) {
        search->rank = rank;
        search->found = taker;
    }
}

/* Returns whether its descendants may contain the point, and if so fills in their level. */
static MORF__NOINLINE bool look_at(struct search *search, unsigned node, struct level *level)
{
    const morf__toucher *t = search->t;
    const morf__node_form *form = morf__form_of(t, node);
    morf__facts facts;
    morf__read_facts(t, node, &facts);
    if (!facts.of[MORF__FACT_VISIBLE])
        return false;
    morf_point point = {morf__coord_add(level->point.x, -morf__coord_of(facts.of[MORF__FACT_X])),
                        morf__coord_add(level->point.y, -morf__coord_of(facts.of[MORF__FACT_Y]))};
    if (form->flags & MORF__WARPED) {
        morf_point centre = {MORF_PIXELS(2 * search->x + 1) / 2,
                             MORF_PIXELS(2 * search->y + 1) / 2};
        point = morf__to_node(t, node, centre);
    }
    if (!is_in_reach(form, point))
        return false;
    morf__rect box = morf__box_of(&facts);
    unsigned taker = form->flags & MORF__TAKES ? node : level->taker;
    if (taker && contains(search, node, &facts, &box, point))
        offer(search, taker, node, &facts);
    level[1].point.x = point.x + morf__coord_of(facts.of[MORF__FACT_SCROLL_X]);
    level[1].point.y = point.y + morf__coord_of(facts.of[MORF__FACT_SCROLL_Y]);
    level[1].taker = (uint16_t)taker;
    level[1].end = (uint16_t)(node + t->program->nodes[node].size);
    return !(form->flags & MORF__CLIPS) || is_in_box(&box, point, 0);
}

unsigned morf__hit_node(const morf__toucher *t, int32_t x, int32_t y, unsigned only)
{
    const morf__node *nodes = t->program->nodes;
    const morf__node_form *forms = t->program->forms;
    struct search search = {t, x, y, 0, 0};
    struct level levels[MORF__NODE_DEPTH + 1], *level = levels;
    level->point.x = MORF_PIXELS(2 * x + 1) / 2 - t->seen->x;
    level->point.y = MORF_PIXELS(2 * y + 1) / 2 - t->seen->y;
    level->end = nodes[0].size;
    level->taker = 0;
    for (unsigned node = 1, end = only + nodes[only].size; node < end;) {
        const morf__node *row = &nodes[node];
        const morf__node_form *form = &forms[row->form];
        while (node >= level->end)
            level--;
        morf_point point = {level->point.x - MORF_PIXELS(row->x),
                            level->point.y - MORF_PIXELS(row->y)};
        if (node == only)
            search.rank = search.found = 0;
        if (node + row->size > only &&
            (form->flags & (MORF__WANDERS | MORF__WARPED) || is_in_reach(form, point)) &&
            look_at(&search, node, level)) {
            level++;
            node++;
        } else {
            node += row->size;
        }
    }
    return !only ? search.found : morf__is_within(t, search.found, only) ? only : 0;
}

int morf__touch_hit(const morf__core *core, const morf__touch_program *program, int32_t x,
                    int32_t y)
{
    morf__toucher t;
    t.seen = core;
    t.program = program;
    unsigned node = morf__hit_node(&t, morf__clamp(x, -INT16_MAX, INT16_MAX),
                                   morf__clamp(y, -INT16_MAX, INT16_MAX), 0);
    return node ? program->nodes[node].object : MORF_NONE;
}
