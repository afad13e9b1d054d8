#include "play/paint.h"
#include "play/forward.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "play/respond.h"

enum color {
    COLOR_STAGE = 0x2B2D33,
    COLOR_PANEL = 0x1A1B1F,
    COLOR_SELECTED = 0x2F4468,
    COLOR_TRACK = 0x454852,
    COLOR_TEXT = 0xE4E6EB,
    COLOR_FAINT = 0x9297A3,
    COLOR_ACTIVE = 0x6FD08C,
    COLOR_OUTLINE = 0xFFD23F,
    COLOR_ERROR = 0x5C1519
};

enum { CROSS = 4, KEY_COLUMN = 13 * LETTER_WIDTH, VALUE_COLUMNS = 11 };
enum { MOST_ERROR_LINES = 10, MOST_LABELS = 500, MOST_LABEL_MOVES = 8 };

struct painter {
    const struct player *player;
    const struct timeline *timeline;
    const struct script *script;
    struct view view;
    struct lettering *lettering;
    struct canvas canvas; /* clipped to the part being drawn */
};

PRINTF_LIKE(5, 6)
static void put_text(const struct painter *painter, int x, int y, uint32_t color,
                     const char *format, ...)
{
    char text[512];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    lettering_draw(painter->lettering, &painter->canvas, x, y, color, text);
}

static void paint_frame(const struct painter *painter)
{
    const struct frame *frame = &painter->player->version->frame;
    const struct canvas *canvas = &painter->canvas;
    frame_draw(frame, session_draw(painter->timeline->session));
    struct box screen = geometry_screen(painter->player);
    struct box shown = canvas_within(*canvas, screen).clip;
    double zoom = geometry_zoom(painter->player);
    for (int y = shown.y; y < shown.y + shown.height; y++) {
        const morf_color *row = frame->pixels + (size_t)((y - screen.y) / zoom) * frame->width;
        for (int x = shown.x; x < shown.x + shown.width; x++) {
            morf_color pixel = row[(size_t)((x - screen.x) / zoom)];
            canvas->pixels[y * canvas->width + x] =
                (uint32_t)(pixel.r << 16 | pixel.g << 8 | pixel.b);
        }
    }
}

struct spot {
    double x, y;
};

static struct spot spot_of(const struct painter *painter, morf_point point)
{
    struct box screen = geometry_screen(painter->player);
    double scale = ldexp(geometry_zoom(painter->player), -MORF_COORD_BITS);
    return (struct spot){screen.x + point.x * scale, screen.y + point.y * scale};
}

static void paint_outline(const struct painter *painter, const struct object *object,
                          const struct object_view *view)
{
    const struct canvas *canvas = &painter->canvas;
    struct spot origin = spot_of(painter, view->origin);
    canvas_line(canvas, origin.x - CROSS, origin.y, origin.x + CROSS, origin.y, COLOR_OUTLINE);
    canvas_line(canvas, origin.x, origin.y - CROSS, origin.x, origin.y + CROSS, COLOR_OUTLINE);
    size_t count = view->corners.count;
    /* A shape has a box around its fill, and another around its stroke. */
    bool is_shape = view->look.figure == MORF_FIGURE_SHAPE;
    size_t ring = is_shape ? 4 : count;
    for (size_t i = object->kind == KIND_STRIP && !is_shape; i < count; i++) {
        struct spot from = spot_of(painter, view->corners.at[i % ring ? i - 1 : i + ring - 1].at);
        struct spot to = spot_of(painter, view->corners.at[i].at);
        canvas_line(canvas, from.x, from.y, to.x, to.y, COLOR_OUTLINE);
    }
}

struct labels {
    struct box placed[MOST_LABELS];
    size_t count;
};

static bool is_free(const struct labels *labels, struct box box)
{
    for (size_t i = 0; i < labels->count; i++) {
        if (boxes_meet(labels->placed[i], box))
            return false;
    }
    return true;
}

