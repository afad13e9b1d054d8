#include "base/suggest.h"

#include <utf8proc.h>

/* In characters compared: about a tenth of a second. */
enum { WORK_ALLOWED = 30000000 };

/* Gives the name's characters in lower case, and their count: 0 if it is too long or not UTF-8. */
static size_t fold(const char *name, int32_t *codes)
{
    size_t length = 0;
    while (*name) {
        utf8proc_int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)name, -1, &code);
        if (size <= 0 || length == SUGGEST_MAX_LENGTH)
            return 0;
        codes[length++] = utf8proc_tolower(code);
        name += size;
    }
    return length;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edits between the wanted name and this one, a swap of neighbours counting as one. It gives up
 * once the best so far cannot be beaten. */
static size_t distance_to(struct suggestion *suggestion, const int32_t *codes, size_t length)
{
    const int32_t *wanted = suggestion->wanted;
    size_t rows[3][SUGGEST_MAX_LENGTH + 1];
    for (size_t j = 0; j <= suggestion->length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= length; i++) {
        size_t *row = rows[i % 3], nearest = i;
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= suggestion->length; j++) {
            row[j] = least(above[j - 1] + (codes[i - 1] != wanted[j - 1]),
                           least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && codes[i - 1] == wanted[j - 2] && codes[i - 2] == wanted[j - 1])
                row[j] = least(row[j], two_above[j - 2] + 1);
            nearest = least(nearest, row[j]);
        }
        suggestion->diag->suggestion_work += suggestion->length;
        if (nearest >= suggestion->distance)
            return nearest;
    }
    return rows[length % 3][suggestion->length];
}

struct suggestion suggest_start(struct diag *diag, const char *wanted)
{
    struct suggestion suggestion = {.diag = diag};
    suggestion.length = fold(wanted, suggestion.wanted);
    /* Up to a third of the name may be wrong; in a name of one letter, only its case. */
    if (suggestion.length && !diag_is_full(diag))
        suggestion.distance = least((suggestion.length + 1) / 3, 4) + 1;
    return suggestion;
}

bool suggest_offer(struct suggestion *suggestion, const char *name)
{
    if (!suggestion->distance || suggestion->diag->suggestion_work > WORK_ALLOWED)
        return false;
    int32_t codes[SUGGEST_MAX_LENGTH];
    size_t length = fold(name, codes);
    suggestion->diag->suggestion_work += length ? length * 2 : SUGGEST_MAX_LENGTH;
    if (length && length < suggestion->length + suggestion->distance &&
        suggestion->length < length + suggestion->distance) {
        size_t distance = distance_to(suggestion, codes, length);
        if (distance < suggestion->distance) {
            suggestion->distance = distance;
            suggestion->best = name;
        }
    }
    return true;
}

const char *suggest_text(const struct suggestion *suggestion)
{
    if (!suggestion->best)
        return "";
    return arena_printf(suggestion->diag->arena, "; did you mean \"%s\"?", suggestion->best);
}
