#include "bank/actions.h"

#include <math.h>
#include <string.h>

#include "model/loaded.h"
#include "morf_motion.h"
#include "track/eases.h"
#include "track/rows.h"

enum { WORD = 4 };

struct writer {
    struct arena *arena;
    const struct script *script;
    struct ease_tables eases;
    struct buffer sections[MORF__SECTIONS];
    struct map known[MORF__SECTIONS];
    struct map instances;
    const struct instance *instance; /* that declares the present action, or NULL */
    const struct object *object;     /* of the present track */
};

static void add_word(struct buffer *bytes, uint32_t word)
{
    const uint8_t parts[WORD] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                                 (uint8_t)(word >> 24)};
    buffer_add(bytes, parts, sizeof parts);
}

static uint32_t records_in(const struct writer *w, enum morf__section section)
{
    return (uint32_t)(w->sections[section].size / WORD / morf__record_words(section));
}

static uint32_t add_record(struct writer *w, enum morf__section section, const uint32_t *words,
                           size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_word(&w->sections[section], words[i]);
    return records_in(w, section) - 1;
}

/* Equal records are stored once. */
static uint32_t share_record(struct writer *w, enum morf__section section, const uint32_t *words,
                             size_t count)
{
    size_t size = count * sizeof *words;
    size_t index = map_intern(w->arena, &w->known[section], arena_copy(w->arena, words, size), size,
                              records_in(w, section));
    return index == records_in(w, section) ? add_record(w, section, words, count) : (uint32_t)index;
}

static uint32_t add_spelling(struct writer *w, const char *name)
{
    struct buffer *spellings = &w->sections[MORF__SPELLINGS];
    size_t offset = map_intern_name(w->arena, &w->known[MORF__SPELLINGS], name, spellings->size);
    if (offset == spellings->size)
        buffer_add(spellings, name, strlen(name) + 1);
    return (uint32_t)offset;
}

static uint32_t add_names(struct writer *w, const char *whole, const char *inner)
{
    uint32_t words[MORF__NAME_WORDS] = {add_spelling(w, whole)};
    words[MORF__NAME_INNER] = add_spelling(w, inner ? inner : "");
    return share_record(w, MORF__NAMES, words, COUNT_OF(words));
}

static uint32_t add_name(struct writer *w, const char *name)
{
    return add_names(w, name, w->instance ? name_inside(w->instance, name) : name);
}

static uint32_t add_object_name(struct writer *w, size_t object)
{
    const char *name = w->script->objects.at[object].name;
    return add_names(w, name,
                     w->instance ? object_name_inside(w->script, w->instance, object) : name);
}

static uint32_t stored(channel_id channel, double value)
{
    return (uint32_t)stored_number(value, sort_info(channel_sort(channel)).shift);
}

static uint32_t add_key(struct writer *w, const struct step *step)
{
    uint32_t words[MORF__KEY_WORDS] = {[MORF__KEY_DRIVES] = step_drives(w->object, step)};
    EACH (setting, w->object->modes.at[step->target].settings)
        words[MORF__KEY_VALUES + drive_of(setting->channel)] =
            stored(setting->channel, setting->value);
    return share_record(w, MORF__KEYS, words, COUNT_OF(words));
}

static uint32_t add_timing(struct writer *w, const struct step *step)
{
    uint32_t words[MORF__TIMING_WORDS] = {[MORF__TIMING_TICKS] = step->ticks,
                                          [MORF__TIMING_CURVE] =
                                              plan_curve(&w->eases, step->ease).number};
    if (step->via) {
        uint32_t handles[MORF__VIA_WORDS];
        for (int i = 0; i < MORF__VIA_WORDS; i++)
            handles[i] = stored(CHANNEL_X, step->via->handles[i / 2][i % 2]);
        words[MORF__TIMING_VIA] = share_record(w, MORF__VIAS, handles, COUNT_OF(handles)) + 1;
    }
    return share_record(w, MORF__TIMINGS, words, COUNT_OF(words));
}

static void set_exact(uint32_t *words, double value)
{
    uint64_t units = (uint64_t)llround(value * MORF__MOTION_UNIT);
    words[0] = (uint32_t)units;
    words[1] = (uint32_t)(units >> 32);
}

