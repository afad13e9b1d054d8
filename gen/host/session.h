/* A script's generated code, running in a child process. If that dies, the session reports it once
 * and sets `failed`; later calls then do nothing, and see an empty layout. */
#ifndef GEN_HOST_SESSION_H
#define GEN_HOST_SESSION_H

#include <sys/types.h>

#include "host/probe.h"
#include "host/wire.h"
#include "model/script.h"
#include "morf_key.h"

struct fallen_signal {
    size_t signal;
    uint64_t tick;
};

struct object_view {
    bool visible;
    morf_point origin;
    /* The rest means something only if there are corners. */
    LIST(struct wire_corner) corners;
    struct wire_look look;
    const char *text;
};

struct view {
    bool *playing; /* for each action, as any_action numbers them */
    struct object_view *objects;
};

struct prim_list {
    morf_prim *prims; /* pointing at the script's own art */
    size_t count;
};

struct kept_order {
    struct wire_request request;
    const void *bytes;
};

struct session {
    struct diag *diag;
    const struct script *script;
    bool failed;
    uint32_t screen_width, screen_height; /* as the latest cue has set them */
    uint64_t tick;
    uint64_t last_end;                  /* the latest tick on which an action ended */
    LIST(struct fallen_signal) signals; /* they pile up until the caller empties the list */
    struct {
        int32_t x, y;
        bool down;
    } pointer;         /* as it was last reported */
    bool keeps_orders; /* while set, requests that change the layout are added to `orders` */
    LIST(struct kept_order) orders;

    /* Private. */
    pid_t driver;
    FILE *answers;
    LIST(const uint8_t *) own_pieces; /* with each pane of a mosaic by itself */
    struct map pieces;                /* those, by their address in the driver */
    size_t pieces_loaded;
    struct map paths; /* by their bytes, so that equal shapes have equal records */
    LIST(const void *) path_data;
    const void *last_path;
    morf_prim *prims; /* those of `drawing` */
    struct arena view_memory, drawing_memory;
    struct view view;
    struct prim_list drawing;
    struct object_view *visited;
    double number;
};

/* A layout fresh from init, in diag's arena; or NULL after reporting an error. */
struct session *session_open(struct diag *diag, const struct script *script);

/* Returns whether all went well, from first to last. */
bool session_close(struct session *session);

void session_restart(struct session *session);

/* Any cue; an `expect` does nothing. */
void session_cue(struct session *session, const struct cue *cue);

/* Returns whether the loaded action started. */
bool session_perform(struct session *session, const struct cue *cue);

void session_advance(struct session *session, uint32_t ticks);

/* Whether time can change anything. */
bool session_is_busy(struct session *session);

int32_t session_input(struct session *session, size_t input);

/* The object that has the focus, or NONE. */
size_t session_focus(struct session *session);

/* The present value of a number of an object whose size a test expects, or of its ancestors. */
double session_number(struct session *session, size_t object, channel_id channel);

/* Each result lasts until the next call of the same function. */
struct view session_view(struct session *session);
struct prim_list session_draw(struct session *session);

/* Whether any action is. This takes a new view. */
bool session_is_playing(struct session *session);

/* The name of the texture that an object shows, or NULL. */
const char *session_texture(const struct session *session, size_t object);

#endif
