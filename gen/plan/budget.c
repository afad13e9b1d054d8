/* The most primitives in a frame, and the most events on a tick. */
#include <math.h>

#include "model/loaded.h"
#include "morf_pen.h"
#include "morf_stage.h"
#include "plan/outline.h"
#include "plan/passes.h"
#include "plan/slices.h"
#include "plan/touch.h"

/* Room for the events of what a handler itself plays. */
enum { SPARE_EVENTS = 8 };

/* The longest side, across or down, of any texture that the object can show. */
static double longest_texture(const struct plan *plan, size_t index, bool down)
{
    const struct script *script = plan->script;
    const struct object *object = &script->objects.at[index];
    if (object->flipbook != NONE || object->exposed & EXPOSE_TEX)
        return fmax(MORF_IMAGE_MAX, longest_mosaic(plan, index, down));
    double longest = 0;
    EACH (mode, object->modes) {
        const struct setting *setting = mode_setting(mode, CHANNEL_TEXTURE);
        if (setting && setting->value >= 0) {
            const struct picture *picture =
                &script->art.textures.at[(size_t)setting->value].picture;
            longest = fmax(longest, down ? picture->height : picture->width);
        }
    }
    return longest;
}

static size_t pieces_along(const struct plan *plan, size_t object, bool down)
{
    struct range start = slot_range(plan, object, CHANNEL_U + down);
    struct range size = slot_range(plan, object, CHANNEL_U_SIZE + down);
    double texels = longest_texture(plan, object, down);
    if (texels == 0)
        return 1;
    bool under = start.low + fmin(size.low, 0) < 0;
    double end = start.high + fmax(size.high, 0);
    unsigned panes = morf__pane_count(longest_mosaic(plan, object, down));
    /* A pane is short enough for u and v, but what repeats its edge may not be. */
    bool over = panes > 1 ? end > 1 : end * texels >= MORF_IMAGE_MAX - 1;
    return panes + margins_along(plan, object, down) + under + over;
}

/* No shorter than the diagonal of the object's rectangle, or of a text's largest glyph. */
static double extent(const struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    double sides[2] = {0, 0};
    for (uint32_t down = 0; down < 2; down++) {
        if (object->kind == KIND_ZOOM) {
            sides[down] =
                range_magnitude(slot_range(plan, index, CHANNEL_X + down)) +
                range_magnitude(slot_range(plan, index, channel_of_vertex(CHANNEL_X, 1) + down));
        } else if (object->kind == KIND_TEXT) {
            sides[down] = 2 + object->text->largest_glyph;
        } else if (object->flipbook != NONE) {
            sides[down] = longest_texture(plan, index, down);
        } else {
            sides[down] = range_magnitude(slot_range(plan, index, CHANNEL_WIDTH + down));
        }
    }
    return hypot(sides[0], sides[1]) * plan->objects[index].scale_max + 1;
}

/* For so many rectangles, each of which is a quad if it may be turned. */
static size_t prims_of_rects(const struct plan *plan, size_t index, size_t rects)
{
    if (plan->script->objects.at[index].kind != KIND_SPIN && !plan->objects[index].under_pivot)
        return rects;
    return rects * (extent(plan, index) <= MORF__SMALL_QUAD ? 2 : 6);
}

static size_t prims_of(const struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    switch (object->kind) {
    case KIND_POINT:
        return 1;
    case KIND_LINE:
    case KIND_STRIP:
        return object->is_shape ? shape_records(plan, index) : object->vertex_count - 1;
    case KIND_BOX:
        return 4;
    case KIND_SPRITE:
    case KIND_ZOOM:
    case KIND_SPIN:
        return prims_of_rects(plan, index,
                              pieces_along(plan, index, false) * pieces_along(plan, index, true));
    case KIND_TEXT:
        return prims_of_rects(plan, index, object->text->most_glyphs);
    case KIND_RECT:
    case KIND_ELLIPSE:
    case KIND_ARC:
    case KIND_PATH:
        return shape_records(plan, index);
    case KIND_EMPTY:
    case KIND_PIVOT:
    case KIND_WINDOW:
        break;
    }
    return 0;
}

