/* Which objects can ever change, and the marks that each of them needs. */
#include "plan/refresh.h"

#include <math.h>

#include "plan/arrangement.h"
#include "plan/outline.h"
#include "plan/raster_loops.h"

enum {
    MOST_PARTS = 8,         /* of a text or a strip */
    SEGMENTS_TO_A_PART = 4, /* at least */
    MOST_PART_SHIFT = UINT8_MAX >> MORF__PART_SHIFT,
    LONG_TEXT = 32, /* characters */
    MOST_MARKS = UINT16_MAX,
    LEAST_COVER = 256 /* pixels */
};

/* Objects that change together, and so may share a mark. */
struct group {
    size_t owner, cause;
    struct extent extent; /* from the origin of the cause */
};

/* How an object depends on its ancestors. */
struct descent {
    size_t cause;        /* the nearest that passes on something that varies, or NONE */
    struct extent place; /* of its origin, from that one's */
};

static bool is_inherited(enum object_kind kind, channel_id channel)
{
    if (channel_vertex(channel) > 0 || channel == CHANNEL_WIDTH || channel == CHANNEL_HEIGHT)
        return kind == KIND_WINDOW;
    if (channel_is_angle(channel))
        return kind == KIND_PIVOT;
    return channel == CHANNEL_VISIBLE || channel == CHANNEL_X || channel == CHANNEL_Y ||
           channel == CHANNEL_DEPTH || channel == CHANNEL_MAGNI || channel == CHANNEL_OPACITY ||
           (channel_is_rare(channel) && !kind_draws(kind));
}

/* A matte may change in any way, so what has one is taken to change too. */
static bool has_matte(const struct plan *plan, size_t index)
{
    return plan_slot(plan, index, CHANNEL_MATTE)->range.high >= 0;
}

/* The language changes seldom, and then nearly everything, so that is no reason to tell objects
 * apart.
 */
static bool varies_often(const struct plan *plan, size_t index, channel_id channel)
{
    const struct slot *slot = plan_slot(plan, index, channel);
    return slot->varies &&
           !(slot->laid && formula_is_known(plan->laying->by_place[slot->laid - 1]->formula));
}

static bool passes_change_on(const struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    if (has_matte(plan, index))
        return true;
    for (channel_id channel = 0; channel < plan->objects[index].slot_count; channel++) {
        if (plan_slot(plan, index, channel)->varies &&
            (object->may_mask || is_inherited(object->kind, channel)))
            return true;
    }
    return false;
}

static bool string_changes(const struct plan *plan, size_t index)
{
    const struct text *text = plan->script->objects.at[index].text;
    return text && (text->source != TEXT_OF_SCRIPT || text->is_translated);
}

/* Whether the object changes with its ancestors, and else only as layout follows the language. */
static bool follows_the_language(const struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    if (!plan->laying || object->flipbook != NONE || has_matte(plan, index) ||
        (object->text && object->text->form != TEXT_PLACED) ||
        plan_slot(plan, index, CHANNEL_LIGHT)->initial >= 0)
        return false;
    for (channel_id channel = 0; channel < plan->objects[index].slot_count; channel++) {
        if (varies_often(plan, index, channel))
            return false;
    }
    return true;
}

static bool changes_by_itself(const struct plan *plan, size_t index)
{
    for (channel_id channel = 0; channel < plan->objects[index].slot_count; channel++) {
        if (plan_slot(plan, index, channel)->varies)
            return true;
    }
    return plan->script->objects.at[index].flipbook != NONE || has_matte(plan, index) ||
           string_changes(plan, index) || plan_slot(plan, index, CHANNEL_LIGHT)->initial >= 0;
}

static size_t at_most(size_t count, size_t most)
{
    return count < most ? count : most;
}

/* Divides so many glyphs or segments among up to so many marks. */
static void divide_into_parts(struct item *item, size_t count, size_t parts)
{
    while (parts << item->part_shift < count && item->part_shift < MOST_PART_SHIFT)
        item->part_shift++;
    item->marks += at_most(((count - 1) >> item->part_shift) + 1, parts);
}

