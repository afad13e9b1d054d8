#include "play/respond.h"

#include <ctype.h>
#include <math.h>

#include "play/forward.h"

enum { FRAME_TICKS = 5, SCRUB_TICKS = 30, INPUT_NOTCHES = 20 };

const char *const key_help[KEY_LINES][2] = {
    {"↑ ↓ Enter", "pick, play"}, {"1 … 9", "play action"}, {"Backspace", "stop action"},
    {"[ ] { }", "change input"}, {"Space", "pause"},       {", . < >", "step frame, tick"},
    {"← → Home End", "scrub"},   {"L  R", "loop, reset"},  {"+ - 0", "zoom, fit"},
    {"O", "outlines"},           {"Tab", "hide overlay"},  {"Q", "quit"},
};

const char *const forwarded_key_help[KEY_LINES][2] = {
    {"mouse, wheel", "touch, scroll"},
    {"← → ↑ ↓", "move focus"},
    {"Tab", "next"},
    {"Enter", "press"},
    {"Esc", "back"},
    {"I", "player's keys"},
    {"1 … 9", "play action"},
    {"Space", "pause"},
    {"R", "reset"},
    {"+ - 0", "zoom, fit"},
    {"O", "outlines"},
    {"Q", "quit"},
};

static const struct control *selected_control(const struct player *player)
{
    const struct version *version = player->version;
    return version->controls.count ? &version->controls.at[player->selected] : NULL;
}

static void move_selection(struct player *player, int rows)
{
    double last = (double)player->version->controls.count - 1;
    player->selected = (size_t)fmax(0, fmin(last, (double)player->selected + rows));
}

static void activate(struct player *player)
{
    struct timeline *timeline = &player->version->timeline;
    const struct control *control = selected_control(player);
    if (!control || control->cue.kind == CUE_INPUT)
        return;
    struct cue cue = control->cue;
    if (cue.kind == CUE_RAISE && timeline->raised[cue.target])
        cue.kind = CUE_LOWER;
    timeline_add(timeline, cue);
}

static void stop_action(struct player *player)
{
    const struct control *control = selected_control(player);
    if (control && control->cue.kind == CUE_PLAY)
        timeline_add(&player->version->timeline,
                     (struct cue){.kind = CUE_STOP, .target = control->cue.target});
}

static void set_input(struct player *player, const struct control *control, double value)
{
    struct timeline *timeline = &player->version->timeline;
    struct cue cue = control->cue;
    cue.value = (int32_t)fmax(INT32_MIN, fmin(INT32_MAX, round(value)));
    if (cue.value != session_input(timeline->session, cue.target))
        timeline_add(timeline, cue);
}

/* The selected input, or else the first. */
static void nudge_input(struct player *player, int direction, bool fine)
{
    const struct script *script = player->version->script;
    if (!script->inputs.count)
        return;
    if (selected_control(player)->cue.kind != CUE_INPUT)
        player->selected = script->actions.count;
    const struct control *control = selected_control(player);
    double notch = fine ? 1 : ceil(((double)control->high - control->low) / INPUT_NOTCHES);
    set_input(player, control,
              (double)session_input(player->version->timeline.session, control->cue.target) +
                  direction * notch);
}

static void pause_at(struct player *player, uint64_t tick, int offset)
{
    player->paused = true;
    timeline_seek(&player->version->timeline, (int64_t)tick + offset);
}

static void step(struct player *player, int ticks)
{
    struct timeline *timeline = &player->version->timeline;
    pause_at(player, timeline->session->tick, ticks < 0 ? ticks : 0);
    if (ticks > 0)
        timeline_advance(timeline, (uint64_t)ticks);
}

static void respond_to_time_key(struct player *player, int key)
{
    static const struct {
        int key, ticks;
    } steps[] = {{'<', -1}, {',', -FRAME_TICKS}, {KEY_LEFT, -SCRUB_TICKS},
                 {'>', 1},  {'.', FRAME_TICKS},  {KEY_RIGHT, SCRUB_TICKS}};
    struct timeline *timeline = &player->version->timeline;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i].key == key)
            step(player, steps[i].ticks);
    }
    if (key == KEY_HOME || key == KEY_END)
        pause_at(player, key == KEY_HOME ? timeline->start : timeline->end, 0);
    if (key == 'r')
        timeline_clear(timeline);
    player->paused ^= key == ' ';
    player->looping ^= key == 'l';
}

