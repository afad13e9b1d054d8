#include "plan/groups.h"

#include "base/buffer.h"
#include "model/shape.h"
#include "plan/flocks.h"
#include "plan/passes.h"

/* The objects that can have the focus, among one and its descendants. */
struct focusables {
    size_t first, last, count;
    size_t before; /* how many of all come before this object */
};

struct former {
    struct plan *plan;
    struct focusables *focusables;
    size_t *items; /* by object */
    struct map forms;
};

static const struct mode *mode_of(const struct plan *plan, const struct when_group *group,
                                  size_t mode)
{
    return &plan->script->objects.at[group->object].modes.at[mode];
}

void even_out_groups(struct plan *plan)
{
    EACH (group, plan->script->states.groups) {
        EACH (setting, mode_of(plan, group, group->rest)->settings) {
            channel_id red = setting->channel;
            if (channel_kind(red) != CHANNEL_RED && red != CHANNEL_STROKE_RED)
                continue;
            bool varies = false;
            for (channel_id part = red; part < red + 3; part++)
                varies |= plan_slot(plan, group->object, part)->varies;
            for (channel_id part = red; part < red + 3; part++)
                plan_slot(plan, group->object, part)->varies = varies;
        }
    }
}

static void find_focusables(struct former *former)
{
    const struct script *script = former->plan->script;
    struct focusables *all = NEW(former->plan->arena, struct focusables, script->objects.count);
    for (size_t i = 0, before = 0; i < script->objects.count; i++) {
        bool own = script->objects.at[i].touch.focusable;
        all[i] = (struct focusables){own ? i : NONE, own ? i : 0, own, before};
        before += own;
    }
    for (size_t i = script->objects.count; i-- > 0;) {
        size_t parent = script->objects.at[i].parent;
        if (parent == NONE || !all[i].count)
            continue;
        all[parent].first = all[i].first < all[parent].first ? all[i].first : all[parent].first;
        all[parent].last = all[i].last > all[parent].last ? all[i].last : all[parent].last;
        all[parent].count += all[i].count;
    }
    former->focusables = all;
}

static void find_items(struct former *former)
{
    const struct script *script = former->plan->script;
    size_t *items = former->items = NEW(former->plan->arena, size_t, script->objects.count);
    for (size_t i = 0; i < script->objects.count; i++)
        items[i] = NONE;
    EACH (array, script->arrays) {
        for (size_t i = 0; array->pitch != 0 && i < array->count; i++)
            items[array->roots[i]] = array->roots[i];
    }
    for (size_t i = 0; i < script->objects.count; i++) {
        if (items[i] == NONE && script->objects.at[i].parent != NONE)
            items[i] = items[script->objects.at[i].parent];
    }
}

static bool lies_in(const struct script *script, size_t object, size_t ancestor)
{
    while (object != NONE && object > ancestor)
        object = script->objects.at[object].parent;
    return object == ancestor;
}

/* One span will do, unless `parent` has put strangers among the descendants. */
static void span_focusables(const struct former *former, size_t subject, struct state_test *test)
{
    const struct script *script = former->plan->script;
    const struct focusables *all = former->focusables, *own = &all[subject];
    if (all[own->last].before - all[own->first].before + 1 == own->count) {
        *APPEND(former->plan->arena, test->spans) = (struct object_span){own->first, own->last};
        return;
    }
    bool is_open = false;
    for (size_t i = own->first; i <= own->last; i++) {
        if (!script->objects.at[i].touch.focusable)
            continue;
        bool is_own = lies_in(script, i, subject);
        if (is_own && !is_open)
            APPEND(former->plan->arena, test->spans)->first = i;
        if (is_own)
            test->spans.at[test->spans.count - 1].last = i;
        is_open = is_own;
    }
}

static struct state_test test_for(const struct former *former, struct condition condition)
{
    const struct plan *plan = former->plan;
    struct state_test test = {0};
    size_t object = condition.subject;
    if (condition.kind == CONDITION_FOCUSED) {
        span_focusables(former, object, &test);
    } else if (condition.kind == CONDITION_DISABLED) {
        for (; object != NONE; object = plan->script->objects.at[object].parent) {
            const struct slot *slot = plan_slot(plan, object, CHANNEL_DISABLED);
            if (slot->varies)
                *APPEND(plan->arena, test.disablers) = object;
            test.always |= slot_is_always(slot, 1);
        }
    } else if (!tests_input(condition)) {
        *APPEND(plan->arena, test.spans) = (struct object_span){object, object};
    }
    return test;
}

static bool has_both_signs(const struct plan *plan, const struct when_group *group,
                           channel_id channel)
{
    double rest = mode_setting(mode_of(plan, group, group->rest), channel)->value;
    struct range range = {rest, rest};
    EACH (when, group->lines)
        range_include(&range, mode_setting(mode_of(plan, group, when->mode), channel)->value);
    return range.low < 0 && range.high > 0;
}