static size_t most_lines(const struct plan *plan, size_t index)
{
    size_t most = 1;
    EACH (mode, plan->script->objects.at[index].modes) {
        const struct setting *string = mode_setting(mode, CHANNEL_STRING);
        size_t lines = 1;
        bool has_string = string && string->value >= 0;
        for (const char *at = has_string ? plan->script->strings.at[(size_t)string->value].text
                                         : "";
             *at; at++)
            lines += at[0] == '\n' && at[1] != '\n';
        most = lines > most ? lines : most;
    }
    return most;
}

/* A number has a mark for each glyph, so that one digit's change damages that digit. What the
 * program sets may be a number too, or several lines. The script's own strings change as a whole.
 */
static void divide_text(struct item *item, const struct plan *plan, size_t index)
{
    const struct text *text = plan->script->objects.at[index].text;
    size_t chars = text->chars;
    item->marks = 1;
    if (plan->objects[index].number) {
        divide_into_parts(item, chars, MOST_PARTS);
    } else if (text_has_setter(text)) {
        divide_into_parts(item, chars, chars > LONG_TEXT ? MOST_PARTS : MOST_PARTS / 2);
    } else {
        item->part_shift = MOST_PART_SHIFT;
        item->marks += at_most(most_lines(plan, index), MOST_PARTS);
    }
}

/* An arc that is drawn by the runtime's small code, which can tell what its ends have swept. */
static bool is_ring(const struct plan *plan, size_t index)
{
    if (plan->script->objects.at[index].kind != KIND_ARC)
        return false;
    struct shape_facts facts = shape_facts(plan, index);
    return is_painted(facts.fill) ? facts.fill.round && !is_painted(facts.stroke)
                                  : facts.stroke.round && !facts.dashes;
}

static void choose_marking(struct item *item, const struct plan *plan, size_t index, bool upright)
{
    const struct object *object = &plan->script->objects.at[index];
    size_t segments = object->vertex_count - 1;
    if (object->kind == KIND_TEXT) {
        item->marking = MORF__MARK_TEXT;
        divide_text(item, plan, index);
    } else if (object->kind == KIND_STRIP && !object->is_shape &&
               segments >= (size_t)2 * SEGMENTS_TO_A_PART) {
        item->marking = MORF__MARK_PARTS;
        divide_into_parts(item, segments, at_most(segments / SEGMENTS_TO_A_PART, MOST_PARTS));
    } else if (is_ring(plan, index)) {
        item->marking = MORF__MARK_RING;
        item->marks = MORF__RING_MARKS;
    } else {
        bool is_sprite = kind_has(object->kind, TRAIT_TEXTURED) && upright;
        item->marking = is_sprite ? MORF__MARK_SPRITE : MORF__MARK_WHOLE;
        item->marks = 1;
    }
}

static bool may_cover(const struct plan *plan, size_t index, const struct reach *reach)
{
    const struct script *script = plan->script;
    const struct slot *texture = plan_slot(plan, index, CHANNEL_TEXTURE);
    if (!kind_has(script->objects.at[index].kind, TRAIT_TEXTURED) || !reach->upright ||
        extent_pixels(reach->own) < LEAST_COVER)
        return false;
    if (texture->varies || texture->initial < 0)
        return true;
    /* One corner rules out most art that is not opaque. The runtime has the last word. */
    return script->art.textures.at[(size_t)texture->initial].picture.pixels[0].a == 128;
}

/* Where a reach is not known, this is a guess: it decides only how much is damaged. */
static struct extent likely_extent(const struct reach *reach, const struct descent *descent)
{
    const struct extent label = {{{-32, 32}, {0, 16}}};
    return extent_moved(extent_is_known(reach->own) ? reach->own : label, descent->place);
}

