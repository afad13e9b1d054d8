/* Many tracks, played from a table into blocks of lanes: see morf_lanes.h. */
#include "emit/changed.h"
#include "emit/deeds.h"
#include "emit/steps.h"

static const struct slot *slot_of(const struct machine_site *site, const struct field *field)
{
    return plan_slot(site->e->plan, site->track->object, field->channel);
}

/* The member of a block that holds a field's two ends. */
static const char *ends_member(const struct emitter *e, const struct field *field)
{
    return field->kind == FIELD_COLORS ? row_name(e, field->channel)
                                       : channel_name(e, field->channel);
}

/* A colour's four fields are one member, and one statement wherever they can be. */
static bool follows_in_unit(const struct field *field)
{
    return field->kind == FIELD_COLORS && field->channel != unit_start(field->channel);
}

static bool has_fields(const struct table *table, enum field_kind kind)
{
    EACH (field, table->fields) {
        if (field->kind == kind)
            return true;
    }
    return false;
}

static bool has_coarse_fields(const struct table *table)
{
    return has_fields(table, FIELD_LENGTHS) || has_fields(table, FIELD_COLORS) ||
           has_fields(table, FIELD_LEVELS);
}

static bool has_fine_fields(const struct table *table)
{
    return has_fields(table, FIELD_NUMBERS) || has_fields(table, FIELD_CAREFUL);
}

static bool morphs(const struct table *table)
{
    return has_coarse_fields(table) || has_fine_fields(table);
}

static void put_ends(const struct machine_site *site, struct buffer *header,
                     const struct field *field)
{
    const char *name = ends_member(site->e, field);
    switch (field->kind) {
    case FIELD_PLAIN:
        break;
    case FIELD_NUMBERS:
        put(header, "morf__numbers %s;", name);
        break;
    case FIELD_CAREFUL:
        put(header, "struct {\n%s from[MORF__LANES], to[MORF__LANES];\n} %s;",
            c_type_name(slot_type(site->e, slot_of(site, field))), name);
        break;
    case FIELD_LENGTHS:
        put(header, "morf__lengths %s;", name);
        break;
    case FIELD_COLORS:
        put(header, "morf__colors %s;", name);
        break;
    case FIELD_LEVELS:
        put(header, "morf__levels %s;", name);
        break;
    }
}

static size_t block_count(const struct machine_site *site)
{
    return (site->machine->tracks.count + MORF__LANES - 1) / MORF__LANES;
}

void put_crowd_state(const struct machine_site *site, struct buffer *header)
{
    const struct table *table = site->machine->table;
    const char *type = machine_state_type(site);
    put(header, "%s__block {", type);
    if (morphs(table) && table->eases)
        put(header, "const morf__parabola *curves[MORF__LANES];");
    put(header, "morf__lanes lanes;");
    if (morphs(table))
        put(header, table->exact ? "morf_ticks lengths[MORF__LANES];" : "morf__paces paces;");
    EACH (field, table->fields) {
        if (!follows_in_unit(field))
            put_ends(site, header, field);
    }
    if (table->counters)
        put(header, "uint16_t repeats[MORF__LANES][%zu];", table->counters);
    put(header, "};\n");
    put(header, "%s {\n%s__block blocks[%zu];\nmorf_ticks now;\n};\n", type, type,
        block_count(site));
}

/* The entry of lane `k` in one `end` of a field: "from" or "to". */
static const char *end_of(const struct emitter *e, const struct field *field, const char *end)
{
    return TEXT(e, "block->%s.%s[%s]", ends_member(e, field), end,
                field->kind == FIELD_COLORS ? row_index(e, field->channel, "k") : "k");
}

static void put_hold(const struct table_player *p, struct buffer *body, const struct field *field,
                     const struct channel_run *run)
{
    if (field->kind != FIELD_PLAIN && field->holds) {
        put(body, "%s = %s = %s;", end_of(p->e, field, "from"), end_of(p->e, field, "to"),
            run_place(p->e, run, "i"));
    }
}

static void put_start(const struct table_player *p, struct buffer *body, const struct field *field,
                      const struct channel_run *run)
{
    if (field->kind == FIELD_PLAIN) {
        put_plain_start(p, body, field, run);
        return;
    }
    const char *value =
        field->kind == FIELD_LENGTHS
            ? key_value(p->e, p->table->keys, run, run->slot->key_bits, C_INT16, "key")
            : row_value(p, run);
    put(body, "%s = %s;", end_of(p->e, field, "to"), value);
}

static bool is_aimed(const struct field *field)
{
    return field->kind != FIELD_PLAIN && channel_is_angle(field->channel);
}

static void put_aim(const struct table_player *p, struct buffer *body, const struct field *field,
                    const struct channel_run *run)
{
    (void)run;
    if (!is_aimed(field))
        return;
    const char *to = end_of(p->e, field, "to");
    put(body, "%s = morf__aim(&%s, %s, %s);", to, end_of(p->e, field, "from"), to,
        field->channel == CHANNEL_ANGLE ? "(enum morf__turning)row.option"
                                        : turning_constant(TURN_DIRECT));
}

