/* The items of a shape layer. A style paints the outlines above it in its group, those of inner
 * groups too, as changed by every modifier below them; and what is higher in a list is on top. */
#include <string.h>

#include "lottie/styles.h"

enum { COPIES_MAX = 1000 };

/* A group, and how far down its items have been read. */
struct scope {
    const struct clock *clock;
    const json_t *items;
    size_t index;
    const struct scope *outer;
};

static bool is_shown(const json_t *item, const char *type)
{
    return lottie_is(item, type) && !lottie_flag(item, "hd");
}

static bool is_merge(const json_t *item)
{
    return is_shown(item, "mm") && lottie_field(item, "mm", 1) == 1;
}

static struct figure plain_figure(struct varying *outline)
{
    return (struct figure){.outline = outline, .kind = ELEMENT_PATH};
}

static void add(struct importer *importer, struct figures *figures, struct figure figure)
{
    if (importer_hold(importer, 3 * sizeof figure))
        *APPEND(importer->arena, figures->list) = figure;
}

static struct figure read_figure(const struct clock *clock, const json_t *item)
{
    if (lottie_is(item, "sh"))
        return plain_figure(outline_read(clock, item, "ks"));
    if (lottie_is(item, "sr"))
        return plain_figure(outline_star(clock, item));
    bool is_rect = lottie_is(item, "rc"), is_reversed = lottie_field(item, "d", 1) == 3;
    struct figure figure = {.kind = is_rect ? ELEMENT_RECT : ELEMENT_ELLIPSE,
                            .center = read_point(clock, item, "p", 0),
                            .size = read_point(clock, item, "s", 0),
                            .radius = read_scalar(clock, item, "r", 0)};
    figure.outline = is_rect ? outline_rect(figure.center, figure.size, figure.radius, is_reversed)
                             : outline_ellipse(figure.center, figure.size, is_reversed);
    return is_reversed && !is_rect ? plain_figure(figure.outline) : figure;
}

static void merge(struct importer *importer, struct figures *figures)
{
    figures->list.at[0] = figures_joined(importer, figures);
    figures->list.count = 1;
}

static void trim(const struct clock *clock, const json_t *item, struct figures *figures)
{
    struct trim *trim = NEW(clock->importer->arena, struct trim, 1);
    *trim = (struct trim){read_percent(clock, item, "s", 0), read_percent(clock, item, "e", 100),
                          varying_scaled(read_scalar(clock, item, "o", 0), 1.0 / 360, 0)};
    if (varying_is(trim->from, 0) && varying_is(trim->to, 1))
        return;
    if (lottie_field(item, "m", 1) == 2)
        merge(clock->importer, figures);
    EACH (figure, figures->list) {
        if (figure->trim)
            *figure = plain_figure(figure_outline(figure));
        figure->trim = trim;
    }
}

/* Does nothing for an item that is no modifier of outlines. */
static void modify(const struct clock *clock, const json_t *item, struct figures *figures)
{
    if (!figures->list.count || !importer_spend(clock->importer, 32))
        return;
    if (is_merge(item)) {
        merge(clock->importer, figures);
    } else if (is_shown(item, "tm")) {
        trim(clock, item, figures);
    } else if (is_shown(item, "rd")) {
        struct varying *radius = read_scalar(clock, item, "r", 0);
        EACH (figure, figures->list) {
            if (figure->kind != ELEMENT_ELLIPSE && !varying_is(radius, 0))
                *figure = plain_figure(outline_rounded(figure_outline(figure), radius));
        }
    }
}

static struct figure transformed(const struct figure *figure, struct varying *by)
{
    struct matrix matrix;
    if (!varying_moves(by))
        memcpy(&matrix, by->value.at, sizeof matrix);
    if (varying_moves(by) || !matrix_keeps_shape(matrix, 1e-4))
        return plain_figure(outline_transformed(figure_outline(figure), by));
    struct figure moved = plain_figure(outline_transformed(figure->outline, by));
    moved.trim = figure->trim;
    if (figure->kind != ELEMENT_PATH && matrix_is_upright(matrix) && matrix.xx > 0 &&
        matrix.yy > 0) {
        moved.kind = figure->kind;
        moved.center = varying_mapped(figure->center, matrix);
        moved.size = varying_scaled(figure->size, matrix.xx, 0);
        moved.radius = varying_scaled(figure->radius, matrix.xx, 0);
    }
    return moved;
}

