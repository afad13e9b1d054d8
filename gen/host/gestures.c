/* The pointer and the keys, in a session. */
#include <math.h>

#include "host/box.h"

bool session_pointer(struct session *session, int32_t x, int32_t y, bool down)
{
    session->pointer.x = x;
    session->pointer.y = y;
    session->pointer.down = down;
    return session_touch(session, (struct probe_touch){PROBE_POINTER, x, y, down}) > 0;
}

void session_wheel(struct session *session, int32_t dx, int32_t dy)
{
    session_touch(session, (struct probe_touch){PROBE_WHEEL, dx, dy, 0});
}

void session_key(struct session *session, enum morf_key key)
{
    session_touch(session, (struct probe_touch){PROBE_KEY, 0, 0, (int32_t)key});
}

static size_t object_of(int answer)
{
    return answer < 0 ? NONE : (size_t)answer;
}

size_t session_hit(struct session *session, int32_t x, int32_t y)
{
    return object_of(session_touch(session, (struct probe_touch){PROBE_HIT, x, y, 0}));
}

size_t session_focus(struct session *session)
{
    return object_of(session_touch(session, (struct probe_touch){PROBE_FOCUS, 0, 0, 0}));
}

void session_gesture(struct session *session, const struct cue *cue)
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
        session_wheel(session, x, y);
    else if (cue->kind == CUE_KEY)
        session_key(session, (enum morf_key)cue->value);
    else
        session_touch(session,
                      (struct probe_touch){PROBE_ITEMS, (int32_t)cue->target, 0, cue->value});
}
