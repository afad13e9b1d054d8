#include "size/elf.h"

#include <elf.h>
#include <string.h>

struct reader {
    struct arena *arena;
    const struct input_file *file;
    bool is_wide, is_big_endian;
    bool failed;
};

static uint64_t number_at(struct reader *r, uint64_t at, size_t size)
{
    r->failed |= at > r->file->size || size > r->file->size - at;
    uint64_t number = 0;
    for (size_t i = 0; i < size && !r->failed; i++)
        number = number << 8 | r->file->bytes[at + (r->is_big_endian ? i : size - 1 - i)];
    return number;
}

/* A member of the Elf32_TYPE or Elf64_TYPE that starts at `at`. */
#define MEMBER_OF(r, at, type, member)                                                             \
    number_at(r, (at) + offsetof(type, member), sizeof((type){0}).member)
#define MEMBER(r, at, type, member)                                                                \
    ((r)->is_wide ? MEMBER_OF(r, at, Elf64_##type, member) : MEMBER_OF(r, at, Elf32_##type, member))

static uint64_t section_header(struct reader *r, uint64_t index)
{
    return MEMBER(r, 0, Ehdr, e_shoff) + index * MEMBER(r, 0, Ehdr, e_shentsize);
}

/* Where the entries of a section lie in the file. */
struct table {
    uint64_t start, end, step;
};

static struct table table_of(struct reader *r, uint64_t header)
{
    uint64_t start = MEMBER(r, header, Shdr, sh_offset), step = MEMBER(r, header, Shdr, sh_entsize);
    r->failed |= !step;
    return (struct table){start, start + MEMBER(r, header, Shdr, sh_size), step};
}

static void read_symbols(struct reader *r, uint64_t header, struct elf_object *object)
{
    uint64_t names =
        MEMBER(r, section_header(r, MEMBER(r, header, Shdr, sh_link)), Shdr, sh_offset);
    struct table table = table_of(r, header);
    for (uint64_t at = table.start; at < table.end && !r->failed; at += table.step) {
        uint64_t name = names + MEMBER(r, at, Sym, st_name), section = MEMBER(r, at, Sym, st_shndx);
        r->failed |= name > r->file->size;
        *APPEND(r->arena, object->symbols) = (struct elf_symbol){
            .name = r->failed ? "" : (const char *)r->file->bytes + name,
            .section = section != SHN_UNDEF && section < object->sections.count ? section : NONE,
            .size = MEMBER(r, at, Sym, st_size),
            .is_global = ELF32_ST_BIND(MEMBER(r, at, Sym, st_info)) != STB_LOCAL};
    }
}

static void read_references(struct reader *r, uint64_t header, struct elf_object *object)
{
    uint64_t from = MEMBER(r, header, Shdr, sh_info);
    r->failed |= from >= object->sections.count;
    struct table table = table_of(r, header);
    for (uint64_t at = table.start; at < table.end && !r->failed; at += table.step) {
        uint64_t info = MEMBER(r, at, Rel, r_info);
        struct elf_reference reference = {
            r->is_wide ? ELF64_R_SYM(info) : ELF32_R_SYM(info),
            (uint32_t)(r->is_wide ? ELF64_R_TYPE(info) : ELF32_R_TYPE(info))};
        r->failed |= reference.symbol >= object->symbols.count;
        *APPEND(r->arena, object->sections.at[from].references) = reference;
    }
}

bool elf_read(struct arena *arena, const struct input_file *file, struct elf_object *object)
{
    if (file->size < EI_NIDENT || memcmp(file->bytes, ELFMAG, SELFMAG) != 0)
        return false;
    struct reader *r = &(struct reader){.arena = arena,
                                        .file = file,
                                        .is_wide = file->bytes[EI_CLASS] == ELFCLASS64,
                                        .is_big_endian = file->bytes[EI_DATA] == ELFDATA2MSB};
    *object = (struct elf_object){0};
    /* The count is 0 in a file with more sections than its field holds. */
    uint64_t count = MEMBER(r, 0, Ehdr, e_shnum);
    for (uint64_t i = 0; i < count; i++) {
        uint64_t header = section_header(r, i), flags = MEMBER(r, header, Shdr, sh_flags);
        bool is_loaded = (flags & SHF_ALLOC) && MEMBER(r, header, Shdr, sh_type) != SHT_NOBITS;
        *APPEND(arena, object->sections) =
            (struct elf_section){.flash = is_loaded ? MEMBER(r, header, Shdr, sh_size) : 0,
                                 .alignment = MEMBER(r, header, Shdr, sh_addralign),
                                 .is_code = flags & SHF_EXECINSTR};
    }
    for (uint64_t i = 0; i < count; i++) {
        if (MEMBER(r, section_header(r, i), Shdr, sh_type) == SHT_SYMTAB)
            read_symbols(r, section_header(r, i), object);
    }
    for (uint64_t i = 0; i < count; i++) {
        uint64_t type = MEMBER(r, section_header(r, i), Shdr, sh_type);
        if (type == SHT_REL || type == SHT_RELA)
            read_references(r, section_header(r, i), object);
    }
    return count && !r->failed;
}
