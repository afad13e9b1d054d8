/* A BMFont as a face: its glyphs are cut from the pictures beside it. */
#include "font/bmfont.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "art/folder.h"
#include "art/tga_file.h"
#include "base/recode.h"

enum { NO_CHANNEL = BMFONT_CHANNELS };

struct page {
    struct picture picture; /* read when a glyph first needs it */
    bool is_mask, has_one_alpha;
};

/* A glyph's number is its place among the characters, from 1. */
struct reader {
    struct bmfont font;
    struct map chars, kerns;
    struct charset charset;
    struct page pages[BMFONT_MAX_PAGES];
    struct folders folders;
};

const char *bmfont_charset(const char *name, unsigned number)
{
    static const struct {
        unsigned number;
        const char *name, *code_page;
    } sets[] = {{0, "ANSI", "CP1252"},      {161, "GREEK", "CP1253"},
                {162, "TURKISH", "CP1254"}, {163, "VIETNAMESE", "CP1258"},
                {177, "HEBREW", "CP1255"},  {178, "ARABIC", "CP1256"},
                {186, "BALTIC", "CP1257"},  {204, "RUSSIAN", "CP1251"},
                {222, "THAI", "CP874"},     {238, "EASTEUROPE", "CP1250"}};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        if (name ? strcasecmp(name, sets[i].name) == 0 : number == sets[i].number)
            return sets[i].code_page;
    }
    return NULL;
}

static uint32_t glyph_with_code(const struct reader *reader, uint32_t code)
{
    return (uint32_t)(map_find(&reader->chars, &code, sizeof code) + 1);
}

static uint32_t glyph_for(struct face *face, uint32_t code)
{
    const struct reader *reader = face->reader;
    if (!reader->charset.is_open)
        return glyph_with_code(reader, code);
    /* Some exporters name a character set, and then write Unicode. */
    uint32_t own = code > 0xFF ? glyph_with_code(reader, code) : 0;
    uint32_t older = own ? 0 : charset_code(reader->charset, code);
    return older ? glyph_with_code(reader, older) : own;
}

static bool fail_at(const struct face *face, const struct bmfont_char *glyph, const char *fault)
{
    return glyph->line ? face_fail(face, ", line %zu: %s", glyph->line, fault)
                       : face_fail(face, ", character %u: %s", glyph->code, fault);
}

/* A mask is grey on black with nothing clear: the brightness is the glyph. */
static void study_page(struct page *page)
{
    const struct picture *picture = &page->picture;
    bool has_black = false, is_grey = true;
    page->has_one_alpha = true;
    for (size_t i = 0; i < picture_area(picture); i++) {
        morf_color color = picture->pixels[i];
        page->has_one_alpha &= color.a == picture->pixels->a;
        is_grey &= color.a == OPAQUE_ALPHA && color.r == color.g && color.g == color.b;
        has_black |= color.r == 0;
    }
    page->is_mask = is_grey && has_black;
}

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

/* Nothing in a TGA file says what it is. */
static bool read_page(const struct face *face, const char *path, struct picture *picture)
{
    struct input_file file;
    if (!has_extension(path, ".tga"))
        return picture_read(face->diag, face->at, path, MAX_SHEET_SIDE, picture);
    if (!input_read(face->diag, face->at, path, MAX_ART_FILE_SIZE, &file))
        return false;
    const char *fault = tga_file_read(face->diag->arena, file, picture);
    if (fault)
        diag_error(face->diag, face->at, "\"%s\" %s", path, fault);
    return !fault;
}

static const struct page *open_page(struct face *face, const struct bmfont_char *glyph)
{
    struct reader *reader = face->reader;
    struct arena *arena = face->diag->arena;
    struct page *page = &reader->pages[glyph->page];
    const char *file = reader->font.pages[glyph->page];
    if (!file) {
        fail_at(face, glyph, arena_printf(arena, "there is no page %u", glyph->page));
        return NULL;
    }
    if (page->picture.pixels)
        return page;
    /* Some exporters write the path that the picture had on their own machine. */
    const char *written = path_beside(arena, face->file.path, file);
    const char *beside = path_beside(arena, face->file.path, base_name(file));
    const char *path = folder_find(face->diag, &reader->folders, written);
    path = path ? path : folder_find(face->diag, &reader->folders, beside);
    if (!read_page(face, path ? path : written, &page->picture))
        return NULL;
    study_page(page);
    return page;
}

