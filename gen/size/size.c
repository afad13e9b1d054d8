#include "size/size.h"

#include <string.h>

#include "morf_gs.h"
#include "size/measure.h"
#include "size/stack.h"

/* Ways to show what a layout draws: program/uses.c has use_NAME for each, and perhaps ram_NAME. */
static const struct {
    const char *name, *title;
} back_ends[] = {
    {"raster", "the rasterizer, for RGB565"},
    {"gs", "the GS writer"},
};

struct cost {
    size_t flash, ram, vram;
};

struct report {
    const struct script *script;
    struct arena *arena;
    FILE *out;
    struct cost total;
    const struct units *units;
    bool *counted; /* by unit */
};

/* The name comes last, so that the columns line up in any alphabet. */
static void put_row(struct report *report, struct cost cost, const char *what, const char *name)
{
    fprintf(report->out, "%9zu %9zu %9zu  %s%s%s%s\n", cost.flash, cost.ram, cost.vram, what,
            name ? " \"" : "", name ? name : "", name ? "\"" : "");
}

static void add_row(struct report *report, struct cost cost, const char *what, const char *name)
{
    put_row(report, cost, what, name);
    report->total.flash += cost.flash;
    report->total.ram += cost.ram;
    report->total.vram += cost.vram;
}

static size_t image_blocks(const struct piece *piece)
{
    size_t blocks = 0;
    const morf_image *image = piece->bytes;
    for (size_t i = 0; i <= piece->later_panes; i++, image += morf__image_size(image))
        blocks += morf_gs_image_blocks(morf_image_format(image), morf_image_width(image),
                                       morf_image_height(image));
    return blocks;
}

/* What textures share counts for the first of them. */
static void add_textures(struct report *report)
{
    static const char *const formats[] = {[MORF_PSMCT32] = "PSMCT32",
                                          [MORF_PSMCT16] = "PSMCT16",
                                          [MORF_PSMT8] = "PSMT8",
                                          [MORF_PSMT4] = "PSMT4"};
    const struct art *art = &report->script->art;
    for (size_t i = 0; i < art->textures.count; i++) {
        const struct texture *texture = &art->textures.at[i];
        const struct piece *image = &art->pieces.at[texture->image];
        unsigned format = morf_image_format(image->bytes);
        unsigned width =
            image->later_panes ? texture->picture.width : morf_image_width(image->bytes);
        unsigned height =
            image->later_panes ? texture->picture.height : morf_image_height(image->bytes);
        struct cost cost = {0};
        if (image->texture == i) {
            cost.flash += image->size;
            cost.vram += image_blocks(image) * MORF_GS_BLOCK;
        }
        if (texture->palette != NONE && art->pieces.at[texture->palette].texture == i) {
            cost.flash += art->pieces.at[texture->palette].size;
            cost.vram += morf_gs_palette_blocks(format) * MORF_GS_BLOCK;
        }
        add_row(report, cost,
                arena_printf(report->arena, "texture, %ux%u %s,", width, height, formats[format]),
                texture->key);
    }
}

static bool *no_units(const struct report *report)
{
    return NEW(report->arena, bool, report->units->list.count);
}

static size_t unit_of(const struct report *report, const char *prefix, const char *name)
{
    return unit_named(report->units, arena_printf(report->arena, "%s%s", prefix, name));
}

/* The flash of the marked units from `origin` that are not yet counted, laid out one after another.
 */
static size_t count_marked(struct report *report, const bool *marked, enum unit_origin origin)
{
    size_t flash = 0;
    for (size_t i = 0; i < report->units->list.count; i++) {
        const struct unit *unit = &report->units->list.at[i];
        if (!marked[i] || report->counted[i] || unit->origin != origin || !unit->flash)
            continue;
        report->counted[i] = true;
        if (unit->alignment)
            flash = (flash + unit->alignment - 1) / unit->alignment * unit->alignment;
        flash += unit->flash;
    }
    return flash;
}

/* The generated code and tables that `first` leads to, short of those that are the whole layout's.
 * What several share counts for the first of them. */
static size_t count_part(struct report *report, size_t first)
{
    const size_t shared[] = {unit_of(report, MEASURED_NAME, "_program"),
                             unit_of(report, MEASURED_NAME, "_textures")};
    bool *marked = no_units(report);
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        if (shared[i] != NONE)
            marked[shared[i]] = true;
    }
    units_mark(report->units, first, marked);
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        if (shared[i] != NONE)
            marked[shared[i]] = false;
    }
    return count_marked(report, marked, ORIGIN_LAYOUT);
}

static size_t count_code(struct report *report, const bool *marked)
{
    return count_marked(report, marked, ORIGIN_LAYOUT) +
           count_marked(report, marked, ORIGIN_RUNTIME);
}

static void add_flipbooks_and_fonts(struct report *report)
{
    EACH (book, report->script->art.flipbooks) {
        add_row(report,
                (struct cost){.flash = count_part(report, flipbook_unit(report->units, book))},
                "flipbook", book->name);
    }
    size_t flash = count_part(report, unit_of(report, MEASURED_NAME, "_fonts")) +
                   count_part(report, unit_of(report, MEASURED_NAME, "_strings"));
    /* A compiler leaves out a table whose indices are all constants. */
    EACH (font, report->script->art.fonts)
        flash += count_part(report, font_unit(report->units, font));
    if (flash)
        add_row(report, (struct cost){.flash = flash}, "glyphs and strings", NULL);
}

