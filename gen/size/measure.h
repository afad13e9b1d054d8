/* Compiling a script, the runtime and program/uses.c with $CC, which may be a cross compiler. */
#ifndef GEN_SIZE_MEASURE_H
#define GEN_SIZE_MEASURE_H

#include "model/script.h"
#include "size/units.h"

/* The layout's name, as program/uses.c has it. */
#define MEASURED_NAME "scene"
#define MEASURED_SETTERS MEASURED_NAME "_set_"

struct measured {
    const char *compiler; /* with its flags */
    struct units units;   /* what use_ functions and setters need; art takes no flash in these */
};

/* False after an error; or after a warning, if there is no compiler whose output can be read. */
bool measure_script(struct diag *diag, const struct script *script, struct measured *measured);

/* An action's function, or NONE; and the bytes of its tracks' state. */
size_t action_unit(const struct units *units, const struct action *action);
size_t action_ram(const struct units *units, size_t action);

size_t flipbook_unit(const struct units *units, const struct flipbook *book);
size_t font_unit(const struct units *units, const struct font *font);

#endif
