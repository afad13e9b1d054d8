#include "walk/batch.h"

#include <string.h>

/* The channel that a task means, where `channel` is that of its own vertex if `of_vertex`. */
static channel_id channel_for(const struct task *task, channel_id channel, bool of_vertex)
{
    return of_vertex ? channel_of_vertex(channel_kind(channel), task->vertex) : channel;
}

static const struct slot *slot_at(const struct batch *b, size_t index, channel_id channel,
                                  bool of_vertex)
{
    const struct task *task = &b->tasks[index];
    return plan_slot(b->plan, task->object, channel_for(task, channel, of_vertex));
}

static bool is_choice(channel_id channel)
{
    enum sort sort = channel_sort(channel);
    return !sort_info(sort).morphs && sort != SORT_SETTING;
}

static struct term *constant_channel(struct batch *b, channel_id channel, bool of_vertex)
{
    int64_t *numbers = NEW(b->arena, int64_t, b->count);
    const char *name = channel_info(channel)->name;
    for (size_t i = 0; i < b->count; i++) {
        const struct slot *slot = slot_at(b, i, channel, of_vertex);
        numbers[i] = slot_stored(slot, slot->initial);
    }
    if (is_choice(channel))
        return term_noted(b, name, numbers, NOTATION_CHOICE, channel);
    return term_numbers(b, name, numbers, slot_at(b, 0, channel, of_vertex)->shift);
}

/* Whether the slots are all entries of one array, or all the very same slot. */
static bool share_a_member(const struct batch *b, channel_id channel, bool of_vertex)
{
    const struct slot *first = slot_at(b, 0, channel, of_vertex);
    const struct family *family = b->plan->objects[batch_first(b)].family;
    for (size_t i = 1; i < b->count; i++) {
        const struct slot *slot = slot_at(b, i, channel, of_vertex);
        bool same_object = b->tasks[i].object == batch_first(b);
        bool in_family = first->in_family && slot->in_family && slot->channel == first->channel &&
                         b->plan->objects[b->tasks[i].object].family == family;
        if (slot != first && !in_family && !(same_object && first->in_strip && slot->in_strip))
            return false;
    }
    return true;
}

static struct term *index_in_array(struct batch *b, bool of_family)
{
    int64_t *indices = NEW(b->arena, int64_t, b->count);
    size_t array = NONE;
    for (size_t i = 0; i < b->count; i++) {
        const struct object_plan *object = &b->plan->objects[b->tasks[i].object];
        size_t first = of_family ? object->family->first_twin : object->first_twin;
        if (first == NONE || (i && first != array))
            return NULL;
        array = first;
        indices[i] = (int64_t)(of_family ? object->family->twin_index : object->twin_index);
    }
    return term_numbers(b, "twin", indices, 0);
}

struct term *term_twin_index(struct batch *b)
{
    return index_in_array(b, false);
}

/* The index of each slot's struct, if they are the same member of twins; else NULL. */
static struct term *twin_of_slot(struct batch *b, channel_id channel, bool of_vertex)
{
    const struct slot *first = slot_at(b, 0, channel, of_vertex);
    for (size_t i = 0; i < b->count; i++) {
        const struct slot *slot = slot_at(b, i, channel, of_vertex);
        if (slot->in_family != first->in_family || slot->in_strip ||
            slot->channel != first->channel)
            return NULL;
    }
    return index_in_array(b, first->in_family);
}

/* Slots that lie anywhere in the layout are reached by a column of their offsets. */
static struct term *varying_channel(struct batch *b, channel_id channel, bool of_vertex)
{
    const struct slot *first = slot_at(b, 0, channel, of_vertex);
    bool shared = share_a_member(b, channel, of_vertex);
    struct term *twin = shared ? b->drawing->strip_twin : twin_of_slot(b, channel, of_vertex);
    struct term *term = term_in(first->shift, term_new(b,
                                                       twin     ? TERM_TWIN_SLOT
                                                       : shared ? TERM_SLOT
                                                                : TERM_SLOT_AT,
                                                       NULL));
    term->uses = USES_SELF;
    term->object = batch_first(b);
    term->channel = first->channel;
    if (twin)
        term_with(b, term, twin);
    shared |= twin != NULL;
    if (shared && !first->in_family && !first->in_strip)
        return term;
    int64_t *places = NEW(b->arena, int64_t, b->count);
    for (size_t i = 0; i < b->count; i++) {
        const struct task *task = &b->tasks[i];
        channel_id own = channel_for(task, channel, of_vertex);
        places[i] = !shared            ? OFFSET_OF_SLOT(task->object, own)
                    : first->in_family ? (int64_t)b->plan->objects[task->object].lane
                                       : channel_vertex(own);
    }
    if (shared)
        return term_with(b, term, term_numbers(b, "lane", places, 0));
    const char *name = arena_printf(b->arena, "%s_offset", channel_info(channel)->name);
    return term_with(b, term, term_noted(b, name, places, NOTATION_SLOT_OFFSET, 0));
}