/* A shared mark damages the box around all, so that must not be mostly empty. */
static bool joins(struct group *group, size_t cause, struct extent extent)
{
    struct extent both = extent_union(group->extent, extent);
    if (group->owner == NONE || group->cause != cause ||
        !(extent_pixels(both) <= extent_pixels(group->extent) + 4 * extent_pixels(extent) + 1024))
        return false;
    group->extent = both;
    return true;
}

static void share_mark(struct item *items, size_t index, size_t owner)
{
    items[owner].marking = items[index].marking = MORF__MARK_WHOLE;
    items[owner].part_shift = items[index].part_shift = 0;
    items[owner].marks = items[index].marks = 1;
    items[index].owner = owner;
}

static struct descent *find_descents(const struct plan *plan, const struct reach *reaches)
{
    const struct script *script = plan->script;
    struct descent *descents = NEW(plan->arena, struct descent, script->objects.count);
    bool *passes_on = NEW(plan->arena, bool, script->objects.count);
    for (size_t i = 0; i < script->objects.count; i++) {
        size_t parent = script->objects.at[i].parent;
        passes_on[i] = plan->objects[i].has_children && passes_change_on(plan, i);
        descents[i] = (struct descent){parent, reaches[i].place};
        if (parent != NONE && !passes_on[parent])
            descents[i] = (struct descent){descents[parent].cause,
                                           extent_moved(reaches[i].place, descents[parent].place)};
    }
    return descents;
}

static void describe_objects(const struct plan *plan, const struct reach *reaches,
                             struct item *items)
{
    const struct descent *descents = find_descents(plan, reaches);
    struct group group = {.owner = NONE};
    for (size_t i = 0; i < plan->script->objects.count; i++) {
        items[i] = (struct item){.reach = reaches[i].own, .owner = i};
        if (!kind_draws(plan->script->objects.at[i].kind))
            continue;
        items[i].may_cover = !has_small_screen(plan) && may_cover(plan, i, &reaches[i]);
        bool by_itself = changes_by_itself(plan, i);
        if (!by_itself && descents[i].cause == NONE)
            continue;
        by_itself &= !follows_the_language(plan, i);
        struct extent extent = likely_extent(&reaches[i], &descents[i]);
        if (!by_itself && joins(&group, descents[i].cause, extent)) {
            share_mark(items, i, group.owner);
            continue;
        }
        choose_marking(&items[i], plan, i, reaches[i].upright);
        group = (struct group){by_itself ? NONE : i, descents[i].cause, extent};
    }
}

/* Once the marks run out, all the objects that are left share the last. */
static void number_marks(struct refresh_plan *refresh, size_t count)
{
    size_t last = NONE;
    for (size_t i = 0; i < count; i++) {
        struct item *item = &refresh->items[i];
        if (item->marks == 0)
            continue;
        if (last == NONE && item->owner == i && refresh->marks + item->marks >= MOST_MARKS)
            last = i;
        if (last != NONE)
            share_mark(refresh->items, i, last);
        item->mark = item->owner == i ? refresh->marks : refresh->items[item->owner].mark;
        refresh->marks += item->owner == i ? item->marks : 0;
    }
}

/* Text and strips pause after each glyph and segment. */
static size_t records_at_once(const struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    const struct object_plan *planned = &plan->objects[index];
    if (object->kind == KIND_TEXT)
        return planned->prims ? planned->prims / object->text->most_glyphs : 0;
    return kind_has(object->kind, TRAIT_LINE) && !object->is_shape ? 1 : planned->prims;
}

const struct refresh_plan *plan_refresh(const struct plan *plan, const struct reach *reaches)
{
    size_t count = plan->script->objects.count;
    struct refresh_plan *refresh = NEW(plan->arena, struct refresh_plan, 1);
    refresh->items = NEW(plan->arena, struct item, count);
    describe_objects(plan, reaches, refresh->items);
    number_marks(refresh, count);
    find_series(plan, refresh);
    refresh->records = 1;
    for (size_t i = 0; i < count; i++) {
        size_t records = records_at_once(plan, i);
        refresh->records = records > refresh->records ? records : refresh->records;
    }
    return refresh;
}
