#include "font/characters.h"

#include <string.h>
#include <utf8proc.h>

#include "art/folder.h"

enum { MAX_PARTS = 4 }; /* of a character's canonical decomposition */

code_list codes_of(struct arena *arena, const char *text)
{
    code_list codes = {0};
    for (const uint8_t *next = (const uint8_t *)text; *next;)
        *APPEND(arena, codes) = morf__take_character(&next);
    return codes;
}

const char *utf8_of(struct arena *arena, const uint32_t *codes, size_t count)
{
    utf8proc_uint8_t *text = NEW(arena, utf8proc_uint8_t, 4 * count + 1), *end = text;
    for (size_t i = 0; i < count; i++)
        end += utf8proc_encode_char((utf8proc_int32_t)codes[i], end);
    return (const char *)text;
}

static bool is_among(uint32_t code, const char *characters)
{
    for (const uint8_t *next = (const uint8_t *)characters; *next;) {
        if (morf__take_character(&next) == code)
            return true;
    }
    return false;
}

static utf8proc_category_t category_of(uint32_t code)
{
    return utf8proc_category((utf8proc_int32_t)code);
}

bool is_mark(uint32_t code)
{
    utf8proc_category_t category = category_of(code);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

bool is_invisible(uint32_t code)
{
    return morf__stand_in(code) < ' ' && morf__stand_in(code) != MORF__CODE_GLUE;
}

static enum morf__kind punctuation_kind(uint32_t code, bool is_wide)
{
    utf8proc_category_t category = category_of(code);
    if (category == UTF8PROC_CATEGORY_PS || is_among(code, "¡¿＄￡￥"))
        return is_wide ? MORF__KIND_WIDE_OPEN : MORF__KIND_OPEN;
    if (category == UTF8PROC_CATEGORY_PI || is_among(code, "$£¥"))
        return MORF__KIND_OPEN_QUOTE;
    if (category == UTF8PROC_CATEGORY_PF || is_among(code, "\"'%°‰′″℃ๆฯ"))
        return MORF__KIND_ATTACHED;
    if (is_among(code, "、。，．：；！？％・ー々〜～ゝゞヽヾ゛゜｡､｣･ｰ…‥"
                       "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"))
        return MORF__KIND_WIDE_CLOSE;
    if (category == UTF8PROC_CATEGORY_PE || is_among(code, "!,.:;?،؛؟۔।॥"))
        return is_wide ? MORF__KIND_WIDE_CLOSE : MORF__KIND_CLOSE;
    if (is_among(code, "-‐‒–—֊־་"))
        return MORF__KIND_HYPHEN;
    return is_wide ? MORF__KIND_WIDE : MORF__KIND_LETTER;
}

enum morf__kind character_kind(uint32_t code)
{
    enum { NO_BREAK_HYPHEN = 0x2011, WORD_JOINER = 0x2060 };
    uint32_t stand_in = morf__stand_in(code);
    if (code == ' ' || stand_in == ' ')
        return MORF__KIND_SPACE;
    if (stand_in == MORF__CODE_GLUE || code == NO_BREAK_HYPHEN || code == WORD_JOINER)
        return MORF__KIND_GLUE;
    if (stand_in == MORF__CODE_SOFT_HYPHEN)
        return MORF__KIND_SOFT_HYPHEN;
    if (stand_in == MORF__CODE_BREAK)
        return MORF__KIND_WIDE;
    if (is_mark(code))
        return MORF__KIND_ATTACHED;
    bool is_half_width_kana = code >= 0xFF66 && code <= 0xFF9D;
    return punctuation_kind(code,
                            is_half_width_kana || utf8proc_charwidth((utf8proc_int32_t)code) == 2);
}

/* The one character that these make in NFC, or 0. */
static uint32_t composed(struct arena *arena, const uint32_t *codes, size_t count)
{
    code_list normal = codes_of(arena, normal_name(arena, utf8_of(arena, codes, count)));
    return normal.count == 1 ? *normal.at : 0;
}

static bool has_decomposition(uint32_t code)
{
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)code);
    return property->decomp_seqindex != UINT16_MAX && !property->decomp_type;
}

uint32_t normal_character(struct arena *arena, uint32_t code)
{
    uint32_t normal = has_decomposition(code) ? composed(arena, &code, 1) : 0;
    return normal ? normal : code;
}

composition_list list_respellings(struct arena *arena)
{
    composition_list all = {0};
    for (uint32_t code = 0x80; code <= UINT16_MAX; code++) {
        uint32_t normal = normal_character(arena, code);
        if (normal != code && normal <= UINT16_MAX)
            *APPEND(arena, all) = (morf__composition){(uint16_t)code, 0, (uint16_t)normal};
    }
    return all;
}

/* Marks above and below may be typed in either order, so any mark may be the last step. */
void list_compositions(struct arena *arena, uint32_t code, composition_list *steps)
{
    if (code > UINT16_MAX || !has_decomposition(code))
        return;
    uint32_t parts[MAX_PARTS];
    size_t count = (size_t)utf8proc_decompose_char(
        (utf8proc_int32_t)code, (utf8proc_int32_t *)parts, MAX_PARTS, UTF8PROC_DECOMPOSE, NULL);
    for (size_t last = 1; count <= MAX_PARTS && last < count; last++) {
        uint32_t rest[MAX_PARTS];
        memcpy(rest, parts, sizeof rest);
        memmove(rest + last, rest + last + 1, (count - last - 1) * sizeof *rest);
        const uint32_t pair[2] = {composed(arena, rest, count - 1), parts[last]};
        if (!pair[0] || composed(arena, pair, 2) != code)
            continue;
        *APPEND(arena, *steps) =
            (morf__composition){(uint16_t)pair[0], (uint16_t)pair[1], (uint16_t)code};
        list_compositions(arena, pair[0], steps);
    }
}
