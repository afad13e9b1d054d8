#include "size/size.h"

#include "morf_gs.h"

enum { TEXTURE_BYTES = 20 }; /* on a 32-bit CPU */

struct cost {
    size_t flash, ram, vram;
};

struct report {
    const struct script *script;
    struct arena *arena;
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
                arena_printf(report->arena, "texture, %ux%u %s,", width, height, formats[format]),
                texture->key);
    }
}

bool size_report(struct diag *diag, const struct script *script, FILE *out)
{
    struct report report = {script, diag->arena, {0}, out};
    fprintf(out, "%9s %9s %9s\n", "flash", "RAM", "VRAM");
    add_textures(&report);
    put_row(&report, report.total, "total", NULL);
    return true;
}
