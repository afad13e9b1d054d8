#include "play/forward.h"

#include <math.h>

#include "play/geometry.h"

enum { WHEEL_PIXELS = 40 };

bool layout_takes_input(const struct player *player)
{
    const struct script *script = player->version->script;
    return script_takes_pointer(script) || script_takes_keys(script);
}

/* Using the layout is no use while its time stands still. */
static void give(struct player *player, struct cue cue)
{
    cue.target = NONE;
    player->paused = player->looping = false;
    timeline_add_live(&player->version->timeline, cue);
}

static struct cue pointer_cue(const struct player *player, enum cue_kind kind,
                              struct gesture gesture)
{
    struct box screen = geometry_screen(player);
    double zoom = geometry_zoom(player);
    return (struct cue){kind, .numbers = {floor((gesture.x - screen.x) / zoom),
                                          floor((gesture.y - screen.y) / zoom)}};
}

static void point(struct player *player, struct gesture gesture)
{
    const struct session *session = player->version->timeline.session;
    struct cue cue = pointer_cue(player, CUE_POINT, gesture);
    if (cue.numbers[0] != session->pointer.x || cue.numbers[1] != session->pointer.y)
        give(player, cue);
}

static bool forward_pointer(struct player *player, struct gesture gesture)
{
    const struct timeline *timeline = &player->version->timeline;
    bool is_over = box_holds(player->parts[PART_STAGE], gesture.x, gesture.y);
    if (gesture.kind == GESTURE_PRESS && is_over) {
        player->layout_held = true;
        give(player, pointer_cue(player, CUE_PRESS, gesture));
    } else if (gesture.kind == GESTURE_DRAG && player->layout_held) {
        point(player, gesture);
    } else if (gesture.kind == GESTURE_RELEASE && player->layout_held) {
        player->layout_held = false;
        give(player, (struct cue){.kind = CUE_RELEASE});
    } else if (gesture.kind == GESTURE_WHEEL && is_over) {
        point(player, gesture);
        give(player, (struct cue){CUE_WHEEL, .numbers = {gesture.dx * WHEEL_PIXELS,
                                                         -gesture.dy * WHEEL_PIXELS}});
    } else if (gesture.kind == GESTURE_HOVER) {
        /* A pointer that only passes over must not cut short what is being watched. */
        if (!player->paused && !player->looping && timeline->applied == timeline->moments.count)
            point(player, gesture);
    } else {
        return false;
    }
    return true;
}

static bool forward_key(struct player *player, int key)
{
    static const struct {
        int key;
        enum morf_key meaning;
    } keys[] = {{KEY_TAB, MORF_KEY_NEXT},      {KEY_BACK_TAB, MORF_KEY_PREVIOUS},
                {KEY_LEFT, MORF_KEY_LEFT},     {KEY_RIGHT, MORF_KEY_RIGHT},
                {KEY_UP, MORF_KEY_UP},         {KEY_DOWN, MORF_KEY_DOWN},
                {KEY_ENTER, MORF_KEY_ENTER},   {KEY_ESCAPE, MORF_KEY_BACK},
                {KEY_BACKSPACE, MORF_KEY_BACK}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].key == key) {
            give(player, (struct cue){CUE_KEY, .value = (int32_t)keys[i].meaning});
            return true;
        }
    }
    return false;
}

bool forward_gesture(struct player *player, struct gesture gesture)
{
    const struct script *script = player->version->script;
    if (gesture.kind == GESTURE_KEY && (gesture.key == 'i' || gesture.key == 'I')) {
        forward_pointer(player, (struct gesture){.kind = GESTURE_RELEASE});
        player->keeps_input = !player->keeps_input;
        return true;
    }
    if (player->keeps_input)
        return false;
    if (gesture.kind == GESTURE_KEY)
        return script_takes_keys(script) && forward_key(player, gesture.key);
    return script_takes_pointer(script) && forward_pointer(player, gesture);
}
