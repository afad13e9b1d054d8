#include "size/measure.h"

#include <string.h>
#include <unistd.h>

#include "emit/emit.h"
#include "emit/names.h"
#include "host/workshop.h"

/* A section for each function and table, as firmware is built; and real code in them. */
#define FLAGS                                                                                      \
    "-w -ffreestanding -ffunction-sections -fdata-sections -fstack-usage -fno-pic -fno-lto"

enum { MOST_JOBS = 8, LARGEST_OBJECT = 1 << 30 };

static const struct location nowhere;

struct source_file {
    const char *name;
    enum unit_origin origin;
};
typedef LIST(struct source_file) source_list;

static const char *layout_symbol(struct arena *arena, const char *kind, const char *name)
{
    return private_symbol(&(struct emitter){.arena = arena, .prefix = MEASURED_NAME}, kind, name);
}

size_t action_unit(const struct units *units, const struct action *action)
{
    return unit_named(units, layout_symbol(units->arena, "run", action->name));
}

size_t flipbook_unit(const struct units *units, const struct flipbook *book)
{
    return unit_named(units, layout_symbol(units->arena, "flipbook", book->name));
}

size_t action_ram(const struct units *units, size_t action)
{
    return symbol_size(units, arena_printf(units->arena, "ram_action_%zu", action));
}

static bool put_program(const struct workshop *shop, const struct script *script)
{
    struct buffer text = {.arena = shop->diag->arena};
    buffer_puts(&text, embedded_file("gen/size/program/uses.c")->bytes);
    for (size_t i = 0; i < script->actions.count; i++) {
        const struct action *action = &script->actions.at[i];
        if (action->tracks.count)
            buffer_printf(&text, "struct %s ram_action_%zu = {0};\n",
                          layout_symbol(text.arena, "tracks", action->name), i);
    }
    return workshop_put(shop, "uses.c", text.bytes, text.size);
}

static bool put_sources(const struct workshop *shop, const struct script *script,
                        const struct emitted *code, source_list *sources)
{
    struct arena *arena = shop->diag->arena;
    *APPEND(arena, *sources) = (struct source_file){MEASURED_NAME ".c", ORIGIN_LAYOUT};
    *APPEND(arena, *sources) = (struct source_file){"uses.c", ORIGIN_PROGRAM};
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (!is_runtime_file(file, ".c"))
            continue;
        *APPEND(arena, *sources) =
            (struct source_file){strrchr(file->path, '/') + 1, ORIGIN_RUNTIME};
        if (!workshop_put_embedded(shop, file))
            return false;
    }
    return workshop_put_embedded(shop, embedded_file("gen/host/probe.h")) &&
           workshop_put(shop, MEASURED_NAME ".h", code->header.bytes, code->header.size) &&
           workshop_put(shop, MEASURED_NAME ".c", code->source.bytes, code->source.size) &&
           put_program(shop, script);
}

/* Compiles each NAME.c to NAME.c.o. The first goes alone, so that a bad CC complains only once. */
static const char *compile_command(struct arena *arena, const char *compiler,
                                   const source_list *sources)
{
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    size_t jobs = processors < 1 ? 1 : processors > MOST_JOBS ? MOST_JOBS : (size_t)processors;
    struct buffer command = {.arena = arena};
    buffer_printf(&command,
                  "morf_folder=$1\n"
                  "morf_build() { for morf_file; do morf_file=$morf_folder/$morf_file\n"
                  "%s " FLAGS " -I\"$morf_folder\" -c \"$morf_file\" -o \"$morf_file.o\" || exit\n"
                  "done; }\n"
                  "morf_build %s\n",
                  compiler, sources->at[0].name);
    for (size_t job = 0; job < jobs; job++) {
        buffer_puts(&command, "morf_build");
        for (size_t i = 1 + job; i < sources->count; i += jobs)
            buffer_printf(&command, " %s", sources->at[i].name);
        buffer_puts(&command, " & set -- \"$@\" $!\n");
    }
    buffer_puts(&command, "shift; for morf_job; do wait $morf_job || exit; done");
    return buffer_text(&command);
}

static bool read_objects(const struct workshop *shop, const source_list *sources,
                         struct measured *measured)
{
    struct arena *arena = shop->diag->arena;
    struct diag quiet = {.arena = arena};
    struct compiled_file *files = NEW(arena, struct compiled_file, sources->count);
    for (size_t i = 0; i < sources->count; i++) {
        const char *path = arena_printf(arena, "%s/%s", shop->folder, sources->at[i].name);
        struct input_file file;
        if (!input_read(&quiet, nowhere, arena_printf(arena, "%s.o", path), LARGEST_OBJECT,
                        &file) ||
            !elf_read(arena, &file, &files[i].object))
            return false;
        files[i].origin = sources->at[i].origin;
        if (input_read(&quiet, nowhere, arena_printf(arena, "%s.su", path), LARGEST_OBJECT, &file))
            files[i].frames = (const char *)file.bytes;
    }
    measured->units = units_link(arena, files, sources->count);
    return true;
}

static bool compile(const struct workshop *shop, const source_list *sources,
                    struct measured *measured)
{
    struct diag *diag = shop->diag;
    const char *compiler = chosen_compiler("cc");
    bool sets_level = strstr(compiler, " -O") || strstr(compiler, "\t-O");
    measured->compiler = sets_level ? compiler : arena_printf(diag->arena, "%s -Os", compiler);
    const char *command = compile_command(diag->arena, measured->compiler, sources);
    switch (workshop_compile(shop, compiler, command)) {
    case COMPILATION_DONE:
        if (read_objects(shop, sources, measured))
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

bool measure_script(struct diag *diag, const struct script *script, struct measured *measured)
{
    /* The code is the same as with art in it, and megabytes of numbers compile slowly. */
    struct emitted code = {0};
    if (!emit_script(diag, script,
                     (struct emit_options){.name = MEASURED_NAME, .art = ART_IN_PROBE}, &code))
        return false;
    struct workshop shop;
    source_list sources = {0};
    bool done = workshop_open(&shop, diag) && put_sources(&shop, script, &code, &sources) &&
                compile(&shop, &sources, measured);
    workshop_close(&shop);
    return done;
}
