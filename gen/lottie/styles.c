#include "lottie/styles.h"

#include <string.h>

#include "lottie/paints.h"

#define EXACT 1e-4
/* A stroke or a gradient that is stretched by less is drawn as if it were not. */
#define NEARLY 0.005

enum { DASH_LENGTHS_MAX = 8 };

struct varying *figure_outline(const struct figure *figure)
{
    return figure->trim ? outline_trimmed(figure->outline, figure->trim) : figure->outline;
}

struct figure figures_joined(struct importer *importer, const struct figures *figures)
{
    if (figures->list.count == 1)
        return figures->list.at[0];
    struct varying **outlines = NEW(importer->arena, struct varying *, figures->list.count);
    for (size_t i = 0; i < figures->list.count; i++)
        outlines[i] = figure_outline(&figures->list.at[i]);
    return (struct figure){.outline = varying_joined(outlines, figures->list.count),
                           .kind = ELEMENT_PATH};
}

static bool is_circle(const struct figure *figure)
{
    return figure->kind == ELEMENT_ELLIPSE &&
           varying_peak(varying_mapped(figure->size, (struct matrix){.xx = 1, .xy = -1})) < EXACT;
}

/* `is_cut` by a trim or a dash, for which it matters where the outline starts. */
static bool keeps_its_kind(const struct figure *figure, struct matrix matrix, bool is_cut)
{
    bool is_even = matrix_keeps_shape(matrix, EXACT);
    if (figure->kind == ELEMENT_PATH)
        return false;
    if (is_cut)
        return figure->kind == ELEMENT_ELLIPSE && matrix_is_upright(matrix) && matrix.xx > 0 &&
               matrix.yy > 0;
    if (matrix_is_upright(matrix))
        return is_even || figure->kind == ELEMENT_ELLIPSE || varying_is(figure->radius, 0);
    return is_even && is_circle(figure);
}

static struct element *add_figure(struct importer *importer, const struct site *site,
                                  const struct figure *figure, bool is_cut)
{
    struct matrix matrix = site->matrix;
    if (!keeps_its_kind(figure, matrix, is_cut)) {
        struct element *path = add_element(importer, site, ELEMENT_PATH);
        path->aspects[ASPECT_AT] = CONSTANT(importer, matrix.x, matrix.y);
        path->aspects[ASPECT_DATA] = outline_mapped(figure->outline, matrix_unmoved(matrix));
        return path;
    }
    struct element *shape = add_element(importer, site, figure->kind);
    shape->is_centered = true;
    shape->aspects[ASPECT_AT] = varying_mapped(figure->center, matrix);
    shape->aspects[ASPECT_SIZE] = varying_mapped(
        figure->size, matrix_scale(hypot(matrix.xx, matrix.yx), hypot(matrix.xy, matrix.yy)));
    if (figure->kind == ELEMENT_RECT && !varying_is(figure->radius, 0))
        shape->aspects[ASPECT_RADIUS] = varying_scaled(figure->radius, matrix_size(matrix), 0);
    return shape;
}

static void add_paint(const struct clock *clock, const struct site *site, const json_t *style,
                      struct element *shape, enum aspect aspect)
{
    struct varying *opacity = read_percent(clock, style, "o", 100);
    struct varying *paint = paint_read(clock, style, site->matrix, shape->aspects[ASPECT_AT]);
    if (varying_moves(opacity) || varying_is(opacity, 0))
        shape->aspects[ASPECT_OPACITY] = opacity;
    else
        paint = paint_faded(paint, opacity->value.at[0]);
    shape->aspects[aspect] = paint;
}

static bool encloses_nothing(const struct varying *outline)
{
    if (varying_moves(outline))
        return false;
    for (struct contour contour = {0}; next_contour(&outline->value, &contour);) {
        for (size_t i = 0; i < contour_segments(contour); i++) {
            struct cubic segment = contour_segment(contour, i);
            if (contour.count > 2 || !cubic_is_line(&segment))
                return false;
        }
    }
    return true;
}

static void build_fill(const struct clock *clock, const struct site *site, const json_t *style,
                       const struct figures *figures)
{
    struct figures enclosing = {0};
    EACH (figure, figures->list) {
        if (!encloses_nothing(figure->outline))
            *APPEND(clock->importer->arena, enclosing.list) = *figure;
    }
    if (!enclosing.list.count)
        return;
    struct figure figure = figures_joined(clock->importer, &enclosing);
    if (figure.trim)
        figure = (struct figure){.outline = figure_outline(&figure), .kind = ELEMENT_PATH};
    struct element *shape = add_figure(clock->importer, site, &figure, false);
    shape->is_evenodd = shape->kind == ELEMENT_PATH && lottie_field(style, "r", 1) == 2;
    add_paint(clock, site, style, shape, ASPECT_FILL);
}

