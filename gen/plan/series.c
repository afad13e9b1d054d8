/* The rows of a list, or a crowd, need the items of only one. */
#include "plan/refresh.h"

enum {
    LONGEST_TURN = 64,
    LEAST_SAVED = 8 /* items, to be worth two more series */
};

/* The reach of an object with marks of its own only tells when it is off the screen. For others it
 * also picks the bands, so that one reach may stand for two only if they are about as high. */
static bool reaches_alike(const struct item *a, const struct item *b, bool are_twins)
{
    if (a->marks > 0 && a->marking != MORF__MARK_WHOLE)
        return true;
    morf_area p = extent_area(a->reach), q = extent_area(b->reach);
    morf_area both = extent_area(extent_union(a->reach, b->reach));
    int width = p.x1 - p.x0 < q.x1 - q.x0 ? p.x1 - p.x0 : q.x1 - q.x0;
    int height = p.y1 - p.y0 < q.y1 - q.y0 ? p.y1 - p.y0 : q.y1 - q.y0;
    /* Instances are worth a little more drawing, so that they share their items. */
    int slack = are_twins ? height + 32 : height / 4 + 8;
    return both.y1 - both.y0 <= height + slack && both.x1 - both.x0 <= 4 * width + 64;
}

static bool stands_for(const struct item *a, const struct item *b, size_t mark_step, bool are_twins)
{
    return a->marks == b->marks && a->marking == b->marking && a->part_shift == b->part_shift &&
           (a->may_cover == b->may_cover || are_twins) &&
           (a->marks == 0 || a->mark + mark_step == b->mark) && reaches_alike(a, b, are_twins);
}

static struct series repeats_from(const struct object *objects, const struct item *items,
                                  size_t first, size_t count, size_t item_count)
{
    struct series series = {first, item_count, .turns = 1};
    const struct item *model = &items[first];
    for (size_t i = 0; i < item_count; i++) {
        if (model[i].marks > 0 && model[i + item_count].marks > 0)
            series.mark_step = model[i + item_count].mark - model[i].mark;
    }
    for (; first + (series.turns + 1) * item_count <= count; series.turns++) {
        for (size_t i = 0; i < item_count; i++) {
            size_t other = first + series.turns * item_count + i;
            if (!stands_for(&model[i], &items[other], series.turns * series.mark_step,
                            objects[first + i].twin == objects[other].twin))
                return series;
        }
    }
    return series;
}

static size_t saved_by(struct series series)
{
    return (series.turns - 1) * series.item_count;
}

/* `to_twin` is how far on the first object's next twin is, or 0. */
static struct series best_from(const struct object *objects, const struct item *items, size_t first,
                               size_t count, size_t to_twin)
{
    struct series best = {first, 1, .turns = 1};
    if (to_twin > LONGEST_TURN && first + 2 * to_twin <= count)
        best = repeats_from(objects, items, first, count, to_twin);
    for (size_t length = 1; length <= LONGEST_TURN && first + 2 * length <= count; length++) {
        struct series series = repeats_from(objects, items, first, count, length);
        if (saved_by(series) > saved_by(best))
            best = series;
    }
    return saved_by(best) >= LEAST_SAVED ? best : (struct series){first, 1, .turns = 1};
}

static const size_t *distances_to_twins(const struct plan *plan)
{
    size_t count = plan->script->objects.count;
    size_t *distances = NEW(plan->arena, size_t, count), *later = NEW(plan->arena, size_t, count);
    for (size_t i = count; i-- > 0;) {
        size_t *next = &later[plan->script->objects.at[i].twin];
        distances[i] = *next ? *next - i : 0;
        *next = i;
    }
    return distances;
}

static void widen(struct item *model, const struct item *item)
{
    model->reach = extent_union(model->reach, item->reach);
    model->may_cover &= item->may_cover;
}

/* The objects of an instance that starts here and is worth a series of its own; else 0. One that
 * holds an array is better off with a series for that. */
static size_t size_of_instance(const struct script *script, size_t root)
{
    enum { LEAST_ITEMS = 4 };
    const struct object *objects = script->objects.at;
    const struct member *member = objects[root].member;
    if (!has_twins(&objects[root]) || root + 1 == script->objects.count ||
        !objects[root + 1].member || objects[root + 1].member->owner == member->owner)
        return 0;
    size_t end = root + 1;
    for (;
         end < script->objects.count && objects[end].parent != NONE && objects[end].parent >= root;
         end++) {
        if (objects[end].member && objects[end].member->count > member->count)
            return 0;
    }
    return end - root >= LEAST_ITEMS ? end - root : 0;
}

/* Lets a series take the items of an earlier one, if those stand for its own. */
static void borrow_items(const struct object *objects, struct item *items, struct series *series,
                         const struct series *earlier)
{
    size_t offset = 0;
    if (earlier->item_count != series->item_count)
        return;
    struct item *model = &items[earlier->first], *own = &items[series->first];
    for (size_t i = 0; i < series->item_count; i++)
        offset = own[i].marks ? own[i].mark - model[i].mark : offset;
    for (size_t i = 0; i < series->item_count; i++) {
        if (objects[earlier->first + i].twin != objects[series->first + i].twin ||
            !stands_for(&model[i], &own[i], offset, true) || offset > UINT16_MAX)
            return;
    }
    for (size_t i = 0; i < series->item_count; i++)
        widen(&model[i], &own[i]);
    series->model = earlier->first;
    series->mark_offset = offset;
}

void find_series(const struct plan *plan, struct refresh_plan *refresh)
{
    struct item *items = refresh->items;
    size_t count = plan->script->objects.count;
    const struct object *objects = plan->script->objects.at;
    const size_t *to_twins = distances_to_twins(plan);
    size_t *models = NEW(plan->arena, size_t, count); /* by first twin: a series plus 1, or 0 */
    struct series *lump = NULL; /* the last series, if it takes whatever does not repeat */
    for (size_t first = 0; first < count;) {
        struct series found = best_from(objects, items, first, count, to_twins[first]);
        size_t instance = found.turns == 1 ? size_of_instance(plan->script, first) : 0;
        if (instance)
            found.item_count = instance;
        for (size_t i = found.item_count; i < found.item_count * found.turns; i++)
            widen(&items[first + i % found.item_count], &items[first + i]);
        found.model = first;
        size_t *model = &models[objects[first].twin];
        bool is_alone = found.turns == 1 && !instance;
        if (!is_alone && *model)
            borrow_items(objects, items, &found, &refresh->series.at[*model - 1]);
        if (!is_alone && found.model == first)
            *model = refresh->series.count + 1;
        if (is_alone && lump) {
            lump->item_count++;
        } else {
            lump = APPEND(plan->arena, refresh->series);
            *lump = found;
            lump = is_alone ? lump : NULL;
        }
        first += found.item_count * found.turns;
    }
}
