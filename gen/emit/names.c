#include "emit/names.h"

#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "emit/sharing.h"

static const struct members *members_of(const struct emitter *e, const char *kind)
{
    static const char *const kinds[MEMBER_KINDS] = {[MEMBER_OBJECT] = "OBJECT",
                                                    [MEMBER_ACTION] = "ACTION",
                                                    [MEMBER_INPUT] = "INPUT",
                                                    [MEMBER_SIGNAL] = "SIGNAL",
                                                    [MEMBER_CALL] = "CALL"};
    for (size_t i = 0; i < MEMBER_KINDS; i++) {
        if (kinds[i] && !strcmp(kinds[i], kind))
            return &e->script->members[i];
    }
    return &e->script->members[MEMBER_NONE];
}

const struct member *public_member(const struct emitter *e, const char *kind, const char *name)
{
    return member_named(members_of(e, kind), name);
}

const char *public_part(const struct emitter *e, const char *kind, const char *name)
{
    return spell_member(e->arena, members_of(e, kind), name, name_part);
}

const char *public_constant(const struct emitter *e, const char *kind, const char *name)
{
    const struct member *member = public_member(e, kind, name);
    const char *first = TEXT(e, "%s_%s_%s", e->macro_prefix, kind,
                             spell_member(e->arena, members_of(e, kind), name, name_upper));
    return member && member->index ? TEXT(e, "(%s + %u)", first, (unsigned)member->index) : first;
}

const char *shared_constant(const struct emitter *e, const char *kind, const char *name,
                            size_t number)
{
    return blank_number(e, "id", (int32_t)number, C_UINT16, public_constant(e, kind, name));
}

const char *object_number(const struct emitter *e, size_t object)
{
    const struct object *known = &e->script->objects.at[object];
    return known->id == object ? public_constant(e, "OBJECT", known->name) : TEXT(e, "%zu", object);
}

/* Each key gets the part that it asks for, unless another has that already. */
struct spellings {
    struct map keys, taken;
    LIST(const char *) parts;
};

void start_spelling(struct emitter *e)
{
    e->spellings = e->script->instances.count ? NEW(e->arena, struct spellings, 1) : NULL;
}

static const char *part_for(const struct emitter *e, const char *key, const char *wanted)
{
    struct spellings *known = e->spellings;
    size_t index = map_intern_name(e->arena, &known->keys, key, known->parts.count);
    if (index < known->parts.count)
        return known->parts.at[index];
    const char *part = wanted;
    while (map_intern_name(e->arena, &known->taken, part, index) != index)
        part = TEXT(e, "%s_%zu", part, index);
    *APPEND(e->arena, known->parts) = part;
    return part;
}

/* A part with nothing after it to keep apart from: "Wi-Fi" needs no '_' at its end then. */
static const char *inner_part(struct arena *arena, const char *name)
{
    return with_codes(arena, name, true);
}

const char *own_part(const struct emitter *e, const char *name)
{
    if (!e->spellings)
        return name_part(e->arena, name);
    for (size_t kind = 0; kind < MEMBER_KINDS; kind++) {
        const struct members *members = &e->script->members[kind];
        const struct member *member = member_named(members, name);
        if (!member)
            continue;
        const char *words = spell_member(e->arena, members, name, inner_part);
        return part_for(
            e, name, member->is_indexed ? TEXT(e, "%s_%u", words, (unsigned)member->index) : words);
    }
    return part_for(e, name, name_part(e->arena, name));
}

const char *pattern_part(const struct emitter *e, const struct member *member)
{
    const char *word = inner_part(e->arena, member->written);
    return part_for(e, TEXT(e, "\"\n%zu", member->pattern),
                    member->component
                        ? TEXT(e, "%s_of_%s", word, inner_part(e->arena, member->component))
                        : word);
}

const char *private_symbol(const struct emitter *e, const char *kind, const char *name)
{
    return TEXT(e, "%s_%s__%s", e->prefix, kind, own_part(e, name));
}