/* Objects often share an origin, so a name moves down a few lines to find room. */
static void paint_name(const struct painter *painter, struct labels *labels, const char *name,
                       struct spot origin)
{
    const char *rest = name;
    struct box box = {(int)origin.x + CROSS, (int)origin.y, lettering_fit(&rest, INT16_MAX),
                      LETTER_HEIGHT};
    if (labels->count == MOST_LABELS || !boxes_meet(box, painter->canvas.clip))
        return;
    for (int moves = 0; moves < MOST_LABEL_MOVES && !is_free(labels, box); moves++)
        box.y += LETTER_HEIGHT;
    labels->placed[labels->count++] = box;
    put_text(painter, box.x + 1, box.y + 1, 0, "%s", name);
    put_text(painter, box.x, box.y, COLOR_OUTLINE, "%s", name);
}

static void paint_outlines(const struct painter *painter)
{
    struct labels labels = {0};
    for (size_t i = 0; i < painter->script->objects.count; i++) {
        const struct object *object = &painter->script->objects.at[i];
        const struct object_view *view = &painter->view.objects[i];
        if (view->visible) {
            paint_outline(painter, object, view);
            paint_name(painter, &labels, object->name, spot_of(painter, view->origin));
        }
    }
}

/* A message wraps. A quoted line and its underline, which are indented, are cut. */
static void paint_errors(const struct painter *painter, struct box stage, const char *text)
{
    const char *starts[MOST_ERROR_LINES], *ends[MOST_ERROR_LINES];
    int count = 0;
    for (bool wrapped = false; *text && count < MOST_ERROR_LINES; count++) {
        bool quoted = !wrapped && *text == ' ';
        starts[count] = text;
        lettering_fit(&text, stage.width - 2 * MARGIN);
        ends[count] = text;
        text += quoted ? strcspn(text, "\n") : 0;
        wrapped = *text != '\n';
        text += !wrapped;
    }
    int top = stage.height - count * LETTER_HEIGHT - 2 * MARGIN;
    canvas_fill(&painter->canvas, (struct box){0, top, stage.width, stage.height}, COLOR_ERROR);
    for (int i = 0; i < count; i++)
        put_text(painter, MARGIN, top + MARGIN + i * LETTER_HEIGHT, COLOR_TEXT, "%.*s",
                 (int)(ends[i] - starts[i]), starts[i]);
}

static void paint_stage(const struct painter *painter, struct box box)
{
    paint_frame(painter);
    if (painter->player->outlined)
        paint_outlines(painter);
    if (painter->player->errors)
        paint_errors(painter, box, painter->player->errors);
}

static void paint_slider(const struct painter *painter, struct box track, double share)
{
    canvas_fill(&painter->canvas, track, COLOR_TRACK);
    track.width = (int)round(track.width * fmax(0, fmin(1, share)));
    canvas_fill(&painter->canvas, track, COLOR_ACTIVE);
}

static void paint_row(const struct painter *painter, size_t index, struct box row)
{
    const struct control *control = &painter->player->version->controls.at[index];
    size_t target = control->cue.target;
    char number[VALUE_COLUMNS + 1];
    const char *state = "clip";
    bool active = false;
    if (index == painter->player->selected)
        canvas_fill(&painter->canvas, row, COLOR_SELECTED);
    if (control->cue.kind == CUE_PLAY || control->cue.kind == CUE_PERFORM) {
        target += control->cue.kind == CUE_PERFORM ? painter->script->actions.count : 0;
        active = painter->view.playing[target];
        state = active ? "playing" : "";
    } else if (control->cue.kind == CUE_RAISE) {
        active = painter->timeline->raised[target];
        state = active ? "raised" : "lowered";
    } else if (control->cue.kind == CUE_INPUT) {
        int32_t value = session_input(painter->timeline->session, target);
        snprintf(number, sizeof number, "%" PRId32, value);
        state = number;
        paint_slider(painter,
                     geometry_track((struct box){row.x, row.y + row.height - 3, row.width, 2}),
                     ((double)value - control->low) / ((double)control->high - control->low));
    }
    int state_x = row.x + row.width - MARGIN - (int)strlen(state) * LETTER_WIDTH;
    put_text(painter, state_x, row.y, active ? COLOR_ACTIVE : COLOR_FAINT, "%s", state);
    if (control->cue.kind == CUE_PLAY && index < 9)
        put_text(painter, row.x + MARGIN, row.y, COLOR_FAINT, "%zu", index + 1);
    struct painter label = *painter;
    row.width = state_x - row.x - LETTER_WIDTH;
    label.canvas = canvas_within(label.canvas, row);
    put_text(&label, row.x + MARGIN + 2 * LETTER_WIDTH, row.y, COLOR_TEXT, "%s", control->label);
}

