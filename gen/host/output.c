#include "host/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/embedded.h"
#include "base/input.h"
#include "host/interrupt.h"

static const struct location nowhere;

/* One file on its way. */
struct staged {
    const struct output *output;
    enum { STAGED_FILE, STAGED_UNCHANGED, STAGED_DEVICE } kind;
    const char *target; /* past any symbolic link, which then stays one */
    char *temporary;    /* beside the target */
    bool temporary_exists;
    mode_t mode;
};

struct transaction {
    struct diag *diag;
    LIST(struct staged) files;
    LIST(const char *) new_folders;
};

struct output output_of(const char *path, struct buffer contents)
{
    return (struct output){.path = path, .bytes = buffer_text(&contents), .size = contents.size};
}

struct outputs outputs_embedded(struct arena *arena, const char *prefix, const char *folder)
{
    struct outputs outputs = {0};
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (strncmp(file->path, prefix, strlen(prefix)) != 0)
            continue;
        const char *path = path_in(arena, folder, strrchr(file->path, '/') + 1);
        *APPEND(arena, outputs.list) = (struct output){path, file->bytes, file->size, NULL, true};
    }
    return outputs;
}

const char *path_in(struct arena *arena, const char *folder, const char *name)
{
    size_t size = strlen(folder);
    return arena_printf(arena, size && folder[size - 1] != '/' ? "%s/%s" : "%s%s", folder, name);
}

int write_and_close(int descriptor, const char *bytes, size_t size)
{
    if (descriptor < 0)
        return errno;
    int error = 0;
    while (size && !error) {
        ssize_t count = write(descriptor, bytes, size);
        if (count < 0) {
            error = errno;
        } else {
            bytes += count;
            size -= (size_t)count;
        }
    }
    return close(descriptor) != 0 && !error ? errno : error;
}

/* Whether the file starts with these bytes, and if `whole`, has no more. */
static bool file_holds(const char *path, const char *bytes, size_t size, bool whole, bool is_text)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    size_t same = 0;
    for (; same < size; same++) {
        int byte = getc_unlocked(file);
        if (is_text && byte == '\r' && bytes[same] == '\n')
            byte = getc_unlocked(file);
        if (byte != (unsigned char)bytes[same])
            break;
    }
    bool holds = same == size && (!whole || getc_unlocked(file) == EOF);
    fclose(file);
    return holds;
}

static bool is_current(const struct output *output)
{
    return file_holds(output->path, output->bytes, output->size, true, output->is_text);
}

bool output_check(struct diag *diag, const struct output *outputs, size_t count)
{
    size_t errors = diag->errors;
    for (const struct output *output = outputs; output < outputs + count; output++) {
        if (access(output->path, R_OK) != 0)
            diag_error(diag, nowhere, "cannot read \"%s\": %s", output->path, strerror(errno));
        else if (!is_current(output))
            diag_error(diag, nowhere, "\"%s\" is stale", output->path);
    }
    if (diag->errors > errors)
        diag_note(diag, nowhere, "run the same command without --check to regenerate");
    return diag->errors == errors;
}

static bool is_input(const struct diag *diag, const struct stat *file)
{
    EACH (path, diag->inputs) {
        struct stat input;
        if (stat(*path, &input) == 0 && input.st_dev == file->st_dev &&
            input.st_ino == file->st_ino)
            return true;
    }
    return false;
}

/* Why the file that is there must stay, or NULL. */
static const char *protection(const struct diag *diag, const struct output *output,
                              const struct stat *status)
{
    const char *signature = output->signature;
    if (is_input(diag, status))
        return "it is the script, or a file that the script reads";
    if (access(output->path, W_OK) != 0)
        return strerror(errno);
    if (signature && status->st_size &&
        !file_holds(output->path, signature, strlen(signature), false, false))
        return "morf did not generate the file that is there; move it, or pick another -o or "
               "--name";
    return NULL;
}

static bool refuse(struct transaction *transaction, const struct output *output, const char *why)
{
    diag_error(transaction->diag, nowhere, "cannot write \"%s\": %s", output->path, why);
    return false;
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Decides how to write a file, and changes nothing yet. */
static bool plan(struct transaction *transaction, const struct output *output)
{
    struct arena *arena = transaction->diag->arena;
    struct staged file = {.output = output, .mode = new_file_mode()};
    struct stat status;
    if (stat(output->path, &status) != 0) {
        if (errno != ENOENT)
            return refuse(transaction, output, strerror(errno));
    } else if (S_ISDIR(status.st_mode)) {
        return refuse(transaction, output, strerror(EISDIR));
    } else if (!S_ISREG(status.st_mode)) {
        file.kind = STAGED_DEVICE;
    } else if (is_current(output)) {
        file.kind = STAGED_UNCHANGED;
    } else {
        const char *why = protection(transaction->diag, output, &status);
        if (why)
            return refuse(transaction, output, why);
        file.mode = status.st_mode & 0777;
    }

    char resolved[PATH_MAX];
    file.target =
        arena_printf(arena, "%s", realpath(output->path, resolved) ? resolved : output->path);
    *APPEND(arena, transaction->files) = file;
    return true;
}

/* Those that lead to the file. Another run may be making them too. */
static int make_folders(struct transaction *transaction, struct staged *file)
{
    struct arena *arena = transaction->diag->arena;
    const char *path = file->kind == STAGED_FILE ? file->target : "";
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        const char *folder = arena_copy(arena, path, (size_t)(slash - path));
        int error = mkdir(folder, 0777) == 0 ? 0 : errno;
        if (!error)
            *APPEND(arena, transaction->new_folders) = folder;
        else if (access(folder, F_OK) != 0)
            return error;
    }
    return 0;
}

