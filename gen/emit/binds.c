/* What an input does to its objects, for the value `shown`. */
#include "emit/changed.h"
#include "emit/inputs.h"
#include "emit/names.h"
#include "emit/runs.h"
#include "emit/sharing.h"
#include "emit/touch.h"

/* One bind, or a team with a lane `i` for each. */
struct binder {
    struct emitter *e;
    const struct family *family; /* or NULL */
    const struct bind *const *binds;
    size_t count;
    bool alike; /* all have their stops at the same values */
};

static const struct mode *const *modes_at(const struct binder *b, size_t stop)
{
    const struct mode **modes = NEW(b->e->arena, const struct mode *, b->count);
    for (size_t lane = 0; lane < b->count; lane++) {
        const struct bind *bind = b->binds[lane];
        modes[lane] = &b->e->script->objects.at[bind->object].modes.at[bind->stops.at[stop].mode];
    }
    return modes;
}

static const char *stop_value(const struct binder *b, size_t stop)
{
    if (b->alike)
        return blank_int(b->e, "stops", b->binds[0]->stops.at[stop].value);
    int32_t *values = NEW(b->e->arena, int32_t, b->count);
    for (size_t lane = 0; lane < b->count; lane++)
        values[lane] = b->binds[lane]->stops.at[stop].value;
    struct column column = {TEXT(b->e, "%s__stops", family_name(b->e, b->family)), values,
                            b->count};
    return TEXT(b->e, "%s[i]", column_table(b->e, column, column_type(column), b->count));
}

static bool morphs(const struct binder *b, const struct mode *const *from,
                   const struct mode *const *to, channel_id channel)
{
    /* What holds for one instance by chance must not change the code that it shares. */
    if (b->e->writing && !b->family)
        return channel_is_number(channel) && from[0] != to[0];
    channel_id first = b->family ? unit_start(channel) : channel;
    channel_id end = first + (b->family ? unit_size(channel) : 1);
    for (size_t lane = 0; channel_is_number(channel) && lane < b->count; lane++) {
        for (channel_id part = first; part < end; part++) {
            if (mode_setting(from[lane], part)->value != mode_setting(to[lane], part)->value)
                return true;
        }
    }
    return false;
}

static const char *value_of(const struct binder *b, const struct channel_run *run,
                            const struct mode *const *modes)
{
    return b->family ? family_value(b->e, b->family, run->slot->channel, modes)
                     : run_setting(b->e, run, modes[0]);
}

static void put_setting(const struct binder *b, struct buffer *code, const struct channel_run *run,
                        const struct mode *const *from, const struct mode *const *to)
{
    struct emitter *e = b->e;
    channel_id channel = run->slot->channel;
    const char *value = value_of(b, run, from);
    if (run->form && b->family && !channel_is_angle(channel) &&
        family_subtracts(e->plan, b->family, channel))
        value = slot_mixed(e, run->slot, value, value_of(b, run, to));
    else if (run->form)
        value = slot_between(e, run->slot, value, value_of(b, run, to), TURN_DIRECT);
    struct buffer line = new_code(e);
    put(&line, "%s = %s;", run_place(e, run, b->family ? "i" : NULL), value);
    put_run(e, code, run, &line);
}

static const char *each_lane(const struct binder *b)
{
    return TEXT(b->e, "for (int i = 0; i < %zu; i++)", b->count);
}

/* The objects at a stop, or on their way from there to the next. */
static struct buffer stop_code(const struct binder *b, size_t stop)
{
    struct emitter *e = b->e;
    size_t object = b->binds[0]->object;
    const struct mode *const *from = modes_at(b, stop);
    const struct mode *const *to =
        stop + 1 < b->binds[0]->stops.count ? modes_at(b, stop + 1) : from;
    run_list runs = {0};
    bool any_morphs = false;
    EACH (setting, from[0]->settings) {
        if (!plan_slot(e->plan, object, setting->channel)->varies)
            continue;
        bool form = morphs(b, from, to, setting->channel);
        add_to_runs(e, &runs, object, (struct change){setting->channel, NONE}, form);
        any_morphs |= form;
    }
    runs = finish_runs(e, &runs);
    struct buffer code = new_code(e), lanes = new_code(e);
    if (any_morphs) {
        const char *low = stop_value(b, stop);
        put(&code, "morf__progress p = morf__between%s(shown, %s, %s);",
            has_drags(b->e) ? "_quickly" : "", low, stop_value(b, stop + 1));
    }
    EACH (run, runs) {
        if (run->form && b->family && b->alike && run->slot->in_rows)
            put_row_mix(e, &code, b->family, run->slot->channel, from, to);
        else
            put_setting(b, &lanes, run, from, to);
    }
    if (b->family && b->alike)
        put_block(&code, each_lane(b), &lanes);
    else
        put_code(&code, &lanes);
    return code;
}

static void put_stops(const struct binder *b, struct buffer *code)
{
    struct emitter *e = b->e;
    const struct bind *first = b->binds[0];
    struct buffer chain = new_code(e);
    for (size_t stop = 0; stop < first->stops.count; stop++) {
        struct buffer body = stop_code(b, stop);
        if (!body.size)
            return;
        const char *joint = stop ? "} else " : "";
        if (stop + 1 < first->stops.count)
            put(&chain, "%sif (shown < MORF__SHOWN(%s)) {", joint, stop_value(b, stop + 1));
        else
            put(&chain, "%s{", joint);
        put_code(&chain, &body);
    }
    put(&chain, "}");
    put(code, "/* bind %s%s */",
        comment_place(e, e->script->objects.at[first->object].name, first->at),
        b->family ? TEXT(e, ", and %zu more of the same form", b->count - 1) : "");
    if (b->alike)
        put_code(code, &chain);
    else
        put_block(code, each_lane(b), &chain);
}

