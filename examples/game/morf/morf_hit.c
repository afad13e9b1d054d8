/* Which object a point belongs to. The walk passes over each subtree that cannot reach the point,
 * or cannot lie over what has been found. */
#include "morf_toucher.h"

struct search {
    morf__toucher *t;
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

/* A whole pixel that passes an open side of a reach. */
MORF__INLINE int32_t pixel_of(morf_coord coord)
{
    int32_t pixel = coord >> MORF_COORD_BITS;
    return pixel < INT16_MIN ? INT16_MIN : pixel < INT16_MAX ? pixel : INT16_MAX - 1;
}

MORF__INLINE bool is_in_reach(const morf_area *reach, morf_point point)
{
    int32_t x = pixel_of(point.x), y = pixel_of(point.y);
    return y >= reach->y0 && y < reach->y1 && x >= reach->x0 && x < reach->x1;
}

MORF__INLINE bool is_along_box(const morf__facts *facts, unsigned axis, morf_coord coord,
                               morf_coord margin)
{
    morf_coord way = coord - morf__coord_of(facts->of[MORF__FACT_LEFT + axis]);
    return way >= -margin && way < morf__coord_of(facts->of[MORF__FACT_WIDTH + axis]) + margin;
}

static bool is_in_box(const morf__facts *facts, morf_point point, morf_coord margin)
{
    return is_along_box(facts, 0, point.x, margin) && is_along_box(facts, 1, point.y, margin);
}

/* For a point that is in the box. */
static bool is_in_ellipse(const morf__facts *facts, morf_point point)
{
    enum { ONE = 1 << 12, COARSER = 7 }; /* 1/8 pixel keeps the dividend to 32 bits */
    morf__rect box = morf__box_of(facts);
    uint32_t sum = 0;
    for (unsigned axis = 0; axis < 2; axis++) {
        uint32_t size = (uint32_t)(box.high[axis] - box.low[axis]) >> COARSER;
        uint32_t twice =
            morf__distance(2 * morf__along(point, axis), box.low[axis] + box.high[axis]);
        uint32_t part = size ? morf__divide(morf__umul(twice >> COARSER, ONE), size) : 0;
        sum += part * part;
    }
    return sum <= (uint32_t)ONE * ONE;
}

/* For all but a plain box. */
static MORF__NOINLINE bool contains(const struct search *search, unsigned node,
                                    const morf__facts *facts, morf_point point)
{
    const morf__toucher *t = search->t;
    const morf__touch_program *program = t->program;
    const morf__node_form *form = morf__form_of(t, node);
    morf_coord margin = MORF_PIXELS(form->margin);
    bool is_in = form->body == MORF__BODY_ARC ? program->arcs->contains(facts, point, margin)
                                              : is_in_box(facts, point, margin);
    if (form->body == MORF__BODY_ELLIPSE && !margin)
        is_in = is_in && is_in_ellipse(facts, point);
    if (form->body == MORF__BODY_DRAWN && !(margin && is_in))
        return program->asking->contains(program->inspect, t->seen, program->nodes[node].object,
                                         search->x, search->y);
    return is_in && (!(form->flags & MORF__MASKED) ||
                     program->asking->is_unmasked(program->inspect, t->seen,
                                                  (unsigned)facts->of[MORF__FACT_MASKED_AS],
                                                  search->x, search->y));
}

/* One that draws nothing itself lies at the priority of the part that contains the point. */
static MORF__NOINLINE int32_t priority_for(const morf__toucher *t, unsigned taker, int32_t pri)
{
    morf__facts facts;
    if (!(morf__form_of(t, taker)->flags & MORF__DRAWS))
        return pri;
    morf__read_facts(t, taker, &facts);
    return facts.of[MORF__FACT_PRI];
}

MORF__INLINE void offer(struct search *search, unsigned taker, int32_t pri)
{
    const morf__toucher *t = search->t;
    uint32_t priority = (uint32_t)morf__lesser(pri + t->seen->priority, MORF_PRIM_PRIORITY);
    uint32_t rank = (priority << 16 | t->program->nodes[taker].object) + 1;
    if (rank > search->rank) {
        search->rank = rank;
        search->found = taker;
    }
}

/* It wraps, where a saturating sum would take longer; only millions of pixels away. */
MORF__INLINE morf_coord less(morf_coord coord, morf_fixed length)
{
    return (morf_coord)(((uint32_t)coord - (uint32_t)morf__coord_of(length)) << 1) >> 1;
}

/* Returns whether its descendants matter, and if so fills in their level. */
static MORF__NOINLINE bool look_at(struct search *search, unsigned node, struct level *level)
{
    const morf__toucher *t = search->t;
    const morf__node_form *form = morf__form_of(t, node);
    unsigned flags = form->flags, taker = flags & MORF__TAKES ? node : level->taker;
    level[1].taker = (uint16_t)taker;
    /* One that only groups others has nothing to read. */
    if (!flags && !form->facts) {
        level[1].point.x = less(level->point.x, MORF_FIXED(t->program->nodes[node].x));
        level[1].point.y = less(level->point.y, MORF_FIXED(t->program->nodes[node].y));
        return true;
    }
    morf__facts facts;
    morf__read_facts(t, node, &facts);
    if (!facts.of[MORF__FACT_VISIBLE])
        return false;
    morf_point point = {less(level->point.x, facts.of[MORF__FACT_X]),
                        less(level->point.y, facts.of[MORF__FACT_Y])};
    if (flags & MORF__WARPED)
        point = morf__to_node(t, node, morf__pixel_middle(search->x, search->y));
    bool is_plain = form->body == MORF__BODY_BOX && !(flags & MORF__MASKED);
    bool box_decides = is_plain && (flags & MORF__CLIPS || t->program->nodes[node].size == 1);
    if (!box_decides && !is_in_reach(&form->reach, point))
        return false;
    bool is_first_report = taker != search->found || t->program->nodes[node].best == UINT16_MAX;
    bool is_in = taker && is_first_report &&
                 (is_plain ? is_in_box(&facts, point, MORF_PIXELS(form->margin))
                           : contains(search, node, &facts, point));
    int32_t pri = facts.of[MORF__FACT_PRI];
    if (taker == node && !(flags & MORF__WARPED) && is_in) {
        search->t->last_taker = node;
        search->t->in_last_taker = point;
    }
    if (is_in)
        offer(search, taker, taker == node ? pri : priority_for(t, taker, pri));
    level[1].point.x = less(point.x, -facts.of[MORF__FACT_SCROLL_X]);
    level[1].point.y = less(point.y, -facts.of[MORF__FACT_SCROLL_Y]);
    return !(flags & MORF__CLIPS) || (is_in && !form->margin) || is_in_box(&facts, point, 0);
}

unsigned morf__hit_node(morf__toucher *t, int32_t x, int32_t y, unsigned only)
{
    const morf__node *nodes = t->program->nodes;
    struct search search;
    search.t = t;
    search.x = x;
    search.y = y;
    search.rank = search.found = 0;
    struct level levels[MORF__NODE_DEPTH + 1], *level = levels;
    level->point = morf__pixel_middle(x, y);
    level->point.x -= t->seen->x;
    level->point.y -= t->seen->y;
    level->end = nodes[0].size;
    level->taker = 0;
    t->last_taker = 0;
    for (unsigned node = 1, end = only + nodes[only].size; node < end;) {
        while (node >= level->end)
            level--;
        const morf__node *row = &nodes[node], *last = &nodes[level->end];
        for (int32_t down = pixel_of(level->point.y);
             row < last && (down < row->top || down >= row->bottom);)
            row += row->size;
        node = (unsigned)(row - nodes);
        if (row == last || node >= end)
            continue;
        if (node == only)
            search.rank = search.found = 0;
        unsigned next = node + row->size;
        bool can_win = !search.found || row->best > nodes[search.found].object;
        if (next > only && can_win && look_at(&search, node, level)) {
            (++level)->end = (uint16_t)next;
            next = node + 1;
        }
        node = next;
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
