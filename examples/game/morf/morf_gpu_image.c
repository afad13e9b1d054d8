/* Reads images, or their hi-res copies, and sends parts of them to the pages. */
#include "morf_gpu_parts.h"
#include "morf_hires.h"
#include "morf_part.h"

/* Of a vector, to within an eighth. */
static uint32_t rough_length(uint32_t across, uint32_t down)
{
    return across > down ? across + down / 2 : down + across / 2;
}

/* Pixels to a texel from one corner to another, rounded up unless it is very near. */
static int32_t magnification(uint32_t places, uint32_t texels, int32_t most)
{
    const uint32_t texel_places = texels / (MORF_GPU_TEXEL / MORF_GPU_PIXEL);
    if (texel_places == 0)
        return 1;
    uint32_t count = morf__divide(places + texel_places - texel_places / 8, texel_places);
    return count < (uint32_t)most ? (int32_t)count : most;
}

static int32_t fineness_for(const morf_prim *prim, const morf__gpu_corner *corners, int32_t most)
{
    int32_t fineness = 1;
    for (int axis = 0; axis < 2; axis++) {
        const bool is_quad = prim->kind == MORF_PRIM_QUAD;
        const morf__gpu_corner *from = corners, *to = &corners[is_quad ? 1 + axis : 1];
        const bool across = is_quad || axis == 0, down = is_quad || axis == 1;
        uint32_t places = rough_length(across ? morf__distance(from->x, to->x) : 0,
                                       down ? morf__distance(from->y, to->y) : 0);
        uint32_t texels = rough_length(across ? morf__distance(from->u, to->u) : 0,
                                       down ? morf__distance(from->v, to->v) : 0);
        fineness = morf__greater(fineness, magnification(places, texels, most));
    }
    return fineness;
}

static void read_plainly(morf__gpu_reader *reader, const morf_image *image,
                         const morf_color *palette)
{
    const morf__brush brush = {.image = image, .palette = palette};
    morf__sampler_start(&reader->sampler, &brush);
}

void morf__gpu_read_from(morf__gpu_reader *reader, const morf_gpu *gpu, const morf_prim *prim,
                         const morf__gpu_corner corners[4], int32_t finest)
{
    const morf_image *image = prim->image;
    const int32_t density = (int32_t)morf__hires_density(image);
    reader->source =
        morf__gpu_area(0, 0, (int32_t)morf_image_width(image), (int32_t)morf_image_height(image));
    if (prim->flags & MORF_PRIM_PART)
        morf__part_texels(&reader->source, prim);
    /* At the layout's own size, the picture stays that of the other back ends. */
    reader->fineness = density > 1 && gpu->scale > MORF_FIXED(1)
                           ? fineness_for(prim, corners, morf__lesser(density, finest))
                           : 1;
    reader->density = reader->fineness > 1 ? density : 1;
    if (reader->fineness > 1)
        read_plainly(reader, morf__hires_of(image), morf__hires_palette(morf__hires_of(image)));
    else
        read_plainly(reader, image, prim->palette);
}

static morf__rgba stored(const morf__sampler *sampler, int32_t x, int32_t y)
{
    return morf__texel(sampler, sampler->format, morf__sampler_row(sampler, y), (size_t)x);
}

/* How much of the hi-res copy's texel `at` lies in the given texel `index`, in 1/fineness. */
static uint32_t overlap(const morf__gpu_reader *reader, int32_t at, int32_t index)
{
    return (uint32_t)(morf__lesser((at + 1) * reader->fineness, (index + 1) * reader->density) -
                      morf__greater(at * reader->fineness, index * reader->density));
}

/* A clear texel takes the colour of the most opaque one that is near, so that the filter adds no
 * fringe. */
static morf__rgba clear_near(const morf__gpu_reader *reader, int32_t left, int32_t top)
{
    const morf__sampler *sampler = &reader->sampler;
    const int32_t side =
        (int32_t)morf__divide((uint32_t)reader->density, (uint32_t)reader->fineness);
    morf__rgba best = stored(sampler, left, top);
    for (int32_t y = top - side; y <= top + 2 * side; y += side) {
        for (int32_t x = left - side; x <= left + 2 * side; x += side) {
            morf__rgba texel = stored(sampler, morf__clamp(x, 0, sampler->last_x), y);
            best = texel >> 24 > best >> 24 ? texel : best;
        }
    }
    return best & 0xFFFFFF;
}

/* The mean of the hi-res copy's texels in one that is larger, with colours weighted by their
 * alpha. */