static struct term *laid_channel(struct batch *b, channel_id channel, bool of_vertex)
{
    int64_t *places = NEW(b->arena, int64_t, b->count);
    for (size_t i = 0; i < b->count; i++)
        places[i] = (int64_t)slot_at(b, i, channel, of_vertex)->laid - 1;
    struct term *value = term_laid(b, places, slot_at(b, 0, channel, of_vertex)->shift);
    return is_choice(channel) ? term_with(b, term_new(b, TERM_CAST, "uint8_t"), value) : value;
}

static struct term *any_channel(struct batch *b, channel_id channel, bool of_vertex)
{
    if (slot_at(b, 0, channel, of_vertex)->laid)
        return laid_channel(b, channel, of_vertex);
    return slot_at(b, 0, channel, of_vertex)->varies ? varying_channel(b, channel, of_vertex)
                                                     : constant_channel(b, channel, of_vertex);
}

struct term *term_channel(struct batch *b, channel_id channel)
{
    return any_channel(b, channel, false);
}

struct term *term_vertex(struct batch *b, enum channel kind)
{
    return any_channel(b, kind, true);
}

static int64_t nearest_byte(int64_t fine, int64_t shift)
{
    return shift ? (fine + 128) >> 8 : fine;
}

struct term *term_byte(struct batch *b, struct term *channel)
{
    if (!term_is_known(channel))
        return channel->shift ? CALL(b, "morf__byte_of", channel) : channel;
    return term_as(b, "uint8_t",
                   term_worked_out(b, nearest_byte, channel, term_number(b, channel->shift, 0), 0));
}

struct term *term_objects(struct batch *b, enum notation notation)
{
    int64_t *objects = NEW(b->arena, int64_t, b->count);
    for (size_t i = 0; i < b->count; i++)
        objects[i] = (int64_t)b->tasks[i].object;
    const char *name = notation == NOTATION_PLAYER        ? "player"
                       : notation == NOTATION_TEXT_OFFSET ? "text_offset"
                                                          : "object";
    return term_noted(b, name, objects, notation, 0);
}

struct term *term_own_text(struct batch *b)
{
    struct term *twin = b->count > 1 ? term_twin_index(b) : NULL;
    struct term *term = term_new(b, twin ? TERM_TWIN_TEXT : TERM_TEXT, NULL);
    term->uses = USES_SELF;
    term->object = batch_first(b);
    if (twin)
        return term_with(b, term, twin);
    return b->count == 1 ? term : term_with(b, term, term_objects(b, NOTATION_TEXT_OFFSET));
}

struct term *term_index(struct batch *b)
{
    struct term *term = term_name(b, b->index);
    term->uses = USES_INDEX;
    return term;
}

struct range batch_range(const struct batch *b, channel_id channel)
{
    struct range all = slot_at(b, 0, channel, false)->range;
    for (size_t i = 1; i < b->count; i++) {
        range_include(&all, slot_at(b, i, channel, false)->range.low);
        range_include(&all, slot_at(b, i, channel, false)->range.high);
    }
    return all;
}

bool batch_is_always(const struct batch *b, channel_id channel, double value)
{
    struct range range = batch_range(b, channel);
    return range.low == value && range.high == value;
}

bool batch_is_default(const struct batch *b, channel_id channel)
{
    return batch_is_always(b, channel, channel_info(channel)->initial);
}

static bool same_column(const struct term *a, const struct term *b)
{
    return a->known.notation == b->known.notation && a->shift == b->shift &&
           a->channel == b->channel &&
           !memcmp(a->known.numbers, b->known.numbers, a->known.count * sizeof *a->known.numbers);
}

static void take_column(struct term *term)
{
    struct batch *b = term->known.batch;
    size_t column = 0;
    while (column < b->columns.count && !same_column(b->columns.at[column], term))
        column++;
    if (column == b->columns.count)
        *APPEND(b->arena, b->columns) = term;
    term->known.column = column;
}

void batch_take_columns(struct term *term)
{
    if (!(term->uses & USES_ROW))
        return;
    if (term_is_known(term) && term->known.column == NONE)
        take_column(term);
    EACH (operand, term->operands)
        batch_take_columns(*operand);
}

struct block batch_with_row(struct batch *b, struct block code)
{
    if (!(code.uses & USES_ROW))
        return code;
    if (b->table == NONE) {
        b->table = b->drawing->tables.count;
        *APPEND(b->arena, b->drawing->tables) = b;
    }
    struct block all = {.uses = code.uses & ~(unsigned)USES_ROW};
    block_add(b, &all, (struct statement){.kind = STATEMENT_ROW, .batch = b});
    EACH (statement, code.statements)
        *APPEND(b->arena, all.statements) = *statement;
    return all;
}
