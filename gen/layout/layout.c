/* Widths never depend on heights, so one axis is done before the other. On each, natural sizes go
 * up the tree, and then sizes and places come down it. */
#include "layout/solver.h"
#include "model/shape.h"
#include "morf_arrange.h"

static void give(struct solver *s, size_t object, channel_id channel, struct formula *formula)
{
    if (formula != given(s, object, channel))
        *APPEND(s->arena, s->arrangement->outcomes) = (struct outcome){object, channel, formula};
}

static void inherit_mirror(struct solver *s, size_t index, struct formula *right_to_left)
{
    struct layout_item *item = item_of(s, index);
    const struct layout_item *parent = item_of(s, object_of(s, index)->parent);
    item->mirrors =
        formula_named(CHOOSE(given(s, index, CHANNEL_MIRROR),
                             given_is(s, index, CHANNEL_MIRROR, MIRROR_ON), parent->mirrors),
                      index, "mirrors");
    item->mirrored = formula_named(BOTH(item->mirrors, right_to_left), index, "mirrored");
    struct formula *is_placed = CHOOSE(given(s, index, CHANNEL_DOCKED), s->yes,
                                       BOTH(is_stacked(s, index), parent->mirrors));
    item->turned = formula_named(BOTH(is_placed, item->mirrored), index, "turned");
}

static struct formula *has_form(struct solver *s, size_t index, unsigned axis, enum size_form form)
{
    return given_is(s, index, CHANNEL_WIDTH_FORM + axis, (int32_t)form);
}

static struct formula *both_paddings(struct solver *s, size_t index, unsigned axis)
{
    struct formula *padding = given(s, index, CHANNEL_PADDING_X + axis);
    return APPLY(ADD, padding, padding);
}

/* A text fits by not wrapping. */
static struct formula *fitted_size(struct solver *s, size_t index, unsigned axis)
{
    if (object_of(s, index)->kind == KIND_TEXT)
        return s->zero;
    struct formula *content =
        APPLY(TIMES, content_length(s, index, axis), magnitude(s, given(s, index, CHANNEL_MAGNI)));
    struct formula *size = APPLY(FLOOR, APPLY(ADD, content, both_paddings(s, index, axis)), NULL);
    return APPLY(LESSER, APPLY(GREATER, size, s->zero), PIXELS(MORF__SIZE_MAX));
}

static void find_natural_size(struct solver *s, size_t index, unsigned axis)
{
    struct side *side = &item_of(s, index)->sides[axis];
    struct formula *fits = has_form(s, index, axis, SIZE_FIT);
    side->unaided = given(s, index, CHANNEL_WIDTH + axis);
    if (!formula_is(fits, 0))
        side->unaided = formula_named(CHOOSE(fits, fitted_size(s, index, axis), side->unaided),
                                      index, axis ? "height" : "width");
    struct formula *is_relative =
        CHOOSE(grows_along(s, index, axis), s->yes, has_form(s, index, axis, SIZE_PERCENT));
    side->natural = formula_is(is_relative, 1)
                        ? s->zero
                        : CHOOSE(is_relative, s->zero, box_length(s, index, axis, side->unaided));
}

/* To a text, a width of 0 would mean no wrapping. */
static struct formula *as_size(struct solver *s, size_t index, struct formula *room)
{
    return object_of(s, index)->kind == KIND_TEXT ? APPLY(GREATER, room, PIXELS(1)) : room;
}

