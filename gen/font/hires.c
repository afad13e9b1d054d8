#include "font/hires.h"

#include <math.h>

#include "font/ink.h"

/* In pixels. Nearly all of such a font's glyphs are within MAX_GLYPH_SIDE. */
enum { LARGEST_FINE_SIZE = 640 };

/* The glyph's picture within a larger box, which is given from the pen's place. */
static struct picture framed(struct arena *arena, const struct drawn_glyph *glyph, int left,
                             int top, int right, int bottom)
{
    struct picture picture = picture_new(arena, (uint32_t)(right - left), (uint32_t)(bottom - top));
    const struct picture *from = &glyph->picture;
    for (size_t i = 0; i < picture_area(from); i++)
        picture.pixels[(i / from->width + (size_t)(glyph->top - top)) * picture.width +
                       i % from->width + (size_t)(glyph->left - left)] = from->pixels[i];
    return picture;
}

/* Hinting moves a small glyph's edges, so its box may have to grow to hold the fine one. */
static void attach(struct arena *arena, struct drawn_glyph *glyph, const struct drawn_glyph *fine,
                   int density)
{
    const double times = density;
    const int left = (int)fmin(glyph->left, floor(fine->left / times));
    const int top = (int)fmin(glyph->top, floor(fine->top / times));
    const int right = (int)fmax(glyph->left + (int)glyph->picture.width,
                                ceil((fine->left + (int)fine->picture.width) / times));
    const int bottom = (int)fmax(glyph->top + (int)glyph->picture.height,
                                 ceil((fine->top + (int)fine->picture.height) / times));
    struct picture *hires = NEW(arena, struct picture, 1);
    *hires = framed(arena, fine, left * density, top * density, right * density, bottom * density);
    glyph->picture = framed(arena, glyph, left, top, right, bottom);
    glyph->picture.hires = hires;
    glyph->left = left;
    glyph->top = top;
}

/* A bitmap font keeps its own size, whatever is asked for. */
static bool has_grown(const struct font_cut *cut, const struct font_cut *fine, size_t face)
{
    return fine->faces.at[face]->size == fine->request.options.size &&
           fine->faces.at[face]->size > cut->faces.at[face]->size;
}

static struct drawn_glyph draw_finer(const struct font_cut *cut, struct font_cut *fine,
                                     const struct cut_glyph *glyph, int density)
{
    size_t index = NONE;
    if (glyph->face == NONE)
        index = font_want_shown(fine, glyph->code);
    else if (has_grown(cut, fine, glyph->face))
        index = font_want_glyph(fine, glyph->face, glyph->id);
    if (index != NONE && picture_area(&fine->glyphs.at[index].drawn.picture))
        return fine->glyphs.at[index].drawn;
    struct drawn_glyph enlarged = glyph->drawn;
    ink_scale(fine->diag->arena, &enlarged, density);
    return enlarged;
}

bool font_add_hires(struct font_cut *cut, unsigned density)
{
    const double size = cut->faces.at[0]->size;
    density = (unsigned)fmin(density, LARGEST_FINE_SIZE / size);
    if (density < 2 || cut->request.options.mono)
        return true;
    /* Its warnings have all been given at the font's own size. */
    struct arena scratch = {0};
    struct diag quiet = {.arena = &scratch};
    struct font_request request = cut->request;
    request.options.size = size * density;
    struct font_cut *fine = font_open(&quiet, cut->at, request);
    for (size_t i = 0; fine && has_grown(cut, fine, 0) && i < cut->glyphs.count; i++) {
        struct cut_glyph *glyph = &cut->glyphs.at[i];
        if (!picture_area(&glyph->drawn.picture))
            continue;
        const struct drawn_glyph drawn = draw_finer(cut, fine, glyph, (int)density);
        if (quiet.errors)
            break;
        attach(cut->diag->arena, &glyph->drawn, &drawn, (int)density);
    }
    if (fine)
        font_close(fine);
    arena_free(&scratch);
    return !quiet.errors ||
           face_fail(cut->faces.at[0],
                     "gives glyphs that are too large or too many at %u times their size; use a "
                     "lower --density",
                     density);
}

/* An outline is left out under solid ink. But the two are filtered apart, so they must overlap a
 * little, or what lies behind would show between them. */
static void tuck_under(struct drawn_glyph *outline, const struct drawn_glyph *inner,
                       morf_color color)
{
    const struct picture *ink = &inner->picture;
    for (size_t i = 0; i < picture_area(ink); i++) {
        const size_t x = i % ink->width, y = i / ink->width;
        bool is_deep = true;
        for (size_t near = 0; near < 25; near++) {
            const size_t column = x + near % 5 - 2, row = y + near / 5 - 2;
            is_deep = is_deep && column < ink->width && row < ink->height &&
                      ink->pixels[row * ink->width + column].a == OPAQUE_ALPHA;
        }
        if (ink->pixels[i].a == OPAQUE_ALPHA && !is_deep)
            outline->picture
                .pixels[(y + (size_t)(inner->top - outline->top)) * outline->picture.width + x +
                        (size_t)(inner->left - outline->left)] = color;
    }
}

void font_add_outline_hires(const struct font_cut *cut, struct drawn_glyph *outline,
                            const struct drawn_glyph *inner, bool is_hard)
{
    const int density = (int)picture_density(&inner->picture);
    if (density == 0)
        return;
    struct arena scratch = {0};
    const struct drawn_glyph fine_inner = {.picture = *inner->picture.hires,
                                           .left = inner->left * density,
                                           .top = inner->top * density};
    struct drawn_glyph fine = ink_outline(&scratch, &fine_inner, cut->request.outline * density,
                                          cut->request.outline_color, is_hard);
    tuck_under(&fine, &fine_inner, cut->request.outline_color);
    attach(cut->diag->arena, outline, &fine, density);
    arena_free(&scratch);
}
