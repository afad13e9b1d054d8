#include <math.h>

#include "base/buffer.h"
#include "path/path.h"

enum { FIXED_ONE = 65536, WORDS_PER_LINE = 12 };

typedef LIST(double) number_list;

static void add_point(struct arena *arena, number_list *numbers, struct path_point point)
{
    *APPEND(arena, *numbers) = point.x * FIXED_ONE;
    *APPEND(arena, *numbers) = point.y * FIXED_ONE;
}

/* The bounds of the steps in one word of verbs, and of the place where they start. */
static void add_bounds(struct arena *arena, number_list *numbers, const struct path *path,
                       size_t first)
{
    struct path_point least = path->steps.at[first ? first - 1 : 0].end, most = least;
    for (size_t i = first; i < first + MORF__VERBS_PER_WORD && i < path->steps.count; i++) {
        const struct path_step *step = &path->steps.at[i];
        const struct path_point points[] = {step->end, step->handles[0], step->handles[1]};
        for (size_t k = 0; k < (step->verb == MORF__VERB_CUBIC ? 3U : 1U); k++) {
            least = (struct path_point){fmin(least.x, points[k].x), fmin(least.y, points[k].y)};
            most = (struct path_point){fmax(most.x, points[k].x), fmax(most.y, points[k].y)};
        }
    }
    add_point(arena, numbers, least);
    add_point(arena, numbers, most);
}

static bool has_bounds_before(size_t verb, size_t verbs)
{
    return verbs > MORF__SHORT_PATH_VERBS && verb % MORF__VERBS_PER_WORD == 0;
}

/* The least shift that lets every number fit 16 bits, if that is fine enough. */
static int choose_shift(const number_list *numbers, double scale)
{
    double largest = 0;
    EACH (number, *numbers)
        largest = fmax(largest, fabs(*number));
    int shift = 0;
    while (round(ldexp(largest, -shift)) > INT16_MAX)
        shift++;
    if (shift > 16)
        return MORF__PATH_WIDE;
    EACH (number, *numbers) {
        double moved = fabs(ldexp(round(ldexp(*number, -shift)), shift) - round(*number));
        if (moved * scale > FIXED_ONE / 64.0)
            return MORF__PATH_WIDE;
    }
    return shift;
}

static size_t verb_words(size_t verbs)
{
    return (verbs + MORF__VERBS_PER_WORD - 1) / MORF__VERBS_PER_WORD;
}

struct path_words path_encode(struct arena *arena, const struct path *path, double scale)
{
    number_list numbers = {0};
    EACH (step, path->steps) {
        size_t index = (size_t)(step - path->steps.at);
        if (has_bounds_before(index, path->steps.count))
            add_bounds(arena, &numbers, path, index);
        for (size_t i = 0; step->verb == MORF__VERB_CUBIC && i < COUNT_OF(step->handles); i++)
            add_point(arena, &numbers, step->handles[i]);
        add_point(arena, &numbers, step->end);
    }
    int shift = choose_shift(&numbers, scale);
    size_t count = MORF__PATH_HEAD_WORDS + verb_words(path->steps.count);
    uint16_t *words = NEW(arena, uint16_t, count + 2 * numbers.count);
    words[0] = (uint16_t)path->steps.count;
    words[1] = (uint16_t)shift;
    for (size_t i = 0; i < path->steps.count; i++)
        words[MORF__PATH_HEAD_WORDS + i / MORF__VERBS_PER_WORD] |=
            (uint16_t)(path->steps.at[i].verb << i % MORF__VERBS_PER_WORD * 2);
    EACH (number, numbers) {
        uint32_t bits = (uint32_t)lround(ldexp(*number, shift == MORF__PATH_WIDE ? 0 : -shift));
        if (shift == MORF__PATH_WIDE)
            words[count++] = (uint16_t)(bits >> 16);
        words[count++] = (uint16_t)bits;
    }
    return (struct path_words){words, count};
}

static void add_lines(struct buffer *text, const uint16_t *from, const uint16_t *to)
{
    for (const uint16_t *word = from; word < to; word++)
        buffer_printf(text, "%s0x%04X,", (word - from) % WORDS_PER_LINE ? " " : "\n    ", *word);
}

const char *path_initializer(struct arena *arena, struct path_words words)
{
    struct buffer text = {.arena = arena};
    const uint16_t *verbs = words.at + MORF__PATH_HEAD_WORDS, *written = words.at;
    const uint16_t *next = verbs + verb_words(words.at[0]);
    size_t point_words = words.at[1] == MORF__PATH_WIDE ? 4 : 2;
    buffer_puts(&text, "{");
    for (size_t i = 0; i < words.at[0]; i++) {
        unsigned verb = verbs[i / MORF__VERBS_PER_WORD] >> i % MORF__VERBS_PER_WORD * 2 & 3;
        if (verb == MORF__VERB_OPEN || verb == MORF__VERB_CLOSED) {
            add_lines(&text, written, next);
            written = next;
        }
        next += has_bounds_before(i, words.at[0]) ? 2 * point_words : 0;
        next += verb == MORF__VERB_CUBIC ? 3 * point_words : point_words;
    }
    add_lines(&text, written, next);
    buffer_puts(&text, "\n}");
    return buffer_text(&text);
}
