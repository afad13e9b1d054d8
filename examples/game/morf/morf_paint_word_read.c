/* The word kernel's readers: loops that each know one format of texture, and those for any. */
#include "morf_paint_word.h"

/* Runs */

const void *morf__run_psmct32(const morf__reading *reading, morf__rgba *colors,
                              const morf__rgba *end)
{
    const uint8_t *texel = reading->row + reading->x * 4;
    if (morf__little_endian() && morf__is_aligned(texel, 0, 4))
        return texel;
    for (morf__rgba *color = colors; color < end; color++, texel += 4)
        *color = morf__rgba_at(texel);
    return colors;
}

const void *morf__run_psmct16(const morf__reading *reading, morf__rgba *colors,
                              const morf__rgba *end)
{
    const morf_image *image = reading->sampler.image;
    const uint8_t *texel = reading->row + reading->x * 2;
    morf__rgba *color = colors;
    do {
        *color++ = morf__rgba_of_psmct16(image, texel[0] | (uint32_t)texel[1] << 8);
        texel += 2;
    } while (color < end);
    return colors;
}

const void *morf__run_psmt8(const morf__reading *reading, morf__rgba *colors, const morf__rgba *end)
{
    const morf_color *palette = reading->sampler.palette;
    const uint8_t *index = reading->row + reading->x;
    morf__rgba *color = colors;
    /* Four at a time gains little where a colour is loaded byte by byte. */
    while (MORF__ANY_ALIGNMENT ? (size_t)(end - color) % 4 != 0 : color != end)
        *color++ = morf__rgba_at(&palette[*index++]);
    if (color == end)
        return colors;
    do {
        morf__rgba a = morf__rgba_at(&palette[index[0]]), b = morf__rgba_at(&palette[index[1]]);
        morf__rgba c = morf__rgba_at(&palette[index[2]]), d = morf__rgba_at(&palette[index[3]]);
        color[0] = a;
        color[1] = b;
        color[2] = c;
        color[3] = d;
        color += 4;
        index += 4;
    } while (color != end);
    return colors;
}

/* This may write one colour too many, for which the span has room. */
const void *morf__run_psmt4(const morf__reading *reading, morf__rgba *colors, const morf__rgba *end)
{
    const morf__rgba *palette = reading->tinted;
    const uint8_t *pairs = reading->row + reading->x / 2;
    morf__rgba *color = colors;
    if (reading->x % 2)
        *color++ = palette[*pairs++ >> 4];
    if (color == end)
        return colors;
    do {
        unsigned pair = *pairs++;
        morf__rgba left = palette[pair & 15], right = palette[pair >> 4];
        *color++ = left;
        *color++ = right;
    } while (color < end);
    return colors;
}

/* Samples */

MORF__INLINE uint32_t held(int32_t value, int32_t last)
{
    return (uint32_t)((uint32_t)value <= (uint32_t)last ? value : value < 0 ? 0 : last);
}

MORF__INLINE int32_t u_of(uint32_t place)
{
    return (int16_t)place;
}

MORF__INLINE int32_t v_of(uint32_t place)
{
    return (int32_t)(place + 0x8000) >> 16;
}

typedef morf__rgba texel_reader(const morf__sampler *sampler, const uint8_t *row, size_t x);

#define TEXEL_READER(name, format)                                                                 \
    static morf__rgba name(const morf__sampler *sampler, const uint8_t *row, size_t x)             \
    {                                                                                              \
        return morf__texel(sampler, format, row, x);                                               \
    }

TEXEL_READER(psmct32_at, MORF_PSMCT32)
TEXEL_READER(psmct16_at, MORF_PSMCT16)
TEXEL_READER(psmt8_at, MORF_PSMT8)
TEXEL_READER(psmt4_at, MORF_PSMT4)

MORF__INLINE texel_reader *reader_of(unsigned format)
{
#define PLACE_OF(format) ((format) % 4 + (format) / 4 % 2) /* 0 to 3, and distinct */
    static texel_reader *const readers[] = {[PLACE_OF(MORF_PSMCT32)] = psmct32_at,
                                            [PLACE_OF(MORF_PSMCT16)] = psmct16_at,
                                            [PLACE_OF(MORF_PSMT8)] = psmt8_at,
                                            [PLACE_OF(MORF_PSMT4)] = psmt4_at};
    return readers[PLACE_OF(format) % 4];
#undef PLACE_OF
}

