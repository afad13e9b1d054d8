/* The lines of a body that take touch. Each has its object's name as its first child. */
#include "check/touch.h"

#include <math.h>

static bool is_touch_line(const struct node *node)
{
    return node->kind == TOK_DRAG || node->kind == TOK_SCROLL || node->kind == TOK_TOUCH ||
           node->kind == TOK_BLOCK;
}

static enum way way_of(const struct node *word)
{
    return word->kind == TOK_X ? WAY_X : word->kind == TOK_Y ? WAY_Y : WAY_AROUND;
}

void declare_scroll_inputs(struct checker *checker)
{
    for (const struct node *node = checker->tree->statements; node; node = node->next) {
        if (node->kind != TOK_SCROLL ||
            map_find_name(&checker->inputs.indices, node->children->text) != NONE)
            continue;
        struct node *name = NEW(checker->arena, struct node, 1);
        *name = *node->children;
        name->next = NULL;
        names_declare(checker->diag, &checker->inputs, name);
    }
}

static void check_drag(struct checker *checker, struct object *object, const struct node *way)
{
    struct diag *diag = checker->diag;
    const struct node *name = way->next, *low = name->next, *high = low->next, *step = high->next;
    struct drag *drag = NEW(checker->arena, struct drag, 1);
    *drag = (struct drag){.way = way_of(way), .step = 1};
    drag->input = names_find(diag, &checker->inputs, name);
    drag->low = (int32_t)read_whole(diag, low, INPUT_VALUE);
    drag->high = (int32_t)read_whole(diag, high, INPUT_VALUE);
    if (step)
        drag->step = read_count(diag, step->children, (struct limits){"`step`", 1, INT32_MAX});
    if (drag->way == WAY_AROUND && object->kind != KIND_ARC)
        diag_error(diag, node_location(way),
                   "`drag around` follows the sweep of an arc, and \"%s\" is not one",
                   object->name);
    else if (!is_one_of(object, BOXED_KINDS))
        diag_error(diag, node_location(way),
                   "a `drag` goes across a box, and the kind `%s` has none",
                   KINDS[object->kind].keyword);
    else if (drag->input != NONE)
        object->touch.drag = drag;
    object->touch.focusable = true;
}

static void free_of_limits(struct checker *checker, struct input *input)
{
    if (input->wraps || input->low != INT32_MIN || input->high != INT32_MAX)
        diag_warning(checker->diag, input->at,
                     "\"%s\" scrolls as far as its window's content goes, so its `%s` is ignored",
                     input->name, input->wraps ? "wrap" : "range");
    input->wraps = false;
    input->low = INT32_MIN;
    input->high = INT32_MAX;
}

static void check_scroll(struct checker *checker, struct object *object, const struct node *way)
{
    struct diag *diag = checker->diag;
    struct scroll *scroll = NEW(checker->arena, struct scroll, 1);
    scroll->way = way_of(way);
    scroll->input = map_find_name(&checker->inputs.indices, object->name);
    if (way->next)
        scroll->snap =
            read_count(diag, way->next->children, (struct limits){"`snap`", 1, MAX_LENGTH});
    if (object->kind != KIND_WINDOW) {
        diag_error(diag, node_location(way), "only a window can scroll, and \"%s\" is not one",
                   object->name);
    } else if (checker->languages.nodes.count &&
               scroll->input == map_find_name(&checker->inputs.indices, LANGUAGE_INPUT)) {
        diag_error(diag, node_location(way),
                   "a window scrolls by an input of its name, and \"%s\" chooses the language",
                   object->name);
    } else if (scroll->input != NONE) {
        free_of_limits(checker, &checker->script->inputs.at[scroll->input]);
        object->touch.scroll = scroll;
    }
}

static void check_line(struct checker *checker, struct object *object, const struct node *node)
{
    const struct node *first = node->children->next;
    object->touch.takes = true;
    if (node->kind == TOK_DRAG)
        check_drag(checker, object, first);
    else if (node->kind == TOK_SCROLL)
        check_scroll(checker, object, first);
    else if (node->kind == TOK_TOUCH)
        object->touch.margin =
            ceil(read_number(checker->diag, first, (struct limits){"`touch`", 0, MORF_SCREEN_MAX}));
    else
        object->touch.blocks = true;
}

