#include "host/launch.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "emit/emit.h"
#include "host/workshop.h"

static const struct location nowhere;

static bool put_sources(const struct workshop *shop, const struct emitted *code)
{
    return workshop_put_embedded(shop, embedded_file("gen/host/probe.h")) &&
           workshop_put_embedded(shop, embedded_file("gen/host/driver.a")) &&
           workshop_put(shop, "preview.h", code->header.bytes, code->header.size) &&
           workshop_put(shop, "preview.c", code->source.bytes, code->source.size);
}

static bool compile(const struct workshop *shop)
{
    struct diag *diag = shop->diag;
    /* Nothing here overrides the flags in CC. */
    const char *compiler = chosen_compiler(DRIVER_CC);
    const char *command = arena_printf(
        diag->arena, "%s -I\"$1\" \"$1/preview.c\" \"$1/driver.a\" %s -o \"$1/preview\"", compiler,
        DRIVER_FLAGS);
    switch (workshop_compile(shop, compiler, command)) {
    case COMPILATION_DONE:
        return true;
    case COMPILATION_NO_COMPILER:
        diag_error(diag, nowhere, "no C compiler found: cannot run \"%s\"", compiler);
        diag_note(diag, nowhere,
                  "this command runs the generated C; install gcc or clang, or set CC to a "
                  "compiler for this machine");
        break;
    case COMPILATION_REJECTED:
        diag_note(diag, nowhere, "CC must be a compiler for this machine, not a cross compiler");
        break;
    case COMPILATION_STOPPED:
        break;
    }
    return false;
}

static pid_t start(const struct workshop *shop, int socket)
{
    char *arguments[] = {arena_printf(shop->diag->arena, "%s/preview", shop->folder), NULL};
    pid_t driver = spawn_apart(arguments, socket, socket, STDERR_FILENO);
    if (!driver) {
        diag_error(shop->diag, nowhere, "cannot run \"%s\": %s", arguments[0], strerror(errno));
        diag_note(shop->diag, nowhere,
                  "CC must be a compiler for this machine, and TMPDIR a folder where programs "
                  "may run");
    }
    return driver;
}

pid_t launch_driver(struct diag *diag, const struct script *script, int socket)
{
    struct emitted code = {0};
    if (!emit_script(diag, script, (struct emit_options){.name = "preview", .art = ART_IN_PROBE},
                     &code))
        return 0;

    struct workshop shop;
    pid_t driver = 0;
    if (workshop_open(&shop, diag) && put_sources(&shop, &code) && compile(&shop))
        driver = start(&shop, socket);
    workshop_close(&shop);
    return driver;
}
