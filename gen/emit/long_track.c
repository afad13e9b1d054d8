/* One long track, played from a table with the arithmetic of an unrolled one. */
#include "emit/changed.h"
#include "emit/deeds.h"
#include "emit/names.h"
#include "emit/sharing.h"
#include "emit/steps.h"

static const char *place(const struct table_player *p, const struct channel_run *run)
{
    return run_place(p->e, run, NULL);
}

static void put_start(const struct table_player *p, struct buffer *body, const struct field *field,
                      const struct channel_run *run)
{
    if (field->kind == FIELD_PLAIN)
        put_plain_start(p, body, field, run);
    if (run->slot->moves)
        put(body, "morf__motion_rest(&%s_motion);", place(p, run));
}

/* Unless another track sets the slot too, it still holds what this one last gave. */
static void put_capture(const struct table_player *p, struct buffer *body,
                        const struct field *field, const struct channel_run *run)
{
    if (field->kind == FIELD_PLAIN)
        return;
    const char *name = run_field(p->e, run);
    if (p->site->track->shares)
        put(body, "if (!track->gave_%s)", name);
    put(body, "track->from_%s = %s;", name, place(p, run));
}

static void put_landing(const struct table_player *p, struct buffer *body,
                        const struct field *field, const struct channel_run *run)
{
    if (field->kind == FIELD_PLAIN) {
        put_plain_end(p, body, field, run);
        return;
    }
    const char *value = row_value(p, run), *slot = place(p, run);
    put(body, "%s = %s;", slot, value);
    if (p->site->track->shares) {
        const char *name = run_field(p->e, run);
        put(body, "track->from_%s = %s;\ntrack->gave_%s = true;", name, slot, name);
    }
}

static void put_pose(const struct table_player *p, struct buffer *body, const struct field *field,
                     const struct channel_run *run)
{
    if (field->kind == FIELD_PLAIN)
        return;
    const char *from = TEXT(p->e, "track->from_%s", run_field(p->e, run)), *to = row_value(p, run);
    const char *value;
    if (field->channel == CHANNEL_ANGLE)
        value =
            TEXT(p->e, "morf__swing(%s, %s, (enum morf__turning)track->row.option, p)", from, to);
    else if (field->overshoots && machine_stops_at_zero(p->site->machine, field->channel))
        value = TEXT(p->e, "morf__lerp_size(%s, %s, p)", from, to);
    else
        value = slot_between(p->e, run->slot, from, to, TURN_DIRECT);
    put(body, "%s = %s;", place(p, run), value);
}

/* By timing: one of the four numbers of its `via`; or, as the fifth, whether it has one. */
enum { HAS_VIA = 4 };

static const char *via_column(const struct table_player *p, int part)
{
    static const char *const names[] = {"x1", "x2", "y1", "y2", "has"};
    size_t count = p->table->timings.count, object = p->site->track->object;
    int32_t *values = NEW(p->e->arena, int32_t, count);
    for (size_t i = 0; i < count; i++) {
        const struct via *via = p->table->timings.at[i].via;
        if (via && part == HAS_VIA)
            values[i] = 1;
        else if (via)
            values[i] = slot_stored(plan_slot(p->e->plan, object, CHANNEL_X),
                                    via->handles[part / 2][part % 2]);
    }
    const char *name = TEXT(p->e, "via__%s__%s",
                            own_part(p->e, p->e->script->objects.at[object].name), names[part]);
    return column_expression(p->e, (struct column){name, values, count}, C_INT32, "timing");
}

static void put_if_via(const struct table_player *p, struct buffer *code, const struct buffer *body)
{
    put_block(code, TEXT(p->e, "if (%s)", via_column(p, HAS_VIA)), body);
}

static void put_route(const struct table_player *p, struct buffer *code)
{
    struct via_axis axes[2];
    for (int axis = 0; axis < 2; axis++) {
        run_list runs = {0};
        add_to_runs(p->e, &runs, p->site->track->object,
                    (struct change){CHANNEL_X + (channel_id)axis, NONE}, 0);
        axes[axis].first = via_column(p, 2 * axis);
        axes[axis].second = via_column(p, 2 * axis + 1);
        axes[axis].to = row_value(p, runs.at);
    }
    struct buffer start = new_code(p->e);
    put_via_start(p->site, &start, axes);
    put_if_via(p, code, &start);
}

static bool sets_visible(const struct table *table)
{
    return table->fields.count && table->fields.at[0].channel == CHANNEL_VISIBLE;
}

