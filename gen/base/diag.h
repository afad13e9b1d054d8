/* Diagnostics, in one shape for every stage: FILE:LINE:COLUMN, the message, the line underlined. */
#ifndef GEN_BASE_DIAG_H
#define GEN_BASE_DIAG_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/map.h"

struct source {
    const char *path; /* as messages show it */
    const char *name; /* relative to the main script's folder: what generated code shows */
    const char *text; /* UTF-8, with no BOM */
    size_t size;
};

/* With no source, a message starts with "morf:" and quotes nothing. */
struct location {
    const struct source *source;
    const struct expansion *via; /* the `include`, `for` or `use` that led here, or NULL */
    uint32_t line;               /* from 1 */
    uint32_t offset, length;     /* in bytes of the source's text */
};

struct expansion {
    struct location at;   /* of the `include`, `for` or `use` */
    const char *variable; /* of a `for`, or NULL */
    const char *value;    /* the variable's in this round, as text */
    const char *instance; /* that a `use` makes, or NULL */
};

/* Any more are not shown. */
enum { DIAG_MAX_ERRORS = 25, DIAG_MAX_WARNINGS = 50 };

/* Start one as `{.arena = arena, .stream = stderr}`. With no stream, errors are only counted. */
struct diag {
    struct arena *arena;
    FILE *stream;
    size_t errors;
    LIST(const char *) inputs; /* every file that was read or looked for: for depfiles and `play` */
    const char *program;       /* the command's own file, which a make rule may name too; or NULL */
    struct observer *observer; /* an editor: see observer.h; or NULL */

    /* Private. */
    struct map known_inputs, said_in_loops;
    size_t errors_shown, warnings_shown;
    size_t suggestion_work;
    bool hid_last;
};

PRINTF_LIKE(3, 4) void diag_error(struct diag *diag, struct location at, const char *format, ...);
PRINTF_LIKE(3, 4) void diag_warning(struct diag *diag, struct location at, const char *format, ...);

/* Adds a place to the error or warning just given. */
PRINTF_LIKE(3, 4) void diag_note(struct diag *diag, struct location at, const char *format, ...);

/* Whether more errors would go unseen, so that looking for them is a waste of time. */
bool diag_is_full(const struct diag *diag);

/* diag_error, for a function that takes a format of its own. */
PRINTF_LIKE(3, 0)
void diag_verror(struct diag *diag, struct location at, const char *format, va_list arguments);

#endif
