/* Finding the glyph for each character among a font's files. */
#include "font/font.h"

#include <hb-ot.h>
#include <math.h>

#include "font/ink.h"

static size_t remember(struct font_cut *cut, struct map *map, uint64_t key, size_t glyph)
{
    struct arena *arena = cut->diag->arena;
    return map_intern(arena, map, arena_copy(arena, &key, sizeof key), sizeof key, glyph);
}

static size_t recall(const struct map *map, uint64_t key)
{
    return map_find(map, &key, sizeof key);
}

struct font_cut *font_open(struct diag *diag, struct location at, struct font_request request)
{
    struct font_cut *cut = NEW(diag->arena, struct font_cut, 1);
    *cut = (struct font_cut){diag, at, request, .buffer = hb_buffer_create()};
    struct face_options options = request.options;
    EACH (path, request.paths) {
        struct face *face = face_open(diag, at, *path, options);
        if (!face) {
            font_close(cut);
            return NULL;
        }
        *APPEND(diag->arena, cut->faces) = face;
        options.size = cut->faces.at[0]->size;
        options.index = 0;
        options.is_fallback = true;
    }
    return cut;
}

void font_close(struct font_cut *cut)
{
    EACH (face, cut->faces)
        face_close(*face);
    hb_buffer_destroy(cut->buffer);
}

bool font_has_feature(const struct font_cut *cut, hb_tag_t tag)
{
    hb_set_t *lookups = hb_set_create();
    const hb_tag_t features[] = {tag, HB_TAG_NONE};
    EACH (face, cut->faces) {
        hb_face_t *tables = hb_font_get_face((*face)->tables);
        hb_ot_layout_collect_lookups(tables, HB_OT_TAG_GSUB, NULL, NULL, features, lookups);
        hb_ot_layout_collect_lookups(tables, HB_OT_TAG_GPOS, NULL, NULL, features, lookups);
    }
    bool has = !hb_set_is_empty(lookups);
    hb_set_destroy(lookups);
    return has;
}

void font_shape(const struct font_cut *cut, size_t face, hb_buffer_t *buffer,
                enum ligatures ligatures)
{
    static const hb_tag_t joining[] = {HB_TAG('l', 'i', 'g', 'a'), HB_TAG('c', 'l', 'i', 'g'),
                                       HB_TAG('c', 'a', 'l', 't'), HB_TAG('d', 'l', 'i', 'g')};
    hb_feature_t features[2 * COUNT_OF(joining) + MAX_FONT_FEATURES];
    unsigned count = 0;
    /* Of two for one feature, the later counts. */
    for (size_t i = 0; ligatures == LIGATURES_ASKED && i < COUNT_OF(joining); i++)
        features[count++] = (hb_feature_t){joining[i], 0, 0, HB_FEATURE_GLOBAL_END};
    EACH (feature, cut->request.features)
        features[count++] = *feature;
    for (size_t i = 0; ligatures == LIGATURES_NONE && i < COUNT_OF(joining); i++)
        features[count++] = (hb_feature_t){joining[i], 0, 0, HB_FEATURE_GLOBAL_END};
    /* Or it would be the locale's. */
    if (hb_buffer_get_language(buffer) == HB_LANGUAGE_INVALID)
        hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(cut->faces.at[face]->shaper, buffer, features, count);
}

static struct drawn_glyph draw(struct font_cut *cut, size_t index, uint32_t id)
{
    struct face *face = cut->faces.at[index];
    struct drawn_glyph drawn = {0};
    cut->has_failed = cut->has_failed || !face->draw(face, id, &drawn);
    cut->area += picture_area(&drawn.picture);
    if (!cut->has_failed && cut->area > MAX_FONT_AREA)
        cut->has_failed = !face_fail(
            face, "gives glyphs of more than the limit of %d pixels in all", MAX_FONT_AREA);
    if (cut->request.options.mono)
        ink_harden(&drawn);
    return cut->has_failed ? (struct drawn_glyph){0} : drawn;
}

static size_t add_glyph(struct font_cut *cut, struct cut_glyph glyph)
{
    *APPEND(cut->diag->arena, cut->glyphs) = glyph;
    return cut->glyphs.count - 1;
}

size_t font_want_glyph(struct font_cut *cut, size_t face, uint32_t id)
{
    uint64_t key = (uint64_t)face << 32 | id;
    size_t known = recall(&cut->by_id, key);
    if (known != NONE)
        return known;
    struct cut_glyph glyph = {.face = face, .id = id, .drawn = draw(cut, face, id)};
    return remember(cut, &cut->by_id, key, add_glyph(cut, glyph));
}

/* Whether the face has glyphs for all that the character becomes. They are left in the buffer. */
static bool shape_alone(struct font_cut *cut, size_t face, uint32_t code)
{
    hb_buffer_clear_contents(cut->buffer);
    hb_buffer_add_codepoints(cut->buffer, &code, 1, 0, 1);
    hb_buffer_set_direction(cut->buffer, HB_DIRECTION_LTR);
    font_shape(cut, face, cut->buffer, LIGATURES_NONE);
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(cut->buffer, &count);
    for (unsigned i = 0; i < count; i++) {
        if (!glyphs[i].codepoint)
            return false;
    }
    return count > 0;
}

