/* Gradients: their records, their colours, and the linear form. */
#include "morf_gradient.h"

#include "morf_put.h"
#include "morf_shape_avx2.h"

void morf__put_gradient(morf_pen *pen, const morf__shape *shape, morf_prim *paint)
{
    const morf__gradient *gradient = shape->gradient;
    morf__color_stop stops[MORF__STOPS_MAX];
    morf__gradient_head head;
    head.is.room = 0;
    head.is.form = gradient->form;
    head.place = shape->path.place;
    head.count = gradient->count < MORF__STOPS_MAX ? gradient->count : MORF__STOPS_MAX;
    for (size_t i = 0; i < sizeof head.numbers / sizeof *head.numbers; i++)
        head.numbers[i] = gradient->numbers[i];
    morf_fixed offset = 1; /* so that place 0 is before all the stops */
    for (uint32_t i = 0; i < head.count; i++) {
        morf_color color = gradient->stops[i].color;
        stops[i].offset = offset = morf__clamp(gradient->stops[i].offset, offset, MORF__LAST_PLACE);
        stops[i].color = color;
        if (pen->look.level != MORF_FULL_LEVEL) {
            stops[i].color.r = morf__lit(color.r, pen->look.level);
            stops[i].color.g = morf__lit(color.g, pen->look.level);
            stops[i].color.b = morf__lit(color.b, pen->look.level);
        }
    }
    /* The opacity is kept apart from the stops, so that fading costs the GS no upload. */
    paint->flags |= MORF__HAS_GRADIENT;
    paint->color.r = paint->color.g = paint->color.b = 128;
    paint->color.a = morf__faded(128, pen->look.opacity);
    morf_prim *first = pen->next;
    morf__put_data(pen, &head, sizeof head, MORF__DATA_SIZE);
    morf__put_data(pen, stops, head.count * sizeof *stops, MORF__PAIRS_SIZE);
    morf__close_part(pen, first);
}

/* The top 16 bits of a number that is not 0. Adds to `bits` how far they were shifted down. */
static uint32_t top_bits(uint64_t number, int *bits)
{
    uint32_t high = (uint32_t)(number >> 32), low = (uint32_t)number;
    int zeros = morf__leading_zeros(high != 0 ? high : low);
    *bits += (high != 0 ? 48 : 16) - zeros;
    return (high != 0 ? high << zeros | low >> 1 >> (31 - zeros) : low << zeros) >> 16;
}

bool morf__shader_place(morf__shader *shader, const morf__affine *place, morf_fixed x, morf_fixed y,
                        const morf_point *vectors, int count, uint64_t length, int length_bits)
{
    enum { TO_COORD = 2 * MORF_FIXED_BITS - MORF_COORD_BITS };
    int64_t area = morf__mul(place->xx, place->yy) - morf__mul(place->xy, place->yx);
    if (area == 0 || length == 0)
        return false;
    shader->origin.x = (morf_coord)morf__saturate(
        place->x + ((morf__mul(place->xx, x) + morf__mul(place->xy, y)) >> TO_COORD),
        MORF_COORD_MAX);
    shader->origin.y = (morf_coord)morf__saturate(
        place->y + ((morf__mul(place->yx, x) + morf__mul(place->yy, y)) >> TO_COORD),
        MORF_COORD_MAX);

    /* Each is a quotient of numbers of any size, so they are worked as a mantissa and a shift. */
    int divisor_bits = 16 - length_bits, shifts[4], excess = 0;
    uint32_t divisor = top_bits(morf__magnitude(area), &divisor_bits);
    divisor = divisor * top_bits(length, &divisor_bits) >> 16;
    int32_t mantissas[4];
    for (int i = 0; i < 2 * count; i++) {
        morf_point vector = vectors[i / 2];
        int64_t dividend = i % 2 == 0
                               ? morf__mul(vector.x, place->yy) - morf__mul(vector.y, place->yx)
                               : morf__mul(vector.y, place->xx) - morf__mul(vector.x, place->xy);
        mantissas[i] = shifts[i] = 0;
        if (dividend == 0)
            continue;
        shifts[i] = MORF_UNIT_BITS - 16 - 13 - divisor_bits;
        uint32_t top = top_bits(morf__magnitude(dividend), &shifts[i]);
        uint32_t quotient = morf__divide(top << 16, divisor) << 13;
        int spare = morf__leading_zeros(quotient) - 1;
        quotient <<= spare;
        shifts[i] -= spare;
        mantissas[i] = (dividend < 0) != (area < 0) ? -(int32_t)quotient : (int32_t)quotient;
        excess = shifts[i] > excess ? shifts[i] : excess;
    }
    /* A gradient under half a pixel long is made longer, and keeps its direction. */
    for (int i = 0; i < 2 * count; i++) {
        int down = excess - shifts[i];
        *(i % 2 ? &shader->axes[i / 2].y : &shader->axes[i / 2].x) =
            down < 31 ? mantissas[i] >> down : 0;
    }
    return true;
}

