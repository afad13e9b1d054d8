/* Choosing how each texture is stored. A choice depends only on the texture and on those that it
 * shares a flipbook or a palette with, so that editing other art leaves its bytes alone. */
#include "art/import.h"

#include <string.h>

#include "art/colors.h"
#include "art/dither.h"
#include "art/edges.h"
#include "art/encode.h"
#include "art/palette_group.h"

enum { MAX_ART_SIZE = 1 << 30 };

struct packer {
    struct diag *diag;
    struct arena scratch;
    struct art *art;
    unsigned colors; /* of a palette that every texture must have, or 0 */
    bool rounds;     /* to 16 bits, where a texture has no palette and its alpha allows */
    bool dithers;
    struct texture_draft *drafts; /* one for each texture */
    size_t *originals;            /* the first texture with the same stored picture */
    bool *needs_palette;          /* whatever that costs */
    struct map images, palettes;
};

static void draft_groups(struct packer *packer)
{
    size_t count = packer->art->textures.count;
    struct map numbers = {0};
    struct members {
        LIST(struct texture_draft *) drafts;
    } *groups = NEW(&packer->scratch, struct members, count); /* each at its first texture */
    for (size_t i = 0; i < count; i++) {
        const size_t *number = &packer->art->textures.at[i].palette_group;
        if (*number == NONE)
            continue;
        size_t first = map_intern(&packer->scratch, &numbers, number, sizeof *number, i);
        *APPEND(&packer->scratch, groups[first].drafts) = &packer->drafts[i];
    }
    for (size_t i = 0; i < count; i++) {
        if (groups[i].drafts.count)
            draft_palette_group(packer->diag, &packer->scratch, groups[i].drafts.at,
                                groups[i].drafts.count, packer->colors);
    }
}

static void trim(struct packer *packer, struct texture_draft *draft)
{
    /* The linear filter fades into the clear texel beyond the last visible one. */
    struct rect part = visible_part(&draft->picture, draft->linear ? 1 : 0);
    draft->picture = picture_crop(&packer->scratch, &draft->picture, part);
    draft->texture->left = part.x;
    draft->texture->top = part.y;
}

static bool is_same_texel(morf_color a, morf_color b, bool linear)
{
    return color_bits(a) == color_bits(b) || (!linear && !a.a && !b.a);
}

/* Whether the file's own indices still give the pixels, and fit a palette of this size. */
static bool has_true_indices(const struct texture_draft *draft, unsigned size)
{
    const struct picture *picture = &draft->picture;
    for (size_t i = 0; picture->indices && i < picture_area(picture); i++) {
        if (picture->indices[i] >= size || !is_same_texel(picture->palette[picture->indices[i]],
                                                          picture->pixels[i], draft->linear))
            return false;
    }
    return picture->indices != NULL;
}

static unsigned palette_size_for(const struct color_set *set)
{
    return set->count <= SMALL_PALETTE   ? SMALL_PALETTE
           : set->count <= LARGE_PALETTE ? LARGE_PALETTE
                                         : 0;
}

/* Makes the set every alpha of one colour, if the picture has no other. So icons of one colour come
 * to share a palette, whichever levels each has. */
static void widen_to_all_alphas(struct color_set *set)
{
    enum { OPAQUE = 128 };
    morf_color levels[OPAQUE], ink = {0};
    for (size_t i = 0; i < set->count; i++) {
        morf_color color = set->colors[i];
        ink = ink.a ? ink : color;
        if (color.a > OPAQUE ||
            (color.a && (color.r != ink.r || color.g != ink.g || color.b != ink.b)))
            return;
    }
    for (size_t alpha = 1; alpha <= OPAQUE; alpha++)
        levels[alpha - 1] = (morf_color){ink.r, ink.g, ink.b, (uint8_t)alpha};
    color_set_add(set, levels, OPAQUE);
}

/* Takes the smallest palette size that holds the picture, and of that size the palette most likely
 * to be shared: its file's, or that of its whole flipbook if `book` is not NULL, or its own. */
static void choose_palette(struct packer *packer, struct texture_draft *draft,
                           const struct color_set *book)
{
    struct color_set own = {0};
    color_set_add(&own, draft->picture.pixels, picture_area(&draft->picture));
    unsigned size = palette_size_for(&own);
    if (!size)
        return;
    if (!has_true_indices(draft, size)) {
        if (size == LARGE_PALETTE && draft->texture && draft->texture->blends)
            widen_to_all_alphas(&own);
        color_set_sort(&own);
        draft_index(&packer->scratch, draft, book && book->count <= size ? book : &own);
    }
    draft_size_palette(&packer->scratch, draft, size);
}

