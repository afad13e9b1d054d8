#include "font/face.h"

#include <math.h>
#include <utf8proc.h>

#include "art/folder.h"

bool face_fail(const struct face *face, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *fault = arena_vprintf(face->diag->arena, format, arguments);
    va_end(arguments);
    diag_error(face->diag, face->at, "\"%s\"%s%s", face->file.path, *fault == ',' ? "" : " ",
               fault);
    return false;
}

bool face_admits(const struct face *face, uint32_t width, uint32_t height)
{
    return (width <= MAX_GLYPH_SIDE && height <= MAX_GLYPH_SIDE) ||
           face_fail(face, "has a glyph of %ux%u; the limit is %dx%d", width, height,
                     MAX_GLYPH_SIDE, MAX_GLYPH_SIDE);
}

void face_warn_of_size(const struct face *face, const char *what, long size)
{
    if (face->options.size != 0 && lround(face->options.size) != size)
        diag_warning(face->diag, face->at, "`size` is ignored: \"%s\" is %s, drawn at size %ld",
                     face->file.path, what, size);
}

struct charset charset_open(const char *name)
{
    iconv_t converter = iconv_open(name, "UTF-8");
    return (struct charset){(intptr_t)converter != -1, converter};
}

uint32_t charset_code(struct charset charset, uint32_t code)
{
    char utf8[4], bytes[2], *from = utf8, *to = bytes;
    size_t left = (size_t)utf8proc_encode_char((utf8proc_int32_t)code, (utf8proc_uint8_t *)utf8);
    size_t room = sizeof bytes;
    if (iconv(charset.converter, &from, &left, &to, &room) != 0)
        return 0;
    uint32_t result = 0;
    for (const char *byte = bytes; byte < to; byte++)
        result = result << 8 | (uint8_t)*byte;
    return result;
}

void charset_close(struct charset charset)
{
    if (charset.is_open)
        iconv_close(charset.converter);
}

static hb_bool_t give_glyph(hb_font_t *font, void *data, hb_codepoint_t code, hb_codepoint_t *glyph,
                            void *unused)
{
    struct face *face = data;
    (void)font;
    (void)unused;
    *glyph = face->glyph_for(face, code);
    return *glyph != 0;
}

static hb_position_t give_advance(hb_font_t *font, void *data, hb_codepoint_t glyph, void *unused)
{
    struct face *face = data;
    (void)font;
    (void)unused;
    return (hb_position_t)lround(face->advance(face, glyph) / face->pixels_per_unit);
}

/* So HarfBuzz can order and join the glyphs of a font with no tables, or with a character map that
 * it does not read. */
static void make_shaper(struct face *face)
{
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, give_glyph, NULL, NULL);
    if (face->has_pixel_advances)
        hb_font_funcs_set_glyph_h_advance_func(functions, give_advance, NULL, NULL);
    face->pixels_per_unit = face->size / hb_face_get_upem(hb_font_get_face(face->tables));
    face->shaper = hb_font_create_sub_font(face->tables);
    hb_font_set_funcs(face->shaper, functions, face, NULL);
    hb_font_funcs_destroy(functions);
}

struct face *face_open(struct diag *diag, struct location at, const char *path,
                       struct face_options options)
{
    struct face *face = NEW(diag->arena, struct face, 1);
    *face = (struct face){.diag = diag, .at = at, .options = options};
    struct folders folders = {0};
    const char *found = folder_find(diag, &folders, path);
    if (!input_read(diag, at, found ? found : path, MAX_ART_FILE_SIZE, &face->file) ||
        !(is_bmfont(&face->file) ? face_read_bmfont(face) : face_read_freetype(face)))
        return NULL;
    make_shaper(face);
    return face;
}

void face_close(struct face *face)
{
    hb_font_destroy(face->shaper);
    hb_font_destroy(face->tables);
    face->close(face);
}
