#include "size/size.h"

#include "emit/emit.h"
#include "morf_gs.h"
#include "size/estimate.h"

/* On a 32-bit CPU. */
enum {
    CORE_BYTES = 40,
    LAYER_BYTES = 16,
    EVENT_BYTES = 6,
    PLAYER_BYTES = 12,
    CALLS_BYTES = 8,
    PRIM_BYTES = 32,
    TEXTURE_BYTES = 20,
    ACTION_BYTES = 24,
    CEL_BYTES = 16,
    CLIP_BYTES = 10,
    TEMPLATE_BYTES = 300 /* the functions that every layout has */
};

struct cost {
    size_t flash, ram, vram;
};

struct report {
    const struct script *script;
    const struct emitted *emitted;
    struct linkage linkage;
    struct cost total;
    FILE *out;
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

static struct cost part_cost(struct report *report, const struct emitted_part *part)
{
    link_mentioned(&report->linkage, buffer_text(&part->code));
    return (struct cost){code_bytes(&part->code) + declared_bytes(&part->tables),
                         declared_bytes(&part->state), 0};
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
        unsigned width = morf_image_width(image->bytes), height = morf_image_height(image->bytes);
        struct cost cost = {.flash = TEXTURE_BYTES};
        if (image->texture == i) {
            cost.flash += image->size;
            cost.vram += morf_gs_image_blocks(format, width, height) * MORF_GS_BLOCK;
        }
        if (texture->palette != NONE && art->pieces.at[texture->palette].texture == i) {
            cost.flash += art->pieces.at[texture->palette].size;
            cost.vram += morf_gs_palette_blocks(format) * MORF_GS_BLOCK;
        }
        add_row(report, cost,
                arena_printf(report->linkage.arena, "texture, %ux%u %s,", width, height,
                             formats[format]),
                texture->key);
    }
}

static void add_flipbooks(struct report *report)
{
    EACH (book, report->script->art.flipbooks) {
        struct cost cost = {0};
        EACH (clip, book->clips)
            cost.flash += CLIP_BYTES + CEL_BYTES * clip->cels.count;
        add_row(report, cost, "flipbook", book->name);
    }
}

static void add_actions(struct report *report)
{
    const struct script *script = report->script;
    size_t *largest = NEW(report->linkage.arena, size_t, script->layers.count);
    for (size_t i = 0; i < script->actions.count; i++) {
        struct cost cost = part_cost(report, &report->emitted->actions[i]);
        size_t *room = &largest[script->actions.at[i].layer],
               shared = cost.ram < *room ? cost.ram : *room;
        cost.flash += ACTION_BYTES;
        add_row(report, cost, "action", script->actions.at[i].name);
        report->total.ram -= shared;
        *room += cost.ram - shared;
    }
}

static void add_objects_and_runtime(struct report *report)
{
    const struct script *script = report->script;
    struct cost objects = part_cost(report, &report->emitted->objects);
    link_mentioned(&report->linkage, "morf__play morf__advance morf__pen_start morf__pen_pass");
    link_mentioned(&report->linkage, script->calls.count ? "morf__step_asking" : "morf__step");
    EACH (object, script->objects) {
        if (object->flipbook != NONE) {
            objects.ram += PLAYER_BYTES;
            link_mentioned(&report->linkage,
                           "morf__player_start morf__run_player morf__players_due");
        }
        if (object->kind == KIND_TEXT)
            link_mentioned(&report->linkage, "morf__text_store");
    }
    add_row(report, objects, "objects, inputs and drawing", NULL);
    size_t core = CORE_BYTES + LAYER_BYTES * script->layers.count +
                  EVENT_BYTES * report->emitted->queue_size +
                  (script->calls.count ? CALLS_BYTES + script->calls.count : 0);
    add_row(report, (struct cost){TEMPLATE_BYTES + report->linkage.bytes, core, 0}, "runtime",
            NULL);
}

static void put_back_end(struct report *report, const char *what, const char *functions)
{
    struct linkage linkage = {.arena = report->linkage.arena};
    link_mentioned(&linkage, functions);
    put_row(report, (struct cost){.flash = linkage.bytes}, what, NULL);
}

bool size_report(struct diag *diag, const struct script *script, FILE *out)
{
    struct emitted emitted;
    if (!emit_script(diag, script, (struct emit_options){"layout", ART_IN_CODE}, &emitted))
        return false;
    struct report report = {script, &emitted, {.arena = diag->arena}, {0}, out};
    fprintf(out, "%9s %9s %9s\n", "flash", "RAM", "VRAM");
    add_textures(&report);
    add_flipbooks(&report);
    if (emitted.fonts.tables.size)
        add_row(&report, part_cost(&report, &emitted.fonts), "glyphs and strings", NULL);
    add_actions(&report);
    add_objects_and_runtime(&report);
    add_row(&report, (struct cost){.ram = PRIM_BYTES * emitted.max_prims}, "primitives of a frame",
            NULL);
    put_row(&report, report.total, "total", NULL);
    fputs("\nA back end adds:\n", out);
    put_back_end(&report, "the rasterizer, for RGB565",
                 "morf_raster morf_clear morf_surface_rgb565_be");
    put_back_end(&report, "or the GS writer", "morf_gs_init morf_gs_begin morf_gs_write");
    fputs("\nBytes, estimated for a Cortex-M4 under clang -Os. Actions of one layer share their "
          "RAM.\n",
          out);
    return true;
}
