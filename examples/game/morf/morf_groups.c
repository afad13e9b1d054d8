#include "morf_groups.h"

#include "morf_pen.h"

/* The parts of a morf__group. */
#define LEFT_BITS 21
#define LEFT ((1U << LEFT_BITS) - 1)
#define LINE (511U << LEFT_BITS) /* the latest that held, whose time is the morph's */
#define HOLDS (1U << 30)         /* and it still does */
#define NEW_ITEM (1U << 31)

/* A byte starts with this much fraction, so that rounding does not add up over many morphs. */
#define BYTE_FRACTION 8

/* One group, and where its parts are. */
struct member {
    morf__core *core;
    const morf__group_form *form;
    morf__group *group;
    int32_t shift;
    const char *looks;
    const morf__when_time *times;
};

static morf__reactor *reactor_of(morf__core *core, const morf__groups *groups)
{
    return (void *)((char *)core + groups->reactor_at);
}

static morf__group *group_of(morf__core *core, const morf__group_form *form, unsigned i)
{
    return (void *)((char *)core + form->groups_at + (size_t)i * form->group_size);
}

static void find_member(struct member *member, morf__core *core, const morf__group_form *form,
                        unsigned i)
{
    size_t looks = form->own_looks ? (size_t)i * (form->line_count + 1U) : 0;
    member->core = core;
    member->form = form;
    member->group = group_of(core, form, i);
    member->shift = form->shifts ? form->shifts[i] : (int32_t)i * form->stride;
    member->looks = (const char *)form->looks + looks * form->look_size;
    member->times = form->times + (form->own_times ? (size_t)i * form->line_count : 0);
}

MORF__INLINE unsigned aim_of(morf__group group)
{
    return group & HOLDS ? ((group & LINE) >> LEFT_BITS) + 1 : 0;
}

static const char *look_of(const struct member *member, unsigned aim)
{
    return member->looks + (size_t)aim * member->form->look_size;
}

static int32_t load(const void *place, unsigned size)
{
    return size == 1   ? *(const uint8_t *)place
           : size == 2 ? *(const uint16_t *)place
                       : *(const int32_t *)place;
}

static void *place_of(const struct member *member, const morf__owned *slot)
{
    return (char *)member->core + ((int32_t)slot->at + member->shift);
}

static void store(const struct member *member, const morf__owned *slot, int32_t value)
{
    void *place = place_of(member, slot);
    member->core->changed |= load(place, slot->size) != value;
    if (slot->size == 1)
        *(uint8_t *)place = (uint8_t)value;
    else if (slot->size == 2)
        *(uint16_t *)place = (uint16_t)value;
    else
        *(int32_t *)place = value;
}

static int32_t present(const struct member *member, const morf__owned *slot)
{
    return load(place_of(member, slot), slot->size);
}

/* Wide numbers come first, so each is aligned. */
static char *first_start(const struct member *member)
{
    return (char *)(member->group + 1);
}

static unsigned start_size(const morf__owned *slot)
{
    return slot->size == 4 ? 4 : 2;
}

/* A look's number in the units of a start. */
static int32_t fine(const morf__owned *slot, const char *value)
{
    return slot->size == 1 ? load(value, 1) << BYTE_FRACTION : load(value, slot->size);
}

static int32_t between(const morf__owned *slot, int32_t from, int32_t to, morf__progress progress)
{
    if (slot->manner == MORF__MORPHS_SIZE)
        return morf__lerp_size(from, to, progress);
    int32_t most = slot->manner == MORF__MORPHS_BYTE      ? 255 << BYTE_FRACTION
                   : slot->manner == MORF__MORPHS_OPACITY ? 1 << MORF_OPACITY_BITS
                   : slot->manner == MORF__MORPHS_LEVEL   ? 1 << MORF_LEVEL_BITS
                                                          : 0;
    return most ? morf__lerp_within(from, to, progress, most) : morf__lerp(from, to, progress);
}

/* Of a group that is on its way. */
static morf__progress progress_of(const struct member *member)
{
    const morf__when_time *time = &member->times[(*member->group & LINE) >> LEFT_BITS];
    morf_ticks elapsed = time->ticks - (*member->group & LEFT);
    return elapsed ? morf__eased(time->curve, elapsed, time->ticks) : 0;
}

