/* How far a text can reach: exactly if the compiler has placed its glyphs, and otherwise as far as
 * the most and the largest of them could. */
#include <math.h>
#include <string.h>

#include "plan/reach.h"

struct ruler {
    morf__ink ink;
    const morf__font *font;
    struct extent extent;
};

/* Before it is anchored. */
struct measures {
    struct extent ink;
    struct range starts, sizes[2]; /* of its box, whose top is at 0 */
};

static struct extent ink_of(const morf__glyph *glyph, double x, double y)
{
    x += morf__glyph_left(glyph);
    y += morf__glyph_top(glyph);
    return (struct extent){{{x, x + morf__glyph_width(glyph)}, {y, y + morf__glyph_height(glyph)}}};
}

/* With its outline, if it has one. */
static void note_glyph(morf__ink *ink, const morf__glyph *glyph, int32_t x, int32_t y)
{
    struct ruler *ruler = (struct ruler *)ink;
    size_t to_outline = (size_t)morf__font_count(ruler->font, MORF__FONT_OUTLINED) *
                        morf__font_count(ruler->font, MORF__FONT_GLYPHS) * MORF__GLYPH_SIZE;
    ruler->extent = extent_union(ruler->extent, ink_of(glyph, x, y));
    ruler->extent = extent_union(ruler->extent, ink_of(glyph + to_outline, x, y));
}

static struct ruler new_ruler(const struct font *font)
{
    return (struct ruler){{.put = note_glyph, .view = {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX}},
                          font->bytes,
                          no_extent()};
}

static struct measures measure_placed(const struct font *font, const struct stored_phrase *phrase)
{
    morf__text text = {.string = phrase->bytes, .font = font->bytes};
    struct ruler ruler = new_ruler(font);
    morf__text_box box;
    morf__lay_placed(&text, &ruler.ink, NULL);
    morf__lay_placed(&text, NULL, &box);
    return (struct measures){
        ruler.extent, only(box.x0), {only(box.x1 - box.x0), only(box.y1 - box.y0)}};
}

static struct range channel_range(const struct plan *plan, size_t object, channel_id channel)
{
    struct range range = plan_slot(plan, object, channel)->range;
    return (struct range){floor(range.low), ceil(range.high)};
}

static struct font_reach reach_of_font(const struct font *font)
{
    struct ruler ruler = new_ruler(font);
    struct range advances = only(0), kerns = only(0);
    for (uint32_t i = 0; i < morf__font_count(font->bytes, MORF__FONT_GLYPHS); i++) {
        note_glyph(&ruler.ink, morf__glyph_at(font->bytes, i), 0, 0);
        advances = range_hull(advances, only(morf__glyph_advance(morf__glyph_at(font->bytes, i))));
    }
    EACH (kern, font->kerning)
        kerns = range_hull(kerns, only(*kern));
    return (struct font_reach){font, ruler.extent, range_sum(advances, kerns)};
}

const struct font_reach *find_font_reaches(const struct plan *plan)
{
    const struct art *art = &plan->script->art;
    struct font_reach *reaches = NEW(plan->arena, struct font_reach, art->fonts.count);
    for (size_t i = 0; i < art->fonts.count; i++)
        reaches[i] = reach_of_font(&art->fonts.at[i]);
    return reaches;
}