/* NULL for a solid stroke. */
static struct varying *read_dash(const struct clock *clock, const json_t *dashes)
{
    struct varying *parts[1 + DASH_LENGTHS_MAX] = {CONSTANT(clock->importer, 0)};
    size_t count = 1;
    bool has_length = false;
    for (size_t i = 0; i < json_array_size(dashes) && i <= DASH_LENGTHS_MAX; i++) {
        const json_t *dash = json_array_get(dashes, i);
        struct varying *length = read_scalar(clock, dash, "v", 0);
        if (strcmp(lottie_text(dash, "n"), "o") == 0) {
            parts[0] = length;
        } else if (count < COUNT_OF(parts)) {
            parts[count++] = length;
            has_length |= !varying_is(length, 0);
        }
    }
    return has_length ? varying_joined(parts, count) : NULL;
}

static void add_stroke(const struct clock *clock, const struct site *site, const json_t *style,
                       const struct figure *figure)
{
    struct varying *width = read_scalar(clock, style, "w", 1);
    struct varying *dash = read_dash(clock, json_object_get(style, "d"));
    if (varying_is(width, 0))
        return;
    struct element *shape = add_figure(clock->importer, site, figure, dash || figure->trim);
    double size = matrix_size(site->matrix);
    shape->cap = (int)held_within(lottie_field(style, "lc", 2), 1, 3);
    shape->join = (int)held_within(lottie_field(style, "lj", 2), 1, 3);
    shape->miter_limit =
        read_scalar(clock, style, "ml2", lottie_field(style, "ml", 4))->value.at[0];
    if (shape->miter_limit == 0)
        shape->miter_limit = lottie_field(style, "ml", 4);
    shape->aspects[ASPECT_STROKE_WIDTH] = varying_scaled(width, size, 0);
    shape->aspects[ASPECT_DASH] = dash ? varying_scaled(dash, size, 0) : NULL;
    if (figure->trim) {
        shape->aspects[ASPECT_TRIM_FROM] = figure->trim->from;
        shape->aspects[ASPECT_TRIM_TO] = figure->trim->to;
        shape->aspects[ASPECT_TRIM_OFFSET] = figure->trim->offset;
    }
    add_paint(clock, site, style, shape, ASPECT_STROKE);
}

/* Outlines that change in their own ways are far smaller as objects of their own. That shows only
 * where a see-through stroke crosses another. */
static void build_stroke(const struct clock *clock, const struct site *site, const json_t *style,
                         const struct figures *figures)
{
    struct importer *importer = clock->importer;
    struct figures still = {0};
    EACH (figure, figures->list) {
        const struct trim *trim = figure->trim;
        bool changes = varying_moves(figure->outline) ||
                       (trim && (varying_moves(trim->from) || varying_moves(trim->to) ||
                                 varying_moves(trim->offset)));
        if (changes && !importer->failed)
            add_stroke(clock, site, style, figure);
        else
            *APPEND(importer->arena, still.list) = *figure;
    }
    if (still.list.count && !importer->failed) {
        struct figure joined = figures_joined(importer, &still);
        add_stroke(clock, site, style, &joined);
    }
}

void build_style(const struct clock *clock, struct site site, const json_t *style,
                 const struct figures *figures)
{
    bool strokes = lottie_is(style, "st") || lottie_is(style, "gs");
    if (!(matrix_size(site.matrix) > 0))
        return;
    if ((strokes || style_has_gradient(style)) && !matrix_keeps_shape(site.matrix, NEARLY))
        site_settle(clock->importer, &site);
    site.label = (struct element_name){
        lottie_name(clock->importer, style, strokes ? "stroke" : "fill"), NAMED_FOR_PART};
    (strokes ? build_stroke : build_fill)(clock, &site, style, figures);
}

void build_solid(struct importer *importer, struct site site, const json_t *layer)
{
    struct figure figure = {
        .kind = ELEMENT_RECT,
        .size = CONSTANT(importer, lottie_field(layer, "sw", 0), lottie_field(layer, "sh", 0)),
        .radius = CONSTANT(importer, 0)};
    figure.center = varying_scaled(figure.size, 0.5, 0);
    figure.outline = outline_rect(figure.center, figure.size, figure.radius, false);
    add_figure(importer, &site, &figure, false)->aspects[ASPECT_FILL] =
        paint_of_solid(importer, layer);
}

void build_image(struct importer *importer, struct site site, size_t index)
{
    const json_t *asset = importer_asset(importer, index);
    if (!matrix_is_upright(site.matrix) || site.matrix.xx < 0 || site.matrix.yy < 0)
        site_settle(importer, &site);
    struct element *sprite = add_element(importer, &site, ELEMENT_IMAGE);
    sprite->image = index;
    sprite->aspects[ASPECT_AT] = CONSTANT(importer, site.matrix.x, site.matrix.y);
    sprite->aspects[ASPECT_SIZE] = CONSTANT(importer, lottie_field(asset, "w", 0) * site.matrix.xx,
                                            lottie_field(asset, "h", 0) * site.matrix.yy);
}
