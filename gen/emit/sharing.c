#include "emit/sharing.h"

#include <assert.h>
#include <string.h>

#include "emit/names.h"

/* A number or a text, as one piece has it. */
struct blank {
    int32_t number;
    const char *text;
};

typedef LIST(struct blank) blank_list;

struct team {
    const struct member *member; /* of the first */
    LIST(size_t) pieces;
    size_t rank; /* among the teams of more than one that are named after that member */
};

struct known_piece {
    struct team *team; /* NULL if it was not offered */
    size_t twin;
    blank_list blanks;
};

struct sharing {
    struct emitter *e;
    piece_writer *write;
    const void *context;
    struct known_piece *pieces;
    struct map forms, stems;
    LIST(struct team *) teams;
    LIST(size_t) stem_counts;
};

/* What is being written: a piece with its blanks left open, or else a team. */
struct writing {
    const struct sharing *sharing;
    blank_list *open;
    const struct team *team;
    size_t next;
};

struct sharing *sharing_new(struct emitter *e, size_t pieces, piece_writer *write,
                            const void *context)
{
    struct sharing *sharing = NEW(e->arena, struct sharing, 1);
    *sharing = (struct sharing){.e = e,
                                .write = write,
                                .context = context,
                                .pieces = NEW(e->arena, struct known_piece, pieces)};
    return sharing;
}

static void write_as(const struct sharing *sharing, struct writing *writing, struct buffer *code,
                     size_t piece)
{
    struct emitter *e = sharing->e;
    struct writing *outer = e->writing;
    e->writing = writing;
    sharing->write(e, code, sharing->context, piece);
    e->writing = outer;
}

static void rank_team(struct sharing *sharing, struct team *team)
{
    struct arena *arena = sharing->e->arena;
    size_t stem = map_intern_name(arena, &sharing->stems, pattern_part(sharing->e, team->member),
                                  sharing->stem_counts.count);
    if (stem == sharing->stem_counts.count)
        *APPEND(arena, sharing->stem_counts) = 0;
    team->rank = sharing->stem_counts.at[stem]++;
}

void offer_piece(struct sharing *sharing, size_t piece, const struct member *member)
{
    if (!member || !member->has_twins)
        return;
    struct arena *arena = sharing->e->arena;
    struct known_piece *own = &sharing->pieces[piece];
    struct buffer form = {.arena = arena};
    buffer_printf(&form, "%zu\n", member->pattern);
    size_t empty = form.size;
    write_as(sharing, &(struct writing){.sharing = sharing, .open = &own->blanks}, &form, piece);
    if (form.size == empty)
        return;
    buffer_printf(&form, "%zu", own->blanks.count);
    size_t index = map_intern(arena, &sharing->forms, form.bytes, form.size, sharing->teams.count);
    if (index == sharing->teams.count)
        *APPEND(arena, sharing->teams) = NEW(arena, struct team, 1);
    own->team = sharing->teams.at[index];
    own->twin = own->team->pieces.count;
    *APPEND(arena, own->team->pieces) = piece;
    if (own->twin == 0)
        own->team->member = member;
    else if (own->twin == 1)
        rank_team(sharing, own->team);
}

size_t team_size(const struct sharing *sharing, size_t piece)
{
    const struct team *team = sharing->pieces[piece].team;
    return team ? team->pieces.count : 1;
}

size_t team_member(const struct sharing *sharing, size_t piece, size_t twin)
{
    const struct team *team = sharing->pieces[piece].team;
    return team ? team->pieces.at[twin] : piece;
}

size_t twin_of_piece(const struct sharing *sharing, size_t piece)
{
    return sharing->pieces[piece].twin;
}

static const char *name_of(const struct emitter *e, const struct team *team)
{
    const char *stem = pattern_part(e, team->member);
    return team->rank ? TEXT(e, "%s__v%zu", stem, team->rank + 1) : stem;
}

const char *team_name(const struct sharing *sharing, size_t piece)
{
    return team_size(sharing, piece) > 1 ? name_of(sharing->e, sharing->pieces[piece].team) : NULL;
}

void put_piece(const struct sharing *sharing, struct buffer *code, size_t piece)
{
    struct writing writing = {.sharing = sharing, .team = sharing->pieces[piece].team};
    if (!twin_of_piece(sharing, piece))
        write_as(sharing, team_size(sharing, piece) > 1 ? &writing : NULL, code, piece);
}

void put_piece_loop(const struct sharing *sharing, struct buffer *code, size_t piece)
{
    size_t size = team_size(sharing, piece);
    struct buffer body = new_code(sharing->e);
    put_piece(sharing, size > 1 ? &body : code, piece);
    put_block(code, TEXT(sharing->e, "for (int twin = 0; twin < %zu; twin++)", size), &body);
}

void put_piece_case(const struct sharing *sharing, struct buffer *code, size_t piece,
                    const char *const *labels, const char *variable)
{
    struct emitter *e = sharing->e;
    size_t size = team_size(sharing, piece);
    if (twin_of_piece(sharing, piece))
        return;
    size_t span = team_member(sharing, piece, size - 1) - piece + 1;
    int32_t *twins = NEW(e->arena, int32_t, span);
    for (size_t twin = 0; twin < size; twin++) {
        size_t member = team_member(sharing, piece, twin);
        put(code, "case %s:%s", labels[member], twin && twin + 1 == size ? " {" : "");
        twins[member - piece] = (int32_t)twin;
    }
    for (size_t i = 1; i < span; i++)
        twins[i] = twins[i] ? twins[i] : twins[i - 1];
    if (size > 1) {
        struct column column = {TEXT(e, "twins__%s__by_%s", team_name(sharing, piece), variable),
                                twins, span};
        put(code, "int twin = (int)%s - %s;", variable, labels[piece]);
        const char *twin = column_expression(e, column, C_INT32, "twin");
        if (strcmp(twin, "twin") != 0)
            put(code, "twin = %s;", twin);
    }
    put_piece(sharing, code, piece);
    if (size > 1)
        put(code, "}");
}

