/* The sdl2 port on SDL's OpenGL renderer, against `morf render`. It needs a display.
 *
 *     on_sdl SCRIPT...                       the suite, over each script's test "tour"
 *     on_sdl SCRIPT SCALE DENSITY FILE.png   saves the end of that test
 */
#include <SDL.h>
#include <stdio.h>

#include "art/png_file.h"
#include "check/load.h"
#include "host/frame.h"
#include "host/output.h"
#include "host/run.h"
#include "morf_sdl.h"
#include "raster/fixture.h"

enum { NEAR = 6, WINDOW_WIDTH = 640, WINDOW_HEIGHT = 480, FRAMES = 4 };

static char **words;
static SDL_Renderer *renderer;

/* The linker sends the port's calls here. */
static int draw_calls;
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
int __real_SDL_RenderGeometry(SDL_Renderer *, SDL_Texture *, const SDL_Vertex *, int, const int *,
                              int);
static SDL_Texture *last_page;

int __wrap_SDL_RenderGeometry(SDL_Renderer *to, SDL_Texture *texture, const SDL_Vertex *vertices,
                              int count, const int *indices, int index_count)
{
    draw_calls++;
    last_page = texture;
    return __real_SDL_RenderGeometry(to, texture, vertices, count, indices, index_count);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

struct show {
    struct arena arena;
    struct diag diag;
    struct session *session;
    struct run run;
    struct frame frame;
    morf_sdl *sdl;
};

static void open_show(struct show *show, const char *path, struct load_options options)
{
    *show = (struct show){.diag = {.arena = &show->arena, .stream = stderr}};
    const struct script *script = load_script(&show->diag, path, options);
    assert_non_null(script);
    show->session =
        run_open(&show->diag, script, &(struct run_request){.test = "tour"}, &show->run);
    assert_non_null(show->session);
    show->frame = frame_new(&show->arena, script);
    show->sdl = morf_sdl_create(renderer);
    assert_non_null(show->sdl);
}

static void close_show(struct show *show)
{
    morf_sdl_destroy(show->sdl);
    assert_true(session_close(show->session));
    arena_free(&show->arena);
}

static void clear(void)
{
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    draw_calls = 0;
}

static morf_color *read_pixels(struct arena *arena, int width, int height)
{
    morf_color *pixels = NEW(arena, morf_color, (size_t)width * (size_t)height);
    assert_int_equal(SDL_RenderReadPixels(renderer, &(SDL_Rect){0, 0, width, height},
                                          SDL_PIXELFORMAT_RGBA32, pixels, width * 4),
                     0);
    return pixels;
}

/* The percentage of channels that are near the rasterizer's. */
static double compare(struct show *show)
{
    const struct frame *frame = &show->frame;
    const struct prim_list drawing = session_draw(show->session);
    struct arena memory = {0};
    frame_draw(frame, drawing);
    clear();
    if (!morf_sdl_draw(show->sdl, drawing.prims, drawing.count, 1))
        fail_msg("%s", SDL_GetError());
    const morf_color *pixels = read_pixels(&memory, (int)frame->width, (int)frame->height);
    size_t near = 0, count = (size_t)frame->width * frame->height;
    for (size_t i = 0; i < count * 3; i++)
        near += abs((&pixels[i / 3].r)[i % 3] - (&frame->pixels[i / 3].r)[i % 3]) <= NEAR;
    arena_free(&memory);
    return 100.0 * (double)near / 3 / (double)count;
}

static SDL_Texture *draw_to_texture(int width, int height)
{
    SDL_Texture *target = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                            SDL_TEXTUREACCESS_TARGET, width, height);
    assert_int_equal(SDL_SetRenderTarget(renderer, target), 0);
    return target;
}

/* As a driver does: what the textures held is gone, and then an event says so. */
static void lose_the_device(void)
{
    static const morf_color rubbish[2048 * 256];
    assert_int_equal(SDL_UpdateTexture(last_page, &(SDL_Rect){0, 0, 2048, 256}, rubbish, 2048 * 4),
                     0);
    assert_int_equal(SDL_PushEvent(&(SDL_Event){.type = SDL_RENDER_DEVICE_RESET}), 1);
}

/* A few frames go to a texture, and the last to the window too, which OpenGL has the other way up.
 */
static void tour(const char *path)
{
    struct show show;
    open_show(&show, path, (struct load_options){0});
    SDL_Texture *target = draw_to_texture((int)show.frame.width, (int)show.frame.height);
    double worst = 100;
    int most_calls = 0;
    uint64_t next = 0;
    EACH (cue, show.run.test.cues) {
        session_cue(show.session, cue);
        if (show.session->tick <= next &&
            cue != &show.run.test.cues.at[show.run.test.cues.count - 1])
            continue;
        next = show.session->tick + show.run.ticks / FRAMES;
        double near = compare(&show);
        worst = SDL_min(worst, near);
        most_calls = SDL_max(most_calls, draw_calls);
    }
    SDL_DestroyTexture(target);
    if (draw_calls > 0 && show.frame.width <= WINDOW_WIDTH && show.frame.height <= WINDOW_HEIGHT) {
        lose_the_device();
        double near = compare(&show);
        worst = SDL_min(worst, near);
    }
    printf("%-40s %7.3f%% within %d, %2d draw calls\n", path, worst, NEAR, most_calls);
    close_show(&show);
    assert_true(worst >= 99.5);
    assert_true(most_calls < 10 || !strstr(path, "/hud.morf"));
}

