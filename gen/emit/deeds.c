#include "emit/deeds.h"

#include "emit/changed.h"
#include "emit/names.h"
#include "emit/sharing.h"
#include "emit/steps.h"

static const struct object *lane_object(const struct table_player *p, size_t lane)
{
    return &p->e->script->objects.at[p->site->machine->tracks.at[lane]->object];
}

static const char *table_name(const struct table_player *p, const char *role)
{
    return TEXT(p->e, "%s__%s__%s", role, own_part(p->e, p->site->action->name),
                own_part(p->e, lane_object(p, 0)->name));
}

/* Instances have their own signals, and share their rows by counting those from the lowest. */
static size_t first_signal(const struct table_player *p)
{
    size_t first = p->e->writing ? NONE : 0;
    EACH (row, p->table->rows) {
        if (row->deed == MORF__DO_SIGNAL && row->target < first)
            first = row->target;
    }
    return first;
}

static const char *row_text(const struct table_player *p, size_t lane, const struct table_row *row,
                            size_t signal)
{
    const struct emitter *e = p->e;
    const struct object *object = lane_object(p, lane);
    switch (row->deed) {
    case MORF__DO_WAIT:
        return TEXT(e, "MORF__WAIT(%zu)", row->timing);
    case MORF__DO_SET:
        return TEXT(e, "MORF__SET(%zu)", row->target);
    case MORF__DO_MORF:
        if (row->option == TURN_RIGHT)
            return TEXT(e, "MORF__MORF(%zu, %zu)", row->target, row->timing);
        return TEXT(e, "MORF__TURN(%zu, %zu, %s)", row->target, row->timing,
                    turning_constant((enum turning)row->option));
    case MORF__DO_SIGNAL:
        if (e->writing)
            return TEXT(e, "MORF__SIGNAL(%zu)", row->target - signal);
        return TEXT(e, "MORF__SIGNAL(%s)",
                    public_constant(e, "SIGNAL", e->script->signals.at[row->target]));
    case MORF__DO_CLIP:
        return TEXT(e, "MORF__CLIP(%s)",
                    clip_constant(e, &e->script->art.flipbooks.at[object->flipbook], row->target));
    case MORF__DO_MOVE:
        return TEXT(e, "MORF__MOVE(%zu)", row->target);
    case MORF__DO_REPEAT:
        return TEXT(e, "MORF__REPEAT(%zu, %zu)", row->option, row->target);
    case MORF__DO_AGAIN:
        return TEXT(e, "MORF__AGAIN(%zu, %zu)", row->option, row->target);
    case MORF__DO_FOREVER:
        return TEXT(e, "MORF__FOREVER(%zu)", row->target);
    case MORF__DO_END:
    case MORF__DO_LAND:
        break;
    }
    return "MORF__END()";
}

/* Rows that instances share name an object as their component does. */
static const char *written_name(const struct emitter *e, const struct object *object)
{
    return e->writing && object->member ? object->member->written : object->name;
}

static const char *rows_table(const struct table_player *p)
{
    struct emitter *e = p->e;
    struct buffer rows = new_code(e);
    size_t signal = first_signal(p);
    EACH (form, p->table->forms) {
        if (p->table->forms.count > 1)
            put(&rows, "/* as for \"%s\" */",
                comment_text(e->arena, written_name(e, lane_object(p, form->lane))));
        for (size_t i = 0; i < form->row_count; i++) {
            const struct table_row *row = &p->table->rows.at[form->first_row + i];
            const char *note = "";
            if (row->deed == MORF__DO_SET || row->deed == MORF__DO_MORF) {
                const struct mode *mode = p->table->keys->lanes[form->lane].modes.at[row->target];
                note = TEXT(e, " /* \"%s\" */", comment_text(e->arena, mode->name));
            }
            put(&rows, "%s,%s", row_text(p, form->lane, row, signal), note);
        }
    }
    const char *name =
        blank_table(e, "rows", "morf__table_row", p->table->rows.count, buffer_text(&rows));
    if (name)
        return name;
    name = unused_name(e, table_name(p, "rows"));
    put(&e->tables, "static const morf__table_row %s[] = {\n%s};", name, buffer_text(&rows));
    return name;
}