static void paint_list(const struct painter *painter, struct box box)
{
    const struct player *player = painter->player;
    for (size_t i = player->first_row; i < player->version->controls.count; i++) {
        struct box row = geometry_row(player, i);
        if (row.y >= box.y + box.height)
            break;
        paint_row(painter, i, row);
    }
}

static void paint_keys(const struct painter *painter, struct box box)
{
    canvas_fill(&painter->canvas, (struct box){box.x, box.y, box.width, 1}, COLOR_TRACK);
    bool forwards = layout_takes_input(painter->player) && !painter->player->keeps_input;
    for (int i = 0; i < KEY_LINES; i++) {
        const char *const *line = forwards ? forwarded_key_help[i] : key_help[i];
        int y = box.y + MARGIN + i * LETTER_HEIGHT;
        put_text(painter, box.x + MARGIN, y, COLOR_TEXT, "%s", line[0]);
        put_text(painter, box.x + MARGIN + KEY_COLUMN, y, COLOR_FAINT, "%s", line[1]);
    }
}

static void paint_bar(const struct painter *painter, struct box box)
{
    const struct timeline *timeline = painter->timeline;
    double length = (double)(timeline->end - timeline->start);
    paint_slider(painter, geometry_track((struct box){box.x, box.y + MARGIN, box.width, MARGIN}),
                 length > 0 ? (double)(timeline->session->tick - timeline->start) / length : 1);
}

static void paint_status(const struct painter *painter, struct box box)
{
    const struct player *player = painter->player;
    const struct timeline *timeline = painter->timeline;
    struct fallen_signal last = timeline->last_signal;
    bool signalled = last.signal != NONE && last.tick >= timeline->start;
    put_text(painter, box.x + MARGIN, box.y + 2, COLOR_TEXT,
             "tick %" PRIu64 " of %" PRIu64 "   %g%%%s%s%s%s%s",
             timeline->session->tick - timeline->start, timeline->end - timeline->start,
             geometry_zoom(player) * 100, player->paused ? "   paused" : "",
             player->looping ? "   looping" : "",
             player->keeps_input && layout_takes_input(player) ? "   I: use the layout" : "",
             signalled ? "   last signal: " : "",
             signalled ? painter->script->signals.at[last.signal] : "");
}

void paint_window(const struct player *player, struct lettering *lettering, struct canvas canvas)
{
    static void (*const painters[PART_COUNT])(const struct painter *, struct box) = {
        [PART_STAGE] = paint_stage, [PART_LIST] = paint_list,     [PART_KEYS] = paint_keys,
        [PART_BAR] = paint_bar,     [PART_STATUS] = paint_status,
    };
    const struct version *version = player->version;
    struct painter painter = {player,          &version->timeline,
                              version->script, session_view(version->timeline.session),
                              lettering,       canvas};
    for (enum part part = 0; part < PART_COUNT; part++) {
        struct box box = player->parts[part];
        painter.canvas = canvas_within(canvas, box);
        canvas_fill(&painter.canvas, box, part == PART_STAGE ? COLOR_STAGE : COLOR_PANEL);
        painters[part](&painter, box);
    }
}
