#include "cli/render.h"

#include <string.h>
#include <strings.h>

#include "host/animation.h"
#include "host/frame.h"
#include "morf_gs.h"
#include "page/page.h"

typedef struct buffer renderer(struct session *session, const struct run *run);

static struct prim_list last_drawing(struct session *session, const struct run *run)
{
    EACH (cue, run->test.cues)
        session_cue(session, cue);
    return session_draw(session);
}

static struct buffer render_png(struct session *session, const struct run *run)
{
    struct prim_list drawing = last_drawing(session, run);
    struct frame frame =
        frame_of_size(session->diag->arena, session->screen_width, session->screen_height);
    frame.panel = run->panel;
    frame_draw(&frame, drawing);
    return frame_png(session->diag->arena, &frame);
}

static struct buffer render_packet(struct session *session, const struct run *run)
{
    struct arena *arena = session->diag->arena;
    const struct script *script = session->script;
    struct prim_list drawing = last_drawing(session, run);
    struct buffer stream = {.arena = arena};
    size_t slot_count = 2 * drawing.count + 2;
    morf_gs gs;
    if (!morf_gs_init_stream(&gs, NEW(arena, morf_gs_slot, slot_count), slot_count,
                             session->screen_width, session->screen_height)) {
        diag_error(session->diag, (struct location){.source = script->source},
                   "a screen of %ux%u leaves no room for art in the GS's 4 MiB of VRAM",
                   session->screen_width, session->screen_height);
        return stream;
    }
    morf_gs_begin_frame(&gs, drawing.prims, drawing.count, 0, FRAME_BACKGROUND);
    morf_qword *part = NEW(arena, morf_qword, MORF_GS_TRANSFER_MAX);
    for (size_t size; (size = morf_gs_write(&gs, part, MORF_GS_TRANSFER_MAX)) != 0;)
        buffer_add(&stream, part, size * sizeof *part);
    return stream;
}

static renderer *renderer_for(const char *path)
{
    static const struct {
        const char *ending;
        renderer *render;
    } formats[] = {{".png", render_png},
                   {".gif", animation_render},
                   {".gifpkt", render_packet},
                   {".html", page_render}};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(formats); i++) {
        if (strcasecmp(ending, formats[i].ending) == 0)
            return formats[i].render;
    }
    return NULL;
}

bool render_knows(const char *path)
{
    return renderer_for(path);
}

struct buffer render_run(struct session *session, const struct run *run, const char *path)
{
    return renderer_for(path)(session, run);
}