/* The channels that a glyph is made from, where its pixels are not simply its colours. */
struct recipe {
    unsigned ink, outline;
    bool is_encoded; /* `ink` has the outline in its lower half, and the glyph in its upper */
};

static unsigned channel_with(const struct bmfont *font, enum bmfont_content content)
{
    unsigned channel = 0;
    while (channel < BMFONT_ALPHA && font->contents[channel] != content)
        channel++;
    return channel < BMFONT_ALPHA ? channel : NO_CHANNEL;
}

static struct recipe recipe_for(const struct bmfont *font, const struct page *page, unsigned bits)
{
    enum bmfont_content alpha = font->contents[BMFONT_ALPHA];
    bool is_encoded = font->has_outline && alpha == BMFONT_BOTH;
    for (unsigned channel = 0; font->is_packed && channel < BMFONT_CHANNELS; channel++) {
        if (bits == 1U << channel)
            return (struct recipe){channel, NO_CHANNEL, is_encoded};
    }
    unsigned ink = channel_with(font, BMFONT_GLYPH), both = channel_with(font, BMFONT_BOTH);
    unsigned outline = channel_with(font, BMFONT_OUTLINE);
    /* Many exporters write these fields without meaning them, so the page must agree. */
    if (page->has_one_alpha && (alpha == BMFONT_ONE || alpha == BMFONT_ZERO)) {
        if (both != NO_CHANNEL)
            return (struct recipe){both, NO_CHANNEL, font->has_outline};
        if (ink != NO_CHANNEL || outline != NO_CHANNEL)
            return (struct recipe){ink != NO_CHANNEL ? ink : outline, outline, false};
    }
    if (page->is_mask || is_encoded)
        return (struct recipe){page->is_mask ? BMFONT_RED : BMFONT_ALPHA, NO_CHANNEL, is_encoded};
    if (alpha == BMFONT_GLYPH && outline != NO_CHANNEL && font->has_outline)
        return (struct recipe){BMFONT_ALPHA, outline, false};
    if (alpha == BMFONT_OUTLINE && ink != NO_CHANNEL &&
        (font->contents[BMFONT_BLUE] != font->contents[BMFONT_RED] ||
         font->contents[BMFONT_BLUE] != font->contents[BMFONT_GREEN]))
        return (struct recipe){ink, BMFONT_ALPHA, false};
    return (struct recipe){NO_CHANNEL, NO_CHANNEL, false};
}

/* From 0 to 128, as alpha is. */
static unsigned level_of(morf_color color, unsigned channel)
{
    const uint8_t levels[] = {alpha_from_byte(color.b), alpha_from_byte(color.g),
                              alpha_from_byte(color.r), color.a, [NO_CHANNEL] = 0};
    return levels[channel];
}

/* A white glyph over a black outline. */
static morf_color follow_recipe(struct recipe recipe, morf_color color)
{
    unsigned ink = level_of(color, recipe.ink), outline = level_of(color, recipe.outline);
    if (recipe.is_encoded) {
        outline = ink < OPAQUE_ALPHA / 2 ? 2 * ink : OPAQUE_ALPHA;
        ink = 2 * ink - outline;
    }
    unsigned alpha = ink > outline ? ink : outline;
    uint8_t white = (uint8_t)(alpha ? ink * 255 / alpha : 255);
    return (morf_color){white, white, white, (uint8_t)alpha};
}

static bool draw(struct face *face, uint32_t number, struct drawn_glyph *drawn)
{
    const struct bmfont *font = &((struct reader *)face->reader)->font;
    *drawn = (struct drawn_glyph){0};
    if (!number)
        return true;
    const struct bmfont_char *glyph = &font->chars.at[number - 1];
    if (glyph->fault)
        return fail_at(face, glyph, glyph->fault);
    drawn->left = glyph->left;
    drawn->top = glyph->top - font->base;
    drawn->advance = glyph->advance;
    if (!glyph->part.width || !glyph->part.height)
        return true;
    const struct page *page = open_page(face, glyph);
    if (!page)
        return false;
    if (!picture_holds(&page->picture, glyph->part))
        return fail_at(
            face, glyph,
            arena_printf(face->diag->arena, "the glyph reaches outside \"%s\", which is %ux%u",
                         font->pages[glyph->page], page->picture.width, page->picture.height));
    if (!face_admits(face, glyph->part.width, glyph->part.height))
        return false;
    drawn->picture = picture_crop(face->diag->arena, &page->picture, glyph->part);
    struct recipe recipe = recipe_for(font, page, glyph->channels);
    for (size_t i = 0; recipe.ink != NO_CHANNEL && i < picture_area(&drawn->picture); i++)
        drawn->picture.pixels[i] = follow_recipe(recipe, drawn->picture.pixels[i]);
    return true;
}

