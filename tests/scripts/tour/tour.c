/* tour SEED ROUNDS [BANK]: drives any script at random through its C API, and checks what must hold
 * for all of them. It prints a digest of what it saw, and how many shortcuts it took. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shortcuts.h"
#include "tour.h"

#define REQUIRE(condition) require(condition, #condition)

struct frame {
    size_t count;
    morf_prim prims[IT_MAX_PRIMS];
    morf_prim beyond[64];
};

/* All that outlasts a call, so that a copy can go through the same time again. */
static struct world {
    it_layout layout;
    uint32_t digest;
    morf_ticks last_meddled;
} now;

static struct frame shown;
static unsigned long round_number, shortcuts;
static bool meddles, takes_shortcuts;

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "error in round %lu: %s\n", round_number, what);
    exit(EXIT_FAILURE);
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static void note(uint32_t fact)
{
    now.digest ^= fact;
    now.digest = random_next(&now.digest);
}

bool tour_takes_shortcut(void)
{
    shortcuts += takes_shortcuts;
    return takes_shortcuts;
}

unsigned tour_index(uint32_t *seed, unsigned count)
{
    return !count || random_next(seed) % 16 == 0 ? count : random_next(seed) % count;
}

int32_t tour_number(uint32_t *seed, int32_t usual)
{
    const int32_t extremes[] = {INT32_MIN, INT32_MAX, 0, (int32_t)random_next(seed)};
    uint32_t pick = random_next(seed) % 32;
    return pick < 4 ? extremes[pick] : random_in(seed, -usual / 3, usual);
}

morf_ticks tour_ticks(uint32_t *seed)
{
    static const int32_t longest[] = {1, 6, 6, 6, 6, 40, 40, 300};
    uint32_t pick = random_next(seed) % 128;
    return (morf_ticks)random_in(seed, 0, pick ? longest[pick % 8] : (int32_t)MORF_ADVANCE_MAX);
}

morf_color tour_color(uint32_t *seed)
{
    uint32_t bits = random_next(seed);
    return (morf_color){bits & 255, bits >> 8 & 255, bits >> 16 & 255, bits >> 24};
}

const char *tour_text(uint32_t *seed)
{
    static const char *const texts[] = {
        NULL, "", "AB", "a\r\nb\n", "\xC3\xA9\xE9\x87\x9D\xFF\xC3", "ABCabc0123456789ABCabc"};
    return texts[random_next(seed) % (sizeof texts / sizeof *texts)];
}

/* The queue is promised to have room for one call from the program on a tick. */
static void meddle(morf_ticks tick)
{
    uint32_t seed = now.digest;
    if (meddles && tick != now.last_meddled && random_next(&seed) % 4 == 0) {
        now.last_meddled = tick;
        tour_poke(&now.layout, &seed);
    }
}

static void hear(void *data, const morf_event *event)
{
    (void)data;
    REQUIRE(event->tick == now.layout.core.tick);
    note(event->tick);
    note((uint32_t)event->kind << 30 ^ (uint32_t)event->clip << 16 ^ event->id);
    if (event->tick % 8 == 0)
        note((uint32_t)it_where(&now.layout, now.digest % 4).x);
    meddle(event->tick);
}

static bool answer(void *data, unsigned call)
{
    (void)data;
    note(call ^ now.layout.core.tick << 8);
    meddle(now.layout.core.tick);
    return now.digest % 16 == 0;
}

static void advance_whole_and_in_pieces(uint32_t *seed)
{
    static struct world before, whole;
    morf_ticks ticks = tour_ticks(seed);
    memcpy(&before, &now, sizeof now);
    it_advance(&now.layout, ticks);
    memcpy(&whole, &now, sizeof now);
    memcpy(&now, &before, sizeof now);
    for (int32_t longest = random_in(seed, 1, (int32_t)ticks / 2 + 1); ticks;) {
        morf_ticks piece = (morf_ticks)random_in(seed, 0, longest);
        piece = piece < ticks ? piece : ticks;
        it_advance(&now.layout, piece);
        ticks -= piece;
    }
    REQUIRE(now.digest == whole.digest);
    REQUIRE(same_bytes(&now.layout, &whole.layout, sizeof now.layout));
}

static void draw(struct frame *frame, bool quickly)
{
    takes_shortcuts = quickly;
    frame->count = it_draw(&now.layout, frame->prims);
    REQUIRE(frame->count <= IT_MAX_PRIMS);
    REQUIRE(!it_changed(&now.layout));
}

static bool same_frames(const struct frame *a, const struct frame *b)
{
    return a->count == b->count && same_bytes(a->prims, b->prims, a->count * sizeof *a->prims);
}

