#include "model/spelling.h"

#include <string.h>
#include <utf8proc.h>

#include "base/buffer.h"

#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

static bool is_one_of(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

static bool is_alphanumeric(char byte)
{
    return is_one_of(byte, LOWER UPPER DIGITS);
}

static bool is_plain(const char *name)
{
    size_t size = strlen(name);
    return size && strspn(name, LOWER DIGITS "_") == size && name[0] != '_' &&
           name[size - 1] != '_' && !strstr(name, "__");
}

static bool looks_like_code(const char *text)
{
    return is_one_of(text[0], "xuU") && is_one_of(text[1], DIGITS "ABCDEF");
}

int32_t take_character(const char **text)
{
    int32_t code;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &code);
    if (size < 0)
        return 0xDC00 + (uint8_t) * (*text)++;
    *text += size;
    return code;
}

const char *with_codes(struct arena *arena, const char *name, bool may_start_with_digit)
{
    struct buffer part = {.arena = arena};
    for (const char *at = name; *at;) {
        bool keep = is_alphanumeric(*at);
        if (at == name)
            keep =
                keep && !looks_like_code(at) && (may_start_with_digit || !is_one_of(*at, DIGITS));
        else if (*at == '_')
            keep = is_alphanumeric(at[1]) && !looks_like_code(at + 1);
        if (keep) {
            buffer_add(&part, at++, 1);
            continue;
        }
        const char *lead = at == name ? "" : "_";
        unsigned code = (unsigned)take_character(&at);
        if (code < 0x100)
            buffer_printf(&part, "%sx%02X", lead, code);
        else if (code < 0x10000)
            buffer_printf(&part, "%su%04X", lead, code);
        else
            buffer_printf(&part, "%sU%06X", lead, code);
    }
    return *name ? buffer_text(&part) : "x00";
}

const char *name_part(struct arena *arena, const char *name)
{
    return is_plain(name) ? name : arena_printf(arena, "%s_", with_codes(arena, name, true));
}

const char *upper_case(struct arena *arena, const char *text)
{
    char *copy = arena_copy(arena, text, strlen(text));
    for (char *at = copy; *at; at++) {
        if (is_one_of(*at, LOWER))
            *at = (char)(*at - 'a' + 'A');
    }
    return copy;
}

const char *name_upper(struct arena *arena, const char *name)
{
    return is_plain(name) ? upper_case(arena, name) : name_part(arena, name);
}

const char *spell_member(struct arena *arena, const struct members *members, const char *name,
                         word_speller *spell)
{
    const struct member *member = member_named(members, name);
    if (!member)
        return spell(arena, name);
    struct buffer text = {.arena = arena};
    for (; member; member = member->owner)
        buffer_printf(&text, "%s%s", spell(arena, member->word), member->owner ? "_of_" : "");
    return buffer_text(&text);
}