/* Gives the room that each child takes in a stack. */
static struct formula **size_children(struct solver *s, size_t parent, unsigned axis)
{
    const struct layout_item *holder = item_of(s, parent);
    struct formula **rooms = NEW(s->arena, struct formula *, holder->children.count);
    bool any_grows = false;
    for (size_t i = 0; i < holder->children.count; i++) {
        size_t child = holder->children.at[i];
        struct side *side = &item_of(s, child)->sides[axis];
        struct formula *part = APPLY(PERCENT, given(s, child, CHANNEL_WIDTH + axis),
                                     holder->sides[axis].inside.length);
        side->size = formula_named(
            CHOOSE(has_form(s, child, axis, SIZE_PERCENT), as_size(s, child, part), side->unaided),
            child, axis ? "height" : "width");
        rooms[i] = box_length(s, child, axis, side->size);
        any_grows |= !formula_is(grows_along(s, child, axis), 0);
    }
    struct formula **shares = any_grows ? shares_of_room(s, parent, axis, rooms) : rooms;
    for (size_t i = 0; i < holder->children.count; i++) {
        size_t child = holder->children.at[i];
        struct side *side = &item_of(s, child)->sides[axis];
        struct formula *grows = grows_along(s, child, axis);
        if (is_resized_by_layout(object_of(s, child), axis))
            side->size = formula_named(CHOOSE(grows, as_size(s, child, shares[i]), side->size),
                                       child, axis ? "height" : "width");
        rooms[i] = CHOOSE(grows, shares[i], rooms[i]);
    }
    return rooms;
}

static struct formula *turned_round(struct solver *s, size_t index, unsigned axis,
                                    struct formula *whole, struct formula *part)
{
    return axis ? part : CHOOSE(item_of(s, index)->turned, APPLY(SUBTRACT, whole, part), part);
}

static void find_box(struct solver *s, size_t index, unsigned axis)
{
    struct layout_item *item = item_of(s, index);
    struct side *side = &item->sides[axis];
    struct formula *anchor = own_anchor(s, index, axis), *magni = given(s, index, CHANNEL_MAGNI);
    bool has_box = kind_has(object_of(s, index)->kind, TRAIT_BOXED);
    side->anchor = has_box ? turned_round(s, index, axis, PIXELS(1), anchor) : anchor;
    formula_named(side->anchor, index, axis ? "anchor_y" : "anchor_x");
    side->box.length = box_length(s, index, axis, side->size);
    side->box.start =
        formula_named(box_start(s, index, axis, side->anchor), index, axis ? "top" : "left");
    if (!axis)
        item->swing = formula_named(
            APPLY(SUBTRACT, side->box.start, box_start(s, index, axis, anchor)), index, "swing");

    struct formula *near = APPLY(ADD, side->box.start, given(s, index, CHANNEL_PADDING_X + axis));
    struct formula *length =
        APPLY(GREATER, APPLY(SUBTRACT, side->box.length, both_paddings(s, index, axis)), s->zero);
    struct formula *start = APPLY(OVER, near, magni);
    if (magni->low < 0)
        start = APPLY(LESSER, start, APPLY(OVER, APPLY(ADD, near, length), magni));
    side->inside.start = formula_named(start, index, axis ? "inside_top" : "inside_left");
    side->inside.length = formula_named(APPLY(OVER, length, magnitude(s, magni)), index,
                                        axis ? "inside_height" : "inside_width");
}

/* Where a child's own position counts from. One that is neither stacked nor docked keeps its place
 * in the parent's box, even if that has been turned round. */
static struct formula *base_of(struct solver *s, size_t index, unsigned axis,
                               struct formula *stack_offset)
{
    size_t parent = object_of(s, index)->parent;
    const struct layout_item *holder = item_of(s, parent);
    struct span inside = holder->sides[axis].inside, box = item_of(s, index)->sides[axis].box;
    struct formula *base = axis || parent == NONE
                               ? s->zero
                               : APPLY(OVER, holder->swing, given(s, parent, CHANNEL_MAGNI));
    if (stack_offset) {
        struct formula *room = APPLY(SUBTRACT, inside.length, box.length);
        if (!axis)
            stack_offset =
                CHOOSE(holder->mirrored, APPLY(SUBTRACT, room, stack_offset), stack_offset);
        struct formula *start = APPLY(FLOOR, APPLY(ADD, inside.start, stack_offset), NULL);
        base = CHOOSE(is_stacked(s, index), APPLY(SUBTRACT, start, box.start), base);
    }
    struct formula *dock =
        turned_round(s, index, axis, PIXELS(1), given(s, index, CHANNEL_DOCK_X + axis));
    struct formula *point = APPLY(ADD, inside.start, APPLY(PART, dock, inside.length));
    return CHOOSE(given(s, index, CHANNEL_DOCKED), APPLY(FLOOR, point, NULL), base);
}

