#include "host/tester.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "host/box.h"
#include "host/golden.h"
#include "model/loaded.h"

struct tester {
    struct session *session;
    struct arena *arena;
    bool update;
    struct frame frame;
    struct map updated;     /* paths: a later picture of the same name is held to the first */
    bool *fallen;           /* for each signal, since it was last expected */
    struct buffer comments; /* on the present test */
};

/* Each of these returns NULL, or what is wrong. */

static const char *check_place(struct tester *tester, const struct cue *cue, const char *name,
                               const struct object_view *view)
{
    double x = ldexp(view->origin.x, -MORF_COORD_BITS), y = ldexp(view->origin.y, -MORF_COORD_BITS);
    if (fabs(x - cue->numbers[0]) <= 1.0 / 16 && fabs(y - cue->numbers[1]) <= 1.0 / 16)
        return NULL;
    return arena_printf(tester->arena, "\"%s\" is at (%.9g, %.9g), not (%.9g, %.9g)", name,
                        round(x * 1000) / 1000, round(y * 1000) / 1000, cue->numbers[0],
                        cue->numbers[1]);
}

static const char *check_color(struct tester *tester, const struct cue *cue, const char *name,
                               morf_color color)
{
    const double *wanted = cue->numbers;
    if (fabs(color.r - wanted[0]) <= 1 && fabs(color.g - wanted[1]) <= 1 &&
        fabs(color.b - wanted[2]) <= 1 && fabs(color.a - wanted[3]) <= 1)
        return NULL;
    return arena_printf(tester->arena, "\"%s\" has color {%d,%d,%d,%d}, not {%g,%g,%g,%g}", name,
                        color.r, color.g, color.b, color.a, wanted[0], wanted[1], wanted[2],
                        wanted[3]);
}

static const char *check_text(struct tester *tester, const struct cue *cue, const char *name,
                              const char *what, const char *found)
{
    if (!found)
        return arena_printf(tester->arena, "\"%s\" shows no %s, not \"%s\"", name, what, cue->text);
    if (strcmp(found, cue->text) == 0)
        return NULL;
    return arena_printf(tester->arena, "\"%s\" shows %s \"%s\", not \"%s\"", name, what, found,
                        cue->text);
}

static const char *check_size(struct tester *tester, const struct cue *cue)
{
    const char *name = tester->session->script->objects.at[cue->target].name;
    double size[2];
    if (!measure_box(tester->session, cue->target, size))
        return arena_printf(tester->arena, "\"%s\" is hidden", name);
    if (fabs(size[0] - cue->numbers[0]) <= 1.0 / 16 && fabs(size[1] - cue->numbers[1]) <= 1.0 / 16)
        return NULL;
    return arena_printf(tester->arena, "\"%s\" has size %.9g %.9g, not %.9g %.9g", name,
                        round(size[0] * 1000) / 1000, round(size[1] * 1000) / 1000, cue->numbers[0],
                        cue->numbers[1]);
}

static const char *check_input(struct tester *tester, const struct cue *cue)
{
    int32_t value = session_input(tester->session, cue->target);
    if (value == cue->value)
        return NULL;
    return arena_printf(tester->arena, "the input \"%s\" is %" PRId32 ", not %" PRId32,
                        tester->session->script->inputs.at[cue->target].name, value, cue->value);
}

static const char *object_or_none(const struct tester *tester, size_t object)
{
    return object == NONE ? "nothing"
                          : arena_printf(tester->arena, "\"%s\"",
                                         tester->session->script->objects.at[object].name);
}

static const char *check_focus(struct tester *tester, const struct cue *cue)
{
    size_t focus = session_focus(tester->session);
    if (focus == cue->target)
        return NULL;
    return arena_printf(tester->arena, "the focus is on %s, not on %s",
                        object_or_none(tester, focus), object_or_none(tester, cue->target));
}

