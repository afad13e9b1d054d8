/* Prints the plan of gen/walk/drawing.h: its functions, and the tables that their loops read. */
#include "emit/emitter.h"
#include "emit/names.h"
#include "emit/parts.h"
#include "emit/slots.h"
#include "emit/terms.h"

struct field_type {
    const char *name;
    size_t size;
};

static struct field_type of_c_type(enum c_type type)
{
    return (struct field_type){c_type_name(type), c_type_size(type)};
}

static int64_t in_units(const struct term *column, size_t row)
{
    int64_t number = term_number_at(column, row);
    return column->known.whole ? number / (1 << column->shift) : number;
}

static enum c_type narrowest_type(const struct term *column)
{
    int64_t low = in_units(column, 0), high = low;
    for (size_t row = 1; row < column->known.count; row++) {
        low = in_units(column, row) < low ? in_units(column, row) : low;
        high = in_units(column, row) > high ? in_units(column, row) : high;
    }
    return c_type_for(low, high);
}

static struct field_type type_of(const struct emitter *e, const struct term *column)
{
    switch (column->known.notation) {
    case NOTATION_NUMBER:
    case NOTATION_LAID:
        break;
    case NOTATION_BITS:
        return of_c_type(narrowest_type(column) == C_INT32 ? C_UINT32 : narrowest_type(column));
    case NOTATION_SCALE:
        return (struct field_type){"morf_scale", sizeof(morf_scale)};
    case NOTATION_CHOICE:
        return of_c_type(slot_type(e, &(struct slot){.channel = column->channel}));
    case NOTATION_OBJECT:
    case NOTATION_PLAYER:
        return of_c_type(c_type_for(0, (int64_t)e->script->objects.count));
    case NOTATION_SLOT_OFFSET:
    case NOTATION_TEXT_OFFSET:
        return of_c_type(C_UINT32);
    }
    return of_c_type(narrowest_type(column));
}

/* Widest first, which leaves no gaps. */
static void put_fields(const struct emitter *e, struct buffer *code, const struct batch *b)
{
    for (size_t size = sizeof(morf_scale); size; size /= 2) {
        for (size_t i = 0; i < b->columns.count; i++) {
            struct field_type type = type_of(e, b->columns.at[i]);
            if (type.size == size)
                put(code, "%s %s;", type.name, column_name(e, b, i));
        }
    }
}

static void put_row(const struct emitter *e, struct buffer *code, const struct batch *b, size_t row)
{
    for (size_t i = 0; i < b->columns.count; i++) {
        const struct term *column = b->columns.at[i];
        buffer_printf(code, "%s.%s = ", i ? ", " : "{", column_name(e, b, i));
        if (column->known.whole)
            buffer_printf(code, "%lld", (long long)in_units(column, row));
        else
            buffer_puts(code, known_literal(e, column, row));
    }
    put(code, "},");
}

/* Adds a batch's table, and gives the declaration of its present row. There is a row for each
 * object, so that an edit changes one line. */
static const char *put_table(struct emitter *e, struct buffer *code, const struct batch *b)
{
    const char *part = own_part(e, batch_object(b)->name);
    const char *name = unused_name(e, TEXT(e, "%s__%s", b->row, part));
    put(code, "static const struct %s {", name);
    put_fields(e, code, b);
    put(code, "} %s[] = {", name);
    for (size_t row = 0; row < b->count; row++)
        put_row(e, code, b, row);
    put(code, "};\n");
    return TEXT(e, "const struct %s *%s = &%s[%s];", name, b->row, name, b->index);
}

struct printer {
    struct emitter *e;
    const struct drawing *drawing;
    const char **rows; /* the declaration of each table's present row */
};

static void put_statements(const struct printer *p, struct buffer *code, const struct block *block);

static void put_body(const struct printer *p, struct buffer *code, const char *head,
                     const struct block *body)
{
    enum statement_kind kind = body->statements.at[0].kind;
    bool is_simple = body->statements.count == 1 && !body->declares && kind != STATEMENT_IF &&
                     kind != STATEMENT_LOOP && kind != STATEMENT_SCOPE && kind != STATEMENT_SWITCH;
    put(code, "%s%s", head, is_simple ? "" : " {");
    put_statements(p, code, body);
    if (!is_simple)
        put(code, "}");
}

static void put_loop(const struct printer *p, struct buffer *code, const struct statement *loop)
{
    struct emitter *e = p->e;
    const char *start =
        loop->place ? TEXT(e, "int %s = %s", loop->name, term_text(e, loop->place)) : "";
    put_body(p, code,
             TEXT(e, "for (%s; %s < %s; %s++)", start, loop->name, term_text(e, loop->value),
                  loop->name),
             &loop->body);
}