void morf__read_nearest(const morf__reading *reading, morf__rgba *colors, const morf__rgba *end)
{
    const morf__sampler *sampler = &reading->sampler;
    const uint8_t *texels = reading->texels;
    const int32_t last_x = sampler->last_x - sampler->first_x;
    const int32_t last_y = sampler->last_y - sampler->first_y;
    texel_reader *read = reader_of(sampler->format);
    do {
        const uint8_t *row = texels + held(v_of(*colors) >> 4, last_y) * sampler->stride;
        size_t x = held(u_of(*colors) >> 4, last_x) + (size_t)sampler->first_x;
        *colors = read(sampler, row, x);
    } while (++colors < end);
}

/* a + ((b - a) * weight >> 4), times 16, in a pair. Borrows between the two cancel out. */
MORF__INLINE uint32_t mix_pairs(uint32_t a, uint32_t b, uint32_t weight)
{
    return a * 16 + (b - a) * weight;
}

MORF__INLINE uint32_t filter_pairs(uint32_t upper_left, uint32_t upper_right, uint32_t lower_left,
                                   uint32_t lower_right, uint32_t place)
{
    uint32_t upper = mix_pairs(upper_left & MORF__PAIR, upper_right & MORF__PAIR, place & 15);
    uint32_t lower = mix_pairs(lower_left & MORF__PAIR, lower_right & MORF__PAIR, place & 15);
    return mix_pairs(upper >> 4 & MORF__PAIR, lower >> 4 & MORF__PAIR, place >> 16 & 15) >> 4 &
           MORF__PAIR;
}

/* Takes the upper left, upper right, lower left and lower right texels. */
static MORF__NOINLINE morf__rgba filter(const morf__rgba near[4], uint32_t place)
{
    morf__rgba a = near[0], b = near[1], c = near[2], d = near[3];
    if (a == b && a == c && a == d)
        return a;
    return filter_pairs(a, b, c, d, place) | filter_pairs(a >> 8, b >> 8, c >> 8, d >> 8, place)
                                                 << 8;
}

/* Beyond the outer texels' centres both neighbours are one texel, so holding a place there changes
 * nothing. */
void morf__filter_any(const morf__reading *reading, morf__rgba *colors, const morf__rgba *end)
{
    const morf__sampler *sampler = &reading->sampler;
    const int32_t last_u = (sampler->last_x - sampler->first_x) * 16;
    const int32_t last_v = (sampler->last_y - sampler->first_y) * 16;
    texel_reader *read = reader_of(sampler->format);
    do {
        uint32_t u = held(u_of(*colors), last_u) + (uint32_t)sampler->first_x * 16;
        uint32_t v = held(v_of(*colors), last_v);
        const uint8_t *upper = reading->texels + v / 16 * sampler->stride;
        const uint8_t *lower = v % 16 ? upper + sampler->stride : upper;
        morf__rgba near[4] = {read(sampler, upper, u / 16), read(sampler, upper, (u + 15) / 16),
                              read(sampler, lower, u / 16), read(sampler, lower, (u + 15) / 16)};
        *colors = filter(near, u | v << 16);
    } while (++colors < end);
}

static MORF__NOINLINE morf__rgba filter_at(const morf__reading *reading, uint32_t place)
{
    morf__filter_any(reading, &place, &place + 1);
    return place;
}

/* The places whose four texels all may show. A negative u or v is large here, and so outside. */
struct inside {
    uint32_t u_end, place_end;
};

MORF__INLINE struct inside inside_of(const morf__sampler *sampler)
{
    struct inside inside = {(uint32_t)(sampler->last_x - sampler->first_x) << 4,
                            (uint32_t)(sampler->last_y - sampler->first_y) << 20};
    return inside;
}

MORF__INLINE bool is_inside(struct inside inside, uint32_t place)
{
    return (place & 0xFFFF) < inside.u_end && place < inside.place_end;
}

MORF__INLINE void filter_whole_bytes(const morf__reading *reading, unsigned format,
                                     morf__rgba *colors, const morf__rgba *end)
{
    const morf__sampler *sampler = &reading->sampler;
    const size_t size = format == MORF_PSMCT32 ? 4 : 1, stride = sampler->stride;
    const uint8_t *texels = reading->texels + (size_t)sampler->first_x * size;
    const struct inside inside = inside_of(sampler);
    do {
        uint32_t place = *colors;
        if (is_inside(inside, place)) {
            const uint8_t *at = texels + (place >> 20) * stride + (place & 0xFFFF) / 16 * size;
            morf__rgba near[4] = {morf__texel(sampler, format, at, 0),
                                  morf__texel(sampler, format, at, 1),
                                  morf__texel(sampler, format, at + stride, 0),
                                  morf__texel(sampler, format, at + stride, 1)};
            *colors = filter(near, place);
        } else {
            *colors = filter_at(reading, place);
        }
    } while (++colors < end);
}

