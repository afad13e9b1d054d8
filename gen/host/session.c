#include "host/session.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bank/actions.h"
#include "bank/bank.h"
#include "base/buffer.h"
#include "host/box.h"
#include "host/exchange.h"
#include "host/launch.h"
#include "model/loaded.h"

enum { LONGEST_ADVANCE = 65535 };

static const struct location nowhere;

static void send_loaded_actions(struct session *session)
{
    struct arena *arena = session->diag->arena;
    struct buffer bank = bank_write(arena, &(struct art){0}, bank_actions(arena, session->script));
    ask_with(session, WIRE_BANK, 0, 0, bank.bytes, bank.size);
}

struct session *session_open(struct diag *diag, const struct script *script)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        diag_error(diag, nowhere, "cannot run the generated code: %s", strerror(errno));
        return NULL;
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    struct session *session = NEW(diag->arena, struct session, 1);
    *session = (struct session){.diag = diag, .script = script};
    session->driver = launch_driver(diag, script, ends[1]);
    close(ends[1]);
    session->answers = session->driver ? fdopen(ends[0], "rb") : NULL;
    if (!session->answers) {
        close(ends[0]);
        return NULL;
    }
    EACH (piece, script->art.pieces)
        ask_with(session, WIRE_LOAD, (size_t)(piece - script->art.pieces.at), 0, piece->bytes,
                 piece->size);
    if (script->loaded.count)
        send_loaded_actions(session);
    session_restart(session);
    return session->failed ? NULL : session;
}

bool session_close(struct session *session)
{
    if (!session->failed)
        end_driver(session, true);
    arena_free(&session->view_memory);
    arena_free(&session->drawing_memory);
    return !session->failed;
}

void session_restart(struct session *session)
{
    session->tick = session->last_end = 0;
    session->screen_width = session->script->screen_width;
    session->screen_height = session->script->screen_height;
    session->signals.count = 0;
    memset(&session->pointer, 0, sizeof session->pointer);
    ask(session, WIRE_RESTART, 0, 0);
}

void session_advance(struct session *session, uint32_t ticks)
{
    while (ticks) {
        uint32_t piece = ticks < LONGEST_ADVANCE ? ticks : LONGEST_ADVANCE;
        ticks -= piece;
        session->tick += piece;
        ask(session, WIRE_ADVANCE, 0, (int32_t)piece);
    }
}

static void send_setting(struct session *session, const struct cue *cue, uint32_t index)
{
    const double *numbers = cue->numbers;
    const char *text = cue->text ? cue->text : "";
    struct probe_setting setting = {.part = cue->part, .index = index};
    if (cue->part == EXPOSE_COLOR)
        setting.color = (morf_color){(uint8_t)numbers[0], (uint8_t)numbers[1], (uint8_t)numbers[2],
                                     (uint8_t)numbers[3]};
    for (size_t i = 0; i < COUNT_OF(setting.numbers); i++)
        setting.numbers[i] = (int32_t)lround(
            ldexp(numbers[i], cue->part == EXPOSE_ANGLE ? MORF_ANGLE_BITS : MORF_FIXED_BITS));
    struct arena scratch = {0};
    struct buffer bytes = {.arena = &scratch};
    buffer_add(&bytes, &setting, sizeof setting);
    buffer_puts(&bytes, text);
    ask_with(session, WIRE_SET, cue->target, 0, bytes.bytes, bytes.size);
    arena_free(&scratch);
}

static void set(struct session *session, const struct cue *cue)
{
    const struct script *script = session->script;
    const struct object *object = &script->objects.at[cue->target];
    uint32_t index = (uint32_t)cue->value;
    /* Generated code numbers only the textures that the script names. */
    for (size_t i = 0; cue->part == EXPOSE_TEX && i < (size_t)cue->value; i++)
        index -= !script->art.textures.at[i].named;
    if (cue->value != EVERY_VERTEX)
        send_setting(session, cue, index);
    for (index = 0; cue->value == EVERY_VERTEX && index < object->vertex_count; index++)
        send_setting(session, cue, index);
}

bool session_perform(struct session *session, const struct cue *cue)
{
    const struct object *objects = session->script->objects.at;
    ask(session, WIRE_PERFORM, cue->target,
        cue->value == MORF_NONE ? MORF_NONE : (int32_t)objects[cue->value].id);
    return session->number != 0;
}

bool session_is_busy(struct session *session)
{
    session->number = 0;
    ask(session, WIRE_READ_BUSY, 0, 0);
    return session->number != 0;
}

int32_t session_input(struct session *session, size_t input)
{
    session->number = 0;
    ask(session, WIRE_READ_INPUT, input, 0);
    return (int32_t)session->number;
}

