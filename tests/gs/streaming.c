/* streaming TEXTURES SLOTS MIXED: writes frames in which the window holds half of the art, for
 * callgrind to count measured_frame. Mixed art has many sizes and palettes, and a new order in each
 * frame. */
#include <stdlib.h>
#include <string.h>

#include "morf_gs.h"
#include "support/random.h"

enum { MOST = 4000, SIDE = 16, FRAMES = 4, QWORDS = 4096 };

static morf_gs gs;
static morf_prim prims[MOST];

void measured_frame(size_t count);

__attribute__((noinline)) void measured_frame(size_t count)
{
    static morf_qword buffer[QWORDS];
    morf_gs_begin(&gs, prims, count);
    while (morf_gs_write(&gs, buffer, QWORDS) != 0)
        continue;
}

/* Returns its blocks of VRAM. */
static unsigned make_sprite(size_t index, bool is_mixed, uint32_t *seed)
{
    static morf_image images[MOST][MORF_IMAGE_HEADER_SIZE + SIDE * SIDE * 4];
    static morf_color palettes[MOST][16];
    const uint8_t width = (uint8_t)(is_mixed ? random_in(seed, 1, SIDE) : SIDE);
    const uint8_t format = is_mixed && index % 3 == 0 ? MORF_PSMT4 : MORF_PSMCT32;
    const morf_image header[] = {MORF_IMAGE_HEADER(width, SIDE, format, 0, 0)};
    memcpy(images[index], header, sizeof header);
    prims[index] = (morf_prim){.kind = MORF_PRIM_SPRITE,
                               .x0 = MORF_PRIM_ORIGIN,
                               .y0 = MORF_PRIM_ORIGIN,
                               .x1 = MORF_PRIM_ORIGIN + SIDE * 16,
                               .y1 = MORF_PRIM_ORIGIN + SIDE * 16,
                               .image = images[index],
                               .palette = format == MORF_PSMT4 ? palettes[index] : NULL};
    return morf_gs_image_blocks(format, width, SIDE) + morf_gs_palette_blocks(format);
}

int main(int count, char **words)
{
    static morf_gs_slot slots[2 * MOST];
    if (count != 4)
        return 2;
    const size_t textures = strtoul(words[1], NULL, 10), slot_count = strtoul(words[2], NULL, 10);
    const bool is_mixed = *words[3] == '1';
    uint32_t seed = 1, blocks = 0;
    if (textures > MOST || slot_count > sizeof slots / sizeof *slots)
        return 2;
    for (size_t i = 0; i < textures; i++)
        blocks += make_sprite(i, is_mixed, &seed);
    if (!morf_gs_init(&gs, &(morf_gs_setup){.slots = slots,
                                            .slot_count = slot_count,
                                            .vram_size = blocks / 2 * MORF_GS_BLOCK,
                                            .scissor = {0, 0, 640, 448}}))
        return 1;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (size_t i = 1; is_mixed && i < textures; i++) {
            morf_prim *other = &prims[random_next(&seed) % (i + 1)], prim = *other;
            *other = prims[i];
            prims[i] = prim;
        }
        measured_frame(textures);
    }
    return 0;
}
