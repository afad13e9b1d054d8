/* Which objects need a node, and how far each can reach. */
#include <math.h>

#include "plan/arrangement.h"
#include "plan/touch.h"

/* Objects times languages: beyond this, all languages are looked at together. */
enum { MOST_LOOKS = 1 << 18 };

struct viewer {
    const struct plan *plan;
    const struct object *objects;
    const struct reach *reaches;
    struct touch_view *views;
    size_t language; /* or NONE for all */
};

static struct range range_of(const struct viewer *v, size_t object, channel_id channel)
{
    const struct slot *slot = plan_slot(v->plan, object, channel);
    const struct formula *formula = slot->laid && v->language != NONE
                                        ? v->plan->laying->by_place[slot->laid - 1]->formula
                                        : NULL;
    return formula && formula_is_known(formula)
               ? only(ldexp(formula_in(formula, v->language), -formula->shift))
               : slot->range;
}

static bool is_always(const struct viewer *v, size_t object, channel_id channel, double value)
{
    return slot_is_always(plan_slot(v->plan, object, channel), value);
}

static struct extent extent_of(const struct viewer *v, size_t object, channel_id first)
{
    return (struct extent){{range_of(v, object, first), range_of(v, object, first + 1)}};
}

/* Whether nothing but `anchor` places its box against its origin. */
static bool hangs_from_anchor(const struct viewer *v, size_t index, channel_id axis)
{
    const struct object *object = &v->objects[index];
    if (object->kind == KIND_TEXT)
        return object->text->has_anchor && (!axis || is_always(v, index, CHANNEL_BASELINE, 0));
    return object->flipbook == NONE && object->kind != KIND_WINDOW &&
           range_of(v, index, CHANNEL_WIDTH + axis).low >= 0;
}

/* All that its box can cover; or with `surely`, what it always does. */
static struct extent box_of(const struct viewer *v, size_t object, bool surely)
{
    struct extent box;
    for (channel_id axis = 0; axis < 2; axis++) {
        struct range start = range_of(v, object, CHANNEL_BOX_LEFT + axis);
        struct range length = range_of(v, object, CHANNEL_BOX_WIDTH + axis);
        struct range end = range_sum(start, length);
        /* Such a box starts sooner as it grows, which the sum of the ranges does not show. */
        if (hangs_from_anchor(v, object, axis)) {
            double after = 1 - range_of(v, object, CHANNEL_ANCHOR_X + axis).low;
            end.high = fmin(end.high, ceil(fmax(after, 0) * length.high));
        }
        box.along[axis] =
            surely ? (struct range){start.high, end.low} : (struct range){start.low, end.high};
    }
    return box;
}

static enum morf__body body_of(const struct object *object)
{
    if (!kind_has(object->kind, TRAIT_BOXED))
        return MORF__BODY_DRAWN;
    return object->kind == KIND_ARC       ? MORF__BODY_ARC
           : object->kind == KIND_ELLIPSE ? MORF__BODY_ELLIPSE
                                          : MORF__BODY_BOX;
}

static unsigned flags_of(const struct viewer *v, size_t index, unsigned above)
{
    const struct object *object = &v->objects[index];
    unsigned flags = above & MORF__WARPED;
    flags |= above & MORF__MAGNIFIES ? MORF__WARPED : 0;
    flags |= plan_turns_children(v->plan, index) ? MORF__TURNS | MORF__WARPED : 0;
    flags |= is_always(v, index, CHANNEL_MAGNI, 1) ? 0 : MORF__MAGNIFIES;
    flags |= object->touch.takes ? MORF__TAKES : 0;
    flags |= object->touch.focusable ? MORF__FOCUSABLE : 0;
    flags |= object->touch.holds ? MORF__HOLDS : 0;
    flags |= object->kind == KIND_WINDOW ? MORF__CLIPS : 0;
    return flags | (kind_draws(object->kind) ? MORF__DRAWS : 0);
}

/* All that it may contain itself, from its origin. */
static struct extent own_extent(const struct viewer *v, size_t index)
{
    const struct object *object = &v->objects[index];
    const struct touch_view *view = &v->views[index];
    double margin = object->touch.margin;
    if (view->taker == NONE)
        return no_extent();
    if (view->body == MORF__BODY_DRAWN)
        return view->flags & MORF__WARPED ? unknown_extent()
                                          : extent_widened(v->reaches[index].own, margin);
    if (view->body == MORF__BODY_ARC && object->has_stroke)
        margin += range_magnitude(range_of(v, index, CHANNEL_STROKE_WIDTH)) / 2;
    if (margin == 0 &&
        (is_always(v, index, CHANNEL_BOX_WIDTH, 0) || is_always(v, index, CHANNEL_BOX_HEIGHT, 0)))
        return no_extent();
    return extent_widened(box_of(v, index, false), margin);
}