static void respond_to_view_key(struct player *player, int key)
{
    if (key == '+' || key == '=' || key == '-')
        player->zoom = geometry_next_zoom(player, key != '-');
    if (key == '0')
        player->zoom = player->pan_x = player->pan_y = 0;
    player->outlined ^= key == 'o';
    player->bare ^= key == KEY_TAB || key == KEY_BACK_TAB;
    player->closed |= key == 'q' || key == KEY_ESCAPE;
}

static void respond_to_list_key(struct player *player, int key)
{
    if (key >= '1' && key <= '9' && (size_t)(key - '1') < player->version->script->actions.count) {
        player->selected = (size_t)(key - '1');
        activate(player);
    }
    if (key == KEY_UP || key == KEY_DOWN)
        move_selection(player, key == KEY_UP ? -1 : 1);
    if (key == KEY_ENTER)
        activate(player);
    if (key == KEY_BACKSPACE)
        stop_action(player);
    if (key == '[' || key == ']' || key == '{' || key == '}')
        nudge_input(player, key == '[' || key == '{' ? -1 : 1, key == '{' || key == '}');
}

static enum part part_at(const struct player *player, struct gesture gesture)
{
    enum part part = 0;
    while (part < PART_COUNT && !box_holds(player->parts[part], gesture.x, gesture.y))
        part++;
    return part;
}

/* 0 to 1. */
static double share_of(struct box box, int x)
{
    struct box track = geometry_track(box);
    return fmax(0, fmin(1, (double)(x - track.x) / track.width));
}

static void press(struct player *player, struct gesture gesture)
{
    player->held = part_at(player, gesture);
    if (player->held != PART_LIST)
        return;
    size_t row = player->first_row + (size_t)(gesture.y - player->parts[PART_LIST].y) / ROW_HEIGHT;
    if (row < player->version->controls.count) {
        player->selected = row;
        activate(player);
    } else {
        player->held = PART_COUNT;
    }
}

static void drag(struct player *player, struct gesture gesture)
{
    const struct timeline *timeline = &player->version->timeline;
    const struct control *control = selected_control(player);
    if (player->held == PART_STAGE) {
        player->pan_x += gesture.dx / geometry_zoom(player);
        player->pan_y += gesture.dy / geometry_zoom(player);
    } else if (player->held == PART_BAR) {
        double share = share_of(player->parts[PART_BAR], gesture.x);
        double ticks = round(share * (double)(timeline->end - timeline->start));
        pause_at(player, timeline->start + (uint64_t)ticks, 0);
    } else if (player->held == PART_LIST && control && control->cue.kind == CUE_INPUT) {
        double share = share_of(player->parts[PART_LIST], gesture.x);
        set_input(player, control, control->low + share * ((double)control->high - control->low));
    }
}

void respond(struct player *player, struct gesture gesture)
{
    if (forward_gesture(player, gesture))
        return;
    int key = gesture.key < KEY_UP ? tolower(gesture.key) : gesture.key;
    switch (gesture.kind) {
    case GESTURE_KEY:
        respond_to_time_key(player, key);
        respond_to_view_key(player, key);
        respond_to_list_key(player, key);
        break;
    case GESTURE_PRESS:
        press(player, gesture);
        drag(player, gesture);
        break;
    case GESTURE_DRAG:
        drag(player, gesture);
        break;
    case GESTURE_WHEEL:
        if (part_at(player, gesture) == PART_LIST)
            move_selection(player, -gesture.dy);
        else if (gesture.dy)
            player->zoom = geometry_next_zoom(player, gesture.dy > 0);
        break;
    case GESTURE_CLOSE:
        player->closed = true;
        break;
    case GESTURE_RELEASE:
    case GESTURE_HOVER:
    case GESTURE_EXPOSE:
        break;
    }
}
