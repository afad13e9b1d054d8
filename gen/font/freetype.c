/* Whatever FreeType opens: TrueType, OpenType, WOFF, Type 1, and bitmap fonts such as BDF. */
#include "font/face.h"

#include <hb-ft.h>
#include <hb-ot.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BDF_H
#include FT_COLOR_H
#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

#include "font/ink.h"

enum { DEFAULT_SIZE = 16, LIGHT_WEIGHT = 300, SYMBOL_PAGE = 0xF000 };

struct reader {
    FT_Library library;
    FT_Face ft;
    FT_Int32 load_flags;
    double strike_scale; /* from a colour bitmap's pixels to ours; else 1 */
    struct charset charset;
    uint32_t code_mask;
    bool warned_of_paint;
};

static bool is_metric(long value)
{
    return labs(value) <= MAX_FONT_METRIC;
}

static uint32_t glyph_for(struct face *face, uint32_t code)
{
    const struct reader *reader = face->reader;
    FT_Face ft = reader->ft;
    if (reader->charset.is_open) {
        code = charset_code(reader->charset, code);
        code &= code > 0xFF ? reader->code_mask : 0xFF;
        return code ? FT_Get_Char_Index(ft, code) : 0;
    }
    FT_UInt glyph = FT_Get_Char_Index(ft, code);
    bool is_symbol = ft->charmap && ft->charmap->encoding == FT_ENCODING_MS_SYMBOL && code <= 0xFF;
    return glyph || !is_symbol ? glyph : FT_Get_Char_Index(ft, SYMBOL_PAGE + code);
}

/* Light hinting sharpens the horizontal edges alone, and keeps the font's own spacing. */
static long loaded_advance(const struct face *face)
{
    const struct reader *reader = face->reader;
    FT_GlyphSlot slot = reader->ft->glyph;
    if (FT_IS_SCALABLE(reader->ft) && !face->has_pixel_advances)
        return (slot->linearHoriAdvance + 0x8000) >> 16;
    return lround((double)slot->advance.x / 64 * reader->strike_scale);
}

static int advance(struct face *face, uint32_t glyph)
{
    const struct reader *reader = face->reader;
    long pixels = FT_Load_Glyph(reader->ft, glyph, reader->load_flags) ? 0 : loaded_advance(face);
    return is_metric(pixels) ? (int)pixels : 0;
}

static morf_color bitmap_pixel(const FT_Bitmap *bitmap, size_t x, size_t y)
{
    const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
    if (bitmap->pixel_mode == FT_PIXEL_MODE_BGRA)
        return ink_from_premultiplied(row[4 * x + 2], row[4 * x + 1], row[4 * x], row[4 * x + 3]);
    unsigned bits = bitmap->pixel_mode == FT_PIXEL_MODE_MONO    ? 1
                    : bitmap->pixel_mode == FT_PIXEL_MODE_GRAY2 ? 2
                    : bitmap->pixel_mode == FT_PIXEL_MODE_GRAY4 ? 4
                                                                : 8;
    unsigned most = (1U << bits) - 1;
    unsigned level = (unsigned)row[x * bits / 8] >> (8 - bits - x * bits % 8) & most;
    return ink_white(level * 255 / most);
}

/* FreeType hands such glyphs to its caller to paint, and itself draws only their plain outline. */
static void warn_of_paint(struct face *face, uint32_t glyph)
{
    struct reader *reader = face->reader;
    FT_OpaquePaint paint = {0};
    FT_ULong svg_size = 0;
    if (reader->warned_of_paint ||
        (!FT_Get_Color_Glyph_Paint(reader->ft, glyph, FT_COLOR_NO_ROOT_TRANSFORM, &paint) &&
         FT_Load_Sfnt_Table(reader->ft, TTAG_SVG, 0, NULL, &svg_size)))
        return;
    reader->warned_of_paint = true;
    diag_warning(face->diag, face->at,
                 "\"%s\" keeps its colours as SVG or COLRv1, which morf does not draw; use the "
                 "font's COLRv0 or bitmap edition",
                 face->file.path);
}