static void place(struct solver *s, size_t index, unsigned axis, struct formula *base)
{
    const struct object *object = object_of(s, index);
    struct side *side = &item_of(s, index)->sides[axis];
    struct formula *own = given(s, index, CHANNEL_X + axis);
    struct formula *offset = turned_round(s, index, axis, s->zero, own);
    if (object->touch.seat && object_of(s, object->touch.seat->window)->touch.scroll->way == axis)
        base = APPLY(ADD, base, given(s, index, CHANNEL_ITEM_PLACE));
    side->place = formula_named(APPLY(ADD, base, offset), index, axis ? "y" : "x");
    if (side->place == own)
        return;
    give(s, index, CHANNEL_X + axis, side->place);
    struct formula *shift =
        formula_named(APPLY(ADD, base, APPLY(SUBTRACT, offset, own)), index, "shift");
    for (uint32_t vertex = 1; vertex < object->vertex_count && !is_sized_window(object); vertex++) {
        channel_id channel = channel_of_vertex(CHANNEL_X, vertex) + axis;
        give(s, index, channel, APPLY(ADD, shift, given(s, index, channel)));
    }
}

static void arrange_children(struct solver *s, size_t parent, unsigned axis)
{
    const struct layout_item *holder = item_of(s, parent);
    if (!holder->children.count)
        return;
    struct formula **rooms = size_children(s, parent, axis);
    EACH (child, holder->children)
        find_box(s, *child, axis);
    bool stacks = parent != NONE && !formula_is(given(s, parent, CHANNEL_STACK), STACK_OFF);
    struct formula **offsets = stacks ? stack_offsets(s, parent, axis, rooms) : NULL;
    for (size_t i = 0; i < holder->children.count; i++) {
        size_t child = holder->children.at[i];
        place(s, child, axis, base_of(s, child, axis, offsets ? offsets[i] : NULL));
    }
}

/* How far the children reach beyond the end of the inside, which in a mirror is its left. */
static struct formula *extent_of(struct solver *s, size_t index, unsigned axis)
{
    const struct layout_item *item = item_of(s, index);
    struct span inside = item->sides[axis].inside;
    struct formula *extent = s->zero, *end = APPLY(ADD, inside.start, inside.length);
    EACH (child, item->children) {
        if (item_of(s, *child)->is_recycled)
            continue;
        const struct side *side = &item_of(s, *child)->sides[axis];
        struct formula *start = APPLY(ADD, side->place, side->box.start);
        struct formula *beyond = APPLY(SUBTRACT, APPLY(ADD, start, side->box.length), end);
        if (!axis)
            beyond = CHOOSE(item->mirrored, APPLY(SUBTRACT, inside.start, start), beyond);
        beyond = CHOOSE(given(s, *child, CHANNEL_VISIBLE), beyond, s->zero);
        extent = formula_linked(APPLY(GREATER, extent, beyond), *child, "extent");
    }
    return APPLY(FLOOR, extent, NULL);
}

static void give_side(struct solver *s, size_t index, unsigned axis)
{
    const struct object *object = object_of(s, index);
    const struct side *side = &item_of(s, index)->sides[axis];
    give(s, index, CHANNEL_WIDTH + axis, side->size);
    if (object->asks & ASKS_BOX) {
        give(s, index, CHANNEL_BOX_LEFT + axis, side->box.start);
        give(s, index, CHANNEL_BOX_WIDTH + axis, side->box.length);
    }
    if (object->asks & ASKS_EXTENT)
        give(s, index, CHANNEL_EXTENT_X + axis, extent_of(s, index, axis));
}