void check_touch(struct checker *checker)
{
    const struct node *node = checker->tree->statements;
    for (; node && !checker_is_done(checker); node = node->next) {
        size_t index = is_touch_line(node)
                           ? map_find_name(&checker->objects.indices, node->children->text)
                           : NONE;
        if (index == NONE)
            continue;
        struct object *object = &checker->script->objects.at[index];
        if ((node->kind == TOK_DRAG && object->touch.drag) ||
            (node->kind == TOK_SCROLL && object->touch.scroll))
            diag_error(checker->diag, node_location(node), "\"%s\" can have only one `%s`",
                       object->name, token_name(node->kind));
        else
            check_line(checker, object, node);
    }
}

/* The nearest window around an array that scrolls, or NONE after an error. */
static size_t window_around(struct checker *checker, const struct array *array)
{
    const struct object *objects = checker->script->objects.at;
    for (size_t at = objects[array->roots[0]].parent; at != NONE; at = objects[at].parent) {
        if (objects[at].touch.seat) {
            diag_error(checker->diag, array->at,
                       "an array cannot be recycled inside \"%s\", which is recycled itself",
                       objects[at].name);
            return NONE;
        }
    }
    for (size_t at = objects[array->roots[0]].parent; at != NONE; at = objects[at].parent) {
        if (objects[at].touch.scroll)
            return at;
    }
    diag_error(checker->diag, array->at,
               "`recycle` needs a window with `scroll` around it, and \"%s\" is in none",
               array->name);
    return NONE;
}

static void check_recycling(struct checker *checker, const struct array *array)
{
    struct seat *seat = NEW(checker->arena, struct seat, 1);
    seat->window = window_around(checker, array);
    if (array->pitch != floor(array->pitch))
        diag_error(checker->diag, array->at, "the pitch must be a whole number of pixels");
    for (size_t i = 0; i < array->count && seat->window != NONE; i++)
        checker->script->objects.at[array->roots[i]].touch.seat = seat;
}

void check_recycled_arrays(struct checker *checker)
{
    if (checker_has_failed(checker) || checker->has_gaps)
        return;
    /* Outer ones first, so that an inner one finds them. */
    for (unsigned depth = 0; depth <= MAX_NESTING; depth++) {
        EACH (array, checker->script->arrays) {
            if (array->pitch != 0 && checker->facts[array->roots[0]].ancestors == depth)
                check_recycling(checker, array);
        }
    }
}

static bool ever_has_priority(const struct object *object)
{
    EACH (mode, object->modes) {
        if (mode_setting(mode, CHANNEL_PRI))
            return true;
    }
    return false;
}

void ask_for_touched_boxes(struct checker *checker)
{
    struct script *script = checker->script;
    struct object *objects = script->objects.at;
    if (!script_takes_touch(script))
        return;
    /* The screen takes a node too. */
    if (script->objects.count == MAX_NAMES)
        diag_error(checker->diag, objects[MAX_NAMES - 1].at,
                   "this is past the limit of 65,534 objects in a script that takes touch or keys");
    size_t *takers = NEW(checker->arena, size_t, script->objects.count);
    for (size_t i = 0; i < script->objects.count; i++) {
        const struct touch *touch = &objects[i].touch;
        size_t above = objects[i].parent == NONE ? NONE : takers[objects[i].parent];
        takers[i] = touch->takes ? i : above;
        bool adds_to_taker =
            above != NONE && (objects[above].kind != KIND_WINDOW || ever_has_priority(&objects[i]));
        if (touch->takes || touch->seat || adds_to_taker || objects[i].kind == KIND_WINDOW)
            objects[i].asks |= ASKS_BOX;
        objects[i].asks |= touch->scroll ? ASKS_EXTENT : 0;
        if (touch->drag || (touch->scroll && touch->scroll->way == WAY_X))
            objects[i].asks |= ASKS_MIRROR;
    }
}
