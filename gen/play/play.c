#include "play/play.h"

#include <time.h>

#include "play/paint.h"
#include "play/respond.h"

enum {
    TICKS_A_FRAME = 5,
    TICKS_A_POLL = 10,
    LONGEST_STEP = 30, /* after a stall, the animation goes on from where it was */
    LOOP_REST = 150    /* on the last pose, before a loop starts again */
};

#define NANOSECONDS_A_TICK (1000000000 / MORF_TICKS_PER_SECOND)

static uint64_t clock_ticks(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * MORF_TICKS_PER_SECOND +
           (uint64_t)now.tv_nsec / NANOSECONDS_A_TICK;
}

static void sleep_until(uint64_t tick)
{
    uint64_t now = clock_ticks(), ticks = tick > now ? tick - now : 0;
    struct timespec pause = {(time_t)(ticks / MORF_TICKS_PER_SECOND),
                             (long)(ticks % MORF_TICKS_PER_SECOND) * NANOSECONDS_A_TICK};
    nanosleep(&pause, NULL);
}

static void reload(struct player *player)
{
    uint64_t start = clock_ticks();
    if (player_load(player))
        fprintf(stderr, "morf: reloaded in %.2f s\n",
                (double)(clock_ticks() - start) / MORF_TICKS_PER_SECOND);
    else
        fputs("morf: keeping the last good version\n", stderr);
}

/* Returns whether the layout moved. `rested` counts the ticks for which it has not. */
static bool pass_time(struct player *player, uint64_t ticks, uint64_t *rested)
{
    struct timeline *timeline = &player->version->timeline;
    uint64_t before = timeline->session->tick;
    if (player->paused || !ticks)
        return false;
    timeline_advance(timeline, ticks < LONGEST_STEP ? ticks : LONGEST_STEP);
    *rested = timeline->session->tick == before ? *rested + ticks : 0;
    if (player->looping && *rested >= LOOP_REST)
        timeline_seek(timeline, 0);
    return timeline->session->tick != before;
}

static void run_window(struct player *player, struct display *display, struct lettering *lettering)
{
    uint64_t then = clock_ticks(), polled = then, rested = 0;
    for (bool stale = true; !player->closed; stale = false) {
        uint64_t now = clock_ticks();
        stale |= pass_time(player, now - then, &rested);
        then = now;
        struct canvas canvas = display_canvas(display);
        for (struct gesture gesture; display_poll(display, &gesture); stale = true) {
            geometry_arrange(player, canvas.width, canvas.height);
            respond(player, gesture);
        }
        if (now - polled >= TICKS_A_POLL) {
            polled = now;
            if (watch_poll(&player->watch)) {
                reload(player);
                stale = true;
            }
        }
        if (stale) {
            canvas = display_canvas(display);
            geometry_arrange(player, canvas.width, canvas.height);
            paint_window(player, lettering, canvas);
            display_show(display);
        }
        sleep_until(now + TICKS_A_FRAME);
    }
}

static void show(struct diag *diag, struct player *player)
{
    struct lettering *lettering = lettering_open(diag);
    if (!lettering)
        return;
    struct box size = geometry_window(player->version->script);
    const char *title = arena_printf(diag->arena, "%s - morf", player->path);
    struct display *display = display_open(diag, title, size.width, size.height);
    if (display) {
        run_window(player, display, lettering);
        display_close(display);
    }
    lettering_close(lettering);
}

void play_script(struct diag *diag, const char *path, struct load_options options,
                 const struct run_request *request)
{
    struct player player = {
        .path = path, .options = options, .request = request, .watch = {.arena = diag->arena}};
    if (player_load(&player))
        show(diag, &player);
    else
        diag->errors++;
    player_free(&player);
}
