/* Sprites, zooms and spins. */
#include "plan/figure.h"

static const char *const side_names[] = {"left", "top", "right", "bottom"};
static const char *const cel_sides[] = {"x0", "y0", "x1", "y1"};

/* How far a side is from the top left corner, in the script's units. */
static struct term *side_in_rect(struct batch *b, unsigned side)
{
    if (batch_object(b)->flipbook != NONE)
        return term_in(MORF_FIXED_BITS, term_member(b, term_name(b, "cel"), cel_sides[side]));
    return side < 2 ? fixed_zero(b) : term_channel(b, CHANNEL_WIDTH + side % 2);
}

static struct term *side_from_origin(const struct visit *visit, unsigned side, bool in_script_units)
{
    struct batch *b = visit->batch;
    enum channel axis = CHANNEL_X + side % 2;
    if (batch_object(b)->vertex_count == 2)
        return side < 2 ? term_number(b, 0, 0) : way_to_second(&visit->at, axis);
    struct term *in_rect = side_in_rect(b, side);
    struct term *center = term_channel(b, CHANNEL_CENTER_X + side % 2);
    if (in_script_units)
        return as_fixed(b, length_minus(b, in_rect, center));
    return edge(b, visit->at.scale, term_channel(b, axis), in_rect, center);
}

struct term *with_rect(const struct visit *visit, struct term *call, bool in_script_units)
{
    struct batch *b = visit->batch;
    for (unsigned side = 0; side < COUNT_OF(side_names); side++)
        term_with(b, call,
                  term_called(b, side_names[side], side_from_origin(visit, side, in_script_units)));
    return call;
}

void put_rect(struct visit *visit)
{
    struct batch *b = visit->batch;
    struct term *pen = term_pen(b), *call;
    bool has_cel = batch_object(b)->flipbook != NONE;
    if (has_cel)
        block_assign(b, &visit->code, term_member(b, visit->look, "texture"),
                     term_address(b, term_member(b, term_name(b, "cel"), "texture")));
    if (visit->space)
        call = with_rect(visit, CALL(b, "morf__put_rect_in", pen, term_address(b, visit->space)),
                         true);
    else if (!batch_is_default(b, CHANNEL_ANGLE))
        call = term_with(b, with_rect(visit, CALL(b, "morf__put_spin", pen), false),
                         term_channel(b, CHANNEL_ANGLE));
    else if (has_cel || !batch_is_default(b, CHANNEL_TEXTURE))
        call = with_rect(visit, CALL(b, "morf__put_rect", pen), false);
    else
        call = with_rect(visit, CALL(b, "morf__put_fill", pen), false);
    block_do(b, &visit->code, call);
}