static void put_switch(const struct printer *p, struct buffer *code, const struct statement *choice)
{
    put(code, "switch (%s) {", term_text(p->e, choice->value));
    for (size_t i = 0; i < choice->body.statements.count; i++) {
        put(code, "case %zu:", i);
        put_statements(p, code, &choice->body.statements.at[i].body);
        put(code, "break;");
    }
    put(code, "}");
}

/* Only the first object is named, so that adding another changes no comment. */
static void put_remark(const struct emitter *e, struct buffer *code, const struct batch *b)
{
    static const char *const forms[][2] = {[ROLE_ENTER] = {"into ", ", and its like"},
                                           [ROLE_LIGHT] = {"the light of ", ", and its like"},
                                           [ROLE_VISIT] = {"", ", and its like"},
                                           [ROLE_LOCATE] = {"", ", and its like"},
                                           [ROLE_MASK] = {"the mask of ", ", and its like"},
                                           [ROLE_MATTE] = {"the matte of ", ", and its like"},
                                           [ROLE_WINDOW] = {"the outline of ", ", and its like"},
                                           [ROLE_UNMASK] = {"out of ", ", and its like"},
                                           [ROLE_VERTEX] = {"", ""},
                                           [ROLE_TURNS] = {"from ", " on, in turn"}};
    const struct object *object = batch_object(b);
    enum role role = b->tasks[0].role;
    put(code, "/* %s%s%s */", forms[role][0], comment_place(e, object->name, object->at),
        b->count > 1 ? forms[role][1] : "");
}

static void put_statement(const struct printer *p, struct buffer *code, const struct statement *s)
{
    struct emitter *e = p->e;
    switch (s->kind) {
    case STATEMENT_DO:
        put(code, "%s;", term_text(e, s->value));
        break;
    case STATEMENT_ASSIGN:
        put(code, "%s = %s;", term_text(e, s->place), term_text(e, s->value));
        break;
    case STATEMENT_DECLARE:
        put(code, "%s %s%s%s;", s->type, s->name, s->length ? TEXT(e, "[%zu]", s->length) : "",
            s->value ? TEXT(e, " = %s", term_text(e, s->value)) : "");
        break;
    case STATEMENT_ROW:
        put(code, "%s", p->rows[s->batch->table]);
        break;
    case STATEMENT_SCOPE:
        put(code, "{");
        put_statements(p, code, &s->body);
        put(code, "}");
        break;
    case STATEMENT_IF:
        put_body(p, code, TEXT(e, "if (%s)", term_text(e, s->value)), &s->body);
        break;
    case STATEMENT_LOOP:
        put_loop(p, code, s);
        break;
    case STATEMENT_SWITCH:
        put_switch(p, code, s);
        break;
    case STATEMENT_BREAK:
        put(code, "break;");
        break;
    case STATEMENT_CONTINUE:
        put(code, "continue;");
        break;
    case STATEMENT_RETURN:
        put(code, "return %s;", term_text(e, s->value));
        break;
    case STATEMENT_REMARK:
        put_remark(e, code, s->batch);
        break;
    }
}

static void put_statements(const struct printer *p, struct buffer *code, const struct block *block)
{
    EACH (statement, block->statements)
        put_statement(p, code, statement);
}

static void put_plain_function(const struct emitter *e, struct buffer *code, const char *signature,
                               const struct buffer *body, unsigned unused)
{
    LIST(const char *) names = {0};
    if (unused & USES_SELF)
        *APPEND(e->arena, names) = "self";
    if (unused & USES_FRAMES)
        *APPEND(e->arena, names) = "f";
    if (unused & USES_PEN)
        *APPEND(e->arena, names) = "pen";
    *APPEND(e->arena, names) = NULL;
    put_function(code, signature, body, names.at);
}

static void put_walk(const struct printer *p, struct buffer *code, const struct walk *walk,
                     const char *name, bool has_pen)
{
    struct emitter *e = p->e;
    struct chunks chunks = {
        .e = e,
        .kind = TEXT(e, "%s_from", name),
        .parameters = TEXT(e, "const %s_layout *self, struct %s_frames *f%s", e->prefix, e->prefix,
                           has_pen ? ", morf_pen *pen" : ""),
        .arguments = (const char *const[]){"self", "f", has_pen ? "pen" : NULL, NULL}};
    unsigned unused = USES_SELF | USES_FRAMES | (has_pen ? USES_PEN : 0);
    EACH (passage, walk->passages) {
        struct buffer piece = new_code(e);
        put_statements(p, &piece, &passage->code);
        const char *part = passage->object == NONE
                               ? "_root"
                               : own_part(e, e->script->objects.at[passage->object].name);
        add_to_chunks(&chunks, part, &piece);
        unused &= ~passage->code.uses;
    }
    struct buffer body = new_code(e);
    put_chunks(&chunks, &body, code);
    put_plain_function(e, code,
                       TEXT(e, "static void %s_%s(%s)", e->prefix, name, chunks.parameters), &body,
                       unused);
}