const char *unused_name(struct emitter *e, const char *wanted)
{
    const char *name = TEXT(e, "%s_%s", e->prefix, wanted);
    size_t index = e->given_names.count;
    for (size_t twin = 2; map_intern_name(e->arena, &e->given_names, name, index) != index; twin++)
        name = TEXT(e, "%s_%s__%zu", e->prefix, wanted, twin);
    return name;
}

const char *clip_constant(const struct emitter *e, const struct flipbook *book, size_t clip)
{
    return TEXT(e, "%s_of_%s", public_constant(e, "CLIP", book->clips.at[clip].name),
                name_upper(e->arena, book->name));
}

/* Beside the runtime, or on the include path, such a file would hide one that the code needs. */
static bool is_taken(const char *name)
{
    static const char *const taken[] = {"morf", "stdint", "stddef", "stdbool", "features"};
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        if (!strcasecmp(name, taken[i]))
            return true;
    }
    return !strncasecmp(name, "morf_", strlen("morf_"));
}

const char *choose_prefix(struct emitter *e, struct diag *diag, const char *name)
{
    e->prefix = with_codes(e->arena, name, false);
    e->macro_prefix = upper_case(e->arena, e->prefix);
    if (is_taken(name)) {
        diag_error(diag, (struct location){0},
                   "\"%s\" is a name that the runtime needs for itself; pick another with --name",
                   name);
        return NULL;
    }
    if (!strncasecmp(e->prefix, "morf_", strlen("morf_"))) {
        e->prefix = TEXT(e, "x%02X%s", (unsigned)e->prefix[0], e->prefix + 1);
        e->macro_prefix = upper_case(e->arena, e->prefix);
    }
    bool can_be_included =
        *name && !strpbrk(name, "\"'/\\") && !strcmp(comment_text(e->arena, name), name);
    return can_be_included ? name : e->prefix;
}

const char *comment_text(struct arena *arena, const char *text)
{
    struct buffer safe = {.arena = arena};
    for (const char *at = text; *at;) {
        const char *start = at;
        int32_t code = take_character(&at);
        utf8proc_category_t category = utf8proc_category(code);
        /* Ends and starts of comments, trigraphs, and what could hide or reorder the code. */
        if ((code == '*' && (*at == '/' || (start > text && start[-1] == '/'))) ||
            (code == '?' && *at == '?') || category == UTF8PROC_CATEGORY_CC ||
            category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_CS ||
            category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP)
            buffer_printf(&safe, "<U+%04X>", (unsigned)code);
        else
            buffer_add(&safe, start, (size_t)(at - start));
    }
    return buffer_text(&safe);
}

const char *comment_place(const struct emitter *e, const char *name, struct location at)
{
    name = blank_remark(e, name);
    if (!at.source || !e->with_lines)
        return TEXT(e, "\"%s\"", comment_text(e->arena, name));
    return TEXT(e, "\"%s\", %s:%u", comment_text(e->arena, name),
                comment_text(e->arena, at.source->name), at.line);
}

const char *string_literal(struct arena *arena, const char *text)
{
    enum { LONGEST_IN_C99 = 4095 };
    struct buffer literal = {.arena = arena};
    bool as_array = strlen(text) > LONGEST_IN_C99;
    buffer_puts(&literal, as_array ? "(const char[]){" : "\"");
    for (const char *at = text; *at; at++) {
        unsigned byte = (uint8_t)*at;
        if (as_array)
            buffer_printf(&literal, "'\\%o', ", byte);
        else if (byte == '\n')
            buffer_puts(&literal, "\\n");
        else if (byte == '"' || byte == '\\' || (byte == '?' && at > text && at[-1] == '?'))
            buffer_printf(&literal, "\\%c", *at);
        else if (byte < ' ' || byte > '~' || (byte == '*' && at > text && at[-1] == '/'))
            buffer_printf(&literal, "\\%03o", byte);
        else
            buffer_add(&literal, at, 1);
    }
    buffer_puts(&literal, as_array ? "0}" : "\"");
    return buffer_text(&literal);
}
