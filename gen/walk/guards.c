/* The tests of sight.h, and where they are worth their code. */
#include <math.h>
#include <string.h>

#include "walk/placement.h"
#include "walk/sight.h"

enum {
    /* The objects that a test must spare: if it can speed up NAME_draw, and if only a refresh. */
    LEAST_SPARED = 6,
    LEAST_SPARED_IN_REFRESH = 12,
    LEAST_TURNS = 8,
    MOST_JUMPS = 32,   /* in one loop */
    MOST_PASSAGES = 64 /* under one test, so that a long walk can still be cut */
};

/* In pixels: a side beyond this counts as unbounded. */
#define FAR 400000.0

/* The morf__spread of a test. */
struct spread {
    struct extent extent;
    double pitch;
    size_t turns;
    bool downwards;
};

static struct sight *sight_for(const struct batch *b, const struct pattern *pattern)
{
    return pattern->runs->tasks->role == ROLE_VERTEX ? NULL : b->drawing->sight;
}

static size_t place_of(const struct sight *sight, const struct pattern *pattern, size_t run)
{
    const struct task_run *last = &pattern->runs[pattern->count - 1];
    const struct task *task =
        run < pattern->count ? pattern->runs[run].tasks : last->tasks + last->count;
    return (size_t)(task - sight->tasks);
}

static struct stretch runs_of(const struct sight *sight, const struct pattern *pattern,
                              size_t first, size_t end)
{
    return (struct stretch){place_of(sight, pattern, first), place_of(sight, pattern, end)};
}

static struct term *term_side(struct batch *b, double side, bool is_high)
{
    if (!(fabs(side) < FAR))
        return term_name(b, is_high ? "MORF_COORD_MAX" : "-MORF_COORD_MAX");
    double pixels = is_high ? ceil(side) + 1 : floor(side) - 1;
    return term_number(b, (int64_t)ldexp(pixels, MORF_COORD_BITS), MORF_COORD_BITS);
}

/* Declares a spread under a name, and gives the call that finds its turns. */
static struct term *find_turns(struct batch *b, struct block *code, const char *name,
                               const struct outlook *outlook, struct spread spread)
{
    static const char *const fields[] = {"left",  "top",   "right",     "bottom",
                                         "turns", "pitch", "downwards", NULL};
    const struct range *along = spread.extent.along;
    struct term *pitch =
        term_number(b, (int64_t)ldexp(spread.pitch, MORF_COORD_BITS), MORF_COORD_BITS);
    struct term *value =
        term_record(b, fields,
                    TERMS(term_side(b, along[0].low, false), term_side(b, along[1].low, false),
                          term_side(b, along[0].high, true), term_side(b, along[1].high, true),
                          term_number(b, (int64_t)spread.turns, 0), spread.turns > 1 ? pitch : NULL,
                          term_name(b, spread.downwards ? "true" : "false")));
    struct term *declared =
        term_address(b, block_declare(b, code, "static const morf__spread", name, value));
    struct term *origin = term_address(b, term_inherited(b, outlook->frame, INHERITED_AT));
    b->drawing->finds_turns = true;
    if (!outlook_has(outlook, INHERITED_SCISSOR))
        return CALL(b, "morf__turns_wanted", term_pen(b), origin, declared);
    struct term *scissor = term_address(b, term_inherited(b, outlook->frame, INHERITED_SCISSOR));
    return CALL(b, "morf__turns_within", term_pen(b), scissor, origin, declared);
}

static bool spares_enough(const struct outlook *outlook, size_t visits)
{
    size_t least = outlook_has(outlook, INHERITED_SCISSOR) ? LEAST_SPARED : LEAST_SPARED_IN_REFRESH;
    return outlook_has(outlook, INHERITED_AT) && heritage_is_near(outlook->frame) &&
           visits >= least;
}

/* Whether a band, or the screen's edge, will often leave these tasks out. */
static bool is_often_missed(const struct batch *b, const struct outlook *outlook)
{
    const double screen[2] = {b->plan->script->screen_width, b->plan->script->screen_height};
    bool moves = outlook->frame->keepers[INHERITED_AT] != NONE;
    for (int axis = 0; axis < 2; axis++) {
        struct range range = outlook->extent.along[axis];
        double seen = fmin(range.high, screen[axis]) - fmax(range.low, 0);
        if (moves ? range.high - range.low < 2 * screen[axis] : seen < screen[axis] * 2 / 3)
            return true;
    }
    return false;
}

