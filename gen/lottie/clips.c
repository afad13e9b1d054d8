/* Every precomp clips its layers to its rectangle, and masks are slow. Most of those rectangles
 * hide nothing, which is found by looking at each frame; and most of the others can be windows. */
#include "lottie/scene.h"
#include "morf_base.h"

enum { LOOKS_MAX = 600, MASKS_KEPT_MAX = 5, JOIN_MITER = 1 };

/* As a fraction of the rectangle's side. */
#define SLACK 2e-4

struct clipper {
    struct importer *importer;
    const struct element *frame;
};

/* Whether the mask is a fixed parallelogram; `square` then takes the unit square to it. */
static bool find_square(const struct element *mask, struct matrix *square)
{
    const struct varying *data = mask->aspects[ASPECT_DATA];
    if (mask->masking != MASKS_OUTSIDE || varying_moves(data) ||
        data->value.count != (size_t)4 * VERTEX_NUMBERS)
        return false;
    struct contour contour = {(const struct vertex *)data->value.at, 4, true};
    for (size_t i = 0; i < contour.count; i++) {
        struct cubic side = contour_segment(contour, i);
        if (!cubic_is_line(&side))
            return false;
    }
    struct xy a = contour.vertices[0].at, b = contour.vertices[1].at, d = contour.vertices[3].at;
    *square = (struct matrix){b.x - a.x, d.x - a.x, b.y - a.y, d.y - a.y, a.x, a.y};
    return matrix_size(*square) > 0 &&
           xy_distance(matrix_apply(*square, (struct xy){1, 1}), contour.vertices[2].at) < 1e-3;
}

static bool is_in_square(struct matrix matrix, struct xy point, double margin)
{
    point = matrix_apply(matrix, point);
    return fabs(point.x - 0.5) + margin * hypot(matrix.xx, matrix.xy) <= 0.5 + SLACK &&
           fabs(point.y - 0.5) + margin * hypot(matrix.yx, matrix.yy) <= 0.5 + SLACK;
}

static bool box_is_in_square(const struct element *element, struct matrix matrix,
                             struct moment moment, double margin)
{
    const double *size = varying_at(element->aspects[ASPECT_SIZE], moment)->at;
    double start = element->is_centered ? -0.5 : 0;
    for (int corner = 0; corner < 4; corner++) {
        struct xy point = {size[0] * (start + (corner & 1)), size[1] * (start + (corner >> 1))};
        if (!is_in_square(matrix, point, margin))
            return false;
    }
    return true;
}

static bool path_is_in_square(const struct numbers *data, struct matrix matrix, double margin)
{
    const struct vertex *vertices = (const struct vertex *)data->at;
    for (size_t i = 0; i < data->count / VERTEX_NUMBERS; i++) {
        if (!is_in_square(matrix, vertices[i].at, margin) ||
            !is_in_square(matrix, vertices[i].in, margin) ||
            !is_in_square(matrix, vertices[i].out, margin))
            return false;
    }
    return true;
}

static double stroke_margin(const struct element *shape, struct moment moment)
{
    if (!shape->aspects[ASPECT_STROKE_WIDTH])
        return 0;
    double halves = shape->kind != ELEMENT_PATH ? 1
                    : shape->join == JOIN_MITER ? fmax(shape->miter_limit, M_SQRT2)
                                                : M_SQRT2;
    return halves * fabs(varying_at(shape->aspects[ASPECT_STROKE_WIDTH], moment)->at[0]) / 2;
}

static bool is_zero(struct varying *varying, struct moment moment)
{
    return varying && varying_at(varying, moment)->at[0] <= 0;
}

static bool children_stay_in(struct importer *importer, const struct element *parent,
                             struct matrix matrix, struct moment moment)
{
    EACH (entry, parent->children) {
        const struct element *child = *entry;
        if (child->is_matte || is_zero(child->aspects[ASPECT_VISIBLE], moment) ||
            is_zero(child->aspects[ASPECT_OPACITY], moment))
            continue;
        struct matrix own = matrix_times(matrix, element_matrix(child, moment));
        const struct numbers *data =
            child->kind == ELEMENT_PATH ? varying_at(child->aspects[ASPECT_DATA], moment) : NULL;
        if (!importer_spend(importer, 32 + (data ? 2 * data->count : 0)))
            return false;
        double margin = stroke_margin(child, moment);
        bool stays = child->children.count ? children_stay_in(importer, child, own, moment)
                     : data                ? path_is_in_square(data, own, margin)
                                           : box_is_in_square(child, own, moment, margin);
        if (!stays)
            return false;
    }
    return true;
}

