#include "host/animation.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

#include "host/gif_file.h"

enum {
    TICKS_A_CENTISECOND = MORF_TICKS_PER_SECOND / 100,
    SAMPLE_TICKS = GIF_SHORTEST_DELAY * TICKS_A_CENTISECOND,
    LARGEST_FILE = 256 << 20,
    QUIET_MILLISECONDS = 500 /* before progress shows */
};

struct film {
    struct session *session;
    uint64_t ticks;
    struct gif_file *file;
    struct frame frame;
    struct buffer drawn; /* the primitives that the frame shows */
    bool started;
    struct timespec began;
    int percent_shown; /* or -1 */
};

static void show_progress(struct film *film)
{
    FILE *stream = film->session->diag->stream;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long milliseconds =
        (now.tv_sec - film->began.tv_sec) * 1000LL + (now.tv_nsec - film->began.tv_nsec) / 1000000;
    int percent = (int)(film->session->tick * 100 / film->ticks);
    if (milliseconds < QUIET_MILLISECONDS || percent == film->percent_shown || !stream ||
        !isatty(fileno(stream)))
        return;
    film->percent_shown = percent;
    fprintf(stream, "\rrendering: %d%%", percent);
}

static void sample(struct film *film)
{
    struct prim_list drawing = session_draw(film->session);
    size_t size = drawing.count * sizeof *drawing.prims;
    if (film->started && size == film->drawn.size &&
        (!size || memcmp(drawing.prims, film->drawn.bytes, size) == 0))
        return;
    film->started = true;
    film->drawn.size = 0;
    buffer_add(&film->drawn, drawing.prims, size);
    frame_draw(&film->frame, drawing);
    gif_file_add(film->file, &film->frame, (film->session->tick + 1) / TICKS_A_CENTISECOND);
}

static bool goes_on(const struct film *film)
{
    return !film->session->failed && gif_file_size(film->file) <= LARGEST_FILE;
}

/* A sample is taken as time moves on, so that it shows all the cues of its tick. */
static void film_wait(struct film *film, uint32_t ticks)
{
    struct session *session = film->session;
    while (ticks && goes_on(film)) {
        uint32_t past = (uint32_t)(session->tick % SAMPLE_TICKS);
        if (!past && session->tick + SAMPLE_TICKS <= film->ticks)
            sample(film);
        uint32_t piece = SAMPLE_TICKS - past < ticks ? SAMPLE_TICKS - past : ticks;
        session_advance(session, piece);
        session->signals.count = 0;
        ticks -= piece;
        show_progress(film);
    }
}

/* With room for every size that the test gives the screen. */
static struct frame frame_for(const struct session *session, const struct run *run)
{
    uint32_t width = session->script->screen_width, height = session->script->screen_height;
    EACH (cue, run->test.cues) {
        width = cue->kind == CUE_SCREEN && cue->x > width ? cue->x : width;
        height = cue->kind == CUE_SCREEN && cue->y > height ? cue->y : height;
    }
    return frame_of_size(session->diag->arena, width, height);
}

struct buffer animation_render(struct session *session, const struct run *run)
{
    struct diag *diag = session->diag;
    struct film film = {.session = session,
                        .ticks = run->ticks,
                        .frame = frame_for(session, run),
                        .drawn = {.arena = diag->arena},
                        .percent_shown = -1};
    film.frame.panel = run->panel;
    film.file = gif_file_begin(diag->arena, film.frame.width, film.frame.height);
    clock_gettime(CLOCK_MONOTONIC, &film.began);
    EACH (cue, run->test.cues) {
        if (cue->kind == CUE_WAIT)
            film_wait(&film, (uint32_t)cue->value);
        else
            session_cue(session, cue);
    }
    sample(&film);
    if (film.percent_shown >= 0)
        fprintf(diag->stream, "\r%*s\r", (int)strlen("rendering: 100%"), "");
    if (gif_file_size(film.file) > LARGEST_FILE)
        diag_error(diag, (struct location){0},
                   "the animation is larger than the limit of %d MiB; render a shorter run",
                   LARGEST_FILE >> 20);
    return gif_file_end(film.file, (session->tick + 1) / TICKS_A_CENTISECOND);
}
