#include "size/measure.h"

#include <string.h>

#include "emit/emit.h"
#include "emit/names.h"
#include "size/compile.h"
#include "track/repeated.h"

/* Which file defines each of the runtime's symbols, on the machine that built morf. */
static const struct {
    const char *symbol, *file;
} definitions[] = {
#include "size/definitions.inc"
    {NULL, NULL}};

struct build {
    const struct workshop *shop;
    LIST(struct compiled_file) files;
    size_t compiled; /* so many of them */
};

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

size_t font_unit(const struct units *units, const struct font *font)
{
    return unit_named(units, layout_symbol(units->arena, "glyphs", font->name));
}

size_t action_ram(const struct units *units, size_t action)
{
    return symbol_size(units, arena_printf(units->arena, "ram_action_%zu", action));
}

static bool put_program(const struct workshop *shop, const struct script *script)
{
    struct buffer text = {.arena = shop->diag->arena};
    buffer_puts(&text, embedded_file("gen/size/program/uses.c")->bytes);
    const size_t *originals = original_actions(text.arena, script);
    for (size_t i = 0; i < script->actions.count; i++) {
        const struct action *action = &script->actions.at[i];
        if (action->tracks.count && originals[i] == i)
            buffer_printf(&text, "struct %s ram_action_%zu = {0};\n",
                          layout_symbol(text.arena, "tracks", action->name), i);
    }
    return workshop_put(shop, "uses.c", text.bytes, text.size);
}

static bool put_sources(const struct workshop *shop, const struct script *script,
                        const struct emitted *code)
{
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (is_runtime_file(file, ".c") && !workshop_put_embedded(shop, file))
            return false;
    }
    return workshop_put_embedded(shop, embedded_file("gen/host/probe.h")) &&
           workshop_put(shop, MEASURED_NAME ".h", code->header.bytes, code->header.size) &&
           workshop_put(shop, MEASURED_NAME ".c", code->source.bytes, code->source.size) &&
           put_program(shop, script);
}

static void want_file(struct build *build, const char *name, enum unit_origin origin)
{
    EACH (file, build->files) {
        if (strcmp(file->name, name) == 0)
            return;
    }
    *APPEND(build->shop->diag->arena, build->files) =
        (struct compiled_file){.name = name, .origin = origin};
}

static bool compile_wanted(struct build *build)
{
    size_t first = build->compiled;
    build->compiled = build->files.count;
    return compile_files(build->shop, build->files.at + first, build->compiled - first);
}

static void want_definition(struct build *build, const char *symbol)
{
    if (strncmp(symbol, "morf_", strlen("morf_")) != 0)
        return;
    for (size_t i = 0; definitions[i].symbol; i++) {
        if (strcmp(definitions[i].symbol, symbol) == 0) {
            want_file(build, definitions[i].file, ORIGIN_RUNTIME);
            return;
        }
    }
    /* It exists only on other CPUs, so it may be anywhere. */
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (is_runtime_file(file, ".c"))
            want_file(build, strrchr(file->path, '/') + 1, ORIGIN_RUNTIME);
    }
}

static void want_missing(struct build *build, const struct units *units)
{
    bool *used = NEW(units->arena, bool, units->list.count);
    units_mark_named(units, "use_", used);
    units_mark_named(units, MEASURED_SETTERS, used);
    for (size_t i = 0; i < units->list.count; i++) {
        if (!used[i])
            continue;
        EACH (symbol, units->list.at[i].missing)
            want_definition(build, *symbol);
    }
}

/* Most scripts need a small part of the runtime, so a file is compiled only once it is missed. */
static bool compile(const struct workshop *shop, struct units *units)
{
    struct build build = {.shop = shop};
    /* By itself, so that a bad CC complains only once. */
    want_file(&build, "uses.c", ORIGIN_PROGRAM);
    while (build.compiled < build.files.count) {
        if (!compile_wanted(&build))
            return false;
        *units = units_link(shop->diag->arena, build.files.at, build.files.count);
        want_file(&build, MEASURED_NAME ".c", ORIGIN_LAYOUT);
        want_missing(&build, units);
    }
    return true;
}

bool measure_script(struct diag *diag, const struct script *script, struct measured *measured)
{
    /* The code is the same as with art in it, and megabytes of numbers compile slowly. */
    struct emitted code = {0};
    if (!emit_script(diag, script,
                     (struct emit_options){.name = MEASURED_NAME, .art = ART_IN_PROBE}, &code))
        return false;
    struct workshop shop;
    measured->compiler = measuring_compiler(diag->arena);
    bool done = workshop_open(&shop, diag) && put_sources(&shop, script, &code) &&
                compile(&shop, &measured->units);
    workshop_close(&shop);
    return done;
}