/* From an element's children to those of the frame. */
static struct matrix matrix_to_frame(const struct clipper *clipper, const struct element *element,
                                     struct moment moment)
{
    struct matrix matrix = matrix_scale(1, 1);
    for (; element != clipper->frame; element = element->parent)
        matrix = matrix_times(element_matrix(element, moment), matrix);
    return matrix;
}

static bool is_hidden(const struct element *element, struct moment moment)
{
    return element && (is_zero(element->aspects[ASPECT_VISIBLE], moment) ||
                       is_hidden(element->parent, moment));
}

static bool hides_nothing(const struct clipper *clipper, const struct element *mask,
                          struct matrix square)
{
    struct importer *importer = clipper->importer;
    double step = fmax(MORF_TICKS_PER_SECOND / fmax(importer->rate, 30),
                       (double)importer->duration / LOOKS_MAX);
    for (unsigned look = 0; look * step < importer->duration + step; look++) {
        struct moment moment = {fmin(round(look * step), importer->duration - 1), false};
        if (!importer_spend(importer, 256))
            return false;
        struct matrix from_frame =
            matrix_inverse(matrix_times(matrix_to_frame(clipper, mask, moment), square));
        if (!is_hidden(mask, moment) && !box_is_in_square(clipper->frame, from_frame, moment, 0) &&
            !children_stay_in(importer, mask, matrix_inverse(square), moment))
            return false;
    }
    return true;
}

static bool is_whole(double number)
{
    return fabs(number - round(number)) < 0.04;
}

/* A window has hard edges, so it looks the same only on whole pixels. */
static bool is_on_pixels(const struct element *mask, struct xy corner, struct xy size)
{
    for (const struct element *above = mask->parent; above; above = above->parent) {
        for (enum aspect aspect = ASPECT_AT; aspect <= ASPECT_MAGNI; aspect++) {
            if (aspect == ASPECT_AT ? varying_moves(above->aspects[aspect])
                                    : !!above->aspects[aspect])
                return false;
        }
        corner = matrix_apply(element_matrix(above, (struct moment){0}), corner);
    }
    return is_whole(corner.x) && is_whole(corner.y) && is_whole(size.x) && is_whole(size.y);
}

static void make_box(struct importer *importer, struct element *mask, struct matrix square,
                     bool must_be_window)
{
    struct xy near = {square.x, square.y}, far = matrix_apply(square, (struct xy){1, 1});
    struct xy corner = {fmin(near.x, far.x), fmin(near.y, far.y)};
    struct xy size = {fabs(far.x - near.x), fabs(far.y - near.y)};
    bool is_window = must_be_window || is_on_pixels(mask, corner, size);
    mask->kind = is_window ? ELEMENT_WINDOW : ELEMENT_RECT;
    mask->masking = is_window ? MASKS_NOTHING : MASKS_OUTSIDE;
    mask->aspects[ASPECT_DATA] = NULL;
    mask->aspects[ASPECT_AT] = CONSTANT(importer, corner.x, corner.y);
    mask->aspects[ASPECT_SIZE] = CONSTANT(importer, size.x, size.y);

    /* The children count from where they did. */
    struct element old = *mask;
    mask->children = (struct element){0}.children;
    struct site site = {.parent = mask, .zoom = mask->zoom, .label = mask->label};
    struct element *back = enter_group(importer, &site);
    back->aspects[ASPECT_AT] = CONSTANT(importer, -corner.x, -corner.y);
    back->children = old.children;
    EACH (child, back->children)
        (*child)->parent = back;
}

static void simplify(const struct clipper *clipper, struct element *element, unsigned masks_above)
{
    struct matrix square;
    if (find_square(element, &square)) {
        struct matrix turned = matrix_times(square, matrix_turn(90));
        if (hides_nothing(clipper, element, square)) {
            element->kind = ELEMENT_GROUP;
            element->masking = MASKS_NOTHING;
            element->aspects[ASPECT_DATA] = NULL;
        } else if (matrix_is_upright(square) || matrix_is_upright(turned)) {
            make_box(clipper->importer, element, square, masks_above >= MASKS_KEPT_MAX);
        }
    }
    masks_above += (element->masking != MASKS_NOTHING) + (element->matte ? 1U : 0U);
    EACH (child, element->children)
        simplify(clipper, *child, masks_above);
}

void simplify_clips(struct importer *importer, struct element *frame)
{
    simplify(&(struct clipper){importer, frame}, frame, 0);
}