static void add_transformed(struct importer *importer, struct figures *to,
                            const struct figures *from, const struct transform *transform)
{
    struct varying *matrix = transform_matrix(transform);
    for (size_t i = 0; i < from->list.count && !importer->failed; i++)
        add(importer, to, transformed(&from->list.at[i], matrix));
}

static struct transform group_transform(const struct clock *clock, const json_t *items,
                                        const json_t **json)
{
    *json = NULL;
    for (size_t i = 0; i < json_array_size(items); i++)
        *json = is_shown(json_array_get(items, i), "tr") ? json_array_get(items, i) : *json;
    return transform_read(clock, *json, false);
}

struct repeater {
    struct transform step;
    struct varying *copies, *offset, *first_opacity, *last_opacity;
    size_t most;
};

static struct repeater read_repeater(const struct clock *clock, const json_t *item)
{
    const json_t *json = json_object_get(item, "tr");
    struct repeater repeater = {
        transform_read(clock, json, false),   read_scalar(clock, item, "c", 1),
        read_scalar(clock, item, "o", 0),     read_percent(clock, json, "so", 100),
        read_percent(clock, json, "eo", 100), 0};
    double most = round(varying_peak(repeater.copies));
    if (most <= COPIES_MAX)
        repeater.most = (size_t)most;
    else
        importer_fail(clock->importer,
                      "has a repeater, \"%s\", with more than the limit of 1,000 copies",
                      lottie_name(clock->importer, item, "repeater"));
    return repeater;
}

static struct transform copy_transform(const struct repeater *repeater, size_t copy)
{
    return transform_of_copy(&repeater->step, varying_scaled(repeater->offset, 1, (double)copy));
}

static void fade_copy(struct varying *self, struct moment moment, struct numbers *out)
{
    double copy = *(const double *)self->detail, copies = round(input_number(self, 0, moment));
    double first = input_number(self, 1, moment), last = input_number(self, 2, moment);
    *numbers_extend(self->importer, out, 1) =
        copy < copies ? first + (last - first) * copy / copies : 0;
}

static struct varying *copy_opacity(const struct repeater *repeater, double copy)
{
    return varying_derive(fade_copy,
                          INPUTS(repeater->copies, repeater->first_opacity, repeater->last_opacity),
                          &copy, sizeof copy);
}

static void keep_if_shown(struct varying *self, struct moment moment, struct numbers *out)
{
    const struct numbers *in = varying_at(self->inputs[0], moment);
    if (*(const double *)self->detail < round(input_number(self, 1, moment)))
        memcpy(numbers_extend(self->importer, out, in->count), in->at, in->count * sizeof(double));
}

/* For the styles below a repeater, which paint all of its copies as one. */
static void repeat_figures(const struct clock *clock, const json_t *item, struct figures *figures)
{
    struct repeater repeater = read_repeater(clock, item);
    struct figures all = {0};
    for (size_t copy = 0; copy < repeater.most && !clock->importer->failed; copy++) {
        struct transform transform = copy_transform(&repeater, copy);
        size_t first = all.list.count;
        double number = (double)copy;
        add_transformed(clock->importer, &all, figures, &transform);
        for (size_t i = first; i < all.list.count && varying_moves(repeater.copies); i++)
            all.list.at[i] = plain_figure(varying_derive(
                keep_if_shown, INPUTS(figure_outline(&all.list.at[i]), repeater.copies), &number,
                sizeof number));
    }
    *figures = all;
}