static bool draw(struct face *face, uint32_t glyph, struct drawn_glyph *drawn)
{
    const struct reader *reader = face->reader;
    FT_GlyphSlot slot = reader->ft->glyph;
    const FT_Bitmap *bitmap = &slot->bitmap;
    if (FT_Load_Glyph(reader->ft, glyph, reader->load_flags)) {
        /* A colour strike has no picture for a space. */
        *drawn = (struct drawn_glyph){0};
        double units = hb_font_get_glyph_h_advance(face->tables, glyph);
        drawn->advance = (int)lround(fmin(units * face->pixels_per_unit, MAX_FONT_METRIC));
        return (face->has_colors && !FT_IS_SCALABLE(reader->ft)) ||
               face_fail(face, "is a damaged font: a glyph cannot be read");
    }
    if (!face_admits(face, bitmap->width, bitmap->rows))
        return false;
    long pixels = loaded_advance(face);
    bool is_blank = slot->format == FT_GLYPH_FORMAT_BITMAP && !bitmap->buffer;
    if ((!is_blank && FT_Render_Glyph(slot, FT_LOAD_TARGET_MODE(reader->load_flags))) ||
        !is_metric(pixels) || !is_metric(slot->bitmap_left) || !is_metric(slot->bitmap_top))
        return face_fail(face, "is a damaged font: a glyph cannot be drawn");
    if (!face_admits(face, bitmap->width, bitmap->rows))
        return false;

    *drawn = (struct drawn_glyph){
        .picture = picture_new(face->diag->arena, bitmap->buffer ? bitmap->width : 0, bitmap->rows),
        .left = slot->bitmap_left,
        .top = -slot->bitmap_top,
        .advance = (int)pixels,
        .has_own_colors = bitmap->pixel_mode == FT_PIXEL_MODE_BGRA,
    };
    for (size_t i = 0; bitmap->buffer && i < picture_area(&drawn->picture); i++)
        drawn->picture.pixels[i] = bitmap_pixel(bitmap, i % bitmap->width, i / bitmap->width);
    if (!drawn->has_own_colors && glyph)
        warn_of_paint(face, glyph);
    if (reader->strike_scale == 1)
        return true;
    if (!face_admits(face, (uint32_t)(bitmap->width * reader->strike_scale) + 1,
                     (uint32_t)(bitmap->rows * reader->strike_scale) + 1))
        return false;
    ink_scale(face->diag->arena, drawn, reader->strike_scale);
    return true;
}

static double old_table_kern(struct face *face, uint32_t first, uint32_t second)
{
    const struct reader *reader = face->reader;
    FT_Vector kerning = {0};
    FT_Get_Kerning(reader->ft, first, second, FT_KERNING_UNSCALED, &kerning);
    return (double)kerning.x * face->pixels_per_unit;
}

static void close_face(struct face *face)
{
    const struct reader *reader = face->reader;
    charset_close(reader->charset);
    FT_Done_FreeType(reader->library);
}

/* X11 names a character set in two parts. Its Asian ones are EUC without the high bits. */
static void open_x11_charset(struct face *face, const char *registry, const char *encoding)
{
    static const char *const asian[][2] = {
        {"JISX0208", "EUC-JP"}, {"GB2312", "EUC-CN"}, {"KSC5601", "EUC-KR"}};
    struct reader *reader = face->reader;
    for (size_t i = 0; i < COUNT_OF(asian); i++) {
        if (strncasecmp(registry, asian[i][0], strlen(asian[i][0])) == 0) {
            reader->charset = charset_open(asian[i][1]);
            reader->code_mask = *encoding == '0' ? 0x7F7F : 0xFFFF;
            return;
        }
    }
    bool is_code_page = strncasecmp(encoding, "CP", 2) == 0;
    reader->charset = charset_open(
        is_code_page ? encoding : arena_printf(face->diag->arena, "%s-%s", registry, encoding));
}

/* FreeType chooses only a Unicode map. With a map that iconv does not know, codes are taken as they
 * are, which is how fonts of symbols are used. */