static void put_arranging(const struct printer *p, struct buffer *code)
{
    struct emitter *e = p->e;
    struct chunks chunks = {.e = e,
                            .kind = "arrange_from",
                            .parameters = TEXT(e, "%s_layout *self", e->prefix),
                            .arguments = (const char *const[]){"self", NULL}};
    EACH (passage, p->drawing->arranging.passages) {
        struct buffer piece = new_code(e);
        put_statements(p, &piece, &passage->code);
        add_to_chunks(&chunks, name_part(e->arena, e->script->objects.at[passage->object].name),
                      &piece);
    }
    struct buffer body = new_code(e);
    if (e->art == ART_IN_BANK)
        put(&body, "if (!self->art)\nreturn;");
    put_chunks(&chunks, &body, code);
    put(code, "/* Works out the places and sizes that can change. */");
    put_function(code, TEXT(e, "static void %s_arrange(%s)", e->prefix, chunks.parameters), &body,
                 NULL);
}

/* A matte enters parents of its own, so it works on a copy of what its user has. */
static void put_matte(const struct printer *p, struct buffer *code, const struct matte *matte)
{
    const struct emitter *e = p->e;
    const struct object *source = &e->script->objects.at[matte->source];
    const char *walk = TEXT(e, "visit_matte__%s", own_part(e, source->name));
    put_walk(p, code, &matte->walk, walk, true);
    put(code, "static void %s(const %s_layout *self, const struct %s_frames *f, morf_pen *pen)\n{",
        private_symbol(e, "matte", source->name), e->prefix, e->prefix);
    put(code, "struct %s_frames own = *f;\n%s_%s(self, &own, pen);\n}\n", e->prefix, e->prefix,
        walk);
}

static void put_shortcut(const struct printer *p, struct buffer *code,
                         const struct shortcut *shortcut)
{
    const struct emitter *e = p->e;
    struct buffer body = new_code(e);
    put_statements(p, &body, &shortcut->code);
    put(code,
        "/* Writes records straight into the list, and gives the first object that it cannot. */");
    put_plain_function(
        e, code,
        TEXT(e,
             "static %sint %s(const %s_layout *restrict self, const struct %s_frames *restrict f, "
             "morf_pen *pen, int %s, int end)",
             shortcut->long_runs ? "MORF__NOINLINE " : "",
             private_symbol(e, "write", batch_object(shortcut->batch)->name), e->prefix, e->prefix,
             shortcut->batch->index),
        &body, ~shortcut->code.uses);
}

static void put_frames(const struct printer *p, struct buffer *code)
{
    put(code, "/* What objects inherit, as far as it changes: an entry for each level. */");
    put(code, "struct %s_frames {", p->e->prefix);
    for (enum inherited kind = 0; kind < INHERITED_KINDS; kind++) {
        if (p->drawing->levels[kind])
            put(code, "%s %s[%u];", INHERITED[kind].type, INHERITED[kind].name,
                p->drawing->levels[kind]);
    }
    if (p->e->light_count)
        put(code, "morf_vector lights[%zu];", p->e->light_count);
    put(code, "};\n");
}

void put_drawing(struct emitter *e, struct buffer *code, struct buffer *queries)
{
    const struct drawing *drawing = e->drawing;
    struct printer p = {e, drawing, NEW(e->arena, const char *, drawing->tables.count)};
    for (size_t i = 0; i < drawing->tables.count; i++)
        p.rows[i] = put_table(e, code, drawing->tables.at[i]);
    if (e->plan->laid_count)
        put_arranging(&p, code);
    put_frames(&p, code);
    put_walk(&p, code, &drawing->start, "find_frames", false);
    EACH (shortcut, drawing->shortcuts)
        put_shortcut(&p, code, shortcut);
    EACH (matte, drawing->mattes)
        put_matte(&p, code, matte);
    put_walk(&p, code, &drawing->drawn, "visit_drawn", true);
    put_walk(&p, queries, &drawing->undrawn, "visit_undrawn", true);
}