static void pose(const struct member *member)
{
    bool moving = *member->group & LEFT;
    morf__progress progress = moving ? progress_of(member) : MORF__DONE;
    const char *look = look_of(member, aim_of(*member->group)), *start = first_start(member);
    const morf__owned *slot = member->form->slots, *end = slot + member->form->slot_count;
    for (; slot < end; look += slot++->size) {
        int32_t value = load(look, slot->size);
        if (moving && slot->manner >= MORF__MORPHS) {
            value = load(start, start_size(slot));
            if (progress)
                value = between(slot, value, fine(slot, look), progress);
            if (slot->size == 1)
                value = (value + (1 << (BYTE_FRACTION - 1))) >> BYTE_FRACTION;
            start += start_size(slot);
        }
        if (slot->manner != MORF__KEEPS_OLD_PATH &&
            (slot->manner != MORF__SWITCHES_VISIBLE || value || !moving))
            store(member, slot, value);
    }
}

/* A morph of path data that is cut short leaves off at the nearer of its two ends. */
static void leave_path(const struct member *member, const morf__known_path *paths)
{
    const morf__owned *slot = member->form->slots, *end = slot + member->form->slot_count;
    const morf__owned *old = NULL;
    int32_t path = 0, progress = 0;
    for (; slot < end; slot++) {
        if (slot->manner == MORF__KEEPS_OLD_PATH)
            old = slot;
        else if (slot->manner == MORF__SWITCHES_PATH)
            path = present(member, slot);
        else if (slot->manner == MORF__MORPHS_PATH)
            progress = present(member, slot);
    }
    if (!old)
        return;
    /* Slots are loaded without their sign, so MORF_NONE is all ones. */
    int32_t none = old->size == 1 ? UINT8_MAX : old->size == 2 ? UINT16_MAX : MORF_NONE;
    int32_t from = present(member, old);
    if (from == none || path == none || !morf__is_nearer_start(paths, from, path, progress))
        store(member, old, path);
}

/* The sets whose form a look changes. */
static unsigned reformed_by(const struct member *member, const char *look)
{
    unsigned sets = 0;
    const morf__owned *slot = member->form->slots, *end = slot + member->form->slot_count;
    for (; slot < end; look += slot++->size) {
        if (slot->manner == MORF__SWITCHES_FORM && present(member, slot) != load(look, slot->size))
            sets |= slot->set;
    }
    return sets;
}

/* Notes where the numbers are now. Returns whether the way from there to `look` shows at all. */
static bool set_out(const struct member *member, const char *look)
{
    bool was_moving = *member->group & LEFT, moves = false;
    morf__progress progress = was_moving ? progress_of(member) : MORF__DONE;
    unsigned reformed = reformed_by(member, look);
    const char *old_look = look_of(member, aim_of(*member->group));
    char *start = first_start(member);
    const morf__owned *slot = member->form->slots, *end = slot + member->form->slot_count;
    for (; slot < end; look += slot->size, old_look += slot++->size) {
        if (slot->manner == MORF__SWITCHES_VISIBLE)
            moves |= present(member, slot) && !*look;
        if (slot->manner < MORF__MORPHS)
            continue;
        int32_t to = fine(slot, look), from = fine(slot, old_look);
        if (slot->set & reformed)
            from = to;
        else if (slot->manner == MORF__MORPHS_PATH)
            from = 0;
        else if (was_moving)
            from = between(slot, load(start, start_size(slot)), from, progress);
        if (slot->size == 4)
            *(int32_t *)(void *)start = from;
        else
            *(uint16_t *)(void *)start = (uint16_t)from;
        start += start_size(slot);
        moves |= from != to;
    }
    return moves;
}

static void take_aim(morf__core *core, const morf__groups *groups, const morf__group_form *form,
                     unsigned i, unsigned aim, bool jumps)
{
    struct member member;
    find_member(&member, core, form, i);
    morf__group next = aim ? (aim - 1) << LEFT_BITS | HOLDS : *member.group & LINE;
    morf_ticks ticks = jumps ? 0 : member.times[(next & LINE) >> LEFT_BITS].ticks;
    if (ticks && groups->paths)
        leave_path(&member, groups->paths);
    if (ticks && set_out(&member, look_of(&member, aim)))
        next |= ticks;
    *member.group = next | (*member.group & NEW_ITEM);
    pose(&member);
    if (form->disables)
        morf__mark_stale(reactor_of(core, groups), MORF__WATCHES_DISABLED);
}

/* Returns the ticks that are then left. */
static MORF__NOINLINE morf_ticks run_group(morf__core *core, const morf__group_form *form,
                                           unsigned i, morf_ticks ticks)
{
    struct member member;
    find_member(&member, core, form, i);
    *member.group -= ticks;
    if (ticks)
        pose(&member);
    return *member.group & LEFT;
}