static void choose_character_map(struct face *face)
{
    static const struct {
        FT_Encoding encoding;
        const char *name;
    } names[] = {{FT_ENCODING_SJIS, "CP932"},  {FT_ENCODING_PRC, "GBK"},
                 {FT_ENCODING_BIG5, "BIG5"},   {FT_ENCODING_WANSUNG, "CP949"},
                 {FT_ENCODING_JOHAB, "JOHAB"}, {FT_ENCODING_APPLE_ROMAN, "MACINTOSH"}};
    struct reader *reader = face->reader;
    FT_Face ft = reader->ft;
    reader->code_mask = 0xFFFF;
    if (ft->charmap || !ft->num_charmaps || !FT_Select_Charmap(ft, FT_ENCODING_MS_SYMBOL))
        return;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!FT_Select_Charmap(ft, names[i].encoding)) {
            reader->charset = charset_open(names[i].name);
            return;
        }
    }
    const char *encoding = NULL, *registry = NULL;
    FT_Set_Charmap(ft, ft->charmaps[0]);
    if (!FT_Get_BDF_Charset_ID(ft, &encoding, &registry) && encoding && registry)
        open_x11_charset(face, registry, encoding);
}

static void choose_weight(struct face *face)
{
    const struct reader *reader = face->reader;
    double wanted = face->options.weight, weight = 0, low = 0, high = 0;
    FT_MM_Var *axes = NULL;
    if (!FT_Get_MM_Var(reader->ft, &axes)) {
        FT_Fixed *place = NEW(face->diag->arena, FT_Fixed, axes->num_axis);
        for (size_t i = 0; i < axes->num_axis; i++) {
            const FT_Var_Axis *axis = &axes->axis[i];
            place[i] = axis->def;
            if (axis->tag != FT_MAKE_TAG('w', 'g', 'h', 't'))
                continue;
            low = (double)axis->minimum / 65536;
            high = (double)axis->maximum / 65536;
            weight = wanted != 0 ? fmin(fmax(wanted, low), high) : (double)axis->def / 65536;
            place[i] = lround(weight * 65536);
        }
        if (wanted != 0 && high != 0) {
            FT_Set_Var_Design_Coordinates(reader->ft, axes->num_axis, place);
            hb_font_set_variations(face->tables,
                                   &(hb_variation_t){HB_OT_TAG_VAR_AXIS_WEIGHT, (float)weight}, 1);
        }
        FT_Done_MM_Var(reader->library, axes);
    }
    const char *path = face->file.path;
    if (wanted == 0 && weight < LIGHT_WEIGHT && high > LIGHT_WEIGHT)
        diag_warning(
            face->diag, face->at,
            "\"%s\" is a variable font that starts at the thin weight %g; choose one, such "
            "as `weight 400`",
            path, weight);
    else if (wanted != 0 && high == 0 && !face->options.is_fallback)
        diag_warning(face->diag, face->at, "`weight` is ignored: \"%s\" has only one weight", path);
    else if (wanted != 0 && weight != wanted && !face->options.is_fallback)
        diag_warning(face->diag, face->at, "\"%s\" has weights from %g to %g, so this is %g", path,
                     low, high, weight);
}

static double strike_size(const FT_Bitmap_Size *strike)
{
    return strike->y_ppem > 0 ? (double)strike->y_ppem / 64 : fmax(strike->height, 1);
}

/* The nearest; but colour is scaled, so for that the largest. */
static bool choose_strike(struct face *face)
{
    struct reader *reader = face->reader;
    const FT_Bitmap_Size *strikes = reader->ft->available_sizes;
    double aim = face->has_colors ? UINT16_MAX : face->size;
    int best = 0;
    for (int i = 1; i < reader->ft->num_fixed_sizes; i++)
        best = fabs(strike_size(&strikes[i]) - aim) < fabs(strike_size(&strikes[best]) - aim)
                   ? i
                   : best;
    if (!reader->ft->num_fixed_sizes || FT_Select_Size(reader->ft, best))
        return false;
    if (face->has_colors) {
        reader->strike_scale = face->size / strike_size(&strikes[best]);
    } else {
        face->size = strike_size(&strikes[best]);
        face_warn_of_size(face, "a bitmap font", lround(face->size));
    }
    return true;
}

