#include "lottie/lines.h"

#include <stdio.h>
#include <string.h>

#include "lottie/paints.h"

#define LENGTH_MAX 16383
#define DATA_MAX 32000
#define SCALE_MAX 64

/* The line is `before`, the value and `after`; for the aspects with two numbers, by axes. */
static const struct spelling {
    const char *word, *before, *after;
} SPELLINGS[ASPECT_COUNT][3] = {
    [ASPECT_AT] = {{"at", "at ", ""}, {"x", "x ", ""}, {"y", "y ", ""}},
    [ASPECT_ANGLE] = {{"angle", "angle ", "deg"}},
    [ASPECT_SKEW] = {{"skew", "skew ", "deg"}},
    [ASPECT_STRETCH] = {{"stretch", "stretch ", ""},
                        {"wide", "stretch ", " _"},
                        {"high", "stretch _ ", ""}},
    [ASPECT_MAGNI] = {{"magni", "magni ", ""}},
    [ASPECT_SIZE] = {{"size", "size ", ""}, {"width", "width ", ""}, {"height", "height ", ""}},
    [ASPECT_RADIUS] = {{"radius", "radius ", ""}},
    [ASPECT_DATA] = {{"shape", "data \"", "\""}},
    [ASPECT_FILL] = {{"fill", "fill ", ""}},
    [ASPECT_STROKE_WIDTH] = {{"weight", "stroke ", " _"}},
    [ASPECT_STROKE] = {{"stroke", "stroke _ ", ""}},
    [ASPECT_DASH] = {{"dash", "dash ", ""}},
    [ASPECT_TRIM_FROM] = {{"start", "trim ", " _"}},
    [ASPECT_TRIM_TO] = {{"end", "trim _ ", ""}},
    [ASPECT_TRIM_OFFSET] = {{"offset", "trim _ _ offset ", ""}},
    [ASPECT_OPACITY] = {{"opacity", "opacity ", ""}},
    [ASPECT_VISIBLE] = {{"seen", "", ""}},
};

static void spell_within(struct buffer *text, double number, int decimals, double low, double high)
{
    char digits[32];
    int size = snprintf(digits, sizeof digits, "%.*f", decimals, held_within(number, low, high));
    while (digits[size - 1] == '0')
        size--;
    digits[size - (digits[size - 1] == '.')] = 0;
    buffer_puts(text, strcmp(digits, "-0") == 0 ? "0" : digits);
}

void spell_number(struct buffer *text, double number, int decimals)
{
    spell_within(text, number, decimals, -LENGTH_MAX, LENGTH_MAX);
}

void spell_point(struct buffer *text, struct xy point)
{
    buffer_puts(text, "(");
    spell_number(text, point.x, 3);
    buffer_puts(text, ", ");
    spell_number(text, point.y, 3);
    buffer_puts(text, ")");
}

static void spell_color(struct buffer *text, const double *color)
{
    buffer_puts(text, "\"#");
    for (size_t i = 0; i < COLOR_NUMBERS; i++) {
        unsigned channel = (unsigned)round(held_within(color[i], 0, 255));
        if (i != COLOR_ALPHA || channel != 255)
            buffer_printf(text, "%02x", channel);
    }
    buffer_puts(text, "\"");
}

static void spell_paint(struct buffer *text, const struct numbers *paint)
{
    if (paint->count == COLOR_NUMBERS) {
        spell_color(text, paint->at);
        return;
    }
    struct xy start = {paint->at[GRADIENT_START], paint->at[GRADIENT_START + 1]};
    struct xy end = {paint->at[GRADIENT_END], paint->at[GRADIENT_END + 1]};
    bool is_radial = paint->at[GRADIENT_RADIUS] >= 0;
    buffer_puts(text, is_radial ? "radial " : "linear ");
    spell_point(text, start);
    buffer_puts(text, " ");
    if (is_radial)
        spell_number(text, paint->at[GRADIENT_RADIUS], 3);
    if (!is_radial || xy_distance(start, end) > 0.001) {
        buffer_puts(text, is_radial ? " focus " : "");
        spell_point(text, end);
    }
    double offset = 0;
    for (size_t i = GRADIENT_STOPS; i < paint->count; i += STOP_NUMBERS) {
        offset = held_within(paint->at[i], offset, 1);
        buffer_puts(text, "  ");
        spell_number(text, offset, 4);
        buffer_puts(text, " ");
        spell_color(text, &paint->at[i + 1]);
    }
}