static const char *check_object(struct tester *tester, const struct cue *cue)
{
    const char *name = tester->session->script->objects.at[cue->target].name;
    const struct object_view *view = &session_view(tester->session).objects[cue->target];
    if (cue->kind == CUE_EXPECT_AT)
        return check_place(tester, cue, name, view);
    if (cue->kind == CUE_EXPECT_HIDDEN)
        return view->visible ? arena_printf(tester->arena, "\"%s\" is visible", name) : NULL;
    if (!view->visible && (cue->kind == CUE_EXPECT_VISIBLE || !view->corners.count))
        return arena_printf(tester->arena, "\"%s\" is hidden", name);
    if (cue->kind == CUE_EXPECT_VISIBLE)
        return NULL;
    if (cue->kind == CUE_EXPECT_TEX)
        return check_text(tester, cue, name, "tex", session_texture(tester->session, cue->target));
    if (cue->kind == CUE_EXPECT_STRING)
        return check_text(tester, cue, name, "string", view->text ? view->text : "");
    if (!view->corners.count)
        return arena_printf(tester->arena, "\"%s\" draws nothing, and has no color", name);
    return check_color(tester, cue, name, view->corners.at[0].color);
}

static const char *check_actions(struct tester *tester, const struct cue *cue)
{
    const struct script *script = tester->session->script;
    const bool *playing = session_view(tester->session).playing;
    const bool *first = memchr(playing, true, script->actions.count + script->loaded.count);
    if (cue->kind == CUE_EXPECT_PLAYING && !playing[cue->target])
        return arena_printf(tester->arena, "\"%s\" is not playing",
                            any_action(script, cue->target)->name);
    if (cue->kind == CUE_EXPECT_DONE && first)
        return arena_printf(tester->arena, "\"%s\" is still playing",
                            any_action(script, (size_t)(first - playing))->name);
    return NULL;
}

static const char *check_signal(struct tester *tester, const struct cue *cue)
{
    bool fell = tester->fallen[cue->target];
    tester->fallen[cue->target] = false;
    return fell ? NULL
                : arena_printf(tester->arena, "signal \"%s\" did not fall",
                               tester->session->script->signals.at[cue->target]);
}

/* A line of TAP has no line break inside it, and '#' would start a directive. */
static void add_escaped(struct buffer *line, const char *text, const char *special)
{
    for (; *text; text++) {
        if (*text == '\n' || *text == '\r')
            buffer_puts(line, *text == '\n' ? "\\n" : "\\r");
        else
            buffer_printf(line, strchr(special, *text) ? "\\%c" : "%c", *text);
    }
}

static void add_comment(struct tester *tester, const char *text)
{
    buffer_puts(&tester->comments, "# ");
    add_escaped(&tester->comments, text, "");
    buffer_puts(&tester->comments, "\n");
}

static void draw_frame(struct tester *tester)
{
    const struct session *session = tester->session;
    if (!tester->frame.pixels || tester->frame.width != session->screen_width ||
        tester->frame.height != session->screen_height)
        tester->frame = frame_of_size(tester->arena, session->screen_width, session->screen_height);
    frame_draw(&tester->frame, session_draw(tester->session));
}

static const char *check_pixel(struct tester *tester, const struct cue *cue)
{
    draw_frame(tester);
    morf_color pixel = tester->frame.pixels[(size_t)cue->y * tester->frame.width + cue->x];
    const double *wanted = cue->numbers;
    if (fabs(pixel.r - wanted[0]) <= cue->value && fabs(pixel.g - wanted[1]) <= cue->value &&
        fabs(pixel.b - wanted[2]) <= cue->value)
        return NULL;
    return arena_printf(tester->arena, "pixel (%u, %u) is \"#%02x%02x%02x\", not \"#%02x%02x%02x\"",
                        cue->x, cue->y, pixel.r, pixel.g, pixel.b, (unsigned)wanted[0],
                        (unsigned)wanted[1], (unsigned)wanted[2]);
}

static const char *check_picture(struct tester *tester, const char *path)
{
    struct session *session = tester->session;
    draw_frame(tester);
    if (session->failed)
        return NULL;
    if (!tester->update || map_find_name(&tester->updated, path) != NONE)
        return golden_check(session->diag, &tester->frame, path);

    bool changed;
    if (!golden_update(session->diag, &tester->frame, path, &changed))
        return arena_printf(tester->arena, "\"%s\" was not updated", path);
    map_intern_name(tester->arena, &tester->updated, path, 0);
    if (changed)
        add_comment(tester, arena_printf(tester->arena, "updated \"%s\"", path));
    return NULL;
}