double session_number(struct session *session, size_t object, channel_id channel)
{
    session->number = starting_value(&session->script->objects.at[object], channel);
    ask(session, WIRE_READ_NUMBER, object, (int32_t)channel);
    return session->number;
}

static void resize(struct session *session, const struct cue *cue)
{
    session->screen_width = cue->x;
    session->screen_height = cue->y;
    ask(session, WIRE_RESIZE, cue->x, (int32_t)cue->y);
}

/* Gives what the call returns, or MORF_NONE if the layout lacks it. */
static int session_touch(struct session *session, struct probe_touch call)
{
    session->number = MORF_NONE;
    ask_with(session, WIRE_TOUCH, 0, 0, &call, sizeof call);
    return (int)session->number;
}

static void session_pointer(struct session *session, int32_t x, int32_t y, bool down)
{
    session->pointer.x = x;
    session->pointer.y = y;
    session->pointer.down = down;
    session_touch(session, (struct probe_touch){PROBE_POINTER, x, y, down});
}

static void session_gesture(struct session *session, const struct cue *cue)
{
    int32_t x = (int32_t)cue->numbers[0], y = (int32_t)cue->numbers[1];
    if (cue->kind == CUE_TAP) {
        double middle[2];
        find_middle(session, cue->target, middle);
        session_pointer(session, (int32_t)floor(middle[0]), (int32_t)floor(middle[1]), true);
    }
    if (cue->kind == CUE_TAP || cue->kind == CUE_RELEASE)
        session_pointer(session, session->pointer.x, session->pointer.y, false);
    else if (cue->kind == CUE_PRESS || cue->kind == CUE_POINT)
        session_pointer(session, x, y, cue->kind == CUE_PRESS || session->pointer.down);
    else if (cue->kind == CUE_WHEEL)
        session_touch(session, (struct probe_touch){PROBE_WHEEL, x, y, 0});
    else if (cue->kind == CUE_KEY)
        session_touch(session, (struct probe_touch){PROBE_KEY, 0, 0, cue->value});
    else
        session_touch(session,
                      (struct probe_touch){PROBE_ITEMS, (int32_t)cue->target, 0, cue->value});
}

void session_cue(struct session *session, const struct cue *cue)
{
    static const enum wire_order orders[CUE_FIRST_EXPECT] = {
        [CUE_PLAY] = WIRE_PLAY,
        [CUE_REQUEST] = WIRE_REQUEST,
        [CUE_STOP] = WIRE_STOP,
        [CUE_SEEK] = WIRE_SEEK,
        [CUE_INPUT] = WIRE_INPUT,
        [CUE_CLIP] = WIRE_CLIP,
        [CUE_REQUEST_CLIP] = WIRE_REQUEST_CLIP,
        [CUE_RAISE] = WIRE_RAISE,
        [CUE_LOWER] = WIRE_LOWER,
    };
    if (cue->kind == CUE_WAIT)
        session_advance(session, (uint32_t)cue->value);
    else if (cue->kind == CUE_SCREEN)
        resize(session, cue);
    else if (cue->kind == CUE_PERFORM)
        session_perform(session, cue);
    else if (cue->kind == CUE_SET)
        set(session, cue);
    else if (cue_is_gesture(cue->kind))
        session_gesture(session, cue);
    else if (cue->kind < CUE_FIRST_EXPECT)
        ask(session, orders[cue->kind], cue->target, cue->value);
}

struct view session_view(struct session *session)
{
    const struct script *script = session->script;
    struct arena *memory = &session->view_memory;
    arena_free(memory);
    session->visited = NULL;
    session->view = (struct view){NEW(memory, bool, script->actions.count + script->loaded.count),
                                  NEW(memory, struct object_view, script->objects.count)};
    ask(session, WIRE_INSPECT, script->actions.count, (int32_t)script->loaded.count);
    return session->view;
}

struct prim_list session_draw(struct session *session)
{
    arena_free(&session->drawing_memory);
    session->drawing = (struct prim_list){0};
    ask(session, WIRE_DRAW, 0, 0);
    return session->drawing;
}

bool session_is_playing(struct session *session)
{
    return memchr(session_view(session).playing, true,
                  session->script->actions.count + session->script->loaded.count);
}

const char *session_texture(const struct session *session, size_t object)
{
    const struct script *script = session->script;
    const struct object_view *view = &session->view.objects[object];
    /* The atlas of a font is no texture that the script knows. */
    if (!view->corners.count || view->look.texture < 0 ||
        script->objects.at[object].kind == KIND_TEXT)
        return NULL;
    return script->art.textures.at[view->look.texture].name;
}

size_t session_focus(struct session *session)
{
    int object = session_touch(session, (struct probe_touch){PROBE_FOCUS, 0, 0, 0});
    return object < 0 ? NONE : (size_t)object;
}
