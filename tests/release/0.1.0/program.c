/* Frozen at 0.1.0: uses all that its manual and examples name, and prints what it sees.
 * Its argument is knight.bank. */
#include <stdio.h>
#include <stdlib.h>

#include "hud.h"
#include "knight.h"
#include "morf.h"
#include "morf_bank.h"
#include "morf_base.h"
#include "morf_clock.h"
#include "morf_core.h"
#include "morf_damage.h"
#include "morf_gs.h"
#include "morf_pen.h"
#include "morf_raster.h"
#include "morf_tilt.h"

#define SHOW(value) printf("%s = %ld\n", #value, (long)(value))

enum { WIDTH = HUD_SCREEN_WIDTH, HEIGHT = HUD_SCREEN_HEIGHT };

static hud_layout hud;
static morf_prim prims[HUD_MAX_PRIMS];

static void on_event(void *data, const morf_event *event)
{
    const char *kind = event->kind == MORF_EVENT_SIGNAL       ? "signal"
                       : event->kind == MORF_EVENT_ACTION_END ? "action end"
                       : event->kind == MORF_EVENT_CLIP_END   ? "clip end"
                                                              : "other";
    printf("%s: %s %u, clip %u, at %lu\n", (const char *)data, kind, event->id, event->clip,
           (unsigned long)event->tick);
}

static bool on_call(void *data, unsigned call)
{
    morf_place ball = hud_where(data, HUD_OBJECT_BALL);
    return call == HUD_CALL_FLOOR && ball.y >= MORF_FIXED(12);
}

static void constants(void)
{
    SHOW(MORF_FORMAT > 0);
    SHOW(MORF_NONE);
    SHOW(MORF_FIXED(3) >> MORF_FIXED_BITS);
    SHOW(MORF_ANGLE(1024));
    SHOW(MORF_TICKS_PER_SECOND);
    SHOW(HUD_OBJECT_life_x2Dbar_);
    SHOW(HUD_OBJECT_Ground_);
    SHOW(HUD_SIGNAL_READY);
    SHOW(HUD_OBJECTS * 100 + HUD_ACTIONS * 10 + HUD_INPUTS);
    SHOW(HUD_SIGNALS * 100 + HUD_CALLS * 10 + HUD_FLIPBOOKS);
    SHOW(HUD_TEXTURES);
}

static void actions(void)
{
    morf_handler *handler = on_event;
    morf_asker *asker = on_call;
    hud_init(&hud);
    hud_listen(&hud, handler, "hud");
    hud_answer(&hud, asker, &hud);
    hud_seek(&hud, HUD_ACTION_OPEN, 30);
    SHOW(hud_where(&hud, HUD_OBJECT_ROOT).x);
    hud_play(&hud, HUD_ACTION_OPEN);
    SHOW(hud_request(&hud, HUD_ACTION_TURN));
    SHOW(hud_request(&hud, HUD_ACTION_DROP));
    hud_layout saved = hud;
    hud_stop(&hud, HUD_ACTION_OPEN);
    SHOW(hud_playing(&hud, HUD_ACTION_OPEN));
    hud = saved;
    SHOW(hud_playing(&hud, HUD_ACTION_OPEN));

    SHOW(hud_force_clip(&hud, HUD_OBJECT_HERO, HUD_CLIP_PUNCH_of_HERO));
    SHOW(hud_request_clip(&hud, HUD_OBJECT_HERO, HUD_CLIP_IDLE_of_HERO));
    SHOW(hud_restart_clip(&hud, HUD_OBJECT_HERO));
    hud_set_input(&hud, HUD_INPUT_LIFE, 50);
    morf_ticks ticks = 100;
    hud_advance(&hud, ticks);
    SHOW(hud_clip(&hud, HUD_OBJECT_HERO));
    SHOW(hud_cel(&hud, HUD_OBJECT_HERO));
    SHOW(hud_where(&hud, HUD_OBJECT_BALL).y);
    SHOW(hud_busy(&hud));
    SHOW(hud_overflowed(&hud));
}

