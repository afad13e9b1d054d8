#include "host/exchange.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "host/links.h"
#include "model/loaded.h"

static const struct location nowhere;

void end_driver(struct session *session, bool expected)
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
    session->drawing = (struct prim_list){prims, count};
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

void ask_with(struct session *session, enum wire_order order, size_t target, int32_t value,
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

void ask(struct session *session, enum wire_order order, size_t target, int32_t value)
{
    ask_with(session, order, target, value, NULL, 0);
}