static int advance(struct face *face, uint32_t number)
{
    const struct reader *reader = face->reader;
    return number ? reader->font.chars.at[number - 1].advance : 0;
}

static double kern(struct face *face, uint32_t first, uint32_t second)
{
    const struct reader *reader = face->reader;
    if (!first || !second)
        return 0;
    const uint32_t pair[2] = {reader->font.chars.at[first - 1].code,
                              reader->font.chars.at[second - 1].code};
    size_t index = map_find(&reader->kerns, pair, sizeof pair);
    return index == NONE ? 0 : reader->font.kerns.at[index].amount;
}

static void close_face(struct face *face)
{
    charset_close(((struct reader *)face->reader)->charset);
}

bool is_bmfont(const struct input_file *file)
{
    const char *text = (const char *)file->bytes;
    /* A Windows bitmap font has the same extension, and starts with its version. */
    bool is_windows_font = file->size > 1 && !text[0] && (text[1] == 2 || text[1] == 3);
    return strncmp(text, "BMF", 3) == 0 || strstr(text, "lineHeight") || has_utf16_mark(*file) ||
           (has_extension(file->path, ".fnt") && !is_windows_font);
}

static void warn_of_faults(const struct face *face, const struct bmfont *font)
{
    const char *path = face->file.path;
    if (font->size)
        face_warn_of_size(face, "a BMFont", font->size);
    /* Some exporters count one too many. */
    if (font->chars.count + 1 < font->chars_claimed)
        diag_warning(face->diag, face->at,
                     "\"%s\" lists %zu of its %zu glyphs; it may be cut short", path,
                     font->chars.count, font->chars_claimed);
    if (font->is_distance_field)
        diag_warning(face->diag, face->at,
                     "\"%s\" is a distance field, which morf draws as a plain picture; give it "
                     "the TrueType file instead",
                     path);
    if (!face->options.is_fallback && (face->options.weight != 0 || face->options.index))
        diag_warning(face->diag, face->at, "`weight` and `index` are ignored: \"%s\" is a BMFont",
                     path);
}

bool face_read_bmfont(struct face *face)
{
    struct arena *arena = face->diag->arena;
    struct reader *reader = face->reader = NEW(arena, struct reader, 1);
    struct bmfont *font = &reader->font;
    bool is_binary = strncmp((const char *)face->file.bytes, "BMF", 3) == 0;
    if (!(is_binary ? bmfont_read_binary(face, font) : bmfont_read_text(face, font)))
        return false;
    if (!font->chars.count)
        return face_fail(face, "has no glyphs");
    warn_of_faults(face, font);

    /* Of what is listed twice, the last counts. */
    for (size_t i = font->chars.count; i-- > 0;)
        map_intern(arena, &reader->chars, &font->chars.at[i].code, sizeof(uint32_t), i);
    for (size_t i = font->kerns.count; i-- > 0;)
        map_intern(arena, &reader->kerns, &font->kerns.at[i], 2 * sizeof(uint32_t), i);
    if (font->charset)
        reader->charset = charset_open(font->charset);
    face->size = fmin(fmax(font->size ? font->size : font->line_height, 1), MORF_IMAGE_MAX);
    face->ascent = font->base;
    face->line_height = font->line_height;
    face->has_pixel_advances = true;
    hb_face_t *no_tables = hb_face_create(hb_blob_get_empty(), 0);
    face->tables = hb_font_create(no_tables);
    hb_face_destroy(no_tables);
    face->glyph_for = glyph_for;
    face->draw = draw;
    face->advance = advance;
    face->kern = font->kerns.count ? kern : NULL;
    face->close = close_face;
    return true;
}