static void add_actions(struct report *report)
{
    const struct script *script = report->script;
    size_t *largest = NEW(report->arena, size_t, script->layers.count);
    for (size_t i = 0; i < script->actions.count; i++) {
        const struct action *action = &script->actions.at[i];
        struct cost cost = {.flash = count_part(report, action_unit(report->units, action)),
                            .ram = action_ram(report->units, i)};
        size_t *room = &largest[action->layer], shared = cost.ram < *room ? cost.ram : *room;
        add_row(report, cost, "action", action->name);
        report->total.ram -= shared;
        *room += cost.ram - shared;
    }
}

static void add_objects_and_runtime(struct report *report)
{
    const struct units *units = report->units;
    bool *marked = no_units(report);
    units_mark(units, unit_named(units, "use_advance"), marked);
    units_mark(units, unit_named(units, "use_draw"), marked);
    units_mark_named(units, MEASURED_SETTERS, marked);
    struct cost objects = {.flash = count_marked(report, marked, ORIGIN_LAYOUT),
                           .ram = symbol_size(units, "ram_layout") - report->total.ram};
    add_row(report, objects, "objects, inputs and drawing", NULL);
    add_row(report, (struct cost){.flash = count_marked(report, marked, ORIGIN_RUNTIME)}, "runtime",
            NULL);
    add_row(report, (struct cost){.ram = symbol_size(units, "ram_prims")}, "primitives of a frame",
            NULL);
}

/* Each as it would add to the total by itself. */
static void put_back_ends(struct report *report)
{
    const bool *in_total = report->counted;
    fputs("\nA back end adds:\n", report->out);
    for (size_t i = 0; i < COUNT_OF(back_ends); i++) {
        report->counted =
            memcpy(no_units(report), in_total, report->units->list.count * sizeof(bool));
        bool *marked = no_units(report);
        units_mark(report->units, unit_of(report, "use_", back_ends[i].name), marked);
        const char *ram = arena_printf(report->arena, "ram_%s", back_ends[i].name);
        put_row(report,
                (struct cost){count_code(report, marked), symbol_size(report->units, ram), 0},
                arena_printf(report->arena, "%s%s", i ? "or " : "", back_ends[i].title), NULL);
    }
}

/* A refresh needs neither NAME_draw nor a list, so it has a total of its own. */
static void put_refresh(struct report *report, size_t art)
{
    const struct units *units = report->units;
    bool *marked = no_units(report);
    units_mark(units, unit_named(units, "use_advance"), marked);
    units_mark(units, unit_named(units, "use_refresh"), marked);
    units_mark_named(report->units, MEASURED_SETTERS, marked);
    report->counted = no_units(report);
    size_t display = symbol_size(units, "ram_display");
    struct cost all = {art + count_code(report, marked), symbol_size(units, "ram_layout") + display,
                       0};
    fputs("\nWith refresh in place of draw, the primitives and a back end:\n", report->out);
    put_row(report, (struct cost){.ram = display}, "the display", NULL);
    put_row(report, all, "in all, for RGB565, without your buffers", NULL);
}

static void put_stack(const struct report *report, const char *name, size_t lender,
                      const char *title)
{
    fprintf(report->out, "%9s %9zu %9s  %s\n", "",
            deepest_stack(report->units, unit_of(report, "use_", name), lender), "", title);
}

static void put_stacks(const struct report *report)
{
    fputs("\nThe stack, which these take in turn:\n", report->out);
    put_stack(report, "advance", NONE, "init, play and advance");
    put_stack(report, "draw", NONE, "draw");
    /* A primitive may point to a function that draws it. */
    for (size_t i = 0; i < COUNT_OF(back_ends); i++)
        put_stack(report, back_ends[i].name, unit_of(report, "use_", "draw"), back_ends[i].title);
    put_stack(report, "refresh", NONE, "refresh");
}

bool size_report(struct diag *diag, const struct script *script, FILE *out)
{
    struct measured measured;
    bool has_code = measure_script(diag, script, &measured);
    if (diag->errors)
        return false;
    struct report report = {.script = script, .arena = diag->arena, .out = out};
    fprintf(out, "%9s %9s %9s\n", "flash", "RAM", "VRAM");
    add_textures(&report);
    if (!has_code) {
        put_row(&report, report.total, "all the art", NULL);
        return true;
    }
    size_t art = report.total.flash;
    report.units = &measured.units;
    report.counted = no_units(&report);
    add_flipbooks_and_fonts(&report);
    add_actions(&report);
    add_objects_and_runtime(&report);
    put_row(&report, report.total, "total", NULL);
    put_back_ends(&report);
    put_refresh(&report, art);
    if (measured.units.has_frames)
        put_stacks(&report);
    fprintf(out,
            "\nBytes, as compiled by `%s`. Set CC to your device's compiler and flags.\n"
            "Actions of one layer share their RAM.\n",
            measured.compiler);
    return true;
}
