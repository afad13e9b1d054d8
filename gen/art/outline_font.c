/* TrueType and OpenType: FreeType draws the glyphs and reads the old `kern` table. Most fonts keep
 * their kerning in GPOS instead, which takes HarfBuzz. */
#include "art/font.h"

#include <hb-ot.h>
#include <math.h>
#include <stdlib.h>

#include <ft2build.h>
#include FT_FREETYPE_H

enum { DEFAULT_SIZE = 16, COVERAGE_STEPS = 15 };

/* Sixteen levels fit PSMT4, and look no different from more. */
static morf_color ink(unsigned coverage)
{
    unsigned step = (coverage * COVERAGE_STEPS + 127) / 255;
    return (morf_color){255, 255, 255, alpha_from_byte(step * 255 / COVERAGE_STEPS)};
}

static bool fail(const struct font_cut *cut, const char *fault)
{
    diag_error(cut->diag, cut->at, "\"%s\" %s", cut->file.path, fault);
    return false;
}

static bool is_metric(long value)
{
    return labs(value) <= MAX_FONT_METRIC;
}

/* Light hinting sharpens the horizontal edges alone, and keeps the font's own spacing. */
static bool cut_glyph(struct font_cut *cut, FT_Face face, long ascent, struct cut_glyph *glyph)
{
    FT_GlyphSlot slot = face->glyph;
    if (FT_Load_Char(face, glyph->code, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP))
        return fail(cut, "is a damaged font: a glyph cannot be read");
    if (!cut_admit(cut, glyph, slot->bitmap.width, slot->bitmap.rows))
        return false;
    long advance = (slot->linearHoriAdvance + 0x8000) >> 16;
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) || !is_metric(advance) ||
        !is_metric(slot->bitmap_left) || !is_metric(ascent - slot->bitmap_top))
        return fail(cut, "is a damaged font: a glyph cannot be drawn");

    const FT_Bitmap *bitmap = &slot->bitmap;
    glyph->picture = picture_new(cut->diag->arena, bitmap->width, bitmap->rows);
    for (size_t y = 0; y < bitmap->rows; y++) {
        for (size_t x = 0; x < bitmap->width; x++)
            glyph->picture.pixels[y * bitmap->width + x] =
                ink(bitmap->buffer[(ptrdiff_t)y * bitmap->pitch + (ptrdiff_t)x]);
    }
    glyph->found = true;
    glyph->left = slot->bitmap_left;
    glyph->top = (int)(ascent - slot->bitmap_top);
    glyph->advance = (int)advance;
    return true;
}

/* How far kerning moves the second of two glyphs, in the font's units. */
static double measure_pair(hb_font_t *font, hb_buffer_t *buffer, const uint32_t pair[2])
{
    /* Each character keeps the glyph that was baked for it. */
    static const hb_feature_t no_ligatures[] = {
        {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('c', 'l', 'i', 'g'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('c', 'a', 'l', 't'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
    };
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, pair, 2, 0, 2);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1)); /* not the locale's */
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(font, buffer, no_ligatures, COUNT_OF(no_ligatures));
    hb_codepoint_t first = 0, second = 0;
    const hb_glyph_info_t *shaped = hb_buffer_get_glyph_infos(buffer, NULL);
    if (hb_buffer_get_length(buffer) != 2 || !hb_font_get_nominal_glyph(font, pair[0], &first) ||
        !hb_font_get_nominal_glyph(font, pair[1], &second) || shaped[0].codepoint != first ||
        shaped[1].codepoint != second || shaped[0].cluster == shaped[1].cluster)
        return 0;
    const hb_glyph_position_t *at = hb_buffer_get_glyph_positions(buffer, NULL);
    return (double)at[0].x_advance + at[1].x_offset - hb_font_get_glyph_h_advance(font, first);
}