static morf__rgba mean(const morf__gpu_reader *reader, int32_t x, int32_t y)
{
    const int32_t density = reader->density, fineness = reader->fineness;
    const int32_t left = (int32_t)morf__divide((uint32_t)(x * density), (uint32_t)fineness);
    const int32_t top = (int32_t)morf__divide((uint32_t)(y * density), (uint32_t)fineness);
    uint32_t sums[4] = {0, 0, 0, 0};
    for (int32_t row = top; row * fineness < (y + 1) * density; row++) {
        for (int32_t column = left; column * fineness < (x + 1) * density; column++) {
            morf__rgba texel = stored(&reader->sampler, column, row);
            uint32_t weight = overlap(reader, row, y) * overlap(reader, column, x) * (texel >> 24);
            for (int i = 0; i < 3; i++)
                sums[i] += (texel >> 8 * i & 0xFF) * weight;
            sums[3] += weight;
        }
    }
    if (sums[3] == 0)
        return clear_near(reader, left, top);
    const uint32_t area = (uint32_t)(density * density);
    morf__rgba color = morf__divide(sums[3] + area / 2, area) << 24;
    for (int i = 0; i < 3; i++)
        color |= morf__divide(sums[i] + sums[3] / 2, sums[3]) << 8 * i;
    return color;
}

morf__rgba morf__gpu_read(const morf__gpu_reader *reader, int32_t x, int32_t y)
{
    const int32_t fineness = reader->fineness;
    x = morf__clamp(x, reader->source.x0 * fineness, reader->source.x1 * fineness - 1);
    y = morf__clamp(y, reader->source.y0 * fineness, reader->source.y1 * fineness - 1);
    return fineness == reader->density ? stored(&reader->sampler, x, y) : mean(reader, x, y);
}

static uint64_t key_of(const morf_image *image, const morf_color *palette)
{
    const void *const addresses[2] = {image, palette};
    return morf__fingerprint(0, (const void *)addresses, sizeof addresses);
}

static void measure(const morf_prim *prim, uint32_t words[2])
{
    morf__gpu_reader reader;
    uint8_t most[4] = {0, 0, 0, 0}, least_alpha = 255;
    read_plainly(&reader, prim->image, prim->palette);
    for (int32_t y = 0; y <= reader.sampler.last_y; y++) {
        for (int32_t x = 0; x <= reader.sampler.last_x; x++) {
            uint8_t texel[4];
            morf__put_rgba(texel, stored(&reader.sampler, x, y));
            for (int i = 0; i < 4; i++)
                most[i] = texel[i] > most[i] ? texel[i] : most[i];
            least_alpha = texel[3] < least_alpha ? texel[3] : least_alpha;
        }
    }
    /* Thin lines may be opaque only in the hi-res copy. */
    if (morf__hires_density(prim->image) > 1)
        most[3] = 128;
    words[0] = morf__rgba_at(most);
    words[1] = least_alpha;
}

morf__gpu_range morf__gpu_range_of(morf_gpu *gpu, const morf_prim *prim)
{
    const uint64_t key = key_of(prim->image, prim->palette);
    morf__gpu_slot *slot = morf__gpu_find(gpu, key);
    if (!slot) {
        slot = morf__gpu_add(gpu, key);
        measure(prim, slot->is.words);
    }
    morf__gpu_range range = {slot->is.words[0], slot->is.words[1]};
    return range;
}

static void upload(morf_gpu *gpu, const morf__gpu_slot *slot, const morf__gpu_reader *reader,
                   morf_area texels, const morf__gpu_coat *coat)
{
    const morf_area whole = slot->is.area;
    const int32_t left = texels.x0 * reader->fineness - 1 - whole.x0;
    const int32_t top = texels.y0 * reader->fineness - 1 - whole.y0;
    const int32_t rows =
        (int32_t)morf__divide(MORF__GPU_CELL_AREA, (uint32_t)(whole.x1 - whole.x0));
    for (morf_area strip = whole; strip.y0 < whole.y1; strip.y0 = strip.y1) {
        morf_color *next = gpu->outgoing;
        strip.y1 = (int16_t)morf__lesser(strip.y0 + rows, whole.y1);
        for (int32_t y = strip.y0; y < strip.y1; y++)
            for (int32_t x = strip.x0; x < strip.x1; x++)
                *next++ = morf__gpu_coated(coat, morf__gpu_read(reader, left + x, top + y));
        gpu->setup.upload(gpu->setup.data, slot->page, strip, gpu->outgoing);
    }
}

const morf__gpu_slot *morf__gpu_fetch(morf_gpu *gpu, const morf__gpu_reader *reader,
                                      morf_area texels, const morf__gpu_coat *coat)
{
    const struct {
        morf_area texels, source;
        morf__gpu_coat coat;
        int32_t fineness;
    } wanted = {texels, reader->source, *coat, reader->fineness};
    const uint64_t key = morf__fingerprint(key_of(reader->sampler.image, reader->sampler.palette),
                                           &wanted, sizeof wanted);
    morf__gpu_slot *slot = morf__gpu_find(gpu, key);
    if (slot)
        return slot;
    const bool is_part = (texels.x1 - texels.x0) * reader->density <= reader->sampler.last_x &&
                         morf__gpu_contains(texels, reader->source);
    slot = morf__gpu_add(gpu, key);
    morf__gpu_make_room(gpu, slot, (int)((texels.x1 - texels.x0) * reader->fineness + 2),
                        (int)((texels.y1 - texels.y0) * reader->fineness + 2),
                        is_part || !morf__gpu_is_bare(coat));
    upload(gpu, slot, reader, texels, coat);
    return slot;
}