void morf__filter_psmct32(const morf__reading *reading, morf__rgba *colors, const morf__rgba *end)
{
    filter_whole_bytes(reading, MORF_PSMCT32, colors, end);
}

void morf__filter_psmt8(const morf__reading *reading, morf__rgba *colors, const morf__rgba *end)
{
    filter_whole_bytes(reading, MORF_PSMT8, colors, end);
}

/* `indices` has the upper two in its low byte, and the lower two in its third. Where their colours
 * differ in alpha alone, as in any mask, only that is filtered. */
static MORF__NOINLINE morf__rgba filter_nibbles(const morf__reading *reading, uint32_t indices,
                                                uint32_t place)
{
    const morf_color *palette = reading->sampler.palette;
    morf__rgba a = morf__rgba_at(&palette[indices & 15]);
    morf__rgba b = morf__rgba_at(&palette[indices >> 4 & 15]);
    morf__rgba c = morf__rgba_at(&palette[indices >> 16 & 15]);
    morf__rgba d = morf__rgba_at(&palette[indices >> 20]);
    if (((a ^ b) | (a ^ c) | (a ^ d)) << 8 != 0) {
        morf__rgba near[4] = {a, b, c, d};
        near[0] = filter(near, place);
        if (reading->brush->color != MORF__NEUTRAL)
            morf__tint(reading->brush->color, near, near, near + 1);
        return near[0];
    }
    uint32_t rows = mix_pairs(a >> 24 | c >> 24 << 16, b >> 24 | d >> 24 << 16, place & 15);
    uint32_t alpha = mix_pairs(rows >> 4 & 0xFF, rows >> 20, place >> 16 & 15) >> 4;
    alpha = alpha * (reading->brush->color >> 24) >> 7;
    return (reading->tinted[indices & 15] & 0xFFFFFF) | (alpha > 255 ? 255 : alpha) << 24;
}

/* The byte at an address and the one before it, which may be the last of the image's header. */
MORF__INLINE uint32_t bytes_up_to(const uint8_t *address)
{
    if (MORF__ANY_ALIGNMENT && morf__little_endian())
        return morf__load(address - 1, 2);
    return address[-1] | (uint32_t)address[0] << 8;
}

MORF__INLINE bool is_one_nibble(uint32_t repeated)
{
    return repeated == (repeated >> 4 | repeated << 28);
}

MORF__INLINE bool are_alike(uint32_t indices)
{
    return is_one_nibble(indices | indices << 8);
}

/* The indices at two columns of a row. */
static MORF__NOINLINE uint32_t nibbles_at(const uint8_t *row, size_t left, size_t right)
{
    return ((uint32_t)row[left / 2] >> left % 2 * 4 & 15U) |
           ((uint32_t)row[right / 2] >> right % 2 * 4 & 15U) << 4;
}

static MORF__NOINLINE morf__rgba filter_edge(const morf__reading *reading, uint32_t place)
{
    const morf__sampler *sampler = &reading->sampler;
    uint32_t u = held(u_of(place), (sampler->last_x - sampler->first_x) * 16);
    uint32_t v = held(v_of(place), (sampler->last_y - sampler->first_y) * 16);
    u += (uint32_t)sampler->first_x * 16;
    const uint8_t *row = reading->texels + v / 16 * sampler->stride;
    uint32_t indices = nibbles_at(row, u / 16, (u + 15) / 16);
    indices |= (v % 16 ? nibbles_at(row + sampler->stride, u / 16, (u + 15) / 16) : indices) << 16;
    return are_alike(indices) ? reading->tinted[indices & 15]
                              : filter_nibbles(reading, indices, u | v << 16);
}

void morf__filter_psmt4(const morf__reading *reading, morf__rgba *colors, const morf__rgba *end)
{
    const morf__sampler *sampler = &reading->sampler;
    const size_t stride = sampler->stride, second_x = (size_t)sampler->first_x + 1;
    const uint8_t *texels = reading->texels;
    const struct inside inside = inside_of(sampler);
    do {
        uint32_t place = *colors;
        morf__rgba color;
        if (MORF__LIKELY(is_inside(inside, place))) {
            size_t right = (place & 0xFFFF) / 16 + second_x;
            const uint8_t *at = texels + (place >> 20) * stride + right / 2;
            uint32_t indices = bytes_up_to(at) | bytes_up_to(at + stride) << 16;
            if (is_one_nibble(indices)) {
                color = reading->tinted[indices & 15];
            } else {
                indices = indices >> 4 >> right % 2 * 4 & MORF__PAIR;
                color = are_alike(indices) ? reading->tinted[indices & 15]
                                           : filter_nibbles(reading, indices, place);
            }
        } else {
            color = filter_edge(reading, place);
        }
        *colors++ = color;
    } while (colors < end);
}
