#include "host/session.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bank/actions.h"
#include "bank/bank.h"
#include "base/buffer.h"
#include "host/launch.h"
#include "host/links.h"
#include "model/loaded.h"

enum { LONGEST_ADVANCE = 65535 };

static const struct location nowhere;

/* The driver ends at the end of its input. */
static void end_driver(struct session *session, bool expected)
{
    int status = 0;
    fclose(session->answers);
    waitpid(session->driver, &status, 0);
    session->answers = NULL;
    session->failed = !expected || status != 0;
    if (WIFSIGNALED(status))
        diag_error(session->diag, nowhere, "the generated code stopped: %s",
                   strsignal(WTERMSIG(status)));
    else if (session->failed)
        diag_error(session->diag, nowhere, "the generated code stopped with status %d",
                   WEXITSTATUS(status));
}

/* A socket, unlike a pipe, can tell of a dead child without a signal. */
static bool send_bytes(struct session *session, const void *bytes, size_t size)
{
    for (size_t sent = 0; sent < size;) {
        ssize_t count =
            send(fileno(session->answers), (const char *)bytes + sent, size - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        sent += count < 0 ? 0 : (size_t)count;
    }
    return true;
}

static bool receive(struct session *session, void *bytes, size_t size)
{
    for (size_t got = 0;; clearerr(session->answers)) {
        got += fread((char *)bytes + got, 1, size - got, session->answers);
        if (got == size || feof(session->answers) || errno != EINTR)
            return got == size;
    }
}

static bool receive_address(struct session *session)
{
    struct arena *arena = session->diag->arena;
    const struct art *art = &session->script->art;
    uintptr_t start;
    if (session->pieces_loaded == art->pieces.count || !receive(session, &start, sizeof start))
        return false;
    const struct piece *piece = &art->pieces.at[session->pieces_loaded++];
    const uint8_t *own = piece->bytes;
    for (size_t pane = 0; pane <= piece->later_panes; pane++) {
        own += pane ? morf__image_size(own) : 0;
        uintptr_t *address = NEW(arena, uintptr_t, 1);
        *address = start + (uintptr_t)(own - piece->bytes);
        map_intern(arena, &session->pieces, address, sizeof *address, session->own_pieces.count);
        *APPEND(arena, session->own_pieces) = own;
    }
    return true;
}

static bool receive_event(struct session *session)
{
    morf_event event;
    if (!receive(session, &event, sizeof event))
        return false;
    /* The layout's own clock wraps. */
    uint64_t tick = session->tick - (morf_ticks)((morf_ticks)session->tick - event.tick);
    if (event.kind == MORF_EVENT_ACTION_END)
        session->last_end = tick;
    if (event.kind != MORF_EVENT_SIGNAL || event.id == MORF_NO_ID)
        return true;
    *APPEND(session->diag->arena, session->signals) = (struct fallen_signal){event.id, tick};
    return event.id < session->script->signals.count;
}

static bool receive_playing(struct session *session)
{
    uint32_t action;
    if (!receive(session, &action, sizeof action) || !any_action(session->script, action))
        return false;
    session->view.playing[action] = true;
    return true;
}

static bool receive_object(struct session *session)
{
    struct wire_object record;
    if (!receive(session, &record, sizeof record) ||
        record.object >= session->script->objects.count)
        return false;
    session->visited = &session->view.objects[record.object];
    *session->visited = (struct object_view){.visible = record.shown, .origin = record.origin};
    return true;
}

static bool receive_detail(struct session *session, struct wire_header header)
{
    struct object_view *object = session->visited;
    if (!object)
        return false;
    if (header.kind == WIRE_LOOK)
        return receive(session, &object->look, sizeof object->look) &&
               object->look.texture < (int32_t)session->script->art.textures.count;
    if (header.kind == WIRE_CORNER)
        return receive(session, APPEND(&session->view_memory, object->corners),
                       sizeof(struct wire_corner));
    char *text = arena_alloc(&session->view_memory, header.size, 1);
    object->text = text;
    return receive(session, text, header.size);
}

/* The command's own copy of a piece of art that the driver has at this address. */
static const void *own_piece(const struct session *session, const void *address)
{
    size_t piece = address ? map_find(&session->pieces, &address, sizeof address) : NONE;
    return piece == NONE ? NULL : session->own_pieces.at[piece];
}

static bool receive_prims(struct session *session, size_t size)
{
    morf_prim *prims = arena_alloc(&session->drawing_memory, size, 1);
    size_t count = size / sizeof *prims;
    if (!receive(session, prims, size))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (prims[i].kind == MORF_PRIM_DATA)
            continue;
        prims[i].image = own_piece(session, prims[i].image);
        prims[i].palette = own_piece(session, prims[i].palette);
    }
    session->prims = prims;
    session->drawing = (struct drawing){prims, count};
    return true;
}