static void choose_book_palettes(struct packer *packer, const struct flipbook *book, bool *chosen)
{
    struct color_set all = {0};
    LIST(struct texture_draft *) cels = {0};
    EACH (clip, book->clips) {
        EACH (cel, clip->cels) {
            size_t index = packer->originals[cel->texture];
            struct texture_draft *draft = &packer->drafts[index];
            if (chosen[index])
                continue;
            chosen[index] = true;
            *APPEND(&packer->scratch, cels) = draft;
            color_set_add(&all, draft->picture.pixels, picture_area(&draft->picture));
        }
    }
    if (all.count <= LARGE_PALETTE)
        color_set_sort(&all);
    EACH (cel, cels)
        choose_palette(packer, *cel, &all);
}

/* Finds the pictures that are the same, among those that are free to take any palette. */
static void find_originals(struct packer *packer)
{
    struct map by_pixels = {0}, by_shape = {0};
    for (size_t i = 0; i < packer->art->textures.count; i++) {
        const struct texture_draft *draft = &packer->drafts[i];
        packer->originals[i] = i;
        if (draft->palette_size || draft->picture.hires)
            continue;
        size_t *shape = NEW(&packer->scratch, size_t, 2);
        shape[0] = map_intern(&packer->scratch, &by_pixels, draft->picture.pixels,
                              picture_area(&draft->picture) * sizeof(morf_color), i);
        shape[1] = draft->picture.width;
        packer->originals[i] = map_intern(&packer->scratch, &by_shape, shape, 2 * sizeof *shape, i);
        packer->drafts[packer->originals[i]].linear |= draft->linear;
    }
}

static void choose_palettes(struct packer *packer)
{
    size_t count = packer->art->textures.count;
    bool *chosen = NEW(&packer->scratch, bool, count);
    for (size_t i = 0; i < count; i++)
        chosen[i] = packer->drafts[i].palette_size || packer->originals[i] != i;
    EACH (book, packer->art->flipbooks)
        choose_book_palettes(packer, book, chosen);
    for (size_t i = 0; i < count; i++) {
        if (!chosen[i])
            choose_palette(packer, &packer->drafts[i], NULL);
    }
}

static unsigned format_of(const struct texture_draft *draft)
{
    return stored_format(&draft->picture, draft->palette_size);
}

static bool is_rounded(const struct packer *packer, const struct picture *picture)
{
    return packer->rounds && has_two_alphas(picture);
}

static size_t size_without_palette(const struct packer *packer, const struct picture *picture)
{
    return image_size(picture, is_rounded(packer, picture) ? MORF_PSMCT16 : direct_format(picture));
}

/* A palette stays only if the textures that share it save more bytes than it takes. */
static void drop_costly_palettes(struct packer *packer)
{
    size_t count = packer->art->textures.count;
    size_t *first_users = NEW(&packer->scratch, size_t, count);
    size_t *savings = NEW(&packer->scratch, size_t, count);
    struct map seen = {0};
    for (size_t i = 0; i < count; i++) {
        const struct texture_draft *draft = &packer->drafts[i];
        const struct picture *picture = &draft->picture;
        size_t cost = draft->palette_size * sizeof(morf_color);
        if (!cost)
            continue;
        first_users[i] = map_intern(&packer->scratch, &seen, picture->palette, cost, i);
        savings[first_users[i]] +=
            packer->needs_palette[i]
                ? cost
                : size_without_palette(packer, picture) - image_size(picture, format_of(draft));
    }
    for (size_t i = 0; i < count; i++) {
        if (savings[first_users[i]] < packer->drafts[i].palette_size * sizeof(morf_color))
            packer->drafts[i].palette_size = 0;
    }
}

static size_t add_piece(struct packer *packer, struct piece piece)
{
    struct art *art = packer->art;
    size_t index =
        map_intern(&packer->scratch, piece.is_palette ? &packer->palettes : &packer->images,
                   piece.bytes, piece.size, art->pieces.count);
    if (index == art->pieces.count) {
        piece.bytes = (const uint8_t *)arena_copy(packer->diag->arena, piece.bytes, piece.size);
        *APPEND(packer->diag->arena, art->pieces) = piece;
    }
    return index;
}