/* The outlines of the first `count` items. */
static struct figures collect(const struct clock *clock, const json_t *items, size_t count)
{
    struct importer *importer = clock->importer;
    struct figures figures = {0};
    for (size_t i = 0; i < count && importer_spend(importer, 64); i++) {
        const json_t *item = json_array_get(items, i), *inner = json_object_get(item, "it"), *json;
        if (is_shown(item, "sh") || is_shown(item, "rc") || is_shown(item, "el") ||
            is_shown(item, "sr")) {
            add(importer, &figures, read_figure(clock, item));
        } else if (is_shown(item, "gr")) {
            struct figures found = collect(clock, inner, json_array_size(inner));
            struct transform transform = group_transform(clock, inner, &json);
            add_transformed(importer, &figures, &found, &transform);
        } else if (is_shown(item, "rp")) {
            repeat_figures(clock, item, &figures);
        } else {
            modify(clock, item, &figures);
        }
    }
    return figures;
}

static void paint(const struct scope *scope, struct site site)
{
    const json_t *style = json_array_get(scope->items, scope->index);
    struct figures figures = collect(scope->clock, scope->items, scope->index);
    for (const struct scope *around = scope; around; around = around->outer) {
        for (size_t i = around->index + 1; i < json_array_size(around->items); i++)
            modify(scope->clock, json_array_get(around->items, i), &figures);
    }
    if (figures.list.count && !scope->clock->importer->failed)
        build_style(scope->clock, site, style, &figures);
}

static void build_items(struct scope scope, struct site site, unsigned depth);

static void build_group(const struct scope *scope, struct site site, unsigned depth)
{
    struct importer *importer = scope->clock->importer;
    const json_t *group = json_array_get(scope->items, scope->index), *json;
    const json_t *items = json_object_get(group, "it");
    struct transform transform = group_transform(scope->clock, items, &json);
    site.label = (struct element_name){lottie_name(importer, group, "group"), NAMED_FOR_GROUP};
    enter_group(importer, &site);
    site_transform(&site, &transform);
    site_fade(&site, read_percent(scope->clock, json, "o", 100));
    build_items((struct scope){scope->clock, items, json_array_size(items), scope}, site,
                depth + 1);
}

static void build_copies(const struct scope *scope, struct site site, unsigned depth)
{
    struct importer *importer = scope->clock->importer;
    const json_t *item = json_array_get(scope->items, scope->index);
    struct repeater repeater = read_repeater(scope->clock, item);
    bool is_first_on_top = lottie_field(item, "m", 1) == 1;
    site.label = (struct element_name){lottie_name(importer, item, "copy"), NAMED_FOR_PART};
    for (size_t i = 0; i < repeater.most && !importer->failed; i++) {
        size_t copy = is_first_on_top ? repeater.most - 1 - i : i;
        struct transform transform = copy_transform(&repeater, copy);
        struct site own = site;
        enter_group(importer, &own);
        site_transform(&own, &transform);
        site_fade(&own, copy_opacity(&repeater, (double)copy));
        build_items(*scope, own, depth + 1);
    }
}

/* Draws the items above the scope's index, from the bottom up. */
static void build_items(struct scope scope, struct site site, unsigned depth)
{
    struct importer *importer = scope.clock->importer;
    if (depth > 2 * LOTTIE_NESTING_MAX)
        importer_fail(importer, "has too many repeaters in each other, at \"%s\"", site.label.text);
    while (scope.index-- > 0 && importer_spend(importer, 64)) {
        const json_t *item = json_array_get(scope.items, scope.index);
        /* A merge takes the outlines above it away from their own styles. */
        if (is_merge(item))
            return;
        if (is_shown(item, "rp")) {
            build_copies(&scope, site, depth);
            return;
        }
        if (is_shown(item, "gr"))
            build_group(&scope, site, depth);
        else if (is_shown(item, "fl") || is_shown(item, "st") || is_shown(item, "gf") ||
                 is_shown(item, "gs"))
            paint(&scope, site);
    }
}

void build_shapes(const struct clock *clock, struct site site, const json_t *items)
{
    build_items((struct scope){clock, items, json_array_size(items), NULL}, site, 0);
}