static void setters(void)
{
    morf_fixed x = MORF_FIXED(20);
    hud_place(&hud, 0, 0);
    hud_set_priority(&hud, 1);
    hud_set_position_cursor(&hud, x, MORF_FIXED(10));
    hud_set_color_cursor(&hud, (morf_color){128, 64, 128, 128});
    hud_set_texture_cursor(&hud, HUD_TEXTURE_GREEN);
    hud_set_visible_cursor(&hud, true);
    hud_set_position_ray(&hud, 1, MORF_FIXED(10), MORF_FIXED(46));
    hud_set_color_ray(&hud, 0, (morf_color){.r = 255, .g = 255, .b = 255, .a = 128});
    SHOW(hud_set_text_score(&hud, "01010"));
    SHOW(hud_changed(&hud));
    SHOW(hud_where(&hud, HUD_OBJECT_CURSOR).visible);
    SHOW(hud_contains(&hud, HUD_OBJECT_life_x2Dbar_, 17, 3));
    SHOW(hud_contains(&hud, HUD_OBJECT_life_x2Dbar_, 18, 3));

    const morf_texture *texture = hud_texture(&hud, HUD_TEXTURE_RED);
    const morf_image *image = texture->image;
    SHOW(texture->width * 100 + texture->height * 10 + texture->left + texture->top);
    SHOW(morf_image_width(image) * 10 + morf_image_height(image));
    SHOW((texture->palette != NULL) == (morf_format_colors(morf_image_format(image)) != 0));
}

struct inspector {
    morf_watcher watcher;
    unsigned wanted;
};

static bool on_visit(morf_watcher *watcher, unsigned object, bool shown, morf_point origin)
{
    if (object != ((struct inspector *)watcher)->wanted)
        return false;
    morf_coord x = origin.x;
    printf("object %u, shown %d, at %ld %ld\n", object, shown, (long)(x >> MORF_COORD_BITS),
           (long)(origin.y / MORF_PIXELS(1)));
    return true;
}

static void on_corner(morf_watcher *watcher, const morf_pen *pen, morf_point at, morf_color color)
{
    const morf_look *look = &pen->look;
    const morf_font *font = pen->font;
    (void)watcher;
    printf("  %ld %ld from %ld %ld: %u %u %u %u; %s, priority %u, clip %d to %d\n", (long)at.x,
           (long)at.y, (long)pen->origin.x, (long)pen->origin.y, color.r, color.g, color.b, color.a,
           pen->figure == MORF_FIGURE_PATH   ? "path"
           : pen->figure == MORF_FIGURE_BOX  ? "box"
           : pen->figure == MORF_FIGURE_AREA ? "area"
                                             : "other",
           pen->priority, pen->clip.y0, pen->clip.y1);
    if (pen->text)
        printf("    \"%s\", lines of %d\n", pen->text, font->line_height);
    else if (look->texture)
        printf("    %u wide, palette %d, uv %ld %ld %ld %ld, flip %d %d, linear %d\n",
               look->texture->width, look->palette != NULL, (long)look->u, (long)look->v,
               (long)look->u_size, (long)look->v_size, look->flip & MORF_FLIP_X,
               look->flip & MORF_FLIP_Y, look->linear);
    if (look->blend != MORF_BLEND_OFF)
        printf("    normal %d, add %d, fix %u, opaque %d, lit %d, alpha %u\n",
               look->blend == MORF_BLEND_NORMAL, look->blend == MORF_BLEND_ADD, look->fix,
               look->opacity == MORF_OPAQUE, look->level == MORF_FULL_LEVEL, look->color.a);
}