static size_t vertex_index(const struct numbers *outline, struct contour contour, size_t index)
{
    return (size_t)(contour.vertices - (const struct vertex *)outline->at) + index;
}

void note_curves(struct arena *arena, struct line_subject *subject, const struct numbers *pose)
{
    if (subject->aspect != ASPECT_DATA)
        return;
    while (subject->curves.count < pose->count / VERTEX_NUMBERS)
        APPEND(arena, subject->curves);
    for (struct contour contour = {0}; next_contour(pose, &contour);) {
        for (size_t i = 0; i < contour_segments(contour); i++) {
            struct cubic segment = contour_segment(contour, i);
            subject->curves.at[vertex_index(pose, contour, i)] |= !cubic_is_line(&segment);
        }
    }
}

static void spell_command(struct buffer *text, const char *letter, const struct xy *points,
                          size_t count, int decimals)
{
    for (size_t i = 0; i < count; i++) {
        buffer_puts(text, i ? " " : letter);
        spell_within(text, points[i].x, decimals, -DATA_MAX, DATA_MAX);
        buffer_puts(text, ",");
        spell_within(text, points[i].y, decimals, -DATA_MAX, DATA_MAX);
    }
}

static void spell_data(struct buffer *text, const struct line_subject *subject,
                       const struct numbers *outline)
{
    int decimals = subject->element->zoom > 2 ? 3 : 2;
    const char *move = "M";
    for (struct contour contour = {0}; next_contour(outline, &contour); move = " M") {
        spell_command(text, move, &contour.vertices->at, 1, decimals);
        for (size_t i = 0; i < contour_segments(contour); i++) {
            struct cubic segment = contour_segment(contour, i);
            if (subject->curves.at[vertex_index(outline, contour, i)])
                spell_command(text, " C", &segment.points[1], 3, decimals);
            else if (i + 1 < contour.count)
                spell_command(text, " L", &segment.points[3], 1, decimals);
        }
        buffer_puts(text, contour.is_closed ? " Z" : "");
    }
}

static void spell_dash(struct buffer *text, const struct numbers *dash)
{
    for (size_t i = 1; i < dash->count; i++) {
        buffer_puts(text, i > 1 ? " " : "");
        spell_within(text, dash->at[i], 3, 0, LENGTH_MAX);
    }
    if (dash->at[0] != 0) {
        buffer_puts(text, " offset ");
        spell_number(text, dash->at[0], 3);
    }
}

static void spell_each(struct buffer *text, const struct numbers *pose, int decimals, double low,
                       double high)
{
    for (size_t i = 0; i < pose->count; i++) {
        buffer_puts(text, i ? " " : "");
        spell_within(text, pose->at[i], decimals, low, high);
    }
}

void spell_value(struct buffer *text, const struct line_subject *subject,
                 const struct numbers *pose)
{
    switch (subject->aspect) {
    case ASPECT_AT:
        if (subject->axes == BOTH_AXES)
            spell_point(text, (struct xy){pose->at[0], pose->at[1]});
        else
            spell_number(text, pose->at[0], 3);
        break;
    case ASPECT_STRETCH:
    case ASPECT_MAGNI:
        spell_each(text, pose, 5, -SCALE_MAX, SCALE_MAX);
        break;
    case ASPECT_DATA:
        spell_data(text, subject, pose);
        break;
    case ASPECT_FILL:
    case ASPECT_STROKE:
        spell_paint(text, pose);
        break;
    case ASPECT_RADIUS:
    case ASPECT_STROKE_WIDTH:
        spell_each(text, pose, 3, 0, LENGTH_MAX);
        break;
    case ASPECT_DASH:
        spell_dash(text, pose);
        break;
    case ASPECT_TRIM_FROM:
    case ASPECT_TRIM_TO:
    case ASPECT_OPACITY:
        spell_each(text, pose, 4, 0, 1);
        break;
    case ASPECT_VISIBLE:
        buffer_puts(text, pose->at[0] > 0 ? "show" : "hide");
        break;
    default:
        spell_each(text, pose, subject->aspect == ASPECT_TRIM_OFFSET ? 4 : 3, -LENGTH_MAX,
                   LENGTH_MAX);
    }
}

const char *subject_word(const struct line_subject *subject)
{
    return SPELLINGS[subject->aspect][subject->axes].word;
}

void spell_line(struct buffer *text, const struct line_subject *subject, const struct numbers *pose)
{
    const struct spelling *spelling = &SPELLINGS[subject->aspect][subject->axes];
    buffer_puts(text, spelling->before);
    spell_value(text, subject, pose);
    buffer_puts(text, spelling->after);
}