/* The glyphs that the font's kerning lookups mention; empty if it has none. */
static hb_set_t *collect_kerned(hb_face_t *face)
{
    static const hb_tag_t features[] = {HB_TAG('k', 'e', 'r', 'n'), HB_TAG_NONE};
    hb_set_t *lookups = hb_set_create(), *glyphs = hb_set_create();
    hb_ot_layout_collect_lookups(face, HB_OT_TAG_GPOS, NULL, NULL, features, lookups);
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups, &lookup);)
        hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GPOS, lookup, NULL, glyphs, NULL, NULL);
    hb_set_destroy(lookups);
    return glyphs;
}

static double look_up_pair(FT_Face face, FT_UInt first, FT_UInt second)
{
    FT_Vector kerning = {0};
    FT_Get_Kerning(face, first, second, FT_KERNING_UNSCALED, &kerning);
    return (double)kerning.x;
}

struct kerned_glyph {
    const struct cut_glyph *glyph;
    FT_UInt index; /* in the font */
};

static void cut_kerns(struct font_cut *cut, FT_Face face)
{
    struct arena *arena = cut->diag->arena;
    hb_blob_t *blob = hb_blob_create((const char *)cut->file.bytes, (unsigned)cut->file.size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, 0);
    hb_font_t *font = hb_font_create(tables);
    hb_buffer_t *buffer = hb_buffer_create();
    hb_set_t *kerned = collect_kerned(tables);

    /* Pairs grow as the square, so thousands of ideographs must stay out of them. */
    LIST(struct kerned_glyph) takers = {0};
    bool has_old_table = FT_HAS_KERNING(face) && hb_set_is_empty(kerned);
    EACH (glyph, cut->glyphs) {
        FT_UInt index = FT_Get_Char_Index(face, glyph->code);
        if (index && (has_old_table || hb_set_has(kerned, index)))
            *APPEND(arena, takers) = (struct kerned_glyph){glyph, index};
    }
    double pixels_per_unit = cut->size / face->units_per_EM;
    EACH (first, takers) {
        EACH (second, takers) {
            const uint32_t pair[2] = {first->glyph->code, second->glyph->code};
            double units = has_old_table ? look_up_pair(face, first->index, second->index)
                                         : measure_pair(font, buffer, pair);
            long amount = lround(units * pixels_per_unit);
            if (amount && is_metric(amount))
                *APPEND(arena, cut->kerns) =
                    (struct cut_kern){first->glyph, second->glyph, (int)amount};
        }
    }
    hb_set_destroy(kerned);
    hb_buffer_destroy(buffer);
    hb_font_destroy(font);
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
}

static bool cut_face(struct font_cut *cut, FT_Face face)
{
    if (!FT_IS_SCALABLE(face))
        return fail(cut, "has no outlines; export it as a BMFont");
    if (FT_Set_Char_Size(face, 0, lround(cut->size * 64), 0, 0))
        return fail(cut, "cannot be drawn at that size");
    long ascent = face->size->metrics.ascender / 64, height = face->size->metrics.height / 64;
    if (!is_metric(ascent) || !is_metric(height))
        return fail(cut, "is a damaged font: its lines are too high");
    cut->line_height = (int)height;
    EACH (glyph, cut->glyphs) {
        if (FT_Get_Char_Index(face, glyph->code) && !cut_glyph(cut, face, ascent, glyph))
            return false;
    }
    cut_kerns(cut, face);
    return true;
}

bool cut_outline_font(struct font_cut *cut)
{
    cut->size = cut->size != 0 ? cut->size : DEFAULT_SIZE;
    if (!(cut->size >= 1 && cut->size <= MORF_IMAGE_MAX)) {
        diag_error(cut->diag, cut->at, "a font's size is from 1 to the limit of %d pixels",
                   MORF_IMAGE_MAX);
        return false;
    }
    FT_Library library;
    FT_Face face;
    if (FT_Init_FreeType(&library))
        return fail(cut, "cannot be read: FreeType did not start");
    bool done = FT_New_Memory_Face(library, cut->file.bytes, (FT_Long)cut->file.size, 0, &face)
                    ? fail(cut, "is damaged, or is not a TrueType, OpenType or BMFont font")
                    : cut_face(cut, face);
    FT_Done_FreeType(library);
    return done;
}
