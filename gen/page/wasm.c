#include "page/wasm.h"

#include <string.h>

#include "emit/emit.h"
#include "host/workshop.h"

#define TARGET "--target=wasm32 -mbulk-memory"
#define COMPILE_FLAGS TARGET " -w -Os -ffreestanding"
#define LINK_FLAGS                                                                                 \
    TARGET " -nostdlib -Wl,--no-entry,--strip-all,--stack-first,-z,stack-size=1048576"

enum { LARGEST_MODULE = 1 << 30 };

static const struct location nowhere;

typedef LIST(const char *) name_list;

/* A page draws in software. */
static bool is_needed(const struct embedded_file *file)
{
    static const char *const others[] = {"runtime/gs/", "runtime/gpu/"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (strncmp(file->path, others[i], strlen(others[i])) == 0)
            return false;
    }
    return is_runtime_file(file, ".c");
}

static bool put_sources(const struct workshop *shop, const struct emitted *code, name_list *names)
{
    static const char *const own[] = {"gen/page/program/page.c", "gen/host/driver/orders.c",
                                      "gen/host/driver/orders.h", "gen/host/probe.h",
                                      "gen/host/wire.h"};
    struct arena *arena = shop->diag->arena;
    *APPEND(arena, *names) = "preview.c";
    *APPEND(arena, *names) = "page.c";
    *APPEND(arena, *names) = "orders.c";
    bool written = workshop_put(shop, "preview.h", code->header.bytes, code->header.size) &&
                   workshop_put(shop, "preview.c", code->source.bytes, code->source.size);
    for (size_t i = 0; written && i < COUNT_OF(own); i++)
        written = workshop_put_embedded(shop, embedded_file(own[i]));
    for (const struct embedded_file *file = embedded_files; written && file->path; file++) {
        if (is_needed(file)) {
            written = workshop_put_embedded(shop, file);
            *APPEND(arena, *names) = strrchr(file->path, '/') + 1;
        }
    }
    return written;
}

static bool compile(const struct workshop *shop, const name_list *names)
{
    struct diag *diag = shop->diag;
    const char *compiler = variable_or("WASM_CC", "clang");
    /* An empty module first, so that a missing compiler or linker is told from a fault. */
    const char *command = arena_printf(
        diag->arena,
        "%s " LINK_FLAGS " -xc /dev/null -o \"$1/page.wasm\" >/dev/null 2>&1 || exit 127\n"
        "(%s) && %s " LINK_FLAGS " \"$1\"/*.o -o \"$1/page.wasm\"",
        compiler,
        command_for_each(diag->arena, arena_printf(diag->arena, "%s " COMPILE_FLAGS, compiler),
                         names->at, names->count),
        compiler);
    enum compilation result = workshop_compile(shop, compiler, command);
    if (result == COMPILATION_NO_COMPILER) {
        diag_error(diag, nowhere,
                   "a page needs clang and its linker lld, but \"%s\" cannot make "
                   "WebAssembly here",
                   compiler);
        diag_note(diag, nowhere,
                  "install them, with `apt install clang lld` or `brew install llvm lld`; WASM_CC "
                  "names another clang");
    }
    return result == COMPILATION_DONE;
}

bool wasm_build(struct diag *diag, const struct script *script, struct input_file *module)
{
    struct emitted code = {0};
    if (!emit_script(diag, script, (struct emit_options){.name = "preview", .art = ART_IN_PROBE},
                     &code))
        return false;
    struct workshop shop;
    name_list names = {0};
    bool built = workshop_open(&shop, diag) && put_sources(&shop, &code, &names) &&
                 compile(&shop, &names) &&
                 input_read(diag, nowhere, arena_printf(diag->arena, "%s/page.wasm", shop.folder),
                            LARGEST_MODULE, module);
    workshop_close(&shop);
    return built;
}