/* The same extent from where the parent's children count. */
static struct extent placed(const struct viewer *v, size_t index, struct extent extent)
{
    if (extent_is_empty(extent))
        return extent;
    return v->views[index].flags & MORF__WARPED
               ? unknown_extent()
               : extent_moved(extent, extent_of(v, index, CHANNEL_X));
}

/* And from the parent's origin. */
static struct extent seen_from_parent(const struct viewer *v, size_t index, struct extent extent)
{
    size_t parent = v->objects[index].parent;
    extent = placed(v, index, extent);
    if (!extent_is_empty(extent))
        extent = extent_moved(extent, extent_of(v, parent, CHANNEL_SCROLL_X));
    return v->views[parent].flags & MORF__CLIPS ? extent_common(extent, box_of(v, parent, false))
                                                : extent;
}

/* Whether an object can contain a point that the one which takes its touch does not. */
static bool can_stick_out(const struct viewer *v, size_t index)
{
    size_t taker = v->views[index].taker;
    struct extent extent = own_extent(v, index);
    if (extent_is_empty(extent))
        return false;
    if (!(v->views[taker].flags & MORF__DRAWS) && !is_always(v, index, CHANNEL_PRI, 0))
        return true;
    if (v->views[taker].flags & MORF__CLIPS)
        return false;
    for (size_t at = index; at != taker; at = v->objects[at].parent)
        extent = seen_from_parent(v, at, extent);
    struct extent covered = box_of(v, taker, true);
    double margin = v->objects[taker].touch.margin;
    for (size_t axis = 0; axis < 2; axis++) {
        if (extent.along[axis].low < covered.along[axis].low - margin ||
            extent.along[axis].high > covered.along[axis].high + margin)
            return true;
    }
    return v->views[taker].body != MORF__BODY_BOX;
}

/* A mirror moves a box and its contents together, which their ranges alone do not show. */
static bool ever_sticks_out(struct viewer v, size_t index)
{
    const struct script *script = v.plan->script;
    if (!can_stick_out(&v, index))
        return false;
    if (!script->languages.count || script->languages.count * script->objects.count > MOST_LOOKS)
        return true;
    for (v.language = 0; v.language < script->languages.count; v.language++) {
        if (can_stick_out(&v, index))
            return true;
    }
    return false;
}

struct touch_view *view_for_touch(const struct plan *plan, const struct reach *reaches)
{
    size_t count = plan->script->objects.count;
    struct touch_view *views = NEW(plan->arena, struct touch_view, count);
    const struct viewer v = {plan, plan->script->objects.at, reaches, views, NONE};
    const struct touch_view screen = {.taker = NONE, .masker = NONE};
    for (size_t i = 0; i < count; i++) {
        const struct object *object = &v.objects[i];
        const struct touch_view *above = object->parent == NONE ? &screen : &views[object->parent];
        bool is_masked = above != &screen && !is_always(&v, object->parent, CHANNEL_MASK, 0);
        views[i] = (struct touch_view){.taker = object->touch.takes ? i : above->taker,
                                       .masker = is_masked ? object->parent : above->masker,
                                       .flags = flags_of(&v, i, above->flags),
                                       .body = body_of(object)};
        views[i].is_gate = object->is_matte || !is_always(&v, i, CHANNEL_VISIBLE, 1) ||
                           !is_always(&v, i, CHANNEL_DISABLED, 0);
        views[i].last_taker = views[i].taker + 1;
        views[i].reach = own_extent(&v, i);
    }
    for (size_t i = count; i-- > 0;) {
        size_t parent = v.objects[i].parent;
        views[i].is_kept |= v.objects[i].touch.takes || v.objects[i].touch.seat;
        views[i].is_kept = views[i].is_kept || ever_sticks_out(v, i);
        views[i].placed_reach = placed(&v, i, views[i].reach);
        if (!views[i].is_kept || parent == NONE)
            continue;
        if (views[i].last_taker > views[parent].last_taker)
            views[parent].last_taker = views[i].last_taker;
        views[parent].is_kept = true;
        views[parent].reach =
            extent_union(views[parent].reach, seen_from_parent(&v, i, views[i].reach));
    }
    return views;
}
