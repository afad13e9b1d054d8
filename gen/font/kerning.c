/* Measuring kerning, and storing it by classes: glyphs that kern alike, in whole pixels, share a
 * row or a column. */
#include "font/font.h"

#include <hb-ot.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How far the tables move the second of two characters. */
static double measure_pair(struct font_cut *cut, const struct cut_glyph *first,
                           const struct cut_glyph *second)
{
    const struct face *face = cut->faces.at[first->face];
    const uint32_t pair[2] = {first->code, second->code};
    hb_buffer_clear_contents(cut->buffer);
    hb_buffer_add_codepoints(cut->buffer, pair, 2, 0, 2);
    hb_buffer_set_direction(cut->buffer, HB_DIRECTION_LTR);
    font_shape(cut, first->face, cut->buffer, LIGATURES_NONE);
    const hb_glyph_info_t *shaped = hb_buffer_get_glyph_infos(cut->buffer, NULL);
    if (hb_buffer_get_length(cut->buffer) != 2 || shaped[0].codepoint != first->id ||
        shaped[1].codepoint != second->id || shaped[0].cluster == shaped[1].cluster)
        return 0;
    const hb_glyph_position_t *at = hb_buffer_get_glyph_positions(cut->buffer, NULL);
    double units = (double)at[0].x_advance + at[1].x_offset -
                   hb_font_get_glyph_h_advance(face->shaper, first->id);
    return units * face->pixels_per_unit;
}

static void add_pair(struct font_cut *cut, size_t first, size_t second, bool is_live)
{
    const struct cut_glyph *left = &cut->glyphs.at[first], *right = &cut->glyphs.at[second];
    if (left->face != right->face || left->face == NONE)
        return;
    struct face *face = cut->faces.at[left->face];
    double pixels =
        face->kern ? face->kern(face, left->id, right->id) : measure_pair(cut, left, right);
    if (fabs(pixels) >= 0.5 && fabs(pixels) <= MAX_FONT_METRIC)
        *APPEND(cut->diag->arena, cut->kerns) =
            (struct cut_kern){first, second, (int)lround(pixels), is_live};
}

void font_want_pair(struct font_cut *cut, size_t first, size_t second, bool is_live)
{
    struct arena *arena = cut->diag->arena;
    const size_t key[3] = {first, second, is_live};
    if (first == NONE || second == NONE || map_find(&cut->by_pair, key, sizeof key) != NONE)
        return;
    map_intern(arena, &cut->by_pair, arena_copy(arena, key, sizeof key), sizeof key, 0);
    add_pair(cut, first, second, is_live);
}

/* The glyphs that the font's kerning lookups mention. */
static hb_set_t *collect_kerned(hb_face_t *face)
{
    static const hb_tag_t features[] = {HB_TAG('k', 'e', 'r', 'n'), HB_TAG_NONE};
    hb_set_t *lookups = hb_set_create(), *glyphs = hb_set_create();
    hb_ot_layout_collect_lookups(face, HB_OT_TAG_GPOS, NULL, NULL, features, lookups);
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups, &lookup);)
        hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GPOS, lookup, NULL, glyphs, NULL, NULL);
    hb_set_destroy(lookups);
    return glyphs;
}

void font_want_all_pairs(struct font_cut *cut)
{
    for (size_t index = 0; index < cut->faces.count; index++) {
        const struct face *face = cut->faces.at[index];
        hb_set_t *kerned = collect_kerned(hb_font_get_face(face->tables));
        /* Pairs grow as the square, so thousands of ideographs must stay out of them. */
        LIST(size_t) takers = {0};
        EACH (glyph, cut->glyphs) {
            if (glyph->code && glyph->face == index &&
                (face->kern || hb_set_has(kerned, glyph->id)))
                *APPEND(cut->diag->arena, takers) = (size_t)(glyph - cut->glyphs.at);
        }
        hb_set_destroy(kerned);
        EACH (first, takers) {
            EACH (second, takers)
                add_pair(cut, *first, *second, true);
        }
    }
}

/* A pair as one of its glyphs sees it. */
struct side {
    int32_t own, other, amount;
};

static int by_glyphs(const void *a, const void *b)
{
    const struct side *left = a, *right = b;
    return left->own != right->own ? left->own - right->own : left->other - right->other;
}

/* Numbers the classes of glyphs on one side of pairs, from 1. Gives the count, with class 0. */
static size_t classify(struct arena *arena, struct side *sides, size_t count, uint32_t *classes)
{
    qsort(sides, count, sizeof *sides, by_glyphs);
    struct map known = {0};
    size_t class_count = 1;
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && sides[end].own == sides[start].own)
            end++;
        int32_t *key = NEW(arena, int32_t, 2 * (end - start)), *next = key;
        for (size_t i = start; i < end; i++) {
            if (i > start && sides[i].other == sides[i - 1].other)
                continue;
            *next++ = sides[i].other;
            *next++ = sides[i].amount;
        }
        size_t class =
            map_intern(arena, &known, key, (size_t)(next - key) * sizeof *key, class_count);
        class_count += class == class_count;
        classes[sides[start].own] = (uint32_t) class;
    }
    return class_count;
}

bool font_classify_kerning(const struct font_cut *cut, bool only_live, struct font *font)
{
    struct arena scratch = {0};
    struct side *firsts = NEW(&scratch, struct side, cut->kerns.count);
    struct side *seconds = NEW(&scratch, struct side, cut->kerns.count);
    size_t count = 0, kern_size = 1;
    EACH (kern, cut->kerns) {
        if (only_live && !kern->is_live)
            continue;
        int32_t first = (int32_t)cut->glyphs.at[kern->first].index;
        int32_t second = (int32_t)cut->glyphs.at[kern->second].index;
        firsts[count] = (struct side){first, second, kern->amount};
        seconds[count++] = (struct side){second, first, kern->amount};
        kern_size = abs(kern->amount) > INT8_MAX ? 2 : kern_size;
    }
    uint32_t *rows = NEW(&scratch, uint32_t, cut->glyphs.count);
    uint32_t *columns = NEW(&scratch, uint32_t, cut->glyphs.count);
    size_t row_count = classify(&scratch, firsts, count, rows);
    size_t column_count = classify(&scratch, seconds, count, columns);
    bool fits = row_count <= MORF__FONT_MAX_KERN_CLASSES &&
                column_count * kern_size <= MORF__FONT_MAX_KERN_CLASSES;
    if (fits) {
        font->kerning.count = row_count * column_count;
        font->kerning.at = NEW(cut->diag->arena, int, font->kerning.count);
        for (const struct side *pair = firsts; pair < firsts + count; pair++)
            font->kerning.at[rows[pair->own] * column_count + columns[pair->other]] = pair->amount;
        for (size_t i = 0; i < cut->glyphs.count; i++) {
            font->glyphs.at[i].row = rows[i];
            font->glyphs.at[i].column = columns[i] * (uint32_t)kern_size;
        }
        font->header[MORF__FONT_ROWS] = (int)row_count;
        font->header[MORF__FONT_ROW_SIZE] = (int)(column_count * kern_size);
        font->header[MORF__FONT_KERN_SIZE] = (int)kern_size;
    } else if (!only_live) {
        diag_error(cut->diag, cut->at, "the kerning has more than the limit of %d classes",
                   MORF__FONT_MAX_KERN_CLASSES / (int)kern_size);
    }
    arena_free(&scratch);
    return fits;
}