static const char *by_lane(const struct table_player *p, const char *role, const size_t *numbers)
{
    size_t count = p->site->machine->tracks.count;
    int32_t *values = NEW(p->e->arena, int32_t, count);
    for (size_t lane = 0; lane < count; lane++)
        values[lane] = (int32_t)numbers[lane];
    return column_expression(p->e, (struct column){table_name(p, role), values, count}, C_INT32,
                             "i");
}

const char *next_row(const struct table_player *p, const char *place, const char *counters)
{
    const char *rows = rows_table(p);
    if (p->table->forms.count > 1)
        rows = TEXT(p->e, "&%s[%s]", rows, by_lane(p, "first_row", p->table->first_row));
    if (!p->table->loops)
        return TEXT(p->e, "morf__table_next(&%s, %s)", place, rows);
    return TEXT(p->e, "morf__table_next_looping(&%s, %s, %s)", place, rows,
                p->table->counters ? counters : "NULL");
}

void put_indices(const struct table_player *p, struct buffer *code)
{
    const struct table *table = p->table;
    size_t last = p->site->machine->tracks.count - 1;
    const char *unused = "(void)timing;";
    if (table->fields.count) {
        put(code, "int key = %s%s.target;",
            last ? TEXT(p->e, "%s + ", first_key(p->e, table->keys)) : "", p->row);
        unused = "(void)key, (void)timing;";
    }
    bool shared = true;
    for (size_t lane = 0; lane <= last; lane++)
        shared &= !table->first_timing[lane];
    put(code, "int timing = %s%s.timing;\n%s",
        shared ? "" : TEXT(p->e, "%s + ", by_lane(p, "first_timing", table->first_timing)), p->row,
        unused);
}

static const char *timing_column(const struct table_player *p, bool of_curves)
{
    const struct table *table = p->table;
    size_t count = table->timings.count, lanes = p->site->machine->tracks.count;
    int32_t *values = NEW(p->e->arena, int32_t, count + 1);
    bool alike = true;
    for (size_t i = 0; i < count; i++) {
        values[i] = (int32_t)(of_curves ? table->timings.at[i].curve : table->timings.at[i].ticks);
        alike &= values[i] == values[0];
    }
    if (alike)
        return blank_count(p->e, "timing", (uint32_t)values[0]);
    /* Each lane that has timings of its own gets a line. */
    const char **notes = NEW(p->e->arena, const char *, count);
    for (size_t lane = 1, owner = 0; lanes > 1 && lane <= lanes; lane++) {
        size_t first = lane < lanes ? table->first_timing[lane] : count;
        if (first > table->first_timing[owner])
            notes[first - 1] = lane_object(p, owner)->name;
        if (first > table->first_timing[owner] && lane < lanes)
            owner = lane;
    }
    struct column column = {table_name(p, of_curves ? "curves" : "ticks"), values, count};
    return TEXT(p->e, "%s%s[timing]", column_type(column) == C_INT32 ? "(uint32_t)" : "",
                noted_table(p->e, column, notes));
}

const char *row_ticks(const struct table_player *p)
{
    return timing_column(p, false);
}

const char *row_curve(const struct table_player *p)
{
    const char *pieces = pieces_table(p->e);
    return TEXT(p->e, "morf__curve(%s, %s)", pieces, timing_column(p, true));
}

const char *row_value(const struct table_player *p, const struct channel_run *run)
{
    return key_value(p->e, p->table->keys, run, run->slot->shift, slot_type(p->e, run->slot),
                     "key");
}

struct buffer each_field(const struct table_player *p, field_writer *write, bool always)
{
    struct emitter *e = p->e;
    const struct table *table = p->table;
    struct buffer code = new_code(e);
    /* By group, with the fields that every key has first. */
    run_list *groups = NEW(e->arena, run_list, table->groups.count + 1);
    for (size_t i = 0; i < table->fields.count; i++) {
        const struct field *field = &table->fields.at[i];
        add_to_runs(e, &groups[field->group == NONE ? 0 : field->group + 1], p->site->track->object,
                    (struct change){field->channel, i}, field->kind + 8U * field->overshoots);
    }
    for (size_t group = 0; group <= table->groups.count; group++) {
        struct buffer statements = new_code(e);
        run_list runs = finish_runs(e, &groups[group]);
        EACH (run, runs) {
            struct buffer body = new_code(e);
            write(p, &body, &table->fields.at[run->changes.at->given], run);
            put_run(e, &statements, run, &body);
        }
        if (!group || always)
            put_code(&code, &statements);
        else if (statements.size)
            put_block(&code, TEXT(e, "if (%s)", key_has(e, table, group - 1, "key")), &statements);
    }
    return code;
}