static bool set_up(struct face *face)
{
    struct reader *reader = face->reader;
    FT_Face ft = reader->ft;
    bool is_scalable = FT_IS_SCALABLE(ft), mono = face->options.mono;
    face->has_colors = FT_HAS_COLOR(ft);
    face->has_pixel_advances = is_scalable ? mono || !FT_IS_SFNT(ft) : !face->has_colors;
    reader->strike_scale = 1;
    reader->load_flags = face->has_colors && !(mono && is_scalable) ? FT_LOAD_COLOR : 0;
    if (is_scalable)
        reader->load_flags |= mono ? FT_LOAD_TARGET_MONO : FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP;
    if (!hb_ot_color_has_layers(hb_font_get_face(face->tables)) && is_scalable)
        reader->load_flags &= ~FT_LOAD_COLOR;
    FT_Palette_Set_Foreground_Color(ft, (FT_Color){255, 255, 255, 255});
    choose_character_map(face);
    choose_weight(face);
    if (is_scalable ? FT_Set_Char_Size(ft, 0, lround(face->size * 64), 0, 0) : !choose_strike(face))
        return face_fail(face, "cannot be drawn at that size");

    long ascent = lround((double)ft->size->metrics.ascender / 64 * reader->strike_scale);
    long height = lround((double)ft->size->metrics.height / 64 * reader->strike_scale);
    if (!is_metric(ascent) || !is_metric(height))
        return face_fail(face, "is a damaged font: its lines are too high");
    face->ascent = (int)ascent;
    face->line_height = (int)height;
    return true;
}

static bool has_gpos_kerning(hb_face_t *tables)
{
    static const hb_tag_t features[] = {HB_TAG('k', 'e', 'r', 'n'), HB_TAG_NONE};
    hb_set_t *lookups = hb_set_create();
    hb_ot_layout_collect_lookups(tables, HB_OT_TAG_GPOS, NULL, NULL, features, lookups);
    bool has = !hb_set_is_empty(lookups);
    hb_set_destroy(lookups);
    return has;
}

static bool open_in_library(struct face *face)
{
    struct reader *reader = face->reader;
    const struct input_file *file = &face->file;
    if (FT_New_Memory_Face(reader->library, file->bytes, (FT_Long)file->size, 0, &reader->ft))
        return face_fail(face, "is damaged, or is not a font that FreeType reads, nor a BMFont");
    long count = reader->ft->num_faces;
    if (face->options.index >= count)
        return face_fail(face, "has %ld %s, so `index` is %ld at most", count,
                         count == 1 ? "face" : "faces", count - 1);
    return !face->options.index ||
           !FT_New_Memory_Face(reader->library, file->bytes, (FT_Long)file->size,
                               face->options.index, &reader->ft) ||
           face_fail(face, "is a damaged collection: that face cannot be read");
}

bool face_read_freetype(struct face *face)
{
    face->size = face->options.size != 0 ? face->options.size : DEFAULT_SIZE;
    if (!(face->size >= 1 && face->size <= MORF_IMAGE_MAX)) {
        diag_error(face->diag, face->at, "a font's size is from 1 to the limit of %d pixels",
                   MORF_IMAGE_MAX);
        return false;
    }
    struct reader *reader = face->reader = NEW(face->diag->arena, struct reader, 1);
    if (FT_Init_FreeType(&reader->library))
        return face_fail(face, "cannot be read: FreeType did not start");
    if (open_in_library(face)) {
        /* Through FreeType, which has unpacked a WOFF. */
        hb_face_t *tables = hb_ft_face_create(reader->ft, NULL);
        face->tables = hb_font_create(tables);
        face->glyph_for = glyph_for;
        face->draw = draw;
        face->advance = advance;
        face->kern =
            FT_HAS_KERNING(reader->ft) && !has_gpos_kerning(tables) ? old_table_kern : NULL;
        face->close = close_face;
        hb_face_destroy(tables);
        if (set_up(face))
            return true;
        hb_font_destroy(face->tables);
    }
    close_face(face);
    return false;
}
