/* Making a morf__font of the glyphs that were cut. */
#include <math.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "font/atlas.h"
#include "font/font.h"
#include "font/hires.h"
#include "font/ink.h"

/* A placed string has 16 bits for each glyph, and keeps the last few values for its own use. */
enum { MAX_GLYPHS = 65000 };

/* Characters first. The rest go by their numbers in the files, so that their order does not hang on
 * that of the script's strings. */
static int by_code(const void *a, const void *b)
{
    const struct cut_glyph *left = *(struct cut_glyph *const *)a;
    const struct cut_glyph *right = *(struct cut_glyph *const *)b;
    uint64_t keys[2] = {left->code ? left->code : (left->face + 1) << 32 | left->id,
                        right->code ? right->code : (right->face + 1) << 32 | right->id};
    return (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

static struct glyph describe(const struct drawn_glyph *drawn, uint32_t code, int ascent)
{
    struct glyph glyph = {.code = code, .advance = drawn->advance};
    glyph.kind = code ? character_kind(code) : MORF__KIND_LETTER;
    if (picture_area(&drawn->picture)) {
        glyph.width = drawn->picture.width;
        glyph.height = drawn->picture.height;
        glyph.left = drawn->left;
        glyph.top = (int)fmax(fmin(ascent + drawn->top, MAX_FONT_METRIC), -MAX_FONT_METRIC);
    }
    return glyph;
}

static bool add_outlines(const struct font_cut *cut, struct cut_glyph *const *order,
                         struct atlas_entry *entries, struct font *font)
{
    struct arena *arena = cut->diag->arena;
    const struct font_request *request = &cut->request;
    bool is_hard = true;
    EACH (glyph, cut->glyphs)
        is_hard = is_hard && (glyph->stands_in || ink_is_hard(&glyph->drawn));
    for (size_t i = 0; i < cut->glyphs.count; i++) {
        const struct picture *inner = &order[i]->drawn.picture;
        uint32_t margins = 2 * (uint32_t)ceil(request->outline);
        if (!face_admits(cut->faces.at[0], inner->width + margins, inner->height + margins))
            return false;
        struct drawn_glyph *outline = NEW(arena, struct drawn_glyph, 1);
        *outline =
            ink_outline(arena, &order[i]->drawn, request->outline, request->outline_color, is_hard);
        font_add_outline_hires(cut, outline, &order[i]->drawn, is_hard);
        entries[font->glyphs.count] = (struct atlas_entry){&outline->picture, ATLAS_OUTLINES};
        *APPEND(arena, font->glyphs) = describe(outline, 0, cut->faces.at[0]->ascent);
    }
    return true;
}

/* The longest run of consecutive ASCII that meets the terms of morf__is_in_run. */
static void find_run(struct font *font)
{
    int *header = font->header;
    const struct glyph *glyphs = font->glyphs.at;
    if (header[MORF__FONT_KERN_SIZE] > 1)
        return;
    for (int start = 0, end = 0; end < header[MORF__FONT_CHARACTERS] && glyphs[end].code < 0x80;) {
        start = end && glyphs[end].code == glyphs[end - 1].code + 1 ? start : end;
        start = glyphs[end].advance ? start : end + 1;
        if (++end - start > header[MORF__FONT_RUN_COUNT]) {
            header[MORF__FONT_RUN_COUNT] = end - start;
            header[MORF__FONT_RUN_GLYPH] = start;
            header[MORF__FONT_RUN_CODE] = (int)glyphs[start].code;
        }
    }
}

static void fill_header(const struct font_cut *cut, struct font *font)
{
    int *header = font->header, top = 0, bottom = 0, largest = 0;
    EACH (glyph, font->glyphs) {
        header[MORF__FONT_CHARACTERS] += glyph->code != 0;
        if (!glyph->width)
            continue;
        top = !largest || glyph->top < top ? glyph->top : top;
        bottom = (int)fmax(bottom, glyph->top + (int)glyph->height);
        largest = (int)fmax(largest, fmax(glyph->width, glyph->height));
    }
    header[MORF__FONT_GLYPHS] = (int)cut->glyphs.count;
    header[MORF__FONT_LINE_HEIGHT] = cut->faces.at[0]->line_height;
    header[MORF__FONT_ASCENT] = cut->faces.at[0]->ascent;
    header[MORF__FONT_INK_TOP] = (int)fmax(top - cut->ink_above, INT16_MIN);
    header[MORF__FONT_INK_BOTTOM] = (int)fmin(bottom + cut->ink_below, INT16_MAX);
    header[MORF__FONT_LARGEST] = largest;
    header[MORF__FONT_OUTLINED] = cut->request.outline != 0;
    header[MORF__FONT_PAGES] = (int)font->page_count;
    find_run(font);
}

static void encode(struct arena *arena, struct font *font)
{
    struct buffer bytes = {.arena = arena};
    for (size_t i = 0; i < MORF__FONT_FIELDS; i++)
        buffer_add(&bytes, (const uint8_t[]){MORF__BYTES16(font->header[i])}, 2);
    EACH (g, font->glyphs) {
        const uint8_t row[MORF__GLYPH_SIZE] = {MORF__GLYPH(g->code, g->kind, g->page, g->u, g->v,
                                                           g->width, g->height, g->left, g->top,
                                                           g->advance, g->row, g->column)};
        buffer_add(&bytes, row, sizeof row);
    }
    EACH (amount, font->kerning)
        buffer_add(&bytes, (const uint8_t[]){MORF__BYTES16(*amount)},
                   (size_t)font->header[MORF__FONT_KERN_SIZE]);
    font->bytes = (const morf__font *)buffer_text(&bytes);
    font->size = bytes.size;
}

bool font_bake(struct font_cut *cut, struct font *font, struct art *art)
{
    struct arena *arena = cut->diag->arena;
    size_t count = cut->glyphs.count;
    if (cut->has_failed || !font_add_hires(cut, art->density))
        return false;
    if (count > MAX_GLYPHS)
        return face_fail(cut->faces.at[0], "gives too many glyphs; the limit is 65,000");
    struct cut_glyph **order = NEW(arena, struct cut_glyph *, count);
    for (size_t i = 0; i < count; i++)
        order[i] = &cut->glyphs.at[i];
    qsort(order, count, sizeof *order, by_code);

    struct atlas_entry *entries = NEW(arena, struct atlas_entry, 2 * count);
    for (size_t i = 0; i < count; i++) {
        const struct drawn_glyph *drawn = &order[i]->drawn;
        order[i]->index = i;
        entries[i] = (struct atlas_entry){&drawn->picture,
                                          drawn->has_own_colors ? ATLAS_OWN_COLORS : ATLAS_INK};
        *APPEND(arena, font->glyphs) = describe(drawn, order[i]->code, cut->faces.at[0]->ascent);
    }
    if ((cut->request.outline != 0 && !add_outlines(cut, order, entries, font)) ||
        !atlas_build(cut->diag, entries, font, art) || !font_classify_kerning(cut, false, font))
        return false;
    fill_header(cut, font);
    encode(arena, font);
    return true;
}

void font_drop_dead_kerning(const struct font_cut *cut, struct font *font)
{
    /* Fewer pairs can make more classes, and more kerning is no harm. */
    struct font less = *font;
    less.glyphs.at = (struct glyph *)arena_copy(cut->diag->arena, font->glyphs.at,
                                                font->glyphs.count * sizeof(struct glyph));
    if (font_classify_kerning(cut, true, &less) && less.kerning.count < font->kerning.count) {
        *font = less;
        encode(cut->diag->arena, font);
    }
}