/* What was aimed ends on the key's own value, without the turns that it gained. */
static void put_end(const struct table_player *p, struct buffer *body, const struct field *field,
                    const struct channel_run *run)
{
    if (field->kind == FIELD_PLAIN)
        put_plain_end(p, body, field, run);
    else if (field->channel == CHANNEL_ANGLE)
        put_start(p, body, field, run);
}

static void put_landing(const struct table_player *p, struct buffer *body,
                        const struct field *field, const struct channel_run *run)
{
    (void)run;
    if (field->kind == FIELD_PLAIN || follows_in_unit(field))
        return;
    const char *from = end_of(p->e, field, "from"), *to = end_of(p->e, field, "to");
    if (field->kind == FIELD_COLORS)
        put(body, "MORF__COPY(&%s, &%s, sizeof(morf_color));", from, to);
    else
        put(body, "%s = %s;", from, to);
}

static struct deeds deeds_of(const struct table_player *p)
{
    struct emitter *e = p->e;
    const struct table *table = p->table;
    struct deeds deeds = {.start = each_field(p, put_start, false),
                          .morf = each_field(p, put_aim, false),
                          .wait = new_code(e),
                          .move = new_code(e),
                          .end = new_code(e),
                          .land = each_field(p, put_end, false)};
    struct buffer landings = each_field(p, put_landing, true);
    put_code(&deeds.land, &landings);
    if (morphs(table) && table->eases) {
        put(&deeds.morf, "block->curves[k] = %s;", row_curve(p));
        put(&deeds.land, "block->curves[k] = NULL;");
    }
    if (morphs(table)) {
        put(&deeds.morf, "morf__start_%s, k, %s);\nreturn MORF__DO_MORF;",
            table->exact ? "exact(&block->lanes, block->lengths"
                         : "paced(&block->lanes, &block->paces",
            row_ticks(p));
    } else if (table_does(table, MORF__DO_MORF)) {
        put(&deeds.morf, "block->lanes.ends[k] += %s;\nreturn MORF__DO_WAIT;", row_ticks(p));
    }
    if (table_does(table, MORF__DO_WAIT))
        put(&deeds.wait, "block->lanes.ends[k] += %s;\nreturn MORF__DO_WAIT;", row_ticks(p));
    put(&deeds.end, "return MORF__DO_END;");
    return deeds;
}

static void put_taker(const struct table_player *p, struct buffer *code)
{
    const struct machine_site *site = p->site;
    struct emitter *e = p->e;
    struct buffer body = new_code(e), holds = each_field(p, put_hold, true);
    const char *type = machine_state_type(site), *state = "caller->track->";
    if (e->writing) {
        put(code, "struct %s__caller {\n%s_layout *self;\n%s *track;\nint twin;\n};\n",
            machine_function(site), e->prefix, type);
        put(&body, "const struct %s__caller *caller = layout;", machine_function(site));
        put(&body, "%s_layout *self = caller->self;\nint twin = caller->twin;", e->prefix);
        put(&body, "(void)self, (void)twin;");
    } else {
        put(&body, "%s_layout *self = layout;", e->prefix);
        state = TEXT(e, "self->%s.%s.", action_member(e, site->action), machine_member(site));
    }
    put(&body, "%s__block *block = &%sblocks[(unsigned)i / MORF__LANES];", type, state);
    put(&body, "unsigned k = (unsigned)i %% MORF__LANES;");
    put_block(&body, "if (!block->lanes.places[k])", &holds);
    put(&body, "for (;;) {");
    put(&body, "morf__table_row row = %s;",
        next_row(p, "block->lanes.places[k]", "block->repeats[k]"));
    put_indices(p, &body);
    struct deeds deeds = deeds_of(p);
    put_deeds(p, &body, &deeds);
    put(&body, "}");
    put_function(
        code,
        TEXT(e, "static enum morf__deed %s__take(void *layout, int i)", machine_function(site)),
        &body, NULL);
}

static void put_progress(const struct table *table, struct buffer *body)
{
    bool paced = !table->eases && !table->exact;
    if (!paced || has_fine_fields(table)) {
        put(body, "morf__progress fine[MORF__LANES];");
        if (table->exact)
            put(body, "morf__exact_lanes(fine, &block->lanes, block->lengths, %s, now);",
                table->eases ? "block->curves" : "NULL");
        else
            put(body, "morf__pace_fine(fine, &block->paces, now);");
        if (table->eases && !table->exact)
            put(body, "morf__ease_lanes(fine, block->curves);");
    }
    if (!has_coarse_fields(table))
        return;
    put(body, "int16_t coarse[MORF__LANES];");
    if (paced)
        put(body, "morf__pace_coarse(coarse, &block->paces, now);");
    else
        put(body, "morf__coarsen%s(coarse, fine);", table->overshoots ? "_overshooting" : "");
}

