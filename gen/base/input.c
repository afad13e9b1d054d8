#include "base/input.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/observer.h"

enum { MEBIBYTE = 1 << 20 };

void input_record(struct diag *diag, const char *path)
{
    if (map_find_name(&diag->known_inputs, path) != NONE)
        return;
    const char *copy = arena_copy(diag->arena, path, strlen(path));
    map_intern_name(diag->arena, &diag->known_inputs, copy, diag->inputs.count);
    *APPEND(diag->arena, diag->inputs) = copy;
}

/* Reads to the end, since a pipe has no size. Returns 0 or an error number. */
static int read_all(struct arena *arena, int descriptor, size_t limit, struct input_file *file)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 || fcntl(descriptor, F_SETFL, 0) != 0)
        return errno;
    if (S_ISDIR(status.st_mode))
        return EISDIR;
    if ((uintmax_t)status.st_size > limit)
        return EFBIG;

    size_t size = 0, capacity = (size_t)status.st_size + 1;
    uint8_t *bytes = arena_alloc(arena, capacity, 1);
    for (;;) {
        ssize_t count = read(descriptor, bytes + size, capacity - size);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return errno;
        size += count < 0 ? 0 : (size_t)count;
        if (size > limit)
            return EFBIG;
        if (size == capacity) {
            capacity = capacity * 2 + BUFSIZ;
            bytes = memcpy(arena_alloc(arena, capacity, 1), bytes, size);
        }
    }
    file->bytes = bytes;
    file->size = size;
    return 0;
}

/* Returns 0 or an error number. */
static int read_path(struct diag *diag, size_t limit, struct input_file *file)
{
    struct observer *editor = diag->observer;
    const char *unsaved = editor ? editor->unsaved_text(editor, file->path, &file->size) : NULL;
    if (unsaved) {
        file->bytes = (const uint8_t *)arena_copy(diag->arena, unsaved, file->size);
        return file->size > limit ? EFBIG : 0;
    }
    /* O_NONBLOCK, or opening a pipe that nothing writes to would hang. */
    int descriptor = open(file->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    int error = read_all(diag->arena, descriptor, limit, file);
    close(descriptor);
    return error;
}

bool input_read(struct diag *diag, struct location at, const char *path, size_t limit,
                struct input_file *file)
{
    input_record(diag, path);
    *file = (struct input_file){.path = path};
    int error = read_path(diag, limit, file);
    if (error == EFBIG && limit % MEBIBYTE == 0)
        diag_error(diag, at, "\"%s\" is larger than the limit of %zu MiB", path, limit / MEBIBYTE);
    else if (error == EFBIG)
        diag_error(diag, at, "\"%s\" is larger than the limit of %zu bytes", path, limit);
    else if (error)
        diag_error(diag, at, "cannot read \"%s\": %s", path, strerror(error));
    return !error && file->bytes;
}

const char *path_beside(struct arena *arena, const char *base, const char *written)
{
    const char *slash = strrchr(base, '/');
    bool absolute = written[0] == '/' || written[0] == '\\';
    size_t folder_size = slash && !absolute ? (size_t)(slash - base) + 1 : 0;
    char *path = arena_printf(arena, "%.*s%s", (int)folder_size, base, written);
    for (char *letter = path + folder_size; *letter; letter++) {
        if (*letter == '\\')
            *letter = '/';
    }
    return path;
}