/* `root` is the object whose descendants the tasks are for, or NONE. NULL if no test is worth it.
 */
static struct term *test_of(struct batch *b, struct block *code, const char *name,
                            const struct outlook *outlook, size_t root, size_t visits)
{
    unsigned own = root == NONE ? 0 : b->drawing->heritages[root].keeps & outlook->held;
    struct term *test = NULL;
    if (own >> INHERITED_SHOWN & 1 && visits >= LEAST_SPARED)
        test = term_or(b, term_inherited(b, outlook->frame, INHERITED_SHOWN),
                       term_pointed(b, term_pen(b), "watcher"));
    if (!spares_enough(outlook, visits) ||
        !(own >> INHERITED_SCISSOR & 1 || is_often_missed(b, outlook)))
        return test;
    struct spread spread = {.extent = outlook->extent, .turns = 1};
    struct term *any = CALL(b, "morf__any", find_turns(b, code, name, outlook, spread));
    return test ? term_and(b, test, any) : any;
}

/* Loops */

/* The spread along one axis that holds each of the extents; it has no turns if it is of no use. */
static struct spread spread_along(const struct extent *extents, size_t count, int axis)
{
    double travel = extents[count - 1].along[axis].low - extents[0].along[axis].low;
    if (!(fabs(travel) < FAR))
        return (struct spread){.turns = 0};
    struct spread spread = {no_extent(), round(16 * travel / (double)(count - 1)) / 16, count,
                            axis == 1};
    for (size_t i = 0; i < count; i++) {
        struct extent back = {{{0, 0}, {0, 0}}};
        back.along[axis].low = back.along[axis].high = -spread.pitch * (double)i;
        spread.extent = extent_union(spread.extent, extent_moved(extents[i], back));
    }
    struct range range = spread.extent.along[axis];
    if (!(range.high - range.low < fabs(travel) / 2 && range_magnitude(range) < FAR))
        spread.turns = 0;
    return spread;
}

void narrow_loop(struct batch *b, struct block *code, const struct pattern *pattern, size_t period,
                 struct term *ends[2])
{
    const struct sight *sight = sight_for(b, pattern);
    ends[0] = term_number(b, 0, 0);
    ends[1] = term_number(b, (int64_t)b->count, 0);
    if (!sight || b->count < LEAST_TURNS || pattern->kind == PATTERN_MIXED)
        return;
    struct stretch all = runs_of(sight, pattern, 0, pattern->count);
    struct outlook outlook = outlook_of(sight, all);
    if (!spares_enough(&outlook, visits_in(sight, all)))
        return;
    struct extent *extents = NEW(b->arena, struct extent, b->count);
    for (size_t i = 0; i < b->count; i++) {
        struct stretch turn = period ? runs_of(sight, pattern, i * period, (i + 1) * period)
                                     : (struct stretch){all.first + i, all.first + i + 1};
        if (!can_be_skipped(sight, turn))
            return;
        extents[i] = extent_within(sight, &outlook, turn);
    }
    struct spread spread = spread_along(extents, b->count, 1);
    if (!spread.turns)
        spread = spread_along(extents, b->count, 0);
    if (!spread.turns)
        return;
    struct term *turns = block_declare(b, code, "morf__turns", "turns",
                                       find_turns(b, code, "spread", &outlook, spread));
    turns->uses = 0;
    sight->narrowed[all.first] = all.end;
    ends[0] = term_member(b, turns, "first");
    ends[1] = term_member(b, turns, "end");
}

