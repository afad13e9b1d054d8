#include "play/watch.h"

#include <string.h>
#include <sys/stat.h>

#include "art/folder.h"

/* A folder only exists or not, since editors keep their own files in it. */
static uint64_t stamp_of(struct arena *scratch, struct folders *folders, const char *path)
{
    /* Art that was missing may arrive under another spelling, such as ".PNG". */
    const char *found = folder_find(&(struct diag){.arena = scratch}, folders, path);
    struct stat status;
    if (!found || stat(found, &status) != 0)
        return 0;
    int64_t facts[] = {(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec};
    return S_ISDIR(status.st_mode) ? 1 : hash_bytes(facts, sizeof facts);
}

void watch_add(struct watch *watch, const char *path)
{
    if (map_find_name(&watch->known, path) != NONE)
        return;
    const char *copy = arena_copy(watch->arena, path, strlen(path));
    map_intern_name(watch->arena, &watch->known, copy, watch->files.count);
    struct arena scratch = {0};
    struct folders folders = {0};
    uint64_t stamp = stamp_of(&scratch, &folders, copy);
    *APPEND(watch->arena, watch->files) = (struct watched_file){copy, stamp};
    arena_free(&scratch);
}

bool watch_poll(struct watch *watch)
{
    bool was_settling = watch->settling;
    watch->settling = false;
    struct arena scratch = {0};
    struct folders folders = {0};
    EACH (file, watch->files) {
        uint64_t stamp = stamp_of(&scratch, &folders, file->path);
        watch->settling |= stamp != file->stamp;
        file->stamp = stamp;
    }
    arena_free(&scratch);
    return was_settling && !watch->settling;
}