static uint32_t id_in_face(struct font_cut *cut, size_t index, uint32_t code)
{
    struct face *face = cut->faces.at[index];
    uint32_t id = face->glyph_for(face, code);
    if (id && (cut->request.features.count || cut->request.options.weight != 0) &&
        shape_alone(cut, index, code) && hb_buffer_get_length(cut->buffer) == 1)
        return hb_buffer_get_glyph_infos(cut->buffer, NULL)->codepoint;
    if (id || code < 0x80)
        return id;
    /* The file may know it only by a code that NFC replaces. */
    if (!cut->respellings.count)
        cut->respellings = list_respellings(cut->diag->arena);
    EACH (other, cut->respellings)
        id = !id && other->result == code ? face->glyph_for(face, other->first) : id;
    return id;
}

/* One picture of the glyphs in the buffer: a letter and its accents, say. */
static size_t put_together(struct font_cut *cut, size_t face)
{
    struct cut_glyph whole = {.face = NONE};
    double scale = cut->faces.at[face]->pixels_per_unit, x = 0;
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(cut->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(cut->buffer, NULL);
    for (unsigned i = 0; i < count; x += places[i++].x_advance * scale) {
        struct drawn_glyph part = draw(cut, face, glyphs[i].codepoint);
        double right = x + places[i].x_offset * scale, down = -places[i].y_offset * scale;
        if (fabs(right) < MAX_GLYPH_SIDE && fabs(down) < MAX_GLYPH_SIDE)
            ink_add(cut->diag->arena, &whole.drawn, &part, (int)lround(right), (int)lround(down));
    }
    whole.drawn.advance = (int)lround(fmin(fmax(x, 0), MAX_FONT_METRIC));
    return add_glyph(cut, whole);
}

static size_t find_character(struct font_cut *cut, uint32_t code)
{
    for (size_t face = 0; face < cut->faces.count; face++) {
        uint32_t id = id_in_face(cut, face, code);
        if (id)
            return font_want_glyph(cut, face, id);
    }
    composition_list steps = {0};
    list_compositions(cut->diag->arena, code, &steps);
    for (size_t face = 0; steps.count && face < cut->faces.count; face++) {
        if (shape_alone(cut, face, code))
            return put_together(cut, face);
    }
    for (size_t face = 0; code == MORF__CODE_ELLIPSIS && face < cut->faces.count; face++) {
        if (!id_in_face(cut, face, '.'))
            continue;
        hb_buffer_clear_contents(cut->buffer);
        hb_buffer_add_utf8(cut->buffer, "...", -1, 0, -1);
        font_shape(cut, face, cut->buffer, LIGATURES_NONE);
        return put_together(cut, face);
    }
    return NONE;
}

static size_t give_code(struct font_cut *cut, size_t glyph, uint32_t code)
{
    if (cut->glyphs.at[glyph].code)
        glyph = add_glyph(cut, cut->glyphs.at[glyph]);
    cut->glyphs.at[glyph].code = code;
    return remember(cut, &cut->by_code, code, glyph);
}

size_t font_want_character(struct font_cut *cut, uint32_t code)
{
    size_t glyph = recall(&cut->by_code, code);
    if (glyph != NONE)
        return cut->glyphs.at[glyph].stands_in ? NONE : glyph;
    glyph = is_invisible(code) || code < ' ' ? NONE : find_character(cut, code);
    return glyph == NONE ? NONE : give_code(cut, glyph, code);
}

/* The first file's own sign for a missing character, or else a box. */
static size_t want_question_mark(struct font_cut *cut)
{
    font_want_character(cut, '?');
    size_t known = recall(&cut->by_code, '?');
    if (known != NONE)
        return known;
    struct cut_glyph sign = {.face = NONE, .drawn = draw(cut, 0, 0), .stands_in = true};
    bool has_ink = false;
    for (size_t i = 0; i < picture_area(&sign.drawn.picture); i++)
        has_ink |= sign.drawn.picture.pixels[i].a != 0;
    if (!has_ink)
        sign.drawn = ink_box(cut->diag->arena, cut->faces.at[0]->ascent);
    return give_code(cut, add_glyph(cut, sign), '?');
}

static size_t want_or_same(struct font_cut *cut, uint32_t code)
{
    size_t glyph = font_want_character(cut, code);
    uint32_t same = morf__stand_in(code) == MORF__CODE_GLUE ? ' ' : morf__stand_in(code);
    return glyph != NONE || same == '?' ? glyph : font_want_character(cut, same);
}

bool font_has(const struct font_cut *cut, uint32_t code)
{
    EACH (face, cut->faces) {
        if ((*face)->glyph_for(*face, code))
            return true;
    }
    return false;
}

bool font_can_show(struct font_cut *cut, uint32_t code)
{
    return is_invisible(code) || font_has(cut, code) || want_or_same(cut, code) != NONE;
}

size_t font_want_shown(struct font_cut *cut, uint32_t code)
{
    if (morf__stand_in(code) == MORF__CODE_SOFT_HYPHEN)
        font_want_character(cut, '-');
    if (is_invisible(code))
        return NONE;
    size_t glyph = want_or_same(cut, code);
    return glyph != NONE ? glyph : want_question_mark(cut);
}
