/* What linking needs of an ELF object file, of either width and byte order. */
#ifndef GEN_SIZE_ELF_H
#define GEN_SIZE_ELF_H

#include "base/input.h"

struct elf_reference {
    size_t symbol;
    uint32_t type; /* the CPU's own number for this kind of relocation */
};

struct elf_section {
    size_t flash; /* 0 unless it is loaded from the file */
    size_t alignment;
    bool is_code;
    LIST(struct elf_reference) references;
};

struct elf_symbol {
    const char *name;
    size_t section; /* NONE if it lies in none of this file's */
    size_t size;
    bool is_global;
};

struct elf_object {
    LIST(struct elf_section) sections;
    LIST(struct elf_symbol) symbols;
};

/* False if the file is no such thing. The names point into it. */
bool elf_read(struct arena *arena, const struct input_file *file, struct elf_object *object);

#endif