static void put_team(struct emitter *e, struct buffer *code, const struct bind_team *team)
{
    struct binder b = {e, team->family, team->binds, team->family->members.count, true};
    for (size_t lane = 1; lane < b.count; lane++) {
        for (size_t stop = 0; stop < b.binds[0]->stops.count; stop++)
            b.alike &= b.binds[lane]->stops.at[stop].value == b.binds[0]->stops.at[stop].value;
    }
    put_stops(&b, code);
}

/* An input that wraps shows 0, and not its period, when it rounds up to that. */
static const char *whole_shown(const struct emitter *e, const struct input *input)
{
    const char *rounded = "morf__shown_rounded(shown)";
    return input->wraps && input->chase
               ? TEXT(e, "morf__wrapped(%s, %s)", rounded, blank_int(e, "wrap", input->high + 1))
               : rounded;
}

static void put_number(const struct emitter *e, struct buffer *code, const struct input *input,
                       const struct bind *bind)
{
    const struct object *object = &e->script->objects.at[bind->object];
    put(code, "/* bind %s */", comment_place(e, object->name, bind->at));
    put(code, "morf__text_store_number(self->%s.text, %s, %s, %s, %s);",
        object_member(e, bind->object), blank_count(e, "chars", object->text->chars),
        whole_shown(e, input), blank_count(e, "digits", bind->digits),
        blank_count(e, "decimals", bind->decimals));
}

static bool sets_visible(const struct emitter *e, const struct bind *bind)
{
    return bind->stops.count &&
           mode_setting(&e->script->objects.at[bind->object].modes.at[bind->stops.at->mode],
                        CHANNEL_VISIBLE);
}

/* A bind taken by itself, and not in a family's team. */
struct lone_bind {
    const struct input *input;
    const struct bind *bind;
};

static void put_lone_bind(struct emitter *e, struct buffer *code, struct lone_bind lone)
{
    if (lone.bind->stops.count)
        put_stops(&(struct binder){e, NULL, &lone.bind, 1, true}, code);
    else
        put_number(e, code, lone.input, lone.bind);
}

static void put_bind_function(struct emitter *e, struct buffer *code, const void *context,
                              size_t index)
{
    struct buffer body = new_code(e);
    put_lone_bind(e, &body, ((const struct lone_bind *)context)[index]);
    if (body.size)
        put_twin_function(e, code,
                          TEXT(e,
                               "static MORF__NOINLINE void %s_bind__%s(%s_layout *self, "
                               "morf__shown shown, int twin)",
                               e->prefix, shared_name(e, NULL), e->prefix),
                          &body, (const char *const[]){"shown", NULL});
}

void put_shared_binds(struct emitter *e, struct buffer *code)
{
    const struct script *script = e->script;
    LIST(struct lone_bind) all = {0};
    e->first_binds = NEW(e->arena, size_t, script->inputs.count);
    for (size_t i = 0; i < script->inputs.count; i++) {
        const struct input *input = &script->inputs.at[i];
        e->first_binds[i] = all.count;
        for (size_t bind = 0; bind < input->binds.count; bind++) {
            *APPEND(e->arena, all) = (struct lone_bind){input, &input->binds.at[bind]};
        }
    }
    e->binds = sharing_new(e, all.count, put_bind_function, all.at);
    for (size_t i = 0; i < all.count; i++) {
        const struct lone_bind *lone = &all.at[i];
        const size_t *forms = e->plan->inputs[lone->input - script->inputs.at].forms;
        if (forms[lone->bind - lone->input->binds.at] == NONE)
            offer_piece(e->binds, i, script->objects.at[lone->bind->object].member);
    }
    for (size_t i = 0; i < all.count; i++) {
        if (team_size(e->binds, i) > 1)
            put_piece(e->binds, code, i);
    }
}

void put_binds(struct emitter *e, struct buffer *code, const struct input *input)
{
    const struct input_plan *planned = &e->plan->inputs[input - e->script->inputs.at];
    struct changed changed = {.e = e};
    bool may_hide = false;
    EACH (bind, input->binds) {
        add_changed(&changed, bind->object, planned->forms[bind - input->binds.at] != NONE);
        may_hide |= sets_visible(e, bind);
    }
    /* What is about to be hidden counts too. */
    if (may_hide && !changed.always)
        put_changed(&changed, code);
    EACH (team, planned->teams)
        put_team(e, code, team);
    EACH (bind, input->binds) {
        size_t i = (size_t)(bind - input->binds.at);
        size_t piece = e->first_binds[input - e->script->inputs.at] + i;
        if (team_size(e->binds, piece) > 1)
            put(code, "%s_bind__%s(self, shown%s);", e->prefix, team_name(e->binds, piece),
                piece_argument(e->binds, piece));
        else if (planned->forms[i] == NONE)
            put_lone_bind(e, code, (struct lone_bind){input, bind});
    }
    put_changed(&changed, code);
}
