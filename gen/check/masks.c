/* How deep masks and mattes lie in each other, and how much drawing the mattes come to. */
#include "check/shapes.h"

enum { MASKS_MAX = 8, DRAWINGS_MAX = 1 << 20 };

/* Of an object with its descendants. */
struct nesting {
    enum { UNSEEN, OPEN, MEASURED } state;
    unsigned depth;
    double drawings; /* a matte is drawn again for each of its users */
    size_t first_child, next_sibling;
};

struct measurer {
    struct checker *checker;
    struct nesting *objects;
    bool failed;
};

static void refuse(struct measurer *measurer, struct location at, const char *message)
{
    if (!measurer->failed)
        diag_error(measurer->checker->diag, at, "%s", message);
    measurer->failed = true;
}

static const struct nesting *measure(struct measurer *measurer, size_t index, unsigned above);

static void include(struct nesting *own, const struct nesting *part, unsigned between)
{
    own->drawings += part->drawings;
    if (part->depth + between > own->depth)
        own->depth = part->depth + between;
}

/* `above` is the number of masks and mattes that the object is known to lie under. */
static const struct nesting *measure(struct measurer *measurer, size_t index, unsigned above)
{
    const struct object *object = &measurer->checker->script->objects.at[index];
    const struct object_facts *facts = &measurer->checker->facts[index];
    struct nesting *own = &measurer->objects[index];
    unsigned matted = facts->mattes.count > 0;
    if (own->state == UNSEEN && above + matted <= MASKS_MAX) {
        own->state = OPEN;
        own->drawings = 1;
        EACH (use, facts->mattes) {
            if (measurer->objects[use->source].state == OPEN)
                refuse(measurer, node_location(use->name),
                       "this matte would be drawn through itself");
            else
                include(own, measure(measurer, use->source, above + 1), 1);
        }
        unsigned between = matted + object->may_mask;
        for (size_t child = own->first_child; child;
             child = measurer->objects[child].next_sibling) {
            if (!measurer->checker->script->objects.at[child].is_matte)
                include(own, measure(measurer, child, above + between), between);
        }
        own->state = MEASURED;
    }
    if (own->state == UNSEEN || above + own->depth > MASKS_MAX)
        refuse(measurer, object->at, "masks and mattes are nested deeper than the limit of 8 here");
    if (own->drawings > DRAWINGS_MAX)
        refuse(measurer, object->at,
               "mattes here are drawn more often than the limit of 1,048,576 objects a frame");
    return own;
}

void check_masks(struct checker *checker)
{
    const struct script *script = checker->script;
    struct measurer measurer = {checker, NEW(checker->arena, struct nesting, script->objects.count),
                                false};
    /* No child is the first object, so 0 can end a list. */
    for (size_t i = script->objects.count; i-- > 0;) {
        size_t parent = script->objects.at[i].parent;
        if (parent != NONE) {
            measurer.objects[i].next_sibling = measurer.objects[parent].first_child;
            measurer.objects[parent].first_child = i;
        }
    }
    for (size_t i = 0; i < script->objects.count && !measurer.failed; i++) {
        if (script->objects.at[i].parent == NONE || script->objects.at[i].is_matte)
            measure(&measurer, i, 0);
    }
}