static struct deeds deeds_of(const struct table_player *p)
{
    struct emitter *e = p->e;
    const struct table *table = p->table;
    struct deeds deeds = {.start = each_field(p, put_start, false),
                          .morf = each_field(p, put_capture, false),
                          .wait = new_code(e),
                          .move = new_code(e),
                          .end = new_code(e),
                          .land = each_field(p, put_landing, false)};
    put_machine_changed(p->site, &deeds.land, sets_visible(table));
    if (track_has_via(p->site->track))
        put_route(p, &deeds.morf);
    if (table_does(table, MORF__DO_MORF))
        put(&deeds.morf, "track->length = %s;\nbreak;", row_ticks(p));
    if (table_does(table, MORF__DO_WAIT))
        put(&deeds.wait, "track->length = %s;\nbreak;", row_ticks(p));
    if (table->moves.count)
        put(&deeds.move, "break;");
    put(&deeds.end, "track->length = MORF_NEVER;\nbreak;");
    return deeds;
}

/* Each move is a small machine, whose step is 0 again once it has ended. */
static void put_moves(const struct machine_site *site, struct buffer *code)
{
    struct emitter *e = site->e;
    const char *name = machine_function(site);
    const char *parameters = TEXT(e, "%s_layout *self, %s *track%s", e->prefix,
                                  machine_state_type(site), twin_parameter(e));
    struct buffer names = new_code(e);
    for (size_t i = 0; i < site->machine->table->moves.count; i++) {
        struct buffer body = new_code(e);
        size_t cases = 0;
        put(&body, "switch (track->step) {\ndefault:");
        put_move(site, &body, site->machine->table->moves.at[i], &cases);
        put(&body, "}\ntrack->step = 0;\nreturn 0;");
        put_twin_function(e, code,
                          TEXT(e, "static morf_ticks %s__move%zu(%s)", name, i, parameters), &body,
                          (const char *const[]){"self", NULL});
        put(&names, "%s__move%zu,", name, i);
    }
    put(code, "static morf_ticks (*const %s__moves[])(%s) = {\n%s};\n", name, parameters,
        buffer_text(&names));
}

static void put_taking(const struct table_player *p, struct buffer *body)
{
    const struct machine_site *site = p->site;
    put(body, "for (;;) {");
    if (p->table->moves.count) {
        put(body, "if (track->row.deed == MORF__DO_MOVE) {");
        put(body, "morf_ticks due = %s__moves[track->row.target](self, track%s);",
            machine_function(site), twin_argument(p->e));
        put(body, "if (track->step)\nreturn due;\n}");
    }
    put(body, "if (track->elapsed < track->length%s)\nbreak;",
        machine_holds(site) ? " || self->core.holding" : "");
    put(body, "track->elapsed -= track->length;\ntrack->length = 0;");
    put(body, "track->row = %s;", next_row(p, "track->place", "track->repeats"));
    put_indices(p, body);
    struct deeds deeds = deeds_of(p);
    put_deeds(p, body, &deeds);
    put(body, "}");
}

static void put_posing(const struct table_player *p, struct buffer *body)
{
    if (!table_does(p->table, MORF__DO_MORF))
        return;
    struct buffer poses = each_field(p, put_pose, false);
    put(body, "if (track->row.deed == MORF__DO_MORF) {");
    if (track_has_via(p->site->track)) {
        struct buffer along = new_code(p->e);
        put_via_pose(p->site, &along);
        put_if_via(p, &poses, &along);
    }
    if (poses.size) {
        put_indices(p, body);
        if (p->table->eases)
            put(body, "morf__progress p = morf__eased(%s, track->elapsed, track->length);",
                row_curve(p));
        else
            put(body, "morf__progress p = morf__linear(track->elapsed, track->length);");
        put_code(body, &poses);
    }
    put_machine_changed(p->site, body, false);
    put(body, "}");
}

void put_long_track(const struct machine_site *site, struct buffer *code)
{
    struct emitter *e = site->e;
    struct table_player p = {site, e, site->machine->table, "track->row"};
    struct buffer body = new_code(e);
    if (p.table->moves.count)
        put_moves(site, code);
    put(&body, "track->elapsed += ticks;");
    put_taking(&p, &body);
    put_posing(&p, &body);
    if (site->machine->eventful)
        put(&body, "return track->row.deed == MORF__DO_END ? 0 : track->length - track->elapsed;");
    put_machine_function(site, code, &body, false);
}