void count_prims(struct plan *plan)
{
    for (size_t i = 0; i < plan->script->objects.count; i++) {
        if (!kind_draws(plan->script->objects.at[i].kind))
            continue;
        /* A clipped object may start a clip, and what follows it may end that. */
        plan->objects[i].prims = prims_of(plan, i);
        plan->max_prims += plan->objects[i].prims + (plan->objects[i].under_window ? 2 : 0);
        const struct slot *pri = plan_slot(plan, i, CHANNEL_PRI);
        plan->pris |= 1U << (unsigned)pri->initial;
        EACH (mode, plan->script->objects.at[i].modes) {
            const struct setting *setting = mode_setting(mode, CHANNEL_PRI);
            if (setting && pri->varies)
                plan->pris |= 1U << (unsigned)setting->value;
        }
    }
    /* C has no empty arrays. */
    if (!plan->max_prims)
        plan->max_prims = 1;
}

static double signals_on_a_tick(const struct track *track)
{
    double run = 0, longest = 0, times = 1;
    bool loops = false;
    for (size_t i = 0; i < track->steps.count; i++) {
        const struct step *step = &track->steps.at[i];
        if (step->kind == STEP_SIGNAL)
            longest = fmax(longest, run += round(times));
        else if (step_takes_time(step))
            run = 0;
        else if (step->kind == STEP_REPEAT && repeat_takes_time(track, i))
            loops = true;
        else if (step->kind == STEP_REPEAT)
            times *= step->count;
        else if (step->kind == STEP_END_REPEAT && !repeat_takes_time(track, step->target))
            times /= track->steps.at[step->target].count;
    }
    /* Going round a loop joins the run at its end to the one at its start. */
    return loops ? 2 * longest : longest;
}

static bool *find_followers(const struct plan *plan)
{
    bool *follows = NEW(plan->arena, bool, plan->script->actions.count);
    EACH (action, plan->script->actions) {
        if (action->then != NONE)
            follows[action->then] = true;
        EACH (track, action->tracks) {
            EACH (step, track->steps) {
                for (size_t i = 0; step->kind == STEP_MOVE && i < step->move->untils.count; i++) {
                    if (step->move->untils.at[i].then != NONE)
                        follows[step->move->untils.at[i].then] = true;
                }
            }
        }
    }
    return follows;
}

/* On one tick a layer ends an action, passes through some that take no time, and starts another. */
struct layer_events {
    double ending, passing, starting;
    double leading; /* of an action that ends as it is played, and has another follow */
};

/* Room for every layer's tick, and for whatever one `play` from the handler sets off. */
void count_events(struct plan *plan)
{
    const struct script *script = plan->script;
    const bool *follows = find_followers(plan);
    struct layer_events *layers = NEW(plan->arena, struct layer_events, script->layers.count);
    double total = SPARE_EVENTS, played = 0;
    for (size_t i = 0; i < script->actions.count; i++) {
        const struct action *action = &script->actions.at[i];
        struct layer_events *layer = &layers[action->layer];
        double signals = 0, length = 0;
        EACH (track, action->tracks) {
            signals += signals_on_a_tick(track);
            length += track_length(track);
        }
        played = fmax(played, signals);
        layer->ending = fmax(layer->ending, signals + 1);
        if (length == 0 && action->then != NONE)
            layer->leading = fmax(layer->leading, signals + 1);
        if (follows[i] && length == 0)
            layer->passing += signals + 1;
        else if (follows[i])
            layer->starting = fmax(layer->starting, signals);
    }
    for (size_t i = 0; i < script->layers.count; i++) {
        double following = layers[i].passing + layers[i].starting;
        total += layers[i].ending + following;
        if (layers[i].leading > 0)
            played = fmax(played, layers[i].leading + following);
    }
    EACH (object, script->objects)
        total += object->flipbook != NONE;
    total += count_performers(script) ? MORF__STAGE_EVENTS : 0;
    plan->queue_size = (size_t)(total + played) + script->states.most_events + touch_events(script);
}