static void watching(void)
{
    const unsigned objects[] = {HUD_OBJECT_CURSOR, HUD_OBJECT_RAY, HUD_OBJECT_FRAME,
                                HUD_OBJECT_SCORE};
    for (size_t i = 0; i < sizeof objects / sizeof *objects; i++) {
        struct inspector inspector = {{on_visit, on_corner}, objects[i]};
        hud_inspect(&hud, &inspector.watcher);
    }

    morf_axes axes;
    morf_angle quarter = MORF_ANGLE(1024);
    morf_axes_from_angles(&axes, 0, 0, quarter);
    morf_vector across = axes.x;
    SHOW(across.y + axes.y.x + axes.z.z);
    morf_angles angles = morf_angles_from_axes(&axes);
    SHOW((angles.angle + angles.xangle + angles.yangle + MORF_ANGLE(1) / 2) / MORF_ANGLE(1));
}

static void show_pixel(morf_surface surface, size_t size, size_t count, int x, int y)
{
    morf_surface part =
        morf_surface_part(&surface, (morf_area){(int16_t)x, (int16_t)y, WIDTH, HEIGHT});
    SHOW(morf_surface_use(&part, MORF_KERNELS_PLAIN));
    morf_clear(&part, (morf_color){0, 0, 0, 128});
    morf_raster(&part, prims, count);
    printf("%d by %d at %d %d, stride %ld:", part.width, part.height, part.x, part.y,
           (long)part.stride);
    for (size_t i = 0; i < size; i++)
        printf(" %u", ((const uint8_t *)part.pixels)[i]);
    puts("");
}

static void pixels(void)
{
    static uint32_t frame[HEIGHT][WIDTH];
    size_t count = hud_draw(&hud, prims);
    SHOW(hud_changed(&hud));
    show_pixel(morf_surface_rgba(frame, WIDTH, HEIGHT, sizeof *frame), 4, count, 21, 11);
    show_pixel(morf_surface_bgra(frame, WIDTH, HEIGHT, sizeof *frame), 4, count, 3, 3);
    show_pixel(morf_surface_rgb565_le(frame, WIDTH, HEIGHT, sizeof *frame), 2, count, 3, 3);
    show_pixel(morf_surface_rgb565_be(frame, WIDTH, HEIGHT, sizeof *frame), 2, count, 3, 3);

    const morf_prim *last = &prims[count - 1];
    SHOW(last->kind == MORF_PRIM_SPRITE && last->image && last->color.g == 64);
    SHOW(last->flags & MORF_PRIM_PRIORITY);
    SHOW((last->y0 - MORF_PRIM_ORIGIN + 16) / 16);
    for (size_t i = 0; i < count; i++) {
        if (prims[i].kind == MORF_PRIM_CLIP)
            SHOW(prims[i].with.clip.y1);
    }

    static morf_prim after[HUD_MAX_PRIMS];
    morf_area area, screen = {0, 0, WIDTH, HEIGHT};
    hud_set_visible_cursor(&hud, false);
    SHOW(morf_damage(prims, count, after, hud_draw(&hud, after), screen, &area, 1));
    SHOW(area.x0 <= 20 && area.y0 <= 10 && area.x1 >= 24 && area.y1 >= 14 && area.x1 < 30);
}

static bool write_all(morf_gs *gs)
{
    static morf_qword buffer[MORF_GS_BUFFER_MIN];
    size_t total = 0;
    for (size_t size; (size = morf_gs_write(gs, buffer, MORF_GS_BUFFER_MIN)) != 0;)
        total += size;
    return total > 0 && morf_gs_done(gs);
}

static void packets(void)
{
    static morf_gs_slot slots[8];
    static const morf_gs_register restore[] = {{0x44, 0x42}};
    morf_gs gs;
    morf_gs_setup setup = {.slots = slots,
                           .slot_count = 8,
                           .vram_start = morf_gs_frame_pages(WIDTH, HEIGHT) * MORF_GS_PAGE,
                           .vram_size = MORF_GS_VRAM / 2,
                           .context = 2,
                           .offset_x = 2048 * 16,
                           .offset_y = 2048 * 16,
                           .scissor = {0, 0, WIDTH, HEIGHT},
                           .restore = restore,
                           .restore_count = 1};
    size_t count = hud_draw(&hud, prims);
    SHOW(morf_gs_init(&gs, &setup));
    morf_gs_begin(&gs, prims, count);
    SHOW(write_all(&gs));
    morf_gs_forget(&gs);
    SHOW(morf_gs_init_stream(&gs, slots, 8, WIDTH, HEIGHT));
    morf_gs_begin_frame(&gs, prims, count, 0, (morf_color){0, 0, 0, 128});
    SHOW(write_all(&gs));
    SHOW(sizeof(morf_qword));
}