/* One test serves every turn, if each has just entered the parent of all that it has left to do. */
void guard_turn(struct batch *turns, struct block *body, const struct pattern *pattern,
                size_t place)
{
    const struct sight *sight = sight_for(turns, pattern);
    if (!sight || place == 0 || pattern->runs[place - 1].tasks->role != ROLE_ENTER)
        return;
    struct outlook all = {0};
    size_t visits = 0, root = NONE;
    for (size_t run = 0; run < pattern->count; run += pattern->period) {
        struct stretch rest = runs_of(sight, pattern, run + place, run + pattern->period);
        struct outlook outlook = outlook_of(sight, rest);
        root = sight->tasks[rest.first - 1].object;
        const struct heritage *entered = &turns->drawing->heritages[root];
        if (memcmp(outlook.frame->levels, entered->levels, sizeof entered->levels) != 0 ||
            memcmp(outlook.frame->keepers, entered->keepers, sizeof entered->keepers) != 0 ||
            !heritage_is_near(outlook.frame) || !can_be_skipped(sight, rest))
            return;
        all.extent = run ? extent_union(all.extent, outlook.extent) : outlook.extent;
        all.held = run ? all.held & outlook.held : outlook.held;
        all.frame = outlook.frame;
        visits += visits_in(sight, rest);
    }
    const char *name = arena_printf(turns->arena, "rest%zu", place);
    struct term *test = test_of(turns, body, name, &all, root, visits / turns->count);
    if (test)
        block_leave_if(turns, body, term_not(turns, test), STATEMENT_CONTINUE, NULL);
}

/* Switches and passages */

/* Code in pieces that can only be passed over whole: piece i begins with the task starts[i]. */
struct pieces {
    size_t *starts, count;
};

