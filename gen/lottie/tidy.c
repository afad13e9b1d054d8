/* The builders give each thing that they do an element. Most of those can go, or be merged. */
#include <string.h>

#include "lottie/scene.h"

static bool is_never(const struct varying *varying)
{
    return varying && varying_is(varying, 0);
}

static bool holds_others(const struct element *element)
{
    return element->kind == ELEMENT_GROUP || element->kind == ELEMENT_WINDOW ||
           element->masking != MASKS_NOTHING;
}

static bool has_no_outline(const struct element *element)
{
    const struct varying *data = element->aspects[ASPECT_DATA];
    return data && !varying_moves(data) && !data->value.count;
}

/* What is dropped loses its parent. A matte comes before its users, so they can tell. */
static bool prune(struct element *element)
{
    if (element->matte && !element->matte->parent) {
        if (!element->inverts_matte)
            return false;
        element->matte = NULL;
    }
    if (is_never(element->aspects[ASPECT_VISIBLE]) || is_never(element->aspects[ASPECT_OPACITY]) ||
        (has_no_outline(element) && element->masking != MASKS_INSIDE))
        return false;
    prune_scene(element);
    return element->children.count || !holds_others(element);
}

void prune_scene(struct element *root)
{
    size_t kept = 0;
    EACH (child, root->children) {
        if (prune(*child))
            root->children.at[kept++] = *child;
        else
            (*child)->parent = NULL;
    }
    root->children.count = kept;
}

static bool contains_matte(const struct element *element)
{
    EACH (child, element->children) {
        if ((*child)->is_matte || contains_matte(*child))
            return true;
    }
    return false;
}

static struct varying *times(struct varying *a, struct varying *b)
{
    return a && b ? varying_product(a, b) : a ? a : b;
}

/* A matte takes the opacity of its ancestors, and so does its user. Once is enough. */
static void lower_opacity(struct element *element)
{
    struct varying *opacity = element->aspects[ASPECT_OPACITY];
    bool is_lowered = opacity && contains_matte(element);
    if (is_lowered)
        element->aspects[ASPECT_OPACITY] = NULL;
    EACH (entry, element->children) {
        struct element *child = *entry;
        if (is_lowered && !child->is_matte)
            child->aspects[ASPECT_OPACITY] = times(child->aspects[ASPECT_OPACITY], opacity);
        lower_opacity(child);
    }
}

static bool has_any(const struct element *element, enum aspect first, enum aspect last)
{
    for (enum aspect aspect = first; aspect <= last; aspect++) {
        if (element->aspects[aspect])
            return true;
    }
    return false;
}

static bool can_share_transform(const struct element *group, const struct element *child)
{
    struct varying *const *outer = group->aspects, *const *inner = child->aspects;
    if (!has_any(group, ASPECT_ANGLE, ASPECT_MAGNI))
        return !varying_moves(outer[ASPECT_AT]) || !varying_moves(inner[ASPECT_AT]);
    if (child->kind != ELEMENT_GROUP || inner[ASPECT_AT] ||
        (outer[ASPECT_MAGNI] && inner[ASPECT_MAGNI]))
        return false;
    for (enum aspect aspect = ASPECT_ANGLE; aspect <= ASPECT_STRETCH; aspect++) {
        if (outer[aspect] && has_any(child, ASPECT_ANGLE, aspect))
            return false;
    }
    return true;
}

static bool can_absorb(const struct element *group, const struct element *child)
{
    return group->kind == ELEMENT_GROUP && !child->is_matte && !(group->matte && child->matte) &&
           !(group->label.rank == NAMED_FOR_LAYER && child->label.rank == NAMED_FOR_LAYER) &&
           !(varying_moves(group->aspects[ASPECT_OPACITY]) &&
             varying_moves(child->aspects[ASPECT_OPACITY])) &&
           can_share_transform(group, child);
}

