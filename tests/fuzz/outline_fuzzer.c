/* Any outline, place and stroke. Drawn whole and in pieces with little memory, it gives the same
 * pixels, and they are within its bounds. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "morf_math.h"
#include "morf_path_data.h"
#include "path/figure.h"

enum { MOST_VERBS = 8, MOST_NUMBERS = 6 * MOST_VERBS, SHOWN = 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

struct input {
    const uint8_t *next, *end;
};

static void require(bool holds)
{
    if (!holds)
        abort();
}

static uint8_t take_byte(struct input *input)
{
    return input->next < input->end ? *input->next++ : 0;
}

/* Of any size, from three bytes; and often a limit. */
static int32_t take_number(struct input *input)
{
    unsigned shift = take_byte(input) % 20U, high = take_byte(input);
    int16_t value = (int16_t)(high << 8 | take_byte(input));
    if (shift <= 16)
        return value * (1 << shift);
    return shift == 17 ? INT32_MAX : shift == 18 ? INT32_MIN : MORF_FIXED(1);
}

static void take_data(struct input *input, uint16_t *words, unsigned count, unsigned verbs)
{
    *words++ = (uint16_t)count;
    *words++ = MORF__PATH_WIDE;
    *words++ = (uint16_t)verbs;
    for (unsigned i = 0; i < count; i++, verbs >>= 2) {
        for (int numbers = (verbs & 3) == MORF__VERB_CUBIC ? 6 : 2; numbers > 0; numbers--) {
            uint32_t bits = (uint32_t)take_number(input);
            *words++ = (uint16_t)(bits >> 16);
            *words++ = (uint16_t)bits;
        }
    }
}

struct storage {
    uint16_t data[2][MORF__PATH_HEAD_WORDS + 1 + 2 * MOST_NUMBERS];
    morf_fixed vertices[2 * MOST_VERBS];
};

static void take_outline(struct input *input, morf__path *path, struct storage *storage)
{
    unsigned kind = take_byte(input) % 6U, count = take_byte(input) % (MOST_VERBS + 1U);
    if (kind == 0) {
        path->trace = morf__trace_polyline;
        path->as.polyline.vertices = storage->vertices;
        path->as.polyline.count = (uint16_t)count;
        for (unsigned i = 0; i < 2 * count; i++)
            storage->vertices[i] = take_number(input);
    } else if (kind == 1) {
        path->trace = morf__trace_rect;
        path->as.rect.width = take_number(input);
        path->as.rect.height = take_number(input);
        for (int i = 0; i < 4; i++)
            path->as.rect.radii[i] = take_number(input);
    } else if (kind == 2) {
        path->trace = morf__trace_ellipse;
        path->as.ellipse.width = take_number(input);
        path->as.ellipse.height = take_number(input);
    } else if (kind == 3) {
        path->trace = morf__trace_arc;
        path->as.arc.radius = take_number(input);
        path->as.arc.from = take_number(input);
        path->as.arc.to = take_number(input);
    } else {
        unsigned verbs = take_byte(input) & ~2U; /* the first is a move */
        verbs |= (unsigned)take_byte(input) << 8;
        path->trace = morf__trace_data;
        path->as.data.from = storage->data[0];
        take_data(input, storage->data[0], count, verbs);
        if (kind == 5) {
            path->as.data.to = storage->data[1];
            path->as.data.progress = take_number(input);
            take_data(input, storage->data[1], count, verbs ^ (verbs >> 1 & 0x1111));
        }
    }
}

static void take_stroke(struct input *input, morf__stroke *stroke, unsigned choices)
{
    stroke->cap = (uint8_t)(choices % 3);
    stroke->join = (uint8_t)(choices / 3 % 3);
    stroke->width = take_number(input);
    stroke->miter_limit = take_number(input);
    if (choices / 9 % 2 == 0)
        return;
    stroke->cut = morf__cut_stroke;
    stroke->trim_from = take_number(input);
    stroke->trim_to = take_number(input);
    stroke->trim_offset = take_number(input);
    stroke->dash_offset = take_number(input);
    stroke->dash_count = take_byte(input) % (MORF__DASHES_MAX + 1);
    for (int i = 0; i < stroke->dash_count; i++)
        stroke->dashes[i] = take_number(input);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = {data, data + size};
    struct storage storage;
    struct figure figure = {0};
    unsigned choices = take_byte(&input);
    morf__affine *place = &figure.path.place;
    morf_fixed *factors[] = {&place->xx, &place->xy, &place->yx, &place->yy};
    for (int i = 0; i < 4; i++)
        *factors[i] = choices & 1 ? take_number(&input) : i % 3 ? 0 : MORF_FIXED(1);
    place->x = morf__clamp(take_number(&input), -MORF_COORD_MAX, MORF_COORD_MAX);
    place->y = morf__clamp(take_number(&input), -MORF_COORD_MAX, MORF_COORD_MAX);
    figure.rule = choices & 2 ? MORF__EVENODD : MORF__NONZERO;
    figure.stroked = choices & 4;
    if (figure.stroked)
        take_stroke(&input, &figure.stroke, choices >> 3);
    take_outline(&input, &figure.path, &storage);

    /* A vast or squashed stroke can bring thousands of edges through one pixel. That is only slow,
     * but so slow with little memory or with dashes that nothing else would be tried. */
    double scale = 0;
    for (int i = 0; i < 4; i++)
        scale = fmax(scale, fabs(*factors[i] / 65536.0));
    double area = ((double)place->xx * place->yy - (double)place->xy * place->yx) / 65536 / 65536;
    bool vast = figure.stroke.width / 65536.0 * scale > 256 || scale * scale > 64 * fabs(area);
    size_t scratch = vast ? 32768 : 256;
    figure.stroke.dash_count = vast ? 0 : figure.stroke.dash_count;

    struct coverage whole = {0}, pieces = {0};
    draw_area(&figure, (morf_area){0, 0, SHOWN, SHOWN}, 32768, &whole);
    draw_area(&figure, (morf_area){0, 0, SHOWN, 5}, scratch, &pieces);
    draw_area(&figure, (morf_area){0, 5, 7, SHOWN}, scratch, &pieces);
    draw_area(&figure, (morf_area){7, 5, SHOWN, SHOWN}, scratch, &pieces);
    require(memcmp(whole.at, pieces.at, sizeof whole.at) == 0);

    morf_area bounds = figure_bounds(&figure);
    for (int y = 0; y < SHOWN; y++)
        for (int x = 0; x < SHOWN; x++)
            require(!whole.at[y][x] ||
                    (x >= bounds.x0 && x < bounds.x1 && y >= bounds.y0 && y < bounds.y1));
    return 0;
}
