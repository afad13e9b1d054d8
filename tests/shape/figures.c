#include "shape/figures.h"

#include "morf_math.h"
#include "morf_path_data.h"
#include "support/random.h"

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof *(array)))

static bool one_in(uint32_t *seed, int32_t odds)
{
    return random_in(seed, 1, odds) == 1;
}

/* Up to so many pixels: often tiny, and often whole. */
static morf_fixed length(uint32_t *seed, int32_t most, bool wild)
{
    static const morf_fixed limits[] = {0, 1, -1, INT32_MAX, -INT32_MAX, MORF_FIXED(2048)};
    if (wild && one_in(seed, 3))
        return limits[random_in(seed, 0, COUNT(limits) - 1)];
    if (wild && one_in(seed, 2)) {
        int32_t bits = random_in(seed, -INT32_MAX, INT32_MAX);
        return bits >> random_in(seed, 0, 20);
    }
    morf_fixed number = random_in(seed, 1, MORF_FIXED(one_in(seed, 6) ? 3 : most));
    return one_in(seed, 4) ? (number + 0xFFFF) & ~0xFFFF : number;
}

static morf_angle angle(uint32_t *seed, bool wild)
{
    if (wild && one_in(seed, 2))
        return length(seed, 1, true);
    return one_in(seed, 3) ? random_in(seed, -8, 8) * (MORF_TURN / 8)
                           : random_in(seed, -MORF_TURN, MORF_TURN);
}

static morf_color color(uint32_t *seed)
{
    uint32_t bits = random_next(seed);
    uint8_t alpha =
        (uint8_t)(one_in(seed, 2) ? 128 : random_in(seed, 0, one_in(seed, 8) ? 255 : 128));
    return (morf_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), alpha};
}

void figure_start_pen(morf_pen *pen, morf_prim *prims)
{
    morf__pen_start(pen, prims, 0, 1);
    morf__pen_pass(pen);
}

static void place(struct figure *figure, morf_pen *pen, bool turns, bool leans, bool wild,
                  uint32_t *seed)
{
    morf_coord x = length(seed, FIGURE_WIDTH * 2 / 3, wild) / (wild ? 2 : 64);
    morf_coord y = length(seed, FIGURE_HEIGHT * 2 / 3, wild) / (wild ? 2 : 64);
    morf_scale scale = MORF_SCALE_ONE;
    if (one_in(seed, 3)) {
        int32_t one = one_in(seed, 4) ? -65536 : 65536;
        scale = morf__mul(length(seed, 2, wild) / (wild ? 1 : 2) | 0x4000, one);
    }
    morf__visit(pen, 0, 0, x, y);
    if (!turns) {
        morf__shape_at(&figure->shape, pen, scale);
        return;
    }
    morf__space space;
    morf__space_at(&space, x, y, 0, scale);
    morf__space_turn(&space, 0, 0, angle(seed, wild));
    if (leans) {
        morf_fixed wide = length(seed, 2, wild) | 0x2000, high = length(seed, 2, wild) | 0x2000;
        morf_angle skew = wild ? angle(seed, true) : random_in(seed, -MORF_TURN / 8, MORF_TURN / 8);
        morf__space_stretch(&space, one_in(seed, 4) ? -wide : wide, high, skew);
    }
    (leans ? morf__shape_in : morf__shape_turned)(&figure->shape, pen, &space);
}

static void make_rect(morf__path *path, bool rounded, bool wild, uint32_t *seed)
{
    path->as.rect.width = length(seed, 60, wild);
    path->as.rect.height = length(seed, 50, wild);
    if (one_in(seed, 6))
        path->as.rect.width *= -1;
    bool alike = one_in(seed, 2);
    for (int i = 0; rounded && i < 4; i++)
        path->as.rect.radii[i] = alike && i > 0    ? path->as.rect.radii[0]
                                 : one_in(seed, 4) ? 0
                                                   : length(seed, 30, wild);
}

static void make_path(struct figure *figure, bool wild, uint32_t *seed)
{
    enum { VERBS = MORF__VERB_CLOSED | MORF__VERB_CUBIC << 2 | MORF__VERB_LINE << 4 };
    static const uint16_t drop[] = {3, 16, VERBS, 20, 0, 70, 30, 30, 60, 5, 30, 40, 20};
    static const uint16_t wedge[] = {3, 14, VERBS ^ 4 ^ 16, 9, 0, 250, 30, 99, 200, 60, 9, 3, 130};
    morf__shape *shape = &figure->shape;
    shape->rule = (uint8_t)random_in(seed, MORF__NONZERO, MORF__EVENODD);
    if (one_in(seed, 3)) {
        shape->path.trace = morf__trace_data;
        shape->path.as.data.from = drop;
        shape->path.as.data.to = one_in(seed, 2) ? wedge : NULL;
        shape->path.as.data.progress = random_in(seed, -MORF_FIXED(1), MORF_FIXED(2));
    } else if (one_in(seed, 4)) {
        shape->path.trace = morf__trace_rect;
        make_rect(&shape->path, true, wild, seed);
    } else if (one_in(seed, 3)) {
        shape->path.trace = morf__trace_arc;
        shape->path.as.arc.radius = length(seed, 40, wild);
        shape->path.as.arc.from = angle(seed, wild);
        shape->path.as.arc.to = angle(seed, wild);
    } else {
        shape->path.trace = morf__trace_polyline;
        shape->path.as.polyline.vertices = figure->vertices;
        shape->path.as.polyline.count =
            (uint16_t)(one_in(seed, 3) ? 2 : random_in(seed, 2, FIGURE_VERTICES));
        for (int i = 0; i < COUNT(figure->vertices); i++)
            figure->vertices[i] = length(seed, 50, wild);
    }
    if (!wild && one_in(seed, 3)) {
        shape->stroke.cut = morf__cut_stroke;
        shape->stroke.trim_to = random_in(seed, 0, MORF_FIXED(1));
        shape->stroke.dash_count = (uint8_t)random_in(seed, 0, MORF__DASHES_MAX);
        for (int i = 0; i < shape->stroke.dash_count; i++)
            shape->stroke.dashes[i] = length(seed, 20, false);
    }
}