static struct varying *sum(struct varying *a, struct varying *b)
{
    if (!a || !b)
        return a ? a : b;
    const double *fixed = (varying_moves(a) ? b : a)->value.at;
    return varying_mapped(varying_moves(a) ? a : b, matrix_move(fixed[0], fixed[1]));
}

/* The group becomes its only child, in its own place, since others may have it as their matte. */
static void absorb(struct element *group)
{
    struct element old = *group;
    *group = *old.children.at[0];
    group->parent = old.parent;
    group->is_matte = old.is_matte;
    if (old.label.rank > NAMED_FOR_PART && old.label.rank >= group->label.rank)
        group->label = old.label;
    if (old.matte) {
        group->matte = old.matte;
        group->inverts_matte = old.inverts_matte;
    }
    if (has_any(&old, ASPECT_ANGLE, ASPECT_MAGNI))
        group->zoom = fmax(group->zoom, old.zoom);
    group->aspects[ASPECT_AT] = sum(old.aspects[ASPECT_AT], group->aspects[ASPECT_AT]);
    for (enum aspect aspect = ASPECT_ANGLE; aspect < ASPECT_COUNT; aspect++)
        group->aspects[aspect] = times(old.aspects[aspect], group->aspects[aspect]);
    EACH (child, group->children)
        (*child)->parent = group;
}

static bool are_alike(const struct varying *a, const struct varying *b)
{
    if (!a || !b)
        return a == b;
    return !varying_moves(a) && !varying_moves(b) && a->value.count == b->value.count &&
           memcmp(a->value.at, b->value.at, a->value.count * sizeof(double)) == 0;
}

static bool is_plain_paint(const struct element *shape, enum aspect paint, enum aspect other)
{
    return shape->aspects[paint] && !shape->aspects[other] && !shape->matte && !shape->is_matte &&
           shape->label.rank == NAMED_FOR_PART && !has_any(shape, ASPECT_OPACITY, ASPECT_VISIBLE);
}

/* Whether one shape can do the work of both. */
static bool is_stroke_of(const struct element *stroke, const struct element *fill)
{
    for (enum aspect aspect = ASPECT_AT; aspect <= ASPECT_DATA; aspect++) {
        if (!are_alike(stroke->aspects[aspect], fill->aspects[aspect]))
            return false;
    }
    return stroke->kind == fill->kind && is_plain_paint(stroke, ASPECT_STROKE, ASPECT_FILL) &&
           is_plain_paint(fill, ASPECT_FILL, ASPECT_STROKE);
}

static void adopt(struct importer *importer, struct element *parent, struct element *child)
{
    size_t count = parent->children.count;
    if (count && is_stroke_of(child, parent->children.at[count - 1])) {
        const struct element *fill = parent->children.at[--parent->children.count];
        child->aspects[ASPECT_FILL] = fill->aspects[ASPECT_FILL];
        child->is_evenodd = fill->is_evenodd;
    }
    child->parent = parent;
    *APPEND(importer->arena, parent->children) = child;
}

static bool does_nothing(const struct element *element)
{
    return element->kind == ELEMENT_GROUP && !element->matte && !element->is_matte &&
           element->label.rank != NAMED_FOR_LAYER && !has_any(element, ASPECT_AT, ASPECT_VISIBLE);
}

static void tidy_children(struct importer *importer, struct element *parent)
{
    struct element old = *parent;
    parent->children = (struct element){0}.children;
    EACH (entry, old.children) {
        struct element *child = *entry;
        if (is_never(child->aspects[ASPECT_AT]))
            child->aspects[ASPECT_AT] = NULL;
        tidy_children(importer, child);
        while (child->children.count == 1 && can_absorb(child, child->children.at[0]))
            absorb(child);
        if (!does_nothing(child)) {
            adopt(importer, parent, child);
            continue;
        }
        EACH (grandchild, child->children)
            adopt(importer, parent, *grandchild);
    }
}

void tidy_scene(struct importer *importer, struct element *root)
{
    lower_opacity(root);
    tidy_children(importer, root);
}