static bool receive_path(struct session *session, size_t size)
{
    struct arena *arena = session->diag->arena;
    void *bytes = arena_alloc(&session->drawing_memory, size, 1);
    if (!receive(session, bytes, size))
        return false;
    size_t index = map_find(&session->paths, bytes, size);
    if (index == NONE) {
        const void *kept = memcpy(arena_alloc(arena, size, 1), bytes, size);
        index = map_intern(arena, &session->paths, kept, size, session->path_data.count);
        *APPEND(arena, session->path_data) = kept;
    }
    session->last_path = session->path_data.at[index];
    return true;
}

static bool receive_link(struct session *session)
{
    struct wire_link link;
    if (!receive(session, &link, sizeof link) || link.target > LINK_COUNT ||
        link.offset + sizeof(union link) > session->drawing.count * sizeof(morf_prim))
        return false;
    union link path = {session->last_path};
    memcpy((char *)session->prims + link.offset,
           link.target < LINK_COUNT ? &runtime_links[link.target] : &path, sizeof path);
    return true;
}

static bool receive_record(struct session *session, struct wire_header header)
{
    switch (header.kind) {
    case WIRE_ADDRESS:
        return receive_address(session);
    case WIRE_EVENT:
        return receive_event(session);
    case WIRE_NUMBER:
        return receive(session, &session->number, sizeof session->number);
    case WIRE_PLAYING:
        return receive_playing(session);
    case WIRE_OBJECT:
        return receive_object(session);
    case WIRE_LOOK:
    case WIRE_TEXT:
    case WIRE_CORNER:
        return receive_detail(session, header);
    case WIRE_PRIMS:
        return receive_prims(session, header.size);
    case WIRE_PATH:
        return receive_path(session, header.size);
    case WIRE_LINK:
        return receive_link(session);
    default:
        return false;
    }
}

/* With bytes that follow the request. */
static void ask_with(struct session *session, enum wire_order order, size_t target, int32_t value,
                     const void *bytes, size_t size)
{
    if (session->failed)
        return;
    struct wire_request request = {order, (uint32_t)target, value, (uint32_t)size};
    if (session->keeps_orders && order < WIRE_FIRST_QUESTION)
        *APPEND(session->diag->arena, session->orders) = (struct kept_order){
            request, size ? arena_copy(session->diag->arena, bytes, size) : NULL};
    bool alive = send_bytes(session, &request, sizeof request) && send_bytes(session, bytes, size);

    struct wire_header header;
    while (alive && receive(session, &header, sizeof header)) {
        if (header.kind == WIRE_DONE)
            return;
        alive = receive_record(session, header);
    }
    end_driver(session, false);
}

static void ask(struct session *session, enum wire_order order, size_t target, int32_t value)
{
    ask_with(session, order, target, value, NULL, 0);
}

static void send_loaded_actions(struct session *session)
{
    struct arena *arena = session->diag->arena;
    struct buffer bank =
        bank_write_with(arena, &(struct art){0}, bank_actions(arena, session->script));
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

int session_touch(struct session *session, struct probe_touch call)
{
    session->number = MORF_NONE;
    ask_with(session, WIRE_TOUCH, 0, 0, &call, sizeof call);
    return (int)session->number;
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

struct drawing session_draw(struct session *session)
{
    arena_free(&session->drawing_memory);
    session->drawing = (struct drawing){0};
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
