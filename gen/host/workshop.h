/* A temporary folder in which generated code meets the user's C compiler. */
#ifndef GEN_HOST_WORKSHOP_H
#define GEN_HOST_WORKSHOP_H

#include <sys/types.h>

#include "base/buffer.h"
#include "base/diag.h"
#include "base/embedded.h"

struct workshop {
    struct diag *diag;
    const char *folder;
};

/* Makes the folder, with the runtime's headers in it; false after reporting an error. Close it in
 * either case. Until then an interrupt waits, so that no file is left behind. */
bool workshop_open(struct workshop *shop, struct diag *diag);
void workshop_close(struct workshop *shop);

bool workshop_put(const struct workshop *shop, const char *name, const char *bytes, size_t size);

/* Under the last part of its path. */
bool workshop_put_embedded(const struct workshop *shop, const struct embedded_file *file);

/* Whether it is a file of the runtime whose name ends so. */
bool is_runtime_file(const struct embedded_file *file, const char *ending);

/* The value of an environment variable, unless it is unset or blank. */
const char *variable_or(const char *name, const char *fallback);

/* As in make, CC is shell text, and so may carry flags. */
const char *chosen_compiler(const char *fallback);

enum compilation {
    COMPILATION_DONE,
    COMPILATION_NO_COMPILER, /* not reported */
    COMPILATION_REJECTED,    /* reported, with what the compiler said */
    COMPILATION_STOPPED      /* by an interrupt, or by an error that is reported */
};

/* Runs a shell command that calls `compiler`, with the folder as $1. */
enum compilation workshop_compile(const struct workshop *shop, const char *compiler,
                                  const char *command);

/* Such a command, which compiles each NAME.c to NAME.c.o, on several processors. */
const char *command_for_each(struct arena *arena, const char *compiler, const char *const *names,
                             size_t count);

/* In a process group of its own, so that an interrupt can end it with all its children, and so
 * that the terminal's reaches the command alone. Returns 0 and sets errno if it cannot start. */
pid_t spawn_apart(char *const arguments[], int input, int output, int errors);

#endif
