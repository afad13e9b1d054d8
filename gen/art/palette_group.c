#include "art/palette_group.h"

#include <string.h>

#include "art/colors.h"
#include "art/edges.h"

struct group {
    struct arena *scratch;
    struct texture_draft **members;
    size_t count;
    uint64_t uses[LARGE_PALETTE]; /* of each index, in all the members */
};

void draft_index(struct arena *scratch, struct texture_draft *draft, const struct color_set *set)
{
    struct picture *picture = &draft->picture;
    picture->indices = NEW(scratch, uint8_t, picture_area(picture));
    for (size_t i = 0; i < picture_area(picture); i++)
        picture->indices[i] = color_set_index(set, picture->pixels[i]);
    picture->palette_count = set->count;
    picture->palette =
        (morf_color *)arena_copy(scratch, set->colors, set->count * sizeof(morf_color));
}

void draft_size_palette(struct arena *scratch, struct texture_draft *draft, unsigned size)
{
    struct picture *picture = &draft->picture;
    morf_color *palette = NEW(scratch, morf_color, size);
    memcpy(palette, picture->palette,
           (picture->palette_count < size ? picture->palette_count : size) * sizeof *palette);
    picture->palette = palette;
    picture->palette_count = draft->palette_size = size;
}

/* Numbering colours as they first appear pairs a picture with a recoloured copy of itself. */
static bool index_by_appearance(struct arena *scratch, struct texture_draft *draft, unsigned colors)
{
    struct color_set set = {0};
    struct picture settled = picture_crop(
        scratch, &draft->picture, (struct rect){0, 0, draft->picture.width, draft->picture.height});
    settle_colors(&settled, false, colors);
    color_set_add(&set, settled.pixels, picture_area(&settled));
    if (set.count > LARGE_PALETTE)
        return false;
    draft->picture = settled;
    draft_index(scratch, draft, &set);
    return true;
}

/* Keeps the members that have indices, or can be given them. */
static void index_members(struct diag *diag, struct group *group, unsigned colors)
{
    size_t kept = 0;
    bool warned = false;
    for (size_t i = 0; i < group->count; i++) {
        struct texture_draft *draft = group->members[i];
        const struct texture *texture = draft->texture;
        if (!draft->picture.indices && !index_by_appearance(group->scratch, draft, colors)) {
            diag_warning(diag, texture->at,
                         "\"%s\" has more than 256 colours, so `palette` does nothing with it",
                         texture->name);
            continue;
        }
        if (!texture->picture.indices && !warned) {
            diag_warning(diag, texture->at,
                         "\"%s\" is not an indexed PNG, so `palette` numbers its colours in the "
                         "order in which they appear; save it with a palette to choose the order",
                         texture->name);
            warned = true;
        }
        draft_size_palette(group->scratch, draft, LARGE_PALETTE);
        for (size_t pixel = 0; pixel < picture_area(&draft->picture); pixel++)
            group->uses[draft->picture.indices[pixel]]++;
        group->members[kept++] = draft;
    }
    group->count = kept;
}

/* For each pair of indices, how different they look in all the palettes together. */
static uint64_t *measure_pairs(const struct group *group)
{
    uint64_t *apart = NEW(group->scratch, uint64_t, LARGE_PALETTE * LARGE_PALETTE);
    struct map seen = {0};
    for (size_t i = 0; i < group->count; i++) {
        const morf_color *palette = group->members[i]->picture.palette;
        if (map_intern(group->scratch, &seen, palette, LARGE_PALETTE * sizeof *palette, i) != i)
            continue;
        for (size_t pair = 0; pair < LARGE_PALETTE * LARGE_PALETTE; pair++)
            apart[pair] +=
                color_distance(palette[pair / LARGE_PALETTE], palette[pair % LARGE_PALETTE]);
    }
    return apart;
}

/* Gives up the index that is missed least, for the one most like it. */
static void merge_closest(struct group *group, const uint64_t *apart, uint8_t *heirs)
{
    size_t from = 0, to = 0;
    double least = -1;
    for (size_t a = 0; a < LARGE_PALETTE; a++) {
        for (size_t b = 0; b < LARGE_PALETTE && group->uses[a]; b++) {
            double cost = (double)group->uses[a] * (double)apart[a * LARGE_PALETTE + b];
            if (a != b && group->uses[b] && (least < 0 || cost < least)) {
                least = cost;
                from = a;
                to = b;
            }
        }
    }
    group->uses[to] += group->uses[from];
    group->uses[from] = 0;
    for (size_t i = 0; i < LARGE_PALETTE; i++)
        heirs[i] = heirs[i] == from ? (uint8_t)to : heirs[i];
}

/* Renumbers the indices below 16, alike in every member and in their old order. */
static void shrink_together(struct group *group)
{
    uint8_t heirs[LARGE_PALETTE], numbers[LARGE_PALETTE] = {0};
    size_t used = 0;
    for (size_t i = 0; i < LARGE_PALETTE; i++) {
        heirs[i] = (uint8_t)i;
        used += group->uses[i] != 0;
    }
    for (const uint64_t *apart = measure_pairs(group); used > SMALL_PALETTE; used--)
        merge_closest(group, apart, heirs);

    for (size_t i = 0; i < group->count; i++) {
        struct picture *picture = &group->members[i]->picture;
        picture->palette_count = 0;
        for (size_t index = 0; index < LARGE_PALETTE; index++) {
            if (group->uses[index]) {
                numbers[index] = (uint8_t)picture->palette_count;
                picture->palette[picture->palette_count++] = picture->palette[index];
            }
        }
        for (size_t pixel = 0; pixel < picture_area(picture); pixel++)
            picture->indices[pixel] = numbers[heirs[picture->indices[pixel]]];
    }
}

static void warn_of_fringes(struct diag *diag, const struct group *group)
{
    for (size_t i = 0; i < group->count; i++) {
        const struct texture *texture = group->members[i]->texture;
        for (size_t pixel = 0; texture->linear && pixel < picture_area(&texture->picture);
             pixel++) {
            if (texture->picture.pixels[pixel].a)
                continue;
            diag_warning(diag, texture->at,
                         "\"%s\" keeps its indices for `palette`, so under `filter linear` the "
                         "colour of its clear texels may show as a fringe",
                         texture->name);
            return;
        }
    }
}

static void mark_visible(const struct group *group)
{
    bool shown[LARGE_PALETTE] = {0};
    for (size_t i = 0; i < group->count; i++) {
        const struct picture *picture = &group->members[i]->picture;
        for (size_t index = 0; index < picture->palette_count; index++)
            shown[index] |= picture->palette[index].a != 0;
    }
    for (size_t i = 0; i < group->count; i++) {
        struct picture *picture = &group->members[i]->picture;
        for (size_t pixel = 0; pixel < picture_area(picture); pixel++)
            picture->pixels[pixel].a = shown[picture->indices[pixel]];
    }
}

void draft_palette_group(struct diag *diag, struct arena *scratch, struct texture_draft **members,
                         size_t count, unsigned colors)
{
    struct group group = {.scratch = scratch, .members = members, .count = count};
    index_members(diag, &group, colors);
    unsigned size = SMALL_PALETTE;
    for (size_t index = SMALL_PALETTE; index < LARGE_PALETTE; index++)
        size = group.uses[index] ? LARGE_PALETTE : size;
    if (colors && size > colors) {
        shrink_together(&group);
        size = SMALL_PALETTE;
    }
    for (size_t i = 0; i < group.count; i++)
        draft_size_palette(scratch, members[i], size);
    warn_of_fringes(diag, &group);
    mark_visible(&group);
}
