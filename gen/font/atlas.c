/* Packing glyphs on shelves, tallest first, at whichever page width wastes least. */
#include "font/atlas.h"

#include <stdlib.h>
#include <string.h>

#include "art/colors.h"

enum { MAX_PAGE_SIDE = MORF_IMAGE_MAX - 1, MAX_PAGES = MORF__FONT_MAX_PAGES };

/* A picture, which several glyphs may share, and its place. */
struct tile {
    const struct picture *picture;
    uint32_t page, x, y;
};

struct atlas {
    struct arena *arena;
    LIST(struct tile) tiles;
    struct tile **by_height;
    uint32_t gap, margin; /* clear texels between tiles, and around them all */
    struct rect pages[MAX_PAGES];
    uint32_t page_count;
};

/* Tiles lie in one list, so their addresses give the order of their glyphs. */
static int by_falling_height(const void *a, const void *b)
{
    const struct tile *left = *(struct tile *const *)a, *right = *(struct tile *const *)b;
    if (left->picture->height != right->picture->height)
        return left->picture->height > right->picture->height ? -1 : 1;
    return (left > right) - (left < right);
}

/* Returns the area of the pages, or 0 if there would be too many. */
static size_t place_tiles(struct atlas *atlas, uint32_t width)
{
    const uint32_t margin = atlas->margin;
    uint32_t page = 0, x = margin, y = margin, shelf = 0;
    struct rect *pages = memset(atlas->pages, 0, sizeof atlas->pages);
    pages[0] = (struct rect){0, 0, 1, 1};
    for (size_t i = 0; i < atlas->tiles.count; i++) {
        struct tile *tile = atlas->by_height[i];
        if (x + tile->picture->width + margin > width) {
            x = margin;
            y += shelf + atlas->gap;
        }
        if (x == margin)
            shelf = tile->picture->height;
        if (y + shelf + margin > MAX_PAGE_SIDE) {
            if (++page == MAX_PAGES)
                return 0;
            y = margin;
        }
        *tile = (struct tile){tile->picture, page, x, y};
        x += tile->picture->width;
        pages[page].width = x + margin > pages[page].width ? x + margin : pages[page].width;
        pages[page].height = y + shelf + margin;
        x += atlas->gap;
    }
    atlas->page_count = page + 1;
    size_t area = 0;
    for (uint32_t i = 0; i <= page; i++)
        area += (size_t)pages[i].width * pages[i].height;
    return area;
}

/* Fewer pages come first, since each change of page costs the GS a change of state. */
static bool choose_width(struct atlas *atlas)
{
    uint32_t narrowest = 1, best = MAX_PAGE_SIDE;
    EACH (tile, atlas->tiles)
        narrowest = tile->picture->width + 2 > narrowest ? tile->picture->width + 2 : narrowest;
    size_t least = place_tiles(atlas, best);
    uint32_t fewest = atlas->page_count;
    for (uint32_t width = narrowest; least && width < MAX_PAGE_SIDE; width++) {
        size_t area = place_tiles(atlas, width);
        /* The GS spends whole blocks, so a long thin page takes more VRAM than it has texels. */
        bool is_thin = atlas->pages[0].height > 2 * width;
        if (area && area < least && atlas->page_count <= fewest && !is_thin) {
            least = area;
            best = width;
        }
    }
    return place_tiles(atlas, best) != 0;
}

/* The clear texel between two glyphs can take the colour of both only if that is the same. */
static uint32_t choose_gap(const struct atlas *atlas)
{
    uint32_t first = 0;
    EACH (tile, atlas->tiles) {
        for (size_t i = 0; i < picture_area(tile->picture); i++) {
            if (!tile->picture->pixels[i].a)
                continue;
            uint32_t color = color_bits(tile->picture->pixels[i]) | 0xFF000000U;
            if (first && color != first)
                return 2;
            first = color;
        }
    }
    return 1;
}

