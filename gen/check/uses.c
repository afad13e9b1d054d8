/* How the script draws each texture, which decides how it may be stored. */
#include "check/checker.h"

/* `groups` holds sets of textures that `palette` may pair, each member pointing towards the head
 * of its set. After the textures come these members, and then one for each flipbook: each stands
 * for several textures, which so are joined once and not for every object. */
enum { ANY_CEL, ANY_NAMED, FIRST_FLIPBOOK };

static size_t group_of(size_t *groups, size_t member)
{
    while (groups[member] != member)
        member = groups[member] = groups[groups[member]];
    return member;
}

/* Puts a member into a group, or starts one if `group` is NONE. */
static size_t pair(size_t *groups, size_t group, size_t member)
{
    if (groups[member] == NONE)
        groups[member] = member;
    if (group != NONE)
        groups[group_of(groups, member)] = group_of(groups, group);
    return member;
}

static void pair_object(const struct art *art, size_t *groups, const struct object *object)
{
    size_t group = NONE;
    EACH (mode, object->modes) {
        const struct setting *palette = mode_setting(mode, CHANNEL_PALETTE);
        if (palette && palette->value >= 0)
            group = pair(groups, group, (size_t)palette->value);
    }
    if (group == NONE)
        return;
    EACH (mode, object->modes) {
        const struct setting *texture = mode_setting(mode, CHANNEL_TEXTURE);
        if (texture && texture->value >= 0)
            pair(groups, group, (size_t)texture->value);
    }
    if (object->flipbook != NONE) {
        pair(groups, group, art->textures.count + FIRST_FLIPBOOK + object->flipbook);
        pair(groups, group, art->textures.count + ANY_CEL);
    }
    if (object->exposed & EXPOSE_TEX)
        pair(groups, group, art->textures.count + ANY_NAMED);
}

static void stand_for(size_t *groups, size_t member, size_t texture)
{
    if (groups[member] != NONE)
        pair(groups, member, texture);
}

/* What only the program could pair with a palette joins in if it has indices of its own. */
static void pair_stand_ins(const struct art *art, size_t *groups)
{
    size_t first = art->textures.count;
    for (size_t book = 0; book < art->flipbooks.count; book++) {
        EACH (clip, art->flipbooks.at[book].clips) {
            EACH (cel, clip->cels) {
                stand_for(groups, first + FIRST_FLIPBOOK + book, cel->texture);
                if (art->textures.at[cel->texture].picture.indices)
                    stand_for(groups, first + ANY_CEL, cel->texture);
            }
        }
    }
    for (size_t i = 0; i < art->textures.count; i++) {
        if (art->textures.at[i].named && art->textures.at[i].picture.indices)
            stand_for(groups, first + ANY_NAMED, i);
    }
}

static void note_palette_groups(struct checker *checker)
{
    struct art *art = &checker->script->art;
    size_t count = art->textures.count + FIRST_FLIPBOOK + art->flipbooks.count;
    size_t *groups = NEW(checker->arena, size_t, count);
    for (size_t i = 0; i < count; i++)
        groups[i] = NONE;
    EACH (object, checker->script->objects)
        pair_object(art, groups, object);
    pair_stand_ins(art, groups);
    for (size_t i = 0; i < art->textures.count; i++)
        art->textures.at[i].palette_group = groups[i] == NONE ? NONE : group_of(groups, i);
}

/* Whether each texel lands on one pixel, so that a smaller rectangle samples the same ones. */
static bool is_drawn_plainly(const struct checker *checker, size_t index)
{
    const struct object *objects = checker->script->objects.at;
    if (checker->facts[index].is_linear || checker->facts[index].is_turned)
        return false;
    while ((index = objects[index].parent) != NONE) {
        const struct object_facts *facts = &checker->facts[index];
        if (facts->is_scaling || (objects[index].kind == KIND_PIVOT && facts->is_turned))
            return false;
    }
    return true;
}

static void note_mosaic(unsigned longest[2], const struct texture *texture)
{
    for (unsigned axis = 0; axis < 2; axis++) {
        unsigned side = mosaic_side(&texture->picture, axis);
        longest[axis] = side > longest[axis] ? side : longest[axis];
    }
}

/* The program may give any flipbook to any object with clips. */
static void note_cel_uses(struct checker *checker)
{
    bool is_shown = false, is_linear = false, is_plain = true;
    for (size_t i = 0; i < checker->script->objects.count; i++) {
        if (!checker->facts[i].has_clips)
            continue;
        is_shown = true;
        is_linear |= checker->facts[i].is_linear;
        is_plain &= is_drawn_plainly(checker, i);
    }
    struct art *art = &checker->script->art;
    EACH (book, art->flipbooks) {
        EACH (clip, book->clips) {
            EACH (cel, clip->cels) {
                struct texture *texture = &art->textures.at[cel->texture];
                texture->linear |= is_linear;
                texture->trimmable = is_shown && is_plain;
                art->has_mosaic_cels |= picture_is_mosaic(&texture->picture);
            }
        }
    }
}

static void note_linear_font(struct art *art, const struct font *font)
{
    for (size_t i = 0; i < font->page_count; i++)
        art->textures.at[font->first_page + i].linear = true;
}

static void note_object_uses(struct art *art, const struct object *object, bool is_linear)
{
    if (is_linear && has_default_font(object))
        note_linear_font(art, &art->fonts.at[0]);
    EACH (mode, object->modes) {
        const struct setting *texture = mode_setting(mode, CHANNEL_TEXTURE);
        if (texture && texture->value >= 0) {
            art->textures.at[(size_t)texture->value].linear |= is_linear;
            art->textures.at[(size_t)texture->value].trimmable = false;
        }
        const struct setting *font = mode_setting(mode, CHANNEL_FONT);
        if (font && is_linear)
            note_linear_font(art, &art->fonts.at[(size_t)font->value]);
    }
}

void note_texture_uses(struct checker *checker)
{
    struct art *art = &checker->script->art;
    note_palette_groups(checker);
    note_cel_uses(checker);
    bool is_exposed = false, is_exposed_linear = false;
    for (size_t i = 0; i < checker->script->objects.count; i++) {
        const struct object *object = &checker->script->objects.at[i];
        note_object_uses(art, object, checker->facts[i].is_linear);
        is_exposed |= (object->exposed & EXPOSE_TEX) != 0;
        is_exposed_linear |= object->exposed & EXPOSE_TEX && checker->facts[i].is_linear;
    }
    EACH (texture, art->textures) {
        texture->linear |= texture->named && is_exposed_linear;
        texture->trimmable &= !(texture->named && is_exposed);
        if (texture->named)
            note_mosaic(art->longest_named_mosaic, texture);
    }
}