/* Only once the folders exist can a new file's path be resolved, or prove to be one of them. */
static int resolve(struct transaction *transaction, struct staged *file)
{
    struct arena *arena = transaction->diag->arena;
    struct stat status;
    char folder[PATH_MAX];
    if (file->kind != STAGED_FILE)
        return 0;
    if (stat(file->target, &status) == 0 && S_ISDIR(status.st_mode))
        return EISDIR;
    if (!realpath(path_beside(arena, file->target, "."), folder))
        return errno;
    const char *slash = strrchr(file->target, '/');
    file->target = path_in(arena, folder, slash ? slash + 1 : file->target);
    file->temporary = arena_printf(arena, "%s/.morf-XXXXXX", folder);
    return 0;
}

static bool are_distinct(struct transaction *transaction)
{
    EACH (file, transaction->files) {
        for (const struct staged *earlier = transaction->files.at; earlier < file; earlier++) {
            if (file->kind != STAGED_DEVICE && strcmp(earlier->target, file->target) == 0)
                return refuse(transaction, file->output,
                              "two of the files to write have this path");
        }
    }
    return true;
}

static int stage(struct transaction *transaction, struct staged *file)
{
    (void)transaction;
    if (file->kind != STAGED_FILE)
        return 0;
    int descriptor = mkstemp(file->temporary);
    file->temporary_exists = descriptor >= 0;
    /* Some file systems have no modes, so this may fail. */
    if (file->temporary_exists)
        fchmod(descriptor, file->mode);
    return write_and_close(descriptor, file->output->bytes, file->output->size);
}

static struct timespec modified(const struct stat *status)
{
#ifdef __APPLE__
    return status->st_mtimespec;
#else
    return status->st_mtim;
#endif
}

static bool is_newer(const char *path, const struct stat *than)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    struct timespec one = modified(&status), other = modified(than);
    return one.tv_sec != other.tv_sec ? one.tv_sec > other.tv_sec : one.tv_nsec > other.tv_nsec;
}

/* Whether make would hold it to be out of date. */
static bool looks_stale(const struct diag *diag, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    EACH (input, diag->inputs) {
        if (is_newer(*input, &status))
            return true;
    }
    return diag->program && is_newer(diag->program, &status);
}

static int commit(struct transaction *transaction, struct staged *file)
{
    if (file->kind == STAGED_UNCHANGED && looks_stale(transaction->diag, file->target))
        utimensat(AT_FDCWD, file->target, NULL, 0);
    if (file->kind == STAGED_FILE && rename(file->temporary, file->target) != 0)
        return errno;
    file->temporary_exists = false;
    return 0;
}

static int send_to_device(struct transaction *transaction, struct staged *file)
{
    (void)transaction;
    const struct output *output = file->output;
    if (file->kind != STAGED_DEVICE)
        return 0;
    return write_and_close(open(output->path, O_WRONLY), output->bytes, output->size);
}

static bool for_all(struct transaction *transaction,
                    int (*step)(struct transaction *, struct staged *))
{
    EACH (file, transaction->files) {
        int error = step(transaction, file);
        if (error)
            return refuse(transaction, file->output, strerror(error));
    }
    return true;
}

static void roll_back(struct transaction *transaction)
{
    EACH (file, transaction->files) {
        if (file->temporary_exists)
            unlink(file->temporary);
    }
    while (transaction->new_folders.count)
        rmdir(transaction->new_folders.at[--transaction->new_folders.count]);
}

bool output_write(struct diag *diag, const struct output *outputs, size_t count)
{
    struct transaction transaction = {.diag = diag};
    bool allowed = true;
    for (size_t i = 0; i < count; i++)
        allowed &= plan(&transaction, &outputs[i]);
    /* A pipe may block for ever, so it is written while an interrupt still works at once. */
    if (!allowed || !for_all(&transaction, send_to_device))
        return false;

    interrupt_hold();
    bool written = for_all(&transaction, make_folders) && for_all(&transaction, resolve) &&
                   are_distinct(&transaction) && for_all(&transaction, stage) &&
                   !interrupt_came() && for_all(&transaction, commit);
    if (!written)
        roll_back(&transaction);
    interrupt_release();
    return written;
}