void figure_make(struct figure *figure, morf_pen *pen, enum figure_kind kind, bool wild,
                 uint32_t *seed)
{
    morf__path *path = &figure->shape.path;
    bool turns = kind == FIGURE_TURNED || (kind != FIGURE_RECT && one_in(seed, 3));
    bool leans = turns && (kind == FIGURE_TURNED || kind == FIGURE_PATH) && one_in(seed, 3);
    figure->kind = kind;
    figure->part =
        (kind == FIGURE_TURNED && leans) || one_in(seed, 2) ? MORF__FILLED : MORF__STROKED;
    place(figure, pen, turns, leans, wild, seed);
    figure->shape.stroke.width = length(seed, 20, wild);
    figure->shape.stroke.cap = (uint8_t)random_in(seed, MORF__CAP_BUTT, MORF__CAP_SQUARE);
    figure->shape.stroke.join = (uint8_t)random_in(seed, MORF__JOIN_MITER, MORF__JOIN_ROUND);
    switch (kind) {
    case FIGURE_RECT:
    case FIGURE_TURNED:
        make_rect(path, !leans && !one_in(seed, 4), wild, seed);
        break;
    case FIGURE_ELLIPSE:
        path->as.ellipse.width = length(seed, 70, wild);
        path->as.ellipse.height =
            turns || one_in(seed, 4) ? path->as.ellipse.width : length(seed, 50, wild);
        break;
    case FIGURE_ARC:
        path->as.arc.radius = length(seed, 40, wild);
        path->as.arc.from = angle(seed, wild);
        path->as.arc.to = angle(seed, wild);
        break;
    case FIGURE_PATH:
    case FIGURE_KINDS:
        make_path(figure, wild, seed);
        break;
    }
}

void figure_add_gradient(struct figure *figure, bool wild, uint32_t *seed)
{
    static const morf__form *const forms[] = {&morf__linear_form, &morf__radial_form,
                                              &morf__conic_form};
    morf__gradient *gradient = &figure->gradient;
    gradient->form = forms[random_in(seed, 0, COUNT(forms) - 1)];
    for (int i = 0; i < COUNT(gradient->numbers); i++)
        gradient->numbers[i] = gradient->form == &morf__conic_form && i >= 2
                                   ? angle(seed, wild)
                                   : length(seed, 50, wild);
    if (gradient->form == &morf__linear_form && one_in(seed, 2)) {
        int axis = random_in(seed, 0, 1);
        gradient->numbers[axis] = gradient->numbers[2 + axis];
    }
    gradient->count = (unsigned)random_in(seed, 2, one_in(seed, 3) ? MORF__STOPS_MAX : 3);
    gradient->stops = figure->stops;
    morf_fixed offset = 0;
    for (unsigned i = 0; i < gradient->count; i++) {
        offset +=
            one_in(seed, 4) ? 0 : random_in(seed, 0, MORF_FIXED(2) / (int32_t)gradient->count);
        figure->stops[i].offset = wild && one_in(seed, 4) ? length(seed, 1, true) : offset;
        figure->stops[i].color = color(seed);
    }
    figure->shape.gradient = gradient;
}

void figure_put(morf_pen *pen, const struct figure *figure)
{
    switch (figure->kind) {
    case FIGURE_RECT:
        morf__put_round_rect(pen, &figure->shape, figure->part);
        break;
    case FIGURE_TURNED:
        morf__put_turned_rect(pen, &figure->shape, figure->part);
        break;
    case FIGURE_ELLIPSE:
        morf__put_round_ellipse(pen, &figure->shape, figure->part);
        break;
    case FIGURE_ARC:
        morf__put_round_arc(pen, &figure->shape, figure->part);
        break;
    case FIGURE_PATH:
    case FIGURE_KINDS:
        if (figure->part == MORF__FILLED)
            morf__put_path_fill(pen, &figure->shape);
        else if (figure->shape.path.trace == morf__trace_polyline &&
                 figure->shape.path.as.polyline.count == 2)
            morf__put_round_line(pen, &figure->shape);
        else
            morf__put_path_stroke(pen, &figure->shape);
        break;
    }
}