/* `string` is one of the script's, or NULL for what the text keeps. */
static struct measures measure_any(const struct plan *plan, size_t index,
                                   const struct font_reach *font, const char *string)
{
    const struct text *text = plan->script->objects.at[index].text;
    double chars = (double)((string ? strlen(string) : 0) + text->chars), breaks = 0;
    for (const char *at = string; at && (at = strchr(at, '\n')) != NULL; at++)
        breaks++;
    if (text->form == TEXT_WRAPPED || (!string && text_has_setter(text)))
        breaks = chars;
    struct range most_lines = channel_range(plan, index, CHANNEL_LINES);
    if (text->form == TEXT_WRAPPED && most_lines.low > 0)
        breaks = fmin(breaks, most_lines.high - 1);

    struct range step = range_sum(font->steps, channel_range(plan, index, CHANNEL_SPACING));
    /* One more, for a hyphen or an ellipsis. */
    struct range line = range_product(range_hull(step, only(0)), only(chars + 1));
    double reach =
        range_magnitude(line) + range_magnitude(channel_range(plan, index, CHANNEL_WIDTH));
    bool is_left = slot_is_always(plan_slot(plan, index, CHANNEL_ALIGN), MORF__ALIGN_LEFT) &&
                   !text->is_mirrored;
    struct range starts = is_left ? only(0) : (struct range){-reach, reach};

    struct range height = only(font->font->header[MORF__FONT_LINE_HEIGHT]);
    struct range leading = range_hull(height, channel_range(plan, index, CHANNEL_LEADING));
    struct range tops = range_product(leading, (struct range){0, breaks});
    return (struct measures){
        extent_moved(font->ink, (struct extent){{range_sum(starts, line), tops}}),
        starts,
        {{-reach, reach}, range_sum(tops, height)}};
}

static struct extent anchored(const struct plan *plan, size_t index, const struct font_reach *font,
                              struct measures measures)
{
    if (!plan->script->objects.at[index].text->has_anchor)
        return measures.ink;
    struct extent shift;
    for (channel_id axis = 0; axis < 2; axis++) {
        struct range anchor = plan_slot(plan, index, CHANNEL_ANCHOR_X + axis)->range;
        struct range point = range_sum(axis ? only(0) : measures.starts,
                                       range_product(anchor, measures.sizes[axis]));
        shift.along[axis] = (struct range){-point.high - 1, -point.low + 1};
    }
    struct range baseline = channel_range(plan, index, CHANNEL_BASELINE);
    struct range ascent = only(-font->font->header[MORF__FONT_ASCENT]);
    if (baseline.high > 0)
        shift.along[1] = baseline.low > 0 ? ascent : range_hull(ascent, shift.along[1]);
    return extent_moved(measures.ink, shift);
}

static struct extent reach_of_string(const struct plan *plan, size_t index,
                                     const struct font_reach *font, size_t number)
{
    const struct script *script = plan->script;
    const struct string *string = &script->strings.at[number];
    bool is_placed = script->objects.at[index].text->form == TEXT_PLACED;
    struct extent all = no_extent();
    size_t languages = script->languages.count ? script->languages.count : 1;
    for (size_t i = 0; string->phrases && i < languages; i++) {
        const struct stored_phrase *phrase = &script->phrases.at[string->phrases[i]];
        struct measures measures = is_placed ? measure_placed(font->font, phrase)
                                             : measure_any(plan, index, font, phrase->text);
        all = extent_union(all, anchored(plan, index, font, measures));
    }
    return all;
}

struct extent text_outline(const struct plan *plan, size_t index, const struct font_reach *reaches)
{
    const struct object *object = &plan->script->objects.at[index];
    const struct text *text = object->text;
    const struct slot *fonts = plan_slot(plan, index, CHANNEL_FONT);
    if (!text || fonts->varies || fonts->initial < 0 || text->form == TEXT_SHAPED ||
        text->is_by_font)
        return unknown_extent();
    const struct font_reach *font = &reaches[(size_t)fonts->initial];
    struct extent all = no_extent();
    if (text->source != TEXT_OF_SCRIPT)
        all = anchored(plan, index, font, measure_any(plan, index, font, NULL));
    if (text->source == TEXT_OF_PATTERN)
        all = extent_union(all, reach_of_string(plan, index, font, text->pattern));
    EACH (mode, object->modes) {
        const struct setting *string = mode_setting(mode, CHANNEL_STRING);
        if (string && string->value >= 0)
            all = extent_union(all, reach_of_string(plan, index, font, (size_t)string->value));
    }
    return all;
}