/* Finds the stops either side of a place. The first and the last hold beyond themselves. */
static MORF__NOINLINE void find_stops(morf__shader *shader, uint32_t place)
{
    const morf__color_stop *next = shader->stops, *end = next + shader->count;
    while (next < end && (uint32_t)next->offset <= place)
        next++;
    shader->start = next > shader->stops ? (uint32_t)next[-1].offset : 0;
    shader->length = (next < end ? (uint32_t)next->offset : MORF__LAST_PLACE + 2) - shader->start;
    shader->reciprocal = morf__divide(1U << 31, shader->length);
    shader->from = morf__rgba_at(&(next > shader->stops ? next - 1 : next)->color);
    shader->to = morf__rgba_at(&(next < end ? next : next - 1)->color);
}

MORF__INLINE morf__rgba color_at(morf__shader *shader, uint32_t place)
{
    if (MORF__UNLIKELY(place - shader->start >= shader->length))
        find_stops(shader, place);
    uint32_t weight = ((place - shader->start) * shader->reciprocal + (1U << 22)) >> 23;
    return morf__mixed(shader->from, shader->to, weight);
}

MORF__INLINE morf__rgba covered(morf__rgba color, uint32_t level)
{
    return (color & 0xFFFFFF) | (color >> 24) * level >> 7 << 24;
}

static void shade_span(morf__canvas *canvas, int x, int y, int count, const uint8_t *levels)
{
    morf__shader *shader = (morf__shader *)canvas;
    morf__output *output = shader->output;
    morf__rgba texels[MORF__CHUNK], color = 0;
    bool even = shader->is_one_color || (shader->form->is_linear && shader->axes[0].x == 0);
    if (even) {
        texels[0] = MORF__LAST_PLACE;
        if (!shader->is_one_color)
            shader->form->locate(shader, x, y, 1, texels);
        color = color_at(shader, texels[0]);
        if (!levels && !output->texels && shader->form->is_linear &&
            shader->form->paint_even(output, x, y, count, color))
            return;
    }
    for (int done = 0; done < count; done += MORF__CHUNK) {
        int size = (int)morf__lesser(count - done, MORF__CHUNK);
        if (!even)
            shader->form->locate(shader, x + done, y, size, texels);
        for (int i = 0; i < size; i++)
            texels[i] = even ? color : color_at(shader, texels[i]);
        for (int i = 0; levels && i < size; i++)
            texels[i] = covered(texels[i], levels[done + i]);
        (output->texels ? output->texels : morf__paint_texels)(output, x + done, y, size, texels);
    }
}

MORF__NOINLINE void morf__start_shader(morf__shader *shader, morf__output *output,
                                       const morf_prim *paint)
{
    morf__gradient_head head;
    const morf_prim *part = morf__gradient_part(paint);
    part = morf__get_data(&head, part, sizeof head, MORF__DATA_SIZE);
    morf__get_data(shader->stops, part, head.count * sizeof *shader->stops, MORF__PAIRS_SIZE);
    shader->canvas.area = output->canvas.area;
    shader->canvas.span = shade_span;
    shader->output = output;
    shader->form = head.is.form;
    shader->count = head.count;
    shader->start = shader->length = 0;
    shader->is_one_color = !shader->form->start(shader, &head);
    output->dithers = true;
    morf__choose_vector_shading(shader);
}

void morf__render_gradient(morf__output *output, const morf_prim *head)
{
    morf__shader shader;
    morf__start_shader(&shader, output, head);
    morf__cover_shape(head, &shader.canvas);
}

static bool start_linear(morf__shader *shader, const morf__gradient_head *head)
{
    const morf_fixed *ends = head->numbers;
    morf_point way = {ends[2] / 2 - ends[0] / 2, ends[3] / 2 - ends[1] / 2};
    uint64_t square = (uint64_t)morf__mul(way.x, way.x) + (uint64_t)morf__mul(way.y, way.y);
    return morf__shader_place(shader, &head->place, ends[0], ends[1], &way, 1, square,
                              2 * MORF_FIXED_BITS - 1);
}

static void locate_linear(const morf__shader *shader, int x, int y, int count, uint32_t *places)
{
    int64_t at = morf__shader_at(shader, 0, x, y), step = morf__shader_step(shader, 0);
    for (int i = 0; i < count; i++, at += step)
        places[i] = (uint64_t)at >> MORF__SPACE_BITS == 0
                        ? (uint32_t)(at >> (MORF__SPACE_BITS - 16)) | 1
                    : at < 0 ? 0
                             : MORF__LAST_PLACE;
}

const morf__form morf__linear_form = {morf__put_gradient, morf__render_gradient, start_linear,
                                      locate_linear,      morf__paint_even,      true};