static void put_paint(morf_pen *pen, const struct figure_scene *scene, uint32_t *seed)
{
    static const uint8_t blends[] = {MORF_BLEND_OFF,
                                     MORF_BLEND_ADD,
                                     MORF_BLEND_SUB,
                                     MORF_BLEND(MORF_CS, MORF_CD, MORF_FIX, MORF_CD),
                                     MORF_BLEND(MORF_CD, MORF_ZERO, MORF_FIX, MORF_CS),
                                     MORF_BLEND(MORF_CS, MORF_CD, MORF_AD, MORF_ZERO)};
    struct figure figure;
    figure_make(&figure, pen, (enum figure_kind)random_in(seed, 0, FIGURE_KINDS - 1), scene->wild,
                seed);
    if (figure.kind == FIGURE_ARC && !scene->wild) {
        figure.shape.path.as.arc.to += scene->nudge;
        figure.shape.path.as.arc.from -= one_in(seed, 4) ? scene->nudge : 0;
    }
    if (one_in(seed, 3))
        figure_add_gradient(&figure, scene->wild, seed);
    pen->look.color = color(seed);
    if (one_in(seed, 3))
        pen->look.blend = blends[random_in(seed, 0, COUNT(blends) - 1)];
    pen->look.fix = (uint8_t)random_next(seed);
    if (one_in(seed, 4))
        pen->look.opacity = (uint16_t)random_in(seed, 0, MORF_OPAQUE);
    figure_put(pen, &figure);
}

static void put_other(morf_pen *pen, const struct scene_art *art, uint32_t *seed)
{
    morf_prim prims[2];
    size_t count = scene_make_prim(prims, art, seed);
    if (prims[0].kind == MORF_PRIM_QUAD) {
        /* A pen's quads never fold over, so a mask takes each of their pixels once. */
        int32_t x = prims[0].x1 + prims[1].x0 - prims[0].x0,
                y = prims[0].y1 + prims[1].y0 - prims[0].y0;
        prims[1].x1 = (uint16_t)x;
        prims[1].y1 = (uint16_t)y;
        count = prims[1].x1 == x && prims[1].y1 == y ? count : 0;
    }
    for (size_t i = 0; i < count && prims[0].kind != MORF_PRIM_SCISSOR; i++)
        *pen->next++ = prims[i];
}

static void put_scissor(morf_pen *pen, uint32_t *seed)
{
    morf_area area;
    area.x0 = (int16_t)random_in(seed, 0, 30);
    area.y0 = (int16_t)random_in(seed, 0, 20);
    area.x1 = (int16_t)random_in(seed, 30, FIGURE_WIDTH);
    area.y1 = (int16_t)random_in(seed, 20, FIGURE_HEIGHT);
    morf__scissor(pen, one_in(seed, 3) ? NULL : &area);
}

void figure_make_scene(struct figure_scene *scene, uint32_t *seed)
{
    for (int i = 0; i < FIGURE_STEPS; i++)
        scene->steps[i] = random_next(seed);
    scene->nudge = 0;
    scene->wild = one_in(seed, 6);
}

size_t figure_make_list(morf_prim *prims, const struct figure_scene *scene,
                        const struct scene_art *art)
{
    enum {
        SCISSOR,
        OTHER,
        BEGIN = OTHER + 2,
        FINISH = BEGIN + 2,
        PAINT = FINISH + 2,
        LAST = PAINT + 4
    };
    morf_pen pen;
    morf__mask masks[FIGURE_STEPS];
    bool making[FIGURE_STEPS];
    int depth = 0;
    figure_start_pen(&pen, prims);
    for (int i = 0; i < FIGURE_STEPS || depth > 0; i++) {
        uint32_t seed = scene->steps[i < FIGURE_STEPS ? i : 0];
        int32_t step = i < FIGURE_STEPS ? random_in(&seed, 0, LAST) : FINISH;
        if (step >= PAINT || (step >= FINISH && depth == 0)) {
            put_paint(&pen, scene, &seed);
        } else if (step >= FINISH && !making[depth - 1]) {
            morf__mask_end(&pen);
            depth--;
        } else if (step >= FINISH) {
            morf__mask_apply(&pen, &masks[depth - 1]);
            making[depth - 1] = false;
            put_paint(&pen, scene, &seed);
        } else if (step >= BEGIN) {
            enum morf__masking masking = (enum morf__masking)random_in(&seed, 0, 2);
            making[depth] = morf__matte_begin(&pen, &masks[depth], 0, masking);
            put_paint(&pen, scene, &seed);
            if (making[depth] && !one_in(&seed, 3)) {
                morf__mask_apply(&pen, &masks[depth]);
                making[depth] = false;
            }
            depth++;
        } else if (step >= OTHER) {
            put_other(&pen, art, &seed);
        } else {
            put_scissor(&pen, &seed);
        }
    }
    return (size_t)(pen.next - prims);
}