const char *piece_argument(const struct sharing *sharing, size_t piece)
{
    if (team_size(sharing, piece) == 1)
        return "";
    return TEXT(sharing->e, ", %s",
                blank_int(sharing->e, "twin", (int32_t)twin_of_piece(sharing, piece)));
}

const char *shared_name(const struct emitter *e, const char *own)
{
    return !e->writing ? own : e->writing->team ? name_of(e, e->writing->team) : "?";
}

const char *twin_parameter(const struct emitter *e)
{
    return e->writing ? ", int twin" : "";
}

const char *twin_argument(const struct emitter *e)
{
    return e->writing ? ", twin" : "";
}

void put_twin_function(const struct emitter *e, struct buffer *code, const char *signature,
                       const struct buffer *body, const char *const *unused)
{
    struct buffer whole = new_code(e);
    if (e->writing)
        put(&whole, "(void)twin;");
    put_code(&whole, body);
    put_function(code, signature, &whole, unused);
}

/* Notes a blank of a piece, or gives each member's if a team is written and they differ. */
static const struct blank *take_blank(const struct emitter *e, struct blank own)
{
    struct writing *writing = e->writing;
    if (writing && writing->open)
        *APPEND(e->arena, *writing->open) = own;
    if (!writing || writing->open)
        return NULL;
    size_t count = writing->team->pieces.count, at = writing->next++;
    struct blank *all = NEW(e->arena, struct blank, count);
    bool differ = false;
    for (size_t twin = 0; twin < count; twin++) {
        const blank_list *blanks = &writing->sharing->pieces[writing->team->pieces.at[twin]].blanks;
        assert(at < blanks->count);
        all[twin] = blanks->at[at];
        differ |= all[twin].number != own.number || strcmp(all[twin].text, own.text) != 0;
    }
    return differ ? all : NULL;
}

bool is_offering(const struct emitter *e)
{
    return e->writing && e->writing->open;
}

/* It has its number, so that pieces with the same text have their blanks in the same order. */
static const char *open_blank(const struct emitter *e, const char *type, size_t length)
{
    return TEXT(e, "?%zu %s %zu", e->writing->open->count, type, length);
}

static const char *table_stem(const struct emitter *e, const char *role)
{
    return TEXT(e, "twins__%s__%s", shared_name(e, NULL), role);
}

const char *blank_number(const struct emitter *e, const char *role, int32_t number,
                         enum c_type type, const char *literal)
{
    const struct blank *all = take_blank(e, (struct blank){number, ""});
    if (!all)
        return is_offering(e) ? open_blank(e, c_type_name(type), 1) : literal;
    struct writing *writing = e->writing;
    size_t count = writing->team->pieces.count;
    int32_t *numbers = NEW(e->arena, int32_t, count);
    for (size_t twin = 0; twin < count; twin++)
        numbers[twin] = all[twin].number;
    struct column column = {table_stem(e, role), numbers, count};
    struct emitter *writable = writing->sharing->e;
    writable->writing = NULL;
    const char *expression = column_expression(writable, column, type, "twin");
    writable->writing = writing;
    return expression;
}

const char *blank_int(const struct emitter *e, const char *role, int32_t number)
{
    return blank_number(e, role, number, C_INT32,
                        number == INT32_MIN ? "INT32_MIN" : TEXT(e, "%d", number));
}

const char *blank_count(const struct emitter *e, const char *role, uint32_t count)
{
    return blank_number(e, role, (int32_t)count, C_UINT32, TEXT(e, "%u", count));
}

/* The members' texts, one after the other. */
static const char *joined_table(const struct emitter *e, const char *role, const char *type,
                                const struct blank *all, const char *ending)
{
    struct emitter *writable = e->writing->sharing->e;
    const char *name = unused_name(writable, table_stem(e, role));
    put(&writable->tables, "static const %s %s[] = {", type, name);
    for (size_t twin = 0; twin < e->writing->team->pieces.count; twin++)
        buffer_printf(&writable->tables, "%s%s", all[twin].text, ending);
    put(&writable->tables, "};");
    return name;
}

const char *blank_constant(const struct emitter *e, const char *role, const char *type,
                           const char *literal)
{
    const struct blank *all = take_blank(e, (struct blank){0, literal});
    if (!all)
        return is_offering(e) ? open_blank(e, type, 1) : literal;
    return TEXT(e, "%s[twin]", joined_table(e, role, type, all, ",\n"));
}

const char *blank_table(const struct emitter *e, const char *role, const char *type, size_t length,
                        const char *entries)
{
    const struct blank *all = take_blank(e, (struct blank){0, entries});
    if (!all)
        return is_offering(e) ? open_blank(e, type, length) : NULL;
    return TEXT(e, "(%s + %zu * twin)", joined_table(e, role, type, all, ""), length);
}

const char *blank_remark(const struct emitter *e, const char *text)
{
    return is_offering(e) ? "?" : text;
}
