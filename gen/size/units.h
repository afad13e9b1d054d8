/* A compiled program as a linker sees it: units that it keeps or drops whole, each a function or a
 * table, and what each refers to. */
#ifndef GEN_SIZE_UNITS_H
#define GEN_SIZE_UNITS_H

#include "size/elf.h"

enum unit_origin { ORIGIN_LAYOUT, ORIGIN_RUNTIME, ORIGIN_PROGRAM };

struct unit_use {
    size_t unit;
    uint32_t type; /* of the relocation */
};

struct unit {
    enum unit_origin origin;
    size_t flash, alignment;
    size_t frame; /* its own stack */
    bool is_code;
    LIST(struct unit_use) uses;
    LIST(const char *) missing; /* symbols that it uses, and no file defines */
};

struct unit_name {
    const char *name;
    size_t unit, size;
    bool is_global;
};

struct units {
    struct arena *arena;
    LIST(struct unit) list;
    LIST(struct unit_name) names; /* those of the runtime's own statics are left out */
    struct map name_numbers;
    bool has_frames;
};

struct compiled_file {
    const char *name; /* of its source */
    enum unit_origin origin;
    struct elf_object object;
    const char *frames; /* what -fstack-usage wrote, or NULL */
};

struct units units_link(struct arena *arena, const struct compiled_file *files, size_t count);

/* The unit with this symbol, or NONE; and the symbol's size, or 0. */
size_t unit_named(const struct units *units, const char *name);
size_t symbol_size(const struct units *units, const char *name);

/* Marks `first`, which may be NONE, and all that it leads to by way of units not yet marked. */
void units_mark(const struct units *units, size_t first, bool *marked);

/* The same, from each global symbol whose name begins so. */
void units_mark_named(const struct units *units, const char *start, bool *marked);

#endif
