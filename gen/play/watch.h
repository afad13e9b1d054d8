/* Noticing that files were saved, whether in place or by a rename, or have come or gone. */
#ifndef GEN_PLAY_WATCH_H
#define GEN_PLAY_WATCH_H

#include <stdbool.h>

#include "base/map.h"

struct watched_file {
    const char *path;
    uint64_t stamp;
};

/* Start one as `{.arena = arena}`. */
struct watch {
    struct arena *arena;
    LIST(struct watched_file) files;
    struct map known;
    bool settling;
};

/* Does nothing for a path that is watched already, so a save during a reload still counts. */
void watch_add(struct watch *watch, const char *path);

/* True once after a change, when a poll finds no more of it: a save is seldom one write. */
bool watch_poll(struct watch *watch);

#endif
