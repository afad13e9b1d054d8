#include "play/display.h"

#include <SDL.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* SDL brings in dozens of libraries. Linked, it would slow the start of every other command, and
 * be needed on every build machine. So it is loaded here. */
#define FUNCTIONS(X)                                                                               \
    X(Init)                                                                                        \
    X(Quit)                                                                                        \
    X(GetError)                                                                                    \
    X(SetHint)                                                                                     \
    X(GetCurrentVideoDriver)                                                                       \
    X(CreateWindow) X(GetWindowSurface) X(UpdateWindowSurface) X(ConvertPixels) X(PollEvent)
#define DECLARE(name) __typeof__(SDL_##name) *(name);
#define LOAD(name) loaded = loaded && (*(void **)&display->name = dlsym(library, "SDL_" #name));

static const struct location nowhere;

struct display {
    FUNCTIONS(DECLARE)
    SDL_Window *window;
    SDL_Surface *surface; /* or NULL */
    struct arena memory;
    struct canvas canvas;
    int pointer_x, pointer_y;
};

static bool load_library(struct diag *diag, struct display *display)
{
    void *library = dlopen(SDL_LIBRARY, RTLD_NOW);
    bool loaded = library;
    FUNCTIONS(LOAD)
    if (!loaded)
        diag_error(diag, nowhere, "`play` needs SDL2: %s", dlerror());
    return loaded;
}

/* Returns NULL, or why there is none. */
static const char *open_window(struct display *display, const char *title, int width, int height)
{
    display->SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    display->SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (display->Init(SDL_INIT_VIDEO) != 0)
        return display->GetError();
    /* SDL falls back on a driver that shows nothing. */
    if (!getenv("SDL_VIDEODRIVER") && strcmp(display->GetCurrentVideoDriver(), "offscreen") == 0)
        return "there is no display";
    display->window = display->CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                            width, height, SDL_WINDOW_RESIZABLE);
    return display->window && display->GetWindowSurface(display->window) ? NULL
                                                                         : display->GetError();
}

struct display *display_open(struct diag *diag, const char *title, int width, int height)
{
    struct display *display = NEW(diag->arena, struct display, 1);
    if (!load_library(diag, display))
        return NULL;
    const char *fault = open_window(display, title, width, height);
    if (!fault)
        return display;
    diag_error(diag, nowhere, "cannot open a window: %s", fault);
    diag_note(diag, nowhere, "`morf render -o FILE.gif` needs none");
    display_close(display);
    return NULL;
}

void display_close(struct display *display)
{
    display->Quit();
    arena_free(&display->memory);
}

/* 0 for a key that types, or means nothing. */
static int key_of(SDL_Keycode code)
{
    static const struct {
        SDL_Keycode code;
        int key;
    } keys[] = {{SDLK_RETURN, KEY_ENTER}, {SDLK_KP_ENTER, KEY_ENTER},
                {SDLK_TAB, KEY_TAB},      {SDLK_BACKSPACE, KEY_BACKSPACE},
                {SDLK_UP, KEY_UP},        {SDLK_DOWN, KEY_DOWN},
                {SDLK_LEFT, KEY_LEFT},    {SDLK_RIGHT, KEY_RIGHT},
                {SDLK_HOME, KEY_HOME},    {SDLK_END, KEY_END},
                {SDLK_ESCAPE, KEY_ESCAPE}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].code == code)
            return keys[i].key;
    }
    return 0;
}

static bool translate(struct display *display, const SDL_Event *event, struct gesture *gesture)
{
    if (event->type == SDL_MOUSEMOTION) {
        display->pointer_x = event->motion.x;
        display->pointer_y = event->motion.y;
    }
    *gesture = (struct gesture){GESTURE_KEY, .x = display->pointer_x, .y = display->pointer_y};
    switch (event->type) {
    case SDL_KEYDOWN:
        /* Alt and Tab is meant for the desktop. */
        gesture->key = event->key.keysym.mod & KMOD_ALT ? 0 : key_of(event->key.keysym.sym);
        if (gesture->key == KEY_TAB && event->key.keysym.mod & KMOD_SHIFT)
            gesture->key = KEY_BACK_TAB;
        return gesture->key;
    case SDL_TEXTINPUT:
        gesture->key = (unsigned char)event->text.text[0];
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *gesture = (struct gesture){event->button.state ? GESTURE_PRESS : GESTURE_RELEASE,
                                    .x = event->button.x, .y = event->button.y};
        return event->button.button == SDL_BUTTON_LEFT;
    case SDL_MOUSEMOTION:
        gesture->kind = event->motion.state & SDL_BUTTON_LMASK ? GESTURE_DRAG : GESTURE_HOVER;
        gesture->dx = event->motion.xrel;
        gesture->dy = event->motion.yrel;
        return true;
    case SDL_MOUSEWHEEL:
        gesture->kind = GESTURE_WHEEL;
        gesture->dx = event->wheel.x;
        gesture->dy = event->wheel.y;
        return gesture->dx || gesture->dy;
    default:
        gesture->kind = event->type == SDL_QUIT ? GESTURE_CLOSE : GESTURE_EXPOSE;
        return event->type == SDL_QUIT || event->type == SDL_WINDOWEVENT;
    }
}

bool display_poll(struct display *display, struct gesture *gesture)
{
    for (SDL_Event event; display->PollEvent(&event);) {
        if (translate(display, &event, gesture))
            return true;
    }
    return false;
}

struct canvas display_canvas(struct display *display)
{
    SDL_Surface *surface = display->surface = display->GetWindowSurface(display->window);
    if (surface && (surface->w != display->canvas.width || surface->h != display->canvas.height)) {
        arena_free(&display->memory);
        size_t size = (size_t)surface->w * (size_t)surface->h;
        display->canvas = (struct canvas){NEW(&display->memory, uint32_t, size), surface->w,
                                          surface->h, (struct box){0, 0, surface->w, surface->h}};
    }
    return display->canvas;
}

void display_show(struct display *display)
{
    const struct canvas *canvas = &display->canvas;
    SDL_Surface *surface = display->surface;
    if (!surface)
        return;
    display->ConvertPixels(canvas->width, canvas->height, SDL_PIXELFORMAT_RGB888, canvas->pixels,
                           canvas->width * (int)sizeof *canvas->pixels, surface->format->format,
                           surface->pixels, surface->pitch);
    display->UpdateWindowSurface(display->window);
}