static void check_order(const struct frame *frame)
{
    unsigned priority = 0;
    bool clipped = false;
    for (size_t i = 0; i < frame->count; i++) {
        const morf_prim *prim = &frame->prims[i];
        REQUIRE((prim->kind == MORF_PRIM_REST) == (i && prim[-1].kind == MORF_PRIM_QUAD));
        if (prim->kind == MORF_PRIM_SCISSOR) {
            const morf_area all = {0, 0, MORF_SCREEN_MAX, MORF_SCREEN_MAX};
            clipped = !same_bytes(&prim->with.scissor, &all, sizeof all);
            continue;
        }
        REQUIRE((prim->flags & MORF_PRIM_PRIORITY) >= priority);
        priority = prim->flags & MORF_PRIM_PRIORITY;
    }
    REQUIRE(!clipped);
}

static void note_picture(const struct frame *frame)
{
    static uint32_t pixels[IT_SCREEN_HEIGHT * IT_SCREEN_WIDTH];
    morf_surface screen = morf_surface_rgba(pixels, IT_SCREEN_WIDTH, IT_SCREEN_HEIGHT,
                                            (ptrdiff_t)sizeof *pixels * IT_SCREEN_WIDTH);
    morf_clear(&screen, (morf_color){40, 50, 60, 128});
    morf_raster(&screen, frame->prims, frame->count);
    for (size_t i = 0; i < sizeof pixels / sizeof *pixels; i++)
        note(pixels[i]);
}

static bool misses_screen(int a, int b)
{
    const int first = MORF_PRIM_ORIGIN, last = first + (MORF_SCREEN_MAX - 1) * 16;
    return (a <= first && b <= first) || (a > last && b > last);
}

/* A shortcut may leave out what lies on no screen. */
static void drop_far_sprites(struct frame *frame)
{
    size_t kept = 0;
    for (const morf_prim *prim = frame->prims; prim < frame->prims + frame->count; prim++) {
        if (prim->kind != MORF_PRIM_SPRITE ||
            !(misses_screen(prim->x0, prim->x1) || misses_screen(prim->y0, prim->y1)))
            frame->prims[kept++] = *prim;
    }
    frame->count = kept;
}

static void look(uint32_t *seed)
{
    static struct frame before, by_pen;
    bool changed = it_changed(&now.layout);
    before = shown;
    draw(&shown, true);
    draw(&by_pen, false);
    struct frame *by_shortcut = &before;
    REQUIRE(changed || same_frames(&shown, &before));
    *by_shortcut = shown;
    drop_far_sprites(by_shortcut);
    drop_far_sprites(&by_pen);
    REQUIRE(same_frames(by_shortcut, &by_pen));
    check_order(&shown);
    note((uint32_t)shown.count);
    if (round_number % 16 == 0)
        note_picture(&shown);

    unsigned object = random_next(seed) % 16;
    morf_place place = it_where(&now.layout, object);
    int32_t x = tour_number(seed, IT_SCREEN_WIDTH), y = tour_number(seed, IT_SCREEN_HEIGHT);
    bool inside = it_contains(&now.layout, object, x, y);
    REQUIRE(place.visible || !inside);
    note((uint32_t)place.x ^ (uint32_t)place.y << 1 ^ inside);
}

static void open_bank(morf_bank *bank, const char *path)
{
    static _Alignas(MORF_BANK_ALIGNMENT) uint8_t bytes[1 << 20];
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    REQUIRE(morf_bank_open(bank, bytes, size) == MORF_BANK_OK);
}

int main(int argc, char **argv)
{
    REQUIRE(argc >= 3);
    uint32_t seed = (uint32_t)strtoul(argv[1], NULL, 10);
    unsigned long rounds = strtoul(argv[2], NULL, 10);
    morf_bank bank = {0};
    if (argc > 3)
        open_bank(&bank, argv[3]);
    memset(&now.layout, 0xA5, sizeof now.layout);
    it_init(&now.layout);
    it_listen(&now.layout, hear, NULL);
    tour_equip(&now.layout, &bank, answer);
    for (; round_number < rounds; round_number++) {
        meddles = round_number >= rounds / 2;
        look(&seed);
        while (random_next(&seed) % 3 == 0)
            tour_poke(&now.layout, &seed);
        if (random_next(&seed) % 2)
            look(&seed);
        bool is_at_rest = !it_busy(&now.layout) && !it_changed(&now.layout);
        advance_whole_and_in_pieces(&seed);
        REQUIRE(!is_at_rest || !it_changed(&now.layout));
        REQUIRE(!it_overflowed(&now.layout));
    }
    printf("%08X %lu\n", (unsigned)now.digest, shortcuts);
    return EXIT_SUCCESS;
}