static void add_line(struct writer *w, const struct motion *line)
{
    uint32_t words[MORF__LINE_WORDS] = {
        [MORF__LINE_DRIVE] = drive_of(line->channel),
        [MORF__LINE_PARTS] =
            (line->has_at ? MORF__HAS_AT : 0U) | (line->has_vel ? MORF__HAS_VEL : 0U) |
            (line->has_bounce ? MORF__HAS_BOUNCE : 0U) | (line->has_acc ? MORF__HAS_ACC : 0U)};
    set_exact(&words[MORF__LINE_AT], line->at);
    set_exact(&words[MORF__LINE_SPEED], line->has_bounce ? line->bounce : line->vel);
    set_exact(&words[MORF__LINE_ACC], line->acc);
    add_record(w, MORF__LINES, words, COUNT_OF(words));
}

static void add_until(struct writer *w, const struct move *move, const struct until *until)
{
    uint32_t words[MORF__UNTIL_WORDS] = {[MORF__UNTIL_THEN] = (uint32_t)(until->then + 1)};
    switch (until->kind) {
    case UNTIL_POSITION:
    case UNTIL_SPEED:
        words[MORF__UNTIL_KIND] =
            until->kind == UNTIL_SPEED ? MORF__UNTIL_SPEED : MORF__UNTIL_POSITION;
        words[MORF__UNTIL_DRIVE] = drive_of(until->channel);
        EACH (line, move->motions)
            words[MORF__UNTIL_BOUNCES] |= line->channel == until->channel && line->has_bounce;
        set_exact(&words[MORF__UNTIL_VALUE], until->value);
        break;
    case UNTIL_TIME:
        words[MORF__UNTIL_KIND] = MORF__UNTIL_TIME;
        words[MORF__UNTIL_VALUE] = until->ticks;
        break;
    case UNTIL_CALL:
        words[MORF__UNTIL_KIND] = MORF__UNTIL_CALL;
        words[MORF__UNTIL_VALUE] = add_name(w, w->script->calls.at[until->call]);
        break;
    }
    add_record(w, MORF__UNTILS, words, COUNT_OF(words));
}

static uint32_t add_move(struct writer *w, const struct move *move)
{
    const uint32_t words[MORF__MOVE_WORDS] = {[MORF__MOVE_FIRST_LINE] = records_in(w, MORF__LINES),
                                              [MORF__MOVE_LINES] = (uint32_t)move->motions.count,
                                              [MORF__MOVE_FIRST_UNTIL] =
                                                  records_in(w, MORF__UNTILS),
                                              [MORF__MOVE_UNTILS] = (uint32_t)move->untils.count};
    EACH (line, move->motions)
        add_line(w, line);
    EACH (until, move->untils)
        add_until(w, move, until);
    return add_record(w, MORF__MOVES, words, COUNT_OF(words));
}

static bool row_of_step(void *writer, const struct step *step, struct table_row *row)
{
    struct writer *w = writer;
    if (step->kind == STEP_WAIT || step->kind == STEP_MORF)
        row->timing = add_timing(w, step);
    if (step_has_mode(step))
        row->target = add_key(w, step);
    if (step->kind == STEP_MOVE)
        row->target = add_move(w, step->move);
    if (step->kind == STEP_SIGNAL)
        row->target = add_name(w, w->script->signals.at[step->target]);
    if (step->kind == STEP_CLIP) {
        const struct flipbook *book = &w->script->art.flipbooks.at[w->object->flipbook];
        row->target = add_names(w, book->clips.at[step->target].name, NULL);
    }
    return true;
}

static void add_track(struct writer *w, const struct track *track)
{
    w->object = &w->script->objects.at[track->object];
    const uint32_t words[MORF__TRACK_WORDS] = {[MORF__TRACK_NAME] =
                                                   add_object_name(w, track->object),
                                               [MORF__TRACK_FIRST_ROW] = records_in(w, MORF__ROWS),
                                               [MORF__TRACK_SHARES] = track->shares};
    add_record(w, MORF__TRACKS, words, COUNT_OF(words));
    struct track_rows rows = rows_of_track(w->arena, track, row_of_step, w);
    EACH (row, rows.rows) {
        const uint32_t parts[MORF__ROW_WORDS] = {
            (uint32_t)(row->deed | row->option << 8 | row->target << 16), (uint32_t)row->timing};
        add_record(w, MORF__ROWS, parts, COUNT_OF(parts));
    }
}

/* The actions that one can lead to, and what they drive. */
struct reach {
    LIST(size_t) actions;
    LIST(size_t) objects;
    bool *has_action, *has_object;
    unsigned *drives; /* by object */
};