static void display_clock(void)
{
    morf_clock clock;
    morf_clock_start(&clock, (morf_counter){1000, 1, UINT32_MAX}, 0);
    for (uint64_t now = 20; now <= 60; now += 20) {
        SHOW(morf_clock_frame(&clock, now));
        morf_clock_shown(&clock, now, now + 10);
    }
    SHOW(morf_clock_delay(&clock));
    morf_clock_pause(&clock, 70);
    morf_clock_resume(&clock, 500);
    morf_clock_set_speed(&clock, 500, MORF_FIXED(2));
    SHOW(morf_clock_frame(&clock, 600));
}

static bool take_chunk(void *data, const morf_chunk *chunk)
{
    printf("%s %.4s: %.*s\n", (const char *)data, chunk->tag, (int)chunk->size,
           (const char *)chunk->data);
    return true;
}

static void banks(const char *path)
{
    static uint8_t room[4096];
    uint8_t *bytes = room + MORF_BANK_ALIGNMENT - (uintptr_t)room % MORF_BANK_ALIGNMENT;
    FILE *file = fopen(path, "rb");
    if (!file)
        exit(EXIT_FAILURE);
    size_t size = fread(bytes, 1, sizeof room - MORF_BANK_ALIGNMENT, file);
    fclose(file);

    morf_bank bank;
    SHOW(morf_bank_open(&bank, bytes + 1, size) == MORF_BANK_MISALIGNED);
    SHOW(morf_bank_open(&bank, bytes + 16, size) == MORF_BANK_FOREIGN);
    SHOW(morf_bank_open(&bank, bytes, size - 16) == MORF_BANK_CUT);
    SHOW(MORF_BANK_OTHER_VERSION * 100 + MORF_BANK_DAMAGED * 10 + MORF_BANK_MALFORMED);
    morf_bank_status status = morf_bank_open(&bank, bytes, size);
    SHOW(status == MORF_BANK_OK && *morf_bank_reason(status));
    SHOW(morf_bank_signature(&bank));

    morf_texture texture;
    morf_chunk chunk = {0};
    const morf_chunk_handler handlers[] = {{"HITS", take_chunk, "handled"}};
    const morf_flipbook *book = morf_bank_flipbook(&bank, "knight");
    SHOW(morf_bank_texture(&bank, 0, &texture) && texture.width == 4 && texture.id == 0);
    SHOW(morf_bank_next_chunk(&bank, "HITS", &chunk) && take_chunk("found", &chunk));
    SHOW(morf_bank_handle(&bank, handlers, 1));
    SHOW(book == morf_bank_flipbook_at(&bank, 0));
    SHOW(morf_bank_clip(book, "fall"));
    SHOW(morf_bank_clip(book, "fly") == MORF_NO_CLIP);
    SHOW(hud_set_flipbook(&hud, HUD_OBJECT_HERO, book));
    SHOW(hud_set_flipbook(&hud, HUD_OBJECT_HERO, hud_flipbook(&hud, HUD_FLIPBOOK_HERO)));

    knight_art art;
    knight_layout knight;
    morf_prim list[KNIGHT_MAX_PRIMS];
    knight_init(&knight);
    SHOW(knight_draw(&knight, list));
    SHOW(knight_open_art(&art, &bank));
    knight_use_art(&knight, &art);
    SHOW(knight_draw(&knight, list));
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return EXIT_FAILURE;
    constants();
    actions();
    setters();
    watching();
    pixels();
    packets();
    display_clock();
    banks(argv[1]);
    return EXIT_SUCCESS;
}
