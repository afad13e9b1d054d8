/* The setters as the program sees them. Those of instances only pass their arguments on, to a
 * function that the instances share. A piece is one setter of one object. */
#include "emit/names.h"
#include "emit/setters.h"
#include "emit/sharing.h"

struct entries {
    struct emitter *e;
    struct sharing *sharing;
    size_t *by_id; /* objects */
    struct buffer *header, *code;
};

static const struct object *object_of(const struct emitter *e, size_t piece)
{
    return &e->script->objects.at[piece / SETTER_KINDS];
}

static enum setter_kind kind_of(size_t piece)
{
    return (enum setter_kind)(piece % SETTER_KINDS);
}

static struct setter_form form_of(const struct emitter *e, size_t piece)
{
    return setter_form(e, object_of(e, piece), kind_of(piece));
}

static bool is_in_array(const struct object *object)
{
    return object->member && object->member->is_indexed;
}

static const char *public_signature(const struct emitter *e, size_t piece)
{
    struct setter_form form = form_of(e, piece);
    const struct object *object = object_of(e, piece);
    return TEXT(e, "%s %s_set_%s_%s(%s_layout *self, %s%s)", form.result, e->prefix, form.property,
                public_part(e, "OBJECT", object->name), e->prefix,
                is_in_array(object) ? "unsigned index, " : "", form.parameters);
}

/* `team` may be NULL. */
static const char *private_function(const struct emitter *e, size_t piece, const char *team)
{
    return TEXT(e, "%s_put_%s__%s", e->prefix, form_of(e, piece).property,
                team ? team : own_part(e, object_of(e, piece)->name));
}

static void put_setter(struct emitter *e, struct buffer *code, const void *context, size_t piece)
{
    (void)context;
    struct setter_form form = form_of(e, piece);
    struct buffer body = new_code(e);
    put_setter_body(e, &body, piece / SETTER_KINDS, kind_of(piece));
    if (!e->writing && !is_in_array(object_of(e, piece))) {
        put_function(code, public_signature(e, piece), &body, NULL);
        return;
    }
    put_twin_function(e, code,
                      TEXT(e, "static MORF__NOINLINE %s %s(%s_layout *self, %s%s)", form.result,
                           private_function(e, piece, shared_name(e, NULL)), e->prefix,
                           form.parameters, twin_parameter(e)),
                      &body, NULL);
}

/* `twin` is the last argument, with its comma. */
static void put_call(const struct entries *entries, struct buffer *body, size_t piece,
                     const char *twin)
{
    const struct emitter *e = entries->e;
    put(body, "%s%s(self, %s%s);", kind_of(piece) == SETTER_TEXT ? "return " : "",
        private_function(e, piece, team_name(entries->sharing, piece)), form_of(e, piece).arguments,
        twin);
}

/* The same setter of the instance with this index. `first` is that of index 0. */
static size_t piece_at(const struct entries *entries, size_t first, size_t index)
{
    return entries->by_id[object_of(entries->e, first)->id + index] * SETTER_KINDS + kind_of(first);
}

static bool is_one_team(const struct entries *entries, size_t first, size_t count)
{
    const struct sharing *sharing = entries->sharing;
    for (size_t i = 1; i < count; i++) {
        if (team_member(sharing, piece_at(entries, first, i), 0) != team_member(sharing, first, 0))
            return false;
    }
    return team_size(sharing, first) > 1;
}

static void put_array_body(const struct entries *entries, struct buffer *body, size_t first)
{
    struct emitter *e = entries->e;
    const struct object *object = object_of(e, first);
    size_t count = object->member->count;
    if (is_one_team(entries, first, count)) {
        int32_t *twins = NEW(e->arena, int32_t, count);
        for (size_t i = 0; i < count; i++)
            twins[i] = (int32_t)twin_of_piece(entries->sharing, piece_at(entries, first, i));
        struct column column = {TEXT(e, "twins__%s", own_part(e, object->name)), twins, count};
        put(body, "if (index < %zu)", count);
        put_call(entries, body, first,
                 TEXT(e, ", %s", column_expression(e, column, C_INT32, "(int)index")));
    } else {
        put(body, "switch (index) {");
        for (size_t i = 0; i < count; i++) {
            size_t piece = piece_at(entries, first, i);
            if (!has_setter(object_of(e, piece), kind_of(piece)))
                continue;
            put(body, "case %zu:", i);
            put_call(entries, body, piece, piece_argument(entries->sharing, piece));
            if (kind_of(piece) != SETTER_TEXT)
                put(body, "break;");
        }
        put(body, "default:\nbreak;\n}");
    }
    if (kind_of(first) == SETTER_TEXT)
        put(body, "return false;");
}

static void put_entry(const struct entries *entries, size_t piece)
{
    struct emitter *e = entries->e;
    const struct object *object = object_of(e, piece);
    struct buffer body = new_code(e);
    if (is_in_array(object) && object->member->index)
        return;
    put(entries->header, "%s;", public_signature(e, piece));
    if (is_in_array(object))
        put_array_body(entries, &body, piece);
    else if (team_size(entries->sharing, piece) > 1)
        put_call(entries, &body, piece, piece_argument(entries->sharing, piece));
    if (body.size)
        put_function(entries->code, public_signature(e, piece), &body, NULL);
}

void put_setters(struct emitter *e, struct buffer *header, struct buffer *code)
{
    size_t count = e->script->objects.count;
    struct entries entries = {e, sharing_new(e, count * SETTER_KINDS, put_setter, NULL),
                              NEW(e->arena, size_t, count), header, code};
    LIST(size_t) pieces = {0};
    for (size_t piece = 0; piece < count * SETTER_KINDS; piece++) {
        const struct object *object = object_of(e, piece);
        entries.by_id[object->id] = piece / SETTER_KINDS;
        if (has_setter(object, kind_of(piece)))
            *APPEND(e->arena, pieces) = piece;
    }
    EACH (piece, pieces)
        offer_piece(entries.sharing, *piece, object_of(e, *piece)->member);
    EACH (piece, pieces)
        put_piece(entries.sharing, code, *piece);
    EACH (piece, pieces)
        put_entry(&entries, *piece);
}