/* It is always filtered, and has a palette of its own if it has few enough colours. */
static void settle_hires(struct packer *packer, const struct texture_draft *owner)
{
    struct texture_draft draft = {
        .texture = owner->texture, .picture = *owner->picture.hires, .linear = true};
    settle_colors(&draft.picture, true, packer->colors);
    choose_palette(packer, &draft, NULL);
    *owner->picture.hires = draft.picture;
}

static void store(struct packer *packer, size_t index)
{
    struct texture_draft *draft = &packer->drafts[packer->originals[index]];
    struct texture *texture = &packer->art->textures.at[index];
    if (texture != draft->texture) {
        texture->image = draft->texture->image;
        texture->palette = draft->texture->palette;
        return;
    }
    if (!draft->palette_size && is_rounded(packer, &draft->picture))
        round_to_16_bits(&draft->picture, packer->dithers);
    if (draft->picture.hires)
        settle_hires(packer, draft);
    unsigned format = format_of(draft);
    struct piece image = piece_encode(&packer->scratch, &draft->picture, format);
    image.texture = index;
    texture->image = add_piece(packer, image);
    texture->palette = NONE;
    if (draft->palette_size)
        texture->palette =
            add_piece(packer, (struct piece){index, true, (const uint8_t *)draft->picture.palette,
                                             draft->palette_size * sizeof(morf_color), 0});
}

static bool check_size(struct diag *diag, const struct art *art)
{
    uint64_t size = 0;
    struct location at = {0};
    EACH (piece, art->pieces) {
        at = size <= MAX_ART_SIZE ? art->textures.at[piece->texture].at : at;
        size += piece->size;
    }
    EACH (chunk, art->chunks) {
        at = size <= MAX_ART_SIZE ? chunk->at : at;
        size += chunk->size;
    }
    if (size > MAX_ART_SIZE)
        diag_error(diag, at, "the art and chunks come to more than the limit of 1 GiB");
    return size <= MAX_ART_SIZE;
}

static void settle(struct packer *packer, struct texture_draft *draft)
{
    struct picture *picture = &draft->picture;
    const morf_color *original = NULL;
    if (packer->dithers && packer->colors)
        original = (const morf_color *)arena_copy(&packer->scratch, picture->pixels,
                                                  picture_area(picture) * sizeof *original);
    settle_colors(picture, draft->linear, packer->colors);
    if (original)
        dither_reduced(picture, original);
}

static bool pack(struct diag *diag, struct art *art, unsigned colors, bool dithers)
{
    bool rounds = colors == COLORS_OF_16_BITS;
    struct packer packer = {.diag = diag,
                            .art = art,
                            .colors = rounds ? 0 : colors,
                            .rounds = rounds,
                            .dithers = dithers};
    size_t count = art->textures.count;
    packer.drafts = NEW(&packer.scratch, struct texture_draft, count);
    packer.originals = NEW(&packer.scratch, size_t, count);
    packer.needs_palette = NEW(&packer.scratch, bool, count);
    for (size_t i = 0; i < count; i++) {
        const struct picture *picture = &art->textures.at[i].picture;
        struct rect whole = {0, 0, picture->width, picture->height};
        packer.drafts[i].texture = &art->textures.at[i];
        packer.drafts[i].linear = art->textures.at[i].linear;
        packer.drafts[i].picture = picture_crop(&packer.scratch, picture, whole);
        /* Another palette would not colour it. */
        if (art->textures.at[i].palette_group != NONE)
            packer.drafts[i].picture.hires = NULL;
    }
    draft_groups(&packer);
    for (size_t i = 0; i < count; i++) {
        struct texture_draft *draft = &packer.drafts[i];
        packer.needs_palette[i] = packer.colors || draft->palette_size;
        if (draft->texture->trimmable && !picture_is_mosaic(&draft->picture))
            trim(&packer, draft);
        if (!draft->palette_size)
            settle(&packer, draft);
    }
    find_originals(&packer);
    choose_palettes(&packer);
    drop_costly_palettes(&packer);
    for (size_t i = 0; i < count; i++)
        store(&packer, i);
    arena_free(&packer.scratch);
    return check_size(diag, art);
}

bool art_pack(struct diag *diag, struct art *art, unsigned colors)
{
    return pack(diag, art, colors, false);
}

bool art_pack_dithered(struct diag *diag, struct art *art, unsigned colors)
{
    return pack(diag, art, colors, true);
}
