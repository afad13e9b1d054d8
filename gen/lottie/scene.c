#include "lottie/scene.h"

enum { ELEMENTS_MAX = 100000, DEPTH_MAX = 1000 };

struct element *add_element(struct importer *importer, const struct site *site,
                            enum element_kind kind)
{
    struct element *element = NEW(importer->arena, struct element, 1);
    *element = (struct element){
        .kind = kind, .label = site->label, .parent = site->parent, .zoom = site->zoom};
    size_t depth = 0;
    for (const struct element *above = site->parent; above; above = above->parent)
        depth++;
    if (site->parent)
        *APPEND(importer->arena, site->parent->children) = element;
    if (++importer->elements > ELEMENTS_MAX || depth > DEPTH_MAX)
        importer_fail(importer,
                      "has too many parts once its repeaters and precomps are multiplied out: "
                      "the limit of %s is passed at \"%s\"",
                      depth > DEPTH_MAX ? "1,000 in each other" : "100,000", site->label.text);
    return element;
}

struct element *enter_group(struct importer *importer, struct site *site)
{
    site->parent = add_element(importer, site, ELEMENT_GROUP);
    site->label.rank = NAMED_FOR_PART;
    return site->parent;
}

void site_fade(struct site *site, struct varying *opacity)
{
    if (!varying_is(opacity, 1))
        enter_group(opacity->importer, site)->aspects[ASPECT_OPACITY] = opacity;
}

static struct varying *unless(struct varying *varying, double initial)
{
    return varying_is(varying, initial) ? NULL : varying;
}

void site_settle(struct importer *importer, struct site *site)
{
    struct matrix matrix = site->matrix;
    double angle = atan2(matrix.yx, matrix.xx) / RADIANS_PER_DEGREE;
    struct matrix rest = matrix_times(matrix_turn(-angle), matrix);
    double size = fmax(fmax(rest.xx, fabs(rest.yy)), 1e-9);
    double skew = rest.yy == 0 ? 0 : atan(rest.xy / rest.yy) / RADIANS_PER_DEGREE;
    struct varying **aspects = enter_group(importer, site)->aspects;
    aspects[ASPECT_AT] = unless(CONSTANT(importer, matrix.x, matrix.y), 0);
    aspects[ASPECT_ANGLE] = unless(CONSTANT(importer, angle), 0);
    aspects[ASPECT_SKEW] = unless(CONSTANT(importer, skew), 0);
    aspects[ASPECT_STRETCH] = unless(CONSTANT(importer, rest.xx / size, rest.yy / size), 1);
    site->matrix = matrix_scale(size, size);
}

struct matrix element_matrix(const struct element *element, struct moment moment)
{
    struct matrix matrix = matrix_scale(1, 1);
    for (enum aspect aspect = ASPECT_AT; aspect <= ASPECT_MAGNI; aspect++) {
        if (!element->aspects[aspect])
            continue;
        const double *value = varying_at(element->aspects[aspect], moment)->at;
        matrix = matrix_times(matrix, aspect == ASPECT_AT      ? matrix_move(value[0], value[1])
                                      : aspect == ASPECT_ANGLE ? matrix_turn(value[0])
                                      : aspect == ASPECT_SKEW  ? matrix_skew(value[0])
                                      : aspect == ASPECT_MAGNI ? matrix_scale(value[0], value[0])
                                                               : matrix_scale(value[0], value[1]));
    }
    return matrix;
}
