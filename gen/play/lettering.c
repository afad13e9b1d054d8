#include "play/lettering.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <utf8proc.h>
#include FT_FREETYPE_H

enum { PIXEL_SIZE = 13, BASELINE = 13, REPLACEMENT = 0xFFFD };

struct letter {
    int32_t code;
    struct box box; /* from the corner of its cell */
    uint8_t *cover;
};

struct lettering {
    struct arena *arena;
    FcFontSet *fonts; /* best first */
    FT_Library library;
    FT_Face *faces; /* each opened when it is first needed */
    LIST(struct letter *) letters;
    struct map by_code;
};

struct lettering *lettering_open(struct diag *diag)
{
    struct lettering *lettering = NEW(diag->arena, struct lettering, 1);
    lettering->arena = diag->arena;
    FcPattern *pattern = FcNameParse((const FcChar8 *)"monospace:scalable=true");
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    lettering->fonts = FcFontSort(NULL, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    if (!lettering->fonts || !lettering->fonts->nfont || FT_Init_FreeType(&lettering->library)) {
        diag_error(diag, (struct location){0},
                   "no font found for the window; install one, such as DejaVu Sans Mono");
        lettering_close(lettering);
        return NULL;
    }
    lettering->faces = NEW(diag->arena, FT_Face, (size_t)lettering->fonts->nfont);
    return lettering;
}

void lettering_close(struct lettering *lettering)
{
    FT_Done_FreeType(lettering->library);
    if (lettering->fonts)
        FcFontSetDestroy(lettering->fonts);
}

/* The first font with the character, or else the best one, which shows that it is missing. */
static FT_Face face_for(struct lettering *lettering, int32_t code)
{
    int chosen = 0;
    for (int i = lettering->fonts->nfont; i--;) {
        FcCharSet *set;
        if (FcPatternGetCharSet(lettering->fonts->fonts[i], FC_CHARSET, 0, &set) == FcResultMatch &&
            FcCharSetHasChar(set, (FcChar32)code))
            chosen = i;
    }
    FT_Face *face = &lettering->faces[chosen];
    FcPattern *font = lettering->fonts->fonts[chosen];
    FcChar8 *path;
    int index = 0;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    if (!*face && FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch &&
        !FT_New_Face(lettering->library, (const char *)path, index, face))
        FT_Set_Pixel_Sizes(*face, 0, PIXEL_SIZE);
    return *face;
}

static const struct letter *letter_for(struct lettering *lettering, int32_t code)
{
    size_t known = map_find(&lettering->by_code, &code, sizeof code);
    if (known != NONE)
        return lettering->letters.at[known];
    struct letter *letter = NEW(lettering->arena, struct letter, 1);
    letter->code = code;
    map_intern(lettering->arena, &lettering->by_code, &letter->code, sizeof code,
               lettering->letters.count);
    *APPEND(lettering->arena, lettering->letters) = letter;

    FT_Face face = face_for(lettering, code);
    if (!face || FT_Load_Char(face, (FT_ULong)code, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP) ||
        face->glyph->bitmap.pixel_mode != FT_PIXEL_MODE_GRAY)
        return letter;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    letter->box = (struct box){face->glyph->bitmap_left, BASELINE - face->glyph->bitmap_top,
                               (int)bitmap->width, (int)bitmap->rows};
    letter->cover = NEW(lettering->arena, uint8_t, (size_t)bitmap->width * bitmap->rows);
    for (int y = 0; y < letter->box.height; y++) {
        for (int x = 0; x < letter->box.width; x++)
            letter->cover[y * letter->box.width + x] = bitmap->buffer[y * bitmap->pitch + x];
    }
    return letter;
}

static int32_t next_code(const char **text)
{
    int32_t code;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &code);
    *text += size > 0 ? size : 1;
    return size > 0 ? code : REPLACEMENT;
}

int lettering_fit(const char **text, int room)
{
    int width = 0;
    for (const char *next = *text; *next && *next != '\n'; *text = next) {
        int more = LETTER_WIDTH * utf8proc_charwidth(next_code(&next));
        if (width && width + more > room)
            break;
        width += more;
    }
    return width;
}

void lettering_draw(struct lettering *lettering, const struct canvas *canvas, int x, int y,
                    uint32_t color, const char *text)
{
    while (*text) {
        const struct letter *letter = letter_for(lettering, next_code(&text));
        struct box box = letter->box;
        for (int i = 0; i < box.width * box.height; i++)
            canvas_blend(canvas, x + box.x + i % box.width, y + box.y + i / box.width, color,
                         letter->cover[i]);
        x += LETTER_WIDTH * utf8proc_charwidth(letter->code);
    }
}