static const char *place_of(const struct table_player *p, const struct channel_run *run)
{
    return run_place(p->e, run, p->site->machine->family ? "i" : NULL);
}

/* A morf shows its object as it begins, but hides it only as it ends. */
void put_plain_start(const struct table_player *p, struct buffer *body, const struct field *field,
                     const struct channel_run *run)
{
    const char *value = row_value(p, run);
    put(body, "%s %s %s;", place_of(p, run), field->channel == CHANNEL_VISIBLE ? "|=" : "=", value);
}

void put_plain_end(const struct table_player *p, struct buffer *body, const struct field *field,
                   const struct channel_run *run)
{
    if (field->channel == CHANNEL_VISIBLE)
        put(body, "%s &= %s;", place_of(p, run), row_value(p, run));
}

static const char *clip_player(const struct table_player *p)
{
    const struct machine *machine = p->site->machine;
    if (machine->tracks.count == 1)
        return player_constant(p->e, machine->tracks.at[0]->object);
    size_t *numbers = NEW(p->e->arena, size_t, machine->tracks.count);
    for (size_t lane = 0; lane < machine->tracks.count; lane++) {
        if (lane_object(p, lane)->flipbook != NONE)
            numbers[lane] = p->e->player_number[machine->tracks.at[lane]->object];
    }
    return by_lane(p, "players", numbers);
}

static void put_mode_deeds(const struct table_player *p, struct buffer *code,
                           const struct deeds *deeds)
{
    bool sets = table_does(p->table, MORF__DO_SET), morfs = table_does(p->table, MORF__DO_MORF);
    if (!sets && !morfs)
        return;
    put(code, "%s%s", sets ? "case MORF__DO_SET:" : "case MORF__DO_MORF:",
        sets && morfs ? "\ncase MORF__DO_MORF:" : "");
    put_code(code, &deeds->start);
    if (sets && morfs) {
        put(code, "if (%s.deed == MORF__DO_MORF) {\n%s}", p->row, buffer_text(&deeds->morf));
        put(code, "/* fall through */");
    } else if (morfs) {
        put_code(code, &deeds->morf);
    }
    if (morfs)
        put(code, "case MORF__DO_LAND:");
    put(code, "%sbreak;", buffer_text(&deeds->land));
}

void put_deeds(const struct table_player *p, struct buffer *code, const struct deeds *deeds)
{
    const struct table *table = p->table;
    put(code, "switch (%s.deed) {", p->row);
    put_mode_deeds(p, code, deeds);
    if (table_does(table, MORF__DO_WAIT))
        put(code, "case MORF__DO_WAIT:");
    put_code(code, &deeds->wait);
    if (table_does(table, MORF__DO_MOVE))
        put(code, "case MORF__DO_MOVE:");
    put_code(code, &deeds->move);
    if (table_does(table, MORF__DO_SIGNAL)) {
        put(code, "case MORF__DO_SIGNAL:");
        put(code,
            "morf__raise(&self->core, &%s_program, MORF_EVENT_SIGNAL, %s%s.target, 0);\nbreak;",
            p->e->prefix,
            p->e->writing
                ? TEXT(p->e, "%s + ", blank_count(p->e, "signal", (uint32_t)first_signal(p)))
                : "",
            p->row);
    }
    if (table_does(table, MORF__DO_CLIP)) {
        put(code, "case MORF__DO_CLIP:");
        put(code, "morf__player_force(&self->players[%s], %s.target);", clip_player(p), p->row);
        put_machine_changed(p->site, code, false);
        put(code, "break;");
    }
    put(code, "default:\n%s}", buffer_text(&deeds->end));
}
