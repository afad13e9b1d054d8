/* Strings that the compiler has shaped: reading their clusters, and ordering each line's. */
#include "morf_text_flow.h"

static uint32_t level_of(const uint8_t *cluster)
{
    return *cluster >> MORF__CLUSTER_LEVEL_SHIFT & (MORF__CLUSTER_LEVELS - 1);
}

/* Puts the text's number, if there is an ink, and gives its width. */
static int32_t run_number(const morf__reader *reader, morf__ink *ink, int32_t x, int32_t y)
{
    morf__reader digits;
    morf__read_from(&digits, reader->font, reader->number ? reader->number : "", NULL,
                    reader->spacing);
    uint32_t character = ink ? ink->character : 0;
    int32_t end = morf__run_plain(&digits, ink, MORF__ALL, x, y);
    if (ink)
        ink->character = character;
    return end - x;
}

/* Reads a cluster and, if there is an ink, puts it with its left side at x. */
static void take_cluster(morf__reader *reader, morf__ink *ink, int32_t x, int32_t y)
{
    const uint8_t *next = reader->at.next;
    uint32_t head = *next++;
    reader->kind = head & ((1U << MORF__CLUSTER_LEVEL_SHIFT) - 1);
    reader->kern = reader->advance = 0;
    if (reader->kind == MORF__KIND_END)
        return;
    if (reader->kind == MORF__KIND_NUMBER) {
        reader->advance = run_number(reader, ink, x, y);
    } else if (reader->kind != MORF__KIND_NEWLINE) {
        int32_t advance = morf__take_number(&next);
        bool is_simple = (head & MORF__CLUSTER_SIMPLE) != 0;
        reader->advance = advance ? advance + reader->spacing : 0;
        for (int32_t count = is_simple ? 1 : morf__take_number(&next); count > 0; count--) {
            uint16_t index = (uint16_t)morf__take_number(&next);
            int32_t right = is_simple ? 0 : morf__take_number(&next);
            int32_t down = is_simple ? 0 : morf__take_number(&next);
            if (ink)
                ink->put(ink, morf__glyph_at(reader->font, index), x + right, y + down);
        }
    }
    reader->at.next = next;
}

static void read_cluster(morf__reader *reader)
{
    take_cluster(reader, NULL, 0, 0);
}

/* The width of the clusters ahead, `count` at most, that are at this level or deeper. */
static int32_t width_ahead(morf__reader *reader, uint32_t count, uint32_t level)
{
    const uint8_t *start = reader->at.next;
    int32_t width = 0;
    for (; count > 0 && level_of(reader->at.next) >= level; count--) {
        read_cluster(reader);
        width += reader->advance;
    }
    reader->at.next = start;
    return width;
}

/* Takes room from what a level has left, at its left side if it is even and else at its right.
 * Gives the left of that room. */
static int32_t take_room(int32_t edges[], uint32_t level, int32_t width)
{
    edges[level] += level & 1 ? -width : width;
    return level & 1 ? edges[level] : edges[level] - width;
}

/* Unicode's rule L2 reverses each run of a level and those deeper. Giving every such run its room
 * as it begins comes to the same, in reading order and with no copy of the line. */
static void put_clusters(morf__reader *reader, morf__ink *ink, const morf__line *line,
                         uint32_t count, int32_t x, int32_t y)
{
    int32_t edges[MORF__CLUSTER_LEVELS];
    uint32_t depth = 0;
    edges[0] = x;
    for (uint32_t i = 0; i < count; i++, ink->character++) {
        uint32_t level = level_of(reader->at.next);
        for (; depth < level; depth++) {
            int32_t width = width_ahead(reader, line->count - i, depth + 1);
            edges[depth + 1] = take_room(edges, depth, width) + (depth & 1 ? 0 : width);
        }
        depth = level;
        take_cluster(reader, ink, take_room(edges, level, width_ahead(reader, 1, 0)), y);
    }
}

void morf__lay_shaped(const morf__text *text, morf__ink *ink, morf__text_box *box)
{
    const uint8_t *string = text->string;
    if (!string || *string < MORF__SHAPED_RIGHT_TO_LEFT) {
        morf__lay_wrapped(text, ink, box);
        return;
    }
    const morf__flow clusters = {read_cluster, put_clusters, *string == MORF__SHAPED_RIGHT_TO_LEFT};
    morf__lay_flow(text, ink, box, &clusters, string + 1);
}
