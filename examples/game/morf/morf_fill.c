#include "morf_tracer.h"

typedef struct filler {
    morf__tracer tracer;
    morf__nib nib;
} filler;

static void fill_segment(morf__tracer *tracer)
{
    morf__nib *nib = &((filler *)tracer)->nib;
    if (tracer->first)
        morf__nib_move(nib, tracer->screen[0].x, tracer->screen[0].y);
    if (tracer->curved && !tracer->hidden && !nib->tile->overflowed)
        morf__nib_curve(nib, tracer->screen);
    else
        morf__nib_line(nib, tracer->screen[3].x, tracer->screen[3].y);
}

static void outline_fill(const morf__inside *inside, morf__tile *tile)
{
    filler state;
    morf__tracer_start(&state.tracer, inside->path);
    state.tracer.segment = fill_segment;
    state.tracer.end = NULL;
    morf__grow_box(&state.tracer.view, &tile->box, MORF__CUBIC_SLACK);
    state.tracer.filling = true;
    morf__nib_start(&state.nib, tile, 1);
    morf__trace(inside->path, &state.tracer);
    morf__nib_finish(&state.nib);
}

void morf__fill_path(const morf__path *path, enum morf__rule rule, morf__canvas *canvas)
{
    const morf__inside inside = {outline_fill, path, NULL, rule};
    morf__inside_draw(&inside, canvas);
}