static void reach_action(struct arena *arena, struct reach *reach, size_t action)
{
    if (action != NONE && !reach->has_action[action]) {
        reach->has_action[action] = true;
        *APPEND(arena, reach->actions) = action;
    }
}

static void reach_track(const struct script *script, struct arena *arena, struct reach *reach,
                        const struct track *track)
{
    if (!reach->has_object[track->object])
        *APPEND(arena, reach->objects) = track->object;
    reach->has_object[track->object] = true;
    EACH (step, track->steps) {
        reach->drives[track->object] |= step_drives(&script->objects.at[track->object], step);
        for (size_t i = 0; step->kind == STEP_MOVE && i < step->move->untils.count; i++)
            reach_action(arena, reach, step->move->untils.at[i].then);
    }
}

static void add_needs(struct writer *w, size_t first)
{
    const struct script *script = w->script;
    struct arena scratch = {0};
    struct reach reach = {.has_action = NEW(&scratch, bool, script->loaded.count),
                          .has_object = NEW(&scratch, bool, script->objects.count),
                          .drives = NEW(&scratch, unsigned, script->objects.count)};
    reach_action(&scratch, &reach, first);
    for (size_t i = 0; i < reach.actions.count; i++) {
        const struct action *action = &script->loaded.at[reach.actions.at[i]];
        reach_action(&scratch, &reach, action->then);
        EACH (track, action->tracks)
            reach_track(script, &scratch, &reach, track);
    }
    EACH (object, reach.objects) {
        const uint32_t words[MORF__NEED_WORDS] = {[MORF__NEED_NAME] = add_object_name(w, *object),
                                                  [MORF__NEED_DRIVES] = reach.drives[*object]};
        add_record(w, MORF__NEEDS, words, COUNT_OF(words));
    }
    arena_free(&scratch);
}

static void add_action(struct writer *w, size_t index)
{
    const struct action *action = &w->script->loaded.at[index];
    w->instance = instance_around(w->script, &w->instances, action->name, strlen(action->name));
    uint32_t words[MORF__ACTION_WORDS] = {
        [MORF__ACTION_OFFSET] =
            (uint32_t)((MORF__SECTIONS + 1 + index * MORF__ACTION_WORDS) * WORD),
        [MORF__ACTION_NAME] = add_name(w, action->name),
        [MORF__ACTION_THEN] = (uint32_t)(action->then + 1),
        [MORF__ACTION_FIRST_TRACK] = records_in(w, MORF__TRACKS),
        [MORF__ACTION_TRACKS] = (uint32_t)action->tracks.count,
        [MORF__ACTION_FIRST_NEED] = records_in(w, MORF__NEEDS)};
    EACH (track, action->tracks)
        add_track(w, track);
    add_needs(w, index);
    words[MORF__ACTION_NEEDS] = records_in(w, MORF__NEEDS) - words[MORF__ACTION_FIRST_NEED];
    add_record(w, MORF__ACTIONS, words, COUNT_OF(words));
}

static void add_pieces(struct writer *w)
{
    EACH (piece, w->eases.pieces) {
        const uint32_t words[MORF__PIECE_WORDS] = {
            [MORF__PIECE_END] = (uint32_t)piece->end,
            [MORF__PIECE_START] = piece->halvings | (uint32_t)(uint16_t)piece->start << 16,
            [MORF__PIECE_SLOPE] = (uint16_t)piece->slope | (uint32_t)(uint16_t)piece->bend << 16};
        add_record(w, MORF__PARABOLAS, words, COUNT_OF(words));
    }
}

struct buffer bank_actions(struct arena *arena, const struct script *script)
{
    struct buffer chunk = {.arena = arena};
    if (!script->loaded.count)
        return chunk;
    struct writer w = {.arena = arena, .script = script, .eases = {.arena = arena}};
    w.instances = instances_by_name(arena, script);
    for (unsigned i = 0; i < MORF__SECTIONS; i++)
        w.sections[i].arena = arena;
    for (size_t i = 0; i < script->loaded.count; i++)
        add_action(&w, i);
    add_pieces(&w);

    size_t offset = (MORF__SECTIONS + 1) * WORD;
    for (unsigned i = 0; i < MORF__SECTIONS; offset += w.sections[i++].size)
        add_word(&chunk, (uint32_t)offset);
    add_word(&chunk, (uint32_t)offset);
    for (unsigned i = 0; i < MORF__SECTIONS; i++)
        buffer_add(&chunk, buffer_text(&w.sections[i]), w.sections[i].size);
    return chunk;
}
