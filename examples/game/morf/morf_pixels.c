#include "morf_pixels.h"

#include "morf_refresh.h"

#include "morf_loops.h"

static void store_two_bytes(const morf__pixel_run *run)
{
    const uint8_t *from = run->from;
    uint8_t *to = run->row + run->x * 2, *end = to + run->count * 2;
    for (ptrdiff_t at = 0, step = run->step; to < end; to += 2, at += step) {
        to[0] = from[at];
        to[1] = from[at + 1];
    }
}

static void store_three_bytes(const morf__pixel_run *run)
{
    const uint8_t *from = run->from;
    uint8_t *to = run->row + run->x * 3, *end = to + run->count * 3;
    for (ptrdiff_t at = 0, step = run->step; to < end; to += 3, at += step) {
        to[0] = from[at];
        to[1] = from[at + 1];
        to[2] = from[at + 2];
    }
}

static void store_four_bytes(const morf__pixel_run *run)
{
    const uint8_t *from = run->from;
    uint8_t *to = run->row + run->x * 4, *end = to + run->count * 4;
    for (ptrdiff_t at = 0, step = run->step; to < end; to += 4, at += step) {
        to[0] = from[at];
        to[1] = from[at + 1];
        to[2] = from[at + 2];
        to[3] = from[at + 3];
    }
}

static void store_grey8(const morf__pixel_run *run)
{
    const uint8_t *from = run->from;
    uint8_t *to = run->row + run->x, *end = to + run->count;
    for (ptrdiff_t at = 0, step = run->step; to < end; to++, at += step)
        *to = (uint8_t)morf__grey_at(from + at);
}

static void store_grey4(const morf__pixel_run *run)
{
    const uint8_t *from = run->from;
    uint8_t *row = run->row;
    unsigned x = run->x, end = x + run->count;
    for (ptrdiff_t at = 0, step = run->step; x < end; x++, at += step)
        row[x >> 1] |= (uint8_t)((morf__grey_at(from + at) & 0xF0) >> (x & 1) * 4);
}

static void store_mono_rows(const morf__pixel_run *run)
{
    const uint8_t *from = run->from;
    uint8_t *row = run->row;
    unsigned x = run->x, end = x + run->count;
    for (ptrdiff_t at = 0, step = run->step; x < end; x++, at += step)
        row[x >> 3] |= (uint8_t)((morf__grey_at(from + at) & 0x80) >> (x & 7));
}

static void store_mono_pages(const morf__pixel_run *run)
{
    const uint8_t *from = run->from;
    uint8_t *to = run->row + run->x, *end = to + run->count;
    unsigned bit = run->y & 7;
    for (ptrdiff_t at = 0, step = run->step; to < end; to++, at += step)
        *to |= (uint8_t)(morf__grey_at(from + at) >> 7 << bit);
}

#define ADAPTED (&morf__any_panel)

/* One-bit panels are small or slow, so they take the surface that is lean in a build for size. */
/* clang-format off */
const morf_pixels
    morf_pixels_rgb565_le  = {morf__surface_rgb565_le, store_two_bytes,   NULL,    2, 16, {0, 0}},
    morf_pixels_rgb565_be  = {morf__surface_rgb565_be, store_two_bytes,   NULL,    2, 16, {0, 0}},
    morf_pixels_rgb888     = {morf__surface_rgba,      store_three_bytes, ADAPTED, 4, 24, {0, 0}},
    morf_pixels_bgr888     = {morf__surface_bgra,      store_three_bytes, ADAPTED, 4, 24, {0, 0}},
    morf_pixels_rgba       = {morf__surface_rgba,      store_four_bytes,  NULL,    4, 32, {0, 0}},
    morf_pixels_bgra       = {morf__surface_bgra,      store_four_bytes,  NULL,    4, 32, {0, 0}},
    morf_pixels_grey8      = {morf__surface_rgba,      store_grey8,       ADAPTED, 4, 8,  {0, 0}},
    morf_pixels_grey4      = {morf__surface_rgba,      store_grey4,       ADAPTED, 4, 4,  {1, 0}},
    morf_pixels_mono_rows  = {morf_surface_rgba,       store_mono_rows,   ADAPTED, 4, 1,  {3, 0}},
    morf_pixels_mono_pages = {morf_surface_rgba,       store_mono_pages,  ADAPTED, 4, 1,  {0, 3}};
/* clang-format on */