void morf__run_groups(morf__core *core, const morf__groups *groups, morf_ticks ticks)
{
    morf_ticks due = 0;
    const morf__group_form *form = groups->forms, *end = form + groups->form_count;
    for (; form < end; form++) {
        const char *group = (const char *)core + form->groups_at;
        for (unsigned i = 0, count = form->count; i < count; i++, group += form->group_size) {
            if (*(const morf__group *)(const void *)group & LEFT)
                due = morf__sooner(due, run_group(core, form, i, ticks));
        }
    }
    reactor_of(core, groups)->due = due;
}

static void review_aim(morf__core *core, const morf__groups *groups, const morf__group_form *form,
                       unsigned i)
{
    morf__reactor *reactor = reactor_of(core, groups);
    const morf__group *group = group_of(core, form, i), old = *group;
    unsigned aim = form->aim(core, (int)i);
    if (aim == aim_of(old))
        return;
    bool is_filled_in = old & NEW_ITEM && reactor->in_call && reactor->item_tick == core->tick;
    take_aim(core, groups, form, i, aim, is_filled_in);
    /* If the morph that was to end first has been cut short, the next one has to be found. */
    if (reactor->due && reactor->due == (old & LEFT))
        morf__run_groups(core, groups, 0);
    else
        reactor->due = morf__sooner(reactor->due, *group & LEFT);
}

/* The first group from `i` on that may watch an object whose touch has changed. */
static MORF__NOINLINE unsigned next_touched(const morf__reactor *reactor,
                                            const morf__group_form *form, unsigned i)
{
    uint32_t last = reactor->last_touched, reach = last - reactor->first_touched + form->spread;
    const uint16_t *subject = form->subjects + i, *end = form->subjects + form->count;
    while (subject < end && last - *subject > reach)
        subject++;
    return (unsigned)(subject - form->subjects);
}

static MORF__NOINLINE void aim_form(morf__core *core, const morf__groups *groups,
                                    const morf__group_form *form, uint32_t stale)
{
    for (unsigned i = 0;; i++) {
        if (form->subjects && stale == MORF__WATCHES_TOUCH)
            i = next_touched(reactor_of(core, groups), form, i);
        if (i == form->count)
            return;
        review_aim(core, groups, form, i);
    }
}

void morf__aim_groups(morf__core *core, const morf__groups *groups)
{
    morf__reactor *reactor = reactor_of(core, groups);
    uint32_t stale = 0;
    const morf__group_form *form, *end = groups->forms + groups->form_count;
    /* What is disabled is settled first, so that no other group takes an aim only in passing. */
    while (reactor->stale) {
        stale |= reactor->stale;
        reactor->stale = 0;
        for (form = groups->forms; form < end && (form->disables || !reactor->stale); form++) {
            if (form->watches & stale)
                aim_form(core, groups, form, form->watches & stale);
        }
    }
}

/* Puts groups at their aims: all, or those of one item. One may disable what another watches, so
 * this goes on until none has changed; the compiler has seen to it that it ends. */
static void jump(morf__core *core, const morf__groups *groups, unsigned item)
{
    for (bool again = true; again;) {
        again = false;
        const morf__group_form *form = groups->forms, *end = form + groups->form_count;
        for (; form < end; form++) {
            for (unsigned i = 0; (!item || form->items) && i < form->count; i++) {
                if (item && form->items[i] != item)
                    continue;
                unsigned aim = form->aim(core, (int)i);
                again |= form->disables && aim != aim_of(*group_of(core, form, i));
                take_aim(core, groups, form, i, aim, true);
            }
        }
    }
}

void morf__start_groups(morf__core *core, const morf__groups *groups)
{
    jump(core, groups, 0);
}

void morf__jump_groups(morf__core *core, const morf__groups *groups, unsigned root)
{
    morf__reactor *reactor = reactor_of(core, groups);
    const morf__group_form *form = groups->forms, *end = form + groups->form_count;
    for (; form < end; form++) {
        for (unsigned i = 0; form->items && i < form->count; i++) {
            if (form->items[i] == root + 1)
                *group_of(core, form, i) |= NEW_ITEM;
            else if (reactor->item_tick != core->tick)
                *group_of(core, form, i) &= ~NEW_ITEM;
        }
    }
    reactor->item_tick = core->tick;
    jump(core, groups, root + 1);
    morf__run_groups(core, groups, 0);
}