static const char *between(const struct machine_site *site, const struct field *field)
{
    struct emitter *e = site->e;
    const struct slot *slot = slot_of(site, field);
    const char *from = end_of(e, field, "from"), *to = end_of(e, field, "to");
    if (field->overshoots && machine_stops_at_zero(site->machine, field->channel))
        return TEXT(e, "morf__lerp_size(%s, %s, p)", from, to);
    bool held = field->overshoots && sort_info(channel_sort(field->channel)).ceiling;
    if (!is_aimed(field) &&
        (held || !family_subtracts(e->plan, site->machine->family, field->channel)))
        return slot_between(e, slot, from, to, TURN_DIRECT);
    return slot_mixed(e, slot, from, to);
}

static void put_pose(const struct machine_site *site, struct buffer *body, struct buffer *numbers,
                     const struct field *field)
{
    struct emitter *e = site->e;
    const struct slot *slot = slot_of(site, field);
    int bits = table_coarse_bits(site->machine->table);
    const char *form = site->machine->table->overshoots ? "overshooting_" : "",
               *name = ends_member(e, field);
    const char *first = slot_place(e, site->track->object, field->channel, "first");
    switch (field->kind) {
    case FIELD_PLAIN:
        break;
    case FIELD_NUMBERS:
        put(body, "morf__pose_numbers(&%s, &block->%s, fine);", first, name);
        break;
    case FIELD_CAREFUL:
        put(numbers, "%s = %s;", slot_place(e, site->track->object, field->channel, "i"),
            between(site, field));
        break;
    case FIELD_LENGTHS:
        put(body, "morf__pose_%slengths(&%s, &block->%s, coarse, %d);", form, first, name,
            bits + slot->key_bits - slot->shift);
        break;
    case FIELD_COLORS:
        put(body, "morf__pose_%scolors(&%s, &block->%s, coarse);", form, first, name);
        break;
    case FIELD_LEVELS:
        put(body, "morf__pose_levels(&%s, &block->%s, coarse);", first, name);
        break;
    }
}

static bool can_be_cut_short(const struct action *action)
{
    EACH (track, action->tracks) {
        EACH (step, track->steps) {
            for (size_t i = 0; step->kind == STEP_MOVE && i < step->move->untils.count; i++) {
                if (step->move->untils.at[i].then != NONE)
                    return true;
            }
        }
    }
    return false;
}

static void put_posing(const struct machine_site *site, struct buffer *body)
{
    const struct table *table = site->machine->table;
    /* A block that still morphs will be posed again before anyone looks. */
    if (!can_be_cut_short(site->action))
        put(body, "if (self->core.tick_unseen && block->lanes.morphing)\ncontinue;");
    put_progress(table, body);
    struct buffer numbers = new_code(site->e);
    EACH (field, table->fields) {
        if (!follows_in_unit(field))
            put_pose(site, body, &numbers, field);
    }
    if (numbers.size) {
        put(body, "for (int k = 0, i = first; k < MORF__LANES; k++, i++) {");
        put(body, "morf__progress p = fine[k];\n%s}", buffer_text(&numbers));
    }
}

void put_crowd(const struct machine_site *site, struct buffer *code)
{
    struct emitter *e = site->e;
    struct table_player p = {site, e, site->machine->table, "row"};
    size_t lanes = site->machine->tracks.count;
    bool eventful = site->machine->eventful;
    put_taker(&p, code);

    struct buffer body = new_code(e);
    put(&body, "morf_ticks now = track->now += ticks%s;", eventful ? ", due = 0" : "");
    if (machine_holds(site))
        put(&body, "if (self->core.holding)\nreturn 1;");
    put(&body, "%s__block *block = track->blocks;", machine_state_type(site));
    if (e->writing)
        put(&body, "struct %s__caller caller = {self, track, twin};", machine_function(site));
    put(&body, "for (int first = 0; first < %zu; first += MORF__LANES, block++) {", lanes);
    const char *run = TEXT(e, "morf__run_lanes(&block->lanes, now, %s__take, %s, first, %zu)",
                           machine_function(site), e->writing ? "&caller" : "self", lanes);
    if (p.table->fields.count) {
        put(&body, "if (!%s)\ncontinue;", run);
        put_machine_changed(site, &body, p.table->fields.at[0].channel == CHANNEL_VISIBLE);
    } else {
        put(&body, "%s;", run);
    }
    if (morphs(p.table))
        put_posing(site, &body);
    if (eventful)
        put(&body, "due = morf__sooner(due, morf__lanes_due(&block->lanes, now, first, %zu));",
            lanes);
    put(&body, eventful ? "}\nreturn due;" : "}");
    put_machine_function(site, code, &body, true);
}