/* A gradient counts from the origin, and must stay where it is in the box. */
static void carry_gradients(struct solver *s, size_t index)
{
    static const channel_id places[] = {CHANNEL_FILL + PAINT_X0, CHANNEL_FILL + PAINT_X1,
                                        CHANNEL_STROKE + PAINT_X0, CHANNEL_STROKE + PAINT_X1};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (given(s, index, i < 2 ? CHANNEL_FILL : CHANNEL_STROKE)->high > MORF__PAINT_COLOR)
            give(s, index, places[i],
                 APPLY(ADD, given(s, index, places[i]), item_of(s, index)->swing));
    }
}

static void give_text(struct solver *s, size_t index)
{
    const struct layout_item *item = item_of(s, index);
    struct formula *anchor = item->sides[0].anchor;
    struct text_setting setting = {.width = item->sides[0].size,
                                   .is_turned = !formula_is(item->turned, 0),
                                   .mirrors = formula_is(item->mirrors, 1),
                                   .may_mirror = !formula_is(item->mirrors, 0)};
    if (setting.is_turned)
        give(s, index, CHANNEL_ANCHOR_X, anchor);
    bool has_box =
        setting.is_turned || object_of(s, index)->text->has_anchor || !formula_is(setting.width, 0);
    if (has_box && setting.may_mirror && !setting.mirrors) {
        struct formula *align = given(s, index, CHANNEL_ALIGN);
        struct formula *right = formula_number(s->all, MORF__ALIGN_RIGHT, 0);
        give(s, index, CHANNEL_ALIGN, CHOOSE(item->mirrored, APPLY(SUBTRACT, right, align), align));
    }
    s->ruler->note(s->ruler, index, setting);
}

static void give_outcomes(struct solver *s, size_t index)
{
    const struct object *object = object_of(s, index);
    give_side(s, index, 0);
    give_side(s, index, 1);
    if (object->touch.seat)
        give(
            s, index, CHANNEL_VISIBLE,
            formula_named(BOTH(given(s, index, CHANNEL_HAS_ITEM), given(s, index, CHANNEL_VISIBLE)),
                          index, "visible"));
    if (object->asks & ASKS_MIRROR)
        give(s, index, CHANNEL_MIRRORED, item_of(s, index)->mirrored);
    if (object->is_shape)
        carry_gradients(s, index);
    if (object->text)
        give_text(s, index);
    else
        give(s, index, CHANNEL_ANCHOR_X, item_of(s, index)->sides[0].anchor);
}

static bool has_layout(const struct script *script)
{
    EACH (object, script->objects) {
        if (object->is_laid_out || object->asks)
            return true;
    }
    return false;
}

const struct arrangement *arrange_script(struct arena *arena, const struct script *script,
                                         struct text_ruler *ruler)
{
    if (!has_layout(script))
        return NULL;
    size_t count = script->objects.count;
    struct arrangement *arrangement = NEW(arena, struct arrangement, 1);
    arrangement->formulas = (struct formulas){
        .arena = arena, .languages = script->languages.count ? script->languages.count : 1};
    struct solver *s =
        &(struct solver){arena,       script,
                         arrangement, &arrangement->formulas,
                         ruler,       .items = NEW(arena, struct layout_item, count + 1)};
    s->zero = PIXELS(0);
    s->no = formula_number(s->all, 0, 0);
    item_of(s, NONE)->mirrors = s->yes = formula_number(s->all, 1, 0);
    find_moved_objects(s);
    struct formula *right_to_left = formula_named(language_direction(s), 0, "right_to_left");
    for (size_t i = 0; i < count; i++) {
        *APPEND(arena, item_of(s, object_of(s, i)->parent)->children) = i;
        inherit_mirror(s, i, right_to_left);
    }
    for (unsigned axis = 0; axis < 2; axis++) {
        for (size_t i = count + 1; i-- > 0;) {
            EACH (child, item_of(s, i ? i - 1 : NONE)->children)
                find_natural_size(s, *child, axis);
        }
        item_of(s, NONE)->sides[axis].inside = (struct span){s->zero, screen_side(s, axis)};
        arrange_children(s, NONE, axis);
        for (size_t i = 0; i < count; i++)
            arrange_children(s, i, axis);
    }
    for (size_t i = 0; i < count; i++)
        give_outcomes(s, i);
    return arrangement;
}
