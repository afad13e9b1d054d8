#include "size/compile.h"

#include <string.h>

/* A section for each function and table, as firmware is built; and real code in them. */
#define FLAGS                                                                                      \
    "-w -ffreestanding -ffunction-sections -fdata-sections -fstack-usage -fno-pic -fno-lto"

enum { LARGEST_OBJECT = 1 << 30 };

static const struct location nowhere;

const char *measuring_compiler(struct arena *arena)
{
    const char *compiler = chosen_compiler("cc");
    bool sets_level = strstr(compiler, " -O") || strstr(compiler, "\t-O");
    return sets_level ? compiler : arena_printf(arena, "%s -Os", compiler);
}

static const char *compile_command(struct arena *arena, const struct compiled_file *files,
                                   size_t count)
{
    const char **names = NEW(arena, const char *, count);
    for (size_t i = 0; i < count; i++)
        names[i] = files[i].name;
    return command_for_each(arena, arena_printf(arena, "%s " FLAGS, measuring_compiler(arena)),
                            names, count);
}

static bool read_objects(const struct workshop *shop, struct compiled_file *files, size_t count)
{
    struct arena *arena = shop->diag->arena;
    struct diag quiet = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        const char *path = arena_printf(arena, "%s/%s", shop->folder, files[i].name);
        struct input_file file;
        if (!input_read(&quiet, nowhere, arena_printf(arena, "%s.o", path), LARGEST_OBJECT,
                        &file) ||
            !elf_read(arena, &file, &files[i].object))
            return false;
        if (input_read(&quiet, nowhere, arena_printf(arena, "%s.su", path), LARGEST_OBJECT, &file))
            files[i].frames = (const char *)file.bytes;
    }
    return true;
}

bool compile_files(const struct workshop *shop, struct compiled_file *files, size_t count)
{
    struct diag *diag = shop->diag;
    const char *compiler = chosen_compiler("cc");
    switch (workshop_compile(shop, compiler, compile_command(diag->arena, files, count))) {
    case COMPILATION_DONE:
        if (read_objects(shop, files, count))
            return true;
        diag_warning(diag, nowhere,
                     "only art is counted: \"%s\" wrote no ELF objects that morf can read",
                     compiler);
        break;
    case COMPILATION_NO_COMPILER:
        diag_warning(diag, nowhere, "only art is counted: cannot run the C compiler \"%s\"",
                     compiler);
        break;
    case COMPILATION_REJECTED:
        break;
    case COMPILATION_STOPPED:
        return false;
    }
    diag_note(diag, nowhere,
              "for code, RAM and stack, set CC to a gcc or clang for your device, with its flags");
    return false;
}
