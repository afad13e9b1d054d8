/* An object file shows which functions have their address taken, but not where they are called. So
 * they are ranked by the pointers that lead to them: those of the layout's table of callbacks, say,
 * and then those of the table of actions, to which that one points. Each rank is taken to be
 * called from the deepest point of the rank before. */
#include "size/stack.h"

typedef LIST(size_t) unit_list;

struct walk {
    const struct units *units;
    size_t *depths; /* by unit: 0 until it is reached, and then 1 more than its stack */
    unit_list next_rank;
};

static bool has_type(const struct units *units, const char *sample, uint32_t type)
{
    size_t unit = unit_named(units, sample);
    if (unit == NONE)
        return false;
    EACH (use, units->list.at[unit].uses) {
        if (use->type == type)
            return true;
    }
    return false;
}

/* The program's samples show which relocations this compiler uses for calls alone. */
static bool is_call(const struct units *units, const struct unit *from, struct unit_use use)
{
    return from->is_code && units->list.at[use.unit].is_code &&
           has_type(units, "sample_calls", use.type) &&
           !has_type(units, "sample_addresses", use.type);
}

/* By direct calls, of which none is recursive. */
static size_t depth_of(struct walk *walk, size_t number)
{
    if (!walk->depths[number]) {
        const struct unit *unit = &walk->units->list.at[number];
        size_t deepest = 0;
        walk->depths[number] = 1;
        EACH (use, unit->uses) {
            size_t depth = 0;
            if (is_call(walk->units, unit, *use))
                depth = depth_of(walk, use->unit);
            else
                *APPEND(walk->units->arena, walk->next_rank) = use->unit;
            deepest = depth > deepest ? depth : deepest;
        }
        walk->depths[number] += unit->frame + deepest;
    }
    return walk->depths[number] - 1;
}

size_t deepest_stack(const struct units *units, size_t entry, size_t lender)
{
    struct walk walk = {.units = units, .depths = NEW(units->arena, size_t, units->list.count)};
    size_t total = depth_of(&walk, entry) - units->list.at[entry].frame;
    if (lender != NONE)
        depth_of(&walk, lender);
    while (walk.next_rank.count) {
        unit_list rank = {0};
        EACH (unit, walk.next_rank) {
            if (!walk.depths[*unit])
                *APPEND(units->arena, rank) = *unit;
        }
        walk.next_rank = (unit_list){0};
        size_t deepest = 0;
        EACH (unit, rank) {
            size_t depth = depth_of(&walk, *unit);
            deepest = depth > deepest ? depth : deepest;
        }
        total += deepest;
    }
    return total;
}
