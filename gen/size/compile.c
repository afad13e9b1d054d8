#include "size/compile.h"

#include <string.h>
#include <unistd.h>

/* A section for each function and table, as firmware is built; and real code in them. */
#define FLAGS                                                                                      \
    "-w -ffreestanding -ffunction-sections -fdata-sections -fstack-usage -fno-pic -fno-lto"

enum { MOST_JOBS = 8, LARGEST_OBJECT = 1 << 30 };

static const struct location nowhere;

const char *measuring_compiler(struct arena *arena)
{
    const char *compiler = chosen_compiler("cc");
    bool sets_level = strstr(compiler, " -O") || strstr(compiler, "\t-O");
    return sets_level ? compiler : arena_printf(arena, "%s -Os", compiler);
}

/* Compiles each NAME.c to NAME.c.o, on several processors. */
static const char *compile_command(struct arena *arena, const struct compiled_file *files,
                                   size_t count)
{
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    size_t jobs = processors < 1 ? 1 : processors > MOST_JOBS ? MOST_JOBS : (size_t)processors;
    struct buffer command = {.arena = arena};
    buffer_printf(&command,
                  "morf_folder=$1\n"
                  "morf_build() { for morf_file; do morf_file=$morf_folder/$morf_file\n"
                  "%s " FLAGS " -I\"$morf_folder\" -c \"$morf_file\" -o \"$morf_file.o\" || exit\n"
                  "done; }\n",
                  measuring_compiler(arena));
    for (size_t job = 0; job < jobs; job++) {
        buffer_puts(&command, "morf_build");
        for (size_t i = job; i < count; i += jobs)
            buffer_printf(&command, " %s", files[i].name);
        buffer_puts(&command, " & set -- \"$@\" $!\n");
    }
    buffer_puts(&command, "shift; for morf_job; do wait $morf_job || exit; done");
    return buffer_text(&command);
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