static const char *obey(struct tester *tester, const struct cue *cue)
{
    struct session *session = tester->session;
    switch (cue->kind) {
    case CUE_EXPECT_PICTURE:
        return check_picture(tester, cue->text);
    case CUE_EXPECT_PIXEL:
        return check_pixel(tester, cue);
    case CUE_EXPECT_SIGNAL:
        return check_signal(tester, cue);
    case CUE_EXPECT_INPUT:
        return check_input(tester, cue);
    case CUE_EXPECT_FOCUS:
        return check_focus(tester, cue);
    case CUE_EXPECT_SIZE:
        return check_size(tester, cue);
    case CUE_EXPECT_PLAYING:
    case CUE_EXPECT_DONE:
        return check_actions(tester, cue);
    case CUE_EXPECT_AT:
    case CUE_EXPECT_VISIBLE:
    case CUE_EXPECT_HIDDEN:
    case CUE_EXPECT_TEX:
    case CUE_EXPECT_STRING:
    case CUE_EXPECT_COLOR:
        return check_object(tester, cue);
    case CUE_PERFORM:
    case CUE_PLAY:
    case CUE_REQUEST:
    case CUE_STOP:
    case CUE_SEEK:
    case CUE_WAIT:
    case CUE_INPUT:
    case CUE_CLIP:
    case CUE_REQUEST_CLIP:
    case CUE_RAISE:
    case CUE_LOWER:
    case CUE_SCREEN:
    case CUE_SET:
    case CUE_PRESS:
    case CUE_POINT:
    case CUE_RELEASE:
    case CUE_TAP:
    case CUE_WHEEL:
    case CUE_KEY:
    case CUE_ITEMS:
        break;
    }
    if (cue->kind != CUE_PERFORM)
        session_cue(session, cue);
    else if (!session_perform(session, cue))
        return arena_printf(tester->arena,
                            "\"%s\" did not start: an object that it drives is not there, or "
                            "lacks `expose motion`",
                            session->script->loaded.at[cue->target].name);
    EACH (fallen, session->signals)
        tester->fallen[fallen->signal] = true;
    session->signals.count = 0;
    return NULL;
}

static bool run_test(struct tester *tester, const struct test *test, FILE *stream)
{
    struct session *session = tester->session;
    bool passed = true;
    session_restart(session);
    memset(tester->fallen, 0, session->script->signals.count * sizeof *tester->fallen);
    EACH (cue, test->cues) {
        const char *fault = obey(tester, cue);
        if (!fault || session->failed)
            continue;
        passed = false;
        fault = arena_printf(tester->arena, "at tick %" PRIu64 ", %s", session->tick, fault);
        diag_error(session->diag, cue->at, "%s", fault);
        /* A terminal shows the error already; a harness may keep nothing but the TAP. */
        if (!isatty(fileno(stream)))
            add_comment(tester, arena_printf(tester->arena, "%s:%u: %s", cue->at.source->path,
                                             cue->at.line, fault));
    }
    return passed;
}

void run_tests(struct diag *diag, const struct script *script, const struct test *tests,
               size_t count, bool update, FILE *stream)
{
    struct session *session = count ? session_open(diag, script) : NULL;
    if (!session) {
        fputs(count ? "Bail out!\n" : "1..0\n", stream);
        return;
    }
    struct arena *arena = diag->arena;
    struct tester tester = {.session = session, .arena = arena, .update = update};
    tester.fallen = NEW(arena, bool, script->signals.count);
    fprintf(stream, "1..%zu\n", count);
    for (size_t i = 0; i < count; i++) {
        fflush(stream);
        tester.comments = (struct buffer){.arena = arena};
        bool passed = run_test(&tester, &tests[i], stream);
        if (session->failed)
            break;
        struct buffer name = {.arena = arena};
        add_escaped(&name, tests[i].name, "#\\");
        fprintf(stream, "%sok %zu - %s\n%s", passed ? "" : "not ", i + 1, buffer_text(&name),
                buffer_text(&tester.comments));
    }
    if (!session_close(session))
        fputs("Bail out!\n", stream);
}