static size_t first_from(const struct pieces *pieces, size_t task)
{
    size_t low = 0;
    for (size_t high = pieces->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (pieces->starts[middle] < task)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The pieces that lie in a subtree, less any at the end that later tasks depend on. */
static struct jump jump_over(struct batch *b, const struct pieces *pieces, struct subtree subtree,
                             const char *name)
{
    const struct sight *sight = b->drawing->sight;
    struct jump jump = {.first = first_from(pieces, subtree.stretch.first)};
    size_t needed = 0, task = pieces->starts[jump.first];
    jump.end = jump.first;
    for (size_t end = jump.first + 1;
         end <= pieces->count && pieces->starts[end] <= subtree.stretch.end; end++) {
        for (; task < pieces->starts[end]; task++) {
            bool ends_outer_mask = sight->begun_at[task] < pieces->starts[jump.first];
            size_t last = ends_outer_mask ? SIZE_MAX : sight->last_use[task];
            needed = last > needed ? last : needed;
        }
        jump.end = needed < task ? end : jump.end;
    }
    struct stretch stretch = {pieces->starts[jump.first], pieces->starts[jump.end]};
    if (visits_in(sight, stretch) >= LEAST_SPARED) {
        struct outlook outlook = outlook_of(sight, stretch);
        if (sight->narrowed[stretch.first] == stretch.end)
            outlook.held &= ~(1U << INHERITED_AT);
        jump.shows =
            test_of(b, &jump.code, name, &outlook, subtree.root, visits_in(sight, stretch));
    }
    return jump;
}

static bool repeats(const jump_list *jumps, const struct jump *jump, const struct batch *b,
                    size_t root)
{
    const struct jump *last = jumps->count ? &jumps->at[jumps->count - 1] : NULL;
    return last && last->first == jump->first && last->end == jump->end &&
           !(b->drawing->heritages[root].keeps &
             (1U << INHERITED_SHOWN | 1U << INHERITED_SCISSOR | 1U << INHERITED_AT));
}

static jump_list jumps_over_subtrees(struct batch *b, const struct pieces *pieces, size_t least)
{
    const struct sight *sight = b->drawing->sight;
    jump_list jumps = {0};
    EACH (subtree, sight->subtrees) {
        if (subtree->stretch.first >= pieces->starts[pieces->count] ||
            subtree->stretch.end <= pieces->starts[0] || visits_in(sight, subtree->stretch) < least)
            continue;
        size_t depth = 0;
        for (size_t at = subtree->root; at != NONE; at = b->plan->script->objects.at[at].parent)
            depth++;
        struct jump jump =
            jump_over(b, pieces, *subtree, arena_printf(b->arena, "bounds%zu", depth));
        if (jump.shows && !repeats(&jumps, &jump, b, subtree->root))
            *APPEND(b->arena, jumps) = jump;
    }
    return jumps;
}

/* A long list of rows that differ has no subtree worth a test, so it is tested a part at a time. */
static void add_parts(struct batch *b, const struct pieces *pieces, size_t first, size_t end,
                      jump_list *jumps)
{
    size_t from = pieces->starts[first], to = pieces->starts[end];
    size_t length =
        (size_t)fmax(2.0 * LEAST_SPARED_IN_REFRESH, 2.0 * (double)(to - from) / MOST_JUMPS);
    while (to - from >= 2 * length && first < end) {
        size_t limit = pieces->starts[first] + length;
        struct subtree part = {{pieces->starts[first], limit < to ? limit : to}, NONE};
        struct jump jump = jump_over(b, pieces, part, "part");
        if (jump.shows)
            *APPEND(b->arena, *jumps) = jump;
        first = jump.end > first ? jump.end : first + 1;
    }
}

jump_list find_jumps(struct batch *b, const struct pattern *pattern)
{
    const struct sight *sight = sight_for(b, pattern);
    jump_list subtrees = {0}, jumps = {0};
    if (!sight)
        return jumps;
    struct pieces pieces = {NEW(b->arena, size_t, pattern->count + 1), pattern->count};
    for (size_t i = 0; i <= pattern->count; i++)
        pieces.starts[i] = place_of(sight, pattern, i);
    size_t least = LEAST_SPARED;
    do
        subtrees = jumps_over_subtrees(b, &pieces, least);
    while (subtrees.count > MOST_JUMPS && (least *= 2));

    /* Between the edges of those, from each to the next. */
    const struct jump *next = subtrees.at;
    for (size_t at = 0, edge; at < pieces.count; at = edge) {
        edge = pieces.count;
        EACH (jump, subtrees) {
            edge = jump->first > at && jump->first < edge ? jump->first : edge;
            edge = jump->end > at && jump->end < edge ? jump->end : edge;
        }
        /* One over the whole loop is left to guard_passages. */
        for (; next && next < subtrees.at + subtrees.count && next->first == at; next++) {
            if (next->end - next->first < pieces.count)
                *APPEND(b->arena, jumps) = *next;
        }
        add_parts(b, &pieces, at, edge, &jumps);
    }
    return jumps;
}

/* Moves the passages up to `end` into `to`, under the tests from `*next` on that begin there. */
static void wrap(struct batch *root, const struct walk *from, size_t at, size_t end,
                 const jump_list *jumps, size_t *next, struct walk *to)
{
    while (at < end) {
        if (*next == jumps->count || jumps->at[*next].first != at) {
            *APPEND(root->arena, to->passages) = from->passages.at[at++];
            continue;
        }
        const struct jump *jump = &jumps->at[(*next)++];
        struct walk inner = {0};
        wrap(root, from, at, jump->end, jumps, next, &inner);
        for (size_t i = 0; i < inner.passages.count;) {
            struct passage *passage = APPEND(root->arena, to->passages);
            struct block body = {0}, code = {0};
            *passage = (struct passage){.object = inner.passages.at[i].object};
            for (size_t taken = 0; taken < MOST_PASSAGES && i < inner.passages.count; taken++)
                block_join(root, &body, inner.passages.at[i++].code);
            EACH (statement, jump->code.statements)
                block_add(root, &code, *statement);
            block_if(root, &code, jump->shows, body);
            block_join(root, &passage->code, code);
        }
        at = jump->end;
    }
}

void guard_passages(struct batch *root, struct walk *walk, size_t tasks)
{
    const struct sight *sight = root->drawing->sight;
    struct pieces pieces = {NEW(root->arena, size_t, walk->passages.count + 1),
                            walk->passages.count};
    for (size_t i = 0; i < pieces.count; i++)
        pieces.starts[i] = (size_t)(walk->passages.at[i].first - sight->tasks);
    pieces.starts[pieces.count] = tasks;
    jump_list jumps = jumps_over_subtrees(root, &pieces, LEAST_SPARED);
    struct walk guarded = {0};
    size_t next = 0;
    wrap(root, walk, 0, pieces.count, &jumps, &next, &guarded);
    *walk = guarded;
}