static void each_tour_looks_as_morf_render_draws_it(void **state)
{
    (void)state;
    for (char **path = words; *path; path++)
        tour(*path);
}

static void the_renderers_viewport_scale_and_clip_apply_and_stay(void **state)
{
    enum { SIDE = 100 };
    const SDL_Rect clip = {2, 3, 100, 6};
    const morf_prim square = box(0, 0, 10, 10);
    struct arena memory = {0};
    morf_sdl *sdl = morf_sdl_create(renderer);
    (void)state;
    clear();
    SDL_RenderSetViewport(renderer, &(SDL_Rect){20, 30, 200, 200});
    SDL_RenderSetScale(renderer, 2, 2);
    SDL_RenderSetClipRect(renderer, &clip);
    assert_true(morf_sdl_draw(sdl, &square, 1, 1.5F));
    SDL_Rect after;
    SDL_FPoint scale;
    SDL_RenderGetClipRect(renderer, &after);
    SDL_RenderGetScale(renderer, &scale.x, &scale.y);
    assert_true(SDL_RectEquals(&after, &clip) && scale.x == 2 && scale.y == 2);

    SDL_RenderSetClipRect(renderer, NULL);
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderSetViewport(renderer, NULL);
    const morf_color *pixels = read_pixels(&memory, SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        bool is_inside =
            SDL_PointInRect(&(SDL_Point){i % SIDE, i / SIDE}, &(SDL_Rect){24, 36, 26, 12});
        assert_int_equal(pixels[i].r, is_inside ? 128 : 0);
    }
    morf_sdl_destroy(sdl);
    arena_free(&memory);
}

static void what_cannot_be_drawn_is_reported(void **state)
{
    morf_sdl *sdl = morf_sdl_create(renderer);
    morf_prim prims[2] = {box(0, 0, 10, 10), box(5, 5, 10, 10)};
    (void)state;
    prims[1].blend = MORF_BLEND(MORF_CS, MORF_CD, MORF_AD, MORF_CD);
    assert_false(morf_sdl_draw(sdl, prims, 2, 1));
    assert_string_equal(
        SDL_GetError(),
        "morf: primitive 1 has the blend `alpha Cs Cd Ad Cd`, which a GPU cannot do");
    assert_false(morf_sdl_draw(sdl, prims, 1, 0));
    assert_non_null(strstr(SDL_GetError(), "scale"));
    assert_true(morf_sdl_draw(sdl, prims, 1, 1));
    morf_sdl_destroy(sdl);
}

static void save_a_picture(void **state)
{
    struct show show;
    const float scale = strtof(words[1], NULL);
    (void)state;
    open_show(&show, words[0],
              (struct load_options){.density = (unsigned)strtoul(words[2], NULL, 10)});
    const int width = (int)((float)show.frame.width * scale);
    const int height = (int)((float)show.frame.height * scale);
    draw_to_texture(width, height);
    EACH (cue, show.run.test.cues)
        session_cue(show.session, cue);
    const struct prim_list drawing = session_draw(show.session);
    clear();
    assert_true(morf_sdl_draw(show.sdl, drawing.prims, drawing.count, scale));
    printf("%d draw calls\n", draw_calls);
    struct output file =
        output_of(words[3], png_file_write(&show.arena, read_pixels(&show.arena, width, height),
                                           (uint32_t)width, (uint32_t)height, false));
    assert_true(output_write(&show.diag, &file, 1));
    close_show(&show);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_renderers_viewport_scale_and_clip_apply_and_stay),
        cmocka_unit_test(what_cannot_be_drawn_is_reported),
        cmocka_unit_test(each_tour_looks_as_morf_render_draws_it),
    };
    const struct CMUnitTest saving[] = {cmocka_unit_test(save_a_picture)};
    SDL_Window *window;
    SDL_RendererInfo info;
    words = arguments + 1;
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(WINDOW_WIDTH, WINDOW_HEIGHT, 0, &window, &renderer) != 0 ||
        SDL_GetRendererInfo(renderer, &info) != 0 || strcmp(info.name, "opengl") != 0) {
        fprintf(stderr, "SDL has no OpenGL renderer: %s\n", SDL_GetError());
        return 1;
    }
    int failures = count == 5 && strstr(arguments[4], ".png")
                       ? cmocka_run_group_tests(saving, NULL, NULL)
                       : cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    return failures;
}