/* Gives each picture's tile, or NONE for one with no area or of another sort. */
static size_t *list_tiles(struct atlas *atlas, const struct atlas_entry *entries, size_t count,
                          enum atlas_sort sort)
{
    size_t *tiles = NEW(atlas->arena, size_t, count);
    struct map seen = {0};
    for (size_t i = 0; i < count; i++) {
        const struct picture *picture = entries[i].picture;
        size_t size = picture_area(picture) * sizeof(morf_color);
        tiles[i] = NONE;
        if (!size || entries[i].sort != sort)
            continue;
        /* An l and an I may differ only in their hi-res copies. */
        const struct picture *finest = picture->hires ? picture->hires : picture;
        size_t first = map_intern(atlas->arena, &seen, finest->pixels,
                                  picture_area(finest) * sizeof(morf_color), i);
        if (first != i && entries[first].picture->width == picture->width &&
            memcmp(entries[first].picture->pixels, picture->pixels, size) == 0) {
            tiles[i] = tiles[first];
        } else {
            tiles[i] = atlas->tiles.count;
            APPEND(atlas->arena, atlas->tiles)->picture = picture;
        }
    }
    atlas->by_height = NEW(atlas->arena, struct tile *, atlas->tiles.count);
    for (size_t i = 0; i < atlas->tiles.count; i++)
        atlas->by_height[i] = &atlas->tiles.at[i];
    qsort(atlas->by_height, atlas->tiles.count, sizeof *atlas->by_height, by_falling_height);
    return tiles;
}

static void paste(struct picture *page, const struct picture *glyph, size_t x, size_t y)
{
    for (size_t row = 0; row < glyph->height; row++)
        memcpy(page->pixels + (y + row) * page->width + x, glyph->pixels + row * glyph->width,
               glyph->width * sizeof(morf_color));
}

/* All of a font's glyphs have hi-res copies, or none. */
static struct picture paint_page(const struct atlas *atlas, uint32_t index)
{
    struct picture page =
        picture_new(atlas->arena, atlas->pages[index].width, atlas->pages[index].height);
    const uint32_t density = atlas->tiles.count ? picture_density(atlas->tiles.at[0].picture) : 0;
    if (density) {
        page.hires = NEW(atlas->arena, struct picture, 1);
        *page.hires = picture_new(atlas->arena, page.width * density, page.height * density);
    }
    EACH (tile, atlas->tiles) {
        if (tile->page != index)
            continue;
        paste(&page, tile->picture, tile->x, tile->y);
        if (density)
            paste(page.hires, tile->picture->hires, (size_t)tile->x * density,
                  (size_t)tile->y * density);
    }
    return page;
}

static bool add_pages(struct diag *diag, const struct atlas *atlas, struct font *font,
                      struct art *art)
{
    for (uint32_t i = 0; i < atlas->page_count; i++) {
        size_t number = ++font->page_count;
        struct texture page = {
            .name = number > 1 ? arena_printf(diag->arena, "%s atlas %zu", font->name, number)
                               : arena_printf(diag->arena, "%s atlas", font->name),
            .at = font->at,
            .picture = paint_page(atlas, i),
        };
        if (texture_add(diag, art, page, "font") == NONE)
            return false;
    }
    return true;
}

bool atlas_build(struct diag *diag, const struct atlas_entry *entries, struct font *font,
                 struct art *art)
{
    font->first_page = art->textures.count;
    for (enum atlas_sort sort = ATLAS_INK; sort < ATLAS_SORTS; sort++) {
        struct atlas *atlas = NEW(diag->arena, struct atlas, 1);
        atlas->arena = diag->arena;
        const size_t *tiles = list_tiles(atlas, entries, font->glyphs.count, sort);
        if (!atlas->tiles.count && (font->page_count || sort + 1 < ATLAS_SORTS))
            continue;
        atlas->gap = font->is_dense ? 0 : choose_gap(atlas);
        atlas->margin = !font->is_dense;
        if (!choose_width(atlas) || font->page_count + atlas->page_count > MAX_PAGES) {
            diag_error(diag, font->at, "the glyphs need more than the limit of %d atlas pages",
                       MAX_PAGES);
            return false;
        }
        for (size_t i = 0; i < font->glyphs.count; i++) {
            if (tiles[i] == NONE)
                continue;
            const struct tile *tile = &atlas->tiles.at[tiles[i]];
            struct glyph *glyph = &font->glyphs.at[i];
            glyph->page = (uint32_t)font->page_count + tile->page;
            glyph->u = tile->x;
            glyph->v = tile->y;
        }
        if (!add_pages(diag, atlas, font, art))
            return false;
        if (sort == ATLAS_INK)
            font->header[MORF__FONT_TINTED_PAGES] = (int)font->page_count;
    }
    return true;
}
