/* A visit to an object: whether it shows, where its origin is, and then its figure. */
#include "walk/figure.h"

bool visits_in_space(const struct plan *plan, size_t object)
{
    return plan->objects[object].under_pivot ||
           (plan_tilts(plan, object) && kind_draws(plan->script->objects.at[object].kind));
}

struct term *term_pri(struct batch *b, struct term *shown)
{
    return term_choose(b, shown, term_channel(b, CHANNEL_PRI), term_name(b, "MORF__HIDDEN"));
}

/* The call for a figure that has a twin in a space, with the pen and the space as it needs. */
static struct term *figure_call(const struct visit *visit, const char *flat, const char *in_space)
{
    struct batch *b = visit->batch;
    if (visit->space)
        return CALL(b, in_space, term_pen(b), term_address(b, visit->space));
    return CALL(b, flat, term_pen(b));
}

static void put_box(struct visit *visit)
{
    struct batch *b = visit->batch;
    struct term *call = figure_call(visit, "morf__put_box", "morf__put_box_in");
    term_with(b, call, way_to_second(&visit->at, CHANNEL_X));
    block_do(b, &visit->code, term_with(b, call, way_to_second(&visit->at, CHANNEL_Y)));
}

static void put_figure(struct visit *visit)
{
    struct batch *b = visit->batch;
    switch (batch_object(b)->kind) {
    case KIND_EMPTY:
    case KIND_PIVOT:
    case KIND_RECT: /* put_shape draws these */
    case KIND_ELLIPSE:
    case KIND_ARC:
    case KIND_PATH:
        break;
    case KIND_POINT:
        block_do(b, &visit->code, figure_call(visit, "morf__put_point", "morf__put_point_in"));
        break;
    case KIND_LINE:
    case KIND_STRIP:
        put_strip(visit);
        break;
    case KIND_BOX:
        put_box(visit);
        break;
    case KIND_WINDOW: /* which only a watcher sees */
    case KIND_SPRITE:
    case KIND_ZOOM:
    case KIND_SPIN:
        put_rect(visit);
        break;
    case KIND_TEXT:
        put_text(visit);
        break;
    }
}

static struct term *faces_and_has_cel(const struct visit *visit, struct block *code)
{
    struct batch *b = visit->batch;
    struct term *shown = visit->at.shown;
    if (visit->space) {
        struct term *faces = CALL(b, "morf__space_faces", term_address(b, visit->space));
        shown = term_and(b, shown, term_or(b, term_not(b, term_channel(b, CHANNEL_CULL)), faces));
    }
    if (batch_object(b)->flipbook != NONE) {
        struct term *cel = block_declare(b, code, "morf__shown_cel", "cel", term_zeros(b));
        struct term *player = term_element(b, term_pointed(b, term_self(b), "players"),
                                           term_objects(b, NOTATION_PLAYER));
        shown = term_and(b, shown,
                         CALL(b, "morf__player_show", term_address(b, player),
                              term_channel(b, CHANNEL_FLIP), term_address(b, cel)));
    }
    return shown;
}

struct block plan_visit(struct batch *b)
{
    struct visit visit = {.batch = b, .at = place_batch(b)};
    struct block code = {0};
    enum object_kind kind = batch_object(b)->kind;
    if (b->tasks[0].role == ROLE_LOCATE)
        visit.at.shown = term_number(b, 0, 0);
    /* A text that never shows can still be measured. */
    bool shows = kind == KIND_TEXT ||
                 ((kind_draws(kind) || kind == KIND_WINDOW) && !term_is(visit.at.shown, 0));
    bool in_space = visit.at.parent_space || (shows && visits_in_space(b->plan, batch_first(b)));
    struct term *space = NULL, *x = visit.at.origin[0], *y = visit.at.origin[1];
    if (in_space || (shows && !batch_is_default(b, CHANNEL_SHADE))) {
        space = block_declare(b, &code, "morf__space", "space", NULL);
        start_space(&visit.at, &code, space);
    }
    if (visit.at.parent_space) {
        struct term *origin = block_declare(b, &code, "morf_point", "origin",
                                            CALL(b, "morf__space_origin", term_address(b, space)));
        x = term_member(b, origin, "x");
        y = term_member(b, origin, "y");
    }
    struct term *shown = visit.at.shown;
    if (shows) {
        visit.space = in_space ? space : NULL;
        visit.look = term_pointed(b, term_pen(b), "look");
        if (in_space)
            turn_space(&visit.at, &code, space);
        shown = faces_and_has_cel(&visit, &code);
        if (b->plan->has_windows)
            block_do(b, &visit.code, CALL(b, "morf__scissor", term_pen(b), visit.at.scissor));
        if (batch_object(b)->is_shape) {
            put_shape(&visit, space);
        } else {
            if (kind_draws(kind))
                set_look(&visit, space);
            put_figure(&visit);
        }
    }
    struct term *object = term_as(b, "unsigned", term_objects(b, NOTATION_OBJECT));
    struct term *call = CALL(b, "morf__visit", term_pen(b), object, term_pri(b, shown), x, y);
    if (visit.code.statements.count)
        block_if(b, &code, call, visit.code);
    else
        block_do(b, &code, call);
    return code;
}
