/* The state of `play`: the last good version of the script, and how the user is looking at it. */
#ifndef GEN_PLAY_PLAYER_H
#define GEN_PLAY_PLAYER_H

#include "check/load.h"
#include "host/frame.h"
#include "host/run.h"
#include "play/canvas.h"
#include "play/timeline.h"
#include "play/watch.h"

/* A row of the list: an action, an input, a loaded action, a call or a clip. */
struct control {
    const char *label;
    struct cue cue;    /* CUE_PLAY, CUE_INPUT, CUE_PERFORM, CUE_RAISE or CUE_CLIP */
    int32_t low, high; /* of an input's slider */
};

struct version {
    struct arena arena;
    struct diag diag;
    const struct script *script;
    struct timeline timeline;
    struct frame frame;
    LIST(struct control) controls; /* the actions come first */
};

enum part { PART_STAGE, PART_LIST, PART_KEYS, PART_BAR, PART_STATUS, PART_COUNT };

struct player {
    const char *path;
    struct load_options options;
    const struct run_request *request;
    struct watch watch;
    struct version *version;
    char *errors; /* of the latest save, or NULL; from malloc */

    bool paused, looping, outlined, bare, closed;
    bool keeps_input; /* from a layout that would take the pointer or the keys */
    bool layout_held; /* the pointer was pressed on the layout, and is still down */
    size_t selected, first_row;
    double zoom;         /* 0 to fit the stage */
    double pan_x, pan_y; /* in the script's pixels */
    struct box parts[PART_COUNT];
    enum part held; /* where the pointer was last pressed */
};

/* Loads the script, and prints what is wrong with it. After an error, the last version stays. */
bool player_load(struct player *player);

void player_free(struct player *player);

#endif
