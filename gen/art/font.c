#include "art/font.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "art/folder.h"
#include "art/import.h"

enum { CODE_POINTS = 0x110000 };

static int by_code(const void *a, const void *b)
{
    return (int)((const struct cut_glyph *)a)->code - (int)((const struct cut_glyph *)b)->code;
}

struct cut_glyph *cut_find(const struct font_cut *cut, uint32_t code)
{
    struct cut_glyph wanted = {.code = code};
    return bsearch(&wanted, cut->glyphs.at, cut->glyphs.count, sizeof wanted, by_code);
}

bool cut_admit(struct font_cut *cut, const struct cut_glyph *glyph, uint32_t width, uint32_t height)
{
    cut->area += (size_t)width * height;
    if (width > MAX_GLYPH_SIDE || height > MAX_GLYPH_SIDE)
        diag_error(cut->diag, cut->at, "glyph U+%04X of \"%s\" is %ux%u; the limit is %dx%d",
                   glyph->code, cut->file.path, width, height, MAX_GLYPH_SIDE, MAX_GLYPH_SIDE);
    else if (cut->area > MAX_FONT_AREA)
        diag_error(cut->diag, cut->at,
                   "the glyphs of \"%s\" come to more than the limit of %d pixels", cut->file.path,
                   MAX_FONT_AREA);
    else
        return true;
    return false;
}

/* '?' is wanted in any case, to stand for what the font lacks. */
static void list_wanted(struct font_cut *cut, const char *glyphs)
{
    struct arena *arena = cut->diag->arena;
    uint8_t *listed = NEW(arena, uint8_t, CODE_POINTS / 8);
    const char *text = arena_printf(arena, "%s?", glyphs);
    for (const utf8proc_uint8_t *next = (const utf8proc_uint8_t *)text; *next;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate(next, -1, &code);
        next += size > 0 ? size : 1;
        if (size <= 0 || code == '\n' || listed[code / 8] & 1 << code % 8)
            continue;
        listed[code / 8] |= (uint8_t)(1 << code % 8);
        APPEND(arena, cut->glyphs)->code = (uint32_t)code;
    }
    qsort(cut->glyphs.at, cut->glyphs.count, sizeof *cut->glyphs.at, by_code);
}

static int by_pair(const void *a, const void *b)
{
    const morf_kern *left = a, *right = b;
    return left->first != right->first ? left->first - right->first : left->second - right->second;
}

/* Of a pair that is listed twice, the last counts. */
static void take_kerns(const struct font_cut *cut, struct font *font)
{
    struct arena *arena = cut->diag->arena;
    struct map seen = {0};
    for (size_t i = cut->kerns.count; i-- > 0;) {
        const struct cut_kern *kern = &cut->kerns.at[i];
        if (kern->first->found && kern->second->found &&
            map_intern(arena, &seen, kern, offsetof(struct cut_kern, amount), i) == i &&
            kern->amount)
            *APPEND(arena, font->kerns) = (morf_kern){
                (uint16_t)kern->first->index, (uint16_t)kern->second->index, (int16_t)kern->amount};
    }
    if (font->kerns.count)
        qsort(font->kerns.at, font->kerns.count, sizeof(morf_kern), by_pair);
}

static bool is_bitmap_font(const struct input_file *file)
{
    const char *dot = strrchr(file->path, '.');
    return (dot && strcasecmp(dot, ".fnt") == 0) ||
           strstr((const char *)file->bytes, "lineHeight=") != NULL;
}

bool art_bake_font(struct diag *diag, struct font_request request, struct font *font,
                   struct art *art)
{
    struct font_cut cut = {.diag = diag, .at = font->at, .size = request.size};
    struct folders folders = {0};
    const char *path = folder_find(diag, &folders, request.path);
    if (!input_read(diag, font->at, path ? path : request.path, MAX_ART_FILE_SIZE, &cut.file))
        return false;
    list_wanted(&cut, request.glyphs);
    if (!(is_bitmap_font(&cut.file) ? cut_bitmap_font(&cut) : cut_outline_font(&cut)))
        return false;

    size_t found = 0;
    EACH (glyph, cut.glyphs)
        glyph->index = glyph->found ? found++ : NONE;
    if (found == 0 || found > UINT16_MAX) {
        diag_error(diag, font->at, "\"%s\" %s", cut.file.path,
                   found ? "gives too many glyphs; the limit is 65,535"
                         : "has none of the glyphs that the script asks for");
        return false;
    }
    font->line_height = cut.line_height;
    take_kerns(&cut, font);
    return atlas_build(&cut, font, art);
}
