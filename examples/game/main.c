/* Windfall's window, keys and clock. morf's sdl2 port draws it, at any size of window. */
#include <SDL.h>
#include <stdio.h>

#include "morf_sdl.h"
#include "orchard.h"

enum { WIDTH = GAME_SCREEN_WIDTH, HEIGHT = GAME_SCREEN_HEIGHT };

/* After a longer stall, the game goes on from where it was. */
enum { LONGEST_FRAME = MORF_TICKS_PER_SECOND / 10 };

static orchard game;

/* Returns false when the player has had enough. */
static bool take_events(morf_clock *clock)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        int window = event.type == SDL_WINDOWEVENT ? event.window.event : SDL_WINDOWEVENT_NONE;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE)
            return false;
        if (key == SDLK_SPACE)
            orchard_start(&game);
        if (window == SDL_WINDOWEVENT_FOCUS_LOST)
            morf_clock_pause(clock, SDL_GetPerformanceCounter());
        if (window == SDL_WINDOWEVENT_FOCUS_GAINED)
            morf_clock_resume(clock, SDL_GetPerformanceCounter());
    }
    return true;
}

static int direction(void)
{
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return (held[SDL_SCANCODE_RIGHT] || held[SDL_SCANCODE_D]) -
           (held[SDL_SCANCODE_LEFT] || held[SDL_SCANCODE_A]);
}

static void show_best(SDL_Window *window)
{
    char title[40];
    snprintf(title, sizeof title, "Windfall - best %d", game.best);
    if (SDL_strcmp(title, SDL_GetWindowTitle(window)) != 0)
        SDL_SetWindowTitle(window, title);
}

static void play(SDL_Window *window, SDL_Renderer *renderer, morf_sdl *sdl)
{
    static morf_prim prims[GAME_MAX_PRIMS];
    morf_clock clock;
    morf_clock_start(&clock, (morf_counter){SDL_GetPerformanceFrequency(), 1, UINT64_MAX},
                     SDL_GetPerformanceCounter());
    orchard_open(&game, (uint32_t)SDL_GetPerformanceCounter());

    while (take_events(&clock)) {
        uint64_t began = SDL_GetPerformanceCounter();
        morf_ticks ticks = morf_clock_frame(&clock, began);
        orchard_advance(&game, SDL_min(ticks, LONGEST_FRAME), direction());
        SDL_RenderClear(renderer);
        if (!morf_sdl_draw(sdl, prims, game_draw(&game.layout, prims), 1))
            fprintf(stderr, "windfall: %s\n", SDL_GetError());
        SDL_RenderPresent(renderer);
        morf_clock_shown(&clock, began, SDL_GetPerformanceCounter());
        show_best(window);
        SDL_Delay(1); /* for a display that does not make us wait */
    }
}

int main(int argc, char **argv)
{
    (void)argc, (void)argv; /* SDL wants this form of main */
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    morf_sdl *sdl = NULL;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE, &window, &renderer) == 0)
        sdl = morf_sdl_create(renderer);
    const int status = sdl ? 0 : 1;
    if (sdl) {
        SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT);
        play(window, renderer, sdl);
        morf_sdl_destroy(sdl);
    } else {
        fprintf(stderr, "windfall: cannot open a window: %s\n", SDL_GetError());
    }
    SDL_Quit();
    return status;
}