static enum morf__manner manner_of(const struct plan *plan, const struct when_group *group,
                                   channel_id channel)
{
    enum sort sort = channel_sort(channel);
    if (channel == CHANNEL_WIDTH || channel == CHANNEL_HEIGHT)
        return has_both_signs(plan, group, channel) ? MORF__MORPHS : MORF__MORPHS_SIZE;
    return channel == CHANNEL_VISIBLE         ? MORF__SWITCHES_VISIBLE
           : channel == CHANNEL_DATA          ? MORF__SWITCHES_PATH
           : channel == CHANNEL_DATA_FROM     ? MORF__KEEPS_OLD_PATH
           : channel == CHANNEL_DATA_PROGRESS ? MORF__MORPHS_PATH
           : !channel_is_number(channel)      ? MORF__SWITCHES
           : sort == SORT_BYTE                ? MORF__MORPHS_BYTE
           : sort == SORT_OPACITY             ? MORF__MORPHS_OPACITY
           : sort == SORT_LEVEL               ? MORF__MORPHS_LEVEL
                                              : MORF__MORPHS;
}

_Static_assert(FORMED_COUNT <= 8, "each has a bit of a byte");

static void add_owned(const struct plan *plan, const struct when_group *group, channel_id channel,
                      struct group_form *form)
{
    const struct object *object = &plan->script->objects.at[group->object];
    if (!plan_slot(plan, group->object, channel)->varies)
        return;
    struct owned owned = {channel, manner_of(plan, group, channel), 0};
    for (unsigned set = 0; set < FORMED_COUNT; set++) {
        struct formed formed = formed_group(set, object->has_fill);
        bool is_form = channel - formed.form < formed.form_count;
        if (is_form)
            owned.manner = MORF__SWITCHES_FORM;
        if (is_form || formed_has(formed, channel))
            owned.set |= 1U << set;
    }
    *APPEND(plan->arena, form->slots) = owned;
}

/* Groups can share a table of slots only if their objects keep the same ones. */
static void add_storage(const struct object_plan *object, struct buffer *key)
{
    add_number(key, object->slot_count);
    for (channel_id channel = 0; channel < object->slot_count; channel++) {
        const struct slot *slot = object_slot(object, channel);
        if (slot->varies && !slot->in_family)
            add_number(key, ((size_t)channel << 8 | slot->shift) << 1 | slot->in_strip);
    }
}

static struct object_span hull(struct object_span one, struct object_span other)
{
    return (struct object_span){one.first < other.first ? one.first : other.first,
                                one.last > other.last ? one.last : other.last};
}

static void add_group(struct former *former, const struct when_group *group)
{
    struct plan *plan = former->plan;
    struct group_form form = {0};
    EACH (setting, mode_of(plan, group, group->rest)->settings) {
        if (setting->channel == CHANNEL_DATA_PROGRESS)
            add_owned(plan, group, CHANNEL_DATA_FROM, &form);
        add_owned(plan, group, setting->channel, &form);
    }
    if (!form.slots.count)
        return;
    struct group_plan member = {.group = group,
                                .tests = NEW(plan->arena, struct state_test, group->lines.count),
                                .curves = NEW(plan->arena, uint32_t, group->lines.count),
                                .touched = {NONE, 0},
                                .item = former->items[group->object]};
    struct buffer key = {.arena = plan->arena};
    add_number(&key, group->lines.count);
    for (size_t i = 0; i < group->lines.count; i++) {
        const struct when *when = &group->lines.at[i];
        const struct state_test test = member.tests[i] = test_for(former, when->condition);
        member.curves[i] = when->ease ? plan_curve(&plan->eases, when->ease).number : 0;
        EACH (span, test.spans)
            member.touched = hull(member.touched, *span);
        form.takes_time |= when->ticks > 0;
        add_number(&key, (size_t)when->condition.kind << 1 | test.always);
        add_number(&key, test.spans.count + test.disablers.count);
    }
    add_number(&key, form.slots.count << 1 | form.takes_time);
    EACH (owned, form.slots)
        add_number(&key, ((size_t)owned->channel << 8 | owned->set) << 4 | owned->manner);
    add_storage(&plan->objects[group->object], &key);

    size_t index =
        map_intern(plan->arena, &former->forms, key.bytes, key.size, plan->group_forms.count);
    if (index == plan->group_forms.count)
        *(*APPEND(plan->arena, plan->group_forms) = NEW(plan->arena, struct group_form, 1)) = form;
    *APPEND(plan->arena, plan->group_forms.at[index]->members) = member;
}

void form_groups(struct plan *plan)
{
    if (!plan->script->states.groups.count)
        return;
    struct former former = {.plan = plan};
    find_focusables(&former);
    find_items(&former);
    /* The runtime wants those that disable first. */
    for (int disables = 1; disables >= 0; disables--) {
        EACH (group, plan->script->states.groups) {
            bool owns = mode_setting(mode_of(plan, group, group->rest), CHANNEL_DISABLED);
            if ((owns && plan_slot(plan, group->object, CHANNEL_DISABLED)->varies) == disables)
                add_group(&former, group);
        }
    }
}
