/* The strings and numbers that a layout keeps for its text objects. */
#include "morf_math.h"
#include "morf_text.h"

typedef struct storer {
    char *next;
    size_t char_size;
    unsigned differences;
} storer;

MORF__INLINE void store(storer *to, uint32_t byte)
{
    to->differences |= (uint8_t)*to->next ^ byte;
    *to->next++ = (char)byte;
}

/* Returns how many characters that took: none, if it is invisible and too long to keep. */
static size_t store_character(storer *to, uint32_t code)
{
    size_t size = 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    if (code == MORF__CODE_INVALID || size > to->char_size) {
        code = morf__stand_in(code);
        size = 1;
        if (code == MORF__CODE_NOTHING)
            return 0;
    }
    uint32_t lead = size > 1 ? 0xF00U >> size & 0xFF : 0;
    for (uint32_t mask = 0x7F; size-- > 0; lead = 0x80, mask = 0x3F)
        store(to, lead | (code >> 6 * size & mask));
    return 1;
}

/* Copies the ASCII that comes next, but for a CR and any that a mark may follow. Gives how many of
 * `chars` are then left. */
static size_t store_ascii(storer *to, const uint8_t **text, size_t chars)
{
    const uint8_t *next = *text;
    uint8_t *place = (uint8_t *)to->next, *end = place + chars;
    unsigned differences = 0;
    for (; place < end && (int8_t)*next > '\r' && next[1] < 0x80; place++, next++) {
        differences |= *place ^ *next;
        *place = *next;
    }
    *text = next;
    to->next = (char *)place;
    to->differences |= differences;
    return (size_t)(end - place);
}

static uint32_t take_character(const uint8_t **text)
{
    *text += (*text)[0] == '\r' && (*text)[1] == '\n';
    return morf__take_character(text);
}

static void finish(storer *to, const char *end, bool *changed)
{
    /* What is left of an older string ends at its first zero, after which all is zero. */
    while (to->next < end && *to->next)
        store(to, 0);
    *changed |= to->differences != 0;
}

bool morf__text_store(char *buffer, size_t chars, size_t char_size, const char *utf8, bool *changed)
{
    const char *end = buffer + chars * char_size;
    const uint8_t *next = (const uint8_t *)(utf8 ? utf8 : "");
    storer to = {buffer, char_size, 0};
    while ((chars = store_ascii(&to, &next, chars)) > 0 && *next)
        chars -= store_character(&to, take_character(&next));
    finish(&to, end, changed);
    return !*next;
}

/* Unicode's arithmetic for Hangul: a leading consonant and a vowel, then perhaps a final. */
static uint32_t compose_hangul(uint32_t first, uint32_t mark)
{
    enum { LEADS = 19, VOWELS = 21, FINALS = 28, SYLLABLES = LEADS * VOWELS * FINALS };
    uint32_t lead = first - 0x1100, vowel = mark - 0x1161;
    if (lead < LEADS && vowel < VOWELS)
        return 0xAC00 + (lead * VOWELS + vowel) * FINALS;
    uint32_t syllable = first - 0xAC00, final = mark - 0x11A8;
    bool takes_final = syllable < SYLLABLES && final < FINALS - 1 &&
                       morf__divide(syllable, FINALS) * FINALS == syllable;
    return takes_final ? first + final + 1 : 0;
}

/* 0 if the two do not compose. */
static uint32_t compose(const morf__composition *table, size_t count, uint32_t first, uint32_t mark)
{
    uint32_t pair = first << 16 | mark;
    for (size_t low = 0, high = (first | mark) >> 16 ? 0 : count; low < high;) {
        size_t middle = (low + high) / 2;
        uint32_t found = (uint32_t)table[middle].first << 16 | table[middle].mark;
        if (found == pair)
            return table[middle].result;
        if (found < pair)
            low = middle + 1;
        else
            high = middle;
    }
    return compose_hangul(first, mark);
}

bool morf__text_store_composed(char *buffer, size_t chars, size_t char_size, const char *utf8,
                               bool *changed, const morf__composition *table, size_t count)
{
    const char *end = buffer + chars * char_size;
    const uint8_t *next = (const uint8_t *)(utf8 ? utf8 : "");
    storer to = {buffer, char_size, 0};
    while ((chars = store_ascii(&to, &next, chars)) > 0 && *next) {
        uint32_t code = take_character(&next), composed = compose(table, count, code, 0);
        code = composed ? composed : code;
        for (const uint8_t *after = next; *after >= 0x80; next = after, code = composed) {
            composed = compose(table, count, code, morf__take_character(&after));
            if (!composed)
                break;
        }
        chars -= store_character(&to, code);
    }
    finish(&to, end, changed);
    return !*next;
}

/* Without a division, which some CPUs lack. */
static uint32_t tenth(uint32_t number)
{
    return (uint32_t)(morf__umul(number, 0xCCCCCCCDU) >> 35);
}

bool morf__text_store_number(char *buffer, size_t chars, int32_t value, unsigned digits,
                             unsigned decimals)
{
    uint32_t size = morf__distance(value, 0);
    size_t needed = 1, point = decimals > 0, sign = value < 0;
    for (uint32_t rest = size; rest >= 10; rest = tenth(rest))
        needed++;
    size_t count = needed > digits ? needed : digits;
    count = count > decimals ? count : (size_t)decimals + 1;
    bool fits = sign + point + count <= chars;
    if (!fits) {
        /* With no room for a sign, the nearest is 0. Without room even for that, it is cut. */
        if (chars < sign + point + decimals + 1)
            sign = size = 0;
        count = chars > sign + point + decimals ? chars - sign - point : (size_t)decimals + 1;
    }
    bool is_all_nines = size && needed > count;

    size_t length = sign + point + count;
    for (size_t at = 0; at <= chars; at++)
        buffer[at] = '\0';
    for (size_t at = length; at-- > 0;) {
        char character = at < sign ? '-' : '.';
        if (at >= sign && (!point || at + decimals + 1 != length)) {
            character = (char)(is_all_nines ? '9' : '0' + size - tenth(size) * 10);
            size = tenth(size);
        }
        if (at < chars)
            buffer[at] = character;
    }
    return fits;
}
